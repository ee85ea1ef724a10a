"""One Investigator's turn at the tasks in front of the group, up to the roll."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine import Written, choose
from companion.spiralis import actions, clock, events
from companion.spiralis.material import Approach
from companion.spiralis.pools import Plan
from companion.spiralis.terms import ALLY, FAILURE_DICE, Kind, Outcome, Phase, Stat
from companion.spiralis.view import SpiralisTable, Task, View

LEAVE, PASS, CALL = "leave", "pass", "call"
STORY, ELSE = "story", "else"
ALONE, EVERYONE = "alone", "everyone"
OWN = -1
# Whether an Action is within human capabilities, and within the actor's expertise.
POOLS = {"name": (True, False), "both": (True, True), "profession": (False, True), "neither": (False, False)}
DIFFICULTIES = ("0", *map(str, FAILURE_DICE))


class Result(Struct, frozen=True):
    task: Task | None  # None for something that the player made up
    plan: Plan
    outcome: Outcome  # a contest is a Success when won, and Mixed when lost

    @property
    def stat(self) -> Stat | None:
        """What was at stake for the actor."""
        risked = self.plan.hands[0].risked
        return Stat(risked.source) if risked else self.plan.stats[0] if len(self.plan.stats) == 1 else None


class Typed(Struct, frozen=True):
    who: str
    text: str
    task: Task | None = None


def moves(view: View) -> tuple[str, ...]:
    tasks = view.live_tasks
    options = [
        f"{task.id}.{number}"
        for task in tasks
        for number in range(len(task.approaches))
        if number not in view.tried.get(task.id, ())
    ]
    if view.phase is Phase.SCENE and tasks[0].kind is not Kind.PERIL:
        options.append(LEAVE)
    if len(view.living) > 1:
        options.append(PASS)
    return (*options, CALL) if view.hosted else tuple(options)


def approach_of(view: View, move: str) -> tuple[Task, int]:
    task, _, number = move.rpartition(".")
    return view.task(task), int(number)


def plan_for(view: View, who: str, task: Task, approach: Approach) -> Plan:
    """A rival and a failure die bear on the first try only."""
    first = task.id not in view.tried
    failure, against = (task.failure, task.against) if first else (0, None)
    return Plan(task.name, (view.hand(who, approach),), (approach.stat,), failure, against, task.kind)


async def attempt(table: SpiralisTable, move: str) -> Result:
    view = table.view
    actor = view.spotlight.id
    task, number = approach_of(view, move)
    approach = task.approaches[number]
    plan = await actions.offer_veto(table, plan_for(view, actor, task, approach))
    return await _roll(table, task, number, approach, plan)


async def improvise(table: SpiralisTable, written: Written) -> Result | None:
    """The Keeper proposes what a typed action is for, its pool and its difficulty, and the player confirms each."""
    view = table.view
    actor = view.spotlight
    table.emit(events.Said(written.text, actor.id))
    aims = (STORY, *(task.id for task in view.live_tasks), ELSE)
    aim = await choose("aim", actor.seat, aims, Typed(actor.id, written.text))
    if aim == STORY:
        table.emit(events.Passage("aside"))
        return None
    task = None if aim == ELSE else view.task(aim)
    typed = Typed(actor.id, written.text, task)
    human, expert = POOLS[await choose("pool-for", actor.seat, tuple(POOLS), typed)]
    approach = Approach(written.text, Stat.SANITY, (actor.expertise,) if expert else (), human)
    plan = plan_for(view, actor.id, task, approach) if task else Plan("", (view.hand(actor.id, approach),), ())
    failure = 0
    if not plan.against and not (task and (task.vital or task.id in view.tried)):
        failure = int(await choose("difficulty", actor.seat, DIFFICULTIES, typed))
    return await _roll(table, task, OWN, approach, replace(plan, stats=tuple(Stat), failure=failure))


async def _roll(table: SpiralisTable, task: Task | None, number: int, approach: Approach, plan: Plan) -> Result:
    view = table.view
    actor = plan.hands[0].who
    plan = await _offer_help(table, plan, approach)
    plan = await actions.offer_risks(table, plan)
    if task and task.id in view.tried:
        clock.tick(table, 1, "a second try")
    if task:
        table.emit(events.Tried(actor, task.id, number, approach.do, task.name if task.kind is Kind.CLUE else ""))
    else:
        table.emit(events.Passed())
    for hand in plan.hands[1:]:
        lines = view.ally.helps if hand.who == ALLY and view.ally else ()
        table.emit(events.Helped(hand.who, view.name(hand.who), lines))
    if plan.against:
        return Result(task, plan, Outcome.SUCCESS if await actions.contest(table, plan) else Outcome.MIXED)
    return Result(task, plan, await actions.act(table, plan))


async def _offer_help(table: SpiralisTable, plan: Plan, approach: Approach) -> Plan:
    """Each other Investigator can help once a scene or all through the finale, and the ally while their favors last."""
    view = table.view
    actor = view.investigator(plan.hands[0].who)
    while True:
        busy = [hand.who for hand in plan.hands]
        free = _free(view, plan)
        ally = [ALLY] if view.ally and view.ally.favors and ALLY not in busy and view.hand(ALLY, approach).dice else []
        options = (ALONE, *free, *ally, *([EVERYONE] if len(free) > 1 else []))
        helper = await choose("help", actor.seat, options, (plan, approach))
        if helper == ALONE:
            return plan
        plan = with_help(view, plan, approach, helper)
        if helper == EVERYONE:
            return plan


def _free(view: View, plan: Plan) -> list[str]:
    busy = [hand.who for hand in plan.hands]
    finale = view.phase is Phase.FINALE
    return [each.id for each in view.living if each.id not in busy and (finale or not each.has_helped)]


def with_help(view: View, plan: Plan, approach: Approach, helper: str) -> Plan:
    helpers = _free(view, plan) if helper == EVERYONE else [] if helper == ALONE else [helper]
    return replace(plan, hands=(*plan.hands, *(view.hand(who, approach) for who in helpers)))
