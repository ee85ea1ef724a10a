"""What a game shows to people, as plain data that any front end can draw."""

from msgspec import Struct


class Fact(Struct, frozen=True, omit_defaults=True):
    """An event in words. The journal stores it, so old games read the same for ever."""

    text: str
    # heading: opens a chapter. player: `text` is the player's own words. The rest only pick a style.
    role: str = "plain"  # plain | minor | roll | good | harm | death | heading | player | ending
    actor: str = ""  # who rolled or acted
    dice: tuple[int, ...] = ()
    why: tuple[str, ...] = ()  # the result broken down: dice, each modifier, the rule
    topic: str = ""  # the rules topic whose tip explains this


class Rider(Struct, frozen=True):
    """Words that may follow an option on the same line, to answer a later request of the same beat."""

    key: str
    answer: str
    words: str  # "Bone Needles", "+1"


class Option(Struct, frozen=True):
    id: str
    label: str
    detail: str = ""  # odds, cost or description
    aliases: tuple[str, ...] = ()
    riders: tuple[Rider, ...] = ()


class Question(Struct, frozen=True):
    text: str
    options: tuple[Option, ...] = ()
    default: str = ""  # an option's id; the session fills it in from the bot if the game leaves it empty
    writable: str = ""  # if set, own words are an answer, and this invites them
    limit: int = 0  # the most characters that those words may have, if less than usual
    barred: tuple[Option, ...] = ()  # what someone may well type but cannot do now; `detail` says why
    help: str = ""
    topic: str = ""
    status: bool = False  # show the status panel first
    note: str = ""  # for a human MC's eyes: a prompt or a hidden fact
    proposal: str = ""  # an action that the player typed: a model, if there is one, suggests the default
    # Filled in by the session.
    key: str = ""
    seat: str = ""
    player: str = ""  # the person whose question it is, when several share the keyboard
    dice: tuple[int, ...] = ()  # if set, the answer is one face for each of these dice


class Sheet(Struct, frozen=True):
    """A titled table. Any part may be empty."""

    title: str
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    notes: tuple[str, ...] = ()


class Order(Struct, frozen=True):
    """A standing order for one kind of routine question. The first choice is the default."""

    name: str
    about: str
    choices: tuple[Option, ...]


ASK = Option("ask", "always ask")


class Topic(Struct, frozen=True):
    """One idea of the rules, in our words."""

    title: str
    text: tuple[str, ...]  # paragraphs
    tip: str = ""  # shown the first time that it comes up
    aliases: tuple[str, ...] = ()


class Correction(Struct, frozen=True):
    """A tracked value that a human MC may set."""

    id: str
    label: str
    now: str
    values: tuple[str, ...]
