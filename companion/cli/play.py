"""`companion play`: a new game."""

from pathlib import Path
from typing import TYPE_CHECKING

from companion import games
from companion.cli import options
from companion.cli.narrator import Flags, Premise, narrator_flags, open_narrator

if TYPE_CHECKING:
    from companion.engine import Setup


@narrator_flags
def play(
    game: options.Game = games.DEFAULT,
    squad: options.Squad = "",
    seed: options.Seed = None,
    save: options.SaveAs = None,
    auto: options.Auto = False,
    dice: options.Dice = None,
    mc: options.Temper = "fair",
    house_rule: options.HouseRules = None,
    pack: options.Packs = None,
    premise: Premise = "",
    plain: options.Plain = False,
    *,
    flags: Flags,
) -> None:
    """Start a new game."""
    from companion.engine import Setup

    seed, house_rules = options.seed_or_random(seed), options.split(house_rule)
    setup = Setup(games.game_id(game), seed, options.split(squad), house_rules, mc, premise=premise)
    start(setup, pack or [], save, flags, auto=auto, dice=dice, plain=plain)


def start(
    setup: "Setup", packs: list[Path], save: Path | None, flags: Flags, *, auto: bool, dice: str | None, plain: bool
) -> None:
    from companion.journal import shelf
    from companion.session import Session
    from companion.terminal.keyboard import at_terminal
    from companion.terminal.visit import visit

    physical = options.physical(dice)
    narrator = open_narrator(flags, offer=at_terminal() and not auto)
    setup = narrator.prepare(setup, packs)
    path = save.expanduser() if save else shelf.new_path(setup.game)
    with Session.start(setup, path, limits=narrator.limits_for(setup), model=narrator.model, auto=auto) as session:
        if physical:
            session.prefer(physical_dice=True)
        visit(session, plain, new=True)
