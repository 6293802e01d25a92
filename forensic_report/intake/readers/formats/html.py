"""Web pages and HTML mail, as a browser would show them. Nothing is fetched or run."""

import re
from contextlib import suppress
from typing import Any

import cssselect2
import tinycss2
from lxml import etree

from forensic_report.intake.readers.decoding import decode_declared
from forensic_report.intake.readers.extraction import Builder, Extraction, Unreadable

_BLOCKS = frozenset(
    """p div h1 h2 h3 h4 h5 h6 li dt dd td th caption blockquote pre hr section article header footer nav aside
    figcaption address table ul ol body""".split()
)
_NOT_TEXT = ("script", "style", "template")
_NOT_SHOWN = ("noscript", "noframes", "iframe", "datalist", "template", "title", "desc")
# How mail programs and word processors label parts of a page, in a tag, class, id, type or title.
_LABELS = {
    "quoted-reply": re.compile(r"\b(?:gmail_quote|gmail_attr|yahoo_quoted|protonmail_quote)\b|^blockquote .*\bcite\b"),
    "signature": re.compile(r"\b(?:gmail_signature|moz-signature)\b"),
    "page-furniture": re.compile(r"^(?:head|nav) |^div +(?:header|footer) *$|\bsdfootnote(?:anc|sym)\b"),
    "deleted": re.compile(r"^del "),
}
_HIDING = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|opacity\s*:\s*0(?![.\d]))", re.IGNORECASE
)
_DECLARATION = re.compile(rb"""<(?:meta\s[^>]{0,200}?charset|\?xml\s[^>]{0,50}?encoding)\s*=\s*["']?([\w-]+)""", re.I)
_BYTE_ORDER_MARKS = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")


def read(data: bytes) -> Extraction:
    text, encoding = decode_declared(data, declared_charset(data))
    builder = Builder()
    add_html(text, builder)
    return builder.finish("HTML", encoding)


def declared_charset(data: bytes) -> str | None:
    """A byte order mark overrules the page; and a declaration that can be read as ASCII is not in UTF-16."""
    found = None if data.startswith(_BYTE_ORDER_MARKS) else _DECLARATION.search(data[:4096])
    charset = found[1].decode().lower() if found else None
    return None if charset in ("utf-16", "unicode") else charset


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

    hidden = _hidden_by_style_sheet(root)
    for event, element in etree.iterwalk(root, ("start", "end")):
        if event == "start":
            rule = states[-1][0] or _rule_for(element) or ("hidden" if element in hidden else None)
            states.append((rule, states[-1][1] or element.tag == "pre"))
            if element.tag in ("td", "th"):
                builder.start_cell()
            builder.add("\n" if element.tag == "br" else "\n\n" if element.tag in _BLOCKS else "", rule)
            add(None if element.tag in _NOT_TEXT else element.text)
        else:
            builder.add("\n\n" if element.tag in _BLOCKS else "", states.pop()[0])
            if element.tag in ("td", "th"):
                builder.end_cell()
            elif element.tag == "tr":
                builder.end_row()
            add(element.tail)


def _rule_for(element: Any) -> str | None:
    if element.tag in _NOT_SHOWN or "hidden" in element.attrib or _HIDING.search(element.get("style", "")):
        return "hidden"
    if _only_wraps_quotations(element):
        return None
    labels = " ".join([element.tag, *(element.get(key, "") for key in ("class", "id", "type", "title"))])
    return next((rule for rule, pattern in _LABELS.items() if pattern.search(labels[:500])), None)


def _only_wraps_quotations(element: Any) -> bool:
    """Gmail's outer block also holds the answers typed between quotations. A forward's opens with dashes."""
    is_wrapper = element.tag == "div" and "gmail_quote" in element.get("class", "")
    if not is_wrapper or element.find("blockquote") is None:
        return False
    return not next((text.strip() for text in element.itertext() if text.strip()), "").startswith("--")


def _hidden_by_style_sheet(root: Any) -> set[Any]:
    """Rules for particular screens, under @media, are not applied."""
    matcher, hides = cssselect2.Matcher(), False
    for sheet in (style.text for style in root.iter("style") if _HIDING.search(style.text or "")):
        for rule in tinycss2.parse_stylesheet(sheet):
            if rule.type == "qualified-rule" and re.search(
                "(?i)display|visibility", css := tinycss2.serialize(rule.content)
            ):
                with suppress(cssselect2.SelectorError):
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        if not selector.pseudo_element:
                            matcher.add_selector(selector, bool(_HIDING.search(css)))
                            hides = True
    elements = cssselect2.ElementWrapper.from_html_root(root).iter_subtree() if hides else ()
    # The last match is the one that the cascade prefers.
    return {each.etree_element for each in elements if (matches := matcher.match(each)) and matches[-1][-1]}
