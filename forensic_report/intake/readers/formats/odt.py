"""OpenDocument text, as it reads with every tracked change accepted."""

from typing import Any

from forensic_report.intake.readers.extraction import Builder, Extraction
from forensic_report.intake.readers.formats.zipped_xml import attribute, name, open_zip, parse, styles_with_setting

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
# These are moved after the body, so that they interrupt no sentence.
_APART = {"note": None, "annotation": "comment", "tracked-changes": "deleted"}
_SKIPPED = ("note-citation", "change-info", "binary-data", "desc", "number")


def read(data: bytes) -> Extraction:
    archive = open_zip(data)
    content = parse(archive, "content.xml")
    styles = [parse(archive, "styles.xml")] if "styles.xml" in archive.namelist() else []
    walker = _Walker(_hidden_styles([*styles, content]))
    walker.waiting.append((content.find("{*}body/{*}text"), None))
    for element, rule in walker.waiting:
        walker.walk(element, rule, in_paragraph=False)
    for element in (found for root in styles for found in root.findall("{*}master-styles")):
        walker.walk(element, "page-furniture", in_paragraph=False)
    return walker.builder.finish("OpenDocument")


class _Walker:
    def __init__(self, hidden_styles: set[str]) -> None:
        self.builder, self._hidden_styles = Builder(), hidden_styles
        self.waiting: list[tuple[Any, str | None]] = []

    def walk(self, element: Any, rule: str | None, in_paragraph: bool) -> None:
        tag, rule = name(element), rule or self._rule_for(element)
        in_paragraph |= tag in ("p", "h")
        if tag == "table-cell":
            self.builder.start_cell()
        if in_paragraph:
            self.builder.add(_spaced(element.text), rule)
        for child in element:
            self._walk_child(child, rule, in_paragraph)
            if in_paragraph:
                self.builder.add(_spaced(child.tail), rule)
        if tag in ("p", "h"):
            self.builder.add("\n\n", rule)
        elif tag == "table-cell":
            self.builder.end_cell()
        elif tag == "table-row":
            self.builder.end_row()

    def _walk_child(self, child: Any, rule: str | None, in_paragraph: bool) -> None:
        tag = name(child)
        if tag in _APART:
            self.waiting.append((child, rule or _APART[tag]))
        elif tag in _CHARACTERS:
            self.builder.add(_CHARACTERS[tag], rule)
        elif tag not in _SKIPPED:
            self.builder.add("\n\n" if tag == "text-box" else "", rule)
            self.walk(child, rule, in_paragraph)

    def _rule_for(self, element: Any) -> str | None:
        if name(element) == "placeholder":
            return "form-prompt"
        switches = (element, *element.iterfind("{*}hidden-paragraph"))
        is_hidden = (
            attribute(element, "style-name") in self._hidden_styles
            or attribute(element, "display") == "none"
            or any(attribute(switch, "is-hidden") == "true" for switch in switches)
        )
        return "hidden" if is_hidden else None


def _hidden_styles(roots: list[Any]) -> set[str]:
    styles = {}
    for style in (style for root in roots for style in root.iter("{*}style")):
        properties = style.find("{*}text-properties")
        display = None if properties is None else attribute(properties, "display")
        hides = None if display is None else display == "none"
        styles[attribute(style, "name") or ""] = hides, attribute(style, "parent-style-name")
    return styles_with_setting(styles)


def _spaced(text: str | None) -> str:
    return (text or "").replace("\n", " ")
