"""The doom clock, and what everything costs on it."""

from companion.content import Temper
from companion.spiralis import events
from companion.spiralis.terms import Phase, Riddle
from companion.spiralis.view import SpiralisTable

SEGMENTS = {Temper.KIND: 11, Temper.FAIR: 8, Temper.CRUEL: 7}
WRONG = {Riddle.WHO: 2, Riddle.WHAT: 2, Riddle.WHERE: 3, Riddle.HOW: 4}
SETBACK = 2  # losing to the culprit
REPULSE = 3  # losing to the horror
RITUAL_RESPITE = 2
DARING = {6: 1, 8: 1, 10: 2}  # won back by facing a failure die and not failing


def tick(table: SpiralisTable, steps: int, why: str) -> None:
    """Only the finale can fill the last segment, so every case gets one."""
    view = table.view
    top = view.limit if view.phase is Phase.FINALE or view.own_story else max(view.limit - 1, view.doom)
    if (doom := min(max(view.doom + steps, 0), top)) != view.doom:
        table.emit(events.ClockMoved(doom - view.doom, doom, why))
