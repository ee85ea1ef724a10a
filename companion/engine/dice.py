"""Chance as a function of (seed, stream, counter).

Undo cannot reroll, and one kind of roll never shifts another. A hash is used because Python does not promise that
`shuffle` or `randint` stay the same between versions.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_RESERVE = 1 << 96  # refilling below this keeps every draw fair to within 2**-64


class Luck:
    """A repeatable run of draws, named by its label."""

    __slots__ = ("_label", "_pool")

    def __init__(self, label: str) -> None:
        self._label = label
        self._pool = 0

    def below(self, limit: int) -> int:
        if self._pool < _RESERVE:
            self._label += "+"
            self._pool = int.from_bytes(blake2b(self._label.encode(), digest_size=32).digest())
        self._pool, drawn = divmod(self._pool, limit)
        return drawn

    def roll(self, dice: Iterable[int]) -> tuple[int, ...]:
        faces: tuple[int, ...] = ()
        for sides in dice:
            faces += (self.below(sides) + 1,)
        return faces

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order


class Dice:
    __slots__ = ("drawn", "seed")

    def __init__(self, seed: int | str) -> None:
        self.seed = seed  # a game's is a number, so dice seeded with a word are never a game's
        self.drawn: dict[str, int] = {}

    def peek(self, stream: str) -> Luck:
        return Luck(f"{self.seed}/{stream}/{self.drawn.get(stream, 0)}")

    def advance(self, stream: str) -> None:
        self.drawn[stream] = self.drawn.get(stream, 0) + 1

    def draw(self, stream: str) -> Luck:
        """`peek` and `advance` in one."""
        count = self.drawn.get(stream, 0)
        self.drawn[stream] = count + 1
        return Luck(f"{self.seed}/{stream}/{count}")
