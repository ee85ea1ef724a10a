"""The player's hand in the story. None of this touches the game's dice."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from companion.oracle import Likelihood, is_yes_or_no
from companion.terminal.commands.command import Command, Then
from companion.terminal.matching import SMALL, Malformed, one, words_of

if TYPE_CHECKING:
    from companion.terminal.sitting import Sitting

_ODDS = {
    "almost certain": Likelihood.CERTAIN,
    "almost-certain": Likelihood.CERTAIN,
    "certain": Likelihood.CERTAIN,
    "very likely": Likelihood.CERTAIN,
    "likely": Likelihood.LIKELY,
    "even": Likelihood.EVEN,
    "50/50": Likelihood.EVEN,
    "very unlikely": Likelihood.REMOTE,
    "unlikely": Likelihood.UNLIKELY,
    "remote": Likelihood.REMOTE,
}
_ANY_ODDS = "|".join(_ODDS)
_ODDS_FIRST = re.compile(rf"(?P<odds>{_ANY_ODDS})\b[:,]? ?(?P<question>.*)", re.I)
_ODDS_LAST = re.compile(rf"(?P<question>.*?[?,]) \(?(?P<odds>{_ANY_ODDS})\)?", re.I)
_STEERING = frozenset({"but", "with", "from", "in", "as", "no", "not"})  # small words that a steer may begin with
_FORMATS = ("html", "md", "epub", "lonelog", "json")


def _needed(rest: str, example: str) -> str:
    if not rest:
        raise Malformed(f"Put the words on the same line, as in `{example}`.")
    return rest


def _say(sitting: Sitting, rest: str) -> Then:
    sitting.session.write(_needed(rest, "say I check the seals on my suit"))
    sitting.screen.reply("Kept in the story.")
    return Then.WAIT


def _note(sitting: Sitting, rest: str) -> Then:
    if rest:
        sitting.session.write(rest, "note")
        sitting.screen.reply("Noted.")
        return Then.WAIT
    notes = [entry for entry in sitting.session.history.entries() if entry.kind == "note"]
    if not notes:
        raise Malformed("You have no notes yet. Make one as in `note the east door was locked`.")
    for note in notes:
        sitting.screen.entry(note)
    return Then.ASK


def _oracle(sitting: Sitting, rest: str) -> Then:
    match = _ODDS_FIRST.fullmatch(rest) or _ODDS_LAST.fullmatch(rest)
    question, odds = (match["question"], _ODDS[match["odds"].casefold()]) if match else (rest, Likelihood.EVEN)
    sitting.screen.entry(sitting.session.consult(question.rstrip(","), odds))
    return Then.WAIT


def _for_oracle(sitting: Sitting, rest: str) -> bool:
    """Where a place can be named, "oracle chamber" is a place."""
    asking = "?" in rest or is_yes_or_no(rest) or bool(_ODDS_FIRST.match(rest))
    return asking or not sitting.question.writable


def _spark(sitting: Sitting, _: str) -> Then:
    sitting.screen.entry(sitting.session.spark())
    return Then.WAIT


def _ask(sitting: Sitting, rest: str) -> Then:
    sitting.show(sitting.session.ask(_needed(rest, "ask what is behind the door?")))
    return Then.ASK


def _is_question(_: Sitting, rest: str) -> bool:
    """Asking the narrator, where "ask the porter about the key" is asking someone in the story."""
    opening = re.match(r"(wh(at|o|om|ose|ere|en|y|ich|ether)|how|about|if|am|the (mc|keeper))\b", rest, re.I)
    return "?" in rest or is_yes_or_no(rest) or bool(opening)


def _again(sitting: Sitting, rest: str) -> Then:
    sitting.show(sitting.session.again(rest))
    return Then.ASK


def _is_steer(_: Sitting, rest: str) -> bool:
    """As in "again darker", and not "again the lights fail"."""
    first = words_of(rest)[0]
    return first not in SMALL or first in _STEERING


def _rewrite(sitting: Sitting, rest: str) -> Then:
    sitting.session.rewrite(_needed(rest, "rewrite The door gives on the third kick."))
    sitting.screen.reply("The last paragraph is now in your words.")
    return Then.WAIT


def _export(sitting: Sitting, rest: str) -> Then:
    from companion.transcript import export_game

    names = {name: (name, *(["markdown"] if name == "md" else [])) for name in _FORMATS}
    assert sitting.session.path
    path = export_game(sitting.session.path, one(rest or _FORMATS[0], names, "a format"))
    sitting.screen.block("note")
    sitting.screen.line(("The story is in ", ""), (str(path), "bold"))
    return Then.WAIT


def _anything(_: Sitting, rest: str) -> bool:
    return True


COMMANDS = (
    Command("say", "WORDS", "add your own narration, whatever it looks like", _say, _anything, free=True),
    Command("note", "[WORDS]", "keep a note, or read your notes", _note, _anything, free=True, aliases=("notes",)),
    Command("ask", "QUESTION", "ask the narrator about the scene", _ask, _is_question, free=True),
    Command("again", "[STEER]", "hear the last paragraph told another way", _again, _is_steer, free=True),
    Command("rewrite", "WORDS", "replace the last paragraph with your own", _rewrite, _anything, free=True),
    Command(
        "oracle",
        "[ODDS] [QUESTION]",
        "yes or no; the odds are certain, likely, even, unlikely or remote",
        _oracle,
        _for_oracle,
        free=True,
        follows=lambda _: ("certain", "likely", "even", "unlikely", "remote"),
    ),
    Command("spark", "", "two random words, for an idea", _spark),
    Command(
        "export",
        "[FORMAT]",
        "write the story to a file: html, md, epub, lonelog or json",
        _export,
        lambda _, rest: rest.lower() in (*_FORMATS, "markdown"),
        follows=lambda _: _FORMATS,
    ),
)
