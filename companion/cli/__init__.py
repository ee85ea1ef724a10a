"""The command line. Each command is a small module, which imports what it needs only when it runs."""

import sys

import typer

from companion.cli import options
from companion.cli.export import export
from companion.cli.play import play
from companion.cli.prep import prep
from companion.cli.replay import replay
from companion.cli.resume import continue_or_start, resume
from companion.cli.rules import rules
from companion.cli.run import run
from companion.cli.saves import saves
from companion.cli.scene import scene
from companion.cli.setup import setup
from companion.cli.simulate import simulate
from companion.errors import CompanionError
from companion.terminal.streams import forgive_encodings
from companion.text import clean

app = typer.Typer(
    help="Play Death Spiral and Spiralis without a game master. With no command, play on or start a game.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(play)
app.command()(resume)
app.command()(saves)
app.command()(rules)
app.command()(scene)
app.command()(prep)
app.command()(run)
app.command()(replay)
app.command()(export)
app.command()(simulate)
app.command()(setup)


@app.callback(invoke_without_command=True)
def companion(context: typer.Context, plain: options.Plain = False) -> None:
    if context.invoked_subcommand is None:
        continue_or_start(plain)
    elif plain:
        context.default_map = {context.invoked_subcommand: {"plain": True}}


def main() -> None:
    forgive_encodings()
    try:
        app()
    except CompanionError as error:
        print(clean(str(error)), file=sys.stderr)
        sys.exit(1)
