"""Draws docs/play.svg, the README's picture, by playing a real game: python scripts/picture.py"""

import io
import os
import re
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

from companion import games
from companion.engine import Setup
from companion.session import Session
from companion.terminal.keyboard import PROMPT, Completions, Keyboard
from companion.terminal.screen import Screen
from companion.terminal.sitting import Sitting

PICTURE = Path(__file__).parents[1] / "docs" / "play.svg"
COLUMNS, ROWS = 88, 34
_COLORS = [
    (0, 0, 0),
    (255, 123, 114),
    (126, 211, 133),
    (227, 179, 65),
    (121, 170, 255),
    (210, 168, 255),
    (110, 200, 215),
]
THEME = TerminalTheme((20, 24, 30), (226, 230, 235), [*_COLORS, (226, 230, 235)])


class Enter(Keyboard):
    """Presses Enter, and keeps the screen as it stood at each prompt."""

    def __init__(self, screen: Screen, output: io.StringIO) -> None:
        super().__init__(screen)
        self.live = False
        self.turns: list[str] = []
        self._output = output

    def line(self, default: str, completions: Completions) -> str:
        self.turns.append(self._output.getvalue().strip("\n"))
        self._output.truncate(self._output.seek(0))
        return ""


def turns(seed: int) -> Iterator[Text]:
    output = io.StringIO()
    screen = Screen()
    screen.console = Console(file=output, width=COLUMNS, force_terminal=True, color_system="standard", no_color=False)
    keyboard = Enter(screen, output)
    with Session.start(games.load(games.DEFAULT).prepare(Setup(games.DEFAULT, seed))) as session:
        sitting = Sitting(session, screen, keyboard)
        sitting.tips.switch(on=False)
        sitting.run()
    return map(Text.from_ansi, keyboard.turns)


def telling(turn: Text) -> bool:
    """A move, the danger's answer to it and the next choice, all on one screen."""
    wanted = ("shoots", "Flipped", "armor", "'s move", "Airstrike")
    brief = turn.plain.count("\n  · ") < 5 and turn.plain.count("\n") < ROWS
    return brief and all(words in turn.plain for words in wanted)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        turn = next(turn for seed in count(1) for turn in turns(seed) if telling(turn))
    page = Console(file=io.StringIO(), width=COLUMNS, record=True)
    page.print(Text.assemble(f"{PROMPT}shoot\n\n", turn, f"\n{PROMPT}", (" ", "reverse")), soft_wrap=True)
    svg = page.export_svg(title="companion", theme=THEME, unique_id="play")
    # The picture loads nothing from the network, so it uses the reader's own fixed-width font.
    svg = re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.S)
    svg = svg.replace("Fira Code, monospace", "Menlo, Consolas, DejaVu Sans Mono, monospace")
    PICTURE.write_text(svg, encoding="utf-8")
    print(PICTURE)


if __name__ == "__main__":
    main()
