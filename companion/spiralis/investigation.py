"""Scenes: arriving, reading clues, getting past perils, and what comes to light on the way out."""

from msgspec.structs import replace

from companion.engine import HOST, choose
from companion.spiralis import actions, clock, events
from companion.spiralis.material import Clue, Person, Place, Rival, Suspect
from companion.spiralis.mystery import Mystery
from companion.spiralis.pools import keepers
from companion.spiralis.terms import Depth, Kind, Outcome, Riddle, Stat, pronouns
from companion.spiralis.turns import DIFFICULTIES, Result
from companion.spiralis.view import (
    Acquaintance,
    Candidate,
    Evidence,
    Lead,
    Posed,
    Rumor,
    Scene,
    Spell,
    SpiralisTable,
    Task,
)

FAVORS = 3
RIVAL_DICE = (6, 6)
RUMOR_AFTER = (2, 4)  # scenes
# The level that each omen takes from everyone. The first is free, and a case's later ones repeat the last.
TOLLS = (
    (Stat.STANDING, "being blamed for the omen"),
    (Stat.STAMINA, "a night without sleep"),
    (Stat.SANITY, "the omen"),
)
DEPTHS = {Outcome.MIXED: Depth.BARE, Outcome.SUCCESS: Depth.FULL, Outcome.CRITICAL: Depth.COSMIC}


def pose(table: SpiralisTable, riddle: Riddle) -> None:
    case = table.secrets.mystery.case
    candidates = tuple(
        Candidate(answer.id, answer.name, answer.known, answer.role, pronouns(answer.pronoun))
        if isinstance(answer, Suspect)
        else Candidate(answer.id, answer.name, answer.known)
        for answer in case.answers(riddle)
    )
    table.emit(events.RiddlePosed(riddle, Posed(case.asking(riddle).ask, candidates), case.asking(riddle).intro))


def open_lead(table: SpiralisTable, id: str) -> None:
    view, place = table.view, table.secrets.mystery.case.at(id)
    if all(lead.id != id for lead in view.leads) and all(scene.place != id for scene in view.scenes):
        about = tuple(dict.fromkeys(clue.about for clue in place.clue))
        table.emit(events.LeadOpened(Lead(id, place.name, place.lead, about)))


async def arrive(table: SpiralisTable, id: str) -> None:
    place = table.secrets.mystery.case.at(id)
    table.emit(events.SceneOpened(Scene(id, place.name, place.arrival, place.closer)))
    clock.tick(table, 1, "a new scene")
    if place.peril and await choose("peril", HOST, ("spring", "skip"), place) == "spring":
        table.emit(events.Passage("peril", place.peril.text, place.peril.name))
        await _set(table, Task("peril", Kind.PERIL, place.peril.name, place.peril.approach))
    else:
        await _look_around(table, place)


def _acquaintance(person: Person | Rival, place: Place) -> Acquaintance:
    return Acquaintance(person.name, person.role, person.manner, place.name, pronouns(person.pronoun))


async def _look_around(table: SpiralisTable, place: Place) -> None:
    view, case = table.view, table.secrets.mystery.case
    if person := next((person for person in case.people if person.id == place.person), None):
        table.emit(events.Met(_acquaintance(person, place), place.meeting))
    for number, clue in enumerate(place.clue, 1):
        task = Task(f"clue{number}", Kind.CLUE, clue.name, clue.approach, clue.about, clue.vital)
        rival = None if clue.vital or view.rival_met else case.rival
        if rival and await choose("rival", HOST, ("wait", "enter"), task) == "enter":
            table.emit(events.Met(_acquaintance(rival, place), rival.arrives, True))
            task = replace(task, against=keepers(rival.name, RIVAL_DICE))
        await _set(table, task)


async def _set(table: SpiralisTable, task: Task) -> None:
    if not task.vital and not task.against:
        task = replace(task, failure=int(await choose("failure-die", HOST, DIFFICULTIES, task)))
    table.emit(events.TaskSet(task))


def evidence(mystery: Mystery, place: Place, clue: Clue, depth: Depth) -> Evidence:
    if depth is Depth.LOST:
        return Evidence(clue.name, place.name, clue.about, depth)
    if depth is Depth.BARE:
        return Evidence(clue.name, place.name, clue.about, depth, clue.bare)
    found, cosmic = mystery.finding(clue), clue.cosmic if depth is Depth.COSMIC else ""
    return Evidence(clue.name, place.name, clue.about, depth, clue.bare, found.text, cosmic, found.means, found.fits)


def read(table: SpiralisTable, name: str, depth: Depth) -> None:
    """Any reading of a vital clue opens its leads."""
    mystery, before = table.secrets.mystery, table.view.clues.get(name)
    place, clue = next((place, clue) for place, clue in mystery.case.clues if clue.name == name)
    table.emit(events.ClueRead(evidence(mystery, place, clue, depth), again=bool(before and before.bare)))
    if depth is Depth.LOST:
        table.emit(events.Passage("lost", clue.lost, name))
    for lead in clue.opens:
        open_lead(table, lead)


async def settle_clue(table: SpiralisTable, task: Task, result: Result) -> None:
    view, rival = table.view, table.secrets.mystery.case.rival
    if result.plan.against and rival:
        won = result.outcome is Outcome.SUCCESS
        table.emit(events.Passage("beaten" if won else "outdone", rival.beaten if won else rival.wins, rival.name))
    read(table, task.name, DEPTHS.get(result.outcome, Depth.LOST))
    ways_left = set(range(len(task.approaches))) - set(view.tried[task.id])
    if result.outcome is not Outcome.MIXED or result.plan.against or not ways_left:
        table.emit(events.TaskClosed(task.id))
    await consequences(table, result, deed=False)


async def settle_peril(table: SpiralisTable, task: Task, result: Result) -> None:
    place = table.secrets.mystery.case.at(table.view.scenes[-1].place)
    assert place.peril
    kind = {Outcome.FAILURE: "failed", Outcome.MIXED: "cost"}.get(result.outcome, "passed")
    table.emit(events.Passage(kind, getattr(place.peril, kind), task.name))
    table.emit(events.TaskClosed(task.id))
    await consequences(table, result, deed=True)
    await _look_around(table, place)


async def consequences(table: SpiralisTable, result: Result, deed: bool) -> None:
    """What the Keeper makes of a roll. A Mixed Success costs only when it is a deed; a bare clue is cost enough."""
    plan, stat = result.plan, result.stat
    involved = actions.investigators_in(table.view, plan)
    if result.outcome is Outcome.FAILURE:
        if stat:
            for who in involved:
                actions.lose_level(table, who, stat, "the failure")
        if deed:
            clock.tick(table, 1, "the failure")
        return
    if plan.failure and result.task:
        clock.tick(table, -clock.DARING[plan.failure], "a failure die faced")
    if result.outcome is Outcome.MIXED and deed:
        cost = await choose("cost", HOST, ("both", "time", actions.CHECK) if stat else ("time",), result)
        if stat and cost != "time":
            for who in involved:
                await actions.check(table, who, stat, "the cost")
        if cost != actions.CHECK:
            clock.tick(table, 1, "the cost")
    if result.outcome is Outcome.CRITICAL:
        if deed:
            table.emit(events.Passage("glimpse"))
        await actions.glimpse(table, plan)


async def leave(table: SpiralisTable) -> None:
    view, mystery = table.view, table.secrets.mystery
    case, here, count = mystery.case, view.scenes[-1].place, len(view.scenes)
    for task in view.tasks:
        if task.vital and task.name not in view.clues:
            read(table, task.name, Depth.BARE)
    for ritual in case.ritual:
        if ritual.tome_at == here:
            spell = Spell(ritual.name, ritual.power, ritual.stat, ritual.tome, ritual.tools, ritual.time)
            table.emit(events.TomeFound(spell))
        if ritual.tools_at == here:
            table.emit(events.ToolsFound(ritual.name, ritual.tools))
    table.emit(events.SceneClosed())
    if (ally := case.ally) and count == 1:
        sketch = (ally.name, ally.role, ally.manner, ally.profession)
        table.emit(events.AllyJoined(*sketch, ally.helps, FAVORS, ally.joins, pronouns(ally.pronoun)))
    _omen(table)
    if count in RUMOR_AFTER and len(view.rumors) < len(mystery.rumors):
        suspect = next(suspect for suspect in case.suspect if suspect.id == mystery.rumors[len(view.rumors)])
        table.emit(events.RumorHeard(Rumor(suspect.id, suspect.name, suspect.rumor)))
    if riddle := next((riddle for riddle in Riddle if riddle not in view.riddles), None):
        pose(table, riddle)


def _omen(table: SpiralisTable) -> None:
    """The omens are spread along the clock, and come at most one to a scene."""
    view, omens = table.view, table.secrets.mystery.case.omens
    if view.omens < len(omens) and view.omens / len(omens) <= (view.doom + 1) / (view.limit - 1):
        table.emit(events.Omen(omens[view.omens]))
        for investigator in view.living if view.omens > 1 else ():
            actions.lose_level(table, investigator.id, *TOLLS[min(view.omens - 2, len(TOLLS) - 1)])


def dismiss_ally(table: SpiralisTable) -> None:
    view, case = table.view, table.secrets.mystery.case
    if view.ally and not view.ally.favors:
        table.emit(events.AllyLeft(view.ally.name, case.ally.leaves if case.ally else ""))
