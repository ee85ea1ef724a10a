"""`companion saves`: the games on the shelf."""

from datetime import datetime
from pathlib import Path

from companion.cli import options
from companion.errors import CompanionError


def saves(plain: options.Plain = False) -> None:
    """List saved games, the latest first."""
    from companion.journal import shelf
    from companion.terminal.screen import QUIET, Screen

    with Screen(plain) as screen:
        if not (paths := shelf.saves()):
            screen.write("There are no saved games yet. Start one with: companion play")
            return
        for path in paths:
            screen.block("save", apart=True)
            played = datetime.fromtimestamp(path.stat().st_mtime)
            screen.line((shelf.name_of(path), "bold"), (f"  {played:%Y-%m-%d %H:%M}", QUIET))
            screen.write(_summary(path), first="  ", hang="  ")
        screen.note("Carry on with: companion resume NAME")
        screen.line((f"New games are kept in {shelf.folder()}", QUIET))


def _summary(path: Path) -> str:
    from companion.progress import Saved

    try:
        saved = Saved.read(path)
    except CompanionError as error:
        return str(error).replace(str(path), "This file")
    game, view = saved.game, saved.table.view
    seat = [f"you are the {game.host_title}"] * saved.history.setup.hosted
    return " · ".join(dict.fromkeys((game.name, game.title(view), game.progress(view), *seat)))
