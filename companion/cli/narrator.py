"""The narrator's flags, shared by every command that tells a story."""

import inspect
import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from msgspec import Struct
from msgspec.structs import replace

from companion.errors import CompanionError

if TYPE_CHECKING:
    from companion.engine import Setup
    from companion.narration.narrator import ModelNarrator
    from companion.narration.phrases import Limits

MAX_PREMISE = 500

Flags = dict[str, Any]  # the settings that were given as flags


def _flag(kind: Any, metavar: str, about: str) -> Any:
    return Annotated[kind, typer.Option(help=about, metavar=metavar, rich_help_panel="Narrator", show_default=False)]


Premise = Annotated[
    str, typer.Option(help="A line for a model to build the story on.", metavar="TEXT", rich_help_panel="Narrator")
]
_FLAGS = {
    "base_url": _flag(str | None, "URL", "An OpenAI-compatible server. Its key, if any, is COMPANION_API_KEY."),
    "model": _flag(str | None, "NAME", "The model on that server, or 'none' for the built-in narrator."),
    "gore": _flag(str | None, "LEVEL", "low, medium or high."),
    "avoid": _flag(list[str] | None, "TOPICS", "Topics to keep out, as in 'spiders, harm to animals'."),
    "tone": _flag(str | None, "TEXT", "How a model should sound, as in 'dry and weary'."),
    "length": _flag(str | None, "LENGTH", "A model's paragraphs: short, medium or long."),
    "language": _flag(str | None, "NAME", "The language that a model writes in."),
    "beats": _flag(str | None, "WHICH", "Which beats a model tells: key, all or none."),
    "templates": _flag(str | None, "FOLDER", "Your own versions of the prompt templates."),
    "timeout": _flag(str | None, "SECONDS", "How long a model may stay silent."),
}


def narrator_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the narrator's flags, which reach it together as its keyword argument `flags`."""

    @wraps(command)
    def with_flags(*args: Any, **options: Any) -> None:
        given = {name: value for name in _FLAGS if (value := options.pop(name, None)) is not None}
        command(*args, **options, flags=given)

    own = [each for each in inspect.signature(command, eval_str=True).parameters.values() if each.name != "flags"]
    keyword = inspect.Parameter.KEYWORD_ONLY
    added = [inspect.Parameter(name, keyword, default=None, annotation=kind) for name, kind in _FLAGS.items()]
    with_flags.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    with_flags.__annotations__ = {each.name: each.annotation for each in (*own, *added)}
    return with_flags


class Narration(Struct):
    limits: "Limits"
    model: "ModelNarrator | None"

    def prepare(self, setup: "Setup", packs: Sequence[Path] = ()) -> "Setup":
        """A new game's setup, with its material: within the limits, and following the premise if there is one."""
        from companion import games
        from companion.text import typed

        setup = replace(setup, avoid=self.limits.avoid, premise=typed(setup.premise, MAX_PREMISE))
        if not setup.premise or setup.own_story:
            return games.load(setup.game).prepare(setup, packs)
        if not self.model:
            raise CompanionError("A premise needs a model to write from it. Run `companion setup`, or drop --premise.")
        from companion.narration.author import Author

        author = Author(self.model, setup.premise, lambda line: print(line, file=sys.stderr, flush=True))
        prepared: Setup = games.part(setup.game, "premise").prepare(setup, packs, author)
        return prepared

    def limits_for(self, setup: "Setup") -> "Limits":
        """A game goes on keeping out the topics that it began with."""
        self.limits = replace(self.limits, avoid=tuple(dict.fromkeys((*setup.avoid, *self.limits.avoid))))
        if self.model:
            self.model.settings = replace(self.model.settings, avoid=self.limits.avoid)
        return self.limits


def open_narrator(flags: Flags | None = None, offer: bool = False) -> Narration:
    """Nothing is sent anywhere unless the player has chosen a model: in the settings, by flag, or at the `offer`."""
    from companion import settings
    from companion.narration.phrases import Limits

    flags = flags or {}
    if offer and os.environ.get("OPENAI_API_KEY", "").strip() and not flags.keys() & {"model", "base_url"}:
        from companion.cli.choosing import offer_openai

        offer_openai()
    chosen = saved = settings.load()
    if saved.templates:
        chosen = replace(saved, templates=str(settings.path().parent / Path(saved.templates).expanduser()))
    for name, value in flags.items():
        chosen = settings.changed(chosen, {name: value}, f"--{name.replace('_', '-')}")
    limits = Limits(chosen.gore, chosen.avoid)
    if chosen.model.casefold() == settings.NO_MODEL or not (chosen.model or chosen.base_url):
        if "base_url" in flags and "model" not in flags:
            raise CompanionError("--base-url needs --model too. `companion setup` lists a server's models.")
        return Narration(limits, None)

    from companion.narration.narrator import ModelNarrator
    from companion.narration.providers import Server, address, key_for

    if not chosen.base_url:
        raise CompanionError("A model needs a server. Add --base-url, or run `companion setup`.")
    url = address(chosen.base_url)
    elsewhere = "base_url" in flags and not (saved.base_url and url == address(saved.base_url))
    if not chosen.model or (elsewhere and "model" not in flags):
        raise CompanionError("--base-url needs --model too. `companion setup` lists a server's models.")
    model = ModelNarrator(Server(url, chosen.model, key_for(url, "base_url" in flags)), chosen)
    if chosen.beats is not settings.Beats.NONE:
        model.warm_up()
    return Narration(limits, model)
