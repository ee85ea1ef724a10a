"""`companion run`: a new game with a person as MC or Keeper."""

from typing import Annotated

import typer

from companion import games
from companion.cli import options
from companion.cli.narrator import Flags, Premise, narrator_flags
from companion.cli.play import start

Own = Annotated[bool, typer.Option("--own", help="Spiralis: run a case of your own, with no prepared mystery.")]


@narrator_flags
def run(
    game: options.Game = games.DEFAULT,
    own: Own = False,
    squad: options.Squad = "",
    seed: options.Seed = None,
    save: options.SaveAs = None,
    dice: options.Dice = None,
    mc: options.Temper = "fair",
    house_rule: options.HouseRules = None,
    pack: options.Packs = None,
    premise: Premise = "",
    plain: options.Plain = False,
    *,
    flags: Flags,
) -> None:
    """Run a game for friends: you are the MC or Keeper, and the program keeps the books."""
    from companion.engine import Setup

    seed, house_rules = options.seed_or_random(seed), options.split(house_rule)
    setup = Setup(
        games.game_id(game), seed, options.split(squad), house_rules, mc, hosted=True, own_story=own, premise=premise
    )
    start(setup, pack or [], save, flags, auto=False, dice=dice, plain=plain)
