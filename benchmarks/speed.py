"""Measure the five speed targets in one run, and print the table of docs/speed.md. It needs a POSIX terminal.

python benchmarks/speed.py [launch] [answer] [model] [simulation] [journal]
"""

import gc
import json
import os
import platform
import select
import subprocess
import sys
import tempfile
import termios
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

from companion import games, markdown
from companion.__main__ import GC_THRESHOLD
from companion.engine import Luck, Setup
from companion.progress import Saved
from companion.session import Session
from companion.study import simulation
from companion.transcript import formats
from companion.transcript.building import build

LAUNCHES, GAMES_TYPED, SENTENCES, GAMES_SIMULATED, REPEATS = 15, 3, 25, 4000, 7
COMPANION = (sys.executable, "-m", "companion")
BARE_LAUNCH = (sys.executable, "-c", "import typer, rich.console, jinja2")
PROMPT, READY, OVER = b"> ", b"[Enter: ", b"The game is over"

Rows = Iterator[tuple[str, str, str, bool]]  # what, target, measured, met


class Terminal:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._unread = b""

    def until(self, *marks: bytes) -> bytes:
        """All that is drawn up to the first of the marks."""
        while not (ends := [self._unread.index(mark) + len(mark) for mark in marks if mark in self._unread]):
            if not select.select([self._descriptor], [], [], 60)[0]:
                raise TimeoutError(f"Waiting for {marks} after {self._unread[-500:]!r}")
            self._unread += os.read(self._descriptor, 65536)
        drawn, self._unread = self._unread[: min(ends)], self._unread[min(ends) :]
        return drawn

    def enter(self) -> float:
        """Press Enter after a moment's pause, as a person would, and give the time."""
        sleep(0.03)
        pressed = perf_counter()
        os.write(self._descriptor, b"\r")
        return pressed


@contextmanager
def playing(game: str, seed: int, *flags: str) -> Iterator[Terminal]:
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (50, 100))
    command = (*COMPANION, "play", game, "--seed", str(seed), *flags)
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as program:
        os.close(theirs)
        try:
            yield Terminal(ours)
        finally:
            program.kill()
            os.close(ours)


def timed(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def ms(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms"


def launch() -> Rows:
    for game in games.GAMES:
        bare, shown, ready = [], [], []
        for seed in range(LAUNCHES):
            bare.append(timed(partial(subprocess.run, BARE_LAUNCH, check=True)))
            began = perf_counter()
            with playing(game, seed) as terminal:
                terminal.until(PROMPT)
                shown.append(perf_counter() - began)
                terminal.until(READY)
                ready.append(perf_counter() - began)
        base, ours, editor = map(median, (bare, shown, ready))
        yield (
            f"Launch to first prompt, {games.load(game).name}",
            "at most 2.5 times the bare imports",
            f"{ours / base:.1f} times ({ms(ours)} against {ms(base)}); line editor ready at {ms(editor)}",
            ours <= 2.5 * base,
        )


def answer() -> Rows:
    for game in games.GAMES:
        waits = []
        for seed in range(GAMES_TYPED):
            with playing(game, seed) as terminal:
                drawn = terminal.until(READY)
                while OVER not in drawn:
                    pressed = terminal.enter()
                    drawn = terminal.until(READY)
                    waits.append(perf_counter() - pressed)
        slow = quantiles(waits, n=20)[-1]
        yield (
            f"Answer to next prompt, {games.load(game).name}",
            "95% under 20 ms",
            f"95% under {1000 * slow:.1f} ms (median {1000 * median(waits):.1f} ms, {len(waits)} answers)",
            slow < 0.02,
        )


class Model(BaseHTTPRequestHandler):
    """Thinks for 100 ms, then writes a word every 10 ms. No reply repeats, as the narrator would drop it."""

    MARK = "underfoot."
    WORDS = "grit rust dust ash slag chalk gravel soot sand clay mud silt frost lint flint shale moss tar brine scale"
    replies = count()

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["content-length"]))
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        words = Luck(str(next(self.replies))).shuffled(self.WORDS.split())
        reply = "{} and {} mix with {} and {} {mark} {} covers the {}.".format(*words, mark=self.MARK)
        reply = ". ".join(sentence.capitalize() for sentence in reply.split(". "))
        sleep(0.1)
        with suppress(OSError):
            for word in reply.split():
                self._send({"delta": {"content": f" {word}"}})
                sleep(0.01)
            self._send({"delta": {}, "finish_reason": "stop"})
            self.wfile.write(b"data: [DONE]\n\n")

    def _send(self, choice: dict[str, object]) -> None:
        self.wfile.write(f"data: {json.dumps({'choices': [{'index': 0, **choice}]})}\n\n".encode())

    def log_message(self, *_: object) -> None:
        pass


def model() -> Rows:
    import httpx2
    import openai

    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/v1"
    sdk = openai.OpenAI(base_url=url, api_key="unused", http_client=httpx2.Client(trust_env=False))

    def bare_call() -> None:
        with sdk.chat.completions.create(model="m", messages=[{"role": "user", "content": "Go"}], stream=True) as reply:
            next(chunk for chunk in reply if Model.MARK in (chunk.choices[0].delta.content or ""))

    bare: list[float] = []
    ours: list[float] = []
    mark = Model.MARK.encode()
    with playing(games.DEFAULT, 1, "--base-url", url, "--model", "m", "--beats", "all") as terminal:
        drawn = terminal.until(READY)
        sleep(3)  # reading the first question
        while len(ours) <= SENTENCES and OVER not in drawn:
            pressed = terminal.enter()
            if (drawn := terminal.until(mark, READY)).endswith(mark):
                ours.append(perf_counter() - pressed)
                drawn = terminal.until(READY)
                bare.append(timed(bare_call))
    server.shutdown()
    base, usual = median(bare), median(ours[1:])
    yield (
        "First model sentence on screen",
        "at most 50 ms after a bare SDK call",
        f"{ms(usual - base)} after ({ms(usual)} against {ms(base)}); a sitting's first, {ms(ours[0] - base)} after",
        usual - base <= 0.05,
    )


def simulating() -> Rows:
    variant = simulation.checked(simulation.Variant(games.DEFAULT))

    def rate(jobs: int) -> float:
        return GAMES_SIMULATED / timed(lambda: list(simulation.run([variant], GAMES_SIMULATED, 1, jobs)))

    one, two = rate(1), rate(2)
    yield "Simulation, two teams, one core", "at least 150 games a second", f"{one:.0f} games a second", one >= 150
    measured = f"{two / one:.2f} times ({two:.0f} games a second)"
    yield "Simulation, two cores", "at least 1.7 times one core", measured, two >= 1.7 * one


def saved_game(path: Path, more_lines: float = 0, more_bytes: float = 0) -> Path:
    """A real game. To lengthen it, the squad drags out one fight while the player writes it up.

    Under spent-waves that can go on for ever, as a wave that is all face up is harmless.
    """
    game = games.load(games.DEFAULT)
    with Session.start(game.prepare(Setup(game.id, 1, house_rules=("spent-waves",))), path) as session:
        while True:
            list(session.play())
            if not (question := session.question):
                return path
            lines = len(session.history.live)
            stalling = question.key == "turn" and lines < more_lines
            if stalling and path.stat().st_size < more_bytes * lines / more_lines:
                session.write(" ".join(Luck(str(lines)).shuffled(Model.WORDS.split() * 14)))
            session.answer("support" if stalling else None)


def peak_megabytes(*arguments: str) -> float:
    # Through a small process, since a child's peak starts from its parent's size.
    probe = (
        "import resource, subprocess as s, sys; s.run(sys.argv[1:], stdin=s.DEVNULL, stdout=s.DEVNULL, check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", probe, *COMPANION, *arguments]))
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def journal() -> Rows:
    folder = Path(os.environ["COMPANION_HOME"])
    usual = saved_game(folder / "usual.jsonl")
    lines, size = usual.read_bytes().count(b"\n"), usual.stat().st_size
    large = saved_game(folder / "large.jsonl", 8.8 * lines, 9.2 * size)
    longer, larger = large.read_bytes().count(b"\n") / lines, large.stat().st_size / size

    def resume(path: Path) -> None:
        with Session.resume(path) as session:
            list(session.play())

    def export(name: str, path: Path) -> None:
        formats.named(name).render(build(Saved.read(path)))

    def row(what: str, works: list[Callable[[Path], None]], peak: float) -> tuple[str, str, str, bool]:
        pairs = []
        for work in works:
            times = [[timed(partial(work, path)) for path in (usual, large)] for _ in range(REPEATS)]
            pairs.append([min(column) for column in zip(*times, strict=True)])
        short, long = max(pairs, key=lambda pair: pair[1] / pair[0])
        measured = f"{long / short:.1f} times ({ms(long)} against {ms(short)}); {peak:.0f} MB"
        return what, "at most 12 times the time; under 150 MB", measured, long <= 12 * short and peak < 150

    names = ("md", "html", "epub", "lonelog", "json")
    yield row(
        f"Resume a journal of {longer:.1f} times the lines, {larger:.1f} times the bytes",
        [resume],
        peak_megabytes("resume", str(large)),
    )
    peak = max(peak_megabytes("export", str(large), "--format", name, "-o", "-") for name in names)
    yield row("Export it, worst format", [partial(export, name) for name in names], peak)


MEASURES = {"launch": launch, "answer": answer, "simulation": simulating, "journal": journal, "model": model}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(MEASURES):
        sys.exit(__doc__)
    gc.set_threshold(GC_THRESHOLD)  # as the program does
    load = os.getloadavg()[0]
    rows = []
    with tempfile.TemporaryDirectory() as home:
        for variable in ("OPENAI_API_KEY", "COMPANION_API_KEY", "NO_COLOR", "PYTHONDONTWRITEBYTECODE"):
            os.environ.pop(variable, None)
        os.environ |= {"COMPANION_HOME": home, "TERM": "xterm-256color"}
        for name in sys.argv[1:] or MEASURES:
            print(f"Measuring {name}...", file=sys.stderr)
            rows += [(*row, "yes" if met else "no") for *row, met in MEASURES[name]()]
    print(markdown.table(("What", "Target", "Measured", "Met"), rows))
    machine = f"{simulation.cores()} cores ({platform.machine()}), {platform.system()}"
    print(f"\nMeasured on {machine}, Python {platform.python_version()}, at a load average of {load:.1f}.")
