"""Model servers, and which key belongs to which."""

import ipaddress
import json
import os
import re
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from companion.errors import CompanionError
from companion.home import home

OWN_KEY = "COMPANION_API_KEY"


class Provider(Struct, frozen=True):
    name: str
    url: str
    variable: str = ""  # the environment variable that holds its key


OPENAI = Provider("OpenAI", "https://api.openai.com/v1", "OPENAI_API_KEY")
PROVIDERS = (
    OPENAI,
    Provider("Ollama", "http://localhost:11434/v1"),
    Provider("LM Studio", "http://localhost:1234/v1"),
    Provider("llama.cpp", "http://localhost:8080/v1"),
    Provider("OpenRouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
)


class Server(Struct, frozen=True):
    url: str
    model: str = ""
    key: str = ""

    def __repr__(self) -> str:
        return f"Server({self.url!r}, {self.model!r})"

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def may_use_proxy(self) -> bool:
        """Only where a proxy could be needed, and would see neither the story nor the key."""
        return self.url.startswith("https:") and not _nearby(urlsplit(self.url).hostname or "")

    def redact(self, text: str) -> str:
        # Local servers are often given a stand-in such as "x" or "none", which is no secret and is in every sentence.
        return text.replace(self.key, "[key]") if len(self.key) > 6 else text


def address(typed: str) -> str:
    """A server's base URL, from the forms in which people paste one. Refusals never repeat it: it may hold a key."""
    url = typed.strip()
    try:
        parts = urlsplit(url if "://" in url else f"//{url}")
        host, _ = parts.hostname or "", parts.port
    except ValueError:
        host = ""
    if not host or parts.scheme not in ("", "http", "https") or re.search(r"\s", url):
        raise CompanionError("That is not a server's address. One looks like http://localhost:11434/v1.")
    if "@" in parts.netloc or parts.query:
        raise CompanionError(f"Give the server's address with no password or ?query. A key goes in {OWN_KEY}.")
    scheme = parts.scheme or ("http" if _nearby(host) else "https")
    return f"{scheme}://{parts.netloc.lower()}{parts.path.rstrip('/').removesuffix('/chat/completions')}"


def key_for(url: str, by_flag: bool = False) -> str:
    """COMPANION_API_KEY is for a server given by its address, so a provider picked from the list never gets it."""
    provider = next((provider for provider in PROVIDERS if provider.url == url), None)
    own = os.environ.get(OWN_KEY, "").strip()
    if own and by_flag:
        return checked(own, OWN_KEY)
    if stored := _stored().get(url):
        return checked(stored, f"The key in {_key_file()}")
    variable = provider.variable if provider else OWN_KEY
    return checked(os.environ.get(variable, ""), variable) if variable else ""


def checked(key: str, source: str) -> str:
    key = key.strip().strip("\"'")
    if not re.fullmatch("[!-~]*", key):
        raise CompanionError(f"{source} has a space or an unusual character in it. Copy the key again.")
    return key


def store_key(url: str, key: str) -> None:
    keys = _stored() | {url: key}
    try:
        home().mkdir(parents=True, exist_ok=True)
        # mkstemp makes the file private from its first moment.
        handle, draft = tempfile.mkstemp(dir=home())
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            json.dump(keys, file, indent=2)
        Path(draft).replace(_key_file())
    except OSError as error:
        raise CompanionError(f"Cannot write {_key_file()}: {error.strerror}.") from error


def _key_file() -> Path:
    return home() / "keys.json"


def _stored() -> dict[str, str]:
    try:
        return msgspec.json.decode(_key_file().read_text(encoding="utf-8-sig"), type=dict[str, str])
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, msgspec.DecodeError):
        raise CompanionError(f"Cannot read {_key_file()}. Delete it and run `companion setup` again.") from None


def _nearby(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local", ".lan", ".internal"))
