"""The command line. Each command is a small module, which imports what it needs only when it runs."""

import sys

import typer

from companion.cli.export import export
from companion.cli.replay import replay
from companion.errors import CompanionError
from companion.text import clean

app = typer.Typer(
    help="Play Death Spiral and Spiralis without a game master.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(replay)
app.command()(export)


def main() -> None:
    try:
        app()
    except CompanionError as error:
        print(clean(str(error)), file=sys.stderr)
        sys.exit(1)
