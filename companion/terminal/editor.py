"""The line editor: history, Tab completion, and a faint reminder of what Enter does."""

import os
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle

from companion.terminal.keyboard import Completions
from companion.text import MAX_TYPED, clean, fold


class _Lines(Completer):
    def __init__(self, completions: Completions) -> None:
        self._completions = completions

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        start = fold(typed) + " " * (typed.endswith(" ") and not typed.isspace())
        for line in dict.fromkeys(self._completions(typed)):
            if fold(line).startswith(start):
                yield Completion(line, -len(typed))


def _paste(event: KeyPressEvent) -> None:
    """A pasted paragraph is one line. One over the limit goes straight to its refusal, undrawn."""
    if len(whole := event.current_buffer.text + event.data) > MAX_TYPED:
        event.app.exit(result=whole)
    else:
        event.current_buffer.insert_text(clean(" ".join(event.data.splitlines())))


def _complete(event: KeyPressEvent) -> None:
    """Each Tab puts the next candidate on the line."""
    buffer = event.current_buffer
    if buffer.complete_state:
        buffer.complete_next()
    else:
        buffer.start_completion(select_first=True)


class Editor:
    def __init__(self, prompt: str) -> None:
        keys = KeyBindings()
        keys.add(Keys.BracketedPaste)(_paste)
        keys.add(Keys.Tab)(_complete)
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # asking where the cursor is stalls on terminals that never say
        self._session: PromptSession[str] = PromptSession(
            prompt,
            key_bindings=keys,
            output=output,
            complete_while_typing=False,
            complete_style=CompleteStyle.READLINE_LIKE,
            include_default_pygments_style=False,
        )

    def line(self, default: str, completions: Completions) -> str:
        session = self._session

        def reminder() -> StyleAndTextTuples:
            if session.app.is_done:
                return [("", "" if session.app.future and session.app.future.exception() else clean(default))]
            return [("" if os.environ.get("NO_COLOR") else "dim", f"[Enter: {clean(default)}]" if default else "")]

        return session.prompt(placeholder=reminder, completer=_Lines(completions))
