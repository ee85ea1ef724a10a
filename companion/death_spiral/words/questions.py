"""Each request to a player, in words."""

from collections.abc import Callable, Iterable

from companion.death_spiral.orders import ORDER_FOR
from companion.death_spiral.playsheets import PLAYSHEETS, QUICK_START, stats_of
from companion.death_spiral.rules import spends
from companion.death_spiral.rules.rolls import Attempt, attempt, odds
from companion.death_spiral.state import Soldier, Team, View
from companion.death_spiral.terms import (
    COMMS,
    DONE,
    FACE_DOWN,
    HIT,
    NO,
    STAGES,
    SUGGESTED,
    SUPPORT,
    YES,
    Move,
    Specialty,
    Spend,
    Stat,
    Tier,
)
from companion.death_spiral.words import turn
from companion.death_spiral.words.naming import (
    EFFECTS,
    card_moves,
    card_name,
    cause_name,
    leader,
    modifier_list,
    place,
    stat_line,
    team_name,
)
from companion.display import Option, Question
from companion.engine import Choose, Roll
from companion.game import Orders
from companion.text import MAX_NAME, counted, listed, percent

SPECIALTIES = {
    Specialty.SERGEANT: "holds extra support, recovers squadmates; airstrikes, reinforcements",
    Specialty.HEAVY_WEAPONS: "hits several cards in one assault, covers other teams; airstrikes",
    Specialty.SHARPSHOOTER: "keeps the tempo down, slips out of the fray; airstrikes, strategic strike",
    Specialty.MEDIC: "treats wounds, searches with Head; can save the dying",
    Specialty.DRIVER: "a vehicle that gives support and soaks a hit; repairs",
    Specialty.COMMS: "shares support, makes other specialties' calls; airstrikes",
    Specialty.TECHNICIAN: "lays traps for named cards",
    Specialty.PSYCHIC: "any move with Head, at a risk; ignores cards' weird attacks",
    Specialty.GRUNT: "no special moves",
}
_MAKING_SENSE = (
    "An easy card has a weak move and a weakness. A hard one has a strong move as well as a weak one, and no weakness. "
    "With a middling one you choose: a weak move alone, or a strong move and a weakness."
)
_USES = {
    "steady": "to cancel Over-Tempo",
    "boost": "for +1 on the roll",
    "negate": "to negate the hit",
    "extra-hits": "for extra hits",
    "resist": "to shake off the weird attack",
    "fall-back": "to get the Sharpshooter out of the fray",
    "recover": "to recover a squadmate",
    "share": "to pass to another team",
}


def question(view: View, request: Choose | Roll, orders: Orders) -> Question:
    if isinstance(request, Roll):
        return _roll(view, request)
    if request.key == "turn":
        return turn.question(view, request, orders)
    team = view.teams.get(request.seat)
    if team is None or request.key in ("stats", "short-name"):
        return making(view, request)
    asked = _in_a_fight(view, team, request) or _harm(view, team, request) or _between_fights(view, team, request)
    if order := ORDER_FOR.get(request.key):
        hint = f"The standing order `{order}` can answer this for you: see `orders`."
        return Question(asked.text, asked.options, help=f"{asked.help} {hint}".strip(), topic=asked.topic)
    return asked


def _each(request: Choose, option: Callable[[str], Option], *fixed: Option) -> tuple[Option, ...]:
    known = {one.id: one for one in fixed}
    return tuple(known.get(key) or option(key) for key in request.options)


def _only(request: Choose, *options: Option) -> tuple[Option, ...]:
    return _each(request, lambda key: Option(key, key), *options)


def _roll(view: View, request: Roll) -> Question:
    name = leader(view, request.seat)
    if isinstance(roll := request.about, Attempt):
        return Question(f"{name} rolls two dice: {roll.move.label} ({modifier_list(roll.modifiers)})", topic="rolls")
    return Question(f"{name} is hit and rolls one die", topic="hits")


def _bands(bonus: int, full: str, partial: str, miss: str) -> str:
    chance = odds(bonus)
    bands = ((full, Tier.FULL), (partial, Tier.PARTIAL), (miss, Tier.MISS))
    return ", ".join(f"{words} {percent(chance[tier])}" for words, tier in bands)


def making(view: View, request: Choose) -> Question:
    """Making the squad, and naming things."""
    about = request.about
    match request.key:
        case "start":
            quick = Option("quick", "Quick start", listed(specialty.label for specialty in QUICK_START))
            build = Option("build", "Build the squad", "one to eight fire teams: specialties, names and stats")
            return Question("Who goes down?", (quick, build), help="You lead every fire team. More teams is easier.")
        case "specialty":

            def sheet(key: str) -> Option:
                specialty = Specialty(key)
                lead = f"{PLAYSHEETS[specialty].best.label} +2, {PLAYSHEETS[specialty].comms} comms"
                return Option(key, specialty.label, f"{lead}; {SPECIALTIES[specialty]}")

            done = Option(DONE, "Done", f"drop with {counted(view.players, 'team')}")
            return Question(
                f"Who leads fire team {view.players + 1}?", _each(request, sheet, done), topic="specialties"
            )
        case "leader-name":
            options = (Option(SUGGESTED, about[1]),)
            return Question(f"Name the {about[0].label}", options, writable="or type a name", limit=MAX_NAME)
        case "short-name":
            options = (Option(SUGGESTED, about[1]),)
            return Question(f"A short name for the {about[0]}?", options, writable="or type one", limit=MAX_NAME)
        case "pronouns":
            forms = (
                Option("they", "They", aliases=("them", "they/them")),
                Option("she", "She", aliases=("her", "she/her")),
                Option("he", "He", aliases=("him", "he/him")),
            )
            return Question(f"{about}'s pronouns", _only(request, *forms))
    best = PLAYSHEETS[about[0]].best

    def spread(key: str) -> Option:
        stats = sorted(stats_of(about[0], key).items(), key=lambda pair: -pair[1])
        return Option(key, stat_line(dict(stats[1:])))

    uses = "Hands shoots, Arms assaults, Guts charges and resists, Head discovers, Legs travels and supports."
    return Question(f"{about[1]} has {best.label} +2. Place the rest", _each(request, spread), help=uses, topic="stats")


def _team(view: View, key: str) -> Option:
    team = view.teams[key]
    whole = sum(soldier.armored for soldier in (team.leader, *team.ready))
    detail = f"{team.specialty.label}; {counted(team.size, 'soldier')}, {whole} in armor"
    return Option(key, team.leader.name, detail, (team.specialty.label,))


def _soldier(view: View, key: str) -> Option:
    soldier = view.soldiers[key]
    state = "killed this stage" if soldier.died else "armored" if soldier.armored else "armor broken"
    return Option(key, soldier.name, f"{team_name(view, soldier.team)}, {state}")


def _in_a_fight(view: View, team: Team, request: Choose) -> Question | None:
    name, about = team.leader.name, request.about

    def rolling(roll: Attempt, extra: int) -> str:
        if roll.dice:
            return f"makes {sum(roll.dice) + roll.bonus + extra}"
        if roll.move is Move.RESIST:
            return _bands(roll.bonus + extra, "unmoved", "rattled", "overwhelmed")
        return turn.chances(view, team, roll, extra)

    def card(key: str) -> Option:
        hidden = f"; {view.unseen[key]} still face down" if request.key == "trap" else ""
        return Option(key, card_name(view.cards[key]), card_moves(view.cards[key]) + hidden, (view.cards[key].name,))

    match request.key:
        case "next":
            return Question("Who acts next?", _each(request, lambda key: _team(view, key)), topic="turns")
        case "fray":
            out, into = (
                Option(NO, "In cover", "you can shoot or charge"),
                Option(YES, "In the fray", "you cannot shoot"),
            )
            return Question(f"Where does {name}'s team meet this wave?", _only(request, out, into), topic="fray")
        case "steady":
            eased = attempt(view, team, about.move, about.psychic, steadied=True).bonus - about.bonus
            options = _only(request, Option(YES, "Yes", rolling(about, eased)), Option(NO, "No", rolling(about, 0)))
            return Question(f"{name} is Over-Tempo. Spend 1 support to cancel the -2?", options, topic="tempo")
        case "boost":
            seen = f" The dice show {about.dice[0]} and {about.dice[1]}." if about.dice else ""
            options = _each(request, lambda key: Option(key, f"+{key}", rolling(about, int(key))))
            return Question(f"Spend support on {name}'s roll?{seen}", options, topic="support")
        case "extra-hits":
            options = _each(request, lambda n: Option(n, counted(int(n) + 1, "card"), f"spends {2 * int(n)} support"))
            return Question(f"How many cards does {name} go for?", options, topic="specialties")
        case "who-pays":
            options = _each(request, lambda key: Option(key, leader(view, key), f"has {about[1][key]}"))
            return Question(f"Whose support {_USES[about[0]]}?", options, topic="support")
        case "lend":
            text = f"{leader(view, about[0])} asks for {name}'s support {_USES[about[1]]}. Give it?"
            return Question(text, _only(request, Option(YES, "Yes"), Option(NO, "No")), topic="support")
        case "tempo":
            options = _each(
                request,
                lambda die: Option(die, f"Add {die}", f"tempo {view.tempo + int(die)}"),
                Option("skip", "Skip", f"tempo stays {view.tempo}"),
            )
            text = f"Which die goes on the tempo? The Zone is {5 * view.players} to {10 * view.players}"
            return Question(text, options, topic="tempo")
        case "target":
            blind = Option(FACE_DOWN, "Face down", f"the top of {view.face_down}", ("blind",))
            text = "Its weakness exposes another. Which?" if about == "weakness" else f"Which card does {name} hit?"
            return Question(text, _each(request, card, blind), topic="cards")
        case "trap":
            return Question("Set the trap for which card?", _each(request, card), topic="specialties")
        case "interrupt":
            attacker, move, victim = view.cards[about[0]].name, about[1], team_name(view, about[2])
            stop = Option(YES, "Cut it down", f"3 of {name}'s {team.support} support: destroys it first", ("yes",))
            text = f"{attacker} is about to attack {victim} ({EFFECTS[move]}). Does {name} step in?"
            return Question(text, _only(request, stop, Option(NO, "Hold fire", aliases=("no",))), topic="specialties")
        case "recover":
            return Question("Who is brought back?", _each(request, lambda key: _soldier(view, key)))
        case "share":
            options = _each(request, lambda key: Option(key, " to ".join(leader(view, k) for k in key.split(">"))))
            return Question("Who passes support to whom?", options, topic="support")
        case "share-amount":
            return Question("How much support?", _each(request, lambda amount: Option(amount, f"{amount} support")))
    return None


def _risk(soldier: Soldier) -> Option:
    if soldier.rank and soldier.armored:
        risk = "armor holds 83%, breaks 17%; a fresh leader lasts 12 hits on average"
    elif soldier.rank:
        risk = "wounded 83%, DIES 17%"
    else:
        risk = "armor breaks; a second hit would kill" if soldier.armored else "DIES"
    return Option(soldier.id, soldier.name, risk)


def _harm(view: View, team: Team, request: Choose) -> Question | None:
    name, about = team.leader.name, request.about
    take_hit = Option(HIT, "Take a hit", _hit_outlook(team, view.spare_support))
    match request.key:
        case "hit":
            negate = Option(SUPPORT, "Negate it", f"1 support, of the squad's {view.spare_support}", ("support",))
            options = _each(request, lambda key: _risk(view.soldiers[key]), negate)
            return Question(f"{name}'s team is hit by {cause_name(view, about)}. Who takes it?", options, topic="hits")
        case "vehicle":
            text = f"{view.soldiers[about].name}'s armor is about to break. Break the vehicle instead?"
            return Question(text, _only(request, Option(YES, "Yes", "3 comms to fix"), Option(NO, "No")), topic="hits")
        case "weird-price":
            comms = Option(COMMS, "Comms", f"lose 2 of {view.comms}")
            support = Option(SUPPORT, "Support", f"lose 2 of the squad's {view.spare_support}")
            options = _only(request, take_hit, comms, support)
            return Question(f"{name}'s team is rattled. What does it cost?", options, topic="weird-attacks")
        case "weird-toll":
            each = "each breaks the armor 17%" if team.leader.armored else "each KILLS 17%"
            options = _each(
                request,
                lambda key: Option(key, view.soldiers[key].name, "out until the next stage, unharmed"),
                Option(HIT, name, f"takes two hits; {each}", ("hits",)),
            )
            return Question(f"{name}'s team is overwhelmed. Who bears it?", options, topic="weird-attacks")
        case "promote":
            retire = Option("retire", "Retire", "the squadmates join other teams next stage")
            options = _each(request, lambda key: _soldier(view, key), retire)
            return Question(f"{name} is dead. Who takes over the team?", options, topic="promotion")
        case "lead-price":
            options = _only(
                request, take_hit, Option(COMMS, "Call command", f"1 of your {view.comms} comms", ("comms",))
            )
            return Question(f"Something goes wrong for {name}'s team. What does it cost?", options, topic="comms")
        case "trapped":
            return Question("Which other team is caught in the trap?", _each(request, lambda key: _team(view, key)))
        case "search-price":
            options = _only(
                request, Option("penalty", "Take -2", "on the next roll, which you can skip by paying comms"), take_hit
            )
            return Question(f"{name}'s search has gone badly. What does it cost?", options, topic="discovery")
    return None


def _hit_outlook(team: Team, support: int) -> str:
    if support:
        return "1 support can negate it"
    if team.leader.armored:
        return f"83% that {team.leader.name}'s armor holds"
    spare = any(mate.armored for mate in team.ready)
    return "a squadmate's armor can take it" if spare else "someone could die"


def _between_fights(view: View, team: Team, request: Choose) -> Question:
    name, about = team.leader.name, request.about

    def spend(key: str) -> Option:
        return turn.spend_option(view, Spend(key))

    def people(*fixed: Option) -> tuple[Option, ...]:
        return _each(request, lambda key: (_team if key in view.teams else _soldier)(view, key), *fixed)

    def offers() -> Iterable[Option]:
        return (Option(offer.id, offer.name, offer.text) for offer in view.offered)

    barred = tuple(turn.barred_spends(view, request.options, spends.IN_DISCOVERY))
    match request.key:
        case "area":
            text = f"Stage {view.stage} of {STAGES}. Where does {name} lead the squad?"
            advice = "Pick a place or type your own: a few words, a sentence, or `Name: description`."
            return Question(text, _only(request, *offers()), writable="or describe a place of your own", help=advice)
        case "exchange":
            return Question("Move a squadmate to another team?", people(Option(DONE, "Done", aliases=("no",))))
        case "join":
            return Question(f"Which team does {view.soldiers[about].name} join?", people())
        case "swap":
            return Question(f"That team is full. Who trades places with {view.soldiers[about].name}?", people())
        case "search":
            bonus = attempt(view, team, Move.SEARCH).bonus
            search = Option(
                "search", "Search", _bands(bonus, "helps the next roll", "no change", "goes wrong"), ("yes",)
            )
            options = _each(request, spend, search, Option("skip", "Keep clear", "no risk, no bonus", ("skip", "no")))
            text = f"Does {name}'s team search {place(view.areas[-1].name)}?"
            advice = "A good search gives +1 on the roll to discover. A bad one costs a hit, or -2 on that roll."
            return Question(text, options, barred=barred, help=advice, topic="discovery")
        case "detail":
            advice = "It becomes a card in the danger deck. Type your own as a few words or `Name: description`."
            text, own = f"What does {name} discover about the danger?", "or describe a detail of your own"
            return Question(text, _only(request, *offers()), writable=own, help=advice, topic="cards")
        case "discover":
            bonus = attempt(view, team, Move.DISCOVER).bonus
            options = _only(
                request,
                Option("roll", "Roll", _bands(bonus, "an easy card", "a middling one", "a hard one")),
                Option("pay-1", "Ask command", f"1 of your {view.comms} comms: a middling card"),
                Option("pay-2", "Full analysis", "2 comms: an easy card"),
            )
            return Question(f"How does {name} make sense of {about}?", options, help=_MAKING_SENSE, topic="discovery")
        case "trade":
            options = _only(
                request,
                Option("plain", "Weak move", "it does less harm, but has no weakness"),
                Option("weakness", "Weakness", "it does more harm, but hit it face up and another card falls too"),
            )
            return Question(f"{about} is a middling card. What does it get?", options, topic="weakness")
        case "resupply" | "supplies":
            options = _each(request, spend, Option(DONE, "Move on", aliases=("done", "no")))
            text = f"Call command before moving on? The squad has {view.comms} comms"
            return Question(text, options, barred=barred, topic="comms")
        case "heal":

            def wound(key: str) -> Option:
                patient, stat = key.split("/")
                return Option(key, f"{leader(view, patient)}'s {Stat(stat).label}", "1 support")

            return Question(f"What does {name} treat?", _each(request, wound, Option(DONE, "Done")), topic="hits")
    texts = {"reinforcements": "Which team gets the recruit?", "fix-armor": "Whose armor is fixed?"}
    return Question(texts.get(request.key, "Who is saved?"), people(), topic="comms")
