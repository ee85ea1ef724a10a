"""`companion scene`: prompts for a human MC."""

import shutil
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from companion import games
from companion.cli.narrator import Flags, narrator_flags, open_narrator
from companion.cli.options import Packs, Seed, seed_or_random
from companion.errors import CompanionError
from companion.text import clean, typed

if TYPE_CHECKING:
    from companion.scenes.prompt import Prompt

MAX_STEER = 500
MAX_WIDTH = 100
FORMATS = {"text": "text", "txt": "text", "md": "md", "markdown": "md", "json": "json"}

_KINDS = (
    "Death Spiral: area, gruesome-scene, danger-card, activation, trap, death or mission. "
    "Spiralis: location, clue, person, cost, glimpse, ritual or case. By default, a whole scene."
)


def _tell(line: str) -> None:
    print(clean(line), file=sys.stderr, flush=True)


@narrator_flags
def scene(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="death-spiral (the default) or spiralis.")
    ] = None,
    kind: Annotated[str, typer.Option("--kind", metavar="KIND", help=_KINDS, show_default=False)] = "scene",
    count: Annotated[int, typer.Option("--count", metavar="N", min=1, max=1000, help="How many, all different.")] = 1,
    seed: Seed = None,
    same: Annotated[
        bool, typer.Option("--same", help="Stay on one mission or case: the one that the seed gives in play.")
    ] = False,
    on: Annotated[
        list[str] | None, typer.Option("--on", metavar="NAME", help="Stay on this danger, world or case. Repeatable.")
    ] = None,
    steer: Annotated[
        str, typer.Option("--steer", metavar="TEXT", help="What you are after, as in 'flooded, by torchlight'.")
    ] = "",
    save: Annotated[str | None, typer.Option("--from", metavar="SAVE", help="Fit the prompts to this game.")] = None,
    packs: Packs = None,
    format: Annotated[str, typer.Option("--format", metavar="FORMAT", help="text, md or json.")] = "text",
    *,
    flags: Flags,
) -> None:
    """Give a human MC something to read aloud, reveal and ask."""
    from companion.scenes import drawing, formats
    from companion.scenes.prompt import Wish

    if not (chosen := FORMATS.get(format.lower())):
        raise CompanionError(f"There is no format called {format!r}. Choose text, md or json.")
    steer, narration = typed(steer, MAX_STEER), open_narrator(flags)
    table, sealed = None, False
    if save is not None:
        from companion.journal import shelf
        from companion.progress import Saved

        if on or packs:
            raise CompanionError("A saved game has its own mission or case. Use --from without --on or --pack.")
        saved = Saved.read(shelf.find(save))
        if game and games.game_id(game) != saved.game.id:
            raise CompanionError(f"That save is a game of {saved.game.name}. Leave {game} out of the command.")
        narration.limits_for(saved.history.setup)
        game, table = saved.game.id, saved.table
        sealed = not (saved.history.setup.hosted or saved.game.ending(table.view))

    game = games.game_id(game or games.DEFAULT)
    kind, host = drawing.kind_of(game, kind), games.load(game).host_title
    names = tuple(map(typed, on or ()))
    wish = Wish(seed_or_random(seed), narration.limits, tuple(packs or ()), same, names, table, sealed)
    drawn = drawing.draw(game, kind, wish, count, steer)
    prompts: Iterable[Prompt] = drawn
    # A model that is only in the settings waits for a steer, so that a plain prompt stays instant.
    if (model := narration.model) and (steer or flags.keys() & {"model", "tone", "length", "language"}):
        from companion.scenes.steering import steered

        prompts = steered(drawn, model, games.part(game, "scenes").SETTING, steer, _tell)
    elif steer:
        found = "these are the nearest to it" if drawing.nearness(drawn[0], steer) else "nothing here has its words"
        _tell(f"No model is set to write from the steer, and {found}. To add one, run: companion setup")

    if chosen == "json":
        print(formats.json(list(prompts), host, game, kind, wish.seed))
    else:
        width = min(shutil.get_terminal_size().columns - 1, MAX_WIDTH)
        for number, prompt in enumerate(prompts):
            page = formats.markdown(prompt, host) if chosen == "md" else formats.text(prompt, host, max(width, 20))
            print("\n" * bool(number) + page, flush=True)
        if seed is None:
            _tell(f"\nTo get this again, add --seed {wish.seed}")
    if model and (usage := model.usage()):
        _tell(usage)
