"""The fact guard: plain code that passes or drops each finished sentence of a model's, before anyone sees it."""

import re
from collections.abc import Iterator, Sequence

from companion.narration import lexicon as words
from companion.narration.brief import FIGHTS, Brief, Line, Memory, Person
from companion.narration.phrases import Limits
from companion.narration.recall import share, stems
from companion.narration.sentences import is_finished
from companion.narration.topics import mentions

_SOMEONE = Person("", "")  # one of the players' side, unnamed
_PRONOUN = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she"}
_TITLES = ("the", "mr", "mrs", "miss", "dr", "doctor", "sir", "lady", "old", "father", "sister", "captain")
_HEADING = re.compile(r"^[\w' ]{1,24}:", re.M)  # the prompt's own words, such as "The player wrote:"
_LONGEST = 600
_ECHO = 6  # words in a row


class Guard:
    """Judges one reply, a sentence at a time.

    `brief` holds what the model may tell and what has just been told. `given` is the story in its prompt, and
    `instructions` the rest, which must not come back as story.
    """

    def __init__(
        self,
        brief: Brief,
        memory: Memory,
        limits: Limits,
        given: str = "",
        instructions: str = "",
        english: bool = True,
    ) -> None:
        self.kept: list[str] = []
        self._brief, self._limits, self._english = brief, limits, english
        self._cast = (_SOMEONE, *memory.cast)
        self._facts = " ".join((*brief.facts, brief.text))
        names = " ".join(person.name for person in memory.cast)
        self._given = _plain(f"{self._facts} {_HEADING.sub('', given)} {names}").lower()
        self._instructions = _runs(instructions) - _runs(self._given)
        self._heard = [*memory.told[-12:], *(line.text for line in brief.lines if line.fact == "death")]
        self._names = _names(self._cast)
        self._focus = next(iter(self._about("death")), None)  # whom "he" or "she" would mean
        self._dropped_last = False

    def passes(self, sentence: str) -> bool:
        return not self.objection(sentence)

    def objection(self, sentence: str) -> str:
        """Why a sentence cannot be shown, in a word; empty if it can."""
        text = _plain(sentence)
        reason = next(self._faults(text), "")
        self._dropped_last = bool(reason)
        if not reason:
            self.kept.append(sentence)
        return reason

    def covers(self, line: Line) -> bool:
        """Whether the sentences kept so far have told a line."""
        told = " ".join(self.kept)
        if not self._english:
            return bool(told) and not line.fact
        if line.fact == "reveal":
            return self._names_it(line, told)
        if line.fact == "destroyed":
            return share(line.text, told) > 0.6 or any(self._destroys(kept, line) for kept in self.kept)
        return max(share(line.text, told), share(line.plain or "", told)) >= 0.4

    def _faults(self, text: str) -> Iterator[str]:
        lower = text.lower()
        if not is_finished(text) or len(text) > _LONGEST or not re.search(r"[^\W\d]{2}", text):
            yield "fragment"
        if any(share(text, kept) > 0.8 for kept in self.kept) or self._heard_before(text):
            yield "repeat"
        if mentions(text, (*self._limits.avoid, *words.NEVER)) or words.SEXUAL.search(lower):
            yield "topic"
        if self._english and (gory := words.TOO_GORY.get(self._limits.gore)):
            yield from ("gore" for word in gory.findall(lower) if word not in self._facts.lower())
        unquoted = words.QUOTE.sub('""', lower)
        if words.ASIDE.search(lower) or words.LABEL.match(lower) or _runs(text) & self._instructions:
            yield "aside"
        yield from ("number" for count in words.COUNT.findall(lower) if not self._was_given(count))
        if not self._english:
            # With no grammar to go on, the one safe sentence about a person is none.
            if self._names.search(text) or re.search(r"\b(the user|I (need|should|will)|let me)\b", text, re.I):
                yield "person"
            return
        if words.FIRST_PERSON.search(unquoted) or self._new(words.META, unquoted):
            yield "aside"
        if self._new(words.JARGON, lower):
            yield "jargon"
        if self._new(words.FIGURE, lower):
            yield "number"
        if any(not self._was_given("".join(name).lower()) for name in words.STRANGER.findall(text)):
            yield "stranger"
        if self._dropped_last and re.match(r"(he|she|his|her)\b", lower):
            yield "orphan"
        if self._about("death") and re.search(r"\bs?he\b(?! (?:was|had|would|used|lies|is dead)\b)", unquoted):
            yield "dead acts"  # whoever is meant, just after a death it reads as the dead
        marked, misgendered = self._marked(text)
        if text not in _plain(self._facts):
            yield from self._harm(words.IDIOMS.sub("~", marked))
            yield from self._agency(marked)
            yield from self._outcome(text)
        if misgendered:
            yield "pronoun"

    def _harm(self, marked: str) -> Iterator[str]:
        anyone_dead = any(person.fate for person in self._cast)
        for person in (*self._subjects(words.DIES, marked), *self._caught(words.KILLS, marked)):
            # An unnamed death passes only as the one just told.
            if not (person.fate or person in self._about("death") or (person is _SOMEONE and self._one_died(marked))):
                yield "death"
        if not anyone_dead and self._new(words.CASUALTIES, marked):
            yield "death"
        hurt = self._about("hurt", "out", "death")
        for person in (*self._subjects(words.SUFFERS, marked), *self._caught(words.HURTS, marked)):
            if not (person in hurt or person.fate or person.out):
                yield "harm"
        if self._new(words.RETURNS, marked) and not self._about("return") and "§" in marked:
            yield "return"

    def _agency(self, marked: str) -> Iterator[str]:
        unquoted = words.QUOTE.sub('""', marked)
        for person in self._caught(words.ACTS, unquoted):
            if (person.fate or person.out) and person not in self._about("return", "out"):
                yield "dead acts"
        if any(person.played for person in self._caught(words.INNER_LIFE, unquoted)):
            yield "leader"
        for match in _overlapping(words.DEEDS, unquoted):
            mark, verb = filter(None, match.groups())
            if self._cast[int(mark[1:])].played and not stems(verb) & stems(self._given):
                yield "leader"
        if speech := [quote for quote in words.QUOTE.findall(marked) if quote.strip("\"'.,") not in self._given]:
            speakers = self._caught(re.compile(f"({words.WHO})"), unquoted)
            # Speech that stands alone belongs to whoever was last named, and otherwise reads as the player's.
            alone = not re.search("[a-z]", unquoted) and not (self._focus and not self._focus.played)
            if (speakers[0].played and " " in speech[0]) if speakers else alone:
                yield "leader"

    def _outcome(self, text: str) -> Iterator[str]:
        if self._brief.kind not in FIGHTS:
            return
        lower = words.IDIOMS.sub("~", text.lower())
        destroyed = [line for line in self._brief.lines if line.fact == "destroyed"]
        gone = {line.about for line in destroyed}
        standing = [line for line in self._brief.lines if line.fact == "reveal" and line.about not in gone]
        if not destroyed and self._destroys(text, None):
            yield "outcome"
        if any(self._destroys(text, line) for line in standing) and not any(self._names_it(d, text) for d in destroyed):
            yield "outcome"
        if self._brief.missed and not destroyed and self._new(words.STRIKES_HOME, lower):
            yield "outcome"
        if destroyed and not self._brief.missed and self._new(words.FAILS, lower):
            yield "outcome"

    def _destroys(self, text: str, line: Line | None) -> bool:
        """Whether a sentence finishes off an enemy: that of `line`, or any."""
        lower = words.IDIOMS.sub("~", _plain(text).lower())
        things = re.findall(r"\b[Tt]he ((?:[\w-]+ ){0,2}?[\w-]+) (?:appears|attacks|is destroyed)", self._facts)
        enemy = "|".join((words.ENEMY, *(re.escape(thing.lower().split()[-1]) for thing in things)))
        falls = re.search(rf"\b(?:{enemy})\b(?: \w+ly| [^,.]*\band| is)? {words.FALLS}\b", lower)
        ended = falls or (words.DESTROYED.search(lower) and re.search(rf"\b(?:{enemy}|them|destroyed)s?\b", lower))
        cards = {other.about for other in self._brief.lines if other.fact in ("reveal", "destroyed")}
        return bool(ended) and (line is None or len(cards) == 1 or self._names_it(line, text))

    def _names_it(self, line: Line, text: str) -> bool:
        thing = re.search(r"([^.]+) (?:appears|is destroyed)\.", line.plain or "")
        return share(line.about, text) == 1 or share(thing[1] if thing else line.text, text) > 0.6

    def _marked(self, text: str) -> tuple[str, bool]:
        """The sentence in lower case with its people as marks, and whether it gives one of them the wrong pronoun."""
        misgendered = False
        # "He" may be a corpse or a monster that the facts or the sentence brought up.
        strangers = bool(words.HUMAN.search(self._names.sub("", text).lower().replace("'s body", "")))
        named: list[Person] = []

        def mark(match: re.Match[str]) -> str:
            nonlocal misgendered
            word = match[0].lower()
            if match.lastgroup:
                self._focus = person = self._cast[int(match.lastgroup[1:])]
                if text[match.end() :].startswith("'s team"):
                    self._focus = None
                named.append(person)
                return f"§{self._cast.index(person)}"
            if word in ("they", "their"):  # most often the squad, so it is marked only for the one just killed
                fallen = [one for one in self._about("death") if one.pronouns == "they" and not strangers]
                return f"§{self._cast.index(fallen[0])}" + "'s" * (word == "their") if fallen else word
            if word in ("you", "your"):
                you = next((at for at, one in enumerate(self._cast) if one.played and not one.fate), 0)
                return f"§{you}" + "'s" * (word == "your")
            fitting = [person for person in (*named[::-1], self._focus) if person and person.pronouns == _PRONOUN[word]]
            if not fitting and (strangers or not self._focus):
                return word
            # "They" is also what a game says of someone whose pronouns it does not know.
            known = self._focus is not None and self._focus.pronouns != "they"
            misgendered |= known and not fitting and not re.search(rf"\b{word}\b", self._facts, re.I)
            owns = word == "his" or (
                word == "her" and re.match(r" (?!(in|to|and|with|down|apart)\b)\w", text[match.end() :])
            )
            return f"§{self._cast.index((fitting or [self._focus or _SOMEONE])[0])}" + "'s" * bool(owns)

        people = re.compile(rf"{self._names.pattern}|\b(?i:he|him|his|she|her|they|their|your?)\b")
        marked = people.sub(mark, text.replace("§", "")).lower()
        return words.ANYONE.sub("§0", marked), misgendered

    def _subjects(self, pattern: re.Pattern[str], marked: str) -> Iterator[Person]:
        """Whom each match befalls: the last person before it, unless some thing stands between."""
        for match in pattern.finditer(marked):
            before = marked[: match.start()]
            if words.A_THING.search(before) and not re.search(rf"^(floor|ground|deck)|{words.WHO}", match[0]):
                continue
            if marks := re.findall(r"§(\d+)", marked[: match.end()])[-1:] or re.findall(r"§(\d+)", marked)[:1]:
                yield self._cast[int(marks[0])]
            elif self._brief.kind in FIGHTS and re.search(r"\b(he|she|they)\b", before):
                yield _SOMEONE

    def _caught(self, pattern: re.Pattern[str], marked: str) -> list[Person]:
        return [self._cast[int(mark[1:])] for match in _overlapping(pattern, marked) for mark in match.groups() if mark]

    def _one_died(self, marked: str) -> bool:
        return bool(self._about("death") and re.search(r"(fallen|dead|loss of|death of|body of|mourns?) §0", marked))

    def _about(self, *facts: str) -> list[Person]:
        names = {line.about for line in self._brief.lines if line.fact in facts}
        return [person for person in self._cast[1:] if person.name in names]

    def _heard_before(self, text: str) -> bool:
        own = " ".join(line.text for line in self._brief.lines if line.fact != "death")
        return len(stems(text)) > 3 and share(text, own) < 0.8 and any(share(text, old) > 0.85 for old in self._heard)

    def _new(self, pattern: re.Pattern[str], lower: str) -> bool:
        return any(not self._was_given(match[0]) for match in pattern.finditer(lower))

    def _was_given(self, phrase: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", self._given))


def _names(cast: Sequence[Person]) -> re.Pattern[str]:
    """Matches anyone by their name or a part of it. The group `pN` tells who."""
    whole = {_plain(person.name) for person in cast}
    groups = []
    for at, person in sorted(enumerate(cast), key=lambda pair: -len(pair[1].name)):
        if name := _plain(person.name):
            parts = [part for part in name.split() if len(part) > 2 and part.lower().strip(".") not in _TITLES]
            forms = (
                name,
                name[0].upper() + name[1:],
                name.upper(),
                *(p for p in parts if p not in whole and p.istitle()),
            )
            groups.append(f"(?P<p{at}>{'|'.join(map(re.escape, forms))})")
    # Only Latin letters bound a name: other scripts run straight on from one.
    return re.compile(rf"(?<![A-Za-zÀ-ÿ])(?:{'|'.join(groups) or '(?!)'})(?![A-Za-zÀ-ÿ])")


def _overlapping(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Matches may overlap, as in "Zen ducks and Vance decides"."""
    return filter(None, (pattern.match(text, at) for at in range(len(text))))


def _plain(text: str) -> str:
    return text.translate({0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'})


def _runs(text: str) -> set[tuple[str, ...]]:
    found = re.findall(r"\w+", text.lower())
    return {tuple(found[at : at + _ECHO]) for at in range(len(found) - _ECHO + 1)}
