"""Spiralis as the rest of the program sees it."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from companion.content import Temper, read, term
from companion.display import Correction, Fact, Question, Sheet, Topic
from companion.engine import Answer, Choose, Event, Luck, Roll, Setup
from companion.errors import CompanionError
from companion.game import Game, Orders
from companion.narration.brief import Brief, Memory
from companion.narration.phrases import Phrases
from companion.spiralis import imagining, library, party
from companion.spiralis.events import EVENTS, Renamed
from companion.spiralis.orders import ORDERS, routine
from companion.spiralis.rules import SpiralisRules
from companion.spiralis.terms import MAX_INVESTIGATORS, Profession
from companion.spiralis.view import Secrets, SpiralisTable, View
from companion.spiralis.words import facts, host, naming, questions, sheets, teller


@cache
def _topics() -> dict[str, Topic]:
    return read(library.CONTENT / "rules.toml", dict[str, Topic])


class Spiralis(SpiralisRules, Game[View, Secrets]):
    id = "spiralis"
    name = "Spiralis"
    host_title = "Keeper"
    events = EVENTS
    orders = ORDERS
    looks = sheets.LOOKS

    def prepare(self, setup: Setup, packs: Sequence[Path] = ()) -> Setup:
        if len(setup.squad) > MAX_INVESTIGATORS:
            raise CompanionError(f"A case takes at most {MAX_INVESTIGATORS} Investigators, not {len(setup.squad)}.")
        if setup.house_rules:
            raise CompanionError("Spiralis has no house rules. For an easier or harder case, use --mc kind or cruel.")
        if setup.own_story and not setup.hosted:
            raise CompanionError("A case of your own needs you in the Keeper's seat: see `companion run`.")
        return replace(
            setup,
            squad=tuple(term(word, Profession, "a profession").value for word in setup.squad),
            temper=term(setup.temper, Temper, "a kind of Keeper").value,
            packs=tuple(path.name for path in packs),
            material=None if setup.own_story else library.prepare(setup.seed, library.brought(packs), setup.avoid),
        )

    def question(self, view: View, request: Choose | Roll, orders: Orders) -> Question:
        return questions.question(view, request, orders)

    def routine(self, view: View, request: Choose, orders: Orders) -> Answer | None:
        return routine(view, request, orders)

    def seats(self, view: View) -> dict[str, str]:
        """A seat goes by the name of whoever held it last."""
        held = {each.seat: each.name for each in view.party if not each.removed or each.seat in view.vacant}
        return held if view.party else {party.FIRST_SEAT: "the first Investigator"}

    def fact(self, view: View, event: Event) -> Fact | None:
        return facts.fact(view, event)

    def title(self, view: View) -> str:
        return view.title or self.name

    def progress(self, view: View) -> str:
        return naming.progress(view)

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
        return teller.memory(view)

    def closer_look(self, view: View, phrases: Phrases) -> str:
        return teller.closer_look(view, phrases)

    def people(self, view: View) -> dict[str, str]:
        return {each.id: each.name for each in view.party}

    def renamed(self, view: View, person: str, name: str, pronouns: str) -> Event:
        investigator = view.investigator(person)
        return Renamed(person, investigator.name, name, pronouns or investigator.pronouns)

    def corrections(self, view: View, settled: bool) -> list[Correction]:
        return host.corrections(view, settled)

    def corrected(self, view: View, correction: Correction, value: str) -> Event:
        return host.corrected(correction, value)

    def host_question(self, table: SpiralisTable, request: Choose | Roll) -> Question:
        return host.question(table, request)

    def secret_fact(self, table: SpiralisTable, event: Event) -> Fact | None:
        return None  # the truth is fixed before play, so nothing happens in secret

    def secrets(self, table: SpiralisTable) -> list[Sheet]:
        return host.secrets(table)

    def imagine(self, view: View, luck: Luck) -> Secrets:
        return imagining.imagine(view, luck)


GAME = Spiralis()
