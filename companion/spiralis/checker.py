"""Checks that a case frame is a fair mystery. Run as `python -m companion.spiralis.checker FILE...`."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from companion.errors import CompanionError
from companion.spiralis.material import Case, Clue
from companion.spiralis.mystery import TRUTH_SLOTS
from companion.spiralis.terms import Power, Profession, Riddle, Stat
from companion.text import fold, listed

TABLES = dict(zip(Riddle, ("suspect", "entity", "reason", "site", "remedy"), strict=True))
# Passages that are told only once the truth is out, and so may name it.
_AFTER_THE_THEORY = re.compile(
    r"endings|(entity|reason) .*, (truth|appears|yields)|site .*, arrival|remedy .*, (works|fails)|suspect .*, unmasked"
)
MOMENTS = 5


def faults(case: Case) -> list[str]:
    """What would make the case unplayable or unsolvable, each with its place and its fix."""
    return [*_links(case), *_slots(case)] or [*_unreachable(case), *_unsolvable(case)]


def shortfalls(case: Case) -> list[str]:
    """Where a playable case is thinner than the built-in ones."""
    return [*_single_routes(case), *_giveaways(case), *_moments(case), *_blanks(case)]


def remaining(case: Case, riddle: Riddle, truth: str, clues: Iterable[Clue]) -> set[str]:
    """The answers that these clues, read in full, leave standing."""
    fitting = (clue.finding_for(truth).fits for clue in clues if clue.about is riddle)
    return {answer.id for answer in case.answers(riddle)}.intersection(*fitting)


def reachable(case: Case, without: str = "") -> set[str]:
    """The places that bare clues lead to, if the clues at one place are left unread."""
    found = [case.place[0].id]
    for place in found:
        if place != without:
            found += {lead for clue in case.at(place).clue for lead in clue.opens} - set(found)
    return set(found)


def _links(case: Case) -> Iterator[str]:
    places, people = [place.id for place in case.place], [person.id for person in case.people]
    groups = {table: [answer.id for answer in case.answers(riddle)] for riddle, table in TABLES.items()}
    for table, ids in (groups | {"place": places}).items():
        if not ids:
            yield f"there is no {table}. Add a [[case.{table}]]."
    names = {"clue": [clue.name for _, clue in case.clues], "ritual": [ritual.name for ritual in case.ritual]}
    for table, ids in (groups | names | {"place": places, "suspect or witness": people}).items():
        yield from (f'more than one {table} is called "{id}". Rename one.' for id, n in Counter(ids).items() if n > 1)

    def unknown(where: str, used: Iterable[str], known: list[str]) -> Iterator[str]:
        return (f'{where}: there is no "{id}". Use {listed(known, "or")}.' for id in used if id and id not in known)

    for place in case.place:
        yield from unknown(f'place "{place.id}", person', [place.person], people)
        if not place.clue:
            yield f'place "{place.id}" has no clue. Add a [[case.place.clue]].'
        if place.peril and not place.peril.approach:
            yield f'place "{place.id}", peril: there is no way past it. Add an approach.'
    for place, clue in case.clues:
        where, answers = f'place "{place.id}", clue "{clue.name}"', groups[TABLES[clue.about]]
        fitted = Counter(id for finding in clue.finding for id in finding.fits)
        yield from unknown(f"{where}, opens", clue.opens, places)
        yield from unknown(f"{where}, fits", fitted, answers)
        for id in answers:
            if fitted[id] != 1:
                yield f'{where}: {fitted[id]} findings fit "{id}". List it in the `fits` of exactly one.'
        if not clue.approach:
            yield f"{where}: there is no way to look into it. Add an approach."
    for ritual in case.ritual:
        if not (ritual.tome_at and ritual.tools_at):
            yield f'ritual "{ritual.name}": give the id of a place for both tome_at and tools_at.'
        yield from unknown(f'ritual "{ritual.name}"', [ritual.tome_at, ritual.tools_at], places)


def passages(value: object, where: str = "") -> Iterator[tuple[str, object]]:
    """Every plain value in some content, with the way to it."""
    if isinstance(value, msgspec.Struct):
        for field in value.__struct_fields__:
            yield from passages(getattr(value, field), f"{where}, {field}" if where else field)
    elif isinstance(value, tuple) and value:
        for number, item in enumerate(value, 1):
            label = getattr(item, "id", "") or getattr(item, "name", "")
            yield from passages(item, f'{where} "{label}"' if label else f"{where} {number}")
    else:
        yield where, value


def _slots(case: Case) -> Iterator[str]:
    for where, text in passages(case):
        allowed = TRUTH_SLOTS if _AFTER_THE_THEORY.match(where) else ("name",) if where.startswith("epilogues") else ()
        for slot in re.findall(r"\{(\w+)\}", text) if isinstance(text, str) else ():
            if slot.lower() in allowed:
                continue
            if allowed:
                yield f"{where}: there is no slot {{{slot}}} here. Use {listed((f'{{{s}}}' for s in allowed), 'or')}."
            elif slot.lower() in (*TRUTH_SLOTS, "name"):
                yield f"{where}: {{{slot}}} cannot be filled before the finale. Write the passage without it."


def _unreachable(case: Case) -> Iterator[str]:
    for id in sorted({place.id for place in case.place} - reachable(case)):
        yield f'place "{id}" cannot be reached. Add it to the `opens` of a clue at a place that can.'


def _unsolvable(case: Case) -> Iterator[str]:
    for riddle in Riddle:
        clues = [clue for _, clue in case.clues]
        alike = {frozenset(remaining(case, riddle, answer.id, clues)) for answer in case.answers(riddle)}
        for ids in sorted(sorted(ids) for ids in alike if len(ids) > 1):
            yield f'no clue tells {listed(ids)} apart. Add one, about = "{riddle}", with a finding for each.'


def _single_routes(case: Case) -> Iterator[str]:
    for skipped in case.place:
        others = [clue for place, clue in case.clues if place is not skipped]
        for riddle in Riddle:
            if any(len(remaining(case, riddle, answer.id, others)) > 1 for answer in case.answers(riddle)):
                yield f'"{riddle}" cannot be solved without place "{skipped.id}". Repeat that split at another place.'
        if skipped is not case.place[0]:
            for id in sorted(reachable(case) - reachable(case, without=skipped.id)):
                yield f'the only way to place "{id}" is through "{skipped.id}". Open it from another place too.'


def _giveaways(case: Case) -> Iterator[str]:
    for place, clue in case.clues:
        for where, text in passages(clue.finding, "finding"):
            for answer in case.answers(clue.about):
                if ", text" in where and fold(answer.name) in fold(str(text)):
                    yield f'place "{place.id}", clue "{clue.name}", {where}: names {answer.name}. Show a trait instead.'


def _moments(case: Case) -> Iterator[str]:
    tasks = [clue.approach for _, clue in case.clues] + [place.peril.approach for place in case.place if place.peril]
    for profession in Profession:
        if (count := sum(any(profession in way.pro for way in ways) for ways in tasks)) < MOMENTS:
            yield f"the {profession} has {count} of {MOMENTS} moments. Add it to the `pro` of more clues' approaches."
    for stat in Stat:
        if sum(way.stat is stat for ways in tasks for way in ways) * 5 < sum(map(len, tasks)):
            yield f"under a fifth of the approaches risk {stat.label}. Change the `stat` of some."
    for power in set(Power) - {ritual.power for ritual in case.ritual}:
        yield f"there is no {power} ritual. Add a [[case.ritual]]."


def _blanks(case: Case) -> Iterator[str]:
    optional = re.compile(r"(topics|, (medium|high|opens|lost|peril|pro))$")
    for where, value in passages(case):
        if value in ("", (), None) and not optional.search(where):
            yield f"{where} is left out. Write it."
    for place, clue in case.clues:
        if not clue.vital and not clue.lost:
            yield f'place "{place.id}", clue "{clue.name}" is not vital, so it can be lost. Write its `lost`.'


def main(paths: list[str]) -> int:
    from companion.spiralis.library import brought  # which reads packs with the checks above

    try:
        for path in paths:
            for case in brought([Path(path)]):
                print(f"{path}: {case.name}", *shortfalls(case) or ["fair and complete"], sep="\n  ")
    except CompanionError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
