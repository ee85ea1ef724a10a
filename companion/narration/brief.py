"""What a narrator is told, and what it hands back. All of it comes from the players' view."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from companion.display import Question

BUILT_IN = "built-in"
MODEL = "model"
NOTICE = "notice"
FIGHTS = ("threat", "action")  # kinds of brief


class Line(Struct, frozen=True):
    """A sentence or two from the built-in narrator. With a `fact`, the telling is not complete without it."""

    text: str
    # death, hurt (armor, wounds, lost levels), out (alive but out of action), return: `about` is the person.
    # reveal, destroyed: `about` is the card or clue. fixed: to be told word for word.
    fact: str = ""
    about: str = ""
    plain: str | None = None  # what a model is told of it, if not the same words


class Brief(Struct, frozen=True):
    """One paragraph's worth of story."""

    kind: str  # opening | area | scene | discovery | threat | action | death | lull | ending
    lines: tuple[Line, ...]
    facts: tuple[str, ...] = ()  # the same happenings as plain sentences with no game terms
    matters: bool = False  # worth a model's time by default
    missed: bool = False  # an attempt failed

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines if line.text)


class Person(Struct, frozen=True):
    name: str
    role: str
    pronouns: str = "they"  # he | she | they
    quirk: str = ""
    played: bool = False  # a player's own character: no narrator decides, speaks or feels for them
    fate: str = ""  # how they died or were lost; empty while they live
    out: bool = False  # alive, but in no state to act


class Memory(Struct, frozen=True):
    """The story so far. It is rebuilt from the journal, so resume keeps it and undo takes it back."""

    setting: str  # the kind of story, as in "military science-fiction horror"
    mission: str
    places: tuple[str, ...] = ()  # in order; the last is here
    here: str = ""  # a description of the present place
    known: tuple[str, ...] = ()  # what has been learned of the danger or the mystery
    cast: tuple[Person, ...] = ()
    # Filled in by the storyteller, oldest first.
    premise: str = ""
    written: tuple[str, ...] = ()  # the player's own words
    just_written: tuple[str, ...] = ()  # those of them that no model has yet answered
    told: tuple[str, ...] = ()  # earlier narration
    retold: int = 0  # how much of it a model wrote

    def before(self, later: Iterable[Brief]) -> "Memory":
        """The view is from the end of a beat, so undo what its later paragraphs have yet to tell."""
        doomed = {line.about for brief in later for line in brief.lines if line.fact in ("death", "out")}
        cast = (replace(person, fate="", out=False) if person.name in doomed else person for person in self.cast)
        return replace(self, cast=tuple(cast))


class Piece(Struct, frozen=True):
    """Text that is ready to show: a sentence of story, or a NOTICE about the narrator itself."""

    text: str
    source: str  # BUILT_IN | MODEL | NOTICE


Skipped = Callable[[], bool]


class Model(Protocol):
    """A narrator other than the built-in one. It never raises: a failure is a NOTICE."""

    name: str

    def wants(self, brief: Brief) -> bool:
        """Whether to tell this one now."""

    def tell(self, brief: Brief, memory: Memory, steer: str, skipped: Skipped) -> Iterator[Piece]:
        """The whole paragraph, with the brief's own lines wherever the model fails, is skipped or leaves a fact out."""

    def reply(self, question: str, memory: Memory, skipped: Skipped) -> Iterator[Piece]:
        """An answer about the scene. With no story in it, the built-in narrator answers."""

    def propose(self, question: Question, memory: Memory) -> str | None:
        """The option that best fits `question.proposal`, for the player to confirm."""

    def usage(self) -> str:
        """Calls and tokens so far, in a line; empty if there were none."""
