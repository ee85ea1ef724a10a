"""Standing orders: the routine questions that a player may leave to the program."""

from collections.abc import Mapping

from companion.display import ASK, Option, Order
from companion.engine import Answer, Choose
from companion.spiralis import bots
from companion.spiralis.actions import SAFE
from companion.spiralis.pools import Plan
from companion.spiralis.terms import ALLY
from companion.spiralis.turns import ALONE
from companion.spiralis.view import View

CAREFUL = Option("careful", "when the odds favor it")
ASSISTED = "assisted"
ORDERS = (
    Order("risk", "whether to risk a Stat", (ASK, CAREFUL, Option("never", "never"), Option("always", "always"))),
    Order(
        "failure",
        "whether to face a failure die",
        (ASK, CAREFUL, Option("face", "always face it"), Option("veto", "always veto it")),
    ),
    Order(
        "help", "whether anyone helps", (Option("useful", "ask when it looks useful"), ASK, Option("never", "never"))
    ),
    Order(
        "deduction",
        "who reads the clues when you name your theory",
        (Option("own", "I do"), Option(ASSISTED, "the Keeper marks what they rule out")),
    ),
)


def routine(view: View, request: Choose, orders: Mapping[str, str]) -> Answer | None:
    match request.key:
        case "risk" | "risk-too" if orders["risk"] != ASK.id:
            return _risk(view, request, orders["risk"])
        case "veto" if orders["failure"] != ASK.id:
            return bots.careful(view, request) if orders["failure"] == CAREFUL.id else orders["failure"]
        case "help" if orders["help"] == "never":
            return ALONE
        case "help" if orders["help"] == "useful" and not _worth_asking(view, request):
            return ALONE
    return None


def _worth_asking(view: View, request: Choose) -> bool:
    plan, approach = request.about
    expert_ally = ALLY in request.options and not plan.hands[1:] and view.ally and view.ally.expertise in approach.pro
    return bool(expert_ally) or bots.careful(view, request) != ALONE


def _risk(view: View, request: Choose, order: str) -> Answer | None:
    """A risk that could remove someone is always put to the player."""
    plan: Plan = request.about
    if order == CAREFUL.id:
        answer = bots.careful(view, request)
    else:
        answer = SAFE if order == "never" else bots.boldest(view, plan)
    levels = {str(stat): level for stat, level in view.investigator(plan.asking).levels.items()}
    return answer if answer in request.options and levels.get(str(answer)) != 2 else None
