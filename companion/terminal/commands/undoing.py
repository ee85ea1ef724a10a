"""Going back."""

from __future__ import annotations

import re
from bisect import bisect
from typing import TYPE_CHECKING

from companion.display import Option, Question
from companion.errors import CompanionError
from companion.session import Step
from companion.terminal.commands.command import Command, Then
from companion.terminal.matching import Illegal, Malformed
from companion.text import counted

if TYPE_CHECKING:
    from companion.terminal.sitting import Sitting

_WAYS = re.compile(r"(\d{1,9})(?: steps?| moves?)?|list|all|that|last", re.I)
_LONGEST_LABEL = 110


def _undo(sitting: Sitting, rest: str) -> Then:
    if not (way := _WAYS.fullmatch(rest or "last")):
        raise Malformed("Type `undo` for your last step, `undo 3` for three, `undo list` to pick one, or `undo all`.")
    steps = sitting.session.steps()
    own = [step for step in steps if step.typed]
    if not (steps if rest.lower() == "list" else own):
        raise CompanionError("There is nothing to undo yet.")
    if rest.lower() == "list":
        step = _picked(sitting, steps)
    elif rest.lower() == "all":
        step = own[0] if _sure(sitting, len(own)) else None
    elif 1 <= (count := int(way[1] or 1)) <= len(own):
        step = own[-count]
    else:
        raise Illegal(f"You have taken {counted(len(own), 'step')} so far. `undo all` goes back to the start.")
    if step is None:
        return Then.ASK
    sitting.session.undo(step)
    later = sum(other.place > step.place for other in own)
    undone = f"Undone, with {counted(later, 'later step')}" if later else "Undone"
    sitting.screen.reply(f"{undone}: {_short(step.label)}", "bold")
    return Then.PLAY


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[:60]}...{label[-45:]}"


def _sure(sitting: Sitting, count: int) -> bool:
    options = (Option("no", "No"), Option("yes", "Yes"))
    return sitting.pick(Question(f"Take back {counted(count, 'step')} and start over?", options, "no")) == "yes"


def _picked(sitting: Sitting, steps: list[Step]) -> Step | None:
    chapters = [entry for entry in sitting.session.history.entries() if entry.fact and entry.fact.role == "heading"]
    places = [chapter.place for chapter in chapters]

    def option(step: Step) -> Option:
        at = bisect(places, step.place)
        chapter = " ".join(chapters[at - 1].text.split()[:2]) if at else ""  # "Stage 4", "Scene 2"
        label = _short(step.label) + " (decided for you)" * (not step.typed)
        return Option(
            f"at {step.place}",
            f"{chapter} · {label}" if chapter and not label.startswith(chapter.split()[0]) else label,
        )

    options = (*map(option, reversed(steps)), Option("cancel", "Cancel", aliases=("no",)))
    picked = sitting.pick(Question("Which choice do you want to make again? The latest is first", options, "cancel"))
    return next((step for step in steps if picked == f"at {step.place}"), None)


UNDO = Command(
    "undo",
    "[N|list|all]",
    "take back your last step, N steps, or any earlier choice",
    _undo,
    lambda _, rest: bool(_WAYS.fullmatch(rest)),
    follows=lambda _: ("list", "all"),
)
