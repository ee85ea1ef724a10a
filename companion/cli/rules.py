"""`companion rules`: either game's rules, in our words."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from companion import games
from companion.cli import options
from companion.errors import CompanionError

if TYPE_CHECKING:
    from companion.display import Topic

Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="TOPIC", help="Such as fray, all or spiralis doom. With none, an overview and the list."),
]


def rules(words: Words = None, plain: options.Plain = False) -> None:
    """Read the rules."""
    from companion.terminal import rulebook
    from companion.terminal.screen import Screen

    ids, topic = _game_and_topic(" ".join(words or ()).split())
    with Screen(plain) as screen:
        if topic and topic.lower() != "all":
            for found in _find(topic, ids):
                rulebook.show_topic(screen, found)
            return
        topics = games.load(ids[0]).topics()
        for each in list(topics.values())[: None if topic else 1]:
            rulebook.show_topic(screen, each)
        if not topic:
            rulebook.show_index(screen, topics, "companion rules" if ids[1:] else f"companion rules {ids[0]}")
            for other in ids[1:]:
                screen.note(f"That is {games.load(ids[0]).name}. For the other game: companion rules {other}")


def _game_and_topic(words: list[str]) -> tuple[list[str], str]:
    """The game that the words begin with, or else every game, and the rest of the words."""
    for count in (2, 1):
        with suppress(CompanionError):
            return [games.game_id(" ".join(words[:count]))], " ".join(words[count:])
    return list(games.GAMES), " ".join(words)


def _find(topic: str, ids: list[str]) -> list["Topic"]:
    """The topic from each game that has one of that name."""
    from msgspec.structs import replace

    from companion.terminal import rulebook
    from companion.terminal.matching import Fit, best, one, words_of
    from companion.text import typed

    names = {}
    for game in map(games.load, ids):
        topics = game.topics()
        for key, called in rulebook.names(topics).items():
            names[replace(topics[key], title=f"{game.name} · {topics[key].title}")] = called
    how, found = best(words_of(topic := typed(topic)), names)
    return found if how is Fit.EXACT else [one(topic, names, "a rules topic")]
