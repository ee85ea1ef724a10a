"""Turns a game's events into journalled narration.

The built-in telling is always journalled first, with the events. A model's telling then replaces it, so a crash or
a dead server never leaves a hole in the story.
"""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine import Event, Luck
from companion.errors import CompanionError
from companion.journal.records import Answered, Ended, Happened, Told, Wrote
from companion.narration.brief import BUILT_IN, MODEL, NOTICE, Brief, Memory, Model, Piece, Skipped
from companion.narration.phrases import Limits, Phrases
from companion.progress import Progress, event_of, fold


class Telling(Struct, frozen=True):
    """A paragraph to be shown as it arrives. Run `pieces` to its end; it polls its argument to learn of a skip."""

    pieces: Callable[[Skipped], Iterator[Piece]]


class Storyteller:
    def __init__(self, progress: Progress, limits: Limits, model: Model | None) -> None:
        self.limits = limits
        self.model = model
        self._progress = progress
        self._game = progress.game
        self._history = progress.history
        self.recall()

    def recall(self) -> None:
        """Learn which lines this game has heard, after loading or undoing."""
        self._last_used: dict[int, int] = {}
        self._drawings = 0
        for record in self._history.live:
            if isinstance(record, Told | Wrote):
                self._hear(record)

    def draft(self) -> dict[int, Telling]:
        """Journal the telling of whatever is untold. Gives the model's retellings, by the place of each draft."""
        now = len(self._history.live)
        if not (events := self._events_before(now)):
            return {}
        phrases = self._phrases()
        tellings = {}
        briefs = self._briefs(self._progress.table.view, events, phrases)
        for part, brief in enumerate(briefs):
            self._add(Told(brief.text, BUILT_IN, brief.kind, part=part, used=() if part else tuple(phrases.used)))
            if self.model and self.model.wants(brief):
                tellings[now + part] = self._by_model(self.model, now + part, brief, "", briefs[part + 1 :])
        return tellings

    def again(self, steer: str) -> Telling:
        """Tell the last paragraph another way."""
        place, told = self._last_told()
        start = place - told.part
        view, events = fold(self._game, self._history, start).view, self._events_before(start)
        # New lines if they say as much. A first sighting or a trace has one line, which the first telling used up.
        for phrases in (self._phrases(), self._phrases(forget_from=start)):
            alike = [brief for brief in self._briefs(view, events, phrases) if brief.kind == told.kind]
            if alike and len(alike[-1].text) > len(told.text) * 0.7:
                break
        if not alike:
            raise CompanionError("The narrator has no other way to tell that. Use `rewrite` to put it your own way.")
        brief = alike[-1]
        self._add(Told(brief.text, BUILT_IN, brief.kind, used=tuple(phrases.used), replaces=place))
        if self.model:
            return self._by_model(self.model, place, brief, steer)
        notice = [Piece("Only a model can follow a steer: see `companion setup`.", NOTICE)] if steer else []
        return Telling(lambda _: iter([*notice, Piece(brief.text, BUILT_IN)]))

    def rewrite(self, text: str) -> None:
        place, told = self._last_told()
        self._add(Told(text, "player", told.kind, replaces=place))

    def ask(self, question: str, otherwise: Callable[[Phrases], str]) -> Telling:
        def pieces(skipped: Skipped) -> Iterator[Piece]:
            story = []
            for piece in self.model.reply(question, self.memory(), skipped) if self.model else ():
                if piece.source != NOTICE:
                    story.append(piece.text)
                yield piece
            if story and self.model:
                self._add(Wrote("ask", question, " ".join(story), MODEL, self.model.name), flush=True)
            else:
                reply = otherwise(phrases := self._phrases())
                self._add(Wrote("ask", question, reply, BUILT_IN, used=tuple(phrases.used)), flush=True)
                yield Piece(reply, BUILT_IN)

        return Telling(pieces)

    def memory(self, before: int | None = None) -> Memory:
        story = [entry for entry in self._history.entries() if before is None or entry.place < before]
        answered = max((entry.place for entry in story if entry.source == MODEL), default=-1)
        own = [entry for entry in story if entry.kind in ("player", "note")]
        return replace(
            self._game.memory(self._progress.table.view),
            premise=self._history.setup.premise,
            written=tuple(entry.text for entry in own),
            just_written=tuple(entry.text for entry in own if entry.place > answered),
            told=tuple(entry.reply or entry.text for entry in story if entry.kind in ("narration", "ask")),
            retold=sum(entry.source == MODEL for entry in story),
        )

    def _by_model(self, model: Model, place: int, brief: Brief, steer: str, later: Sequence[Brief] = ()) -> Telling:
        def pieces(skipped: Skipped) -> Iterator[Piece]:
            story = []
            for piece in model.tell(brief, self.memory(place).before(later), steer, skipped):
                if piece.source != NOTICE:
                    story.append(piece)
                yield piece
            if any(piece.source == MODEL for piece in story):
                text = " ".join(piece.text for piece in story)
                self._add(Told(text, MODEL, brief.kind, model.name, replaces=place), flush=True)

        return Telling(pieces)

    def _briefs(self, view: object, events: list[Event], phrases: Phrases) -> list[Brief]:
        return [brief for brief in self._game.briefs(view, events, phrases) if brief.text]

    def _events_before(self, place: int) -> list[Event]:
        """The public events between the last pause in play and `place`."""
        events = []
        for at in reversed(range(place)):
            match record := self._history.live[at]:
                case Told() | Ended() | Wrote() | Answered(typed=True):
                    break
                case Happened(secret=False, amended=False):
                    events.append(event_of(self._game, record))
        return events[::-1]

    def _last_told(self) -> tuple[int, Told]:
        for place in reversed(range(len(self._history.live))):
            if isinstance(record := self._history.live[place], Told) and record.replaces is None:
                return place, record
        raise CompanionError("Nothing has been told yet.")

    def _phrases(self, forget_from: int | None = None) -> Phrases:
        heard = self._last_used
        if forget_from is not None:
            then = sum(bool(getattr(record, "used", ())) for record in self._history.live[:forget_from])
            heard = {line: drawing for line, drawing in heard.items() if drawing < then}
        # Counting drawings, not records, keeps the prose the same whatever is hidden and whoever narrates.
        return Phrases(Luck(f"{self._history.setup.seed}/prose/{self._drawings}"), self.limits, heard, self._drawings)

    def _hear(self, record: Told | Wrote) -> None:
        self._last_used.update(dict.fromkeys(record.used, self._drawings))
        self._drawings += bool(record.used)

    def _add(self, record: Told | Wrote, flush: bool = False) -> None:
        self._hear(record)
        self._progress.journal.add(record)
        if flush:
            self._progress.journal.flush()
