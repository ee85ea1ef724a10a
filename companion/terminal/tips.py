"""A short tip the first time that each idea comes up, once for each user."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from companion.display import Topic
from companion.home import home

_OFF = "off"
_AT_ONCE = 2  # the rest wait for the next prompt
PROMPT_TIP = (
    "Press Enter for the marked option, or type a number or a name. Any sentence that you type joins the story. "
    "`help` lists the commands."
)


class Tips:
    def __init__(self, game: str) -> None:
        self._game = game
        self._path = home() / "tips-seen.txt"
        self._due: list[str] = []
        self._seen: set[str] = set()
        with suppress(OSError):
            self._seen = set(self._path.read_text(encoding="utf-8-sig", errors="replace").split())

    def came_up(self, topic: str) -> None:
        if topic and _OFF not in self._seen and f"{self._game}/{topic}" not in self._seen:
            self._due.append(topic)

    @property
    def waiting(self) -> bool:
        return bool(self._due)

    def take(self, topics: Mapping[str, Topic]) -> Iterator[str]:
        """The tips to show now, latest idea last."""
        due = [topic for topic in dict.fromkeys(self._due) if topic in topics and topics[topic].tip]
        self._due = due[:-_AT_ONCE]
        for topic in due[-_AT_ONCE:]:
            self._remember(self._seen | {f"{self._game}/{topic}"})
            yield topics[topic].tip

    def first_prompt(self) -> bool:
        """True just once: for someone who has never seen a prompt."""
        if first := not self._seen & {"prompt", _OFF}:
            self._remember(self._seen | {"prompt"})
        return first

    def switch(self, on: bool) -> None:
        """Switching them on starts them over."""
        self._due = []
        self._remember(set() if on else {_OFF})

    def _remember(self, seen: set[str]) -> None:
        self._seen = seen
        # A tip that shows twice is no reason to stop a game.
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_text("\n".join(sorted(seen)) + "\n", encoding="utf-8")
