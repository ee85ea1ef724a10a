"""A mission or case on paper. Each game's `prep` module has `pages(setup, voice)`."""

from companion import games
from companion.engine import Setup
from companion.narration.phrases import Limits
from companion.prep.booklet import Booklet
from companion.scenes.prompt import Voice


def booklet_for(setup: Setup, limits: Limits, players_only: bool = False) -> Booklet:
    """`setup` comes from the game's `prepare`, as it does for play."""
    game = games.load(setup.game)
    title, pages = games.part(setup.game, "prep").pages(setup, Voice(f"{setup.seed}/prep", limits))
    kept = (page for page in pages if page.blocks and (page.players or not players_only))
    return Booklet(title, game.name, game.host_title, tuple(kept))
