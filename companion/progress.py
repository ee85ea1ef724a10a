"""A game's rules and its journal, kept in step."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from companion import games
from companion.engine import Answer, Beat, Dice, Event, Position, Request, Table, chance, stream_of
from companion.game import Game
from companion.journal.history import History
from companion.journal.records import Answered, Ended, Happened, Live, Undone, Wrote
from companion.journal.store import Journal, damaged, read

AnyGame = Game[Any, Any]
AnyTable = Table[Any, Any]


def event_of(game: AnyGame, record: Happened) -> Event:
    return msgspec.convert(record.event, game.events[record.event["event"]])


def fold(game: AnyGame, history: History, until: int | None = None) -> AnyTable:
    """The table after the live records. No rule runs."""
    table = game.new_table(history.setup)
    for record in history.live[:until]:
        if isinstance(record, Happened):
            table.emit(event_of(game, record))
    return table


class Saved(msgspec.Struct, frozen=True):
    """A save, opened for reading."""

    path: Path
    game: AnyGame
    history: History
    table: AnyTable

    @classmethod
    def read(cls, path: Path) -> "Saved":
        history = read(path)
        with _checked(path):
            game = games.load(history.setup.game)
            return cls(path, game, history, fold(game, history))


@contextmanager
def _checked(path: Path | None) -> Iterator[None]:
    """Well-formed lines can still describe a game that never was."""
    try:
        yield
    except Exception as error:
        if path is None:
            raise
        raise damaged(path, f"its events do not add up: {error}") from error


class Progress:
    table: AnyTable
    _beat: Beat | None

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.history = journal.history
        with _checked(journal.path):
            self.game: AnyGame = games.load(self.history.setup.game)
            self._restore()

    @property
    def request(self) -> Request | None:
        """What the open beat is waiting for."""
        return self._beat.request if self._beat else None

    @property
    def over(self) -> bool:
        return self._beat is None and self.game.ending(self.table.view) is not None

    @property
    def settled(self) -> bool:
        """Nothing has happened yet in the open beat."""
        return not _steps(self.history.live[self._opened :])

    def begin(self) -> None:
        """Open the next beat, if none is open."""
        self._beat = self._beat or Beat(self.game.beat(self.table))

    def finish(self) -> None:
        self.journal.add(Ended())
        self._beat = None
        self._opened = len(self.history.live)

    def by_chance(self, request: Request) -> Answer:
        return chance(self.game, self.table, request, self.dice.peek(request.key))

    def answer(self, answer: Answer, label: str = "", typed: bool = False) -> None:
        assert self._beat and self._beat.request
        stream = stream_of(self._beat.request)
        self.journal.add(Answered(self._beat.request.key, answer, stream, label, typed))
        if stream:
            self.dice.advance(stream)
        self._beat.answer(answer)

    def amend(self, event: Event) -> None:
        """Apply a rename or a correction. Between beats it is a beat of its own, so the next question allows for it."""
        settled = self.settled
        event.apply(self.table.view)
        self._record(event, amended=True)
        if settled:
            self.finish()

    def rewind(self, keep: int) -> None:
        self.journal.add(Undone(keep))
        self._restore()

    def position(self) -> Position[Any, Any]:
        table = fold(self.game, self.history, self._opened)
        answers = []
        for step in _steps(self.history.live[self._opened :]):
            if isinstance(step, Answered):
                answers.append(step.answer)
            elif step.amended:
                table.emit(event_of(self.game, step))
        return Position(table, tuple(answers))

    def _record(self, event: Event, amended: bool = False) -> None:
        fact = self.game.secret_fact(self.table, event) if event.secret else self.game.fact(self.table.view, event)
        self.journal.add(Happened(_plain(event), fact, event.secret, amended))

    def _restore(self) -> None:
        """Fold the finished beats, then replay the open one from its answers."""
        live = self.history.live
        self._opened = next((at + 1 for at in reversed(range(len(live))) if isinstance(live[at], Ended)), 0)
        self.table = fold(self.game, self.history, self._opened)
        self.dice = Dice(self.history.setup.seed)
        for record in live:
            if isinstance(record, Answered) and record.stream:
                self.dice.advance(record.stream)
        self._beat = None
        self.table.watcher = self._record
        if not self.settled and (misfit := self._replay()) is not None:
            self._replan(misfit)

    def _replay(self) -> int | None:
        """Run the open beat along its records. Gives the place of the first that today's rules do not lead to."""
        live = self.history.live
        places = [at for at in range(self._opened, len(live)) if isinstance(live[at], Answered | Happened)]
        places.reverse()
        misfits: list[int] = []

        def compare(event: Event) -> None:
            if misfits:
                return
            if not places:
                self._record(event)  # its line was lost in a crash
                return
            record = live[at := places.pop()]
            if not isinstance(record, Happened) or event_of(self.game, record) != event:
                misfits.append(at)

        self.table.watcher = compare
        beat = self._beat = Beat(self.game.beat(self.table))
        while places and not misfits:
            match live[at := places.pop()]:
                case Happened(amended=True) as amendment:
                    event_of(self.game, amendment).apply(self.table.view)
                case Answered(key, answer) if beat.request and beat.request.key == key and beat.request.allows(answer):
                    beat.answer(answer)
                case _:
                    misfits.append(at)
        self.table.watcher = self._record
        return misfits[0] if misfits else None

    def _replan(self, misfit: int) -> None:
        """The rules have changed under a half-played beat: play on from the last point on which both agree."""
        later = self.history.live[misfit:]
        self.rewind(misfit)
        for record in later:
            if isinstance(record, Wrote):
                self.journal.add(record)  # the player's own notes outlast the change


def _steps(records: Iterable[Live]) -> Sequence[Answered | Happened]:
    return [record for record in records if isinstance(record, Answered | Happened)]


def _plain(event: Event) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(event))
    return plain
