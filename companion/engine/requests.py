"""What a rule can ask for. People, bots, tests and dice all just answer requests.

A request carries ids and no wording: the words come from the players' view, when a person is asked.
"""

from collections.abc import Generator
from types import coroutine
from typing import Any

from msgspec import Struct

HOST = "host"  # the seat of the MC or Keeper


class Written(Struct, frozen=True):
    """The player's own words, in place of an option."""

    text: str


Answer = str | Written | tuple[int, ...]


class Choose(Struct, frozen=True):
    key: str
    seat: str
    options: tuple[str, ...]
    about: Any = None  # context for whoever answers; never a secret unless the seat is HOST
    writable: bool = False

    def __await__(self) -> Generator["Choose", Any, Any]:
        return (yield self)

    def allows(self, answer: Answer) -> bool:
        return self.writable and bool(answer.text) if isinstance(answer, Written) else answer in self.options


class Roll(Struct, frozen=True):
    key: str
    seat: str
    sides: tuple[int, ...]
    about: Any = None

    def __await__(self) -> Generator["Roll", Any, tuple[int, ...]]:
        faces: tuple[int, ...] = yield self
        return faces

    def allows(self, answer: Answer) -> bool:
        return (
            isinstance(answer, tuple)
            and len(answer) == len(self.sides)
            and all(1 <= face <= sides for face, sides in zip(answer, self.sides, strict=True))
        )


class Shuffle(Struct, frozen=True):
    """Answered with the numbers below `count`, in a new order."""

    key: str
    count: int
    seat: str = HOST

    def __await__(self) -> Generator["Shuffle", Any, tuple[int, ...]]:
        order: tuple[int, ...] = yield self
        return order

    def allows(self, answer: Answer) -> bool:
        return isinstance(answer, tuple) and sorted(answer) == list(range(self.count))


Request = Choose | Roll | Shuffle


@coroutine
def choose(key: str, seat: str, options: tuple[str, ...], about: Any = None) -> Generator[Choose, str, str]:
    """Ask for one of the options, unless there is only one."""
    if len(options) == 1:
        return options[0]
    return (yield Choose(key, seat, options, about))
