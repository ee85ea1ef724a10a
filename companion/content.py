"""Reading the TOML files that hold both games' words, ours and users' alike."""

import tomllib
from enum import StrEnum
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from companion.errors import CompanionError
from companion.text import clean, fold

T = TypeVar("T")


class Term(StrEnum):
    """A game term, accepted in any letter case and with spaces for hyphens."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((term for term in cls if fold(term) == fold(str(value))), None)

    @property
    def label(self) -> str:
        return self.replace("-", " ").title().replace(" For ", " for ")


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


def read(path: Path, shape: type[T]) -> T:
    try:
        return msgspec.convert(_cleaned(tomllib.loads(path.read_text(encoding="utf-8-sig"))), shape)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise CompanionError(f"{path}: {error}") from error


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    return " ".join(clean(value).split()) if isinstance(value, str) else value
