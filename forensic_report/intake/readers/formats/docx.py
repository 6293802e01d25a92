"""Word documents, as they read with every tracked change accepted."""

import re
from typing import Any

from forensic_report.intake.readers.extraction import Builder, Extraction, Unreadable
from forensic_report.intake.readers.formats.zipped_xml import attribute, name, open_zip, parse

# In reading order: the writer's own words, and then what is kept apart from them.
_PARTS = {
    "document": None,
    "footnotes": None,
    "endnotes": None,
    "comments": "comment",
    "header": "page-furniture",
    "footer": "page-furniture",
}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\u00ad"}
# Formatting, and the second copy of a text box that Word writes for older programs.
_SKIPPED = ("pPr", "rPr", "Fallback")


def read(data: bytes) -> Extraction:
    archive, builder = open_zip(data), Builder()
    if not any(re.fullmatch(r"word/document\d*\.xml", member) for member in archive.namelist()):
        raise Unreadable("it is not a Word document", "Open it in a word processor and save it as .docx.")
    for part, rule in _PARTS.items():
        for member in sorted(m for m in archive.namelist() if re.fullmatch(rf"word/{part}\d*\.xml", m)):
            _walk(parse(archive, member), builder, rule)
    return builder.finish("Word")


def _walk(element: Any, builder: Builder, rule: str | None) -> None:
    tag = name(element)
    if tag in ("t", "delText"):
        builder.add(element.text, rule)
    elif tag in _CHARACTERS:
        builder.add(_CHARACTERS[tag], rule)
    elif tag == "altChunk":
        raise Unreadable("it embeds another document", "Open it in a word processor and save it again.")
    elif tag not in _SKIPPED:
        if tag in ("del", "moveFrom"):
            rule = rule or "deleted"
        elif tag == "r" and _is_on(element.find("{*}rPr/{*}vanish")):
            rule = rule or "hidden"
        elif tag == "txbxContent":
            builder.add("\n\n", rule)
        for child in element:
            _walk(child, builder, rule)
        if tag == "p":
            builder.add("\n\n", rule or (None if element.find("{*}pPr/{*}rPr/{*}del") is None else "deleted"))


def _is_on(switch: Any) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")
