"""Preparing a mission from the content files, and imagining one from the view alone."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from companion.content import read
from companion.death_spiral.material import Area, Danger, Detail, Mission, Orders, Pack, Stock, World
from companion.death_spiral.mc import FAVORED
from companion.death_spiral.state import Card, Secrets, View
from companion.death_spiral.terms import Strong, Weak
from companion.engine import Luck
from companion.errors import CompanionError
from companion.narration.topics import mentions

CONTENT = Path(__file__).with_name("content")

T = TypeVar("T", bound=Danger | World)
Item = TypeVar("Item")


@cache
def stock() -> Stock:
    return read(CONTENT / "stock.toml", Stock)


@cache
def _files(folder: str) -> list[Path]:
    return sorted((CONTENT / folder).glob("*.toml"))


@cache
def _danger(path: Path) -> Danger:
    return read(path, Pack).danger[0]


@cache
def _world(path: Path) -> World:
    return read(path, Pack).world[0]


def dangers() -> list[Danger]:
    return [_danger(path) for path in _files("dangers")]


def worlds() -> list[World]:
    return [_world(path) for path in _files("worlds")]


def brought(packs: Sequence[Path]) -> Pack:
    if not packs:
        return Pack()
    from companion.death_spiral import homebrew  # not needed by most launches

    return homebrew.load(packs)


def prepare(seed: int, pack: Pack | None = None, avoid: Sequence[str] = ()) -> Mission:
    """A pack's dangers and worlds come before ours: whoever brings one wants to meet it."""
    pack = pack or Pack()
    luck = Luck(f"{seed}/mission")
    danger = _first_allowed(luck, pack.danger, [partial(_danger, path) for path in _files("dangers")], avoid)
    world = _first_allowed(luck, pack.world, [partial(_world, path) for path in _files("worlds")], avoid)
    orders = luck.pick(_allowed(world.mission, avoid, lambda orders: f"{orders.title} {orders.briefing}"))
    areas = _allowed(world.area, avoid, lambda area: f"{area.name} {area.glimpse}")
    details, secrets = (_allowed(cards, avoid, outline) for cards in (danger.detail, danger.secret))
    common = stock()
    quirks = _allowed(common.quirk, avoid, lambda quirk: quirk.habit)
    return Mission(
        orders,
        replace(world, mission=(orders,), area=tuple(luck.shuffled(areas))),
        replace(danger, detail=tuple(luck.shuffled(details)), secret=tuple(secrets)),
        replace(
            common,
            leaders=tuple(luck.shuffled(common.leaders)),
            recruits=tuple(luck.shuffled(common.recruits)),
            quirk=tuple(luck.shuffled(quirks)),
        ),
    )


def outline(detail: Detail) -> str:
    return f"{detail.name} {detail.thing} {detail.look}"


def _allowed(items: Sequence[Item], avoid: Sequence[str], words: Callable[[Item], str]) -> Sequence[Item]:
    allowed = [item for item in items if not mentions(words(item), avoid)] if avoid else items
    if not allowed:
        raise CompanionError("The topics to keep out leave too little to make a mission of. Drop one and try again.")
    return allowed


def _first_allowed(luck: Luck, brought: Sequence[T], ours: Sequence[Callable[[], T]], avoid: Sequence[str]) -> T:
    # Ours are read one at a time, since reading them all would slow every launch.
    for candidate in chain(luck.shuffled(brought), (load() for load in luck.shuffled(ours))):
        if not mentions(" . ".join((candidate.name, *candidate.topics)), avoid):
            return candidate
    raise CompanionError("The topics to keep out rule out every mission. Drop one and try again.")


@cache
def _stand_in() -> Mission:
    orders = Orders("", "")
    danger = Danger("", "", tuple(Detail(f"Detail {n}") for n in range(14)), (Detail("Secret"),))
    return Mission(orders, World("", "", (Area("Area"),), (orders,)), danger, stock())


def no_secrets() -> Secrets:
    return Secrets(_stand_in())


def imagine(view: View, luck: Luck) -> Secrets:
    """The unseen cards in any order, and any moves that this MC might have given the secret ones."""
    weak = [move for move in FAVORED[view.temper] if isinstance(move, Weak)]
    strong = [move for move in FAVORED[view.temper] if isinstance(move, Strong)]
    cards = {
        card: Card(card, Detail(card), luck.pick(weak), luck.pick(strong))
        for card in view.deck
        if card not in view.cards
    }
    unseen = [card for card, copies in view.unseen.items() for _ in range(copies)]
    return Secrets(_stand_in(), cards, tuple(luck.shuffled(unseen)))
