"""The built-in narrator. The case supplies most of the words; `lines.toml` joins them and fills the gaps."""

import re
from collections.abc import Sequence
from functools import cache

from companion.content import Prose, at_level, read
from companion.engine import Event
from companion.narration.brief import Brief, Line, Memory, Person
from companion.narration.phrases import Phrases, capital, fill, sentence
from companion.narration.topics import mentions
from companion.spiralis import events as e
from companion.spiralis.library import CONTENT
from companion.spiralis.pools import NAME
from companion.spiralis.terms import ALLY, Depth, Ending, Outcome, Phase, Riddle, Stat, pronouns
from companion.spiralis.view import Evidence, Investigator, View
from companion.spiralis.words import naming
from companion.spiralis.words.naming import uncapital

FIXED = "fixed"
# Passages that open a paragraph, with its kind. The rest run on from the one before.
_OPENS = {
    "peril": "threat",
    "fled": "scene",
    "accusing": "scene",
    "bound": "area",
    "redirected": "area",
    "unmasked": "threat",
    "coming": "threat",
    "too-late": "threat",
    "held": "threat",
}
_SETBACKS = ("lost", "failed", "fails", "rebuffed", "outdone", "overpowered", "repulsed", "repulsed-again")


@cache
def stock_lines() -> dict[str, tuple[Prose, ...]]:
    return read(CONTENT / "lines.toml", dict[str, tuple[Prose, ...]])


class _Teller:
    def __init__(self, view: View, phrases: Phrases) -> None:
        self.view = view
        self.phrases = phrases
        self.paragraphs: list[tuple[str, bool, list[Line]]] = []
        self.harm: dict[tuple[str, Stat], int] = {}  # told after the deed that caused it
        self.missed = False
        self.after_omen = False
        self.crowded = False  # a helper or a rival has come between the deed and what it finds

    def briefs(self, events: Sequence[Event]) -> list[Brief]:
        for event in events:
            self.tell(event)
        self.tell_harm()
        return [
            Brief(kind, tuple(lines), tuple(line.text for line in lines), matters, self.missed and kind == "action")
            for kind, matters, lines in self.paragraphs
            if lines
        ]

    def paragraph(self, kind: str, matters: bool = False) -> None:
        self.paragraphs.append((kind, matters, []))

    def add(self, text: str, fact: str = "", about: str = "") -> None:
        if not self.paragraphs:
            self.paragraph("action")
        if text:
            self.paragraphs[-1][2].append(Line(text, fact, about))

    def stock(self, kind: str, **slots: str) -> str:
        return self.words(self.phrases.pick(stock_lines().get(kind, ()), **slots))

    def words(self, prose: Prose) -> str:
        """A case's own passage, less any sentence on a topic that the player keeps out."""
        text, avoid = at_level(prose, self.phrases.limits.gore), self.phrases.limits.avoid
        if not mentions(text, avoid):
            return text
        return " ".join(part for part in re.split(r"(?<=[.!?]) |(?<=[.!?]\") ", text) if not mentions(part, avoid))

    def tell(self, event: Event) -> None:
        view = self.view
        match event:
            case e.CaseOpened(opening=opening):
                self.paragraph("opening")
                self.add(self.words(opening), FIXED)
            case e.Joined(name=name, profession=profession, motive=motive) if not view.own_story:
                self.paragraph("opening")
                how = "ally-succeeds" if event.was_ally else "succeeds" if event.succeeds else "introduced"
                if how == "introduced" and event.who != view.party[0].id:
                    how = "introduced-too"
                calling = f"{'an' if profession[:1].lower() in 'aeiou' else 'a'} {profession}"
                self.add(self.stock(how, name=name, calling=calling, last=view.name(event.succeeds)), FIXED)
                self.add(sentence(self.words(motive)), FIXED)
            case e.RiddlePosed(posed=posed, intro=intro):
                self.tell_harm()
                self.paragraph("discovery")
                self.add(f"{self.words(intro)} {self.words(posed.ask)}".strip(), FIXED)
                for each in posed.candidates:
                    self.paragraph("discovery")
                    label = ", ".join(filter(None, (each.name, each.role)))
                    self.add(f"{sentence(label)} {self.words(each.known)}".strip(), FIXED)
            case e.SceneOpened(scene):
                self.paragraph("area", matters=True)
                self.add(self.words(scene.arrival))
            case e.Met(person, text):
                self.tell_harm()
                self.paragraph("scene")
                self.add(self.words(text) or self.stock("met", about=person.name))
            case e.Tried(who, approach=approach, do=do, clue=clue):
                self.paragraph("action")
                # An approach may call its clue "it", so the clue is named first.
                how = ("turn-to" if clue else "try") + ("-alone" if len(view.living) == 1 else "")
                if approach >= 0:
                    self.add(self.stock(how, name=view.name(who), about=clue, do=uncapital(do).rstrip(".")))
                elif clue:  # the player has just told the deed
                    self.add(self.stock("own-way", about=clue))
            case e.Helped(who, name, lines):
                self.crowded = True
                self.add((who == ALLY and self.phrases.pick(lines)) or self.stock("helps", name=name))
            case e.Rolled(outcome=outcome):
                self.missed |= outcome is Outcome.FAILURE
            case e.ClueRead(clue, again) if clue.about:
                self.tell_clue(clue, again)
            case e.Passage("aside"):
                self.paragraph("discovery")
                self.add(_detail(view, self.phrases) or self.stock("aside"))
            case e.Passage(kind, text, about):
                if kind in _OPENS:
                    self.tell_harm()
                    self.paragraph(_OPENS[kind], matters=kind in ("peril", "bound", "redirected", "coming"))
                self.missed |= kind in _SETBACKS
                self.crowded |= kind in ("beaten", "outdone")
                self.add(self.words(text) or self.stock(kind, about=about, do=uncapital(about)))
            case e.Checked(who, stat, was=was, level=level) if level < was:
                self.harm[who, stat] = level
            case e.LevelLost(who, stat, level):
                self.harm[who, stat] = level
            case _:
                self.tell_aside(event)

    def tell_aside(self, event: Event) -> None:
        view = self.view
        match event:
            case e.Removed(who, stat, epilogue):
                name = view.name(who)
                self.paragraph("death", matters=True)
                text = fill(self.words(epilogue), {"name": name})
                text = text if name in text else f"{name} is {naming.FATES[stat]}. {text}".strip()
                self.add(text, "death" if stat is Stat.STAMINA else "out", name)
            case e.AllyJoined(name=name, text=text):
                self.paragraph("scene")
                self.add(self.words(text) or self.stock("ally-joins", about=name))
            case e.AllyLeft(name, text):
                self.tell_harm()
                self.paragraph("scene")
                self.add(self.words(text) or self.stock("ally-leaves", about=name))
            case e.FinaleBegan():
                who, what, _, where, how = (view.riddles[riddle].name(view.theory[riddle]) for riddle in Riddle)
                self.paragraph("scene")
                self.add(self.stock("theory", who=who, what=what, where=where, how=uncapital(how)), FIXED)
            case e.Omen(text):
                self.after_omen = True
                self.paragraph("threat", matters=True)
                self.add(self.words(text))
            case e.RumorHeard(rumor):
                self.tell_harm()
                self.paragraph("discovery")
                self.add(f"{self.stock('rumor')} {self.words(rumor.text)}", FIXED)
            case e.Pressed(name=name):
                self.paragraph("scene")
                self.add(self.stock("pressed", about=name))
            case e.TomeFound(spell):
                self.paragraph("discovery")
                self.add(self.stock("tome", tome=spell.tome, ritual=spell.name, time=spell.time), FIXED)
            case e.ToolsFound(ritual, tools):
                self.add(self.stock("tools" if ritual in view.spells else "odd-tools", tools=tools), FIXED)
            case e.Cast(who, ritual, text=text) if not view.own_story:
                self.paragraph("action", matters=True)
                self.add(self.words(text) or self.stock("cast", name=view.name(who), about=ritual))
            case e.DieLost(who, die):
                self.add(self.stock(f"lost-{die}", name=view.name(who)), "hurt", view.name(who))
            case e.TookTheLead(who):
                self.add(self.stock("leads", name=view.name(who)))
            case e.Closed(ending, text):
                self.paragraph("ending", matters=True)
                self.add(self.words(text))
                if ending is not Ending.LOST and not view.own_story:
                    self.tell_afterward()
            case e.Solved(solution):
                self.paragraph("ending")
                name = solution.name if solution.riddle is not Riddle.HOW else uncapital(solution.name)
                self.add(self.words(solution.story) or self.stock(f"truth-{solution.riddle}", about=name), FIXED)

    def tell_afterward(self) -> None:
        """What the case leaves each survivor with: the mark of the Stat that it wore down most."""
        self.paragraph("ending")
        for each in self.view.living:
            stat = min(Stat, key=lambda stat: each.levels[stat] / each.dice[stat])
            worn = each.levels[stat] < each.dice[stat]
            kind = "nameless" if NAME in each.lost_dice else stat if worn else "whole"
            self.add(self.phrases.fresh(stock_lines()[f"after-{kind}"], name=each.name), FIXED)

    def tell_clue(self, clue: Evidence, again: bool) -> None:
        if self.crowded and clue.depth is not Depth.LOST:
            self.paragraph("discovery")
        if not again:
            self.add(self.words(clue.bare), FIXED)
        if clue.depth is Depth.BARE:
            self.add(self.stock("no-more" if again else "bare"))
        finding = self.words(clue.finding)
        # Evidence that the player's limits have cut short is still owed to them.
        whole = finding == at_level(clue.finding, self.phrases.limits.gore)
        self.add(finding if whole else f"{finding} {self.words(clue.means)}".strip(), FIXED)
        if cosmic := self.words(clue.cosmic):
            self.paragraph("discovery", matters=True)
            self.add(cosmic)

    def tell_harm(self) -> None:
        harm, self.harm = self.harm, {}
        if self.after_omen:  # it falls on everyone, so it is told once
            for stat in {stat for _, stat in harm}:
                self.add(self.stock(f"toll-{stat}"), FIXED)
            return
        if harm:
            self.paragraph("action")
        for (who, stat), level in harm.items():
            # At 1 the closing scene follows, and the finale has no time for gossip.
            if level > 1 and not (stat is Stat.STANDING and self.view.phase is Phase.FINALE):
                name, kind = self.view.name(who), f"{stat}-{'low' if level <= 3 else 'high'}"
                whom, whose = ("you", "your") if len(self.view.living) == 1 else (name, f"{name}'s")
                self.add(self.phrases.fresh(stock_lines()[kind], whom=whom, whose=whose), "hurt", name)


def briefs(view: View, events: Sequence[Event], phrases: Phrases) -> list[Brief]:
    return _Teller(view, phrases).briefs(events)


def _detail(view: View, phrases: Phrases) -> str:
    return phrases.fresh(view.scenes[-1].closer if view.scenes and view.phase is Phase.SCENE else ())


def closer_look(view: View, phrases: Phrases) -> str:
    return _detail(view, phrases) or phrases.pick(stock_lines()["nothing-more"]) or "You find nothing more."


def _investigator(each: Investigator) -> Person:
    if each.removed is Stat.STAMINA:
        return Person(each.name, each.profession, each.pronouns, fate="died on the case")
    if each.removed:
        return Person(each.name, f"{each.profession}, {naming.FATES[each.removed]}", each.pronouns, out=True)
    return Person(each.name, each.profession, each.pronouns, played=True)


def _absent(role: str) -> str:
    """So that a model mentions them without bringing them in."""
    return ", ".join(filter(None, (role, "met elsewhere")))


def _cast(view: View) -> tuple[Person, ...]:
    """Everyone the players have heard of, once each."""
    cast = [_investigator(each) for each in view.party]
    here = view.scenes[-1].name if view.scenes and view.phase is Phase.SCENE else None
    if ally := view.ally:
        cast.append(Person(ally.name, ally.role, ally.pronouns, ally.manner))
    for each in reversed(view.met):
        role = each.role if each.place == here else _absent(each.role)
        cast.append(Person(each.name, role, each.pronouns, each.manner))
    if suspects := view.riddles.get(Riddle.WHO):
        cast += [Person(each.name, _absent(each.role), each.pronouns) for each in suspects.candidates]
    if victim := view.victim:
        cast.append(Person(victim.name, victim.role, pronouns(victim.pronoun), fate=victim.fate))
    first: dict[str, Person] = {}
    for person in cast:
        first.setdefault(person.name, person)
    return tuple(first.values())


def memory(view: View) -> Memory:
    here = view.scenes[-1].arrival if view.scenes and view.phase is Phase.SCENE else ""
    found = (clue for clue in view.clues.values() if clue.bare or clue.finding)
    return Memory(
        f"a cosmic-horror mystery{f', set in {view.setting}' if view.setting else ''}",
        naming.mild(view.opening) or view.title,
        tuple(scene.name for scene in view.scenes if scene.name),
        naming.mild(here),
        tuple(f"{capital(clue.name)}: {naming.mild(clue.finding or clue.bare)}" for clue in found),
        _cast(view),
    )
