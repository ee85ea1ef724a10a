"""`companion prep`: a whole mission or case, to print or import."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from companion import games
from companion.cli.narrator import open_narrator
from companion.cli.options import Game, Packs, Seed, Squad, seed_or_random, split
from companion.errors import CompanionError
from companion.text import clean

FORMATS = {"html": "html", "htm": "html", "md": "md", "markdown": "md", "foundry": "foundry"}


def _format(named: str | None, output: Path | None) -> str:
    if named:
        if named.lower() not in FORMATS:
            raise CompanionError(f"There is no format called {named!r}. Choose md, html or foundry.")
        return FORMATS[named.lower()]
    suffix = output.suffix[1:].lower() if output else ""
    if suffix and suffix not in FORMATS:
        pdf = " For a PDF, print the HTML file from a browser." * (suffix == "pdf")
        raise CompanionError(f"Cannot tell the format of a .{suffix} file. Name it .html or .md, or add --format.{pdf}")
    return FORMATS.get(suffix, "md" if str(output) == "-" else "html")


def prep(
    game: Game = games.DEFAULT,
    seed: Seed = None,
    format: Annotated[
        str | None, typer.Option("--format", metavar="FORMAT", help="html (the default, to print), md or foundry.")
    ] = None,
    output: Annotated[
        str | None,
        typer.Option(
            "-o",
            "--output",
            metavar="PATH",
            help="Write or replace this file, or write into this folder. - is standard output. "
            "By default, a new file here.",
        ),
    ] = None,
    players: Annotated[bool, typer.Option("--players", help="Only the pages that players may see.")] = False,
    squad: Squad = "",
    packs: Packs = None,
    gore: Annotated[str | None, typer.Option(metavar="LEVEL", help="low, medium or high.")] = None,
    avoid: Annotated[list[str] | None, typer.Option(metavar="TOPICS", help="Topics to keep out.")] = None,
) -> None:
    """Write a whole mission or case for a human MC to run."""
    from companion import files
    from companion.engine import Setup
    from companion.prep import booklet_for, foundry, html, markdown

    path = Path(output).expanduser() if output else Path()
    piped = output == files.STANDARD_OUTPUT
    folder = not output or (not piped and (output.endswith(("/", "\\")) or path.is_dir()))
    chosen = _format(format, None if folder else path)
    if piped and chosen == "foundry":
        raise CompanionError("Foundry takes several files. Name a folder for them, as in: -o mission")

    given = {name: value for name, value in (("gore", gore), ("avoid", avoid)) if value}
    narration = open_narrator({**given, "model": "none"})
    setup = narration.prepare(Setup(games.game_id(game), seed_or_random(seed), split(squad)), packs or ())
    booklet = booklet_for(setup, narration.limits, players)
    stem = files.safe_name(booklet.title) + "-players" * players
    if chosen == "foundry":
        into = path if output else Path(f"{stem}-foundry")
        written = [files.write_new(into / name, text) for name, text in foundry.render(booklet).items()]
    else:
        text = html.render(booklet) if chosen == "html" else markdown.render(booklet)
        written = [files.write_new(path / f"{stem}.{chosen}", text) if folder else files.write(path, text)]
    if not piped:
        print(*(clean(str(each)) for each in written), sep="\n")
        print(f"To run this one: companion run {setup.game} --seed {setup.seed}", file=sys.stderr, end="")
        print(", with the same options." if packs or squad or avoid else "", file=sys.stderr)
