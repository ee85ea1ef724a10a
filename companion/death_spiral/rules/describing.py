"""Where the rules have someone describe a thing: the MC's suggestions, or words of their own."""

import re
from collections.abc import Iterable, Sequence
from itertools import count, dropwhile, takewhile

from msgspec.structs import replace

from companion.death_spiral.material import Area, Detail, Mission
from companion.death_spiral.state import View
from companion.death_spiral.terms import STAGES, SUGGESTED
from companion.engine import Choose, Written

SUGGESTIONS = 3
_NAME_WORDS, _NAME_LENGTH = 5, 40
_SENTENCE = re.compile(r"(it|its|they|their|there|we|i)\b", re.I)
_FILLER = re.compile(
    r"an?|the|it|it'?s|is|are|has|have|had|they|their|there|we|i|can|with|of|in|on|and|that|to|all|some", re.I
)
# A place typed in lower case takes "the", unless it has a word like it already, an owner or a number.
_DEFINITE = re.compile(
    r"(the|an?|my|our|their|some)\b|.*(['’]s\b|\d|\b(one|two|three|four|five|six|seven|eight|nine|ten)$)"
)


def unique(name: str, taken: Iterable[str]) -> str:
    used = {other.casefold() for other in taken}
    if name.casefold() not in used:
        return name
    return next(f"{name} {n}" for n in count(2) if f"{name} {n}".casefold() not in used)


async def name_and_text(seat: str, words: str, of: str) -> tuple[str, str]:
    """A few words are a name, `Name: description` is both, and anything longer is given a name."""
    name, _, text = (part.strip() for part in words.partition(":"))
    short = 0 < len(name) <= _NAME_LENGTH and len(name.split()) <= _NAME_WORDS
    if short and not _SENTENCE.match(name):
        name = _with_article(name.rstrip(".") or name, of)
    else:
        text = words
        telling = [word.strip(".,;:!?") for word in words.split() if not _FILLER.fullmatch(word)]
        name = " ".join(telling[:3])[:_NAME_LENGTH].strip() or words[:_NAME_LENGTH]
        if of == "area" and telling and not _SENTENCE.match(words):
            # The place is what comes before the first "with" or "of".
            head = takewhile(lambda word: not _FILLER.fullmatch(word), dropwhile(_FILLER.fullmatch, words.split()))
            name = _with_article(" ".join(list(head)[:3])[:_NAME_LENGTH].strip(" .,;:!?") or name, of)
        answer = await Choose("short-name", seat, (SUGGESTED,), (of, name[0].upper() + name[1:]), writable=True)
        name = _with_article(answer.text, of) if isinstance(answer, Written) else name
    return name[0].upper() + name[1:], text


def _with_article(name: str, of: str) -> str:
    common = of == "area" and name.isascii() and name[0].islower() and not _DEFINITE.match(name)
    return f"the {name}" if common else name


def areas_for(mission: Mission, view: View) -> list[Area]:
    """Deeper as the mission goes on, with its goal kept for the last stage."""
    goal, visited = mission.orders.goal, {area.name for area in view.areas}
    last = view.stage >= STAGES
    depth = min((view.stage + 1) // 2, 3)

    def fitness(area: Area) -> tuple[bool, bool, int]:
        return (area.name == goal) != last, area.name in visited, abs(area.depth - depth)

    return sorted(mission.world.area, key=fitness)[:SUGGESTIONS]


def detail_of(mission: Mission, suggestion: str) -> Detail:
    """Numbers past the danger's own details give worse strains of them."""
    details, strains = mission.danger.detail, mission.stock.strain
    lap, index = divmod(int(suggestion), len(details))
    detail = details[index]
    if not lap:
        return detail
    strain = strains[(lap - 1 + index) % len(strains)]
    look = strain.look.replace("{thing}", detail.thing or detail.name)
    return replace(detail, name=f"{strain.prefix} {detail.name}", look=look, trace="")


def details_for(mission: Mission, view: View) -> Sequence[str]:
    """Enough for every player to have a choice. Those passed over wait until the rest have been foreshadowed."""
    wanted = max(SUGGESTIONS, view.players + 1)
    own = len(mission.danger.detail)
    free = [str(n) for n in range(own + len(view.cards) + wanted) if f"detail-{n}" not in view.cards]
    return sorted(free, key=lambda key: (int(key) >= own, key in view.foreshadowed))[:wanted]
