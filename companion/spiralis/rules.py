"""Spiralis for the engine: the table, and which beat comes next."""

from collections.abc import Coroutine
from typing import Any

import msgspec

from companion.content import Temper
from companion.engine import Answer, Choose, Luck, Rules, Setup, Table, Written
from companion.spiralis import between, bots, calls, events, finale, investigation, keeper, party, turns
from companion.spiralis.mystery import Mystery
from companion.spiralis.terms import Kind, Outcome, Phase, Profession, Riddle
from companion.spiralis.view import Secrets, SpiralisTable, View

_SETTLE = {
    Kind.CLUE: investigation.settle_clue,
    Kind.PERIL: investigation.settle_peril,
    Kind.RUMOR: between.settle_rumor,
    Kind.STRUGGLE: finale.settle_struggle,
    Kind.REMEDY: finale.settle_remedy,
}


class SpiralisRules(Rules[View, Secrets]):
    def new_table(self, setup: Setup) -> SpiralisTable:
        material = setup.material
        mystery = msgspec.convert(material, Mystery) if isinstance(material, dict) else material
        return Table(View(), Secrets(setup, mystery))

    def beat(self, table: SpiralisTable) -> Coroutine[Any, Any, None]:
        view = table.view
        if not view.title:
            return _open_case(table)
        if not view.party:
            return party.gather(table)
        if investigator := party.spent(view):
            return party.remove(table, investigator)
        if view.verdict:
            return finale.reveal(table) if view.closed else finale.close(table)
        if view.vacant:
            return party.succeed(table)
        if view.own_story:
            return calls.call(table)
        if not view.riddles:
            return _begin(table)
        if view.live_tasks:
            return _turn(table)
        return _IDLE[view.phase](table)

    def ending(self, view: View) -> str | None:
        return view.ending

    def host(self, table: SpiralisTable, request: Choose, luck: Luck) -> Answer:
        return keeper.decide(table.view, request, luck)

    def bot(self, view: View, request: Choose) -> Answer:
        return bots.careful(view, request)


# What follows in each phase once there is nothing to roll for.
_IDLE = {
    Phase.SCENE: investigation.leave,
    Phase.BETWEEN: between.choose_next,
    Phase.THEORY: finale.theorize,
    Phase.FINALE: finale.step,
}


async def _open_case(table: SpiralisTable) -> None:
    setup, mystery = table.secrets.setup, table.secrets.prepared
    options = (tuple(map(Profession, setup.squad)), Temper(setup.temper), setup.hosted, setup.own_story)
    if mystery:
        case = mystery.case
        story = (case.name, case.clock, case.setting, case.opening, case.motives)
        table.emit(events.CaseOpened(*story, *options, case.victim))
    else:
        table.emit(events.CaseOpened(setup.premise or "The Keeper's Case", "Doom", "", "", (), *options))


async def _begin(table: SpiralisTable) -> None:
    investigation.pose(table, Riddle.WHO)
    investigation.open_lead(table, table.secrets.mystery.case.place[0].id)


async def _turn(table: SpiralisTable) -> None:
    view = table.view
    move = await Choose("move", view.spotlight.seat, turns.moves(view), writable=True)
    if move == turns.LEAVE:
        await investigation.leave(table)
    elif move == turns.PASS:
        table.emit(events.Passed())
    elif move == turns.CALL:
        await calls.call(table)
    elif result := await (turns.improvise(table, move) if isinstance(move, Written) else turns.attempt(table, move)):
        if result.task:
            await _SETTLE[result.task.kind](table, result.task, result)
        else:
            kind = {Outcome.FAILURE: "failed", Outcome.MIXED: "cost"}.get(result.outcome, "done")
            table.emit(events.Passage(kind))
            await investigation.consequences(table, result, deed=True)
        if view.phase is not Phase.FINALE:
            investigation.dismiss_ally(table)
