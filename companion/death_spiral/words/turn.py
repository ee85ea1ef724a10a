"""The question of a turn: every move with its exact odds, and the words that can follow it on one line."""

from collections.abc import Iterator

from companion.death_spiral import missions
from companion.death_spiral.orders import routine
from companion.death_spiral.playsheets import COSTS
from companion.death_spiral.rules import between, spends
from companion.death_spiral.rules.moves import PRIMARY, PSYCHIC, SUPPORT_GAINED, primary_move
from companion.death_spiral.rules.rolls import Attempt, odds
from companion.death_spiral.state import Card, Team, View
from companion.death_spiral.terms import FACE_DOWN, NO, YES, HouseRule, Move, Specialty, Spend, Tier
from companion.death_spiral.words.naming import nickname
from companion.display import Option, Question, Rider
from companion.engine import Beat, Choose, Roll, Table
from companion.game import Orders
from companion.text import listed, percent

_LABELS = {Move.TRAPS: "Traps"}
_ALIASES = {Move.SHOOT: ("fire",), Move.CHARGE: ("assault",), Move.ASSAULT: ("charge",)}
_SPENDS = {
    Spend.AIRSTRIKE: "hits a card; keeps your turn",
    Spend.STRATEGIC_STRIKE: "removes a card from the deck for good; keeps your turn",
    Spend.REINFORCEMENTS: "a new squadmate, in armor",
    Spend.FIX_ARMOR: "repairs a squadmate's armor",
    Spend.FIX_VEHICLE: "gets the vehicle running",
    Spend.EMERGENCY_SUPPLIES: "saves a squadmate killed this stage",
}
_BETWEEN = {
    between.FALL_BACK: Option(
        between.FALL_BACK, "Fall back", "2 support: the Sharpshooter leaves the fray; keeps your turn"
    ),
    between.RECOVER: Option(between.RECOVER, "Recover", "1 of the Sergeant's support: a squadmate who is out returns"),
    between.SHARE: Option(between.SHARE, "Share support", "move support between teams; keeps your turn"),
}
_NEEDS = {
    "shoot": "you cannot shoot from the fray",
    "traps": "only the Technician lays traps",
    between.FALL_BACK: "that needs the Sharpshooter in the fray, and one team with 2 support",
    between.RECOVER: "that needs a squadmate who is out, and 1 of the Sergeant's support",
    between.SHARE: "that needs the Comms specialist in cover, and support that another team has room for",
}
HELP = (
    "Make one move. Add a card's name to pick the target, and +1, +2 or +0 to say how much support to spend, "
    "as in `shoot {target} +1`. The odds include whatever your standing orders will spend."
)


def question(view: View, request: Choose, orders: Orders) -> Question:
    team = view.teams[request.seat]
    options = tuple(_option(view, team, option, orders) for option in request.options)
    barred = [Option(key, key.replace("-", " "), why) for key, why in _NEEDS.items() if key not in request.options]
    target = next((view.cards[card].name.split()[-1].lower() for card in view.face_up.values()), "blind")
    return Question(
        f"{team.leader.name}'s move",
        options,
        barred=(*barred, *barred_spends(view, request.options, spends.IN_DANGER)),
        help=HELP.replace("{target}", target),
        topic="moves",
        status=True,
    )


def chances(view: View, team: Team, roll: Attempt, extra: int = 0) -> str:
    """What a primary move will do, with `extra` more on the roll."""
    chance = odds(roll.bonus + extra)
    miss, partial, full = (chance[tier] for tier in Tier)
    hit = 1 - miss if partial or full else 0
    acts = "" if not view.face_down and HouseRule.SPENT_WAVES in view.house_rules else ", danger acts {}"
    match roll.move:
        case Move.ASSAULT | Move.CHARGE:
            return f"hits {percent(hit)}" + acts.format(percent(1 - full if partial or miss else 0))
        case Move.SUPPORT:
            gains = SUPPORT_GAINED[Move.SUPPORT]
            text = f"works {percent(hit)} (gains {gains[Tier.PARTIAL]} or {gains[Tier.FULL]})"
            full_up = "; no room for more" if team.support >= team.support_cap else ""
            return text + acts.format(percent(miss)) + full_up
        case Move.TRAPS:
            return f"works {percent(hit)} (sets 1 or 2)" + acts.format(percent(miss))
    return f"hits {percent(hit)}" + acts.format(percent(miss))


def spend_option(view: View, spend: Spend) -> Option:
    cost = spends.price(view, spend)
    spoofed = cost != COSTS[spend]
    return Option(
        spend.value,
        spend.label,
        f"{cost} comms{', spoofed' * spoofed}: {_SPENDS[spend]}",
        ("spoof",) * spoofed + ("strike",) * (spend is Spend.STRATEGIC_STRIKE),
        tuple(_targets(view)) if spend in spends.IN_DANGER else (),
    )


def barred_spends(view: View, offered: tuple[str, ...], in_season: tuple[Spend, ...]) -> Iterator[Option]:
    for spend in Spend:
        if spend not in offered:
            cost = spends.price(view, spend)
            if cost is None:
                why = f"that needs a living {listed((owner.label for owner in spends.OWNERS[spend]), 'or')}"
            elif spend not in in_season:
                when = "in a fight" if spend in spends.IN_DANGER else "in a Discovery stage"
                why = f"that is called for {'as a stage ends' if spend is Spend.EMERGENCY_SUPPLIES else when}"
            elif cost > view.comms:
                why = f"that costs {cost} comms and the squad has {view.comms}"
            else:
                why = "that is once a stage" if spend is Spend.STRATEGIC_STRIKE else "nobody needs that now"
            yield Option(spend.value, spend.label, why)


def _option(view: View, team: Team, option: str, orders: Orders) -> Option:
    if option in _BETWEEN:
        return _BETWEEN[option]
    if option not in PRIMARY:
        return spend_option(view, Spend(option))
    move, psychic = PRIMARY[option]
    roll, spent, extra = _preview(view, team, option, orders)
    detail = chances(view, team, roll) + f"; goes for {extra + 1} cards" * bool(extra)
    detail += f"; spends {spent} support" * bool(spent) + "; risks backlash" * psychic
    label = f"Psychic {move}" if psychic else _LABELS.get(move, move.label)
    aliases = tuple(PSYCHIC * psychic + alias for alias in _ALIASES.get(move, ()))
    return Option(option, label, detail, aliases, tuple(_riders(view, team, move)))


def _preview(view: View, team: Team, option: str, orders: Orders) -> tuple[Attempt, int, int]:
    """Run the real rule on a copy, as far as the dice, so that the odds cannot differ from what will happen.

    Gives the roll, the support spent on it, and the extra cards that a hit will take.
    """
    twin, extra = view.copy(), 0
    beat = Beat(primary_move(Table(twin, missions.no_secrets()), twin.teams[team.id], option))
    while isinstance(request := beat.request, Choose):
        answer = routine(twin, request, orders)
        if answer and request.key == "extra-hits":
            extra = int(str(answer))
        beat.answer(answer or next((no for no in (NO, "0") if no in request.options), request.options[0]))
    assert isinstance(request, Roll)
    return request.about, view.spare_support - twin.spare_support, extra


def _called(key: str, card: Card) -> Iterator[Rider]:
    yield Rider(key, card.id, card.name)
    if nickname(card):
        yield Rider(key, card.id, nickname(card).removeprefix("the "))


def _targets(view: View) -> Iterator[Rider]:
    for card in dict.fromkeys(view.face_up.values()):
        yield from _called("target", view.cards[card])
    if view.face_down:
        yield Rider("target", FACE_DOWN, "face down")
        yield Rider("target", FACE_DOWN, "blind")


def _riders(view: View, team: Team, move: Move) -> Iterator[Rider]:
    if move is Move.TRAPS:
        yield from (rider for card in view.cards.values() if view.deck[card.id] for rider in _called("trap", card))
    elif move is not Move.SUPPORT:
        yield from _targets(view)
    yield from (Rider("boost", str(amount), f"+{amount}") for amount in range(view.spare_support + 1))
    if view.over_tempo and view.spare_support and not team.steady:
        yield from (Rider("steady", YES, "steady"), Rider("steady", NO, "unsteady"))
    if team.specialty is Specialty.HEAVY_WEAPONS and move in (Move.ASSAULT, Move.CHARGE):
        most = min(team.size, view.spare_support) // 2
        yield from (Rider("extra-hits", str(extra), f"x{extra + 1}") for extra in range(most + 1))
