"""A mission written from the player's premise. It is all done before play, so no secret is ever needed in a prompt."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from companion.death_spiral import homebrew, mc, missions
from companion.death_spiral.game import GAME
from companion.death_spiral.material import Area, Danger, Detail, Orders, Pack, World
from companion.death_spiral.terms import STAGES, Strong, Weak
from companion.death_spiral.words.naming import place
from companion.engine import Setup
from companion.narration.author import Author, Record
from companion.narration.topics import mentions
from companion.text import counted, fold

AREAS, DETAILS, SECRETS = 9, 12, STAGES - 1
# With fewer than these of its own, a mission would be a patchwork, and one from the tables is used whole.
FEWEST_AREAS, FEWEST_DETAILS = 4, 5
_AT_A_TIME = 3
_SPARE_CALLS = 2  # for each list, to make up for pieces that were no use

M = TypeVar("M", Weak, Strong)


def prepare(setup: Setup, packs: Sequence[Path], author: Author) -> Setup:
    setup = GAME.prepare(setup, packs)  # a mistake in the options should cost no calls
    brought = missions.brought(packs)
    author.say("Writing the mission from your premise: the briefing...")
    labels = ("world", "landing", "orders", "enemy")
    brief = next(iter(author.records("premise-mission", labels, 1)), dict.fromkeys(labels, ""))
    world = None if brought.world else _world(author, brief)
    danger = None if brought.danger else _danger(author, brief)
    own = homebrew.whole(Pack((danger,) if danger else (), (world,) if world else ()))
    worlds = brought.world or own.world or _nearest(author, missions.worlds(), setup, lambda each: each.landing)
    dangers = brought.danger or own.danger or _nearest(author, missions.dangers(), setup, lambda each: each.truth)
    if not (world or brought.world):
        author.say("The model gave too few usable places, so they come from the built-in tables.")
    if not (danger or brought.danger):
        author.say("The model gave too little of the enemy, so it comes from the built-in tables.")
    return replace(setup, material=missions.prepare(setup.seed, Pack(dangers, worlds), setup.avoid))


def _nearest(author: Author, ours: Sequence[Any], setup: Setup, about: Callable[[Any], str]) -> tuple[Any, ...]:
    allowed = [each for each in ours if not mentions(" . ".join((each.name, *each.topics)), setup.avoid)]
    name = author.closest({each.name: " ".join((each.name, about(each), *each.topics)) for each in allowed})
    return tuple(each for each in allowed if each.name == name)


def _gather(author: Author, what: str, labels: Sequence[str], wanted: int, brief: Record) -> list[Record]:
    """Records with a new name and at least their first passage, asked for a few at a time."""
    found: dict[str, Record] = {}
    barren = 0
    for _ in range(wanted // _AT_A_TIME + _SPARE_CALLS):
        if len(found) >= wanted or barren == _SPARE_CALLS or author.failed:
            break
        author.say(f"  {what}: {len(found)} of {wanted}...")
        names, had = [record["name"] for record in found.values()], len(found)
        for record in author.records(f"premise-{what}", labels, _AT_A_TIME, mission=brief, so_far=names):
            if record["name"] and record[labels[1]]:
                found.setdefault(fold(record["name"]).removeprefix("the "), record)
        barren += len(found) == had
    return list(found.values())[:wanted]


def _world(author: Author, brief: Record) -> World | None:
    records = _gather(author, "places", ("name", "sight", "dead", "hazard"), AREAS, brief)
    if len(records) < FEWEST_AREAS:
        return None
    areas = tuple(
        Area(each["name"], "", each["sight"], 1 + 3 * at // len(records), mishap=each["hazard"], scene=each["dead"])
        for at, each in enumerate(records)
    )
    name, goal = brief["world"] or "an uncharted world", areas[-1].name
    landing = brief["landing"] or f"The dropship sets the squad down on {name}, and does not wait."
    orders = Orders(f"Descent to {place(goal)}", f"{brief['orders']} The last stop is {place(goal)}.", goal)
    return World(name, landing, areas, (orders,) if brief["orders"] else ())


def _danger(author: Author, brief: Record) -> Danger | None:
    records = _gather(author, "enemies", ("name", "does", "trace", "appears"), DETAILS, brief)
    if len(records) < FEWEST_DETAILS:
        return None
    author.say(f"  {counted(SECRETS, 'secret')}...")
    names = [record["name"] for record in records]
    # The last call, and the only one with secrets in it. Its first record is the danger itself.
    labels = ("name", "truth", "does", "appears")
    hidden = author.records("premise-secrets", labels, 1 + SECRETS, mission=brief, so_far=names)
    whole = next((record for record in hidden if record["truth"]), dict.fromkeys(labels, ""))
    secrets = {fold(each["name"]): each for each in hidden if each["name"] and each["does"] and each is not whole}
    for name in names:
        secrets.pop(fold(name), None)
    return Danger(
        whole["name"] or "Cause Unknown",
        whole["truth"] or brief["enemy"] or "Nobody who reads it can say what the squad met.",
        _cards(records),
        _cards(list(secrets.values())[:SECRETS]),
    )


def _cards(records: Sequence[Record]) -> tuple[Detail, ...]:
    """The rules' moves are ours to give: each as often as the others, and where there is a choice, one that suits."""
    cards = []
    given: Counter[str] = Counter()

    def move(moves: type[M], suited: Sequence[str]) -> M:
        chosen = min(moves, key=lambda each: (given[each] - 1.5 * (each in suited), given[each]))
        given[chosen] += 1
        return chosen

    for record in records:
        name = record["name"].removeprefix("The ")
        appears = (record["appears"],) if record["appears"] else ()
        card = Detail(name, record["does"], _thing(name), trace=record.get("trace", ""), appears=appears)
        cards.append(replace(card, weak=move(Weak, mc.suited(card)), strong=move(Strong, mc.suited(card))))
    return tuple(cards)


def _thing(name: str) -> str:
    """Stock lines need a singular."""
    plural = name.endswith("s") and not name.endswith(("ss", "us", "is"))
    return f"{'one of ' * plural}the {name.lower()}"
