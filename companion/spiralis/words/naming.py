"""The words that questions, facts and sheets share."""

from companion.content import Gore, Prose, at_level
from companion.spiralis import pools
from companion.spiralis.pools import Die, Hand, Plan
from companion.spiralis.terms import Depth, Ending, Outcome, Phase, Power, Stat
from companion.spiralis.view import Evidence, Investigator, Spell, View
from companion.text import percent

ACTS = ("", "I", "II", "III")
OUTCOMES = {
    Outcome.FAILURE: "Failure",
    Outcome.MIXED: "Mixed Success",
    Outcome.SUCCESS: "Success",
    Outcome.CRITICAL: "Critical Insight",
}
FATES = {Stat.SANITY: "lost to insanity", Stat.STAMINA: "dead", Stat.STANDING: "ruined and destitute"}
ENDINGS = {
    Ending.STOPPED: "The horror is stopped",
    Ending.COSTLY: "The horror is stopped, at a price",
    Ending.DELAYED: "The horror is only put off",
    Ending.LOST: "The horror comes",
}
EXPERTISE = {
    "detective": "traces, searches and questioning",
    "doctor": "bodies, minds and specimens",
    "journalist": "gossip, records and getting people to talk",
    "antiquarian": "old books, old scripts and old things",
    "priest": "rites, confidences and the frightened",
    "engineer": "machines, structures and measurements",
    "artist": "pictures, patterns and dreams",
    "thief": "locks, ledges and other people's pockets",
}


def uncapital(text: str) -> str:
    return text[:1].lower() + text[1:]


def mild(prose: Prose) -> str:
    """Sheets do not know the player's level of gore, so they use the lowest."""
    return at_level(prose, Gore.LOW)


def dice(hand: Hand) -> str:
    """'Name d6 + Sanity d8'."""
    return " + ".join(f"{die.source.title()} d{die.sides}".strip() for die in hand.dice) or "no dice"


def face(die: Die) -> str:
    return f"{die.source.title()} {die.face}" if die.source else str(die.face)


def faces(hand: Hand) -> str:
    return ", ".join(map(face, hand.dice))


def odds(plan: Plan, who: str = "") -> str:
    if plan.against:
        return f"wins {percent(plan.prospect(who))}"
    chances = pools.chances(plan.sides, plan.failure)
    return ", ".join(f"{outcome} {percent(chance)}" for outcome, chance in chances.items() if chance)


def levels(investigator: Investigator) -> tuple[str, ...]:
    dice, now = investigator.dice, investigator.levels
    return tuple(f"{stat.label} {now[stat]}/{dice[stat]}{'!' if now[stat] <= 2 else ''}" for stat in Stat)


def reading(clue: Evidence) -> str:
    """What the casebook holds of a clue: the evidence itself, when there is any."""
    if clue.depth is Depth.LOST:
        return "Lost."
    if not clue.fits:
        return "Only the bare clue, which holds no evidence." if clue.about else mild(clue.bare)
    insight = f"Insight: {clue.means}" if clue.depth is Depth.COSMIC and clue.means else ""
    return " ".join(filter(None, (mild(clue.bare), mild(clue.finding), insight)))


def effect(spell: Spell) -> str:
    return {
        Power.WEAK: "shows a missed clue in full, for a Sanity Check and 1 doom",
        Power.MODERATE: f"turns the clock back 2, for a level of {spell.stat.label}",
        Power.POWERFUL: "a last resort in the finale, for a Profession or Name die",
    }[spell.power]


def doom(view: View) -> str:
    return f"Doom {view.doom}/{view.limit}"


def scene_heading(view: View) -> str:
    number, name = len(view.scenes), view.scenes[-1].name
    parts = (f"Scene {number}", "" if view.own_story else f"Act {ACTS[view.act]}", name)
    return " · ".join(filter(None, parts))


def progress(view: View) -> str:
    if view.ending:
        return ENDINGS[view.ending]
    if view.phase in (Phase.THEORY, Phase.FINALE):
        return f"The {view.phase}"
    if not view.scenes:
        return "The opening"
    return scene_heading(view) if view.phase is Phase.SCENE else f"After scene {len(view.scenes)}"
