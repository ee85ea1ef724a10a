"""Reading the TOML files that hold both games' words, ours and users' alike."""

import io
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import msgspec
import tomli  # the standard parser, compiled: content is read at every launch

from companion.errors import CompanionError
from companion.text import clean, fold, listed

T = TypeVar("T")

MAX_BYTES = 1_000_000  # twenty times our longest file


class Term(StrEnum):
    """A game term, accepted in any letter case and with spaces for hyphens."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((one for one in cls if fold(one) == fold(str(value))), None)

    @property
    def label(self) -> str:
        return self.replace("-", " ").title().replace(" For ", " for ")


Named = TypeVar("Named", bound=Term)


def term(word: str, known: Iterable[Named], kind: str) -> Named:
    """The term that someone typed, whole or by a start that only it has."""
    terms = list(known)
    found = [one for one in terms if fold(one).replace(" ", "").startswith(fold(word).replace(" ", ""))]
    if len(found) != 1:
        raise CompanionError(f"{word!r} is not {kind}. Choose from {listed(terms, 'or')}.")
    return found[0]


class Temper(Term):
    """How hard the automatic MC or Keeper plays."""

    KIND = "kind"
    FAIR = "fair"
    CRUEL = "cruel"


class Gore(Term):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Content(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Base of everything read from a content file."""


class Graded(Content, frozen=True):
    """One passage at several levels of gore. A level that is left out uses the one below."""

    low: str
    medium: str = ""
    high: str = ""


Prose = str | Graded


def at_level(prose: Prose, gore: Gore) -> str:
    if isinstance(prose, str):
        return prose
    medium = prose.medium or prose.low
    return {Gore.LOW: prose.low, Gore.MEDIUM: medium, Gore.HIGH: prose.high or medium}[gore]


class Source(NamedTuple):
    """A file's data, with its text kept so that a mistake can be given a line."""

    path: Path
    text: str
    data: dict[str, Any]


def read(path: Path, shape: type[T]) -> T:
    return shaped(parse(path), shape)


def parse(path: Path) -> Source:
    try:
        with path.expanduser().open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise CompanionError(f"{path} is over the limit of {MAX_BYTES:,} bytes. Split it into smaller files.")
        text = io.TextIOWrapper(io.BytesIO(raw), "utf-8-sig").read()
        return Source(path, text, _cleaned(tomli.loads(text)))
    except OSError as error:
        raise CompanionError(f"Cannot read {path}: {error.strerror or error}.") from error
    except UnicodeDecodeError as error:
        raise CompanionError(f"{path} is not UTF-8 text. Save it again with the encoding set to UTF-8.") from error
    except RecursionError as error:
        raise CompanionError(f"{path} has brackets nested too deeply to read. Take the extra ones out.") from error
    except ValueError as error:
        from companion import mistakes

        raise mistakes.unreadable(path, text, error) from error


def shaped(source: Source, shape: type[T]) -> T:
    try:
        return msgspec.convert(source.data, shape)
    except msgspec.ValidationError as error:
        from companion import mistakes

        found = list(mistakes.misfits(source.data, shape)) or [mistakes.Mistake((), str(error))]
        raise mistakes.report(source, found) from error


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    return " ".join(clean(value).split()) if isinstance(value, str) else value
