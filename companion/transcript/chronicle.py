"""The part of a transcript that only a game can write. Each game's `chronicle` module has a `CHRONICLE` class."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import groupby
from typing import ClassVar, Generic

from companion.engine import Event
from companion.engine.table import S, V
from companion.journal.history import Entry
from companion.transcript.document import Gloss, Section, Series


class Chronicle(ABC, Generic[V, S]):
    """Watches the public events go by, then writes the pages before and after the story."""

    style: ClassVar[str]
    subject: ClassVar[str]  # "mission" or "case"

    def __init__(self, view: V, story: str) -> None:
        self.view = view  # always as it stands after the last event observed
        self.story = story  # all the narration, run together
        self.round = 0  # of the fight under way
        self.passage = 0  # add one to put a break in the chapter

    @abstractmethod
    def observe(self, event: Event) -> Gloss: ...

    def heading(self, entry: Entry) -> tuple[str, str] | None:
        """A heading's label and title, or None if it is the whole game's and opens no chapter."""
        label, _, title = entry.text.partition(" · ")
        return (label, title) if title else ("", label)

    @abstractmethod
    def subtitle(self) -> str: ...

    @abstractmethod
    def players(self) -> list[str]:
        """The names of the players' characters."""

    @abstractmethod
    def squad(self) -> list[str]:
        """What `--squad` would take to start with the same people."""

    @abstractmethod
    def cast(self) -> Section | None:
        """It is read first, so it tells nobody's fate."""

    @abstractmethod
    def appendices(self, secrets: S | None) -> list[Section]:
        """`secrets` is given once the game is over, or if spoilers were asked for."""


class Readings:
    """Values noted after each event, to be charted."""

    def __init__(self) -> None:
        self._noted: list[tuple[int, Mapping[str, int]]] = []

    def note(self, period: int, values: Mapping[str, int]) -> None:
        """`period` counts from 1. What is noted before the first gives the starting values."""
        self._noted.append((period, values))

    def series(self, key: str, name: str = "") -> Series:
        steps: list[tuple[float, int]] = []
        for period, group in groupby(self._noted, key=lambda noted: noted[0]):
            readings = [values for _, values in group]
            for number, values in enumerate(readings, 1):
                if key not in values:
                    continue
                if not period:
                    steps = [(0, values[key])]
                elif not steps or steps[-1][1] != values[key]:
                    steps.append((period - 1 + round(number / (len(readings) + 1), 4), values[key]))
        return Series(name or key, tuple(steps))
