"""Death Spiral as the rest of the program sees it."""

from collections.abc import Coroutine, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.content import Temper, read, term
from companion.death_spiral import bot, forecast, mc, missions, rules
from companion.death_spiral.events import EVENTS
from companion.death_spiral.events.squad import Renamed
from companion.death_spiral.material import Mission
from companion.death_spiral.orders import ORDERS, routine
from companion.death_spiral.playsheets import STARTERS
from companion.death_spiral.state import Secrets, SquadTable, View
from companion.death_spiral.terms import HouseRule, Specialty
from companion.death_spiral.words import facts, host, memory, questions, sheets, teller
from companion.display import Correction, Fact, Question, Sheet, Topic
from companion.engine import Answer, Choose, Event, Luck, Roll, Setup, Table
from companion.errors import CompanionError
from companion.game import Game, Orders
from companion.narration.brief import Brief, Memory
from companion.narration.phrases import Phrases


@cache
def _topics() -> dict[str, Topic]:
    return read(missions.CONTENT / "rules.toml", dict[str, Topic])


class DeathSpiral(Game[View, Secrets]):
    id = "death-spiral"
    name = "Death Spiral"
    host_title = "MC"
    events = EVENTS
    orders = ORDERS
    looks = sheets.LOOKS

    def prepare(self, setup: Setup, packs: Sequence[Path] = ()) -> Setup:
        squad = [term(word, STARTERS, "a specialty").value for word in setup.squad]
        if twice := next((specialty for specialty in squad if squad.count(specialty) > 1), None):
            raise CompanionError(f"A squad can have each specialty once, and {twice} is there twice.")
        if setup.own_story:
            raise CompanionError("In Death Spiral, type your own area, detail or secret at any prompt that offers one.")
        return replace(
            setup,
            squad=tuple(squad),
            house_rules=tuple(sorted({term(word, HouseRule, "a house rule").value for word in setup.house_rules})),
            temper=term(setup.temper, Temper, "a kind of MC").value,
            packs=tuple(path.name for path in packs),
            material=missions.prepare(setup.seed, missions.brought(packs), setup.avoid),
        )

    def new_table(self, setup: Setup) -> SquadTable:
        house_rules = frozenset(map(HouseRule, setup.house_rules))
        view = View(house_rules, Temper(setup.temper), tuple(map(Specialty, setup.squad)))
        return Table(view, Secrets(msgspec.convert(setup.material, Mission)))

    def beat(self, table: SquadTable) -> Coroutine[Any, Any, None]:
        return rules.beat(table)

    def ending(self, view: View) -> str | None:
        return view.ending

    def host(self, table: SquadTable, request: Choose, luck: Luck) -> Answer:
        return mc.answer(table.view, request, luck)

    def bot(self, view: View, request: Choose) -> Answer:
        return bot.answer(view, request)

    def question(self, view: View, request: Choose | Roll, orders: Orders) -> Question:
        asked = questions.question(view, request, orders)
        if request.key == "specialty" and view.teams:
            return replace(asked, text=f"{forecast.deadliness(self, view)} {asked.text}")
        return asked

    def routine(self, view: View, request: Choose, orders: Orders) -> Answer | None:
        return routine(view, request, orders)

    def seats(self, view: View) -> dict[str, str]:
        return {team.id: team.leader.name for team in view.led_teams}

    def fact(self, view: View, event: Event) -> Fact | None:
        return facts.fact(view, event)

    def title(self, view: View) -> str:
        return view.orders.title if view.orders else self.name

    def progress(self, view: View) -> str:
        return sheets.progress(view)

    def status(self, view: View) -> Sheet:
        return sheets.status(view)

    def look(self, view: View, name: str) -> list[Sheet]:
        return sheets.look(view, name)

    def recap(self, view: View) -> list[str]:
        return sheets.recap(view)

    def topics(self) -> Mapping[str, Topic]:
        return _topics()

    def briefs(self, view: View, events: Sequence[Event], phrases: Phrases) -> list[Brief]:
        return teller.briefs(view, events, phrases)

    def memory(self, view: View) -> Memory:
        return memory.memory(view)

    def closer_look(self, view: View, phrases: Phrases) -> str:
        return teller.closer_look(view, phrases)

    def people(self, view: View) -> dict[str, str]:
        return {soldier.id: soldier.name for soldier in view.soldiers.values()}

    def renamed(self, view: View, person: str, name: str, pronouns: str) -> Event:
        soldier = view.soldiers[person]
        return Renamed(person, soldier.name, name, pronouns or soldier.pronouns)

    def corrections(self, view: View, settled: bool) -> list[Correction]:
        return list(host.corrections(view, settled))

    def corrected(self, view: View, correction: Correction, value: str) -> Event:
        return host.corrected(view, correction, value)

    def host_question(self, table: SquadTable, request: Choose | Roll) -> Question:
        return host.question(table, request)

    def secret_fact(self, table: SquadTable, event: Event) -> Fact | None:
        return host.secret_fact(event)

    def secrets(self, table: SquadTable) -> list[Sheet]:
        return host.secrets(table)

    def imagine(self, view: View, luck: Luck) -> Secrets:
        return missions.imagine(view, luck)


GAME = DeathSpiral()
