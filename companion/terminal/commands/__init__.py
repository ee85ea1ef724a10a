"""The commands that work at any prompt. docs/playing.md lists them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.display import Question, Sheet
from companion.session import Session
from companion.terminal import faces, rulebook
from companion.terminal.commands import company, hosting, looking, settings, undoing, writing
from companion.terminal.commands.command import Command, Quit, Then
from companion.terminal.matching import Fit, best, one, words_of

if TYPE_CHECKING:
    from companion.terminal.sitting import Sitting

_ANSWERING = "Enter takes the default. A number, a name or its first letters takes any option."
_STORY = "Any other sentence is kept as your narration, and makes no move."
_WRITING = "Other words are your own answer. Put them in quotes if they look like an option or a command."


def groups(session: Session) -> dict[str, tuple[Command, ...]]:
    looks = (Command(name, "", about, partial(looking.look, name)) for name, about in session.game.looks.items())
    hosted = {session.game.host_title: hosting.COMMANDS} if session.setup.hosted else {}
    return hosted | {
        "Play": (*looking.EXPLAINING, undoing.UNDO),
        "Look": (*looks, *looking.LOOKING),
        "Story": writing.COMMANDS,
        "Table": (*settings.COMMANDS, *company.COMMANDS),
        "Program": (_HELP, _MORE, _QUIT),
    }


def available(session: Session) -> dict[str, Command]:
    return {command.name: command for group in groups(session).values() for command in group}


def completions(sitting: Sitting, question: Question, typed: str) -> list[str]:
    lines = [*(option.label for option in question.options), *sitting.commands]
    if " " in typed.lstrip():
        for option in question.options:
            lines += (f"{option.label} {rider.words}" for rider in option.riders)
        for command in sitting.commands.values():
            if command.follows and typed.lower().startswith(command.name):
                lines += (f"{command.name} {words}" for words in command.follows(sitting))
    return lines


def _subjects(sitting: Sitting) -> dict[str, tuple[str, ...]]:
    topics = rulebook.names(sitting.game.topics())
    return topics | {name: command.names for name, command in sitting.commands.items()} | {"all": ("all", "commands")}


def _help(sitting: Sitting, rest: str) -> Then:
    screen = sitting.screen
    if not rest:
        _this_prompt(sitting)
        rows = tuple((title, ", ".join(c.name for c in group)) for title, group in groups(sitting.session).items())
        screen.sheet(Sheet("Commands", rows=rows, notes=("`help all` explains them, and `help undo` just one.",)))
        return Then.ASK
    subject = one(rest, _subjects(sitting), "a command or a rules topic")
    if subject == "all":
        rows = tuple((f"{c.name} {c.usage}".strip(), c.about) for c in sitting.commands.values())
        screen.sheet(Sheet("Commands", rows=rows, notes=("A leading / always means a command, as in /note.",)))
        return Then.ASK
    if command := sitting.commands.get(subject):
        screen.reply(f"`{f'{command.name} {command.usage}'.strip()}`: {command.about}.", "")
    if topic := sitting.game.topics().get(subject):
        rulebook.show_topic(screen, topic)
    return Then.ASK if topic else Then.WAIT


def _this_prompt(sitting: Sitting) -> None:
    question = sitting.question
    topic = sitting.game.topics().get(question.topic)
    rule = f"{topic.tip or topic.text[0]} More: `rules {question.topic}`." if topic else ""
    how = faces.wanted(question.dice) if question.dice else _ANSWERING
    sitting.screen.prose(filter(None, (question.help, rule, f"{how} {_WRITING if question.writable else _STORY}")))


def _is_subject(sitting: Sitting, rest: str) -> bool:
    return best(words_of(rest), _subjects(sitting))[0] is Fit.EXACT


def _more(sitting: Sitting, _: str) -> Then:
    sitting.ask_in_full()
    return Then.WAIT


def _quit(sitting: Sitting, _: str) -> Then:
    raise Quit


_HELP = Command("help", "[all|COMMAND|TOPIC]", "explain this prompt", _help, _is_subject, follows=_subjects)
_MORE = Command("more", "", "show the question again, with every option", _more, aliases=("options",))
_QUIT = Command("quit", "", "leave; the game is already saved", _quit, aliases=("exit",))
