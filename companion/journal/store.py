"""Journals on disk."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec

from companion.engine import Setup
from companion.errors import CompanionError
from companion.journal.history import History
from companion.journal.records import FORMAT, Header, Record

MAX_BYTES = 200_000_000  # some hundreds of times a long game

_RECORD = msgspec.json.Decoder(Record)


class _Version(msgspec.Struct):
    companion: int


def damaged(path: Path, why: str) -> CompanionError:
    return CompanionError(f"{path} is damaged ({why}). It has been left untouched.")


def read(path: Path) -> History:
    """A save's history, without locking or changing it."""
    return _parse(path)[0]


def _parse(path: Path) -> tuple[History, bytes]:
    """The history, and the bytes that hold it: all but a last line that was torn by a crash."""
    with _explained(path):
        if path.stat().st_size > MAX_BYTES:
            raise CompanionError(f"{path} is over {MAX_BYTES:,} bytes, which is too large to be a save.")
        data = path.read_bytes()
    first, *lines = data.split(b"\n")
    history = History(_header(path, first.removeprefix(b"\xef\xbb\xbf")).setup)
    for number, line in enumerate(lines, 2):
        try:
            if line.strip():
                history.add(_RECORD.decode(line))
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            if number <= len(lines):
                raise damaged(path, f"line {number} cannot be read") from error
            data = data[: -len(line)]
    return history, data


def _header(path: Path, line: bytes) -> Header:
    try:
        version = msgspec.json.decode(line, type=_Version).companion
        if version > FORMAT:
            raise CompanionError(
                f"{path} was saved by a newer companion (format {version}). Update to open it. "
                "It has been left untouched."
            )
        return msgspec.json.decode(line, type=Header)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise damaged(path, "its first line is not a companion save's") from error


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError as error:
        raise CompanionError(f"{path} already exists. Resume it, or save the new game under another name.") from error
    except OSError as error:
        raise CompanionError(f"{path}: {error.strerror or error}.") from error


class Journal:
    """A save that is open for play, by this process alone. With no path, it lives in memory."""

    def __init__(self, history: History, path: Path | None = None) -> None:
        self.history = history
        self.path = path
        self._unwritten: list[bytes] = []
        self._file: BinaryIO | None = None
        self._intact: bytes | None = None  # what was read, until the first write has mended its end
        self._unlock: Callable[[], None] = lambda: None

    @classmethod
    def create(cls, setup: Setup, path: Path | None = None) -> "Journal":
        header = msgspec.json.encode(Header(FORMAT, setup))
        # Play from what a resume would read, so that the two cannot differ.
        journal = cls(History(msgspec.json.decode(header, type=Header).setup), path)
        if path:
            with _explained(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                journal._file = path.open("xb")
            with journal._closed_on_error():
                journal._lock(path)
                journal._unwritten.append(header)
                journal.flush(sync=True)
        return journal

    @classmethod
    def open(cls, path: Path) -> "Journal":
        journal = cls(History(Setup("", 0)), path)
        with journal._closed_on_error(), _explained(path):
            journal._file = path.open("r+b")
            journal._lock(path)
            journal.history, journal._intact = _parse(path)
        return journal

    def add(self, record: Record) -> None:
        self.history.add(record)
        if self._file:
            self._unwritten.append(msgspec.json.encode(record))

    def flush(self, sync: bool = False) -> None:
        """Hand everything to the system, which outlives this process. `sync` outlives a power cut too."""
        if not (self._file and self.path):
            return
        with _explained(self.path):
            if self._unwritten:
                if self._intact is not None:
                    self._file.truncate(self._file.seek(len(self._intact)))
                    self._file.write(b"" if self._intact.endswith(b"\n") else b"\n")
                    self._intact = None
                lines, self._unwritten = self._unwritten, []
                self._file.write(b"\n".join(lines) + b"\n")
                self._file.flush()
            if sync:
                os.fsync(self._file.fileno())

    def close(self) -> None:
        """Whatever was not flushed was never shown, and is dropped."""
        if self._file:
            self._file.close()
            self._file = None
        self._unlock()

    def _lock(self, path: Path) -> None:
        from filelock import FileLock, Timeout

        real = path.resolve()
        lock = FileLock(real.with_name(f".{real.name}.lock"), blocking=False, thread_local=False)
        try:
            lock.acquire()
        except Timeout as error:
            raise CompanionError(f"{path} is open in another companion. Quit that one first.") from error
        self._unlock = lock.release

    @contextmanager
    def _closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise
