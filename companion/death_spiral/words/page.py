"""The built-in narrator's page: paragraphs under way, and the names and stock lines that fill them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from companion.content import Prose, read
from companion.death_spiral.events.squad import Killed
from companion.death_spiral.material import Area
from companion.death_spiral.missions import CONTENT
from companion.death_spiral.state import Soldier, View
from companion.death_spiral.words.naming import place
from companion.engine import Event
from companion.narration.brief import Brief, Line
from companion.narration.phrases import Phrases, capital

PRONOUNS = {"he": ("him", "his"), "she": ("her", "her"), "they": ("them", "their")}
_SLOT = re.compile(r"\{(\w+)\}")
_CROWD = re.compile(
    r"\b(of|in|among|into|through|inside|across|between) \{team\}(?!'s)"
    r"|\{team\}.*\b(their|theirs|them|they|its|each|every\w*|all|nobody|anyone|scatters)\b"
)
_LONG = 330
# A paragraph takes the kind of the weightiest thing in it.
_WEIGHT = ("action", "lull", "discovery", "threat", "area", "scene", "opening", "death", "ending")


@cache
def stock_lines() -> dict[str, tuple[Prose, ...]]:
    return read(CONTENT / "lines.toml", dict[str, tuple[Prose, ...]])


def fitting(lines: Iterable[Prose], slots: dict[str, str]) -> list[Prose]:
    """The lines whose slots can all be filled, less those that need a crowd if {team} is one person."""
    alone = "team" in slots and slots["team"] == slots.get("leader")
    return [
        line
        for line in lines
        if not isinstance(line, str)
        or (all(slots.get(slot.lower()) for slot in _SLOT.findall(line)) and not (alone and _CROWD.search(line)))
    ]


class Page:
    def __init__(self, view: View, events: Sequence[Event], phrases: Phrases) -> None:
        self.view = view
        self.phrases = phrases
        self.briefs: list[Brief] = []
        self.area = view.areas[-1] if view.areas else Area("the landing")
        # The view is from after the events, so a leader who dies in them must be put back for the earlier ones.
        self.leaders = {team.id: team.leader for team in view.teams.values()}
        self.dying = [view.soldiers[event.soldier] for event in events if isinstance(event, Killed)]
        self.leaders.update({dead.team: dead for dead in reversed(self.dying) if dead.rank})
        self._start()

    def _start(self) -> None:
        self._lines: list[Line] = []
        self._facts: list[str] = []
        self._kind, self._matters, self.missed = _WEIGHT[0], False, False

    def end_paragraph(self) -> None:
        if self._lines:
            self.briefs.append(Brief(self._kind, tuple(self._lines), tuple(self._facts), self._matters, self.missed))
        self._start()

    def breathe(self) -> None:
        """Start a new paragraph if this one has grown long."""
        if sum(len(line.text) for line in self._lines) > _LONG:
            self.end_paragraph()

    def mark(self, kind: str, matters: bool = True) -> None:
        self._kind = max(self._kind, kind, key=_WEIGHT.index)
        self._matters |= matters

    def add(self, text: str, plain: str | None = None, fact: str = "", about: str = "") -> None:
        """`plain` is what a model is told of it: by default the same words. It stands in for a fact with no line."""
        plain = text if plain is None else capital(plain)
        if text := text or (plain if fact else ""):
            self._lines.append(Line(capital(text), fact, about, plain))
        if plain:
            self._facts.append(plain)

    def stock(self, key: str, /, **slots: str) -> str:
        """For what has to be told, even if it means a repeat."""
        return self.phrases.pick(fitting(stock_lines()[key], slots), **slots)

    def color(self, key: str, /, **slots: str) -> str:
        """For what the mechanics have already said: silence is better than a line heard lately."""
        return self.phrases.rested(fitting(stock_lines()[key], slots), **slots)

    def fresh_stock(self, key: str, /, **slots: str) -> str:
        return self.phrases.fresh(fitting(stock_lines()[key], slots), **slots)

    def of_team(self, team_id: str) -> dict[str, str]:
        """Slots for a line about a team. A lone leader has no {mate}."""
        team, leader, luck = self.view.teams[team_id], self.leaders[team_id], self.phrases.luck
        mates = [mate for mate in team.ready if mate is not leader]
        alone = not mates and not any(dead.team == team_id and not dead.rank for dead in self.dying)
        slots = {"leader": leader.name, "team": leader.name if alone else f"{leader.name}'s team"}
        if mates:
            mate = luck.pick(mates)
            slots |= {"mate": mate.name, **self._forms(mate)}
        cover = self.phrases.allowed(self.area.cover) or self.phrases.allowed(stock_lines()["cover"])
        told = " ".join(line.text for line in self._lines)
        cover = [one for one in cover if one not in told] or cover
        return slots | {"area": place(self.area.name), "cover": luck.pick(cover) if cover else ""}

    def of_soldier(self, soldier: Soldier) -> dict[str, str]:
        return {"victim": soldier.name, "name": soldier.name, "area": place(self.area.name), **self._forms(soldier)}

    def _forms(self, soldier: Soldier) -> dict[str, str]:
        them, their = PRONOUNS[soldier.pronouns]
        return {"them": them, "their": their}

    def quirk(self, one_in: int) -> None:
        """Now and then, a glimpse of a squadmate being themselves."""
        mates = [mate for team in self.view.led_teams for mate in team.ready]
        if mates and self.phrases.one_in(one_in):
            for mate in self.phrases.luck.shuffled(mates):
                if line := self.phrases.fresh([mate.quirk.moment], **self.of_soldier(mate)):
                    self.add(line)
                    return
