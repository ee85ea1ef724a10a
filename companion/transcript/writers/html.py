"""One page that holds all it needs: no script, and nothing to fetch."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from companion.display import Sheet
from companion.text import clean
from companion.transcript import drawing
from companion.transcript.blocks import blocks
from companion.transcript.document import Cards, Document

_LETTER = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT = re.compile(f"[{_LETTER}]+(?:[ \u200c\u200d]+[{_LETTER}]+)*")


def _isolated(text: str) -> Markup:
    """A right-to-left name must not carry off the numbers and commas beside it."""
    return Markup(_RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", str(escape(text))))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("companion.transcript"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["text"] = _isolated
    templates.tests |= {"cards": lambda part: isinstance(part, Cards), "sheet": lambda part: isinstance(part, Sheet)}
    templates.globals |= {"blocks": blocks, "drawing": drawing}
    return templates


def render(template: str, **values: object) -> str:
    return clean(_templates().get_template(template).render(values))


def write(document: Document) -> str:
    return render("page.html", doc=document)
