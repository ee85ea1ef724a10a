"""Topics that a player has asked to keep out of the story."""

import re
from collections.abc import Iterable
from functools import cache

from companion.text import fold


def mentions(text: str, topics: Iterable[str]) -> bool:
    return any(_pattern(topic).search(fold(text)) for topic in topics if topic.strip())


@cache
def _pattern(topic: str) -> re.Pattern[str]:
    stem = re.sub(r"(?<=\w{3})(ing|es|s|ed|e)$", "", fold(topic))
    return re.compile(rf"\b{re.escape(stem)}(e|s|es|ed|ing)?\b")
