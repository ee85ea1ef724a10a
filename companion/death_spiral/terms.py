"""The game's fixed vocabulary."""

from companion.content import Term

STAGES = 7
WAVES = 3
MAX_SQUADMATES = 5


class Stat(Term):
    """In the order of the sheet, which is the order of the d6 when a leader is wounded."""

    HEAD = "head"
    ARMS = "arms"
    HANDS = "hands"
    GUTS = "guts"
    LEGS = "legs"


class Weak(Term):
    DIRECT_ATTACK = "direct-attack"
    INTERFERENCE = "interference"
    WEIRD_ATTACK = "weird-attack"
    CALL_FOR_HELP = "call-for-help"


class Strong(Term):
    HEAVY_ATTACK = "heavy-attack"
    JAMMING = "jamming"
    STRANGE_WEAPONS = "strange-weapons"
    ALIEN_ASSAULT = "alien-assault"
    BARRAGE = "barrage"
    REINFORCEMENTS = "reinforcements"


CardMove = Weak | Strong
CALLS = (Weak.CALL_FOR_HELP, Strong.REINFORCEMENTS)
JAMS = (Weak.INTERFERENCE, Strong.JAMMING)


class Specialty(Term):
    SERGEANT = "sergeant"
    HEAVY_WEAPONS = "heavy-weapons"
    SHARPSHOOTER = "sharpshooter"
    MEDIC = "medic"
    DRIVER = "driver"
    COMMS = "comms"
    TECHNICIAN = "technician"
    PSYCHIC = "psychic"
    GRUNT = "grunt"


class Spend(Term):
    """What comms can buy. Spoof is a way of paying for these; see `spends.price`."""

    AIRSTRIKE = "airstrike"
    STRATEGIC_STRIKE = "strategic-strike"
    REINFORCEMENTS = "reinforcements"
    EMERGENCY_SUPPLIES = "emergency-supplies"
    FIX_VEHICLE = "fix-vehicle"
    FIX_ARMOR = "fix-armor"


class HouseRule(Term):
    LATE_SUPPORT = "late-support"
    SPENT_WAVES = "spent-waves"
    ZONE_STACKS = "zone-stacks"
    STEADY_NERVES = "steady-nerves"
    LASTING_WOUNDS = "lasting-wounds"


class Move(Term):
    """Everything that rolls 2d6."""

    SHOOT = "shoot"
    ASSAULT = "assault"
    CHARGE = "charge"
    SUPPORT = "support"
    TRAPS = "traps"
    LEAD = "lead"
    SEARCH = "search"
    DISCOVER = "discover"
    RESIST = "resist"


class Tier(Term):
    MISS = "miss"  # 6 or less
    PARTIAL = "partial"  # 7 to 9
    FULL = "full"  # 10 or more


class Phase(Term):
    """What the next beat will be."""

    MUSTER = "muster"
    AREA = "area"
    MARCH = "march"
    SCENE = "scene"
    DISCOVER = "discover"
    RESUPPLY = "resupply"
    SECRET = "secret"
    DEAL = "deal"
    FIGHT = "fight"
    AFTERMATH = "aftermath"


# For the rules that run on every turn: Python 3.11 is slow to look up an enum's member.
MISS, PARTIAL, FULL = Tier.MISS, Tier.PARTIAL, Tier.FULL
SHOOT, ASSAULT, CHARGE, MOVE_TO_SUPPORT, TRAPS = Move.SHOOT, Move.ASSAULT, Move.CHARGE, Move.SUPPORT, Move.TRAPS
SERGEANT, HEAVY_WEAPONS, SHARPSHOOTER = Specialty.SERGEANT, Specialty.HEAVY_WEAPONS, Specialty.SHARPSHOOTER
COMMS_SPECIALIST = Specialty.COMMS

# Causes of harm other than a card.
MISHAP, TRAP, SCENE, BACKLASH = "mishap", "trap", "scene", "backlash"

# Option ids that many requests share.
YES, NO, DONE, SUGGESTED, FACE_DOWN = "yes", "no", "done", "suggested", "face-down"
HIT, COMMS, SUPPORT = "hit", "comms", "support"
SQUAD = "squad"  # the seat of choices made before there are teams
