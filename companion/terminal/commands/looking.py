"""Commands that explain or show, and change nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.errors import CompanionError
from companion.terminal import rulebook
from companion.terminal.commands.command import Command, Then
from companion.terminal.matching import Fit, best, one, words_of

if TYPE_CHECKING:
    from companion.terminal.sitting import Sitting

_MOST_EXPLAINED = 6
_NOTES_RECALLED = 3
_FACTS_RECALLED = 4  # of those that led to the last paragraph


def look(name: str, sitting: Sitting, _: str) -> Then:
    for sheet in sitting.game.look(sitting.session.view, name):
        sitting.screen.sheet(sheet)
    return Then.ASK


def previously(sitting: Sitting) -> None:
    """The story so far, the player's last notes, and the passage at which play stopped."""
    session, screen = sitting.session, sitting.screen
    if not (recap := sitting.game.recap(session.view)):
        return
    screen.heading("Previously")
    screen.prose(recap)
    entries = session.history.entries()
    for note in [entry for entry in entries if entry.kind == "note"][-_NOTES_RECALLED:]:
        screen.entry(note)
    told = [at for at, entry in enumerate(entries) if entry.kind == "narration"]
    if told and entries[told[-1]].beat != "opening":
        screen.heading("Where you left off")
        start = told[-1]
        while start > told[-1] - _FACTS_RECALLED and start and entries[start - 1].kind == "event":
            start -= 1
        for entry in entries[start:]:
            if entry.kind != "note" and not (entry.fact and entry.fact.role == "heading"):
                screen.entry(entry)
    if session.ending:
        screen.note(f"{sitting.game.progress(session.view)}.", "bold")


def _recap(sitting: Sitting, _: str) -> Then:
    sitting.screen.prose(sitting.game.recap(sitting.session.view) or ["The story has not begun."])
    return Then.ASK


def _status(sitting: Sitting, _: str) -> Then:
    sitting.screen.sheet(sitting.game.status(sitting.session.view))
    return Then.ASK


def _why(sitting: Sitting, _: str) -> Then:
    """Every result since the answer that led to the last of them."""
    session, screen = sitting.session, sitting.screen
    results = [
        entry for entry in session.history.entries(secrets=session.setup.hosted) if entry.fact and entry.fact.why
    ]
    if not results:
        raise CompanionError("Nothing has been rolled yet.")
    since = max((step.place for step in session.steps() if step.typed and step.place < results[-1].place), default=0)
    for entry in [entry for entry in results if entry.place > since][-_MOST_EXPLAINED:]:
        screen.block("why", apart=True)
        screen.write(entry.text, "bold", hang="  ")
        for reason in entry.fact.why if entry.fact else ():
            screen.write(reason, first="  · ", hang="    ")
    return Then.ASK


def _hint(sitting: Sitting, _: str) -> Then:
    from companion.study.adviser import advise

    if not sitting.session.question:
        raise CompanionError("The game is over, so there is nothing to weigh.")
    sitting.screen.sheet(advise(sitting.session))
    return Then.ASK


def _topics(sitting: Sitting) -> dict[str, tuple[str, ...]]:
    return rulebook.names(sitting.game.topics()) | {"all": ("all",)}


def _rules(sitting: Sitting, rest: str) -> Then:
    topics = sitting.game.topics()
    key = one(rest, _topics(sitting), "a rules topic") if rest else sitting.question.topic
    for name, topic in topics.items():
        if key in (name, "all"):
            rulebook.show_topic(sitting.screen, topic)
    if not rest:
        rulebook.show_index(sitting.screen, topics, "rules")
    return Then.ASK


def _is_topic(sitting: Sitting, rest: str) -> bool:
    return best(words_of(rest), _topics(sitting))[0] >= Fit.PART


EXPLAINING = (
    Command("why", "", "break the last result down to dice, modifiers and rule", _why),
    Command("hint", "", "rank the options by playing each of them out", _hint),
    Command("rules", "[TOPIC|all]", "read a rule", _rules, _is_topic, aliases=("rule",), follows=_topics),
)
LOOKING = (
    Command("status", "", "where things stand", _status, aliases=("look",)),
    Command("recap", "", "the story so far", _recap),
)
