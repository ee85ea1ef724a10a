"""`companion replay`: a saved game, shown again."""

import sys
from typing import Annotated

import typer

from companion.cli.export import LatestSitting, Only, Spoilers, Stage, document
from companion.cli.options import Plain, Save


def replay(
    save: Save = None,
    only: Only = None,
    stage: Stage = None,
    latest_sitting: LatestSitting = False,
    spoilers: Spoilers = False,
    pause: Annotated[bool, typer.Option(help="In a terminal, wait for Enter after each screenful.")] = True,
    plain: Plain = False,
) -> None:
    """Show a game again in the terminal."""
    from companion.terminal.replay import show
    from companion.terminal.screen import Screen

    whole = document(save, only, stage, latest_sitting, spoilers)
    with Screen(plain) as screen:
        show(whole, screen, pause and sys.stdin.isatty() and sys.stdout.isatty())
