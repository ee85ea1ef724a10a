"""A sensible player. It sees only the view."""

from companion.death_spiral.rules import between
from companion.death_spiral.rules.moves import SKIP
from companion.death_spiral.rules.rolls import Attempt, attempt
from companion.death_spiral.state import Card, Team, View
from companion.death_spiral.terms import (
    COMMS,
    DONE,
    FACE_DOWN,
    HIT,
    NO,
    SUPPORT,
    YES,
    CardMove,
    Move,
    Specialty,
    Spend,
    Strong,
    Weak,
)
from companion.engine import Choose

_THREAT: dict[CardMove | None, float] = {
    None: 0,
    Weak.DIRECT_ATTACK: 1,
    Weak.INTERFERENCE: 0.3,
    Weak.WEIRD_ATTACK: 1,
    Weak.CALL_FOR_HELP: 0.6,
    Strong.HEAVY_ATTACK: 2,
    Strong.JAMMING: 0.4,
    Strong.STRANGE_WEAPONS: 2,
    Strong.ALIEN_ASSAULT: 2,
    Strong.BARRAGE: 2,
    Strong.REINFORCEMENTS: 2,
}


def threat(card: Card) -> float:
    return _THREAT[card.weak] + _THREAT[card.strong]


def answer(view: View, request: Choose) -> str:
    options = request.options
    team = view.teams.get(request.seat)
    if team is None:
        return DONE if DONE in options and len(view.teams) > 1 else options[0]
    match request.key:
        case "turn":
            return _turn(view, team, options)
        case "boost":
            return str(min(_boost(view, team, request.about), len(options) - 1))
        case "extra-hits":
            return str(min(team.support // 2, len(options) - 1))
        case "who-pays":
            left = request.about[1]
            return team.id if team.id in options else max(options, key=left.__getitem__)
        case "tempo":
            return _tempo(view, options)
        case "target":
            return max(options, key=lambda key: -1 if key == FACE_DOWN else _priority(view.cards[key]))
        case "trap":
            return max(options, key=lambda key: view.unseen[key] - view.traps.count(key))
        case "hit":
            return _who_is_hit(view, team, options)
        case "next":
            return next((other for other in options if other != view.last_actor), options[0])
        case "weird-price" | "lead-price":
            return HIT if team.leader.armored or COMMS not in options else COMMS
        case "promote":
            return max(options, key=lambda key: key in view.soldiers and 1 + view.soldiers[key].armored)
        case "weird-toll":
            return min(options, key=lambda key: 2 if key == HIT else view.soldiers[key].armored)
        case "join" | "reinforcements":
            return min(options, key=lambda key: view.teams[key].size)
        case "trapped":
            return max(options, key=lambda key: (view.teams[key].leader.armored, view.teams[key].size))
        case "vehicle":
            return YES if request.about == team.leader.id else NO
        case "search":
            return "search" if attempt(view, team, Move.SEARCH).bonus > 0 else "skip"
    return options[0]


def _priority(card: Card) -> float:
    return threat(card) + 5 * card.weakness


def _turn(view: View, team: Team, options: tuple[str, ...]) -> str:
    if between.FALL_BACK in options and team.specialty is Specialty.SHARPSHOOTER:
        return between.FALL_BACK
    if Spend.AIRSTRIKE in options and any(threat(view.cards[card]) >= 1 for card in view.face_up.values()):
        return Spend.AIRSTRIKE.value
    return "assault" if team.fray else "shoot"


def _boost(view: View, team: Team, roll: Attempt) -> int:
    if roll.dice:
        short = 7 - sum(roll.dice) - roll.bonus
        return short if 0 < short <= view.spare_support else 0
    doomed = team.support if roll.move in (Move.ASSAULT, Move.CHARGE) else 0
    return max(0, doomed, min(3 - roll.bonus, view.spare_support - 2))


def _tempo(view: View, options: tuple[str, ...]) -> str:
    dice = [int(option) for option in options if option != SKIP]
    if view.in_the_zone:
        return SKIP if SKIP in options else str(dice[0])
    enough = [die for die in dice if view.tempo + die >= 5 * view.players]
    return str(enough[0] if enough else dice[-1])


def _who_is_hit(view: View, team: Team, options: tuple[str, ...]) -> str:
    if SUPPORT in options:
        return SUPPORT
    return team.leader.id if team.leader.id in options else max(options, key=lambda key: view.soldiers[key].armored)
