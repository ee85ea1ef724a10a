"""`companion export`: a saved game as a file to keep."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.options import Save
from companion.errors import CompanionError
from companion.text import clean

if TYPE_CHECKING:
    from companion.transcript.document import Document

Only = Annotated[
    str | None, typer.Option("--only", metavar="story|mechanics", help="Leave out the other. By default, both.")
]
Stage = Annotated[
    int | None, typer.Option("--stage", "--scene", metavar="N", help="Just this stage or scene; 0 is the prologue.")
]
LatestSitting = Annotated[bool, typer.Option("--latest-sitting", help="Just what was played the last time.")]
Spoilers = Annotated[bool, typer.Option("--spoilers", help="Add what only the MC or Keeper knows.")]


def document(save: str | None, only: str | None, stage: int | None, latest_sitting: bool, spoilers: bool) -> "Document":
    from companion.journal import shelf
    from companion.progress import Saved
    from companion.transcript.building import Choices, build

    part = only.lower() if only else None
    if part not in (None, "story", "mechanics"):
        raise CompanionError(f"--only takes story or mechanics, not {only!r}.")
    choices = Choices(part != "mechanics", part != "story", stage, latest_sitting, spoilers)
    return build(Saved.read(shelf.find(save)), choices)


def export(
    save: Save = None,
    format: Annotated[
        str | None,
        typer.Option("--format", metavar="FORMAT", help="md (the default), html, epub, lonelog or json."),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Write or replace this file; its extension picks the format. - is standard output. "
            "By default, a new file in transcripts/.",
        ),
    ] = None,
    only: Only = None,
    stage: Stage = None,
    latest_sitting: LatestSitting = False,
    spoilers: Spoilers = False,
) -> None:
    """Write a game as a story to reread or share."""
    from companion import files
    from companion.transcript import FOLDER, formats

    path = Path(output).expanduser() if output else FOLDER
    piped = output == files.STANDARD_OUTPUT
    folder = not output or (not piped and (output.endswith(("/", "\\")) or path.is_dir()))
    chosen = formats.named(format) if format else formats.MARKDOWN if folder else formats.of_file(path)
    if piped and chosen is formats.EPUB and sys.stdout.isatty():
        raise CompanionError("An EPUB cannot be shown in a terminal. Name a file, as in: -o story.epub")

    whole = document(save, only, stage, latest_sitting, spoilers)
    written = chosen.write_new(whole, path) if folder else files.write(path, chosen.render(whole))
    if not piped:
        print(clean(str(written)))
