"""The one protocol through which shared code reaches a game."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from companion.display import Correction, Fact, Order, Question, Sheet, Topic
from companion.engine import Answer, Choose, Event, Luck, Roll, Rules, Setup, Table
from companion.engine.table import S, V
from companion.narration.brief import Brief, Memory
from companion.narration.phrases import Phrases

Orders = Mapping[str, str]  # every standing order's name, and the id of its current choice


class Game(Rules[V, S]):
    """A game's rules and its words. Whatever faces the players is given the view and nothing else."""

    id: ClassVar[str]
    name: ClassVar[str]
    host_title: ClassVar[str]  # "MC" or "Keeper"
    events: ClassVar[Mapping[str, type[Event]]]  # by class name
    orders: ClassVar[tuple[Order, ...]]
    looks: ClassVar[Mapping[str, str]]  # the commands that `look` takes, and a few words on each

    @abstractmethod
    def prepare(self, setup: Setup, packs: Sequence[Path] = ()) -> Setup:
        """Check and tidy the options, and add the material that the seed picks. Raises CompanionError."""

    # Asking

    @abstractmethod
    def question(self, view: V, request: Choose | Roll, orders: Orders) -> Question:
        """A player's request in words, with its odds."""

    @abstractmethod
    def routine(self, view: V, request: Choose, orders: Orders) -> Answer | None:
        """What the standing orders answer, or None to ask."""

    @abstractmethod
    def seats(self, view: V) -> dict[str, str]:
        """Each seat that a person or a bot can hold, and the name that it goes by."""

    # Showing

    @abstractmethod
    def fact(self, view: V, event: Event) -> Fact | None:
        """A public event in words, given the view just after it."""

    @abstractmethod
    def title(self, view: V) -> str:
        """The story's title."""

    @abstractmethod
    def progress(self, view: V) -> str:
        """Where the game stands, in a line for lists of saves."""

    @abstractmethod
    def status(self, view: V) -> Sheet:
        """What a player needs in sight to make a move."""

    @abstractmethod
    def look(self, view: V, name: str) -> list[Sheet]: ...

    @abstractmethod
    def recap(self, view: V) -> list[str]:
        """The story so far, in a few short paragraphs."""

    @abstractmethod
    def topics(self) -> Mapping[str, Topic]: ...

    # Telling

    @abstractmethod
    def briefs(self, view: V, events: Sequence[Event], phrases: Phrases) -> list[Brief]:
        """The built-in telling of public events, given the view after them: one brief to a paragraph."""

    @abstractmethod
    def memory(self, view: V) -> Memory: ...

    @abstractmethod
    def closer_look(self, view: V, phrases: Phrases) -> str:
        """The built-in narrator's reply to an open question about the scene."""

    # Changing things from outside the rules

    @abstractmethod
    def people(self, view: V) -> dict[str, str]:
        """Everyone who can be renamed: names by id."""

    @abstractmethod
    def renamed(self, view: V, person: str, name: str, pronouns: str) -> Event:
        """`pronouns` is he, she or they, or empty to keep them."""

    @abstractmethod
    def corrections(self, view: V, settled: bool) -> list[Correction]:
        """`settled` is true between beats. In the middle of one, offer only what a rule under way can bear."""

    @abstractmethod
    def corrected(self, view: V, correction: Correction, value: str) -> Event: ...

    # Behind the screen

    @abstractmethod
    def host_question(self, table: Table[V, S], request: Choose | Roll) -> Question:
        """A request to a human MC, in words."""

    @abstractmethod
    def secret_fact(self, table: Table[V, S], event: Event) -> Fact | None: ...

    @abstractmethod
    def secrets(self, table: Table[V, S]) -> list[Sheet]:
        """What only the MC knows now."""

    @abstractmethod
    def imagine(self, view: V, luck: Luck) -> S:
        """Secrets that fit the view, drawn afresh: what an adviser may assume without peeking."""
