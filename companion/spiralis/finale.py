"""The theory, the last night that puts each part of it to the test, and the truth."""

from msgspec.structs import replace

from companion.content import Graded, Prose, Temper
from companion.engine import choose
from companion.spiralis import actions, between, clock, events, investigation
from companion.spiralis.material import Approach, Entity, Reason
from companion.spiralis.pools import NAME, PROFESSION, keepers
from companion.spiralis.terms import Depth, Ending, Kind, Outcome, Power, Profession, Riddle, Stat
from companion.spiralis.turns import Result
from companion.spiralis.view import Solution, SpiralisTable, Task, View

COMMIT, RETHINK, SHELVE = "commit", "rethink", "shelve"
STUCK = "Stuck"  # no answer can have this id, since theirs are in lower case
RESORT, YIELD = "cast:powerful", "yield"
# The Keeper's dice in the last two contests.
SHAKEN, RESOLUTE = (8,), (6, 8, 8)
HORROR = {Temper.KIND: 6, Temper.FAIR: 8, Temper.CRUEL: 10}  # it rolls one, and another for every three doom
FOREWARNED = 10  # added by a wrong who or what
APPEAL = "Say why you think it was done"
FORCE = (
    Approach(
        "Rush in and stop it by force",
        Stat.STAMINA,
        (Profession.THIEF, Profession.DETECTIVE, Profession.ENGINEER, Profession.DOCTOR),
    ),
    Approach(
        "Step into the rite and throw it off",
        Stat.SANITY,
        (Profession.PRIEST, Profession.ANTIQUARIAN, Profession.ARTIST, Profession.JOURNALIST),
    ),
)


async def theorize(table: SpiralisTable) -> None:
    view = table.view
    if view.to_name:
        riddle = view.to_name[0]
        ids = tuple(candidate.id for candidate in view.riddles[riddle].candidates)
        answer = await choose("theory", view.leader.seat, (*ids, STUCK), riddle)
        if answer == STUCK:
            answer = await choose("theory-marked", view.leader.seat, ids, riddle)
        table.emit(events.Named(riddle, answer))
        return
    options = (COMMIT, RETHINK, SHELVE) if view.has_time else (COMMIT, RETHINK)
    decision = await choose("commit", view.leader.seat, options)
    if decision == COMMIT:
        table.emit(events.FinaleBegan())
    else:
        table.emit(events.TheoryOpened(again=True) if decision == RETHINK else events.TheoryShelved())


async def step(table: SpiralisTable) -> None:
    view = table.view
    for riddle, test in ((Riddle.WHO, _accuse), (Riddle.WHERE, _seek), (Riddle.WHY, _confront), (Riddle.WHAT, _behold)):
        if riddle not in view.judged:
            return await test(table)
    return await _stand(table)


def _judge(table: SpiralisTable, riddle: Riddle, guess: str = "") -> bool:
    guess = guess or table.view.theory[riddle]
    right = guess == table.secrets.mystery.truth[riddle]
    table.emit(events.Judged(riddle, guess, right))
    if not right and riddle in clock.WRONG:
        clock.tick(table, clock.WRONG[riddle], "the mistake")
    return right


def _told(table: SpiralisTable, prose: Prose) -> Prose:
    told = table.secrets.mystery.told
    return told(prose) if isinstance(prose, str) else Graded(told(prose.low), told(prose.medium), told(prose.high))


def _tell(table: SpiralisTable, kind: str, prose: Prose, about: str) -> None:
    table.emit(events.Passage(kind, _told(table, prose), about))


async def _accuse(table: SpiralisTable) -> None:
    view = table.view
    accused = next(each for each in table.secrets.mystery.case.suspect if each.id == view.theory[Riddle.WHO])
    if _judge(table, Riddle.WHO):
        _tell(table, "fled", "", accused.name)
    else:
        _tell(table, "accusing", "", accused.name)
        _tell(table, "wronged", accused.wronged, accused.name)
        actions.lose_level(table, view.leader.id, Stat.STANDING, "a false accusation")


async def _seek(table: SpiralisTable) -> None:
    view, mystery = table.view, table.secrets.mystery
    if _judge(table, Riddle.WHERE):
        _tell(table, "bound", "", mystery.site.name)
    else:
        site = next(site for site in mystery.case.site if site.id == view.theory[Riddle.WHERE])
        _tell(table, "bound", "", site.name)
        _tell(table, "empty", site.empty, site.name)
        for investigator in view.living:
            await actions.check(table, investigator.id, Stat.STAMINA, "the race to the right place")
        _tell(table, "redirected", "", mystery.site.name)
    _tell(table, "site", mystery.site.arrival, mystery.site.name)


async def _confront(table: SpiralisTable) -> None:
    """The right reason is as good as expertise, and shakes the culprit. A wrong accusation has warned them."""
    view, mystery = table.view, table.secrets.mystery
    culprit = mystery.culprit
    _tell(table, "unmasked", culprit.unmasked, culprit.name)
    dice: tuple[int, ...]
    if _judge(table, Riddle.WHY):
        ways, dice = [Approach(mystery.reason.appeal or APPEAL, Stat.STANDING, tuple(Profession))], SHAKEN
    else:
        believed = next(reason for reason in mystery.case.reason if reason.id == view.theory[Riddle.WHY])
        _tell(table, "unmoved", "", believed.appeal or APPEAL)
        ways, dice = list(FORCE), RESOLUTE
    against = keepers(culprit.name, dice if view.judged[Riddle.WHO] else (*dice, FOREWARNED))
    task = Task("struggle", Kind.STRUGGLE, f"stopping {culprit.name}", tuple(ways), against=against)
    table.emit(events.TaskSet(task))


async def settle_struggle(table: SpiralisTable, task: Task, result: Result) -> None:
    view, mystery = table.view, table.secrets.mystery
    table.emit(events.TaskClosed(task.id))
    if result.outcome is not Outcome.SUCCESS:
        _tell(table, "overpowered", "", mystery.culprit.name)
        for who in actions.investigators_in(view, result.plan):
            actions.lose_level(table, who, Stat.STAMINA, "the struggle")
        clock.tick(table, clock.SETBACK, "the struggle")
    elif view.judged[Riddle.WHY]:
        _tell(table, "yields", mystery.reason.yields, mystery.culprit.name)
    else:
        _tell(table, "subdued", "", mystery.culprit.name)


async def _behold(table: SpiralisTable) -> None:
    entity = table.secrets.mystery.entity
    _tell(table, "coming", "", entity.name)
    _tell(table, "appears", entity.appears, entity.name)
    braced = _judge(table, Riddle.WHAT)
    _tell(table, "braced" if braced else "unbraced", "", entity.name)
    for investigator in table.view.living:
        if not braced:
            actions.lose_level(table, investigator.id, Stat.SANITY, "being unprepared")
        await actions.check(table, investigator.id, Stat.SANITY, "seeing it")


def horror(view: View) -> tuple[int, ...]:
    """Its pool grows with the clock, with the size of the group, and with a wrong guess at what it is."""
    extra = len(view.living) // 2 + (not view.judged[Riddle.WHAT])
    return (HORROR[view.temper],) * (1 + view.doom // 3) + (FOREWARNED,) * extra


def prices(view: View) -> tuple[str, ...]:
    """What the powerful ritual will take. A Name ends it for good, but only if the caster knew what they faced."""
    dice = [die for die, useful in ((PROFESSION, not view.wounded), (NAME, view.judged[Riddle.WHAT])) if useful]
    return tuple(die for die in dice if any(die not in each.lost_dice for each in view.living))


async def _stand(table: SpiralisTable) -> None:
    view, mystery = table.view, table.secrets.mystery
    spell = view.ready(Power.POWERFUL)
    last = [f"{RESORT}:{price}" for price in prices(view)] if spell else []
    if not view.slack:
        _tell(table, "held" if view.wounded else "too-late", "", mystery.entity.name)
        choice = await choose("stand", view.leader.seat, (*last, YIELD))
    elif view.remedies:
        hopeful = [each.id for each in view.riddles[Riddle.HOW].candidates if view.may_work(each.id)]
        choice = await choose("stand", view.leader.seat, (*hopeful, *last))
    else:
        choice = view.theory[Riddle.HOW]
    if spell and choice in last:
        price = choice.rpartition(":")[2]
        await between.cast(table, spell, price)
        table.emit(events.Settled(Ending.COSTLY if price == NAME else Ending.DELAYED))
    elif not view.slack:
        table.emit(events.Settled(Ending.DELAYED if view.wounded else Ending.LOST))
    else:
        remedy = next(remedy for remedy in mystery.case.remedy if remedy.id == choice)
        against = keepers(mystery.entity.name, horror(view))
        # Knowing what you face is as good as expertise.
        way = replace(remedy.approach, pro=tuple(Profession)) if view.judged[Riddle.WHAT] else remedy.approach
        task = Task(f"remedy:{remedy.id}", Kind.REMEDY, remedy.name, (way,), against=against)
        table.emit(events.TaskSet(task))


async def settle_remedy(table: SpiralisTable, task: Task, result: Result) -> None:
    """The wrong remedy fails whatever the dice say. The right one must still be carried through."""
    view, mystery = table.view, table.secrets.mystery
    remedy = next(remedy for remedy in mystery.case.remedy if f"remedy:{remedy.id}" == task.id)
    first, felt = not view.remedies, view.wounded
    table.emit(events.TaskClosed(task.id))
    if not (view.remedies.get(remedy.id) or _judge(table, Riddle.HOW, remedy.id)):
        _tell(table, "fails", remedy.fails, remedy.name)
        why = "the wrong remedy"
    elif result.outcome is not Outcome.SUCCESS:
        _tell(table, "repulsed-again" if felt else "repulsed", "", mystery.entity.name)
        clock.tick(table, clock.REPULSE, why := "being thrown back")
    else:
        _tell(table, "works", remedy.works, remedy.name)
        table.emit(events.Settled(Ending.STOPPED if first and all(view.judged.values()) else Ending.COSTLY))
        return
    for who in actions.investigators_in(view, result.plan):
        actions.lose_level(table, who, remedy.approach.stat, why)
        await actions.check(table, who, Stat.SANITY, "its touch")


async def close(table: SpiralisTable) -> None:
    ending = table.view.verdict
    assert ending
    prepared = table.secrets.prepared
    table.emit(events.Closed(ending, _told(table, getattr(prepared.case.endings, ending)) if prepared else ""))


async def reveal(table: SpiralisTable) -> None:
    """One riddle to a beat, so that each answer is told beside its clues."""
    view, mystery = table.view, table.secrets.mystery
    if not view.solutions:
        table.emit(events.TruthOpened())
    riddle = list(Riddle)[len(view.solutions)]
    answer = mystery.answer(riddle)
    story = mystery.told(answer.truth) if isinstance(answer, Entity | Reason) else ""
    clues = tuple(
        replace(
            investigation.evidence(mystery, place, clue, Depth.FULL),
            depth=view.clues[clue.name].depth if clue.name in view.clues else Depth.LOST,
        )
        for place, clue in mystery.case.clues
        if clue.about is riddle
    )
    ask = mystery.case.asking(riddle).ask
    table.emit(events.Solved(Solution(riddle, ask, answer.id, answer.name, story, clues)))
