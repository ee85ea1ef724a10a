"""`companion resume`, and bare `companion`."""

from pathlib import Path

from companion import games
from companion.cli import options
from companion.cli.narrator import Flags, narrator_flags, open_narrator
from companion.cli.play import start
from companion.errors import CompanionError


@narrator_flags
def resume(
    save: options.Save = None,
    auto: options.Auto = False,
    dice: options.Dice = None,
    plain: options.Plain = False,
    *,
    flags: Flags,
) -> None:
    """Carry on with a saved game."""
    from companion.journal import shelf

    _carry_on(shelf.find(save), flags, auto, dice, plain)


def continue_or_start(plain: bool) -> None:
    from companion.engine import Setup
    from companion.journal import shelf
    from companion.progress import Saved

    try:
        latest = next(map(Saved.read, shelf.saves()), None)
    except CompanionError as error:
        raise CompanionError(f"{error} For a new game: companion play. For an older one: companion saves.") from error
    if latest and not latest.game.ending(latest.table.view):
        _carry_on(latest.path, {}, False, None, plain)
    else:
        setup = Setup(latest.game.id if latest else games.DEFAULT, options.seed_or_random(None))
        start(setup, [], None, {}, auto=False, dice=None, plain=plain)


def _carry_on(path: Path, flags: Flags, auto: bool, dice: str | None, plain: bool) -> None:
    from companion.session import Session
    from companion.terminal.visit import visit

    physical = options.physical(dice)
    narrator = open_narrator(flags)
    with Session.resume(path, model=narrator.model, auto=auto) as session:
        session.storyteller.limits = narrator.limits_for(session.setup)
        if dice:
            session.prefer(physical_dice=physical)
        visit(session, plain, new=False)
