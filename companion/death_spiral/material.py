"""The shape of dangers and worlds, as content files and packs hold them."""

from companion.content import Content, Prose
from companion.death_spiral.terms import Strong, Weak


class Detail(Content, frozen=True):
    """One trait of a danger, and the words for its card. Only the name is required."""

    name: str
    look: str = ""  # what the squad learns of it
    thing: str = ""  # what soldiers shoot at, as in "the needle-spitter"
    weak: Weak | None = None
    strong: Strong | None = None
    trace: Prose = ""  # what it leaves in a gruesome scene
    weakness: str = ""
    appears: tuple[str, ...] = ()
    weak_attack: str = ""
    strong_attack: str = ""
    kill: Prose = ""
    destroyed: tuple[str, ...] = ()


class Signs(Content, frozen=True):
    """How a danger fills the gaps between its cards, without saying what it is."""

    contact: tuple[str, ...] = ()  # a Danger stage opens
    waves: tuple[str, ...] = ()  # the next wave engages
    pressure: tuple[str, ...] = ()  # the fight goes on
    weird: tuple[str, ...] = ()  # how its weird attacks feel
    taken: tuple[str, ...] = ()  # a squadmate is out until the next stage
    lulls: tuple[str, ...] = ()  # a Danger stage ends


class Danger(Content, frozen=True):
    name: str
    truth: str
    detail: tuple[Detail, ...]
    secret: tuple[Detail, ...] = ()  # mildest first
    rumor: str = ""
    victory: str = ""
    defeat: str = ""
    omens: tuple[str, ...] = ()  # mildest first; one closes each Discovery stage
    signs: Signs = Signs()
    topics: tuple[str, ...] = ()


class Area(Content, frozen=True):
    name: str
    glimpse: str = ""  # one line, offered before the squad sets out
    arrival: str = ""
    depth: int = 2  # 1 outskirts, 2 inside, 3 deep
    far: str = ""
    hard: str = ""
    mishap: str = ""
    trap: str = ""
    scene: Prose = ""  # where the dead are found
    cover: tuple[str, ...] = ()
    closer: tuple[str, ...] = ()  # for a closer look
    question: str = ""  # for a human MC to put to the players


class Orders(Content, frozen=True):
    title: str
    briefing: str
    goal: str = ""  # the name of the area where the mission ends
    won: str = ""
    lost: str = ""


class World(Content, frozen=True):
    name: str
    landing: str
    area: tuple[Area, ...]
    mission: tuple[Orders, ...] = ()
    air: tuple[str, ...] = ()  # weather, light and sound that suit any area
    topics: tuple[str, ...] = ()


class Pack(Content, frozen=True):
    danger: tuple[Danger, ...] = ()
    world: tuple[World, ...] = ()


class Quirk(Content, frozen=True):
    habit: str = ""  # as in "chews an unlit match"
    moment: str = ""  # seen while they live
    left: str = ""  # what is left of it when they die


class Recruit(Content, frozen=True):
    name: str
    pronouns: str = "they"


class Strain(Content, frozen=True):
    """A worse form of a known detail, for squads large enough to discover them all."""

    prefix: str
    look: str


class Stock(Content, frozen=True):
    """What every mission draws on, whatever its world and danger."""

    leaders: tuple[Recruit, ...]
    recruits: tuple[Recruit, ...]
    quirk: tuple[Quirk, ...]
    strain: tuple[Strain, ...]


class Mission(Content, frozen=True):
    """Everything the MC has prepared for one game, in the order of its use. A save holds it whole."""

    orders: Orders
    world: World
    danger: Danger
    stock: Stock
