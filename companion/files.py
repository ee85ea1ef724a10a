"""Writing files for people: names that every system accepts, and nothing replaced unasked."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from companion.errors import CompanionError
from companion.text import fold

STANDARD_OUTPUT = "-"

_MAX_STEM = 60  # characters, of up to four bytes each, against a limit of 255 bytes
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows keeps these, whatever the extension
_SAVE = re.compile(rb'(\xef\xbb\xbf)?\{\s*"companion"\s*:\s*\d+\s*,\s*"setup"')


def safe_name(title: str, otherwise: str = "untitled") -> str:
    """A file's stem: the title's words in lower case, joined by hyphens."""
    stem = "-".join(re.findall(r"\w+", re.sub("['’]", "", fold(title))))[:_MAX_STEM].strip("-") or otherwise
    return f"{stem}-1" if _DEVICES.fullmatch(stem) else stem


def write_new(path: Path, content: str | bytes) -> Path:
    """Write to `path` or, if that is taken, to `name-2`, `name-3` and so on. Gives the path that was used."""
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            free = path.with_stem(f"{path.stem}-{number}") if number > 1 else path
            try:
                with free.open("xb") as file:
                    file.write(_bytes(content))
                break
            except FileExistsError:
                continue
    return free


def write(path: Path, content: str | bytes) -> Path:
    """Write to the path that the user named, or with `-` to standard output. Only a save is not replaced."""
    if str(path) == STANDARD_OUTPUT:
        sys.stdout.flush()
        sys.stdout.buffer.write(_bytes(content))
        sys.stdout.buffer.flush()
        return path
    with _explained(path):
        if path.is_file():
            with path.open("rb") as file:
                if _SAVE.match(file.read(100)):
                    raise CompanionError(f"{path} is a saved game, so it has been left untouched. Name another file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_bytes(content))
    return path


def _bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (FileExistsError, NotADirectoryError) as error:
        raise CompanionError(f"Cannot write {path}: a file stands where its folder should be.") from error
    except OSError as error:
        raise CompanionError(f"Cannot write {path}: {error.strerror or error}.") from error
