"""Chance as a function of (seed, stream, counter).

Undo cannot reroll, and one kind of roll never shifts another. A hash is used because Python does not promise that
`shuffle` or `randint` stay the same between versions.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_HASH = blake2b(digest_size=32)  # quicker to copy than to set up
_RESERVE = 1 << 96  # refilling below this keeps every draw fair to within 2**-64


class Luck:
    """A repeatable run of draws, named by its label."""

    __slots__ = ("_label", "_pool")

    def __init__(self, label: str) -> None:
        self._label = label
        self._pool = 0

    def below(self, limit: int) -> int:
        return self.roll((limit,))[0] - 1

    def roll(self, dice: Iterable[int]) -> tuple[int, ...]:
        """A face, from 1, for each number of sides."""
        pool, faces = self._pool, []
        for sides in dice:
            if pool < _RESERVE:
                self._label += "+"
                hashed = _HASH.copy()
                hashed.update(self._label.encode())
                pool = int.from_bytes(hashed.digest())
            faces.append(pool % sides + 1)
            pool //= sides
        self._pool = pool
        return tuple(faces)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        last = len(order)
        for other in self.roll(range(last, 1, -1)):
            last -= 1
            order[last], order[other - 1] = order[other - 1], order[last]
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
