"""The conversation in which a player picks a provider and a model."""

import getpass
import os
import re
import sys
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from companion import settings
from companion.errors import CompanionError
from companion.narration.faults import Fault
from companion.narration.narrator import ModelNarrator
from companion.narration.providers import OPENAI, PROVIDERS, Server, address, checked, key_for, store_key
from companion.narration.usage import Usage
from companion.text import fold, typed

_SHOWN_MODELS = 20
_NOT_FOR_PROSE = "embed|whisper|tts|dall-e|moderation|image|audio|realtime|transcribe|rerank|davinci|babbage|sora"


def choose_narrator() -> None:
    current = settings.load()
    using = current.model and current.model.casefold() != settings.NO_MODEL
    print(f"The narrator is now {current.model if using else 'the built-in one'}. Who should narrate?")
    labels = [f"{provider.name} ({provider.url})" for provider in PROVIDERS]
    others = ["Other: any OpenAI-compatible URL", "None: the built-in narrator, which needs no key or network"]
    picked = _pick([*labels, *others], "Number, name or URL", free=lambda answer: "://" in answer)
    if picked == others[1]:
        settings.save({"base_url": "", "model": settings.NO_MODEL})
        print("The built-in narrator will tell your games.")
    elif picked in labels:
        _connect(PROVIDERS[labels.index(picked)].url)
    else:
        _connect(address(_ask("The server's URL") if picked == others[0] else picked))
    print(f"Tone, gore and topics to keep out can be set in {settings.path()}.")


def offer_openai() -> None:
    """Asked once: either answer is remembered."""
    current = settings.load()
    if current.model or current.base_url:
        return
    print(f"{OPENAI.variable} is set. OpenAI can narrate, billed to that key: up to {current.calls} calls a game.")
    try:
        if _ask("Use it? (y/N)").casefold() in ("y", "yes"):
            _connect(OPENAI.url)
            return
        settings.save({"model": settings.NO_MODEL})
    except CompanionError as error:
        print(error)
    print("The built-in narrator will tell this game. `companion setup` changes that.")


def _connect(url: str) -> None:
    """List the server's models, try the chosen one, and only then save anything."""
    server = found = Server(url, key=key_for(url))
    variable = next((provider.variable for provider in PROVIDERS if provider.url == url), "")
    if variable and not server.key:
        server = _with_new_key(server)
    elif variable and server.key == os.environ.get(variable, "").strip():
        print(f"Using the key in {variable}.")
    while True:
        try:
            server = replace(server, model=server.model or _pick_model(server))
            print(f"Trying {server.model}...", flush=True)
            sample = ModelNarrator(server, replace(settings.load(), templates="")).compose("hello", most_lines=1)
            break
        except Fault as fault:
            if fault.status not in (401, 403) or server.key != found.key:
                raise CompanionError(f"{fault} Nothing was saved.") from None
            print(f"{server.host} {'refused that key' if server.key else 'needs a key'}.")
            server = _with_new_key(server)
            if server.key == found.key:
                raise CompanionError("That is the same key. Nothing was saved.") from None
    if server.key != found.key:
        store_key(url, server.key)
    settings.save({"base_url": url, "model": server.model})
    print(f"  {' '.join(sample.split())[:200]}\n{server.model} will narrate your games.")


def _pick_model(server: Server) -> str:
    from companion.narration.client import Client  # slow to import, and the offer is usually declined

    try:
        models = Client(server, settings.load().timeout, Usage()).models()
    except Fault as fault:
        if fault.status not in (404, 405) or not server.url.endswith("/v1"):
            raise
        models = []
    models = [model for model in models if not re.search(_NOT_FOR_PROSE, model)] or models
    if not models:
        if name := _ask(f"{server.host} lists no models. Load one there first, or type its name"):
            return name
        raise CompanionError("No model was chosen. Nothing was saved.")
    print(f"Models at {server.host}:")
    return _pick(models, "Number or name", free=lambda answer: not answer.isdecimal())


def _pick(options: Sequence[str], prompt: str, free: Callable[[str], bool]) -> str:
    """An option by its number or part of its name. An answer that matches none stands as typed, if `free` allows."""
    shown = options
    while True:
        for number, option in enumerate(shown[:_SHOWN_MODELS], 1):
            print(f"  {number} {option}")
        if len(shown) > _SHOWN_MODELS:
            print(f"  and {len(shown) - _SHOWN_MODELS} more: type part of a name to find it")
        answer = _ask(f"{prompt} (Enter for 1)" if len(shown) == 1 else prompt) or ("1" if len(shown) == 1 else "")
        if answer.isdecimal() and len(answer) < 4 and 0 < int(answer) <= min(len(shown), _SHOWN_MODELS):
            return shown[int(answer) - 1]
        wanted = fold(answer).replace(" ", "")
        names = {option: fold(option).replace(" ", "") for option in options}
        exact = [option for option, name in names.items() if wanted in (name, name.split("(")[0], name.split(":")[0])]
        matches = exact or [option for option, name in names.items() if wanted in name and "://" not in wanted]
        if answer and len(matches) == 1:
            return matches[0]
        if not matches and free(answer):
            return answer
        print("Which of these?" if matches else "That is not one of these.")
        shown = matches or options


def _with_new_key(server: Server) -> Server:
    if key := checked(
        _ask(f"API key for {server.host} (kept on this computer, for you alone)", hidden=True), "The key"
    ):
        return replace(server, key=key)
    raise CompanionError("No key was given. Nothing was saved.")


def _ask(prompt: str, hidden: bool = False) -> str:
    try:
        return typed((getpass.getpass if hidden and sys.stdin.isatty() else input)(f"{prompt}: "), 2000)
    except EOFError:
        print()
        raise CompanionError("Setup ended before it was finished. Nothing was saved.") from None
