"""A game in play: all that a front end calls.

    for item in session.play():   # run it to its end, showing each Entry and streaming each Telling
        ...
    session.answer(...)           # to session.question, which is None once the game is over

Whatever `play` yields is already in the journal. A method that refuses raises CompanionError and changes nothing.
"""

from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from companion import oracle
from companion.display import Correction, Question, Sheet
from companion.engine import HOST, Answer, Choose, Luck, Position, Request, Roll, Setup, Shuffle, Written
from companion.errors import CompanionError
from companion.journal.history import Entry
from companion.journal.records import Answered, Happened, Preferences, Sitting, Told, Wrote
from companion.journal.store import Journal
from companion.narration.brief import Model, Piece, Skipped
from companion.narration.phrases import Limits, Phrases
from companion.narration.storyteller import Storyteller, Telling
from companion.progress import Progress
from companion.text import MAX_NAME, MAX_TYPED, fold, listed, typed

PRONOUNS = ("he", "she", "they")


class Step(Struct, frozen=True):
    """Something that undo can take back, along with all that followed it."""

    place: int
    label: str
    typed: bool  # false for what a standing order or a bot decided


class Session:
    def __init__(
        self, journal: Journal, limits: Limits | None = None, model: Model | None = None, auto: bool = False
    ) -> None:
        on_file = len(journal.history.live)
        try:
            self._progress = Progress(journal)
        except BaseException:
            journal.close()
            raise
        self._journal = journal
        self.history = journal.history
        self.setup = journal.history.setup
        self.game = self._progress.game
        self.auto = auto  # bots hold every seat, for this sitting only
        self.storyteller = Storyteller(self._progress, limits or Limits(), model)
        self.question: Question | None = None
        self._shown = min(on_file, len(self.history.live))
        self._riders: dict[str, str] = {}
        self._must_ask = False
        self._sat_down = False

    @classmethod
    def start(cls, setup: Setup, path: Path | None = None, **options: Any) -> Self:
        """`setup` comes from the game's `prepare`. With no path, nothing is saved."""
        return cls(Journal.create(setup, path), **options)

    @classmethod
    def resume(cls, path: Path, **options: Any) -> Self:
        return cls(Journal.open(path), **options)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._journal.close()

    @property
    def path(self) -> Path | None:
        return self._journal.path

    @property
    def view(self) -> Any:
        return self._progress.table.view

    @property
    def ending(self) -> str | None:
        return self.game.ending(self.view)

    # Playing

    def play(self) -> Iterator[Entry | Telling]:
        """Play on until a person must answer or the game is over."""
        progress = self._progress
        self.question = None
        while not progress.over and self.question is None:
            self._sit_down()
            progress.begin()
            while (request := progress.request) and self._answer_for_them(request):
                pass
            tellings = self.storyteller.draft()
            if request is None:
                progress.finish()
                self._riders = {}
            yield from self._news(tellings, sync=request is not None or progress.over)
            if request is not None:
                assert not isinstance(request, Shuffle)
                self.question = self._ask(request)
        yield from self._news({}, sync=False)

    def answer(self, answer: Answer | None = None, riders: Mapping[str, str] | None = None) -> None:
        """None takes the default, or rolls the dice. `riders` answer later requests of this beat, by key."""
        question, request = self.question, self._progress.request
        if question is None or request is None:
            raise CompanionError("There is nothing to answer now.")
        if answer is None:
            answer = self._progress.by_chance(request) if question.dice else question.default
        elif isinstance(answer, Written):
            answer = Written(typed(answer.text, question.limit or MAX_TYPED))
        if not request.allows(answer):
            raise CompanionError(_refusal(question))
        self.question, self._must_ask = None, False
        self._riders.update(riders or {})
        self._progress.answer(answer, _label(question, answer), typed=True)
        self._journal.flush()

    def position(self) -> Position[Any, Any]:
        """A private copy of this moment, for an adviser to fork."""
        return self._progress.position()

    def _answer_for_them(self, request: Request) -> bool:
        """Answer a request that needs no person."""
        by_bot = self.auto or request.seat in self.preferences.bots
        answer: Answer | None
        if self._must_ask and not self.auto and not isinstance(request, Shuffle):
            return False
        if isinstance(request, Choose) and request.seat != HOST:
            answer = self._riders.pop(request.key, None)
            if answer not in request.options:
                game = self.game
                answer = game.bot(self.view, request) if by_bot else game.routine(self.view, request, self.orders)
            if answer is None:
                return False
            self._progress.answer(answer, _label(self.game.question(self.view, request, self.orders), answer))
            return True
        by_person = not by_bot and (request.seat != HOST or self.setup.hosted)
        if by_person and (
            isinstance(request, Choose) or (isinstance(request, Roll) and self.preferences.physical_dice)
        ):
            return False
        self._progress.answer(self._progress.by_chance(request))
        return True

    def _ask(self, request: Choose | Roll) -> Question:
        if request.seat == HOST:
            question = self.game.host_question(self._progress.table, request)
        else:
            question = self.game.question(self.view, request, self.orders)
        question = replace(
            question, key=request.key, seat=request.seat, player=self.preferences.players.get(request.seat, "")
        )
        if isinstance(request, Roll):
            return replace(question, dice=request.sides)
        model = self.storyteller.model
        proposed = model.propose(question, self.storyteller.memory()) if model and question.proposal else None
        default: Answer = proposed if proposed in request.options else question.default
        if not default:
            default = self._progress.by_chance(request) if request.seat == HOST else self.game.bot(self.view, request)
        return replace(question, default=default)

    def _news(self, tellings: Mapping[int, Telling], sync: bool) -> Iterator[Entry | Telling]:
        self._journal.flush(sync)
        entries = self.history.entries(self._shown, secrets=self.setup.hosted)
        self._shown = len(self.history.live)
        for entry in entries:
            yield tellings.get(entry.place, entry)
        self._shown = len(self.history.live)

    def _sit_down(self) -> None:
        if not self._sat_down:
            self._sat_down = True
            self._journal.add(Sitting(datetime.now().astimezone().isoformat(timespec="seconds")))

    # Undoing

    def steps(self) -> list[Step]:
        """All that can be undone, oldest first."""
        steps = []
        for place, record in enumerate(self.history.live):
            match record:
                case Answered(label=label, typed=by_person) if label:
                    steps.append(Step(place, label, by_person))
                case Happened(amended=True, fact=fact) if fact:
                    steps.append(Step(place, fact.text, True))
                case Wrote(kind, text):
                    steps.append(Step(place, f"{'you wrote' if kind == 'player' else kind}: {text}", True))
                case Told(text, "player"):
                    steps.append(Step(place, f"rewrite: {text}", True))
        return steps

    def undo(self, step: Step | None = None) -> Step:
        """Go back to just before a step: by default, the last thing that a person did. Then call `play`."""
        step = step or next((step for step in reversed(self.steps()) if step.typed), None)
        if step is None:
            raise CompanionError("There is nothing to undo yet.")
        self._must_ask = isinstance(self.history.live[step.place], Answered)
        self._sit_down()
        self._progress.rewind(step.place)
        self.storyteller.recall()
        self.question, self._riders = None, {}
        self._saved()
        return step

    # The player's own words

    def write(self, text: str, kind: str = "player") -> Entry:
        """Keep a line of the player's own narration, or with kind `note`, a note."""
        return self._keep(Wrote(kind, _something(text)))

    def consult(self, question: str, likelihood: oracle.Likelihood = oracle.Likelihood.EVEN) -> Entry:
        reply = oracle.consult(likelihood, self._luck("oracle"))
        return self._keep(Wrote("oracle", f"{typed(question) or 'Yes or no?'} ({likelihood.label.lower()})", reply))

    def spark(self) -> Entry:
        return self._keep(Wrote("spark", oracle.spark(self._luck("spark"))))

    def ask(self, question: str) -> Telling:
        question = _something(question)

        def built_in(phrases: Phrases) -> str:
            if oracle.is_yes_or_no(question):
                return oracle.consult(oracle.Likelihood.EVEN, self._luck("ask"))
            return self.game.closer_look(self.view, phrases)

        return self._streamed(self.storyteller.ask(question, built_in))

    def again(self, steer: str = "") -> Telling:
        return self._streamed(self.storyteller.again(typed(steer)))

    def rewrite(self, text: str) -> None:
        """Replace the last paragraph of narration with the player's own."""
        self.storyteller.rewrite(_something(text))
        self._saved()

    def _streamed(self, telling: Telling) -> Telling:
        def pieces(skipped: Skipped) -> Iterator[Piece]:
            yield from telling.pieces(skipped)
            self._saved()

        self._saved()
        return Telling(pieces)

    def _luck(self, kind: str) -> Luck:
        asked = sum(isinstance(record, Wrote) and record.kind == kind for record in self.history.live)
        return Luck(f"{self.setup.seed}/staples/{kind}/{asked}")

    def _keep(self, record: Wrote) -> Entry:
        self._journal.add(record)
        self._saved()
        return self.history.entries(len(self.history.live) - 1)[0]

    def _saved(self) -> None:
        self._journal.flush(sync=True)
        self._shown = len(self.history.live)

    # The table's arrangements. Call `play` after any of these, as the question may have changed.

    @property
    def preferences(self) -> Preferences:
        return self.history.preferences

    @property
    def orders(self) -> dict[str, str]:
        chosen = self.preferences.orders
        return {order.name: chosen.get(order.name, order.choices[0].id) for order in self.game.orders}

    def prefer(self, **changes: Any) -> None:
        """Set any fields of the preferences."""
        self._journal.add(replace(self.preferences, **changes))
        self._journal.flush(sync=True)

    def rename(self, person: str, name: str, pronouns: str = "") -> None:
        name = _something(typed(name, MAX_NAME))
        if pronouns and pronouns not in PRONOUNS:
            raise CompanionError(f"Pronouns can be {listed(PRONOUNS, 'or')}.")
        if any(fold(name) == fold(taken) for other, taken in self.game.people(self.view).items() if other != person):
            raise CompanionError(f"Someone is already called {name}.")
        self._progress.amend(self.game.renamed(self.view, person, name, pronouns))
        self._journal.flush(sync=True)

    # A human MC

    def secrets(self) -> list[Sheet]:
        self._host_only()
        return self.game.secrets(self._progress.table)

    def corrections(self) -> list[Correction]:
        self._host_only()
        return self.game.corrections(self.view, self._progress.settled)

    def correct(self, correction: Correction, value: str) -> None:
        if correction not in self.corrections() or value not in correction.values:
            values = correction.values
            allowed = listed(values, "or") if len(values) < 9 else f"{values[0]} to {values[-1]}"
            raise CompanionError(f"{correction.label} can be {allowed}.")
        self._progress.amend(self.game.corrected(self.view, correction, value))
        self._journal.flush(sync=True)

    def _host_only(self) -> None:
        if not self.setup.hosted:
            raise CompanionError(f"That is for a human {self.game.host_title}: see `companion run`.")


def _something(text: str) -> str:
    if not (text := typed(text)):
        raise CompanionError("There are no words there.")
    return text


def _label(question: Question, answer: Answer) -> str:
    if isinstance(answer, tuple):
        return f"{question.text} → {' '.join(map(str, answer))}"
    if isinstance(answer, Written):
        return f"{question.text} → {answer.text[:80]}"
    return f"{question.text} → {next((o.label for o in question.options if o.id == answer), answer)}"


def _refusal(question: Question) -> str:
    if question.dice:
        return f"That needs {listed(f'a number from 1 to {sides}' for sides in question.dice)}."
    return f"That is not possible now. Choose {listed((option.label for option in question.options), 'or')}."
