"""Homebrew packs: users' own dangers, worlds and cases, checked before play."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from companion import games
from companion.content import Content, Source, parse, shaped
from companion.errors import CompanionError
from companion.mistakes import Mistake, Way, heading, quoted, report, suggestion
from companion.text import MAX_NAME, fold, listed

P = TypeVar("P", bound=Content)

MAX_PASSAGE = 1_500  # characters: what still fits a printed box


def load(
    paths: Sequence[Path],
    shape: type[P],
    check: Callable[[P], Iterable[Mistake]],
    fill_in: Callable[[dict[str, Any]], None] = lambda data: None,
) -> P:
    """One game's part of every file, as one pack. `fill_in` adds what a pack may leave out."""
    tables: dict[str, list[Any]] = {table: [] for table in shape.__struct_fields__}
    first_in: dict[tuple[str, str], Path] = {}
    for path in {path.expanduser().resolve(): path for path in paths}.values():
        source = _our_part(parse(path), list(tables))
        fill_in(source.data)
        pack = shaped(source, shape)
        found = [*_wording(pack, ())] or [*check(pack)]
        for table, entries in tables.items():
            for number, entry in enumerate(getattr(pack, table)):
                entries.append(entry)
                if (other := first_in.setdefault((table, fold(entry.name)), path)) != path:
                    found.append(Mistake((table, number, "name"), f"{other} has one of this name too. Rename one."))
        if found:
            raise report(source, found)
    return shape(**{table: tuple(entries) for table, entries in tables.items()})


def _our_part(source: Source, ours: Sequence[str]) -> Source:
    """One file may serve both games."""
    owners = {table: game for game in games.GAMES for table in games.part(game, "material").Pack.__struct_fields__}
    headings = listed((f"[[{table}]]" for table in ours), "or")
    strays = [
        Mistake((key,), f"there is no such heading. {suggestion(key, owners)}")
        if isinstance(value, dict | list)
        else Mistake((key,), f"this comes before any heading. Put {headings} on a line above it.")
        for key, value in source.data.items()
        if key not in owners
    ]
    if strays:
        raise report(source, strays)
    if data := {table: source.data[table] for table in ours if source.data.get(table)}:
        return source._replace(data=data)
    if other := next((table for table, entries in source.data.items() if entries), None):
        raise CompanionError(
            f"{source.path} has a [[{other}]], which is for {games.load(owners[other]).name}, and nothing for this "
            f"game. Put {owners[other]} after the command, or add a {headings} to the file."
        )
    raise CompanionError(f"{source.path} has nothing in it to play. Add a {headings}, as docs/packs.md shows.")


def passages(value: object, way: Way = ()) -> Iterator[tuple[Way, str]]:
    """Every piece of text in some content, with the way to it."""
    if isinstance(value, str):
        yield way, value
    for step, part in _parts(value):
        yield from passages(part, (*way, step))


def _parts(value: object) -> Iterable[tuple[str | int, Any]]:
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.asdict(value).items()
    return enumerate(value) if isinstance(value, tuple) else ()


def _wording(value: object, way: Way) -> Iterator[Mistake]:
    """What is wrong in any game: blanks, empty lists, overlong text and names used twice."""
    if isinstance(value, str):
        limit = MAX_NAME if way[-1] in ("name", "title") else MAX_PASSAGE
        if len(value) > limit:
            yield Mistake(way, f"this is {len(value):,} characters long. Shorten it to {limit:,}.")
        elif not value and isinstance(way[-1], int):
            yield Mistake(way, "this line is blank. Write it, or take it out of the list.")
    elif isinstance(value, msgspec.Struct):
        # Fields with defaults come last.
        for key in value.__struct_fields__[: len(value.__struct_fields__) - len(value.__struct_defaults__)]:
            if getattr(value, key) == "":
                yield Mistake((*way, key), "this is blank. Write something between the quotes.")
            elif getattr(value, key) == ():
                yield Mistake((*way, key), f"this list is empty. Give at least one {heading((*way, key))}.")
    elif isinstance(value, tuple):
        yield from twins(((*way, number), entry) for number, entry in enumerate(value))
    for step, part in _parts(value):
        yield from _wording(part, (*way, step))


def twins(entries: Iterable[tuple[Way, object]]) -> Iterator[Mistake]:
    seen = set()
    for way, entry in entries:
        key = "title" if hasattr(entry, "title") and not isinstance(entry, str) else "name"
        if isinstance(entry, msgspec.Struct) and (name := getattr(entry, key, "")):
            if fold(name) in seen:
                yield Mistake((*way, key), f"{quoted(name)} is used twice. Rename one.")
            seen.add(fold(name))
