"""The games on offer. Each is imported only when it is needed."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from companion.errors import CompanionError
from companion.text import fold, listed

if TYPE_CHECKING:
    from companion.game import Game

DEFAULT = "death-spiral"
GAMES = {"death-spiral": "companion.death_spiral", "spiralis": "companion.spiralis"}


def game_id(name: str) -> str:
    for known in GAMES:
        if fold(known).replace(" ", "") == fold(name).replace(" ", ""):
            return known
    raise CompanionError(f"There is no game called {name!r}. Choose {listed(GAMES, 'or')}.")


def part(name: str, module: str) -> ModuleType:
    """One of the modules that every game's package has, such as `scenes` or `chronicle`."""
    return import_module(f"{GAMES[game_id(name)]}.{module}")


def load(name: str) -> "Game[Any, Any]":
    game: Game[Any, Any] = part(name, "game").GAME
    return game
