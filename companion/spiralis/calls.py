"""What a human Keeper can call for at will: all of a case of their own, or an aside in a prepared one."""

from companion.engine import HOST, Choose, Written, choose
from companion.spiralis import actions, clock, events
from companion.spiralis.pools import NAME, PROFESSION, Hand, Plan, keepers
from companion.spiralis.terms import Depth, Ending, Outcome, Power, Stat
from companion.spiralis.turns import ALONE, DIFFICULTIES, EVERYONE, POOLS
from companion.spiralis.view import Evidence, Scene, SpiralisTable, View

ROLLS = ("action", "check", "contest", "ritual")
OPPONENTS = ("6", "6-6", "6-6-8", "6-6-10")
UNSAID = "unsaid"


async def call(table: SpiralisTable) -> None:
    view = table.view
    others = ("scene", "clue", "doom", "end") if view.own_story else ("clue", "back")
    match await Choose("call", HOST, (*ROLLS, *others), writable=True):
        case Written(text):
            table.emit(events.Said(text))
        case "action":
            await _action(table)
        case "check":
            await _check(table)
        case "contest":
            await _contest(table)
        case "ritual":
            await _ritual(table)
        case "scene":
            table.emit(events.SceneOpened(Scene("", await _words("scene-name"))))
        case "clue":
            if text := await _words("clue-text"):
                place = view.scenes[-1].name if view.scenes else ""
                table.emit(events.ClueRead(Evidence(f"note {len(view.clues) + 1}", place, None, Depth.FULL, text)))
        case "doom":
            clock.tick(table, 1, "the Keeper's call")
        case "end":
            if (ending := await choose("ending", HOST, (*map(str, Ending), "back"))) != "back":
                table.emit(events.Settled(Ending(ending)))


async def _words(key: str) -> str:
    answer = await Choose(key, HOST, (UNSAID,), writable=True)
    return answer.text if isinstance(answer, Written) else ""


def _ids(view: View, *but: str) -> tuple[str, ...]:
    return tuple(each.id for each in view.living if each.id not in but)


async def _hand(view: View, who: str) -> Hand:
    return view.investigator(who).hand(*POOLS[await choose("call-pool", HOST, tuple(POOLS), who)])


async def _action(table: SpiralisTable) -> None:
    view = table.view
    team = [await choose("call-actor", HOST, _ids(view))]
    what = await _words("call-what")
    while (helper := await choose("call-helper", HOST, (ALONE, *_ids(view, *team)))) != ALONE:
        team.append(helper)
    hands = tuple([await _hand(view, who) for who in team])
    failure = int(await choose("failure-die", HOST, DIFFICULTIES))
    plan = await actions.offer_veto(table, Plan(what, hands, tuple(Stat), failure))
    plan = await actions.offer_risks(table, plan)
    table.emit(events.Passed())
    if await actions.act(table, plan) is Outcome.CRITICAL:
        await actions.glimpse(table, plan)


async def _check(table: SpiralisTable) -> None:
    everyone = _ids(table.view)
    who = await choose("call-checked", HOST, (*everyone, EVERYONE) if len(everyone) > 1 else everyone)
    stat = Stat(await choose("call-stat", HOST, tuple(map(str, Stat))))
    for each in everyone if who == EVERYONE else (who,):
        await actions.check(table, each, stat, "the Keeper's call")


async def _contest(table: SpiralisTable) -> None:
    view = table.view
    who = await choose("call-actor", HOST, _ids(view))
    other = await choose("call-opponent", HOST, (*_ids(view, who), *OPPONENTS))
    what = await _words("call-what")
    ours = await _hand(view, who)
    theirs = keepers("the opponent", map(int, other.split("-"))) if other in OPPONENTS else await _hand(view, other)
    await actions.contest(table, await actions.offer_risks(table, Plan(what, (ours,), tuple(Stat), against=theirs)))


async def _ritual(table: SpiralisTable) -> None:
    caster = table.view.investigator(await choose("call-actor", HOST, _ids(table.view)))
    name = await _words("call-ritual") or "a ritual"
    dice = [die for die in (PROFESSION, NAME) if die not in caster.lost_dice]
    price = await choose("call-price", HOST, (actions.CHECK, *map(str, Stat), *dice))
    power = Power.WEAK if price == actions.CHECK else Power.POWERFUL if price in dice else Power.MODERATE
    table.emit(events.Cast(caster.id, name, power))
    await actions.pay(table, caster.id, price, "the ritual")
