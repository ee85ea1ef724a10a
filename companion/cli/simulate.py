"""companion simulate"""

from typing import Annotated

import typer

from companion import games
from companion.cli import options
from companion.errors import CompanionError

MAX_GAMES, MAX_VARIANTS = 1_000_000, 32
MAX_JOBS = 60  # Windows allows few more
INTERRUPTED = 130

Count = Annotated[int, typer.Option("--games", metavar="N", min=1, max=MAX_GAMES, help="How many games to play.")]
Squads = Annotated[
    list[str] | None,
    typer.Option("--squad", metavar="A,B", help="Specialties or professions, or `random`. Repeat it to compare."),
]
Compared = Annotated[
    list[str] | None,
    typer.Option("--compare", metavar="RULE", help="Play with and without this house rule. Repeatable."),
]
Tempers = Annotated[
    list[str] | None, typer.Option("--mc", metavar="kind|fair|cruel", help="How hard the MC plays. Repeat to compare.")
]
Bots = Annotated[
    list[str] | None,
    typer.Option("--bot", metavar="NAME", help="default; reference (Death Spiral); guessing (Spiralis). Repeatable."),
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", metavar="N", min=1, help="How many processes. By default, one for each core.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the results as JSON.")]


def simulate(
    game: options.Game = games.DEFAULT,
    count: Count = 1000,
    squad: Squads = None,
    house_rule: options.HouseRules = None,
    compare: Compared = None,
    mc: Tempers = None,
    bot: Bots = None,
    pack: options.Packs = None,
    seed: options.Seed = None,
    jobs: Jobs = None,
    as_json: Json = False,
    plain: options.Plain = False,
) -> None:
    """Have bots play many games, to learn how deadly a squad, a house rule or an MC is."""
    import json
    from collections import Counter
    from contextlib import closing
    from itertools import product
    from math import prod

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from companion.study import report, simulation
    from companion.terminal.screen import Screen

    rules = options.split(house_rule)
    choices = (
        [options.split(one) for one in squad or [""]],
        [rules, *(rules + options.split(extra) for extra in compare or ())],
        options.split(mc) or ["fair"],
        options.split(bot) or ["default"],
    )
    if (asked := prod(map(len, choices))) > MAX_VARIANTS:
        raise CompanionError(f"That makes {asked:,} combinations to compare; the limit is {MAX_VARIANTS}.")
    wanted = (simulation.Variant(game, *choice, packs=tuple(pack or ())) for choice in product(*choices))
    variants = list(dict.fromkeys(map(simulation.checked, wanted)))
    seed = options.seed_or_random(seed)

    tallies = [report.Tally(variant, Counter()) for variant in variants]
    errors = Console(stderr=True)
    bar = Progress(
        "Playing",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=errors,
        transient=True,
        refresh_per_second=4,
        disable=plain or not errors.is_interactive,
    )
    playing = simulation.run(variants, count, seed, min(jobs or simulation.cores(), MAX_JOBS))
    try:
        with bar, closing(playing):
            task = bar.add_task("", total=count)
            for batch in playing:
                # Replaced whole, so that Ctrl-C cannot leave one variant ahead of another.
                tallies = [report.Tally(t.variant, t.results + more) for t, more in zip(tallies, batch, strict=True)]
                bar.update(task, completed=tallies[0].games)
    except KeyboardInterrupt:
        errors.print(f"Stopped after {tallies[0].games:,} of {count:,} games.", highlight=False)

    played = tallies[0].games
    if played and as_json:
        print(json.dumps(report.as_json(tallies, seed, played == count), indent=2))
    elif played:
        with Screen(plain) as screen:
            block = "" if plain else "#" if screen.console.options.ascii_only else "█"
            for sheet in report.as_sheets(tallies, seed, block):
                screen.sheet(sheet)
    if played < count:
        raise typer.Exit(INTERRUPTED)
