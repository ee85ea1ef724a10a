"""Dividing a paragraph between the two narrators. Who pays, and how, is never a model's to tell."""

from collections.abc import Sequence

from msgspec import Struct

from companion.narration.brief import FIGHTS, Brief, Line

WORD_FOR_WORD = ("death", "hurt", "out", "return", "fixed")


class Shares(Struct, frozen=True):
    before: Sequence[Line]  # told by the built-in narrator
    retold: Sequence[Line]  # the model's share, which stands in if the model fails
    after: Sequence[Line]
    facts: Sequence[str]  # what the model is told of its share


def divide(brief: Brief) -> Shares:
    """The model tells what leads up to the first blow or, if the paragraph opens with that, what follows the last.

    A model that is told of a blow makes up how it lands, so what causes a cost stays with the cost.
    """
    lines = brief.lines
    costs = [at for at, line in enumerate(lines) if line.fact in WORD_FOR_WORD or _dies_on_sight(lines, at)]
    if not costs:
        return Shares((), lines, (), brief.facts or _facts(lines))
    start = costs[0] if lines[costs[0]].fact == "fixed" else _blow(brief, costs[0])
    if lead_up := _facts(lines[:start]):
        return Shares((), lines[:start], lines[start:], lead_up)
    end = costs[-1] + 1
    return Shares(lines[:end], lines[end:], (), _facts(lines[end:]))


def _blow(brief: Brief, cost: int) -> int:
    """Where the cause of a cost begins. In a fight, that is everything after the enemy's appearance."""
    if brief.kind in FIGHTS:
        return next((at + 1 for at, line in enumerate(brief.lines[:cost]) if line.fact == "reveal"), 0)
    return cost - 1 if cost and not brief.lines[cost - 1].fact else cost


def _dies_on_sight(lines: Sequence[Line], at: int) -> bool:
    """If the model gave a new enemy another name, its end would be told twice over."""
    return lines[at].fact == "destroyed" and any(line.fact == "reveal" for line in lines[:at])


def _facts(lines: Sequence[Line]) -> list[str]:
    return [fact for line in lines if (fact := line.text if line.plain is None else line.plain)]
