"""The part of the story so far that one prompt has room for."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from companion.narration.brief import Memory, Person
from companion.narration.templates import clipped
from companion.text import fold

_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|s|e)$")
_COMMON = frozenset(
    """about after again along also another appears around back been before behind being between both come comes could
    does down each even every from have here into itself just like more most much near only onto other over same some
    squad still such team than that their them then there these they this those through toward under until very were
    what when where which while will with without would your the and for are was has had its his her him you not but out
    one who all now off""".split()  # noqa: SIM905
)


class Recalled(Struct, frozen=True):
    """What templates know as `story`."""

    setting: str
    mission: str
    premise: str
    places: Sequence[str]
    here: str
    known: Sequence[str]
    players: Sequence[Person]
    present: Sequence[Person]  # the living whom this moment concerns
    dead: Sequence[Person]
    written: Sequence[str]
    just_written: Sequence[str]
    earlier: Sequence[str]  # a passage that this moment recalls, if there is one
    last: str


@lru_cache(maxsize=2048)
def stems(text: str) -> frozenset[str]:
    """The telling words of a text, cut so that most forms of a word match."""
    words = re.findall(r"\w{3,}", fold(text))
    return frozenset(_ENDING.sub("", word) for word in words if word not in _COMMON)


def share(part: str, whole: str) -> float:
    """How much of what `part` says is in `whole`."""
    wanted = stems(part)
    return len(wanted & stems(whole)) / len(wanted) if wanted else 0


def recall(memory: Memory, moment: str, urgent: bool = False) -> Recalled:
    """A small model works in whatever it is shown, so a fight or an accident recalls only what it touches."""
    about = stems(moment)
    living = [person for person in memory.cast if not person.fate]
    dead = sorted((person for person in memory.cast if person.fate), key=lambda person: person.name in moment)
    named = [person for person in living if not person.played and stems(person.name) & about]
    others = [person for person in living if not person.played and person not in named]
    # With nobody named, take turns, so that everyone's quirk comes up.
    extra = [others[len(memory.told) % len(others)]] if others and not (named or urgent) else []
    fresh = memory.just_written[-3:]
    older = [text for text in memory.written if text not in fresh]
    return Recalled(
        memory.setting,
        "" if urgent else clipped(memory.mission, 320),
        memory.premise,
        memory.places[-1 if urgent else -8 :],
        "" if share(memory.here, moment) > 0.8 else clipped(memory.here, 200),
        _chosen([text for text in memory.known if not urgent or len(stems(text) & about) > 1], about, 2, 200),
        [person for person in living if person.played and (not urgent or stems(person.name) & about)],
        (named + extra)[:4],
        [person for person in dead if not urgent or person.name in moment][-8:],
        _chosen(older, about, 6, 240),
        [clipped(text, 500) for text in fresh],
        _chosen([text for text in memory.told[:-3] if share(moment, text) > 0.3 and not urgent], about, 1, 200),
        clipped(memory.told[-1], 300) if memory.told else "",
    )


def _chosen(texts: Sequence[str], about: frozenset[str], count: int, characters: int) -> list[str]:
    """Those that bear most on the moment, then the first and the latest, in their own order."""
    short = [clipped(text, characters) for text in texts]
    ranked = sorted(range(len(short)), key=lambda at: (len(stems(short[at]) & about), at == 0, at))
    return [short[at] for at in sorted(ranked[-count:])]
