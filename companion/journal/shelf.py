"""The folder of saves: naming new ones and finding old ones."""

import os
from contextlib import suppress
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
    paths = [path for path in (*folder().glob(f"*{SUFFIX}"), *_elsewhere()) if path.is_file()]
    return sorted(paths, key=lambda path: (path.stat().st_mtime_ns, path), reverse=True)


def name_of(path: Path) -> str:
    return path.stem if _shelved(path) else str(path)


def remember(path: Path) -> None:
    """List a save that is kept outside the folder, so that it too can be the latest game."""
    if not _shelved(path) and path.resolve() not in _elsewhere():
        with suppress(OSError):  # the game itself is safe, and can be opened by its path
            home().mkdir(parents=True, exist_ok=True)
            with _index().open("ab") as index:
                index.write(os.fsencode(path.resolve()) + b"\n")


def _shelved(path: Path) -> bool:
    return path.suffix == SUFFIX and path.parent.resolve() == folder().resolve()


def _index() -> Path:
    return home() / "other-saves.txt"


def _elsewhere() -> list[Path]:
    return [Path(os.fsdecode(line)) for line in _index().read_bytes().splitlines()] if _index().is_file() else []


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
    for path in sorted(known, key=lambda path: name_of(path) != name):
        if fold(name) in (fold(path.stem), fold(path.name)):
            return path
    raise CompanionError(f"There is no save called {name!r}. See them all with: companion saves")
