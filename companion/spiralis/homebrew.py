"""Users' cases: given what they may leave out, then checked for a fair mystery."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from companion import packs
from companion.mistakes import Mistake, Way, quoted, suggestion
from companion.spiralis import checker
from companion.spiralis.material import Case, Pack
from companion.spiralis.mystery import TRUTH_SLOTS
from companion.text import fold

_USUAL_APPROACHES = (
    {"do": "Study it closely", "stat": "sanity", "pro": ["antiquarian", "doctor", "artist"]},
    {"do": "Go at it with your hands", "stat": "stamina", "pro": ["engineer", "thief"]},
    {"do": "Find someone to ask", "stat": "standing", "pro": ["detective", "journalist", "priest"]},
)
_STEP = re.compile(r'(\w+)(?: "([^"]*)"| (\d+))?(?:, |:| )')


def cases(paths: Sequence[Path]) -> tuple[Case, ...]:
    return packs.load(paths, Pack, _mistakes, _fill_in).case


def _entries(table: dict[str, Any], key: str) -> list[dict[str, Any]]:
    """Whatever is of the wrong shape is left for the reader to report."""
    entries = table.get(key)
    entries = entries if isinstance(entries, list) else [entries]
    return [entry for entry in entries if isinstance(entry, dict)]


def _fill_in(data: dict[str, Any]) -> None:
    for case in _entries(data, "case"):
        for table in (*checker.TABLES.values(), "witness", "place"):
            for entry in _entries(case, table):
                entry.setdefault("id", str(entry.get("name") or table))
        for remedy in _entries(case, "remedy"):
            remedy.setdefault("approach", {"do": "See it through", "stat": "sanity"})
        places = _entries(case, "place")
        clues = [clue for place in places for clue in _entries(place, "clue")]
        for task in (*clues, *(peril for place in places for peril in _entries(place, "peril"))):
            task.setdefault("approach", list(_USUAL_APPROACHES))
        answers = {riddle.value: _entries(case, table) for riddle, table in checker.TABLES.items()}
        for clue in clues:
            if len(findings := _entries(clue, "finding")) == 1:
                ids = [str(answer["id"]) for answer in answers.get(fold(str(clue.get("about"))), ())]
                findings[0].setdefault("fits", ids)
        if not any("opens" in clue for clue in clues):
            for place, following in pairwise(places):
                for clue in _entries(place, "clue")[:1]:
                    clue["opens"] = [str(following["id"])]


def _mistakes(pack: Pack) -> Iterator[Mistake]:
    slots = [f"{{{slot}}}" for slot in (*TRUTH_SLOTS, "name")]
    unknown = [
        Mistake(way, f"{quoted(slot)} is not a slot. {suggestion(slot, slots)}")
        for way, text in packs.passages(pack)
        for slot in re.findall(r"\{[^{}]*\}", text)
        if slot.lower() not in slots
    ]
    yield from unknown
    for number, case in enumerate(() if unknown else pack.case):
        for fault in checker.faults(case):
            yield Mistake(("case", number, *_way(case, fault)), _with_guess(fault), placed=True)


def _with_guess(fault: str) -> str:
    if miss := re.search(r'there is no "(.*)"\. (Use (.*)\.)$', fault):
        return fault.replace(miss[2], suggestion(miss[1], re.split(", | or ", miss[3])))
    return fault


def _way(case: Case, fault: str) -> Way:
    """The way to the place that a fault starts by naming, as in: place "tower", clue "the rope", opens."""
    way: Way = ()
    here: Any = case
    at = 0
    while (step := _STEP.match(fault, at)) and step[1] in getattr(here, "__struct_fields__", ()):
        key, label, number = step.groups()
        way, here, at = (*way, key), getattr(here, key), step.end()
        if isinstance(here, tuple) and (label or number):
            labels = [getattr(entry, "id", "") or getattr(entry, "name", "") for entry in here]
            index = labels.index(label) if label in labels else int(number or 1) - 1
            way, here = (*way, index), here[index]
    return way
