"""A model's part in a prompt: the opening of what is read aloud. It never sees or writes the MC's note."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.narration.brief import MODEL
from companion.scenes.prompt import Prompt

if TYPE_CHECKING:
    from companion.narration.narrator import ModelNarrator


def steered(
    prompts: Iterable[Prompt], model: "ModelNarrator", setting: str, steer: str, notify: Callable[[str], None]
) -> Iterator[Prompt]:
    """Whatever the model fails at is given as it was drawn."""
    waiting = iter(prompts)
    told: set[str] = set()
    for prompt in waiting:
        draft, kept = (prompt.read[0], prompt.read[1:]) if prompt.loose else ("", prompt.read)
        try:
            text = model.prose(
                "scene", setting=setting, title=prompt.title, draft=draft, following=" ".join(kept), steer=steer
            )
        except CompanionError as error:
            notify(f"{error} The built-in narrator gives the rest.")
            yield prompt
            yield from waiting
            return
        if text and text not in told:
            told.add(text)
            yield replace(prompt, read=(text, *kept), source=MODEL)
        else:
            notify(f"{model.name} wrote nothing new for {prompt.title}, so this one is the built-in narrator's.")
            yield prompt
