"""Between scenes: following a lead, pressing a suspect, working a ritual, or disputing who decides."""

from companion.engine import Choose, choose
from companion.spiralis import actions, calls, clock, events, investigation
from companion.spiralis.material import Approach
from companion.spiralis.pools import Plan, keepers
from companion.spiralis.terms import Depth, Kind, Outcome, Power, Profession, Riddle, Stat
from companion.spiralis.turns import CALL, Result
from companion.spiralis.view import Evidence, Spell, SpiralisTable, Task, View

THEORY, DISPUTE = "theory", "dispute"
SUSPECT_DICE = (6, 6)
PRESSING = (
    Approach("Ask about it before witnesses", Stat.STANDING, (Profession.JOURNALIST, Profession.DETECTIVE)),
    Approach("Wait at the door as long as it takes", Stat.STAMINA, (Profession.THIEF, Profession.ENGINEER)),
    Approach(
        "Describe what you have seen, sparing nothing",
        Stat.SANITY,
        (Profession.PRIEST, Profession.DOCTOR, Profession.ARTIST, Profession.ANTIQUARIAN),
    ),
)


def missed(view: View) -> list[Evidence]:
    """The clues that the weak ritual could show again."""
    return [clue for clue in view.clues.values() if clue.about and not clue.fits and clue.place]


def choices(view: View) -> tuple[str, ...]:
    options = []
    if view.has_time:
        options += [f"go:{lead.id}" for lead in view.leads]
        options += [f"press:{rumor.suspect}" for rumor in view.rumors if rumor.suspect not in view.pressed]
        if view.ready(Power.WEAK) and missed(view):
            options.append(f"cast:{Power.WEAK}")
    if view.ready(Power.MODERATE) and view.doom:
        options.append(f"cast:{Power.MODERATE}")
    if len(view.riddles) == len(Riddle) or not (view.has_time and view.leads):
        options.append(THEORY)
    if len(view.living) > 1 and (len(options) > 1 or THEORY in options):  # there is something to decide
        options.append(DISPUTE)
    return (*options, CALL) if view.hosted else tuple(options)


async def choose_next(table: SpiralisTable) -> None:
    view = table.view
    # Asked even when there is one way on, so that nothing scrolls past unread.
    verb, _, target = (await Choose("lead", view.leader.seat, choices(view))).partition(":")
    if verb == "go":
        await investigation.arrive(table, target)
    elif verb == "press":
        _press(table, target)
    elif verb == "cast":
        await _cast(table, Power(target))
    elif verb == DISPUTE:
        await _dispute(table)
    elif verb == CALL:
        await calls.call(table)
    else:
        table.emit(events.TheoryOpened())
        for riddle in Riddle:
            if riddle not in view.riddles:
                investigation.pose(table, riddle)


def _press(table: SpiralisTable, suspect: str) -> None:
    name = table.view.riddles[Riddle.WHO].name(suspect)
    table.emit(events.Pressed(suspect, name))
    clock.tick(table, 1, "chasing a rumor")
    against = keepers(name, SUSPECT_DICE)
    table.emit(events.TaskSet(Task("rumor", Kind.RUMOR, f"pressing {name}", PRESSING, Riddle.WHO, against=against)))


async def settle_rumor(table: SpiralisTable, task: Task, result: Result) -> None:
    mystery = table.secrets.mystery
    suspect = next(suspect for suspect in mystery.case.suspect if suspect.id == table.view.pressed[-1])
    table.emit(events.TaskClosed(task.id))
    if result.outcome is not Outcome.SUCCESS:
        table.emit(events.Passage("rebuffed", about=suspect.name))
        await actions.check(table, result.plan.hands[0].who, Stat.STANDING, "the rebuff")
        return
    if suspect is mystery.culprit:
        story, means, fits = suspect.evasion, f"{suspect.name} is lying.", [suspect.id]
    else:
        story, means = suspect.alibi, f"{suspect.name} is in the clear."
        fits = [other.id for other in mystery.case.suspect if other is not suspect]
    table.emit(events.Passage("talks", about=suspect.name))
    name = f"{suspect.name}'s story"
    table.emit(events.ClueRead(Evidence(name, "", Riddle.WHO, Depth.FULL, "", story or means, "", means, tuple(fits))))


async def _cast(table: SpiralisTable, power: Power) -> None:
    view = table.view
    spell = view.ready(power)
    assert spell
    if power is Power.WEAK:
        name = await choose("vision", view.leader.seat, tuple(clue.name for clue in missed(view)))
        await cast(table, spell, actions.CHECK)
        investigation.read(table, name, Depth.FULL)
        clock.tick(table, 1, "the ritual's time")
    else:
        await cast(table, spell, spell.stat)
        clock.tick(table, -clock.RITUAL_RESPITE, spell.name)


async def cast(table: SpiralisTable, spell: Spell, price: str) -> None:
    view = table.view
    able = tuple(each.id for each in view.living if price not in each.lost_dice)
    caster = await choose("caster", view.leader.seat, able, (spell, price))
    text = next(ritual.cast for ritual in table.secrets.mystery.case.ritual if ritual.name == spell.name)
    table.emit(events.Cast(caster, spell.name, spell.power, text))
    await actions.pay(table, caster, price, spell.name)


async def _dispute(table: SpiralisTable) -> None:
    """Investigators at odds: the winner decides for the group from now on."""
    view = table.view
    leader = view.leader
    others = tuple(each.id for each in view.living if each is not leader)
    challenger = view.investigator(await choose("challenger", leader.seat, others))
    ours, theirs = challenger.hand(human=True, expert=False), leader.hand(human=True, expert=False)
    plan = await actions.offer_risks(table, Plan("who decides", (ours,), (Stat.STANDING,), against=theirs))
    table.emit(events.TookTheLead(challenger.id if await actions.contest(table, plan) else leader.id))
