"""Web pages and HTML mail, as a browser would show them. Nothing is fetched or run."""

import re
from typing import Any

from lxml import etree

from forensic_report.intake.readers.decoding import decode
from forensic_report.intake.readers.extraction import Builder, Extraction, Unreadable

_BLOCKS = frozenset(
    """p div h1 h2 h3 h4 h5 h6 li dt dd td th caption blockquote pre hr section article header footer nav aside
    figcaption address table ul ol body""".split()
)
_NOT_TEXT = ("script", "style", "template")
# How mail programs and word processors label parts of a page, in a tag, class, id, type, title or style.
_LABELS = {
    "quoted-reply": re.compile(r"\b(?:gmail_quote|yahoo_quoted|moz-cite-prefix)|^blockquote .*\bcite\b"),
    "signature": re.compile(r"\b(?:gmail_signature|moz-signature)\b"),
    "page-furniture": re.compile(r"^(?:head|nav) |^div +(?:header|footer) *$|\bsdfootnote(?:anc|sym)\b"),
    "deleted": re.compile(r"^del "),
    "hidden": re.compile(r"display: *none"),
}


def read(data: bytes) -> Extraction:
    text, encoding = decode(data)
    builder = Builder()
    add_html(text, builder)
    return builder.finish("HTML", encoding)


def add_html(text: str, builder: Builder) -> None:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode(errors="replace"), parser) if text.strip() else None
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise Unreadable("its HTML cannot be read to the end", "Save the page as plain text.")
    if root is None:
        return
    # The rule in force, and whether white space is kept, for each open element.
    states: list[tuple[str | None, bool]] = [(None, False)]

    def add(piece: str | None) -> None:
        rule, preformatted = states[-1]
        builder.add(piece if preformatted else re.sub(r"[ \t\r\n]+", " ", piece or ""), rule)

    for event, element in etree.iterwalk(root, ("start", "end")):
        if event == "start":
            states.append((states[-1][0] or _rule_for(element), states[-1][1] or element.tag == "pre"))
            builder.add("\n" if element.tag == "br" else "\n\n" if element.tag in _BLOCKS else "", states[-1][0])
            add(None if element.tag in _NOT_TEXT else element.text)
        else:
            builder.add("\n\n" if element.tag in _BLOCKS else "", states.pop()[0])
            add(element.tail)


def _rule_for(element: Any) -> str | None:
    labels = " ".join([element.tag, *(element.get(key, "") for key in ("class", "id", "type", "title", "style"))])
    return next((rule for rule, pattern in _LABELS.items() if pattern.search(labels[:500])), None)
