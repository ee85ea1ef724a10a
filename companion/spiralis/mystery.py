"""A mystery: one case frame with its truth fixed."""

import random
from collections.abc import Sequence
from typing import TypeVar

from companion.content import Content
from companion.spiralis.material import Answer, Case, Clue, Entity, Finding, Reason, Remedy, Site, Suspect
from companion.spiralis.terms import Pronoun, Riddle

T = TypeVar("T")
A = TypeVar("A", bound=Answer)

RUMORS = 2
TRUTH_SLOTS = ("who", "what", "where", "he", "him", "his")


def fill(text: str, **slots: str) -> str:
    """Put words in {slots}, with a capital where a sentence starts. What goes in is never read as a slot."""
    first, *parts = text.split("{")
    for part in parts:
        slot, brace, rest = part.partition("}")
        if not brace or slot.lower() not in slots:
            first += "{" + part
            continue
        words = slots[slot.lower()]
        starts = not first or first.endswith((". ", "! ", "? ", '." ', ' "')) or first == '"'
        first += (words[:1].upper() + words[1:] if starts and slot.lower() != "name" else words) + rest
    return first


class Mystery(Content, frozen=True):
    """Everything the Keeper has prepared for one game. A save holds it whole."""

    case: Case
    truth: dict[Riddle, str]
    rumors: tuple[str, ...] = ()  # the suspects who get talked about, drawn with no regard to guilt

    def _true(self, riddle: Riddle, answers: Sequence[A]) -> A:
        return next(answer for answer in answers if answer.id == self.truth[riddle])

    def answer(self, riddle: Riddle) -> Answer:
        return self._true(riddle, self.case.answers(riddle))

    @property
    def culprit(self) -> Suspect:
        return self._true(Riddle.WHO, self.case.suspect)

    @property
    def entity(self) -> Entity:
        return self._true(Riddle.WHAT, self.case.entity)

    @property
    def reason(self) -> Reason:
        return self._true(Riddle.WHY, self.case.reason)

    @property
    def site(self) -> Site:
        return self._true(Riddle.WHERE, self.case.site)

    @property
    def remedy(self) -> Remedy:
        return self._true(Riddle.HOW, self.case.remedy)

    def finding(self, clue: Clue) -> Finding:
        return clue.finding_for(self.truth[clue.about])

    def told(self, text: str) -> str:
        """A passage from the finale or after it, with the truth in its slots."""
        who = self.culprit.name
        he, him, his = {
            Pronoun.HE: ("he", "him", "his"),
            Pronoun.SHE: ("she", "her", "her"),
            None: (who, who, f"{who}'s"),
        }[self.culprit.pronoun]
        return fill(text, who=who, what=self.entity.name, where=self.site.name, he=he, him=him, his=his)


def assemble(cases: Sequence[Case], seed: int) -> Mystery:
    """Each riddle's answer is drawn on its own, so solving one says nothing about another."""
    chance = random.Random(f"mystery:{seed}")

    def pick(items: Sequence[T]) -> T:
        return items[int(chance.random() * len(items))]  # only random() is stable across Python versions

    case = pick(cases)
    truth = {riddle: pick(case.answers(riddle)).id for riddle in Riddle}
    talked_about = sorted((suspect.id for suspect in case.suspect if suspect.rumor), key=lambda _: chance.random())
    return Mystery(case, truth, tuple(talked_about[:RUMORS]))
