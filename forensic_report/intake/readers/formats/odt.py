"""OpenDocument text, as it reads with every tracked change accepted."""

from typing import Any

from forensic_report.intake.readers.extraction import Builder, Extraction
from forensic_report.intake.readers.formats.zipped_xml import name, open_zip, parse

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
# These are moved after the body, so that they interrupt no sentence.
_APART = {"note": None, "annotation": "comment", "tracked-changes": "deleted"}
_SKIPPED = ("note-citation", "change-info", "binary-data", "desc")


def read(data: bytes) -> Extraction:
    archive, builder = open_zip(data), Builder()
    waiting = [(parse(archive, "content.xml").find("{*}body/{*}text"), None)]
    for element, rule in waiting:
        _walk(element, builder, rule, waiting, in_paragraph=False)
    if "styles.xml" in archive.namelist():
        for element in parse(archive, "styles.xml").findall("{*}master-styles"):
            _walk(element, builder, "page-furniture", [], in_paragraph=False)
    return builder.finish("OpenDocument")


def _walk(element: Any, builder: Builder, rule: str | None, waiting: list[Any], in_paragraph: bool) -> None:
    is_paragraph = name(element) in ("p", "h")
    in_paragraph |= is_paragraph
    if in_paragraph:
        builder.add(_spaced(element.text), rule)
    for child in element:
        tag = name(child)
        if tag in _APART:
            waiting.append((child, rule or _APART[tag]))
        elif tag in _CHARACTERS:
            builder.add(_CHARACTERS[tag], rule)
        elif tag not in _SKIPPED:
            _walk(child, builder, rule, waiting, in_paragraph)
        if in_paragraph:
            builder.add(_spaced(child.tail), rule)
    if is_paragraph:
        builder.add("\n\n", rule)


def _spaced(text: str | None) -> str:
    return (text or "").replace("\n", " ")
