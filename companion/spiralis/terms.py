"""The game's fixed vocabulary."""

from companion.content import Term

SCENES = 6
MAX_INVESTIGATORS = 5


class Stat(Term):
    SANITY = "sanity"
    STAMINA = "stamina"
    STANDING = "standing"


class Profession(Term):
    DETECTIVE = "detective"
    DOCTOR = "doctor"
    JOURNALIST = "journalist"
    ANTIQUARIAN = "antiquarian"
    PRIEST = "priest"
    ENGINEER = "engineer"
    ARTIST = "artist"
    THIEF = "thief"


class Riddle(Term):
    """The five things to find out, in the order in which the Keeper lays them before the players."""

    WHO = "who"
    WHAT = "what"
    WHY = "why"
    WHERE = "where"
    HOW = "how"


class Power(Term):
    WEAK = "weak"
    MODERATE = "moderate"
    POWERFUL = "powerful"


class Pronoun(Term):
    HE = "he"
    SHE = "she"


class Outcome(Term):
    FAILURE = "failure"
    MIXED = "mixed"
    SUCCESS = "success"
    CRITICAL = "critical"


class Ending(Term):
    STOPPED = "stopped"
    COSTLY = "costly"
    DELAYED = "delayed"
    LOST = "lost"
