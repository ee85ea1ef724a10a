"""What is printed on each specialty's sheet."""

from functools import cache
from itertools import permutations

from msgspec import Struct

from companion.death_spiral.terms import Specialty, Spend, Stat


class Playsheet(Struct, frozen=True):
    best: Stat  # +2
    spread: str  # the quick start's choice among `spreads`
    comms: int = 0
    squadmates: tuple[tuple[str, str], ...] = ()  # name and pronouns
    spends: tuple[Spend, ...] = ()


def _sheet(best: Stat, spread: str, comms: int, names: str, *spends: Spend) -> Playsheet:
    people = (person.partition("/") for person in names.split())
    return Playsheet(best, spread, comms, tuple((name, pronouns or "he") for name, _, pronouns in people), spends)


PLAYSHEETS = {
    Specialty.SERGEANT: _sheet(
        Stat.HEAD, "guts/legs", 4, "Brick Happy/she Chuck Zen/they", Spend.AIRSTRIKE, Spend.REINFORCEMENTS
    ),
    Specialty.HEAVY_WEAPONS: _sheet(Stat.ARMS, "head/legs", 2, "Jack Deuce/she Lester Prince/she", Spend.AIRSTRIKE),
    Specialty.SHARPSHOOTER: _sheet(
        Stat.HANDS, "head/legs", 3, "Cool/she Spud Mix/she Telly", Spend.AIRSTRIKE, Spend.STRATEGIC_STRIKE
    ),
    Specialty.MEDIC: _sheet(Stat.HEAD, "guts/legs", 3, "Geet/she Cass/she Baxter Oops", Spend.EMERGENCY_SUPPLIES),
    Specialty.DRIVER: _sheet(
        Stat.HANDS, "head/legs", 2, "Lucky Ghost/they Fish Winnie/she", Spend.FIX_VEHICLE, Spend.FIX_ARMOR
    ),
    Specialty.COMMS: _sheet(Stat.HEAD, "guts/legs", 5, "Hunter/she Dude Orville Grass/she", Spend.AIRSTRIKE),
    Specialty.TECHNICIAN: _sheet(Stat.HANDS, "head/legs", 4, "Buck Crab Root/she Quinn/they"),
    Specialty.PSYCHIC: _sheet(Stat.HEAD, "arms/legs", 2, "Monk Gray/she Toast Prez/she"),
    Specialty.GRUNT: Playsheet(Stat.GUTS, "head/legs"),
}
STARTERS = tuple(specialty for specialty in Specialty if specialty is not Specialty.GRUNT)
QUICK_START = (Specialty.SERGEANT, Specialty.SHARPSHOOTER)
COSTS = {
    Spend.AIRSTRIKE: 1,
    Spend.STRATEGIC_STRIKE: 3,
    Spend.REINFORCEMENTS: 1,
    Spend.EMERGENCY_SUPPLIES: 3,
    Spend.FIX_VEHICLE: 3,
    Spend.FIX_ARMOR: 1,
}


@cache
def spreads(specialty: Specialty) -> tuple[str, ...]:
    """The twelve ways to place +1, +1, 0 and -1, each named by the stats that get the 0 and the -1."""
    sheet = PLAYSHEETS[specialty]
    ways = (f"{zero}/{minus}" for zero, minus in permutations((stat for stat in Stat if stat != sheet.best), 2))
    return tuple(sorted(ways, key=lambda way: way != sheet.spread))


def stats_of(specialty: Specialty, spread: str) -> dict[Stat, int]:
    zero, minus = spread.split("/")
    placed: dict[str, int] = {PLAYSHEETS[specialty].best: 2, zero: 0, minus: -1}
    return {stat: placed.get(stat, 1) for stat in Stat}
