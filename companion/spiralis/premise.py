"""A premise picks the case and gives the Investigators their motives. No model touches the mystery itself."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from companion.engine import Setup
from companion.narration.author import Author
from companion.narration.recall import stems
from companion.narration.topics import mentions
from companion.spiralis import library
from companion.spiralis.game import GAME
from companion.spiralis.material import Case
from companion.spiralis.terms import Riddle
from companion.spiralis.words.naming import mild

MOTIVES = 3


def prepare(setup: Setup, packs: Sequence[Path], author: Author) -> Setup:
    setup = GAME.prepare(setup, packs)  # a mistake in the options should cost no calls
    on_offer = library.brought(packs) or library.cases()
    cases = [case for case in on_offer if not mentions(" . ".join((case.name, *case.topics)), setup.avoid)]
    author.say("Finding the case that suits your premise...")
    case = _suited(author, cases) or setup.material.case
    author.say(f"  {case.name}: writing your reasons to take it...")
    written = author.records("premise-motives", ("name", "motive"), MOTIVES, case=_public(case))
    motives = [each["motive"] for each in written if each["motive"] and not _points_at_an_answer(each["motive"], case)]
    if not motives:
        author.say("The model gave no usable motives, so they come from the case.")
    case = replace(case, motives=tuple(dict.fromkeys((*motives, *case.motives))))
    return replace(setup, material=library.prepare(setup.seed, [case], setup.avoid))


def _public(case: Case) -> dict[str, str]:
    """What any player learns in the first minute."""
    return {"name": case.name, "setting": case.setting, "opening": mild(case.opening)}


def _suited(author: Author, cases: Sequence[Case]) -> Case | None:
    shown = [_public(case) for case in cases]
    reply = author.reply("premise-case", most_lines=1, cases=shown) if len(cases) > 1 else ""
    if (number := re.match(r"\D{0,40}(\d{1,2})\b", reply)) and 0 < int(number[1]) <= len(cases):
        return cases[int(number[1]) - 1]
    name = author.closest({each["name"]: " ".join(each.values()) for each in shown})
    return next((case for case in cases if case.name == name), None)


def _points_at_an_answer(motive: str, case: Case) -> bool:
    """A motive that names a suspect or a site would read as a clue, and a false one."""
    public = stems(" ".join(_public(case).values()))
    names = (stems(answer.name) - public for riddle in Riddle for answer in case.answers(riddle))
    people = (stems(suspect.name) - public for suspect in case.suspect)
    said = stems(motive)
    return any(name and name <= said for name in names) or any(name & said for name in people)
