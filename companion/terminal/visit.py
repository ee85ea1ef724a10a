"""What surrounds a sitting: the greeting, and a farewell that says how to come back."""

import os
import re
import sys
from pathlib import Path

from companion.journal import shelf
from companion.session import Session
from companion.terminal.commands.looking import previously
from companion.terminal.screen import Screen
from companion.terminal.sitting import Sitting
from companion.text import clean

INTERRUPTED = 130


def save_name(path: Path) -> str:
    """The shortest thing to type after `companion resume`."""
    name = shelf.name_of(path)
    if re.fullmatch(r"[\w./:-]+", name.replace(os.sep, "/")):
        return name
    from shlex import quote

    return f'"{name}"' if os.name == "nt" else quote(name)


def visit(session: Session, plain: bool, new: bool) -> None:
    assert session.path
    shelf.remember(session.path)
    name = save_name(session.path)
    with Screen(plain) as screen:
        try:
            sitting = Sitting(session, screen)
            _greet(sitting, new)
            sitting.run()
            _farewell(session, screen, name)
        except KeyboardInterrupt:
            _farewell(session, screen, name)
            sys.exit(INTERRUPTED)
        except BrokenPipeError:
            print(f"Saved. To carry on: companion resume {clean(name)}", file=sys.stderr)


def _greet(sitting: Sitting, new: bool) -> None:
    session, screen, game = sitting.session, sitting.screen, sitting.game
    model = session.storyteller.model
    narrator = f"narrated by {model.name}" if model else "built-in narrator"
    screen.heading(" · ".join(dict.fromkeys((game.name,) if new else (game.name, game.title(session.view)))))
    screen.note(f"Seed {session.setup.seed} · {narrator} · saved after every answer")
    if session.setup.hosted and not session.auto:
        screen.note(
            f"You are the {game.host_title}, so keep this screen to yourself. `secrets` shows what is hidden, "
            "`set` corrects a value, and `dice physical` takes the table's own rolls."
        )
    if not new:
        previously(sitting)


def _farewell(session: Session, screen: Screen, name: str) -> None:
    model = session.storyteller.model
    screen.block("note", apart=True)
    if model and (usage := model.usage()):
        screen.note(usage)
    # A command stays on one line, so that it can be copied.
    if session.ending:
        screen.line(("Saved. To keep the story: ", ""), (f"companion export {name}", "bold"))
    else:
        screen.line(("Saved. To carry on: ", ""), (f"companion resume {name}", "bold"))
