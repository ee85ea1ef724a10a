"""From all that a game can offer to the few prompts that were asked for."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from companion import games
from companion.errors import CompanionError
from companion.mistakes import quoted, suggestion
from companion.narration.topics import mentions
from companion.scenes.prompt import WHOLE, Prompt, Wish, joined
from companion.text import counted, fold

SEALED = "This game has no human {host}, so its secrets are left out."


def kind_of(game: str, word: str) -> str:
    kinds = {name: (WHOLE, *games.part(name, "scenes").KINDS) for name in (game, *games.GAMES)}
    for name, known in kinds.items():
        if found := next((kind for kind in known if fold(kind) == fold(word)), None):
            if name == game:
                return found
            raise CompanionError(
                f"That kind is for {games.load(name).name}. Try: companion scene {name} --kind {found}"
            )
    raise CompanionError(f"There is no kind called {quoted(word)}. {suggestion(word, kinds[game])}")


def draw(game: str, kind: str, wish: Wish, count: int = 1, steer: str = "") -> list[Prompt]:
    """No two share a title or a passage to read aloud. With a steer, those nearest to its words come first."""
    offered: Iterable[Prompt] = _fit(games.part(game, "scenes").prompts(kind, wish), wish)
    if steer:
        offered = sorted(offered, key=lambda prompt: -nearness(prompt, steer))
    drawn = list(islice(offered, count))
    if len(drawn) < count:
        raise CompanionError(_too_few(kind, len(drawn), wish))
    if wish.sealed:
        why = SEALED.format(host=games.load(game).host_title)
        return [replace(prompt, note=(*prompt.note, why), secret=(), about="") for prompt in drawn]
    return drawn


def nearness(prompt: Prompt, steer: str) -> int:
    """How many of the steer's words the prompt has. One in the title counts twice."""
    from companion.narration.recall import stems  # brings in the template engine

    words = stems(steer)
    return len(words & stems(prompt.title)) + len(words & stems(" ".join((prompt.title, *prompt.read, *prompt.closer))))


def _fit(prompts: Iterable[Prompt], wish: Wish) -> Iterator[Prompt]:
    """A kept-out topic takes away a whole prompt if it is in the title or read aloud, and otherwise its sentence."""

    def within_limits(lines: Iterable[str]) -> tuple[str, ...]:
        split = (re.split(r"(?<=[.!?]) ", line) for line in lines)
        kept = (joined(*(part for part in parts if not mentions(part, wish.limits.avoid))) for parts in split)
        return tuple(filter(None, kept))

    seen: set[str] = set()
    for prompt in prompts:
        read = tuple(filter(None, prompt.read))
        closer, note, secret = map(within_limits, (prompt.closer, prompt.note, prompt.secret))
        marks = {f"title {fold(prompt.title)}", f"read {' '.join(read)}"}
        kept_out = mentions(" . ".join((prompt.title, *read)), wish.limits.avoid)
        if read and closer and prompt.question and not kept_out and not marks & seen:
            seen |= marks
            yield replace(prompt, read=read, closer=closer, note=note, secret=secret)


def _too_few(kind: str, found: int, wish: Wish) -> str:
    narrowed = {"--from": wish.table, "--on": wish.on, "--same": wish.same, "a topic to keep out": wish.limits.avoid}
    ways = [f"ask for {found} or fewer"] * bool(found) + [f"drop {what}" for what, used in narrowed.items() if used]
    have = f"only {counted(found, f'different {kind} prompt')}" if found else f"no {kind} prompt"
    fix = ", or ".join(ways) or "bring more with --pack"
    return f"There {'are' if found > 1 else 'is'} {have} to give. {fix[0].upper()}{fix[1:]}."
