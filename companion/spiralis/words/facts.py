"""Each event as a short, exact statement."""

from companion.display import Fact
from companion.engine import Event
from companion.narration.phrases import capital, sentence
from companion.spiralis import events as e
from companion.spiralis.pools import SUCCESS, Hand
from companion.spiralis.terms import Depth, Outcome, Riddle, Stat
from companion.spiralis.view import Evidence, Solution, View
from companion.spiralis.words import naming
from companion.text import listed


def fact(view: View, event: Event) -> Fact | None:
    match event:
        case e.CaseOpened():
            return Fact(" · ".join(filter(None, (event.title, event.setting))), "heading")
        case e.SceneOpened():
            return Fact(naming.scene_heading(view), "heading")
        case e.FinaleBegan():
            return Fact("The finale", "heading")
        case e.TruthOpened():
            return Fact("The truth", "heading")
        case e.Said(text, who):
            return Fact(text, "player", view.name(who) or "Keeper")
        case e.Rolled():
            return _rolled(view, event)
        case e.Contested():
            return _contested(view, event)
        case e.TieBroken(winner):
            return Fact(f"The Keeper gives the tie to {view.name(winner)}.")
        case e.Vetoed(who, failure):
            return Fact(f"{view.name(who)} vetoes the d{failure} failure die.", "minor")
        case e.Checked():
            return _checked(view, event)
        case e.LevelLost(who, stat, level, why):
            return Fact(
                f"{view.name(who)}'s {stat.label} falls to {level}: {why}.", "harm", view.name(who), topic="stats"
            )
        case e.DieLost(who, die):
            return Fact(f"{view.name(who)} loses the {die.title()} die forever.", "harm", view.name(who))
        case e.ClockSet(limit) if not view.own_story:
            return Fact(f"The doom clock ({view.clock}) has {limit} segments.", "minor")
        case e.ClockMoved(change, doom, why):
            role = "good" if change < 0 else "minor"
            return Fact(f"Doom {change:+}, to {doom} of {view.limit}: {why}.", role)
        case e.Corrected(label=label):
            return Fact(f"The Keeper corrects {label}.")
    return _of_people(view, event) or _of_the_case(view, event)


def _of_people(view: View, event: Event) -> Fact | None:
    match event:
        case e.Joined(name=name, profession=profession, dice=dice):
            sheet = f"{name}, {profession}: {', '.join(f'{stat.label} d{dice[stat]}' for stat in Stat)}."
            return Fact(f"{sheet} Inherits the casebook." if event.succeeds else sheet, actor=name)
        case e.SeatClosed():
            return Fact("No successor comes forward.")
        case e.Renamed(was=was, name=name, pronouns=pronouns):
            return Fact(f"{was} is now called {name} ({pronouns}).", "minor")
        case e.Removed(who, stat):
            name = view.name(who)
            return Fact(f"{name}'s {stat.label} is 1: {naming.FATES[stat]}.", "death", name, topic="removal")
        case e.TookTheLead(who):
            return Fact(f"{view.name(who)} decides for the group.")
        case e.AllyJoined(name=name, expertise=expertise, favors=favors):
            return Fact(f"{name} ({expertise}) joins you, and will help with {favors} rolls.", "good")
        case e.AllyLeft(name):
            return Fact(f"{name} has no more help to give.", "minor")
        case e.Met(person, rival=True):
            return Fact(f"A rival, {person.name}, is after one of the clues here.", topic="competing")
    return None


def _of_the_case(view: View, event: Event) -> Fact | None:
    match event:
        case e.RiddlePosed(riddle, posed):
            names = listed((_in_a_list(riddle, candidate.name) for candidate in posed.candidates), "or")
            return Fact(f"A riddle ({riddle}): {posed.ask} {sentence(names)}")
        case e.ClueRead(clue):
            return _clue(clue)
        case e.LeadOpened(lead) if view.scenes:
            return Fact(f"New lead: {lead.name}.", "minor")
        case e.RumorHeard(rumor):
            return Fact(f"A rumor about {rumor.name}.", "minor", topic="rumors")
        case e.TomeFound(spell):
            needs = " You have its tools." if spell.name in view.tools else f" It needs {spell.tools}."
            return Fact(f"A {spell.power} ritual, {spell.name}: {naming.effect(spell)}.{needs}", topic="magick")
        case e.ToolsFound(ritual) if ritual in view.spells:
            return Fact(f"You have all that {ritual} needs.", "minor")
        case e.Cast(who, ritual, power):
            return Fact(f"{view.name(who)} casts {ritual} ({power}).", actor=view.name(who), topic="magick")
        case e.Judged(riddle, guess, right):
            text = f"{riddle.label}: {view.riddles[riddle].name(guess)}. {'Right' if right else 'Wrong'}."
            return Fact(text, "good" if right else "harm")
        case e.Closed(ending):
            return Fact(f"{naming.ENDINGS[ending]}.", "ending")
        case e.Solved(solution):
            return Fact(solved(view, solution))
    return None


def _in_a_list(riddle: Riddle, name: str) -> str:
    """Reasons and remedies are phrases, and lose their capital."""
    return naming.uncapital(name) if riddle in (Riddle.WHY, Riddle.HOW) else name


def solved(view: View, solution: Solution) -> str:
    guess = view.theory.get(solution.riddle)
    named = ""
    if guess:
        named = " You had it." if guess == solution.id else f" You said: {view.riddles[solution.riddle].name(guess)}."
    clues = [clue for clue in solution.clues if clue.means]
    found = [clue for clue in clues if clue.depth in (Depth.FULL, Depth.COSMIC)]
    told = [f"Found in {clue.name}: {clue.means}" for clue in found]
    told += [f"Missed in {clue.name}: {clue.means}" for clue in clues if clue not in found]
    return " ".join((f"{solution.ask} {sentence(solution.name)}{named}", *told))


def _clue(clue: Evidence) -> Fact:
    if not clue.about:
        return Fact(f"For the casebook: {naming.mild(clue.bare)}")
    if clue.depth is Depth.LOST:
        return Fact(f"Clue lost: {clue.name}.", "harm")
    if clue.depth is Depth.BARE:
        return Fact(f"Bare clue: {clue.name}. It holds no evidence.", topic="clues")
    insight = f" Insight: {clue.means}" if clue.depth is Depth.COSMIC and clue.means else ""
    return Fact(f"{clue.depth.label} clue, bearing on {clue.about}: {clue.name}.{insight}", "good", topic="clues")


def _shown(view: View, hands: tuple[Hand, ...]) -> str:
    return "; ".join(f"{view.name(hand.who)} rolls {naming.faces(hand)}" for hand in hands)


def _pools(view: View, hands: tuple[Hand, ...]) -> list[str]:
    why = [f"{view.name(hand.who)}: {naming.dice(hand)} came up {naming.faces(hand)}." for hand in hands]
    return why + [
        f"{view.name(hand.who)}'s {stat.label} die was their highest, which calls for a Check."
        for hand in hands
        if (stat := hand.must_check)
    ]


def _numbers(hands: tuple[Hand, ...]) -> tuple[int, ...]:
    return tuple(die.face for hand in hands for die in hand.dice)


def _rolled(view: View, event: e.Rolled) -> Fact:
    high = max(hand.high for hand in event.hands)
    rule = {
        Outcome.FAILURE: f"The failure die's {event.failure_face} beat the highest die, {high}: the Action fails.",
        Outcome.MIXED: f"The highest die is {high}, under {SUCCESS}: a Mixed Success.",
        Outcome.SUCCESS: f"The highest die is {high}, and none shows its top face: a Success.",
        Outcome.CRITICAL: "A die shows its top face: a Critical Insight.",
    }[event.outcome]
    why = [*_pools(view, event.hands), rule]
    if event.failure and event.outcome is not Outcome.FAILURE:
        why.append(f"The failure die's {event.failure_face} did not beat {high}.")
    against = f", against {event.failure_face} on the failure die" if event.failure else ""
    what = f"{capital(event.what)}: " if event.what else ""
    text = f"{what}{_shown(view, event.hands)}{against}. {naming.OUTCOMES[event.outcome]}."
    return Fact(text, "roll", view.name(event.hands[0].who), _numbers(event.hands), tuple(why))


def _contested(view: View, event: e.Contested) -> Fact:
    hands = (*event.hands, event.against)
    result = f"{capital(view.name(event.winner))} wins" if event.winner else "A tie"
    what = f"{capital(event.what)}: " if event.what else ""
    why = (*_pools(view, hands), f"The highest die wins: {max(h.high for h in event.hands)} to {event.against.high}.")
    return Fact(
        f"{what}{_shown(view, hands)}. {result}.", "roll", view.name(hands[0].who), _numbers(hands), why, "competing"
    )


def _checked(view: View, event: e.Checked) -> Fact:
    name, stat, lost = view.name(event.who), event.stat.label, event.level < event.was
    why = (
        f"{capital(event.why)} called for a {stat} Check on a d{view.investigator(event.who).dice[event.stat]}.",
        f"A roll under the current level ({event.was}) loses a level. It came up {event.face}.",
    )
    text = f"{name}'s {stat} Check for {event.why}: {event.face} against {event.was}. "
    result = f"{stat} falls to {event.level}." if lost else "Safe."
    return Fact(text + result, "harm" if lost else "minor", name, (event.face,), why, "checks")
