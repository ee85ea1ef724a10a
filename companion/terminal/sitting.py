"""One sitting at a game: show what happens, ask, and act on the reply."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from companion.display import Option, Question
from companion.engine import HOST, Written
from companion.errors import CompanionError
from companion.journal.history import Entry
from companion.narration.brief import NOTICE
from companion.narration.storyteller import Telling
from companion.session import Session
from companion.terminal import commands, menu
from companion.terminal.commands.command import Quit, Then
from companion.terminal.keyboard import Keyboard
from companion.terminal.matching import Malformed, quoted
from companion.terminal.moves import Move, choices
from companion.terminal.reading import Call, Guess, Meaning, Story, Unsure, Verb, read
from companion.terminal.screen import Screen
from companion.terminal.tips import PROMPT_TIP, Tips
from companion.text import typed

_LEAVE = Option("leave", "Leave the table", aliases=("done", "no"))
_EXPORT = Option("export", "Export the story", "a page to keep or share; `export md` picks another format", ("yes",))
THE_END = Question(
    "The game is over",
    (_LEAVE, _EXPORT),
    _LEAVE.id,
    help="You can still look around, write a last word of your own, or `undo` and try another way.",
)


class Sitting:
    def __init__(self, session: Session, screen: Screen, keyboard: Keyboard | None = None) -> None:
        self.session: Session = session
        self.game = session.game
        self.screen = screen
        self.keyboard = keyboard or Keyboard(screen)
        self.tips = Tips(self.game.id)
        self.commands = commands.available(session)
        self.verbs = [
            Verb(command.names, command.fits and partial(command.fits, self), command.free)
            for command in self.commands.values()
        ]
        self._unattended = session.auto
        self._asked_before = False
        self._in_sight: Question | None = None  # asked in full, and not yet answered
        self._skipping = False
        screen.read_aloud = session.setup.hosted

    @property
    def question(self) -> Question:
        return self.session.question or THE_END

    def run(self) -> None:
        """Play until the game ends, the player quits or the input runs out."""
        with suppress(Quit, EOFError):
            while True:
                for item in self.session.play():
                    self.show(item)
                if self._unattended:
                    return
                self.session.auto = self._skipping = False
                with self.screen.console:  # one write, so that nothing flickers
                    self._present()
                while (then := self._reply()) is not Then.PLAY:
                    if then is Then.ASK:
                        menu.recall(self.screen, self.question, self._whose)

    # Showing

    def show(self, item: Entry | Telling) -> None:
        if isinstance(item, Telling):
            self._stream(item)
            return
        self.screen.entry(item)
        if item.fact:
            self.tips.came_up(item.fact.topic)
            self._skipping &= item.fact.role != "heading"

    def _stream(self, telling: Telling) -> None:
        screen = self.screen
        screen.paragraph()
        with self.keyboard.watching() as pressed:

            def skipped() -> bool:
                # One key skips all the telling up to the next prompt or chapter.
                self._skipping = pressed() or self._skipping
                return self._skipping

            if self.keyboard.live and self.session.storyteller.model:
                screen.meanwhile("(any key skips)")
            for piece in telling.pieces(skipped):
                if piece.source == NOTICE:
                    screen.notice(piece.text)
                else:
                    screen.sentence(piece.text)
        screen.end()

    def _present(self) -> None:
        question = self.question
        if question == self._in_sight and not question.status:
            menu.recall(self.screen, question, self._whose)
            return
        self._in_sight = question
        self.tips.came_up(question.topic)
        if self.tips.first_prompt():
            self.screen.aside("Tip", PROMPT_TIP)
        for tip in self.tips.take(self.game.topics()) if self.tips.waiting and self.session.question else ():
            self.screen.aside("Tip", tip)
        if question.status:
            self.screen.sheet(self.game.status(self.session.view))
        if question.note:
            self.screen.aside(f"For the {self.game.host_title}", question.note, "magenta")
        menu.draw(self.screen, question, self._whose, remind=question.status or not self._asked_before)
        self._asked_before = True

    def ask_in_full(self) -> None:
        menu.draw(self.screen, self.question, self._whose, every=True)

    @property
    def _whose(self) -> str:
        question, host = self.question, self.game.host_title
        return question.player or (host if question.seat == HOST and not question.text.startswith(host) else "")

    # Listening

    def _hear(self, question: Question, verbs: Sequence[Verb]) -> Meaning:
        completions = partial(commands.completions, self, question)
        return read(typed(self.keyboard.line(menu.default_label(question), completions)), question, verbs)

    def _reply(self) -> Then:
        self._skipping = False
        try:
            return self._act(self._hear(self.question, self.verbs))
        except CompanionError as refusal:
            if not (self.session.question or self.session.ending):
                raise  # the answer was taken and could not be saved
            self.screen.reply(str(refusal), "red")
            return Then.WAIT

    def _act(self, meaning: Meaning) -> Then:
        match meaning:
            case Move(answer, riders) if self.session.question:
                self.session.answer(answer, riders)
                self._in_sight = None
                return Then.PLAY
            case Move(_EXPORT.id):
                self._act(Call("export"))
                raise Quit
            case Move():
                raise Quit
            case Call(name, rest):
                if rest and not self.commands[name].fits:
                    raise Malformed(f"Nothing follows `{name}`: type it alone.")
                return self.commands[name].run(self, rest)
            case Story(text, resembles):
                self.session.write(text)
                instead = f" If you meant {resembles.lstrip('/')}, type `{resembles.lower()}`." if resembles else ""
                if resembles == "/ask":
                    instead = " For an answer, begin with `ask` (the narrator) or `oracle` (yes or no)."
                self.screen.reply(f"Kept in the story. No move was made.{instead}")
                return Then.WAIT
            case Unsure():
                return self._settle(meaning)
            case Guess():
                return self._confirm(meaning)

    def _confirm(self, guess: Guess) -> Then:
        own = bool(self.question.writable)
        yes = Option("yes", "Yes")
        no = Option("no", "No, those words are my answer" if own else "No, keep it in the story", aliases=("no",))
        if self.pick(Question(f"Do you mean {guess.label}?", (yes, no), yes.id)) == yes.id:
            then = self._act(guess.meant)
        else:
            then = self._act(Move(Written(guess.text)) if own else Story(guess.text))
        return Then.PLAY if then is Then.PLAY else Then.ASK

    def _settle(self, unsure: Unsure) -> Then:
        mine, call = Option("answer", "Yes, that is my answer", aliases=("yes",)), unsure.otherwise
        other = Option("other", f"No, it is the `{call.command}` command" if call else "No, go back", aliases=("no",))
        if self.pick(Question(f"Use {quoted(unsure.text)} as your own words?", (mine, other), mine.id)) == mine.id:
            return self._act(Move(Written(unsure.text)))
        return Then.PLAY if call and self._act(call) is Then.PLAY else Then.ASK

    def pick(self, question: Question) -> str:
        """Ask something that is not part of the game, and give the id of the option taken."""
        menu.draw(self.screen, question)
        while True:
            try:
                match self._hear(question, [Verb(self.commands[name].names) for name in ("more", "quit")]):
                    case Move(answer) | Guess(meant=Move(answer)):
                        return str(answer or question.default)
                    case Call("quit") | Guess(meant=Call("quit")):
                        raise Quit
                    case Call():
                        menu.draw(self.screen, question, every=True)
                    case Story(text):
                        self.session.write(text)
                        self.screen.reply(f"Kept in the story. Now choose {choices(question)}.")
            except CompanionError as refusal:
                self.screen.reply(str(refusal), "red")
