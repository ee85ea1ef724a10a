"""The folder of saves: naming new ones and finding old ones."""

from datetime import date
from itertools import count
from pathlib import Path

from companion.errors import CompanionError
from companion.home import home
from companion.text import fold

SUFFIX = ".jsonl"


def folder() -> Path:
    return home() / "saves"


def saves() -> list[Path]:
    """The most recently played first."""
    return sorted(folder().glob(f"*{SUFFIX}"), key=lambda path: (path.stat().st_mtime_ns, path), reverse=True)


def new_path(game: str) -> Path:
    stem = f"{game}-{date.today()}"
    paths = (folder() / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(path for path in paths if not path.exists())


def find(name: str | None) -> Path:
    """A path, a name that `companion saves` lists, or with neither the latest game."""
    known = saves()
    if not name:
        if not known:
            raise CompanionError("There are no saved games yet. Start one with: companion play")
        return known[0]
    if (path := Path(name).expanduser()).is_file():
        return path
    for path in sorted(known, key=lambda path: path.stem != name):
        if fold(name) in (fold(path.stem), fold(path.name)):
            return path
    raise CompanionError(f"There is no save called {name!r}. See them all with: companion saves")
