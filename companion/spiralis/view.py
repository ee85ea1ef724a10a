"""What the players know, and beside it the little that only the Keeper does."""

from msgspec import Struct, field

from companion.content import Prose, Temper
from companion.engine import Setup, Table
from companion.spiralis.material import Approach, Victim
from companion.spiralis.mystery import Mystery
from companion.spiralis.pools import NAME, PROFESSION, Die, Hand
from companion.spiralis.terms import ALLY, Depth, Ending, Kind, Phase, Power, Profession, Riddle, Stat


class Investigator(Struct):
    id: str
    seat: str
    name: str
    pronouns: str
    profession: str  # as the player put it
    expertise: Profession
    dice: dict[Stat, int]
    levels: dict[Stat, int]
    motive: str
    lost_dice: set[str] = field(default_factory=set)  # NAME or PROFESSION, paid for magick
    has_helped: bool = False  # in this scene
    removed: Stat | None = None
    epilogue: Prose = ""

    def hand(self, human: bool, expert: bool) -> Hand:
        sources = [source for source, applies in ((NAME, human), (PROFESSION, expert)) if applies]
        return Hand(self.id, tuple([Die(source, 6) for source in sources if source not in self.lost_dice]))

    def die(self, stat: Stat) -> Die:
        return Die(stat, self.dice[stat])


class Companion(Struct):
    """The ally, while they stay."""

    name: str
    role: str
    manner: str
    expertise: Profession
    helps: tuple[str, ...]
    favors: int
    pronouns: str


class Candidate(Struct, frozen=True, omit_defaults=True):
    """A possible answer to a riddle."""

    id: str
    name: str
    known: str
    role: str = ""
    pronouns: str = ""


class Posed(Struct, frozen=True):
    ask: str
    candidates: tuple[Candidate, ...]

    def name(self, id: str) -> str:
        return next(candidate.name for candidate in self.candidates if candidate.id == id)


class Evidence(Struct, frozen=True, omit_defaults=True):
    """A clue, as far as it has been read."""

    name: str
    place: str
    about: Riddle | None  # None for a human Keeper's own
    depth: Depth
    bare: Prose = ""
    finding: Prose = ""
    cosmic: Prose = ""
    # What a careful reader makes of the finding. Bots read `fits`; people are shown it only if they ask.
    means: str = ""
    fits: tuple[str, ...] = ()


class Lead(Struct, frozen=True):
    id: str
    name: str
    hint: str
    about: tuple[Riddle, ...]


class Rumor(Struct, frozen=True):
    suspect: str
    name: str
    text: str


class Scene(Struct, frozen=True, omit_defaults=True):
    place: str
    name: str
    arrival: Prose = ""
    closer: tuple[str, ...] = ()


class Acquaintance(Struct, frozen=True):
    name: str
    role: str
    manner: str
    place: str
    pronouns: str


class Task(Struct, frozen=True, omit_defaults=True):
    """Something to roll for."""

    id: str
    kind: Kind
    name: str
    approaches: tuple[Approach, ...]
    about: Riddle | None = None
    vital: bool = False
    failure: int = 0  # the sides of the failure die that the Keeper holds over the first try
    against: Hand | None = None


class Spell(Struct, frozen=True):
    """A ritual, as its tome describes it."""

    name: str
    power: Power
    stat: Stat
    tome: str
    tools: str
    time: str


class Solution(Struct, frozen=True):
    """One riddle's true answer, and every clue that pointed to it."""

    riddle: Riddle
    ask: str
    id: str
    name: str
    story: str
    clues: tuple[Evidence, ...]


class View(Struct):
    title: str = ""
    setting: str = ""
    opening: Prose = ""
    motives: tuple[str, ...] = ()
    squad: tuple[Profession, ...] = ()
    temper: Temper = Temper.FAIR
    hosted: bool = False
    own_story: bool = False
    victim: Victim | None = None

    party: list[Investigator] = []  # the removed too
    vacant: list[str] = []  # seats whose Investigator has just been removed
    leader_id: str = ""
    turn: int = 0
    ally: Companion | None = None

    clock: str = ""
    doom: int = 0
    limit: int = 0
    omens: int = 0

    phase: Phase = Phase.BETWEEN
    scenes: list[Scene] = []
    tasks: list[Task] = []
    tried: dict[str, list[int]] = {}  # by task: the approaches used up, with -1 for a player's own
    rival_met: bool = False

    riddles: dict[Riddle, Posed] = {}
    clues: dict[str, Evidence] = {}
    leads: list[Lead] = []
    rumors: list[Rumor] = []
    pressed: list[str] = []
    met: list[Acquaintance] = []
    spells: dict[str, Spell] = {}  # those whose tome has been found
    tools: dict[str, str] = {}  # by ritual
    cast: list[str] = []

    theory: dict[Riddle, str] = {}
    to_name: list[Riddle] = []
    judged: dict[Riddle, bool] = {}  # whether the theory was right
    remedies: dict[str, bool] = {}  # those tried, and whether each is the right one
    verdict: Ending | None = None  # settled, but not yet told
    closed: bool = False  # told, with the truth still to come
    ending: Ending | None = None
    solutions: list[Solution] = []

    @property
    def living(self) -> list[Investigator]:
        return [each for each in self.party if not each.removed]

    @property
    def leader(self) -> Investigator:
        """Who decides for the group."""
        living = self.living
        return next((each for each in living if each.id == self.leader_id), living[0])

    @property
    def spotlight(self) -> Investigator:
        living = self.living
        return living[self.turn % len(living)]

    @property
    def slack(self) -> int:
        """The segments of the clock still empty."""
        return self.limit - self.doom

    @property
    def has_time(self) -> bool:
        """Before the finale, the last segment cannot be spent."""
        return self.slack > 1

    @property
    def act(self) -> int:
        return min(3, (len(self.scenes) + 1) // 2)

    @property
    def live_tasks(self) -> list[Task]:
        """A peril stands in the way of everything else."""
        return [task for task in self.tasks if task.kind is Kind.PERIL] or [
            task for task in self.tasks if self.has_time or task.id not in self.tried
        ]

    def investigator(self, id: str) -> Investigator:
        return next(each for each in self.party if each.id == id)

    def task(self, id: str) -> Task:
        return next(task for task in self.tasks if task.id == id)

    def name(self, who: str) -> str:
        if who == ALLY and self.ally:
            return self.ally.name
        return next((each.name for each in self.party if each.id == who), who)

    def hand(self, who: str, approach: Approach) -> Hand:
        """The dice that an approach gives someone before any Stat is risked."""
        if who == ALLY and self.ally:
            applies = ((NAME, approach.human), (PROFESSION, self.ally.expertise in approach.pro))
            return Hand(ALLY, tuple([Die(source, 6) for source, yes in applies if yes]))
        investigator = self.investigator(who)
        return investigator.hand(approach.human, investigator.expertise in approach.pro)

    def ready(self, power: Power) -> Spell | None:
        """A ritual whose tome and tools are both in hand, and that has not been cast."""
        usable = (spell for name, spell in self.spells.items() if name in self.tools and name not in self.cast)
        return next((spell for spell in usable if spell.power is power), None)

    @property
    def wounded(self) -> bool:
        """The horror has felt the right remedy, so at worst it will withdraw."""
        return any(self.remedies.values())

    def may_work(self, remedy: str) -> bool:
        return self.remedies.get(remedy, not self.wounded)

    def possible(self, riddle: Riddle) -> list[str]:
        """The answers to a posed riddle that the casebook leaves standing."""
        ids = [candidate.id for candidate in self.riddles[riddle].candidates]
        for clue in self.clues.values():
            if clue.about is riddle and clue.fits:
                ids = [id for id in ids if id in clue.fits]
        return ids


class Secrets(Struct, frozen=True):
    """Fixed before play, so no event ever changes it."""

    setup: Setup
    prepared: Mystery | None  # None when a human Keeper brings the case

    @property
    def mystery(self) -> Mystery:
        assert self.prepared
        return self.prepared


SpiralisTable = Table[View, Secrets]
