"""From a save to a document. No rule runs, no content file is opened and no model is called."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion import games
from companion.errors import CompanionError
from companion.journal.history import Entry
from companion.journal.records import Happened
from companion.journal.store import damaged
from companion.progress import AnyTable, Saved, event_of
from companion.transcript.chronicle import Chronicle
from companion.transcript.colophon import colophon
from companion.transcript.document import Cards, Chapter, Document, Gloss, Moment, Section

_STORY = ("narration", "player", "ask")
_FRAME = ("heading", "ending")  # roles of the facts that every kind of export keeps
_Seen = tuple[Gloss, int, int]  # with the round and the passage


class Choices(Struct, frozen=True):
    story: bool = True
    mechanics: bool = True
    stage: int | None = None
    latest_sitting: bool = False
    spoilers: bool = False


EVERYTHING = Choices()


def build(saved: Saved, choices: Choices = EVERYTHING) -> Document:
    game, history = saved.game, saved.history
    entries = history.entries(secrets=choices.spoilers)
    sittings = _sittings(saved, entries)
    table = game.new_table(history.setup)
    told = " ".join(entry.text for entry in entries if entry.kind == "narration")
    chronicle: Chronicle[Any, Any] = games.part(game.id, "chronicle").CHRONICLE(table.view, told)
    chapters = _chapters(entries, [place for place, _ in sittings], chronicle)
    chosen, excerpt = _excerpt(chapters, choices)

    # One stage is shown as things stood at its end.
    later = [chapter for chapter in chapters if choices.stage is not None and chapter.number > choices.stage]
    seen = list(_observe(saved, table, chronicle, later[0].moments[0].entry.place if later else None))

    shown = [
        replace(
            chapter, moments=[_glossed(m, seen[m.entry.place], saved) for m in chapter.moments if _wanted(m, choices)]
        )
        for chapter in chosen
    ]
    ending = game.ending(saved.table.view)
    appendices = []
    if choices.stage is None:
        appendices = chronicle.appendices(table.secrets if ending or choices.spoilers else None)
    if choices.spoilers and not ending and (secrets := game.secrets(table)):
        appendices.append(Section("Behind the screen", tuple(secrets)))
    cast = chronicle.cast()
    if not choices.mechanics:
        cast, appendices = cast and _without_rules(cast), [_without_rules(section) for section in appendices]

    last_words = [entry.text for entry in entries if entry.fact and entry.fact.role == "ending"]
    outcome = last_words[-1] if ending and last_words else game.progress(table.view)
    return Document(
        setup=replace(history.setup, material=None),
        game_name=game.name,
        style=chronicle.style,
        title=game.title(table.view),
        subtitle=chronicle.subtitle(),
        excerpt=excerpt,
        ending=str(ending) if ending else None,
        outcome="" if later else outcome if ending else f"To be continued. {outcome.rstrip('.')}.",
        players=tuple(chronicle.players()),
        sittings=tuple(began for _, began in sittings),
        cast=cast,
        chapters=tuple(chapter for chapter in shown if chapter.moments),
        appendices=tuple(appendices),
        colophon=colophon(saved, chronicle, [m.entry for chapter in shown for m in chapter.moments]),
        story=choices.story,
        mechanics=choices.mechanics,
        spoilers=choices.spoilers,
    )


def _sittings(saved: Saved, entries: Sequence[Entry]) -> list[tuple[int, datetime]]:
    """Opening a game and leaving it as it was is no sitting."""
    begun = saved.history.sittings
    starts = [place for place, _ in begun]
    used = {bisect_right(starts, entry.place) - 1 for entry in entries}
    try:
        return [(place, datetime.fromisoformat(began)) for n, (place, began) in enumerate(begun) if n in used]
    except ValueError as error:
        raise damaged(saved.path, "the date of a sitting cannot be read") from error


def _chapters(entries: Sequence[Entry], sittings: Sequence[int], chronicle: Chronicle[Any, Any]) -> list[Chapter]:
    chapters = [Chapter(0, "", "Prologue", [])]
    closing = False
    for entry in entries:
        moment = Moment(entry, max(1, bisect_right(sittings, entry.place)))
        if moment.role == "heading" and (heading := chronicle.heading(entry)):
            chapters.append(Chapter(len(chapters), *heading, []))
        elif entry.beat == "ending" and not closing:
            closing = True
            chapters.append(Chapter(len(chapters), "", "Epilogue", []))
        chapters[-1].moments.append(moment)
    return [chapter for chapter in chapters if chapter.moments]


def _excerpt(chapters: list[Chapter], choices: Choices) -> tuple[list[Chapter], str]:
    if choices.stage is not None:
        if choices.latest_sitting:
            raise CompanionError("Choose one stage or the latest sitting, not both.")
        for chapter in chapters:
            if chapter.number == choices.stage:
                return [chapter], chapter.label or chapter.title
        known = "".join(f"\n  {chapter.number}  {chapter.heading}" for chapter in chapters)
        raise CompanionError(f"This game has no part {choices.stage}." + (f" It has:{known}" if known else ""))
    if choices.latest_sitting and chapters:
        latest = chapters[-1].moments[-1].sitting
        kept = [replace(c, moments=[m for m in c.moments if m.sitting == latest]) for c in chapters]
        return [chapter for chapter in kept if chapter.moments], f"Sitting {latest}"
    return chapters, ""


def _observe(saved: Saved, table: AnyTable, chronicle: Chronicle[Any, Any], until: int | None) -> Iterator[_Seen]:
    """What the chronicle makes of each live record."""
    for record in saved.history.live[:until]:
        gloss = Gloss()
        if isinstance(record, Happened):
            table.emit(event := event_of(saved.game, record))
            gloss = gloss if record.secret else chronicle.observe(event)
        yield gloss, chronicle.round, chronicle.passage


def _wanted(moment: Moment, choices: Choices) -> bool:
    return moment.role in _FRAME or (choices.story if moment.entry.kind in _STORY else choices.mechanics)


def _glossed(moment: Moment, seen: _Seen, saved: Saved) -> Moment:
    entry = moment.entry
    gloss, round, passage = seen
    by = ""
    if entry.kind == "player":
        actor = entry.fact.actor if entry.fact else ""
        anyone = "The table" if saved.history.setup.hosted else "The player"
        by = f"The {actor}" if actor == saved.game.host_title else f"{actor}’s player" if actor else anyone
    return replace(moment, gloss=gloss, round=round, passage=passage, by=by)


def _without_rules(section: Section) -> Section:
    parts = tuple(
        replace(part, cards=tuple(replace(card, rules="") for card in part.cards)) if isinstance(part, Cards) else part
        for part in section.parts
    )
    return replace(section, parts=parts)
