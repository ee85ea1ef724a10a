"""A case on paper: the players' pages. They are made from the frame alone, so they cannot tell the truth."""

from companion.display import Sheet
from companion.engine import Setup
from companion.narration.phrases import capital, sentence
from companion.prep.booklet import TICK, Blank, Box, Page, Text, box, page, rules
from companion.scenes.prompt import Voice, joined
from companion.spiralis.game import GAME
from companion.spiralis.material import Case
from companion.spiralis.party import USUAL_SPREAD
from companion.spiralis.terms import Profession, Riddle, Stat
from companion.spiralis.words.naming import EXPERTISE
from companion.text import listed

_SUMMARY: dict[str, int | None] = {"deducing": 2, "investigators": 1, "risk": None} | dict.fromkeys(
    (
        "stats",
        "actions",
        "checks",
        "clues",
        "failure",
        "cooperating",
        "competing",
        "rumors",
        "doom",
        "magick",
        "removal",
    )
)
_BLANK_SHEETS = 4


def pages(case: Case, setup: Setup, voice: Voice) -> list[Page]:
    opening = (
        box(case.setting or "How it begins", Text(voice.say(case.opening))),
        box("Why you are here", *(Text(f"{TICK} {motive}") for motive in voice.allowed(case.motives))),
        box("Professions", Text(joined(*(f"{capital(name)}: {about}." for name, about in EXPERTISE.items())))),
        Sheet(
            "Your theory",
            ("Riddle", "What the clues have shown", "Your answer"),
            tuple((riddle.label, "", "") for riddle in Riddle),
        ),
    )
    sheets = [_sheet(Profession(each)) for each in setup.squad] or [_sheet(None, _BLANK_SHEETS)]
    riddles = (_riddle(case, riddle, scene, voice) for scene, riddle in enumerate(Riddle))
    summary = {key: _SUMMARY[key] for key in GAME.topics() if key in _SUMMARY}
    return [
        page(f"Casebook: {case.name}", *opening, players=True),
        page("The five riddles", *riddles, players=True, layout="strips", intro="Cut along the dashes."),
        page("Investigator sheets", *sheets, players=True, layout="sheets"),
        page("The rules", *rules(GAME.topics(), summary), players=True, layout="summary"),
    ]


def _riddle(case: Case, riddle: Riddle, scene: int, voice: Voice) -> Box:
    asking = case.asking(riddle)
    answers = (
        Text(voice.say(answer.known) or "Nothing more is known.", f"{TICK} {sentence(answer.name)}")
        for answer in case.answers(riddle)
    )
    return box(
        asking.ask, Text(voice.say(asking.intro)), *answers, tag=f"after scene {scene}" if scene else "at the start"
    )


def _sheet(profession: Profession | None, copies: int = 1) -> Box:
    dice = [int(sides) for sides in USUAL_SPREAD[profession].split("-")] if profession else [0] * len(Stat)
    rows = tuple(
        (stat.label, f"d{die}" if die else "d6   d8   d10", "  ".join(map(str, range(die or 10, 0, -1))), fate)
        for stat, die, fate in zip(Stat, dice, ("insanity", "death", "ruin"), strict=True)
    )
    choose = (
        f"Circle a different die for each Stat: {listed(('d6', 'd8', 'd10'))}. Each level starts at its die's top face."
    )
    return box(
        profession.label if profession else "Investigator",
        Blank("Name: a d6 for what a person could do"),
        Text(f"A d6 for {EXPERTISE[profession]}.", "Profession.")
        if profession
        else Blank("Profession: a d6 where your expertise applies"),
        Blank("Why you keep looking"),
        Text("" if profession else choose),
        Sheet("", ("Stat", "Die", "Level (cross off)", "At 1"), rows),
        Text(
            "Read your highest die. 1-3 is a Mixed Success, 4 or more a Success, and any top face a Critical Insight."
        ),
        Text("If a risked Stat's die is highest, roll it again. Under its level, lose a level."),
        Blank("Notes", 6),
        copies=copies,
    )
