"""From a model's stream to finished sentences, with its reasoning and markup left behind."""

import re
import time
from collections.abc import Iterable, Iterator

from companion.errors import CompanionError
from companion.text import clean

_TAGS = "think|thinking|thought|reasoning|analysis|scratchpad"
_OPENS = re.compile(rf"<(?:{_TAGS})>|\[(?:{_TAGS})\]|<\|channel\|>analysis", re.I)
_CLOSES = re.compile(rf"</(?:{_TAGS})>|\[/(?:{_TAGS})\]|<\|channel\|>final<\|message\|>", re.I)
_MUSING = re.compile(
    r"\W*(okay|ok|alright|hmm+|so,|well,|first,|let me|let's|let us|i|we (need|must|should|have to)|the user"
    r"|thinking|reasoning|analysis)(?![\w-])",
    re.I,
)
_END = re.compile(r"""[.!?…।؟]+["'”’»)*_]*(?=\s+\S)|[。！？]+[」』”]*(?=[^」』”。！？])|\n""")
_ABBREVIATION = re.compile(r"(\b(Mr|Mrs|Ms|Dr|St|Sgt|Lt|Cpl|Pvt|Capt|Col|Gen|Prof|Rev|Mt|vs|[A-Z])|^\s*\d+)\.$")
_MARKUP = re.compile(r"^\s*([-•>]|\d+[.)])\s+|[*`]+|(?<!\w)_+|_+(?!\w)")
# A server's repeat penalty makes a model dodge the usual token for "'s".
_POSSESSIVE = re.compile(r"(?<=[a-z])(['’])(?: s|S)\b")
_BARE_POSSESSIVE = re.compile(r"^([^'‘’]*[a-z]{2}[a-mo-rt-wy]['’])(?= [a-z])")
_FINISHED = re.compile(r"""[.!?…।؟。！？]["'”’»)」』]*$""")
_LONGEST_QUOTE = 300
FIRST_LOOK = 2.0  # seconds


class Reader:
    """Reads one model's replies. Some models reason with no opening tag, so it learns whether this one does."""

    def __init__(self) -> None:
        self._reasons_untagged: bool | None = None

    def story(self, chunks: Iterable[str]) -> Iterator[str]:
        """The text outside any reasoning, in pieces that never split a tag."""
        held, inside, settled, began = "", False, False, 0.0
        try:
            for chunk in chunks:
                held += chunk
                began = began or time.monotonic()
                while True:
                    opens, closes = _OPENS.search(held), _CLOSES.search(held)
                    if opens and not inside and not (closes and closes.start() < opens.start()):
                        yield held[: opens.start()]
                        held, inside = held[opens.end() :], True
                    elif closes:
                        self._reasons_untagged = not inside and not settled
                        held, inside, settled = held[closes.end() :], False, True
                    else:
                        break
                if not inside and (settled := settled or self._is_story(held, began)):
                    tag = re.search(r"(<[^\s]{0,30}|\[[^\s]{0,12})$", held)
                    safe = tag.start() if tag else len(held)
                    yield held[:safe]
                    held = held[safe:]
        except CompanionError:
            if not (inside or self._reasons_untagged or _MUSING.match(held)):
                yield held  # a reply that breaks off may still hold whole sentences
            raise
        if not inside:
            self._reasons_untagged = bool(self._reasons_untagged) and settled
            yield held

    def _is_story(self, start: str, began: float) -> bool:
        if self._reasons_untagged or len(start.split()) < 4 or _MUSING.match(start):
            return False
        return self._reasons_untagged is False or time.monotonic() - began > FIRST_LOOK


def sentences(chunks: Iterable[str]) -> Iterator[str]:
    """Each sentence once the next has begun. Speech stays whole, with its speaker."""
    text = ""
    for chunk in chunks:
        text += chunk
        while end := _first_end(text):
            if sentence := _tidy(text[:end]):
                yield sentence
            text = text[end:]
    if sentence := _tidy(text):
        yield sentence


def is_finished(sentence: str) -> bool:
    return bool(_FINISHED.search(sentence)) and not _in_quote(sentence)


def _first_end(text: str) -> int:
    for end in _END.finditer(text):
        before, after = text[: end.end()], text[end.end() :].lstrip()
        if end[0] == "\n":
            return end.end()
        if _ABBREVIATION.search(before) or (_in_quote(before) and len(before) < _LONGEST_QUOTE):
            continue
        # '"Run!" Brick shouts.' is one sentence, and so is one that goes on in lower case.
        if not after[:1].islower() and not re.search('[!?]["”]$', before):
            return end.end()
    return 0


def _in_quote(text: str) -> bool:
    return sum(map(text.count, '"“”„«»')) % 2 == 1


def _tidy(text: str) -> str:
    text = _POSSESSIVE.sub(r"\1s", _MARKUP.sub("", clean(text)))
    return " ".join(_BARE_POSSESSIVE.sub(r"\1s", text).split())
