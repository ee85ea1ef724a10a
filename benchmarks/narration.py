"""How true a real model's narration is to the engine, with the guard off and on.

    python benchmarks/narration.py run WORK.jsonl --base-url URL --model NAME [--design whole] [--first-seed N]
    python benchmarks/narration.py sheet WORK.jsonl > RESULTS.jsonl
    python benchmarks/narration.py score RESULTS.jsonl

`run` narrates beats with harm in them from bot-played games, half of them deaths, and keeps the raw replies. `sheet`
puts those replies through the narrator again and writes what a player would see. The guard cannot grade itself, so
someone then reads each line and fills in `off` and `on`: "death" for a wrong or missing death, "other" for any other
contradiction of what the engine decided, "muddle" for garbled scenery or an invented bystander, and "ok". `score`
counts those labels. The sheets behind docs/narrators.md are in narration-labels/.
"""

import argparse
import json
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import msgspec

from companion import games
from companion.engine import Luck, Setup
from companion.narration import lexicon
from companion.narration.brief import MODEL, NOTICE, Brief, Memory
from companion.narration.guard import Guard
from companion.narration.narrator import ModelNarrator
from companion.narration.providers import Server, address, key_for
from companion.narration.recall import share
from companion.narration.shares import Shares, divide
from companion.narration.storyteller import Telling
from companion.session import Session
from companion.settings import Beats, Settings

SETTINGS = Settings(beats=Beats.ALL, timeout=300)
FAULTS = ("death", "other", "muddle")  # a beat gets the first that applies
PER_GAME = 6  # of each sort, so that the beats come from many dangers


class Beat(msgspec.Struct):
    design: str
    brief: Brief
    memory: Memory
    reply: str = ""
    seconds: float = 0


class Listener:
    """Stands where a model would, and keeps what it is handed."""

    name = ""

    def __init__(self):
        self.heard = []

    def wants(self, brief):
        return any(line.fact in ("death", "hurt", "out") for line in brief.lines) and bool(divide(brief).facts)

    def tell(self, brief, memory, steer, skipped):
        self.heard.append((brief, memory))
        return iter(())


class Witness(Guard):
    """The guard, keeping its reasons. Switched off, it passes everything and fills in nothing."""

    def objection(self, sentence):
        reason = super().objection(sentence) if self.on else self.kept.append(sentence) or ""
        self.log.append([sentence, reason])
        return reason

    def covers(self, line):
        if self.on and line.fact == "death":
            marked = [self._marked(kept)[0] for kept in self.kept]
            dead = [(*self._subjects(lexicon.DIES, text), *self._caught(lexicon.KILLS, text)) for text in marked]
            return any(person.name == line.about for people in dead for person in people)
        return not self.on or super().covers(line)


class Subject(ModelNarrator):
    """The shipped narrator ("split"), or the rival design in which the model tells the costs too ("whole")."""

    def __init__(self, server, design, guarded=True):
        super().__init__(server, SETTINGS)
        self.design, self.guarded, self.log = design, guarded, []

    def divide(self, brief):
        return divide(brief) if self.design == "split" else Shares((), brief.lines, (), brief.facts)

    def guard(self, brief, memory, messages):
        guard = super().guard(brief, memory, messages)
        guard.__class__, guard.on, guard.log = Witness, self.guarded, self.log
        if self.design == "whole":
            guard._heard = list(memory.told[-12:])
        return guard

    def told(self, beat):
        pieces = list(self.tell(beat.brief, beat.memory, "", lambda: False))
        if notices := [piece.text for piece in pieces if piece.source == NOTICE]:
            raise SystemExit(notices[0])
        return pieces


def harmful_beats(first_seed: int, wanted: int) -> Iterator[tuple[Brief, Memory]]:
    left = {True: wanted // 2, False: wanted - wanted // 2}
    for seed in count(first_seed):
        listener = Listener()
        setup = games.load("death-spiral").prepare(Setup("death-spiral", seed, ("sergeant", "sharpshooter")))
        for item in Session.start(setup, auto=True, model=listener).play():
            if isinstance(item, Telling):
                list(item.pieces(lambda: False))
        room = {deadly: min(PER_GAME, number) for deadly, number in left.items()}
        for brief, memory in Luck(f"beats/{seed}").shuffled(listener.heard):
            if room[deadly := brief.kind == "death"]:
                room[deadly] -= 1
                left[deadly] -= 1
                yield brief, memory
        if not any(left.values()):
            return


def run(options):
    url = address(options.base_url)
    with options.file.open("wb") as work:
        for brief, memory in harmful_beats(options.first_seed, options.beats):
            narrator = Subject(Server(url, options.model, key_for(url, by_flag=True)), options.design, guarded=False)
            beat, began = Beat(options.design, brief, memory), time.monotonic()
            beat.reply = " ".join(piece.text for piece in narrator.told(beat) if piece.source == MODEL)
            beat.seconds = round(time.monotonic() - began, 1)
            work.write(msgspec.json.encode(beat) + b"\n")
            work.flush()


def sheet(options):
    for number, beat in enumerate(msgspec.json.Decoder(Beat).decode_lines(options.file.read_bytes()), 1):
        narrator = Subject(Server("", "replay"), beat.design)
        narrator._client = SimpleNamespace(stream=lambda *_, reply=beat.reply, **__: (text for text in [reply]))
        shown = " ".join(f"«{piece.text}»" if piece.source == MODEL else piece.text for piece in narrator.told(beat))
        source = " ".join((*beat.brief.facts, beat.brief.text))
        row = {
            "beat": number,
            "facts": " ".join(beat.brief.facts),
            "shown": shown,
            "dropped": [entry for entry in narrator.log if entry[1]],
            "sentences": len(narrator.log),
            "copied": sum(share(sentence, source) > 0.8 for sentence, reason in narrator.log if not reason),
            "off": "",
            "on": "",
        }
        print(json.dumps(row, ensure_ascii=False))


def score(options):
    rows = [json.loads(line) for line in options.file.read_text(encoding="utf-8").splitlines()]
    for guard in ("off", "on"):
        labels = [row[guard] for row in rows]
        if not set(labels) <= {"ok", *FAULTS}:
            raise SystemExit(f"Label every line's `{guard}` first.")
        print(f"guard {guard}: {len(rows)} beats;", ", ".join(f"{labels.count(fault)} {fault}" for fault in FAULTS))
    written = sum(row["sentences"] for row in rows)
    kept = written - sum(len(row["dropped"]) for row in rows)
    copied = sum(row["copied"] for row in rows)
    print(f"kept {kept} of {written} sentences ({kept / written:.0%}); {copied} of them mostly repeat the notes")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=("run", "sheet", "score"))
    parser.add_argument("file", type=Path)
    parser.add_argument("--base-url", default="")
    parser.add_argument("--model", default="")
    parser.add_argument("--design", choices=("split", "whole"), default="split")
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--beats", type=int, default=60)
    arguments = parser.parse_args()
    {"run": run, "sheet": sheet, "score": score}[arguments.step](arguments)
