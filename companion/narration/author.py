"""A model as the author of a game's material, before play. Each piece is checked, and a bad one is left out."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from companion.narration.brief import Brief, Memory
from companion.narration.faults import Fault, Kind
from companion.narration.narrator import ModelNarrator
from companion.narration.recall import stems
from companion.narration.sentences import sentences
from companion.narration.templates import Message
from companion.text import fold

Record = dict[str, str]

_LABELLED = re.compile(r"[\W\d_]*([A-Za-z]+)[ \d*_]*[:：][ *_]*(.+)")
_NAME = re.compile(r"[^\W\d_][\w'’ .-]{1,39}")
_NAME_WORDS = 5
_PASSAGE = 320  # characters
_SPARE_LINES = 4


class Author:
    def __init__(self, narrator: ModelNarrator, premise: str, say: Callable[[str], None]) -> None:
        self.premise = premise
        self.say = say
        self._narrator = narrator
        self.failed = False

    def records(self, template: str, labels: Sequence[str], count: int, **values: Any) -> list[Record]:
        """Up to `count` blocks of `Label: text` lines. The first label is a name, and the rest are passages."""
        values |= {"premise": self.premise, "count": count}
        reply = self.reply(template, most_lines=count * len(labels) + _SPARE_LINES, **values)
        messages = self._narrator.prompt(template, **values) if reply else []
        records: list[Record] = []
        for line in reply.splitlines():
            match = _LABELLED.fullmatch(line.strip())
            if not match or (label := match[1].lower()) not in labels:
                continue
            if not records or label in records[-1] or label == labels[0]:
                records.append({})
            check = self._name if label == labels[0] else self._passage
            records[-1][label] = check(match[2].strip(' *_"“”'), messages)
        return [dict.fromkeys(labels, "") | record for record in records if any(record.values())][:count]

    def reply(self, template: str, most_lines: int, **values: Any) -> str:
        """Empty once the server has failed: one fault is waited for, and no more."""
        if self.failed:
            return ""
        try:
            return self._narrator.compose(template, most_lines=most_lines, **{"premise": self.premise, **values})
        except Fault as fault:
            self.say(str(fault))
            self.failed = fault.kind is not Kind.REPLY
            self._narrator.breaker.failed(fault)
            return ""

    def closest(self, texts: Mapping[str, str]) -> str:
        """The key of the text that has most in common with the premise; empty if none has anything."""
        wanted = stems(self.premise)
        shared = {key: len(wanted & stems(text)) for key, text in texts.items()}
        return max(shared, key=shared.__getitem__) if any(shared.values()) else ""

    def _name(self, text: str, messages: Sequence[Message]) -> str:
        name = text.rstrip(".")
        examples = fold(" ".join(message["content"] for message in messages if message["role"] == "assistant"))
        fits = _NAME.fullmatch(name) and len(name.split()) <= _NAME_WORDS and f": {fold(name)} " not in examples
        return name[0].upper() + name[1:] if fits and self._passage(f"{name} here.", messages) else ""

    def _passage(self, text: str, messages: Sequence[Message]) -> str:
        guard = self._narrator.guard(Brief("", ()), Memory("", ""), messages)
        passage = ""
        for sentence in sentences([text + "." * text[-1:].isalnum()]):
            if guard.passes(sentence) and len(passage + sentence) <= _PASSAGE:
                passage += f" {sentence[0].upper()}{sentence[1:]}"
        return passage.strip()
