"""Showing a game's rules, at the prompt and from `companion rules`."""

from collections.abc import Mapping

from companion.display import Topic
from companion.terminal.screen import Screen


def names(topics: Mapping[str, Topic]) -> dict[str, tuple[str, ...]]:
    return {key: (key, topic.title, *topic.aliases) for key, topic in topics.items()}


def show_topic(screen: Screen, topic: Topic) -> None:
    screen.heading(topic.title)
    screen.prose(topic.text)


def show_index(screen: Screen, topics: Mapping[str, Topic], command: str) -> None:
    screen.block("index", apart=True)
    screen.write(f"For more, type `{command} TOPIC`, or `{command} all`. The topics:", "bold")
    screen.write(", ".join(topics), first="  ", hang="  ")
