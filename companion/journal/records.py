"""The lines of a journal. Their names and fields are the save format."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from companion.display import Fact
from companion.engine import Answer, Setup

FORMAT = 1

Place = Annotated[int, Meta(ge=0)]


class Header(Struct, frozen=True):
    companion: int  # the format's number
    setup: Setup


class _Record(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Answered(_Record, frozen=True):
    key: str
    answer: Answer
    stream: str = ""  # the run of dice that it used up
    label: str = ""  # the question and answer in words, for a choice that can be undone
    typed: bool = False  # a person gave it


class Happened(_Record, frozen=True):
    event: dict[str, Any]
    fact: Fact | None = None
    secret: bool = False
    amended: bool = False  # a rename or a correction, not the work of a rule


class Ended(_Record, frozen=True):
    """Closes a beat. Loading runs no rule for anything before the last of these."""


class Told(_Record, frozen=True):
    text: str
    source: str  # built-in | model | player
    kind: str = ""  # the brief's
    model: str = ""
    part: int = 0  # which paragraph of its telling
    used: tuple[int, ...] = ()  # marks of the built-in lines in it, so that they are not repeated
    replaces: Place | None = None  # the place, among the live records, of the paragraph that it retells


class Wrote(_Record, frozen=True):
    """Something from the player that is not a move."""

    kind: str  # player | note | oracle | spark | ask
    text: str
    reply: str = ""
    source: str = ""  # who gave the reply to an ask
    model: str = ""
    used: tuple[int, ...] = ()


class Undone(_Record, frozen=True):
    keep: Place  # how many live records remain


class Sitting(_Record, frozen=True):
    began: str  # ISO 8601


class Preferences(_Record, frozen=True):
    """How this table likes to play. The last one counts, and undo leaves it alone."""

    orders: dict[str, str] = field(default_factory=dict)
    bots: tuple[str, ...] = ()  # seats
    players: dict[str, str] = field(default_factory=dict)  # people's names, by seat
    physical_dice: bool = False


Live = Answered | Happened | Ended | Told | Wrote
Record = Live | Undone | Sitting | Preferences
