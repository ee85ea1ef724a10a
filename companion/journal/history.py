"""A journal as it stands once undo has had its say, and the story that it tells."""

from typing import Any

from msgspec import Struct

from companion.display import Fact
from companion.engine import Setup
from companion.journal.records import Happened, Live, Preferences, Record, Sitting, Told, Undone, Wrote


class Entry(Struct, frozen=True):
    """One item of the story, for screens and transcripts."""

    kind: str  # event | narration | player | note | oracle | spark | ask
    text: str
    place: int  # among the live records
    source: str = ""  # of narration or a reply: built-in | model
    model: str = ""
    beat: str = ""  # of narration: the brief's kind
    reply: str = ""  # to an oracle or an ask
    fact: Fact | None = None
    event: dict[str, Any] | None = None
    secret: bool = False


class History:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.live: list[Live] = []
        self.preferences = Preferences()
        self.sittings: list[tuple[int, str]] = []  # where each began among the live records, and when

    def add(self, record: Record) -> None:
        match record:
            case Undone(keep):
                del self.live[keep:]
                self.sittings = [(min(place, keep), began) for place, began in self.sittings]
            case Sitting(began):
                self.sittings.append((len(self.live), began))
            case Preferences():
                self.preferences = record
            case _:
                self.live.append(record)

    def entries(self, since: int = 0, secrets: bool = False) -> list[Entry]:
        """The story in order. A retold paragraph stands where the first telling did."""
        story: dict[int, Entry] = {}
        for place, record in enumerate(self.live[since:], since):
            match record:
                case Happened(event, Fact() as fact, secret) if secrets or not secret:
                    kind = "player" if fact.role == "player" else "event"
                    story[place] = Entry(kind, fact.text, place, fact=fact, event=event, secret=secret)
                case Told(text, source, beat, model):
                    at = place if record.replaces is None else record.replaces
                    if source == "player":
                        story[at] = Entry("player", text, at, beat=beat)
                    else:
                        story[at] = Entry("narration", text, at, source, model, beat)
                case Wrote(kind, text, reply, source, model):
                    story[place] = Entry(kind, text, place, source, model, reply=reply)
        return list(story.values())
