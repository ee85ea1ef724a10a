"""The model narrator: it asks, guards what comes back, and lets the built-in narrator tell the rest."""

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from importlib import import_module
from itertools import islice
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from companion.display import Question
from companion.errors import CompanionError
from companion.narration.brief import BUILT_IN, FIGHTS, MODEL, NOTICE, Brief, Line, Memory, Piece, Skipped
from companion.narration.faults import Breaker, Fault, useless_reply
from companion.narration.guard import Guard
from companion.narration.phrases import Limits
from companion.narration.providers import Server
from companion.narration.recall import recall, share
from companion.narration.sentences import Reader, sentences
from companion.narration.shares import Shares, divide
from companion.narration.templates import Message, Templates
from companion.narration.usage import Usage
from companion.settings import Beats, Length, Settings
from companion.text import clean, fold

if TYPE_CHECKING:
    from companion.narration.client import Client

SENTENCES = {Length.SHORT: 2, Length.MEDIUM: 3, Length.LONG: 6}
PROPOSAL_TIMEOUT = 15  # seconds; the player is waiting on a question and has no key to skip with
_SPARE_SENTENCES = 2  # read beyond those asked for, before the reply is cut off
_RESERVED_CALLS = 10  # the last of the budget is for deaths and endings
_ON_TOPIC = 0.15  # of the notes' telling words
_NO_SCENE = Brief("", ())


def _never() -> bool:
    return False


class ModelNarrator:
    def __init__(self, server: Server, settings: Settings) -> None:
        self.name = server.model
        self.settings = settings
        self.breaker = Breaker()
        self._server = server
        self._templates = Templates(Path(settings.templates) if settings.templates else None)
        self._reader = Reader()
        self._usage = Usage()
        self._notices: list[str] = []
        self._said: set[str] = set()  # notices that need no repeating
        self._proposals: dict[Question, str | None] = {}
        self._loading: Thread | None = None
        self._spent: int | None = None  # of the game's budget

    @property
    def limits(self) -> Limits:
        return Limits(self.settings.gore, self.settings.avoid)

    def wants(self, brief: Brief) -> bool:
        beats = self.settings.beats
        return (beats is Beats.ALL or (beats is Beats.KEY and brief.matters)) and bool(divide(brief).facts)

    def tell(self, brief: Brief, memory: Memory, steer: str, skipped: Skipped) -> Iterator[Piece]:
        shares = self.divide(brief)
        yield from _built_in(shares.before)
        untold = shares.retold
        if steer and not shares.facts:
            self._notices.append("That passage is told word for word. Use `rewrite` to put it your own way.")
        elif shares.facts and (steer or self._affords(brief, memory)) and self._may_call(asked=bool(steer)):
            untold = yield from self._retell(brief, shares, memory, steer, skipped)
        yield from _built_in((*untold, *shares.after))
        yield from self._news()

    def reply(self, question: str, memory: Memory, skipped: Skipped) -> Iterator[Piece]:
        if self._may_call(asked=True):
            story = recall(memory, question)
            yield from self._narrate("ask", _NO_SCENE, memory, skipped, story=story, question=question)
        yield from self._news()

    def propose(self, question: Question, memory: Memory) -> str | None:
        if question not in self._proposals and self.breaker.allows():
            try:
                messages = self.prompt("propose", story=recall(memory, question.proposal), question=question)
                patience = min(PROPOSAL_TIMEOUT, self.settings.timeout)
                with closing(self._client.stream(messages, _never, attempts=1, timeout=patience)) as chunks:
                    answer = " ".join(islice(sentences(self._reader.story(chunks)), 1))
                self._proposals[question] = _option_meant(question, answer)
            except CompanionError as error:
                self._failed(error)
        return self._proposals.get(question)

    def warm_up(self) -> None:
        """Load the SDK in the background, while the player reads."""
        self._loading = Thread(target=lambda: import_module("companion.narration.client").warm_up(), daemon=True)
        self._loading.start()

    def usage(self) -> str:
        return f"{self.name}: {self._usage}." if self._usage.calls else ""

    # One-off calls. These raise CompanionError, as nobody is there to take over.

    def compose(self, template: str, /, *, most_lines: int = 0, **values: Any) -> str:
        """The reply to a template, less any reasoning and control characters."""
        text = ""
        with closing(self._client.stream(self.prompt(template, **values), _never)) as chunks:
            for part in self._reader.story(chunks):
                text += part
                if most_lines and len(re.findall(r"\S.*\n", text)) >= most_lines:
                    text = text[: text.rindex("\n")]
                    break
        return self._server.redact(clean(text)).strip()

    def prose(self, template: str, /, **values: Any) -> str:
        """The sentences of that reply that the guard passes."""
        guard = self.guard(_NO_SCENE, Memory("", ""), self.prompt(template, **values))
        return " ".join(filter(guard.passes, sentences([self.compose(template, **values)])))

    # The steps of a telling, which the benchmark also takes one at a time

    def divide(self, brief: Brief) -> Shares:
        return divide(brief)

    def prompt(self, template: str, /, **values: Any) -> list[Message]:
        settings = self.settings
        style = {
            "tone": settings.tone,
            "sentences": SENTENCES[settings.length],
            "language": "" if settings.in_english else settings.language,
            "gore": settings.gore,
            "avoid": settings.avoid,
        }
        return self._templates.render(template, style=style, **values)

    def guard(self, brief: Brief, memory: Memory, messages: Sequence[Message]) -> Guard:
        *instructions, given = (message["content"] for message in messages)
        return Guard(brief, memory, self.limits, given, " ".join(instructions), self.settings.in_english)

    def _retell(
        self, brief: Brief, shares: Shares, memory: Memory, steer: str, skipped: Skipped
    ) -> Generator[Piece, None, Sequence[Line]]:
        """Gives the lines that are still to be told."""
        # The model and its guard both stand at the moment before the cost.
        memory = memory.before([replace(brief, lines=tuple(shares.after))])
        own = replace(brief, lines=(*shares.before, *shares.retold), facts=tuple(shares.facts))
        so_far = " ".join(line.text for line in shares.before)
        beat = {"kind": brief.kind, "facts": shares.facts, "so_far": so_far}
        urgent = brief.kind in (*FIGHTS, "death") or any(line.fact == "hurt" for line in brief.lines)
        if brief.kind == "area":  # shown old clues on arrival, a small model plants them in the new place
            memory = replace(memory, known=())
        story = recall(memory, " ".join((so_far, *shares.facts)), urgent)
        guard, whole = yield from self._narrate("beat", own, memory, skipped, story=story, beat=beat, steer=steer)
        if not (guard and guard.kept):
            return shares.retold
        told = " ".join(guard.kept)
        # A reply about something else altogether cannot stand in for the notes.
        whole &= not self.settings.in_english or share(" ".join(shares.facts), told) >= _ON_TOPIC
        untold = [line for line in shares.retold if (line.fact or not whole) and not guard.covers(line)]
        return [line if line.fact else _less_echoes(line, told) for line in untold]

    def _narrate(
        self, template: str, brief: Brief, memory: Memory, skipped: Skipped, **values: Any
    ) -> Generator[Piece, None, tuple[Guard | None, bool]]:
        """Gives the guard, which knows what was shown, and whether that was most of a whole reply."""
        guard, read = None, 0
        try:
            messages = self.prompt(template, **values)
            guard = self.guard(brief, memory, messages)
            # A server that has just failed gets one try, so that finding it still down costs little.
            options = {"attempts": 1} if self.breaker.fault else {}
            with closing(self._client.stream(messages, skipped, **options)) as chunks:
                most = SENTENCES[self.settings.length] + _SPARE_SENTENCES
                for sentence in islice(sentences(self._reader.story(chunks)), most):
                    if skipped():
                        break
                    read += 1
                    if self._server.redact(sentence) == sentence and guard.passes(sentence):
                        yield Piece(sentence, MODEL)
            if skipped():
                return guard, False
            if not read:
                raise useless_reply("")
        except CompanionError as error:
            self._failed(error)
            return guard, False
        if self.breaker.fault:
            self._notices.append(f"{self.name} is answering again.")
        self.breaker.worked()
        return guard, len(guard.kept) * 2 > read

    def _affords(self, brief: Brief, memory: Memory) -> bool:
        if self._spent is None:
            self._spent = memory.retold + self._usage.calls  # earlier sittings, and a premise
        budget = self.settings.calls
        reserved = 0 if brief.kind in ("death", "ending") else min(_RESERVED_CALLS, budget // 4)
        if self.settings.beats is Beats.ALL or self._spent < budget - reserved:
            self._spent += not self.breaker.fault
            return True
        self._once(
            f"This game is near its limit of {budget} model calls. To allow more, raise `calls` in the settings."
        )
        return False

    def _may_call(self, asked: bool) -> bool:
        allowed = self.breaker.allows(asked)
        if asked and (fault := self.breaker.fault):
            self._said.discard(str(fault))
            if not allowed:
                self._once(str(fault))
        return allowed

    def _failed(self, error: CompanionError) -> None:
        if isinstance(error, Fault):
            if not self.breaker.fault:
                self._said.discard(str(error))
            self.breaker.failed(error)
        self._once(str(error))

    def _once(self, notice: str) -> None:
        if notice not in self._said:
            self._said.add(notice)
            self._notices.append(notice)

    def _news(self) -> Iterator[Piece]:
        while self._notices:
            yield Piece(self._notices.pop(0), NOTICE)

    @cached_property
    def _client(self) -> "Client":
        if self._loading:
            self._loading.join()
        from companion.narration.client import Client  # the SDK takes most of a second to import

        return Client(self._server, self.settings.timeout, self._usage)


def _built_in(lines: Sequence[Line]) -> Iterator[Piece]:
    return (Piece(line.text, BUILT_IN) for line in lines if line.text)


def _less_echoes(line: Line, told: str) -> Line:
    """A long line, without those of its sentences that the model has just given."""
    parts = re.split(r"(?<=[.!?]) (?=[A-Z])", line.text)
    return replace(line, text=" ".join(part for part in parts if '"' in line.text or share(part, told) < 0.8))


def _option_meant(question: Question, answer: str) -> str | None:
    named = [
        option.id for option in question.options if re.search(rf"\b{re.escape(fold(option.label))}\b", fold(answer))
    ]
    if number := re.match(r"\D{0,20}(\d{1,2})\b", answer):
        named = [option.id for place, option in enumerate(question.options, 1) if place == int(number[1])]
    return named[0] if len(named) == 1 else None
