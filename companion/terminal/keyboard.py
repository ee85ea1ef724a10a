"""Where lines come from: an editor with history and completion, a bare terminal, or a pipe."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from companion.terminal.screen import Screen
from companion.text import clean

if TYPE_CHECKING:
    from companion.terminal.editor import Editor

PROMPT = "> "
Completions = Callable[[str], Sequence[str]]  # whole lines that could follow from what is typed so far


def at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


class Keyboard:
    """`line` raises EOFError at the end of input."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._editor: Editor | None = None
        self.live = at_terminal()

    def line(self, default: str, completions: Completions) -> str:
        self._screen.end()
        if not self.live:
            return self._piped()
        if self._screen.plain or os.environ.get("TERM") in ("dumb", "unknown"):
            with suppress(ImportError):
                import readline  # noqa: F401  Without it, a POSIX terminal cuts a long line short.
            return input(PROMPT)
        if not self._editor:
            # The editor is slow to load, so the prompt goes up first. Keys pressed meanwhile are kept.
            self._screen.console.print(PROMPT, end="")
            from companion.terminal.editor import Editor

            self._editor = Editor(PROMPT)
            self._screen.wipe()
        return self._editor.line(default, completions)

    def _piped(self) -> str:
        self._screen.console.print(PROMPT, end="")
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            self._screen.console.print()
            raise EOFError
        line = line.rstrip("\r\n")
        self._screen.console.print(clean(line[:200]) + "..." * (len(line) > 200), soft_wrap=True, highlight=False)
        return line

    @contextmanager
    def watching(self) -> Iterator[Callable[[], bool]]:
        """Gives a function that says, without waiting, whether any key has been pressed."""
        if not self.live:
            yield lambda: False
            return
        from prompt_toolkit.input import create_input
        from prompt_toolkit.keys import Keys

        keys: list[str] = []
        source = create_input()

        def pressed() -> bool:
            keys.extend(press.key for press in (*source.read_keys(), *source.flush_keys()))
            return bool(keys)

        with source.raw_mode():
            yield pressed
            pressed()  # a key that came too late to skip anything must not answer the next prompt
        if Keys.ControlC in keys:
            raise KeyboardInterrupt
