"""The case frames on offer, ours and a pack's, and the choice of one."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path

from companion.content import read
from companion.engine import Luck
from companion.errors import CompanionError
from companion.narration.topics import mentions
from companion.spiralis.material import Case, Pack
from companion.spiralis.mystery import Mystery, assemble

CONTENT = Path(__file__).with_name("content")


@cache
def _files() -> list[Path]:
    return sorted((CONTENT / "cases").glob("*.toml"))


@cache
def _case(path: Path) -> Case:
    return read(path, Pack).case[0]


def cases() -> list[Case]:
    return [_case(path) for path in _files()]


def brought(packs: Sequence[Path]) -> list[Case]:
    """The cases in some packs, each proved playable."""
    if not packs:
        return []
    from companion.spiralis import homebrew  # not needed by most launches

    return list(homebrew.cases(packs))


def prepare(seed: int, extra: Sequence[Case] = (), avoid: Sequence[str] = ()) -> Mystery:
    """A pack's cases come before ours, which are read one at a time to keep the launch quick."""
    luck = Luck(f"{seed}/case")
    for case in chain(luck.shuffled(extra), map(_case, luck.shuffled(_files()))):
        if not mentions(" . ".join((case.name, *case.topics)), avoid):
            return assemble(case, Luck(f"{seed}/truth"))
    raise CompanionError("The topics to keep out rule out every case. Drop one and try again.")
