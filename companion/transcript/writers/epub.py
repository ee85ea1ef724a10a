"""EPUB 3, from the same parts as the web page. The same game always gives the same book."""

from datetime import UTC, datetime
from io import BytesIO
from textwrap import wrap
from uuid import NAMESPACE_OID, uuid5
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from msgspec import Struct

from companion.transcript.document import Document
from companion.transcript.writers.html import render

_UNDATED = datetime(1980, 1, 1, tzinfo=UTC)  # the first date that a zip file can hold


class _Page(Struct, frozen=True):
    id: str
    title: str
    kind: str
    content: object = None


def write(document: Document) -> bytes:
    pages = [_Page("title", document.title, "title")]
    pages += [_Page("cast", document.cast.title, "section", document.cast)] if document.cast else []
    pages += [_Page(f"part-{chapter.number}", chapter.heading, "chapter", chapter) for chapter in document.chapters]
    pages += [_Page(f"appendix-{n}", each.title, "section", each) for n, each in enumerate(document.appendices, 1)]
    pages.append(_Page("colophon", "About this game", "colophon"))
    texts = {page.id: render("epub/page.xhtml", doc=document, page=page) for page in pages}

    package = render(
        "epub/package.opf",
        doc=document,
        pages=pages,
        drawn=[id for id, text in texts.items() if "<svg" in text],
        identifier=uuid5(NAMESPACE_OID, "".join(texts.values())).urn,
        modified=f"{(document.sittings or (_UNDATED,))[-1].astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
    )
    contents = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": render("epub/container.xml"),
        "book/package.opf": package,
        "book/nav.xhtml": render("epub/nav.xhtml", pages=pages),
        "book/cover.svg": render("epub/cover.svg", doc=document, lines=wrap(document.title, 16, max_lines=4)),
        "book/book.css": render("book.css"),
        **{f"book/{id}.xhtml": text for id, text in texts.items()},
    }
    with ZipFile(book := BytesIO(), "w") as archive:
        for name, text in contents.items():
            archive.writestr(ZipInfo(name), text, ZIP_STORED if name == "mimetype" else ZIP_DEFLATED)
    return book.getvalue()
