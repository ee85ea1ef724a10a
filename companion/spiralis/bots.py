"""Players who see only the view. The careful one reads its casebook; the guesser plays alike but names any theory."""

from companion.engine import Answer, Choose
from companion.spiralis import between, finale, party, pools, turns
from companion.spiralis.actions import SAFE
from companion.spiralis.pools import Plan
from companion.spiralis.terms import ALLY, SCENES, Kind, Outcome, Power, Riddle, Stat
from companion.spiralis.view import Investigator, View

RESERVE = 3  # segments of the clock kept back for the finale
LAST_STAND = 0.05


def careful(view: View, request: Choose) -> Answer:
    options, about = request.options, request.about
    match request.key:
        case "move":
            return max(options, key=lambda move: _move_worth(view, move))
        case "lead":
            return max(options, key=lambda choice: _lead_worth(view, choice))
        case "risk" | "risk-too":
            return max(options, key=lambda option: _risk_worth(view, about, about.asking, option))
        case "veto" if not about.kind:  # a human Keeper's call
            return "face"
        case "veto":
            plan = _as_played(view, about)
            return "face" if pools.chances(plan.sides, plan.failure)[Outcome.FAILURE] < 0.3 and view.doom else "veto"
        case "help":
            return _helper(view, about[0], options)
        case "theory" | "theory-marked":
            return view.possible(about)[0]
        case "stand":
            hopeful = [id for id in view.possible(Riddle.HOW) if id in options]
            prices = [option for option in options if option.startswith(finale.RESORT)]
            return (hopeful or prices[::-1] or options)[0]
        case "vision":
            return max(options, key=lambda name: doubt_about(view, view.clues[name].about))
        case "caster":
            stat = Stat(about[1]) if about[1] in tuple(Stat) else Stat.SANITY
            return max(options, key=lambda who: view.investigator(who).levels[stat])
        case "stats":
            return party.USUAL_SPREAD[about.expertise]
        case "profession" | "successor" if ALLY not in options:
            taken = {each.expertise for each in view.party}
            return next((option for option in options if option not in taken), options[0])
    return options[0]


def guessing(view: View, request: Choose) -> Answer:
    """The truth is drawn evenly, so the first answer is as good a guess as any."""
    if request.key == "theory" or (request.key == "stand" and view.slack):
        return request.options[0]
    return careful(view, request)


def boldest(view: View, plan: Plan) -> str:
    """The Stat to risk, given that one will be."""
    return max(map(str, plan.stats), key=lambda stat: _risk_worth(view, plan, plan.asking, stat))


def doubt_about(view: View, riddle: Riddle | None) -> float:
    """The chance of naming this riddle wrongly as things stand."""
    if riddle is None:
        return 0
    if riddle in view.riddles:
        return 1 - 1 / len(view.possible(riddle))
    fitting = [set(clue.fits) for clue in view.clues.values() if clue.about is riddle and clue.fits]
    return 1 - 1 / len(set.intersection(*fitting)) if fitting else 2 / 3


def _dread(investigator: Investigator, stat: Stat) -> float:
    """What a lost level is worth, against 1 for a clean result."""
    level = investigator.levels[stat] - (2 if stat is Stat.SANITY else 0)  # Sanity has Checks still to come
    return 3 if level <= 2 else 2 / (level - 1)


def _risk_worth(view: View, plan: Plan, who: str, option: str) -> float:
    if option == SAFE:
        return plan.prospect(who)
    investigator, stat = view.investigator(who), Stat(option)
    die = investigator.die(stat)
    loss = pools.check_chance(plan.hand(who).sides, die.sides) * pools.loss_chance(die.sides, investigator.levels[stat])
    # After the last contest a level is no use, unless it is the one that keeps an Investigator in play.
    spare = plan.kind == Kind.REMEDY and investigator.levels[stat] > 2
    return plan.risking(who, die).prospect(who) - loss * _dread(investigator, stat) * (LAST_STAND if spare else 1)


def _best_risk(view: View, plan: Plan) -> tuple[float, str]:
    hand = plan.hands[0]
    options = (SAFE, *plan.stats) if hand.dice else plan.stats
    return max((_risk_worth(view, plan, hand.who, option), option) for option in options)


def _as_played(view: View, plan: Plan) -> Plan:
    who, risk = plan.hands[0].who, _best_risk(view, plan)[1]
    return plan if risk == SAFE else plan.risking(who, view.investigator(who).die(Stat(risk)))


def _move_worth(view: View, move: str) -> float:
    if move in (turns.PASS, turns.CALL):
        return -10
    if move == turns.LEAVE:
        return -5
    task, number = turns.approach_of(view, move)
    plan = turns.plan_for(view, view.spotlight.id, task, task.approaches[number])
    worth = _best_risk(view, plan)[0]
    if task.id not in view.tried:
        return worth + 5 + task.vital
    scenes_to_come = max(SCENES - len(view.scenes), 0)
    return worth if doubt_about(view, task.about) and worth > 0.4 and view.slack > RESERVE + scenes_to_come else -6


def _helper(view: View, plan: Plan, options: tuple[str, ...]) -> str:
    if plan.kind == Kind.REMEDY:
        return ALLY if ALLY in options else options[-1]
    if len(plan.hands) > 1:
        return turns.ALONE
    chance = _as_played(view, plan).prospect()
    if friends := [option for option in options if option not in (turns.ALONE, ALLY, turns.EVERYONE)]:
        return friends[0] if chance < 0.85 else turns.ALONE
    assert view.ally
    return ALLY if chance < 0.7 and view.ally.favors > 1 else turns.ALONE


def _lead_worth(view: View, choice: str) -> float:
    verb, _, target = choice.partition(":")
    spare = view.slack - RESERVE - max(SCENES - len(view.scenes), 0)
    if verb == "go":
        doubt = sum(doubt_about(view, riddle) for lead in view.leads if lead.id == target for riddle in lead.about)
        return 1 + doubt if len(view.scenes) < SCENES else doubt - 0.1 if spare > 0 else -1
    if verb == "press":
        suspected = target in view.possible(Riddle.WHO)
        return doubt_about(view, Riddle.WHO) - 0.2 if suspected and spare > 0 else -1
    if target == Power.WEAK:
        return max(doubt_about(view, clue.about) for clue in between.missed(view)) * 1.5 - 0.1 if spare > 0 else -1
    if (spell := view.ready(Power.MODERATE)) and target == Power.MODERATE:
        strong = max(each.levels[spell.stat] for each in view.living) > 4
        return 5 if strong and spare <= 0 and len(view.scenes) >= SCENES - 1 else -1
    return 0 if verb == between.THEORY else -10


BOTS = {"careful": careful, "guessing": guessing}
