"""Standing orders: the routine choices that a player need not be asked every time."""

from companion.death_spiral import bot
from companion.death_spiral.rules.moves import SKIP
from companion.death_spiral.state import View
from companion.death_spiral.terms import DONE, NO, SUPPORT, YES
from companion.display import ASK, Option, Order
from companion.engine import Choose
from companion.game import Orders

_AUTO = Option("auto", "decide for me")

ORDERS = (
    Order(
        "tempo",
        "Which die goes on the tempo",
        (Option("auto", "reach the Zone, then stay in it"), Option("low", "lowest"), Option("high", "highest"), ASK),
    ),
    Order("turns", "Who acts next", (_AUTO, ASK)),
    Order("target", "Which card to hit or trap", (Option("auto", "the worst threat"), ASK)),
    Order("fray", "Where to meet a new wave", (Option("out", "in cover"), Option("in", "in the fray"), ASK)),
    Order("hits", "Who takes a hit", (Option("careful", "ask if anyone could die"), _AUTO, ASK)),
    Order("support", "When to spend support", (Option("auto", "when it helps"), Option("never", "only if I say"), ASK)),
    Order("lend", "Giving support to another team", (Option("yes", "yes"), Option("no", "no"), ASK)),
    Order(
        "exchange",
        "Moving squadmates between teams",
        (Option("uneven", "ask if the teams are uneven"), Option("never", "never"), ASK),
    ),
    Order("healing", "Which stat hits the Medic treats", (_AUTO, ASK)),
)

ORDER_FOR = {
    "tempo": "tempo",
    "next": "turns",
    "target": "target",
    "trap": "target",
    "fray": "fray",
    "hit": "hits",
    "steady": "support",
    "boost": "support",
    "extra-hits": "support",
    "who-pays": "support",
    "lend": "lend",
    "exchange": "exchange",
    "heal": "healing",
}


def routine(view: View, request: Choose, orders: Orders) -> str | None:
    options = request.options
    match request.key, orders.get(ORDER_FOR.get(request.key, ""), ASK.id):
        case _, "ask":
            return None
        case "hit", order:
            return _hit(view, request, order, orders["support"])
        case "tempo", "low" | "high" as order:
            return (min if order == "low" else max)(options, key=lambda die: 0 if die == SKIP else int(die))
        case "fray", order:
            return YES if order == "in" else NO
        case "lend", order:
            return order
        case "steady", "never":
            return NO
        case "boost" | "extra-hits", "never":
            return "0"
        case "exchange", order:
            sizes = [team.size for team in view.led_teams]
            return None if order == "uneven" and max(sizes) - min(sizes) > 1 else DONE
    return bot.answer(view, request)


def _hit(view: View, request: Choose, hits: str, support: str) -> str | None:
    people = tuple(option for option in request.options if option != SUPPORT)
    if hits == "careful" and not all(view.soldiers[person].armored for person in people):
        return None
    if SUPPORT in request.options and support == ASK.id:
        return None
    return bot.answer(view, Choose("hit", request.seat, people, request.about) if support == "never" else request)
