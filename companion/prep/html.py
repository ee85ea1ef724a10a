"""A booklet as one HTML file that needs no other."""

from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path

from companion.display import Sheet
from companion.prep import drawing
from companion.prep.booklet import Blank, Block, Booklet, Box, Map, Page, Rolls, Subhead, Text

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def render(booklet: Booklet) -> str:
    style = Path(__file__).with_name("print.css").read_text(encoding="utf-8")
    # Repeated in the margin of every sheet, so that a loose one is not handed over by mistake.
    for name, players in (("host", False), ("players", True)):
        style += f'@page {name} {{ @bottom-left {{ content: "{booklet.audience(players)}"; }} }}\n'
    contents = "".join(f'<a href="#p{n}">{escape(page.title)}</a>' for n, page in enumerate(booklet.pages))
    pages = "\n".join(_page(booklet, page, number) for number, page in enumerate(booklet.pages))
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{escape(booklet.title)} · {booklet.game}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n<nav>{contents}</nav>\n{pages}\n</body>\n</html>\n"
    )


def _page(booklet: Booklet, page: Page, number: int) -> str:
    copies = (block for block in page.blocks for _ in range(block.copies if isinstance(block, Box) else 1))
    intro = f'<p class="intro">{escape(page.intro)}</p>' if page.intro else ""
    audience = f"{booklet.game} · {booklet.audience(page.players)}"
    return (
        f'<section id="p{number}" class="{"players" if page.players else "host"} {page.layout}">\n'
        f"<header><h1>{escape(page.title)}</h1><span>{audience}</span></header>\n"
        f'{intro}<div class="flow">\n{blocks(copies)}\n</div>\n</section>'
    )


def blocks(content: Iterable[Block], text: Callable[[str], str] = escape, picture: Callable[[str], str] = str) -> str:
    """`text` makes words safe, and `picture` sets an SVG drawing in the page."""

    def cells(tag: str, row: Iterable[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{text(cell)}</{tag}>' for cell in row)}</tr>"

    def one(block: Block) -> str:
        match block:
            case Text(words, label, aloud):
                line = f"<p>{f'<b>{text(label)}</b> ' if label else ''}{text(words)}</p>"
                return f"<blockquote>{line}</blockquote>" if aloud else line
            case Subhead(words):
                return f"<h3>{text(words)}</h3>"
            case Blank(label, lines):
                return "".join(f'<p class="blank">{text(each)}&nbsp;</p>' for each in [label, *[""] * (lines - 1)])
            case Rolls(title, results):
                items = "".join(f"<li>{text(result)}</li>" for result in results)
                return f'<div class="rolls"><h2>{text(title)} <small>d{len(results)}</small></h2><ol>{items}</ol></div>'
            case Map():
                return f"<figure>{picture(drawing.svg(block))}</figure>"
            case Box(title, inner, tag):
                small = f" <small>{text(tag)}</small>" if tag else ""
                heading = f"<h2>{text(title)}{small}</h2>" if title else ""
                return f"<article>{heading}{''.join(map(one, inner))}</article>"
            case Sheet(title, columns, rows):
                caption = f"<caption>{text(title)}</caption>" if title else ""
                head = f"<thead>{cells('th', columns)}</thead>" if columns else ""
                return f"<table>{caption}{head}<tbody>{''.join(cells('td', row) for row in rows)}</tbody></table>"

    return "\n".join(map(one, content))
