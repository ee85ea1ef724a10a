"""A sitting with scripted lines and a captured screen."""

import io

from companion import games
from companion.engine import Setup
from companion.session import Session
from companion.terminal.keyboard import Keyboard
from companion.terminal.screen import Screen
from companion.terminal.sitting import Sitting


class Script(Keyboard):
    """Each step is a line to type, or a test of the sitting: Enter is pressed until it passes."""

    def __init__(self, screen, steps):
        super().__init__(screen)
        self.live = False
        self.steps = list(steps)
        self.prompts = 0
        self.sitting = None

    def line(self, default, completions):
        self.prompts += 1
        while self.steps and callable(self.steps[0]) and self.steps[0](self.sitting):
            self.steps.pop(0)
        if not self.steps:
            raise EOFError
        line = "" if callable(self.steps[0]) else self.steps.pop(0)
        self._screen.line((f"> {line[:20]}", ""))
        return line


def asked(key):
    return lambda sitting: sitting.question.key == key


def over(sitting):
    return sitting.session.question is None


def seated(*steps, game="death-spiral", seed=10, width=80, plain=False, path=None, model=None, **setup):
    session = Session.start(games.load(game).prepare(Setup(game, seed, **setup)), path, model=model)
    screen = Screen(plain, io.StringIO(), width)
    script = Script(screen, steps)
    script.sitting = sitting = Sitting(session, screen, script)
    with session, screen:
        sitting.run()
    assert not script.steps, f"the sitting ended before {script.steps}"
    return sitting


def shown(sitting):
    return sitting.screen.console.file.getvalue()


def said(sitting):
    """The screen's words, without its wrapping and boxes."""
    return " ".join(shown(sitting).replace("│", " ").split())


def story(sitting, *kinds):
    return [entry.text for entry in sitting.session.history.entries() if not kinds or entry.kind in kinds]
