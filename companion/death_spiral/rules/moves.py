"""The primary moves."""

from functools import cache

from companion.death_spiral.events.deck import TrapSet
from companion.death_spiral.events.squad import FrayChanged
from companion.death_spiral.events.stage import TurnTaken
from companion.death_spiral.rules import support
from companion.death_spiral.rules.cards import activate, hit_card
from companion.death_spiral.rules.harm import weird_attack
from companion.death_spiral.rules.rolls import Attempt, boost, settle, steady, throw
from companion.death_spiral.state import SquadTable, Team
from companion.death_spiral.terms import (
    ASSAULT,
    BACKLASH,
    CHARGE,
    FULL,
    HEAVY_WEAPONS,
    MISS,
    MOVE_TO_SUPPORT,
    PARTIAL,
    SHARPSHOOTER,
    SHOOT,
    TRAPS,
    HouseRule,
    Move,
    Specialty,
    Tier,
)
from companion.engine import choose

PSYCHIC = "psychic-"
SKIP = "skip"
# Every option of a turn that is a primary move: the move, and whether it is made with psychic powers.
PRIMARY = {
    prefix + move: (move, bool(prefix))
    for prefix in ("", PSYCHIC)
    for move in (Move.SHOOT, Move.ASSAULT, Move.CHARGE, Move.SUPPORT, Move.TRAPS)
}
SUPPORT_GAINED = {
    Move.SHOOT: {Tier.FULL: 2, Tier.PARTIAL: 1, Tier.MISS: 0},
    Move.SUPPORT: {Tier.FULL: 4, Tier.PARTIAL: 2, Tier.MISS: 1},
}
_LATE_SUPPORT = HouseRule.LATE_SUPPORT


def primary_moves(team: Team) -> tuple[str, ...]:
    return _primary_moves(team.specialty, team.fray)


@cache
def _primary_moves(specialty: Specialty, fray: bool) -> tuple[str, ...]:
    moves = ("assault", "support") if fray else ("shoot", "charge", "support")
    if specialty is Specialty.TECHNICIAN:
        return (*moves, "traps")
    if specialty is Specialty.PSYCHIC:
        return (*moves, *[PSYCHIC + move for move in moves])
    return moves


async def primary_move(table: SquadTable, team: Team, option: str) -> None:
    move, psychic = PRIMARY[option]
    late = _LATE_SUPPORT in table.view.house_rules
    assault = move in (ASSAULT, CHARGE)

    roll = await steady(table, team, move, psychic)
    extra_hits = await _pour_it_on(table, team, roll) if assault and team.specialty is HEAVY_WEAPONS else 0
    # All primary moves share one run of dice, so undoing to pick another move is no reroll either.
    roll = await throw(team, roll if late else await boost(table, team, roll), "move-roll")
    roll = await boost(table, team, roll) if late else roll
    tier = settle(table, team, roll)
    await _add_tempo(table, team, roll.dice)

    if assault:
        support.gain(table, team, -team.support, ASSAULT)
    elif move in SUPPORT_GAINED:
        support.gain(table, team, SUPPORT_GAINED[move][tier], move)
    if team.vehicle:
        support.gain(table, team, 1, "vehicle")
    if move is CHARGE or (move is SHOOT and tier is MISS):
        table.emit(FrayChanged(team.id, True, "charge" if assault else "miss"))

    if tier is not MISS and move is TRAPS:
        await _set_traps(table, team, 2 if tier is FULL else 1)
    elif tier is not MISS and move is not MOVE_TO_SUPPORT:
        for _ in range(1 + extra_hits):
            await hit_card(table, team, move)
    if tier is MISS or (assault and tier is PARTIAL):
        await activate(table, team)
    if psychic:
        await weird_attack(table, team, BACKLASH)


async def _pour_it_on(table: SquadTable, team: Team, roll: Attempt) -> int:
    """The Heavy's extra hits, at two support each."""
    most = min(team.size, table.view.spare_support) // 2
    wanted = int(await choose("extra-hits", team.id, support.up_to(most), roll))
    return await support.spend(table, team, 2 * wanted, "extra-hits", step=2) // 2


async def _add_tempo(table: SquadTable, team: Team, dice: tuple[int, ...]) -> None:
    chosen = await choose("tempo", team.id, _tempo_dice(dice, team.specialty is SHARPSHOOTER and not team.fray))
    die = 0 if chosen == SKIP else int(chosen)
    table.emit(TurnTaken(team.id, die, table.view.tempo + die))


@cache
def _tempo_dice(dice: tuple[int, ...], may_skip: bool) -> tuple[str, ...]:
    return (*map(str, sorted(set(dice))), *[SKIP] * may_skip)


async def _set_traps(table: SquadTable, team: Team, count: int) -> None:
    if known := tuple(card for card in table.view.cards if table.view.deck[card]):
        for _ in range(count):
            table.emit(TrapSet(team.id, await choose("trap", team.id, known)))
