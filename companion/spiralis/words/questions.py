"""Each request to a player, in words and with its odds."""

from collections.abc import Callable, Iterable

from companion.display import Option, Question, Rider
from companion.engine import Choose, Roll
from companion.game import Orders
from companion.narration.phrases import capital
from companion.spiralis import between, clock, finale, party, pools, turns
from companion.spiralis.actions import SAFE
from companion.spiralis.orders import ASSISTED
from companion.spiralis.pools import NAME, Plan
from companion.spiralis.terms import ALLY, FAILURE_DICE, Kind, Outcome, Power, Riddle, Stat
from companion.spiralis.view import Task, View
from companion.spiralis.words import naming
from companion.text import MAX_NAME, counted, fold, listed, percent

POOL_OPTIONS = (
    Option("name", "Name", "anyone could try it"),
    Option("both", "Name and Profession", "anyone could try it, and expertise applies", ("both",)),
    Option("profession", "Profession only", "beyond human ability, but expertise applies"),
    Option("neither", "Neither", "beyond both: a Stat must be risked"),
)
DIFFICULTY_OPTIONS = (
    Option("0", "No failure die", aliases=("none",)),
    *(
        Option(str(sides), name.title(), f"a d{sides} failure die", (f"d{sides}",))
        for sides, name in FAILURE_DICE.items()
    ),
)
_CALL = Option(turns.CALL, "Keeper: call for something", "any Action, Check, contest or ritual", ("call",))


def question(view: View, request: Choose | Roll, orders: Orders) -> Question:
    if isinstance(request, Roll):
        return roll(view, request)
    if request.key in ("theory", "theory-marked"):
        return _theory(view, request, request.key == "theory-marked" or orders.get("deduction") == ASSISTED)
    return _QUESTIONS[request.key](view, request)


def roll(view: View, request: Roll) -> Question:
    if request.key == "failure":
        return Question(f"Roll the failure die (d{request.sides[0]})", topic="failure")
    if request.key == "check":
        who, stat = request.about
        level = view.investigator(who).levels[stat]
        text = f"{view.name(who)}'s {stat.label} Check: roll a d{request.sides[0]} ({level} or more is safe)"
        return Question(text, topic="checks")
    return Question(
        f"Roll for {view.name(request.about.who)}, in this order: {naming.dice(request.about)}", topic="actions"
    )


def _only(options: Iterable[Option], request: Choose) -> tuple[Option, ...]:
    return tuple(option for option in options if option.id in request.options)


def person(view: View, who: str) -> Option:
    investigator = view.investigator(who)
    return Option(who, investigator.name, f"{investigator.profession}; {', '.join(naming.levels(investigator))}")


# Making Investigators


def _start(view: View, request: Choose) -> Question:
    options = (
        Option("quick", "Quick start", "one ready-made Investigator"),
        Option("build", "Make your own", "one to five Investigators", ("build",)),
    )
    return Question("Who takes the case?", options, topic="investigators")


def _size(view: View, request: Choose) -> Question:
    options = tuple(Option(count, counted(int(count), "Investigator")) for count in request.options)
    return Question("How many Investigators?", options, help="A group rolls better, and faces a stronger horror.")


def _professions(request: Choose) -> tuple[Option, ...]:
    return _only((Option(id, id.title(), field) for id, field in naming.EXPERTISE.items()), request)


def _profession(view: View, request: Choose) -> Question:
    text = f"Investigator {request.about.number}: what is their Profession?"
    return Question(text, _professions(request), writable="or type one of your own", limit=MAX_NAME)


def _expertise(view: View, request: Choose) -> Question:
    return Question("Whose expertise is closest to theirs?", _professions(request))


def _name(view: View, request: Choose) -> Question:
    options = (Option("suggested", request.about.name),)
    return Question("What is their Name?", options, writable="or type a name", limit=MAX_NAME)


def _pronouns(view: View, request: Choose) -> Question:
    return Question(f"Which pronoun for {request.about.name}?", tuple(Option(id, id) for id in request.options))


def _stats(view: View, request: Choose) -> Question:
    options = tuple(
        Option(spread, ", ".join(f"{stat.label} d{die}" for stat, die in zip(Stat, spread.split("-"), strict=True)))
        for spread in request.options
    )
    advice = "A bigger die rolls higher and starts at a higher level. Sanity is checked most often."
    return Question(f"Which die for each of {request.about.name}'s Stats?", options, help=advice, topic="stats")


def _motive(view: View, request: Choose) -> Question:
    options = tuple(Option(id, view.motives[int(id)] if id.isdigit() else "Leave it unsaid") for id in request.options)
    return Question(f"Why does {request.about.name} take this on?", options, writable="or type your own reason")


def _successor(view: View, request: Choose) -> Question:
    options = list(_professions(request))
    if view.ally:
        options.insert(0, Option(ALLY, view.ally.name, f"{view.ally.expertise}; is here already", ("ally",)))
    ends = "" if view.living or len(view.vacant) > 1 else "the case is lost"
    return Question(
        f"Who takes up {view.name(request.about)}'s casebook?",
        (*options, Option(party.NOBODY, "Nobody", ends)),
        help="" if view.own_story else "A newcomer takes 1 doom to arrive and read the casebook.",
        topic="removal",
    )


# Actions


def _subject(view: View, task: Task) -> str:
    notes = [f"bears on {task.about}"] if task.kind is Kind.CLUE else []
    if task.id in view.tried:
        notes.append("second try, +1 doom")
    elif task.against:
        notes.append(f"against {task.against.who if task.kind is Kind.CLUE else naming.dice(task.against)}")
        if task.kind in (Kind.STRUGGLE, Kind.REMEDY):
            last = task.kind is Kind.REMEDY
            doom, stat = (clock.REPULSE, task.approaches[0].stat) if last else (clock.SETBACK, Stat.STAMINA)
            time = "the last of the clock" if doom >= view.slack else f"{doom} doom"
            costs = (time, f"a level of {stat.label}", *["a Sanity Check"] * last)
            notes.append(f"losing costs {listed(costs)}")
    elif task.failure:
        notes.append(f"d{task.failure} failure die")
    return f"{capital(task.name)} ({'; '.join(notes)})" if notes else capital(task.name)


def _approach(view: View, move: str) -> Option:
    actor = view.spotlight
    task, number = turns.approach_of(view, move)
    approach = task.approaches[number]
    plan = turns.plan_for(view, actor.id, task, approach)
    hand, stat = plan.hands[0], approach.stat
    bold = f"{percent(plan.risking(actor.id, actor.die(stat)).prospect())} risking {stat.label}"
    chances = f"{' + '.join(die.source.title() for die in hand.dice)}: {percent(plan.prospect())}, or {bold}"
    riders = [Rider("risk", stat, "risk"), Rider("risk", SAFE, "safe")] if hand.dice else []
    if view.ally and view.ally.favors:
        riders.append(Rider("help", ALLY, "together"))
    if plan.failure:
        riders += [Rider("veto", "face", "face"), Rider("veto", "veto", "veto")]
    detail = f"{_subject(view, task)}. {chances if hand.dice else f'Beyond your dice: {bold}'}"
    return Option(move, approach.do, detail, riders=tuple(riders))


def _move(view: View, request: Choose) -> Question:
    unread = any(task.vital and task.id not in view.tried for task in view.tasks)
    others = {
        turns.LEAVE: Option(
            turns.LEAVE, "Move on", "with the leads, but no evidence" if unread else "", ("leave", "go")
        ),
        turns.PASS: Option(turns.PASS, "Let someone else act", aliases=("pass",)),
        turns.CALL: _CALL,
    }
    return Question(
        f"What does {view.spotlight.name} do?",
        tuple(others.get(move) or _approach(view, move) for move in request.options),
        writable="or type any action of your own",
        help="Each chance is that of a Success or better, which reads a clue in full, or of winning a contest. "
        "Add `risk` or `safe` after your choice to settle the Stat at once, or `together` to call on your ally.",
        topic="actions",
        status=True,
    )


def _risk(view: View, request: Choose) -> Question:
    plan: Plan = request.about
    investigator, hand = view.investigator(plan.asking), plan.hand(plan.asking)
    # A helper with no dice of their own may not have chosen a Stat yet.
    complete = all(each.dice for each in (*plan.hands, plan.against) if each and each is not hand)

    def option(id: str) -> Option:
        if id == SAFE:
            return Option(SAFE, "Risk nothing", naming.odds(plan, hand.who) if complete else "", ("no", "safe"))
        stat, die = Stat(id), investigator.die(Stat(id))
        level = investigator.levels[stat]
        loss = pools.check_chance(hand.sides, die.sides) * pools.loss_chance(die.sides, level)
        stake = f"{percent(loss)} to {'be REMOVED' if level == 2 else f'drop to {stat.label} {level - 1}'}"
        odds = naming.odds(plan.risking(hand.who, die), hand.who) + "; " if complete else ""
        aliases = (id, "yes", "risk") if len(plan.stats) == 1 else (id,)
        return Option(id, f"Risk {stat.label} (d{die.sides})", f"{odds}{stake}", aliases)

    text = f"{investigator.name} has {naming.dice(hand)}. Add a Stat die?"
    return Question(text, tuple(map(option, request.options)), topic="risk")


def _veto(view: View, request: Choose) -> Question:
    plan: Plan = request.about
    actor = view.investigator(plan.hands[0].who)
    ways = [(plan, "")] if plan.sides else []
    ways += [(plan.risking(actor.id, actor.die(stat)), f" risking {stat.label}") for stat in plan.stats]
    fails = ", ".join(percent(pools.chances(way.sides, plan.failure)[Outcome.FAILURE]) + how for way, how in ways)
    stakes = ""
    if plan.kind:
        cost = "the clue" if plan.kind == Kind.CLUE else "1 doom"
        stat = plan.stats[0]
        level = f"the last of {stat.label} (REMOVED)" if actor.levels[stat] == 2 else f"a level of {stat.label}"
        gain = min(clock.DARING[plan.failure], view.doom)
        stakes = f", costing {cost} and {level}" + (f"; otherwise -{gain} doom" if gain else "")
    options = (
        Option("face", "Face it", f"fails {fails}{stakes}", ("yes",)),
        Option("veto", "Veto it", "roll without it", ("no",)),
    )
    text = f"This could go wrong. The Keeper picks up a d{plan.failure} failure die."
    return Question(text, options, topic="failure")


def _help(view: View, request: Choose) -> Question:
    plan, approach = request.about
    actor = view.investigator(plan.hands[0].who)

    def option(id: str) -> Option:
        joint = turns.with_help(view, plan, approach, id)
        chance = f"{percent(joint.prospect())} before any Stat" if joint.sides else ""
        if id == turns.ALONE:
            return Option(id, "Nobody else" if plan.hands[1:] else "Nobody", chance, ("no", "alone"))
        if id == turns.EVERYONE:
            return Option(id, "Every Investigator", chance, ("all", "everyone"))
        favors = f"; {counted(view.ally.favors, 'favor')} left" if id == ALLY and view.ally else ""
        aliases = ("yes",) if len(request.options) == 2 else ()
        return Option(id, view.name(id), f"adds {naming.dice(joint.hands[-1])}: {chance}{favors}", aliases)

    text = "Does anyone else help?" if plan.hands[1:] else f"Who helps {actor.name}?"
    return Question(text, tuple(map(option, request.options)), topic="cooperating")


# An action that the player typed


def _stems(text: str) -> set[str]:
    words = "".join(c if c.isalnum() else " " for c in fold(text)).split()
    return {word[:5].removesuffix("s") for word in words if len(word) > 3} - {"with", "from", "that", "what", "your"}


def _aim(view: View, request: Choose) -> Question:
    typed: turns.Typed = request.about
    words, tasks = _stems(typed.text), view.live_tasks

    def likeness(task: Task) -> int:
        return 2 * len(words & _stems(task.name)) + sum(len(words & _stems(way.do)) for way in task.approaches)

    options = (
        Option(turns.STORY, "Just the story", "no roll; your words are kept", ("nothing", "none")),
        *(Option(task.id, _subject(view, task)) for task in tasks),
        Option(turns.ELSE, "Something else", "a roll that finds no clue; 1 to 3 or a failure costs 1 doom"),
    )
    closest = max(tasks, key=likeness)
    default = closest.id if likeness(closest) else turns.STORY
    return Question("What is that meant to achieve?", options, default, topic="own-actions", proposal=typed.text)


def _pool(view: View, request: Choose) -> Question:
    typed: turns.Typed = request.about
    actor = view.investigator(typed.who)
    text = f"Which dice apply? {actor.name} ({actor.profession}) knows {naming.EXPERTISE[actor.expertise]}."
    return Question(text, POOL_OPTIONS, "name", proposal=typed.text)


def _difficulty(view: View, request: Choose) -> Question:
    typed: turns.Typed = request.about
    default = str(typed.task.failure if typed.task else min(FAILURE_DICE))
    return Question("How hard is it?", DIFFICULTY_OPTIONS, default, topic="failure", proposal=typed.text)


# Between scenes


def _next(view: View, choice: str) -> Option:
    verb, _, target = choice.partition(":")
    if verb == "go":
        lead = next(lead for lead in view.leads if lead.id == target)
        hint = f"{lead.hint.rstrip('.')}. " if lead.hint else ""
        return Option(choice, lead.name, f"{hint}Bears on {listed(lead.about)}", (lead.name.removeprefix("The "),))
    if verb == "press":
        name = view.riddles[Riddle.WHO].name(target)
        return Option(choice, f"Press {name} about the rumor", "a contest; +1 doom", (name,))
    if verb == "cast" and (spell := view.ready(Power(target))):
        return Option(choice, f"Cast {spell.name}", naming.effect(spell), (spell.name,))
    if verb == between.DISPUTE:
        return Option(choice, "Dispute who decides", f"a contest with {view.leader.name}, who does now", ("dispute",))
    if verb == between.THEORY:
        return Option(choice, "Name your theory", "and begin the finale", ("theory", "finale", "accuse"))
    return _CALL


def _lead(view: View, request: Choose) -> Question:
    early = Option(between.THEORY, "Name your theory", "not until all five riddles are before you", ("theory",))
    first = not view.scenes
    text = "Where do you begin?" if first else "Where next? A new scene is +1 doom." if view.has_time else "Time is up."
    return Question(
        text,
        tuple(_next(view, choice) for choice in request.options),
        barred=() if between.THEORY in request.options else (early,),
        help="Type `casebook` to hold the clues against the possible answers. The less doom you spend, "
        "the weaker the horror will be.",
        topic="deducing" if first else "doom",
        status=not first,
    )


def _vision(view: View, request: Choose) -> Question:
    clues = (view.clues[name] for name in request.options)
    options = tuple(Option(clue.name, capital(clue.name), f"{clue.place}; bears on {clue.about}") for clue in clues)
    return Question("Which clue do you look for?", options)


def _people(text: str, topic: str) -> Callable[[View, Choose], Question]:
    return lambda view, request: Question(text, tuple(person(view, who) for who in request.options), topic=topic)


# The end


def _theory(view: View, request: Choose, assisted: bool) -> Question:
    riddle: Riddle = request.about
    posed, standing = view.riddles[riddle], view.possible(riddle)
    options = tuple(
        Option(
            each.id,
            capital(each.name),
            ("RULED OUT. " if assisted and each.id not in standing else "") + each.known,
            (each.name.removeprefix("the "), each.name.split()[-1]),
        )
        for each in posed.candidates
    )
    stuck = Option(finale.STUCK, "I can't tell", "the Keeper marks what your clues rule out", ("stuck", "unsure"))
    # Enter must neither name an answer at random nor give one away unasked.
    default = standing[0] if assisted else view.theory.get(riddle, finale.STUCK)
    doubt = f" Your clues leave {len(standing)}, so this is a guess." if assisted and len(standing) > 1 else ""
    return Question(
        posed.ask + doubt,
        _only(options if assisted else (*options, stuck), request),
        default,
        help="" if assisted else "To have the clues read for you every time, set the `deduction` order.",
        topic="theory",
        status=request.key == "theory",
    )


def _commit(view: View, request: Choose) -> Question:
    options = (
        Option(finale.COMMIT, "Act on it", "the finale begins", ("yes",)),
        Option(finale.RETHINK, "Think again", aliases=("no",)),
        Option(finale.SHELVE, "Keep investigating"),
    )
    return Question("Is that your theory?", _only(options, request), topic="finale", status=True)


def _stand(view: View, request: Choose) -> Question:
    spell = view.ready(Power.POWERFUL)
    options = [Option(each.id, each.name, each.known) for each in view.riddles[Riddle.HOW].candidates]
    for die in (pools.PROFESSION, NAME) if spell else ():
        gain = "ends it for good" if die == NAME else "puts it off for some years"
        label = f"Cast {spell and spell.name}, and give up a {die.title()}"
        options.append(Option(f"{finale.RESORT}:{die}", label, f"{gain}; the die is gone forever", (die,)))
    letting = ("Let it go", "it is put off for some years") if view.wounded else ("Run", "the horror comes")
    options.append(Option(finale.YIELD, *letting))
    text = "There is still time. What now?" if view.slack else "It is too late for any remedy. What now?"
    default = request.options[0] if view.slack else ""  # the bot's choice of remedy would give the answer away
    return Question(text, _only(options, request), default, topic="magick" if spell else "", status=True)


_QUESTIONS: dict[str, Callable[[View, Choose], Question]] = {
    "start": _start,
    "party-size": _size,
    "profession": _profession,
    "expertise": _expertise,
    "name": _name,
    "pronouns": _pronouns,
    "stats": _stats,
    "motive": _motive,
    "successor": _successor,
    "move": _move,
    "risk": _risk,
    "risk-too": _risk,
    "veto": _veto,
    "help": _help,
    "aim": _aim,
    "pool-for": _pool,
    "difficulty": _difficulty,
    "lead": _lead,
    "vision": _vision,
    "caster": _people("Who casts it, and pays?", "magick"),
    "challenger": _people("Who wants to decide from now on?", "competing"),
    "commit": _commit,
    "stand": _stand,
}
