"""What every writer is given. All of its text is plain: escaping is the writer's job."""

from datetime import datetime

from msgspec import Struct

from companion.display import Sheet
from companion.engine import Setup
from companion.journal.history import Entry


class Die(Struct, frozen=True):
    sides: int
    face: int
    label: str = ""  # what it stands for, in a pool


class Roll(Struct, frozen=True):
    action: str
    dice: tuple[Die, ...]
    outcome: str
    modifiers: tuple[tuple[str, int], ...] = ()  # each with its reason
    total: int | None = None  # None where dice are not added up
    against: tuple[Die, ...] = ()


class Tag(Struct, frozen=True):
    """A change to something that lasts, in Lonelog's terms."""

    type: str  # PC | N | F | L | Thread | Clock
    name: str
    values: tuple[str, ...] = ()


class Gloss(Struct, frozen=True):
    """What a game adds to an event's words, for readers that want structure."""

    roll: Roll | None = None
    tags: tuple[Tag, ...] = ()


class Moment(Struct, frozen=True):
    entry: Entry
    sitting: int  # from 1
    gloss: Gloss = Gloss()
    round: int = 0  # of a fight; 0 outside one
    passage: int = 0  # where this changes, the chapter has a break
    by: str = ""  # whose words these are, when they are a person's

    @property
    def role(self) -> str:
        return self.entry.fact.role if self.entry.fact else ""


class Chapter(Struct, frozen=True):
    number: int  # what `--stage` takes: 0 for the prologue
    label: str  # "Stage 3 of 7"; may be empty
    title: str
    moments: list[Moment]

    @property
    def heading(self) -> str:
        return f"{self.label} · {self.title}" if self.label else self.title


class Card(Struct, frozen=True):
    """A person, a threat or a clue."""

    title: str
    label: str = ""  # a few words that place it
    text: str = ""
    items: tuple[tuple[str, str], ...] = ()  # each a name and something about it
    joint: str = ""  # the punctuation after each item's name
    rules: str = ""  # left out of a story-only export
    tone: str = "plain"  # plain | dead | secret | good

    @property
    def lines(self) -> list[tuple[str, str]]:
        """The items, punctuated."""
        return [(name + self.joint * bool(about), about) for name, about in self.items]


class Cards(Struct, frozen=True, tag="cards"):
    cards: tuple[Card, ...]
    wide: bool = False  # too much text for two abreast


class Series(Struct, frozen=True):
    name: str
    steps: tuple[tuple[float, int], ...]  # from each time on, the value

    def at(self, time: float) -> int | None:
        return next((value for when, value in reversed(self.steps) if when <= time), None)


class Chart(Struct, frozen=True, tag="chart"):
    """Values that change in steps. Time counts periods: 2.5 is halfway through the third."""

    title: str
    periods: tuple[tuple[str, str], ...]  # each one's short label, as in "Stage 2", and its name
    series: tuple[Series, ...]
    shaded: tuple[int, ...] = ()  # periods, from 0
    shading: str = ""  # what that means


Part = Cards | Chart | Sheet


class Section(Struct, frozen=True):
    title: str
    parts: tuple[Part, ...]
    intro: str = ""


class Colophon(Struct, frozen=True):
    narrators: str
    settings: str
    invitation: str
    command: str  # empty if no command gives this game again


class Document(Struct, frozen=True):
    setup: Setup  # without its material
    game_name: str
    style: str  # dossier | casebook
    title: str
    subtitle: str
    excerpt: str  # which part of the game this is; empty for all of it
    ending: str | None
    outcome: str  # the last line of the story
    players: tuple[str, ...]  # their characters' names
    sittings: tuple[datetime, ...]
    cast: Section | None
    chapters: tuple[Chapter, ...]
    appendices: tuple[Section, ...]
    colophon: Colophon
    story: bool
    mechanics: bool
    spoilers: bool

    @property
    def byline(self) -> str:
        """What this is, and when it was played."""
        days = list(dict.fromkeys(f"{day:%B} {day.day}, {day.year}" for day in self.sittings[:1] + self.sittings[-1:]))
        parts = (f"A game of {self.game_name}", " to ".join(days), self.excerpt, "With spoilers" * self.spoilers)
        return " · ".join(filter(None, parts))
