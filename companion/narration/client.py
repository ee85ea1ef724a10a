"""Calls to an OpenAI-compatible server, within deadlines that hold whatever the server does.

Each call runs on an event loop in its own thread. The caller only ever waits on a queue, so it can watch the clock
and the skip key, and cancelling the task closes the connection at once.
"""

import asyncio
import json
import ssl
import threading
import time
from collections.abc import Awaitable, Callable, Generator, Sequence
from contextlib import closing, suppress
from functools import cache
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import Any

import httpx2
import openai
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_attempt, stop_before_delay

from companion.narration import faults
from companion.narration.brief import Skipped
from companion.narration.faults import Fault, Kind
from companion.narration.providers import OPENAI, Server
from companion.narration.templates import Message
from companion.narration.usage import Usage
from companion.text import clean

ATTEMPTS = 3
FIRST_PAUSE = 0.5  # seconds before the second attempt; it doubles
LONGEST_PAUSE = 10  # a server that asks for more is rested, and play goes on
CONNECT = 5
WHOLE_REPLY = 3  # times the timeout
_POLL = 0.05
_MAX_REPLY = 60_000  # characters
_PLAIN_HEADERS = ("host", "content-length")

Send = Callable[[str], None]


class Client:
    def __init__(self, server: Server, timeout: float, usage: Usage) -> None:
        self.server = server
        self.timeout = timeout
        self._usage = usage
        # Reasoning counts against the cap, so it is generous: the reader stops a reply when it has enough.
        self._fields: dict[str, Any] = {"stream_options": {"include_usage": True}} | (
            {"max_completion_tokens": 4000} if server.url == OPENAI.url else {"max_tokens": 1500, "temperature": 0.4}
        )

    def stream(
        self, messages: Sequence[Message], skipped: Skipped, attempts: int = ATTEMPTS, timeout: float = 0
    ) -> Generator[str, None, None]:
        """A reply's text as it comes. Raises Fault; a skip just ends it."""
        return self._watch(lambda send: self._chat(messages, attempts, send), skipped, timeout or self.timeout)

    def models(self) -> list[str]:
        with closing(self._watch(self._list, lambda: False, self.timeout)) as names:
            return sorted(set(names))

    def _watch(
        self, work: Callable[[Send], Awaitable[None]], skipped: Skipped, timeout: float
    ) -> Generator[str, None, None]:
        arrived: SimpleQueue[str | Fault | None] = SimpleQueue()

        async def report() -> None:
            try:
                await work(arrived.put)
                arrived.put(None)
            except Exception as error:
                arrived.put(self._diagnose(error))

        def run() -> None:
            with closing(loop), suppress(asyncio.CancelledError):
                try:
                    loop.run_until_complete(task)
                finally:
                    loop.run_until_complete(loop.shutdown_asyncgens())

        if skipped():
            return
        loop = asyncio.new_event_loop()
        task = loop.create_task(report())
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        began = heard = time.monotonic()
        try:
            while not skipped():
                now = time.monotonic()
                if now - began > timeout * WHOLE_REPLY:
                    raise faults.too_slow(self.server, timeout * WHOLE_REPLY)
                try:
                    item = arrived.get(timeout=_POLL)
                except Empty:
                    if now - heard > timeout:
                        raise faults.too_slow(self.server, timeout) from None
                    continue
                if item is None:
                    return
                if isinstance(item, Fault):
                    raise item
                yield item
                heard = time.monotonic()
        finally:
            with suppress(RuntimeError):  # the loop has already closed
                loop.call_soon_threadsafe(task.cancel)
            thread.join(0.5)

    def _open(self) -> openai.AsyncOpenAI:
        # The SDK is given a stand-in for the key, so that none of its errors or logs can hold the real one.
        http = httpx2.AsyncClient(
            verify=_certificates(), trust_env=self.server.may_use_proxy, event_hooks={"request": [self._sign]}
        )
        timeout = httpx2.Timeout(None, connect=CONNECT)
        return openai.AsyncOpenAI(
            base_url=self.server.url, api_key="unused", max_retries=0, timeout=timeout, http_client=http
        )

    async def _sign(self, request: httpx2.Request) -> None:
        """Send our own headers only: the SDK adds others from OPENAI_* variables, whatever the server."""
        kept = _PLAIN_HEADERS + (("openai-organization", "openai-project") if self.server.url == OPENAI.url else ())
        headers = {name: request.headers[name] for name in kept if name in request.headers}
        headers |= {"accept": "application/json", "content-type": "application/json"}
        headers["user-agent"] = "companion"
        if self.server.key:
            headers["authorization"] = f"Bearer {self.server.key}"
        request.headers = httpx2.Headers(headers)

    async def _list(self, send: Send) -> None:
        async with self._open() as sdk:
            body = _parsed((await sdk.get("/models", cast_to=httpx2.Response)).content)
        listing = (body.get("data") or []) if isinstance(body, dict) and "data" in body else body
        if not isinstance(listing, list):
            raise faults.not_a_model(self.server, body)
        for model in listing:
            send(" ".join(clean(model["id"]).split()))

    async def _chat(self, messages: Sequence[Message], attempts: int, send: Send) -> None:
        written: list[str] = []

        def passing(error: BaseException) -> bool:
            # Once any text has gone out, another attempt would show it twice.
            return isinstance(error, Fault) and error.kind is Kind.PASSING and error.wait <= longest and not written

        def pause(state: RetryCallState) -> float:
            fault = state.outcome.exception() if state.outcome else None
            return max(fault.wait if isinstance(fault, Fault) else 0, FIRST_PAUSE * 2.0 ** (state.attempt_number - 1))

        longest = min(LONGEST_PAUSE, self.timeout / 2)
        stop = stop_after_attempt(attempts) | stop_before_delay(self.timeout / 2)
        async with self._open() as sdk:
            async for attempt in AsyncRetrying(retry=retry_if_exception(passing), wait=pause, stop=stop, reraise=True):
                with attempt:
                    try:
                        await self._read(await self._request(sdk, messages), messages, written, send)
                    except Exception as error:
                        raise self._diagnose(error) from None

    async def _request(self, sdk: openai.AsyncOpenAI, messages: Sequence[Message]) -> Any:
        """A server that names one of our optional fields in a refusal is asked again without it, now and later."""
        sent: Any = messages
        while True:
            try:
                return await sdk.chat.completions.create(
                    model=self.server.model, messages=sent, stream=True, **self._fields
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                about = str(error.body)
                refused = [field for field in self._fields if field in about]
                if not refused or "context" in about:
                    raise
                self._fields = {field: value for field, value in self._fields.items() if field not in refused}
                if refused == ["max_tokens"] and "max_completion_tokens" in about:
                    self._fields["max_completion_tokens"] = 4000

    async def _read(self, stream: Any, messages: Sequence[Message], written: list[str], send: Send) -> None:
        finish, counted, chunks, length = "", None, 0, 0
        async with stream:
            if stream.response.headers.get("content-type", "").startswith(("application/json", "text/html")):
                raise faults.not_a_model(self.server, _parsed(await stream.response.aread()))
            try:
                async for chunk in stream:
                    chunks += 1
                    counted = chunk.usage or counted
                    for choice in (chunk.choices or ())[:1]:
                        delta = dict(choice.delta or {})
                        finish = "refusal" if delta.get("refusal") else finish or choice.finish_reason or ""
                        if text := delta.get("content"):
                            if not isinstance(text, str):
                                raise faults.garbled(self.server)
                            length += len(text)
                            written.append(text)
                            send(text)
                        elif delta.get("reasoning") or delta.get("reasoning_content"):
                            send("")  # a sign of life
                    if length > _MAX_REPLY:
                        raise faults.useless_reply("length")
            finally:
                if chunks:
                    self._usage.add(counted, sum(len(message["content"]) for message in messages), length)
        if not chunks:
            raise faults.not_a_model(self.server, None)
        if finish in ("length", "content_filter", "refusal") or not written:
            raise faults.useless_reply(finish)
        if finish in ("", "error"):
            raise faults.broke_off(self.server)

    def _diagnose(self, error: Exception) -> Fault:
        match error:
            case Fault():
                return error
            case openai.APIStatusError(status_code=status, body=body, response=response):
                return faults.from_status(self.server, status, body, response.headers.get("retry-after", ""))
            case openai.APIConnectionError(__cause__=httpx2.ReadError() | httpx2.RemoteProtocolError()):
                return faults.broke_off(self.server)
            case openai.APIConnectionError() | httpx2.HTTPError() | OSError():
                return faults.unreachable(self.server)
            case openai.APIError(body=body):
                return faults.failed_midway(self.server, body)
        return faults.garbled(self.server)


@cache
def _certificates() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def warm_up() -> None:
    """Load what the SDK otherwise loads during the first call."""
    _certificates()
    import_module("openai.resources.chat")


def _parsed(body: bytes) -> Any:
    try:
        return json.loads(body)
    except ValueError:
        return None
