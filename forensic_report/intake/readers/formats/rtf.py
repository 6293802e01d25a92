"""Rich text. The library drops footnotes, headers and comments, and keeps deletions, so we mark those first."""

import re

from striprtf.striprtf import rtf_to_text

from forensic_report.intake.readers.decoding import whole_characters
from forensic_report.intake.readers.extraction import Builder, Extraction, Unreadable

_FOOTNOTE = "footnote"
_KINDS = ("page-furniture", "comment", "deleted", "hidden", _FOOTNOTE)
# Private-use characters: one closes a marked group, and the next few open one of each kind.
_CLOSE = 0xF8F0
_MARK = re.compile(f"([{chr(_CLOSE)}-{chr(_CLOSE + len(_KINDS))}])")
_DESTINATION = r"(?:\\\*)?\\(?P<destination>(?:header|footer)[lrf]?|annotation|footnote)(?![a-z])"
_FORMATTED = r"(?=(?:\\[a-z]+-?\d*\s*){0,40}?\\(?P<format>deleted|v)(?![a-z0-9]))"
_STRUCTURE = re.compile(
    rf"\{{\s*(?:{_DESTINATION}|{_FORMATTED})?|\}}|\\[\\{{}}]|\\(?P<end>cell|par|deleted)(?![a-z0-9])"
)
_KIND_OF = {"annotation": "comment", "footnote": _FOOTNOTE, "deleted": "deleted", "v": "hidden"}


def read(data: bytes) -> Extraction:
    if not data.startswith(b"{\\rtf"):
        raise Unreadable("it is not rich text", "Open it in a word processor and save it as .docx.")
    # Bytes above 127 belong to the file's own code page, which the library reads from escapes.
    source = re.sub("[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):02x}", data.decode("latin-1"))
    text = whole_characters(rtf_to_text(_mark_groups(source)))
    builder, within, footnotes = Builder(), list[str](), list[tuple[str, str | None]]()
    for piece in _MARK.split(text):
        if piece == chr(_CLOSE):
            if within and within.pop() == _FOOTNOTE:
                footnotes.append(("\n\n", None))
        elif _MARK.fullmatch(piece):
            within.append(_KINDS[ord(piece) - _CLOSE - 1])
        else:
            rule = next((kind for kind in within if kind != _FOOTNOTE), None)
            if _FOOTNOTE in within:
                footnotes.append((piece, rule))
            else:
                builder.add(piece, rule)
    for piece, rule in [("\n\n", None), *footnotes]:
        builder.add(piece, rule)
    return builder.finish("rich text")


def _mark_groups(source: str) -> str:
    groups: list[str | None] = []

    def mark(match: re.Match[str]) -> str:
        if match[0][0] == "{":
            word = match["destination"] or match["format"]
            groups.append(kind := _KIND_OF.get(word, "page-furniture") if word else None)
            return f"{chr(_CLOSE + 1 + _KINDS.index(kind))}{{" if kind else match[0]
        if match[0] == "}":
            return "}" + chr(_CLOSE) if groups and groups.pop() else "}"
        if match["end"] == "deleted" and "deleted" not in groups:
            raise Unreadable("its tracked deletions cannot be told from its text", "Save it as .docx.")
        return "\\par\\par" if match["end"] in ("cell", "par") else match[0]

    marked = _STRUCTURE.sub(mark, source)
    if groups:
        raise Unreadable("it is cut short", "Get a whole copy of the file.")
    return marked
