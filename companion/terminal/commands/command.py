"""What a command at the prompt is."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from companion.terminal.sitting import Sitting


class Then(Enum):
    WAIT = auto()  # the question is still in sight
    ASK = auto()  # show it again
    PLAY = auto()  # it may have changed


class Quit(Exception):
    """The player is leaving."""


class Command(Struct, frozen=True):
    name: str
    usage: str  # what may follow the name
    about: str
    run: Callable[["Sitting", str], Then]
    # Whether these words after the name make the line this command. If not, it is a sentence of story.
    fits: Callable[["Sitting", str], bool] | None = None
    free: bool = False  # what follows is the player's own text
    aliases: tuple[str, ...] = ()
    follows: Callable[["Sitting"], Iterable[str]] | None = None  # for Tab to complete

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases
