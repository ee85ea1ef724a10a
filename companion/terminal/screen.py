"""Everything that is drawn goes through here, as text and never as markup."""

import os
import re
import sys
from collections.abc import Iterable
from typing import IO, Self

from rich.cells import cell_len, chop_cells
from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import ControlType, Segment, Segments
from rich.style import Style
from rich.text import Text

from companion.display import Fact, Sheet
from companion.journal.history import Entry
from companion.text import clean

MEASURE = 88  # longer lines of prose are hard to read
WIDEST = 120  # for tables

# Only colors that read on both dark and light themes. The words always say the same as the color.
ACCENT = "cyan"
QUIET = "dim"
_ROLES = {"plain": ACCENT, "roll": ACCENT, "minor": QUIET, "good": "green", "harm": "red", "death": "bold red"}
TIE = "\N{NO-BREAK SPACE}"  # a space at which no line breaks
_WORDS = re.compile(r"[^ \n]+")
_OWN = "magenta"
Styled = Iterable[tuple[str, str]]  # strings, with a style for each
_LABELS = {"player": "You", "note": "Note", "oracle": "Oracle", "spark": "Spark", "ask": "Asked"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Python flushes standard output as it exits, and would fail again.
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise BrokenPipeError


class Screen:
    """A line may be left open for what follows it, so use this in a `with` block or finish with `end`.

    `plain` is for screen readers: no boxes, color or indenting, and a word in place of every visual cue.
    """

    def __init__(self, plain: bool = False, file: IO[str] | None = None, width: int | None = None) -> None:
        self.plain = plain
        self.read_aloud = False  # a human MC speaks the narration
        unstyled = plain or bool(os.environ.get("NO_COLOR"))
        self.console: Console = _Console(
            file=file, width=width, color_system=None if unstyled else "auto", markup=False, emoji=False
        )
        self._block = ""  # the kind of thing last drawn; empty after a blank line
        self._line: list[tuple[str, str]] = []  # not yet printed
        self._column = 0
        self._hang = ""  # how the open line continues when it wraps
        self._bare = True  # whether it has no words yet
        self._open = False
        self._passing = False  # whether `meanwhile` has something on it
        self._secret = False  # whether the open line of mechanics is the MC's

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    @property
    def width(self) -> int:
        # Writing in the last column makes some terminals wrap.
        return max(20, min(self.console.width - 1, MEASURE))

    # The story

    def entry(self, entry: Entry) -> None:
        if entry.kind == "event":
            self._fact(entry.fact or Fact(entry.text), entry.secret)
        elif entry.kind == "narration":
            self.paragraph()
            self.sentence(entry.text)
            self.end()
        else:
            self.block("own", apart=True)
            self.write(f"{_LABELS.get(entry.kind, entry.kind)}: {entry.text}", f"italic {_OWN}", "  ", "  ")
            if entry.reply:
                self.write(entry.reply, "bold" if entry.kind == "oracle" else "", "  ", "  ")

    def paragraph(self) -> None:
        """Open a paragraph of story, for `sentence` to fill."""
        if self.read_aloud and self._block != "story":
            self.block("story")
            self.write("Read aloud:", QUIET)
        else:
            self.block("story", apart=True)
        self._begin(self._margin, self._margin)

    def sentence(self, text: str) -> None:
        if not self._open:
            self.paragraph()
        self._flow(text)
        self._print()

    def heading(self, text: str, style: str = "bold") -> None:
        self.block("heading", apart=True)
        room = self.width - cell_len(text) - 4
        if self.plain or room < 2:
            self.write(text, style)
        else:
            self.draw(Text.assemble(("── ", QUIET), (clean(text), style), (" " + "─" * room, QUIET)))

    def _fact(self, fact: Fact, secret: bool) -> None:
        if fact.role in ("heading", "ending"):
            self.heading(fact.text)
            return
        if not (fact.role == "minor" and self._block == "mechanics" and self._open and secret == self._secret):
            self.block("mechanics")
            self._begin("  · ", "    ")
            self._secret = secret
            if secret:
                self._flow("(Secret)", f"bold {_OWN}")
        elif not self.plain and len(self._hang) + (size := cell_len(fact.text)) <= self.width < self._column + size + 1:
            self._begin(self._hang, self._hang)  # rather than split it
        self._flow(fact.text, _OWN if secret else _ROLES.get(fact.role, ACCENT))
        self._print()

    # Around the story

    def note(self, text: str, style: str = QUIET) -> None:
        """A line from the program itself."""
        self.block("note")
        self.write(text, style)

    def reply(self, text: str, style: str = QUIET) -> None:
        """A line in answer to what was just typed, right under it."""
        self.write(text, style, "  ", "  ")
        self._block = "question"

    def notice(self, text: str) -> None:
        """A line about the narrator, which may come in the middle of its paragraph."""
        self.write(f"({text})", QUIET)
        self._begin(self._margin, self._margin)

    @property
    def _margin(self) -> str:
        return "  " if self.read_aloud else ""

    def aside(self, label: str, text: str, style: str = "green") -> None:
        """A labelled remark, set apart: a tip, or something for the MC's eyes."""
        self.block(label)
        self.write([(f"{label}:", f"bold {style}"), (text, style)], first="  ", hang="  ")

    def prose(self, paragraphs: Iterable[str]) -> None:
        for paragraph in paragraphs:
            self.block("prose", apart=True)
            self.write(paragraph)

    def sheet(self, sheet: Sheet) -> None:
        from companion.terminal import sheets

        self.block("sheet", apart=True)
        if self.plain:
            for line in sheets.linear(sheet):
                self.write(line)
        else:
            self.draw(sheets.boxed(sheet, self.width, max(self.width, min(self.console.width - 1, WIDEST))))

    # Lines

    def block(self, kind: str, apart: bool = False) -> None:
        """Leave a blank line between things of different kinds, or with `apart`, of the same kind."""
        self.end()
        if self._block and (apart or kind != self._block):
            self._line = [("\n", "")]
            self._print()
        self._block = kind

    def write(self, text: str | Styled, style: str = "", first: str | Styled = "", hang: str = "") -> None:
        """Wrap a line. `first` goes before it, and `hang` before each later part of it."""
        self._begin(first, hang)
        for words, look in [(text, style)] if isinstance(text, str) else text:
            self._flow(words, look)
        self.end()

    def line(self, *parts: tuple[str, str]) -> None:
        """A line as it stands, with its spaces and no wrapping."""
        self._begin("", "")
        self._line = [(clean(text), style) for text, style in parts]
        self._bare = False
        self.end()

    def meanwhile(self, text: str) -> None:
        """Something to look at on an empty line, until words come to fill it."""
        if not self.plain and self.console.is_terminal and not self.console.is_dumb_terminal:
            self.console.print(Text(text, QUIET), end="")
            self._passing = True

    def wipe(self) -> None:
        self._passing = False
        self.console.control(Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2)))

    def draw(self, renderable: RenderableType) -> None:
        self.end()
        self.console.print(renderable, highlight=False)

    def end(self) -> None:
        if self._open:
            self._open = False
            self._line = [] if self._bare else [*self._line, ("\n", "")]
            self._print()

    def _begin(self, first: str | Styled, hang: str) -> None:
        self.end()
        first, self._hang = ("", "") if self.plain else (first, hang)
        for text, style in [(first, QUIET if first.strip() else "")] if isinstance(first, str) else first:
            self._line.append((clean(text), style))
        self._column, self._open, self._bare = sum(cell_len(text) for text, _ in self._line), True, True

    def _flow(self, text: str, style: str = "") -> None:
        width = self.width
        if self.plain:
            # Left to itself, a terminal breaks a word in two at its edge.
            width = max(20, self.console.width - 1) if self.console.is_terminal else sys.maxsize
        room = max(2, width - len(self._hang))
        run = []
        for tied in _WORDS.findall(clean(text)):
            whole = tied.replace(TIE, " ")
            for word in chop_cells(whole, room) if len(whole) * 2 > room else (whole,):
                gap, size = "" if self._bare else " ", len(word) if word.isascii() else cell_len(word)
                if self._column + len(gap) + size > width and not self._bare:
                    gap, self._column = "\n" + self._hang, len(self._hang)
                else:
                    self._column += len(gap)
                run.append(gap + word)
                self._column += size
                self._bare = False
        self._line.append(("".join(run), style))

    def _print(self) -> None:
        if self._passing:
            self.wipe()
        line, self._line = self._line, []
        # Already wrapped, so rich's layout is skipped: it would be most of the time between two prompts.
        segments = (Segment(text, Style.parse(style) if style else None) for text, style in line if text)
        self.console.print(Segments(segments), end="", crop=False)
