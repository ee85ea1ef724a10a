"""Everything that can happen in a case. Each event carries its own words and results."""

from companion.content import Prose, Temper
from companion.engine import Event
from companion.spiralis.material import Victim
from companion.spiralis.pools import Hand
from companion.spiralis.terms import ALLY, Ending, Outcome, Phase, Power, Profession, Riddle, Stat
from companion.spiralis.view import (
    Acquaintance,
    Companion,
    Evidence,
    Investigator,
    Lead,
    Posed,
    Rumor,
    Scene,
    Solution,
    Spell,
    Task,
    View,
)

# The table and its people


class CaseOpened(Event, frozen=True):
    title: str
    clock: str
    setting: str = ""
    opening: Prose = ""
    motives: tuple[str, ...] = ()
    squad: tuple[Profession, ...] = ()
    temper: Temper = Temper.FAIR
    hosted: bool = False
    own_story: bool = False
    victim: Victim | None = None

    def apply(self, view: View) -> None:
        for field in self.__struct_fields__:
            setattr(view, field, getattr(self, field))


class Joined(Event, frozen=True):
    who: str
    seat: str
    name: str
    pronouns: str
    profession: str
    expertise: Profession
    dice: dict[Stat, int]
    motive: str = ""
    succeeds: str = ""
    was_ally: bool = False

    def apply(self, view: View) -> None:
        sheet = (self.name, self.pronouns, self.profession, self.expertise, self.dice, dict(self.dice), self.motive)
        view.party.append(Investigator(self.who, self.seat, *sheet))
        if self.succeeds:
            view.vacant.remove(self.seat)
        if self.was_ally:
            view.ally = None


class SeatClosed(Event, frozen=True):
    seat: str

    def apply(self, view: View) -> None:
        view.vacant.remove(self.seat)


class Renamed(Event, frozen=True):
    who: str
    was: str
    name: str
    pronouns: str

    def apply(self, view: View) -> None:
        investigator = view.investigator(self.who)
        investigator.name, investigator.pronouns = self.name, self.pronouns


class Removed(Event, frozen=True):
    who: str
    stat: Stat
    epilogue: Prose

    def apply(self, view: View) -> None:
        investigator = view.investigator(self.who)
        investigator.removed, investigator.epilogue = self.stat, self.epilogue
        view.vacant.append(investigator.seat)


class Passed(Event, frozen=True):
    """The spotlight moves on."""

    def apply(self, view: View) -> None:
        view.turn += 1


class TookTheLead(Event, frozen=True):
    who: str

    def apply(self, view: View) -> None:
        view.leader_id = self.who


class AllyJoined(Event, frozen=True):
    name: str
    role: str
    manner: str
    expertise: Profession
    helps: tuple[str, ...]
    favors: int
    text: str
    pronouns: str

    def apply(self, view: View) -> None:
        view.ally = Companion(self.name, self.role, self.manner, self.expertise, self.helps, self.favors, self.pronouns)


class Helped(Event, frozen=True):
    who: str
    name: str
    lines: tuple[str, ...] = ()

    def apply(self, view: View) -> None:
        if self.who != ALLY:
            view.investigator(self.who).has_helped = True
        elif view.ally:
            view.ally.favors -= 1


class AllyLeft(Event, frozen=True):
    name: str
    text: str

    def apply(self, view: View) -> None:
        if ally := view.ally:
            view.met.append(Acquaintance(ally.name, ally.role, ally.manner, "no longer with you", ally.pronouns))
        view.ally = None


# Dice


class Rolled(Event, frozen=True):
    what: str
    hands: tuple[Hand, ...]
    outcome: Outcome
    failure: int = 0
    failure_face: int = 0


class Contested(Event, frozen=True):
    what: str
    hands: tuple[Hand, ...]
    against: Hand
    winner: str  # empty for a tie


class TieBroken(Event, frozen=True):
    winner: str


class Vetoed(Event, frozen=True):
    who: str
    failure: int


class Checked(Event, frozen=True):
    who: str
    stat: Stat
    face: int
    was: int
    level: int
    why: str

    def apply(self, view: View) -> None:
        view.investigator(self.who).levels[self.stat] = self.level


class LevelLost(Event, frozen=True):
    who: str
    stat: Stat
    level: int
    why: str

    def apply(self, view: View) -> None:
        view.investigator(self.who).levels[self.stat] = self.level


class DieLost(Event, frozen=True):
    who: str
    die: str

    def apply(self, view: View) -> None:
        view.investigator(self.who).lost_dice.add(self.die)


# The clock


class ClockSet(Event, frozen=True):
    limit: int

    def apply(self, view: View) -> None:
        view.limit = self.limit


class ClockMoved(Event, frozen=True):
    change: int
    doom: int
    why: str

    def apply(self, view: View) -> None:
        view.doom = self.doom


class Omen(Event, frozen=True):
    text: Prose

    def apply(self, view: View) -> None:
        view.omens += 1


# Scenes


class SceneOpened(Event, frozen=True):
    scene: Scene

    def apply(self, view: View) -> None:
        view.phase = Phase.SCENE
        view.scenes.append(self.scene)
        view.leads = [lead for lead in view.leads if lead.id != self.scene.place]
        for investigator in view.party:
            investigator.has_helped = False


class SceneClosed(Event, frozen=True):
    def apply(self, view: View) -> None:
        view.phase, view.tasks, view.tried = Phase.BETWEEN, [], {}


class Met(Event, frozen=True):
    person: Acquaintance
    text: str
    rival: bool = False

    def apply(self, view: View) -> None:
        view.met.append(self.person)
        view.rival_met |= self.rival


class Passage(Event, frozen=True):
    """A piece of the case's own prose. If the case has none, the narrator has stock lines for the kind."""

    kind: str
    text: Prose = ""
    about: str = ""


class Said(Event, frozen=True):
    """A player's or a human Keeper's own words."""

    text: str
    who: str = ""  # empty for the Keeper


class TaskSet(Event, frozen=True):
    task: Task

    def apply(self, view: View) -> None:
        view.tasks.append(self.task)


class Tried(Event, frozen=True):
    who: str
    task: str
    approach: int  # -1 for the player's own
    do: str
    clue: str = ""  # its name, if the task is one

    def apply(self, view: View) -> None:
        view.turn += 1
        view.tried.setdefault(self.task, []).append(self.approach)


class TaskClosed(Event, frozen=True):
    task: str

    def apply(self, view: View) -> None:
        view.tasks = [task for task in view.tasks if task.id != self.task]
        view.tried.pop(self.task, None)


# The casebook


class RiddlePosed(Event, frozen=True):
    riddle: Riddle
    posed: Posed
    intro: str

    def apply(self, view: View) -> None:
        view.riddles[self.riddle] = self.posed


class ClueRead(Event, frozen=True):
    clue: Evidence
    again: bool = False  # its bare version has been told already

    def apply(self, view: View) -> None:
        view.clues[self.clue.name] = self.clue


class LeadOpened(Event, frozen=True):
    lead: Lead

    def apply(self, view: View) -> None:
        view.leads.append(self.lead)


class RumorHeard(Event, frozen=True):
    rumor: Rumor

    def apply(self, view: View) -> None:
        view.rumors.append(self.rumor)


class Pressed(Event, frozen=True):
    suspect: str
    name: str

    def apply(self, view: View) -> None:
        view.pressed.append(self.suspect)


class TomeFound(Event, frozen=True):
    spell: Spell

    def apply(self, view: View) -> None:
        view.spells[self.spell.name] = self.spell


class ToolsFound(Event, frozen=True):
    ritual: str
    tools: str

    def apply(self, view: View) -> None:
        view.tools[self.ritual] = self.tools


class Cast(Event, frozen=True):
    who: str
    ritual: str
    power: Power
    text: Prose = ""

    def apply(self, view: View) -> None:
        view.cast.append(self.ritual)


# The end


class TheoryOpened(Event, frozen=True):
    again: bool = False

    def apply(self, view: View) -> None:
        view.phase, view.to_name = Phase.THEORY, list(Riddle)


class Named(Event, frozen=True):
    riddle: Riddle
    answer: str

    def apply(self, view: View) -> None:
        view.theory[self.riddle] = self.answer
        view.to_name.remove(self.riddle)


class TheoryShelved(Event, frozen=True):
    def apply(self, view: View) -> None:
        view.phase = Phase.BETWEEN


class FinaleBegan(Event, frozen=True):
    def apply(self, view: View) -> None:
        view.phase = Phase.FINALE


class Judged(Event, frozen=True):
    riddle: Riddle
    guess: str
    right: bool

    def apply(self, view: View) -> None:
        view.judged.setdefault(self.riddle, self.right)
        if self.riddle is Riddle.HOW:
            view.remedies[self.guess] = self.right


class Settled(Event, frozen=True):
    ending: Ending

    def apply(self, view: View) -> None:
        view.verdict, view.tasks = self.ending, []


class Closed(Event, frozen=True):
    ending: Ending
    text: Prose = ""

    def apply(self, view: View) -> None:
        view.closed = True
        if view.own_story:
            view.ending = self.ending


class TruthOpened(Event, frozen=True):
    """The five `Solved` events follow, and the last of them ends the game."""


class Solved(Event, frozen=True):
    solution: Solution

    def apply(self, view: View) -> None:
        view.solutions.append(self.solution)
        if len(view.solutions) == len(Riddle):
            view.ending = view.verdict


class Corrected(Event, frozen=True):
    """A human Keeper sets `doom`, `favors`, or an Investigator's Stat, `name` die or `profession` die."""

    what: str
    value: int
    label: str
    who: str = ""

    def apply(self, view: View) -> None:
        if self.what == "doom":
            view.doom = self.value
        elif self.what == "favors" and view.ally:
            view.ally.favors = self.value
        elif self.what in tuple(Stat):
            view.investigator(self.who).levels[Stat(self.what)] = self.value
        elif self.value:
            view.investigator(self.who).lost_dice.discard(self.what)
        else:
            view.investigator(self.who).lost_dice.add(self.what)


EVENTS = {name: kind for name, kind in list(globals().items()) if Event in getattr(kind, "__bases__", ())}
