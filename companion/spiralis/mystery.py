"""A mystery: one case frame with its truth fixed."""

import re
from collections.abc import Sequence
from typing import TypeVar

from companion.content import Content
from companion.engine import Luck
from companion.spiralis.material import Answer, Case, Clue, Entity, Finding, Reason, Remedy, Site, Suspect
from companion.spiralis.terms import Pronoun, Riddle

A = TypeVar("A", bound=Answer)

RUMORS = 2
TRUTH_SLOTS = ("who", "what", "where", "he", "him", "his")
_SENTENCE_START = re.compile(r"""(^["“]?|[.!?]["”]? | ["“])$""")


def fill(text: str, **slots: str) -> str:
    """Put words in {slots}, with a capital where a sentence starts. What goes in is never read as a slot."""

    def words(match: re.Match[str]) -> str:
        found = slots.get(match[1].lower(), match[0])
        return found[:1].upper() + found[1:] if _SENTENCE_START.search(text, 0, match.start()) else found

    return re.sub(r"\{(\w+)\}", words, text)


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


def assemble(case: Case, luck: Luck) -> Mystery:
    """Each riddle's answer is drawn on its own, so solving one says nothing about another."""
    truth = {riddle: luck.pick(case.answers(riddle)).id for riddle in Riddle}
    talked_about = luck.shuffled(suspect.id for suspect in case.suspect if suspect.rumor)
    return Mystery(case, truth, tuple(talked_about[:RUMORS]))
