"""The shape of a case frame, as content files and packs hold it."""

from msgspec.structs import force_setattr

from companion.content import Content, Prose
from companion.spiralis.terms import Power, Profession, Pronoun, Riddle, Stat

_ID_FIELDS = ("id", "fits", "opens", "person", "tome_at", "tools_at")


class Linked(Content, frozen=True):
    """Content that has or refers to ids, which match in any letter case."""

    def __post_init__(self) -> None:
        for field in _ID_FIELDS:
            if value := getattr(self, field, None):
                folded = value.casefold() if isinstance(value, str) else tuple(item.casefold() for item in value)
                force_setattr(self, field, folded)


class Approach(Content, frozen=True):
    """One way to attempt something, with the dice that it allows."""

    do: str
    stat: Stat  # the one Stat that may be risked
    pro: tuple[Profession, ...] = ()  # whose expertise applies
    human: bool = True  # false takes away the Name die


class Person(Linked, frozen=True):
    id: str
    name: str
    role: str = ""
    manner: str = ""
    want: str = ""
    pronoun: Pronoun | None = None


class Victim(Content, frozen=True):
    """Whom the opening leaves dead or gone."""

    name: str
    role: str = ""
    pronoun: Pronoun | None = None
    fate: str = "died before the case began"


class Suspect(Person, frozen=True):
    known: str = ""  # the portrait that clues are read against
    rumor: str = ""  # true of them whether or not they are guilty
    alibi: str = ""  # pressed about the rumor, and innocent
    evasion: str = ""  # pressed about the rumor, and guilty
    wronged: str = ""  # accused, and innocent
    unmasked: Prose = ""  # met at the finale, and guilty


class Entity(Linked, frozen=True):
    id: str
    name: str
    known: str = ""
    truth: str = ""
    appears: Prose = ""


class Reason(Linked, frozen=True):
    id: str
    name: str
    known: str = ""
    truth: str = ""
    appeal: str = ""  # what an Investigator who believes it would try on the culprit
    yields: str = ""


class Site(Linked, frozen=True):
    id: str
    name: str
    known: str = ""
    arrival: Prose = ""  # the right place
    empty: str = ""  # the wrong one


class Remedy(Linked, frozen=True):
    id: str
    name: str
    approach: Approach
    known: str = ""
    works: Prose = ""
    fails: Prose = ""  # tried, and the wrong remedy


Answer = Suspect | Entity | Reason | Site | Remedy


class Asking(Content, frozen=True):
    ask: str
    intro: str = ""  # how the possible answers come to hand


class Riddles(Content, frozen=True):
    who: Asking = Asking("Who is behind it?")
    what: Asking = Asking("What has been called?")
    why: Asking = Asking("Why was it done?")
    where: Asking = Asking("Where will it end?")
    how: Asking = Asking("How can it be stopped?")


class Finding(Linked, frozen=True):
    """What a clue shows in full when the truth is one of the answers that it fits."""

    fits: tuple[str, ...]
    text: Prose
    means: str = ""  # the inference, spelled out


class Clue(Linked, frozen=True):
    name: str
    about: Riddle
    bare: Prose
    finding: tuple[Finding, ...]
    approach: tuple[Approach, ...]
    cosmic: Prose = ""
    opens: tuple[str, ...] = ()  # a clue that opens a lead is vital
    lost: str = ""  # when a failure die wins

    @property
    def vital(self) -> bool:
        return bool(self.opens)

    def finding_for(self, answer: str) -> Finding:
        return next(finding for finding in self.finding if answer in finding.fits)


class Peril(Content, frozen=True):
    name: str
    text: Prose
    approach: tuple[Approach, ...]
    passed: str = ""
    cost: Prose = ""  # a Mixed Success
    failed: Prose = ""


class Place(Linked, frozen=True):
    id: str
    name: str
    arrival: Prose
    clue: tuple[Clue, ...]
    lead: str = ""  # why one would go there
    person: str = ""  # the id of the suspect or witness found there
    meeting: str = ""
    closer: tuple[str, ...] = ()
    question: str = ""  # for a human Keeper to put to the players
    peril: Peril | None = None


class Ally(Content, frozen=True):
    name: str
    profession: Profession
    role: str = ""
    manner: str = ""
    want: str = ""
    joins: str = ""
    helps: tuple[str, ...] = ()
    leaves: str = ""
    pronoun: Pronoun | None = None


class Rival(Content, frozen=True):
    name: str
    role: str = ""
    manner: str = ""
    want: str = ""
    arrives: str = ""
    beaten: str = ""
    wins: str = ""
    pronoun: Pronoun | None = None


class Ritual(Linked, frozen=True):
    name: str
    power: Power
    tome: str
    tome_at: str
    tools: str
    tools_at: str
    time: str
    cast: Prose = ""
    stat: Stat = Stat.STAMINA  # what a moderate ritual takes a level of


class Endings(Content, frozen=True):
    stopped: Prose = "It is over. {what} is gone, and the days that follow are ordinary ones."
    costly: Prose = "{what} is gone. Those who sent it away do not all come home as they were."
    delayed: Prose = "{what} draws back, for a year or for ten. Somebody will have to be here when it returns."
    lost: Prose = "{what} comes, and nobody is left in its way."


class Epilogues(Content, frozen=True):
    sanity: Prose = "{name} is taken to a quiet house with a high wall, and gives the doctors no trouble until dark."
    stamina: Prose = "{name} sits down to rest for a moment, and is found there in the morning, quite cold."
    standing: Prose = "{name} loses credit, then work, then a bed. Old friends cross the street."


class Case(Content, frozen=True):
    """A frame: one cast and one map, with several possible answers to each riddle."""

    name: str
    opening: Prose
    suspect: tuple[Suspect, ...]
    entity: tuple[Entity, ...]
    reason: tuple[Reason, ...]
    site: tuple[Site, ...]
    remedy: tuple[Remedy, ...]
    place: tuple[Place, ...]  # the first is where play begins
    setting: str = ""
    clock: str = "Doom"  # what the doom clock counts down to
    motives: tuple[str, ...] = ()
    omens: tuple[Prose, ...] = ()  # mildest first
    riddles: Riddles = Riddles()
    witness: tuple[Person, ...] = ()
    victim: Victim | None = None
    ally: Ally | None = None
    rival: Rival | None = None
    ritual: tuple[Ritual, ...] = ()
    endings: Endings = Endings()
    epilogues: Epilogues = Epilogues()
    topics: tuple[str, ...] = ()

    def answers(self, riddle: Riddle) -> tuple[Answer, ...]:
        groups: list[tuple[Answer, ...]] = [self.suspect, self.entity, self.reason, self.site, self.remedy]
        return dict(zip(Riddle, groups, strict=True))[riddle]

    def asking(self, riddle: Riddle) -> Asking:
        asking: Asking = getattr(self.riddles, riddle)
        return asking

    def at(self, place: str) -> Place:
        return next(each for each in self.place if each.id == place)

    @property
    def people(self) -> tuple[Person, ...]:
        return (*self.suspect, *self.witness)

    @property
    def clues(self) -> list[tuple[Place, Clue]]:
        return [(place, clue) for place in self.place for clue in place.clue]


class Pack(Content, frozen=True):
    case: tuple[Case, ...] = ()
