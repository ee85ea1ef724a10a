"""What can go wrong with a model, each in one plain line, and how long to leave the server alone afterward."""

import re
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import Enum, auto

from companion.errors import CompanionError
from companion.narration.providers import OWN_KEY, Server
from companion.text import clean


class Kind(Enum):
    PASSING = auto()  # worth another try at once
    REFUSED = auto()  # will happen again until somebody changes something
    SLOW = auto()  # cost the player a long wait
    REPLY = auto()  # the server is well, and this one reply was no use


class Fault(CompanionError):
    def __init__(self, line: str, kind: Kind, wait: float = 0, status: int = 0) -> None:
        super().__init__(line)
        self.kind = kind
        self.wait = wait  # seconds, from Retry-After
        self.status = status


def unreachable(server: Server) -> Fault:
    return Fault(f"Cannot connect to {server.host}. Check that it is running and the address is right.", Kind.PASSING)


def broke_off(server: Server) -> Fault:
    return Fault(f"{server.host} broke off in the middle of its reply. Check its log and free memory.", Kind.PASSING)


def garbled(server: Server) -> Fault:
    return Fault(f"{server.host} sent a garbled reply. Check that it is an OpenAI-compatible server.", Kind.PASSING)


def too_slow(server: Server, seconds: float) -> Fault:
    return Fault(f"{server.host} timed out after {seconds:g} s. Try a smaller model or a longer --timeout.", Kind.SLOW)


def not_a_model(server: Server, body: object) -> Fault:
    said = _said(server, body)
    return Fault(f"{server.host} did not answer as a model server{said}. {_check_address(server)}", Kind.REFUSED)


def failed_midway(server: Server, body: object) -> Fault:
    return Fault(f"{server.host} reported an error{_said(server, body)}. Check the server's log.", Kind.PASSING)


def useless_reply(finish: str) -> Fault:
    lines = {
        "length": "The model hit its length limit before it finished. Try one that reasons less.",
        "content_filter": "The provider's content filter stopped the reply. Try --gore low or another model.",
        "refusal": "The model refused to write this. Try --gore low or another model.",
    }
    return Fault(lines.get(finish, "The model sent an empty reply. If it keeps on, try another model."), Kind.REPLY)


def from_status(server: Server, status: int, body: object, retry_after: str) -> Fault:
    host, said, about = server.host, _said(server, body), str(body).lower()
    kind, wait = Kind.REFUSED, _seconds(retry_after)
    if status in (401, 403):
        # The server's words are left out: they may quote part of the key.
        cause = "refused the API key" if server.key else "needs an API key"
        line = f"{host} {cause} ({status}). Run `companion setup`, or set {OWN_KEY} for --base-url."
    elif status == 402 or "insufficient_quota" in about:
        line = f"The account at {host} is out of credit or quota. Add some, or pick another with `companion setup`."
    elif status == 429:
        kind, asked = Kind.PASSING, f" and asks for a wait of {wait:.0f} s" if wait else ""
        line = f"{host} is rate limiting this account{asked}. Play on, or raise the account's limit."
    elif status in (400, 413, 500) and re.search(r"context|too long|too large", about):
        line = f"The prompt is too long for the model's context{said}. Give it a context of 4,096 tokens or more."
    elif status >= 500 or status in (408, 409):
        kind, line = Kind.PASSING, f"{host} failed with error {status}{said}. Check its log, or wait for it to recover."
    elif status == 404 and server.model and "model" in about:
        line = f"{host} has no model called {server.model!r}. `companion setup` lists those it has."
    elif status in (404, 405) or status < 400:
        line = f"{host} has no model server at that address ({status}). {_check_address(server)}"
    else:
        line = f"{host} refused the request ({status}){said}. Check the model's name with `companion setup`."
    return Fault(line, kind, wait, status)


def _check_address(server: Server) -> str:
    return "Check the address." if server.url.endswith("/v1") else f"Try the address {server.url}/v1."


def _said(server: Server, body: object) -> str:
    """The reason in an error body of any shape, fit to follow a clause."""
    while isinstance(body, list | dict) and body:
        body = body[0] if isinstance(body, list) else body.get("error") or body.get("message") or body.get("detail")
    if not isinstance(body, str) or body.lstrip().startswith("<"):
        return ""
    # Anything shaped like a key goes too, as a server may quote ours in part.
    text = re.sub(r"\bsk-\S+|\S*\*{3}\S*|[\w-]{32,}", "[key]", server.redact(" ".join(clean(body[:2000]).split())))
    return f': "{text[:160].rstrip(".")}"' if text else ""


def _seconds(retry_after: str) -> float:
    if re.fullmatch(r"\d{1,9}(\.\d+)?", retry_after.strip()):
        return float(retry_after)
    try:
        return max((parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds(), 0)
    except (TypeError, ValueError):
        return 0


class Breaker:
    """Rests a failing server for some beats or some seconds, whichever end first. Each further failure doubles both."""

    # Trying a silent server costs a long wait, so only time brings it back.
    _FIRST_REST = ((Kind.PASSING, 2, 20), (Kind.REFUSED, 8, 60), (Kind.SLOW, float("inf"), 120), (Kind.REPLY, 0.5, 15))
    _MOST_DOUBLINGS = 3

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.fault: Fault | None = None
        self._clock = clock
        self._failures = 0
        self._beats = self._until = self._barred_until = 0.0

    def allows(self, asked: bool = False) -> bool:
        """Counts a beat. When the player has `asked` for the model, only the server's Retry-After stands in the way."""
        self._beats -= 1
        now = self._clock()
        return now >= self._barred_until and (asked or self._beats < 0 or now >= self._until)

    def failed(self, fault: Fault) -> None:
        beats, seconds = next((beats, seconds) for kind, beats, seconds in self._FIRST_REST if kind is fault.kind)
        scale, now = 2 ** min(self._failures, self._MOST_DOUBLINGS), self._clock()
        self._beats, self._until, self._barred_until = beats * scale, now + seconds * scale, now + fault.wait
        self._failures += 1
        self.fault = fault

    def worked(self) -> None:
        self.fault, self._failures, self._beats = None, 0, 0
