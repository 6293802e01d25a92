"""Word documents, as they read with every tracked change accepted."""

import re
from typing import Any

from forensic_report.intake.readers.decoding import symbol
from forensic_report.intake.readers.extraction import Builder, Extraction, Unreadable
from forensic_report.intake.readers.formats.zipped_xml import attribute, name, open_zip, parse, styles_with_setting

# In reading order: the writer's own words, and then what is kept apart from them.
_PARTS = {
    "document": None,
    "footnotes": None,
    "endnotes": None,
    "comments": "comment",
    "header": "page-furniture",
    "footer": "page-furniture",
}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\u00ad"}
# Formatting, and the second copy of a text box that Word writes for older programs.
_SKIPPED = ("pPr", "rPr", "Fallback")


def read(data: bytes) -> Extraction:
    archive = open_zip(data)
    if not any(re.fullmatch(r"word/document\d*\.xml", member) for member in archive.namelist()):
        raise Unreadable("it is not a Word document", "Open it in a word processor and save it as .docx.")
    styles = parse(archive, "word/styles.xml") if "word/styles.xml" in archive.namelist() else ()
    walker = _Walker(_hidden_styles(styles))
    for part, rule in _PARTS.items():
        for member in sorted(m for m in archive.namelist() if re.fullmatch(rf"word/{part}\d*\.xml", m)):
            walker.walk(parse(archive, member), rule, in_hidden_style=False)
    return walker.builder.finish("Word")


class _Walker:
    def __init__(self, hidden_styles: set[str]) -> None:
        self.builder, self._hidden_styles = Builder(), hidden_styles

    def walk(self, element: Any, rule: str | None, in_hidden_style: bool) -> None:
        tag = name(element)
        if tag in ("t", "delText"):
            self.builder.add(element.text, rule)
        elif tag in _CHARACTERS:
            self.builder.add(_CHARACTERS[tag], rule)
        elif tag in ("sym", "symEx"):
            self.builder.add(symbol(int(attribute(element, "char") or "FFFD", 16), attribute(element, "font")), rule)
        elif tag == "altChunk":
            raise Unreadable("it embeds another document", "Open it in a word processor and save it again.")
        elif tag not in _SKIPPED:
            self._walk_children(element, tag, rule or self._rule_for(element, tag, in_hidden_style), in_hidden_style)

    def _walk_children(self, element: Any, tag: str, rule: str | None, in_hidden_style: bool) -> None:
        if tag == "p":
            in_hidden_style = _value(element, "{*}pPr/{*}pStyle") in self._hidden_styles
        elif tag == "txbxContent":
            self.builder.add("\n\n", rule)
        elif tag == "tc":
            self.builder.start_cell()
        for child in element:
            self.walk(child, rule, in_hidden_style)
        if tag == "p":
            self.builder.add("\n\n", rule or (None if element.find("{*}pPr/{*}rPr/{*}del") is None else "deleted"))
        elif tag == "tc":
            self.builder.end_cell()
        elif tag == "tr":
            self.builder.end_row()

    def _rule_for(self, element: Any, tag: str, in_hidden_style: bool) -> str | None:
        if tag in ("del", "moveFrom"):
            return "deleted"
        if tag == "sdt" and _switch(element, "{*}sdtPr/{*}showingPlcHdr"):
            return "form-prompt"
        if tag != "r":
            return None
        # A run's own setting is final. Between a paragraph's style and a run's, hiding toggles.
        own = _switch(element, "{*}rPr/{*}vanish")
        by_style = in_hidden_style != (_value(element, "{*}rPr/{*}rStyle") in self._hidden_styles)
        return "hidden" if (by_style if own is None else own) else None


def _hidden_styles(styles: Any) -> set[str]:
    return styles_with_setting(
        {
            attribute(style, "styleId") or "": (_switch(style, "{*}rPr/{*}vanish"), _value(style, "{*}basedOn"))
            for style in styles
        }
    )


def _value(element: Any, path: str) -> str | None:
    found = element.find(path)
    return None if found is None else attribute(found, "val")


def _switch(element: Any, path: str) -> bool | None:
    return None if element.find(path) is None else _value(element, path) not in ("0", "false", "off")
