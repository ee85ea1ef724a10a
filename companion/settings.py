"""The player's narrator settings, kept in settings.toml."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from companion.content import Gore, Term
from companion.errors import CompanionError
from companion.home import home
from companion.text import clean, fold, listed

MAX_TOPICS = 50
NO_MODEL = "none"


class Length(Term):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


class Beats(Term):
    """Which beats a model tells."""

    KEY = "key"
    ALL = "all"
    NONE = "none"


class Settings(Struct, frozen=True):
    base_url: str = ""
    model: str = ""
    tone: Annotated[str, Meta(max_length=200)] = ""
    length: Length = Length.MEDIUM
    language: Annotated[str, Meta(max_length=40)] = "English"
    gore: Gore = Gore.MEDIUM
    avoid: Annotated[tuple[Annotated[str, Meta(max_length=80)], ...], Meta(max_length=MAX_TOPICS)] = ()
    beats: Beats = Beats.KEY
    calls: Annotated[int, Meta(ge=0)] = 70
    timeout: Annotated[float, Meta(gt=0, le=3600)] = 40
    templates: str = ""

    @property
    def in_english(self) -> bool:
        return bool(re.search(r"\benglish\b|^en\b|^$", fold(self.language)))


_WANTED = {
    "tone": "at most 200 characters of text",
    "length": listed(Length, "or"),
    "language": "the name of a language",
    "gore": listed(Gore, "or"),
    "avoid": f'up to {MAX_TOPICS} short topics, as in ["spiders", "drowning"]',
    "beats": listed(Beats, "or"),
    "calls": "a whole number",
    "timeout": "a number of seconds, up to 3600",
}


def path() -> Path:
    return home() / "settings.toml"


def load() -> Settings:
    try:
        return changed(Settings(), tomllib.loads(_text()), str(path()))
    except tomllib.TOMLDecodeError as error:
        raise CompanionError(
            f'{path()}: {error}. Write each setting once, as in gore = "low", and a Windows path in single quotes.'
        ) from None


def changed(settings: Settings, changes: dict[str, Any], source: str) -> Settings:
    """Apply values as people write them. Topics add to those already there, so a flag never lifts a limit."""
    for written, value in changes.items():
        name = _field(written)
        if name not in Settings.__struct_fields__:
            known = listed(Settings.__struct_fields__)
            raise CompanionError(f"{source}: there is no setting called {written!r}. The settings are {known}.")
        tidy = clean(value).replace("\xa0", " ").strip() if isinstance(value, str) else value
        if name == "avoid":
            tidy = _topics([*settings.avoid, *(tidy if isinstance(tidy, list) else [tidy])])
        try:
            settings = msgspec.convert(msgspec.structs.asdict(settings) | {name: tidy}, Settings, strict=False)
        except msgspec.ValidationError:
            wanted = _WANTED.get(name, "text in quotes")
            raise CompanionError(f"{source}: {name} must be {wanted}, not {str(value)[:60]!r}.") from None
    return settings


def save(changes: dict[str, Any]) -> None:
    """Set some values, and keep the rest of the file as its owner wrote it."""
    import tomlkit  # keeps comments, and is too slow to import for every launch

    document = tomlkit.parse(_text())
    spelled = {_field(written): written for written in document}
    for name, value in changes.items():
        document[spelled.get(name, name)] = value
    try:
        path().parent.mkdir(parents=True, exist_ok=True)
        draft = path().with_suffix(".new")
        draft.write_text(document.as_string(), encoding="utf-8")
        draft.replace(path())
    except OSError as error:
        raise CompanionError(f"Cannot write {path()}: {error.strerror}.") from error


def _field(written: str) -> str:
    return fold(written).replace(" ", "_")


def _topics(items: list[Any]) -> list[Any]:
    if not all(isinstance(item, str) for item in items):
        return items
    parts = (" ".join(clean(part).split()) for item in items for part in re.split("[,;]", item))
    return list({fold(part): part for part in parts if part}.values())


def _text() -> str:
    try:
        return path().read_text(encoding="utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except UnicodeDecodeError:
        raise CompanionError(f"{path()} is not UTF-8 text. Save it again with the encoding set to UTF-8.") from None
    except OSError as error:
        raise CompanionError(f"Cannot read {path()}: {error.strerror}.") from error
