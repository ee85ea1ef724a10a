"""Weighing primary moves, and the support to spend on them, by what each result would be worth in hits."""

from functools import cache
from itertools import accumulate

from companion.death_spiral.bot.threats import threat
from companion.death_spiral.rules.moves import PRIMARY, SUPPORT_GAINED
from companion.death_spiral.rules.rolls import Attempt, attempt, odds
from companion.death_spiral.state import Team, View
from companion.death_spiral.terms import HouseRule, Move, Specialty, Stat, Tier

# Found by playing seeds below 100,000; docs/odds.md measures the bot on others.
CARD = 1.3  # one card fewer to fight
FACE_UP = 0.5  # and this much of its threat, if it is face up
FLIP = 3.0  # a fresh card acts, and stays face up
FRAY = 0.3  # for each card of the wave, and each point by which Hands beats Arms
BACKLASH = 0.8
SUPPORT = 1.3  # the squad's first point
PLENTY = 1.0  # points for each card left in the stage, at which one more is worth half as much
FLIPPED = 0.25  # the share of cards that are flipped, and so can be trapped
# Support and traps can be repeated for ever, so past this tempo for each player the bot only attacks.
PATIENCE = 60

_BEST = 8  # a bonus that cannot roll under 10
_ODDS = {bonus: tuple(odds(bonus).values()) for bonus in range(-6, _BEST + 1)}
_GAINS = {move: tuple(SUPPORT_GAINED[move][tier] if move in SUPPORT_GAINED else 0 for tier in Tier) for move in Move}
_SHOOT, _CHARGE, _SUPPORT, _TRAPS = Move.SHOOT, Move.CHARGE, Move.SUPPORT, Move.TRAPS
_ASSAULTS = (Move.ASSAULT, Move.CHARGE)
_HEAVY, _HANDS, _ARMS, _GUTS = Specialty.HEAVY_WEAPONS, Stat.HANDS, Stat.ARMS, Stat.GUTS
_SPENT_WAVES = HouseRule.SPENT_WAVES


@cache
def _support_worth(cards: int) -> list[float]:
    """By the number of points that the squad holds. They lapse with the stage, so few cards need few."""
    return [0, *accumulate(SUPPORT / (1 + (points / (PLENTY * cards + 0.01)) ** 2) for points in range(1, 60))]


def choose(view: View, team: Team, options: tuple[str, ...]) -> str:
    """The best primary move among the options of a turn."""
    stats = team.stats
    patient = view.tempo <= PATIENCE * len(view.teams)
    moves = []
    for option in options:
        move = PRIMARY[option][0] if option in PRIMARY else None
        if move is _CHARGE:
            worth_a_thought = stats[_ARMS] + stats[_GUTS] > stats[_HANDS] + 1
        elif move is _SUPPORT:
            worth_a_thought = patient and (team.fray or view.over_tempo) and team.support + 1 < team.support_cap
        else:
            worth_a_thought = patient if move is _TRAPS else move is not None
        if worth_a_thought:
            moves.append(option)
    if len(moves) == 1:
        return moves[0]
    steadied = view.over_tempo and not team.steady and view.spare_support > 0

    def worth(option: str) -> float:
        move, psychic = PRIMARY[option]
        roll = attempt(view, team, move, psychic, steadied)
        return plan(view, team, roll, spent=steadied)[0] - BACKLASH * psychic

    return max(moves, key=worth)


def plan(view: View, team: Team, roll: Attempt, spent: int = 0, declared: bool = False) -> tuple[float, int, int]:
    """What the move is worth at best, and the extra hits and +1s to buy for that.

    `spent` support is still to be paid first. Once the Heavy's extra hits are `declared`, only +1s are left to buy.
    """
    move, bonus, own = roll.move, roll.bonus, team.support
    pool = budget = own
    for other in view.teams.values():
        if other.support and other is not team:
            pool += other.support
            budget += other.support - 1  # another team's last point is theirs to spend
    pool, own, budget = pool - spent, max(0, own - spent), max(0, budget - spent)
    assault = move in _ASSAULTS
    down, up = view.face_down, len(view.face_up)
    worth = _support_worth(min(sum(view.piles) + up - 1, 12))
    gains, cap, drive = _GAINS[move], team.support_cap, team.vehicle
    heavy = assault and team.specialty is _HEAVY and not declared
    best = (-99.0, 0, 0)
    for extra in range(min(team.size, budget, 2 * (down + up - 1)) // 2 + 1 if heavy else 1):
        miss, partial, full = _stakes(view, team, move, down, 1 + extra)
        last = -99.0
        for boost in range(budget - 2 * extra + 1):
            paid = 2 * extra + boost
            kept = own - paid if own > paid else 0
            others = pool - paid - kept
            kept = drive if assault else kept + drive
            chances = _seen(sum(roll.dice) + bonus + boost) if roll.dice else _ODDS[max(-6, min(bonus + boost, _BEST))]
            value = (
                chances[0] * (miss + worth[others + min(cap, kept + gains[0])])
                + chances[1] * (partial + worth[others + min(cap, kept + gains[1])])
                + chances[2] * (full + worth[others + min(cap, kept + gains[2])])
            )
            if value > best[0]:
                best = (value, extra, boost)
            elif value < last and not roll.dice:
                break
            last = value
    return best


def _seen(total: int) -> tuple[float, ...]:
    return total < 7, 7 <= total < 10, total >= 10


def _stakes(view: View, team: Team, move: Move, down: int, hits: int) -> tuple[float, float, float]:
    """What a miss, a 7 to 9 and a 10 are worth, apart from support."""
    shown = sorted([threat(view, view.cards[card]) for card in view.face_up.values()]) if view.face_up else []
    wave = down + len(shown)
    danger = _activation(view, shown, down)
    if move is _SUPPORT:
        return -danger, 0, 0
    if move is _TRAPS:
        trap = max([trap_worth(view, card) for card in view.cards], default=0)
        return -danger, trap, 1.7 * trap
    fray = FRAY * max(0.5, 1 + team.stats[_HANDS] - team.stats[_ARMS])
    hit = CARD * min(hits, wave) + FACE_UP * sum(shown[-hits:])
    if move is _SHOOT:
        return -danger - fray * min(wave, 5), hit, hit
    riposte = _activation(view, shown[:-hits], min(down, wave - hits)) if wave > hits else 0
    if move is _CHARGE:
        hit -= fray * min(max(0, wave - hits), 5)
        danger += fray * min(wave, 5)
    return -danger, hit - riposte, hit


def _activation(view: View, shown: list[float], down: int) -> float:
    return sum(shown) + FLIP if down else 0 if _SPENT_WAVES in view.house_rules else sum(shown)


def trap_worth(view: View, card: str) -> float:
    copies = view.unseen.get(card, 0) - 2 * view.traps.count(card)
    sprung: float = 1 - (1 - FLIPPED) ** copies
    return sprung * (CARD + (1 + FACE_UP) * threat(view, view.cards[card]))
