"""Rich text, read as its specification describes: each group inherits a state, which control words change."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from forensic_report.intake.readers.decoding import code_page_name, symbol, whole_characters
from forensic_report.intake.readers.extraction import Builder, Extraction, Unreadable

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<byte>[0-9a-fA-F]{2})|\\(?P<sign>.)"
    rb"|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)|[\r\n\\]",
    re.DOTALL,
)
_CHARACTERS = {
    **dict.fromkeys(("par", "sect", "page", "cell", "nestcell", "\n", "\r"), "\n\n"),
    **dict.fromkeys(("tab", "pmartabql", "pmartabqc", "pmartabqr", "pindtabql", "pindtabqc", "pindtabqr"), "\t"),
    **dict.fromkeys(("emspace", "enspace", "qmspace"), " "),
    **{"line": "\n", "column": "\n", "emdash": "—", "endash": "–", "bullet": "•", "~": "\u00a0", "-": "\u00ad"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "_": "-", "zwj": "\u200d"},
}
# Groups that hold no text, or a second copy of it for older programs. So does any unknown one that opens with \*.
_SKIPPED = frozenset(
    """fonttbl colortbl stylesheet info pict objdata fldinst sp shprslt nonshppict nonesttables listtable revtbl
    listoverridetable filetbl xe tc txe rxe pn ftnsep ftnsepc aftnsep aftnsepc template""".split()
)
_EXCLUDED = {
    **{f"{part}{side}": "page-furniture" for part in ("header", "footer") for side in ("", "l", "r", "f")},
    **{"annotation": "comment", "listtext": "list-number", "pntext": "list-number"},
}
_TEXT_BOXES = ("shptxt", "dptxbxtext")
_READ_THOUGH_STARRED = frozenset(["cs", "shpinst", "do", "footnote", *_TEXT_BOXES, *_EXCLUDED])
_SWITCHES = {"v": "hidden", "deleted": "deleted", "mvf": "deleted"}
_CHARACTER_SETS = {"ansi": 1252, "mac": 10000, "pc": 437, "pca": 850}
_FONT_CODE_PAGES = {
    **{77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258},
    **{177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250},
}
_SYMBOL_CHARSET = 2
_MOST_DEPTH = 1_000


@dataclass
class _State:
    """`destination` names a skipped group. `fallback` is how many characters follow a Unicode one, for old readers."""

    destination: str | None = None
    rule: str | None = None
    switched_on: frozenset[str] = frozenset()
    in_footnote: bool = False
    font: int | None = None
    fallback: int = 1


def read(data: bytes) -> Extraction:
    if not data.startswith(b"{\\rtf"):
        raise Unreadable("it is not rich text", "Open it in a word processor and save it as .docx.")
    return _Reader().read(data)


def _tokens(data: bytes) -> Iterator[re.Match[bytes]]:
    place = 0
    while token := _TOKEN.match(data, place):
        place = token.end() + (max(0, int(token["number"] or 0)) if token["word"] == b"bin" else 0)
        if token.lastgroup:
            yield token


class _Reader:
    def __init__(self) -> None:
        self._body, self._footnotes = Builder(), Builder()
        self._states = [_State()]
        self._code_page, self._default_font = 1252, 0
        self._charsets: dict[int | None, int] = {}
        self._font_names: dict[int | None, str] = {}
        # One character may be spread over several escapes, so text waits until the state changes.
        self._bytes, self._characters = bytearray(), list[str]()
        self._to_skip, self._in_row = 0, False

    def read(self, data: bytes) -> Extraction:
        previous = before = b""
        for token in _tokens(data):
            if token["brace"]:
                self._brace(token["brace"])
                if len(self._states) == 1:
                    self._body.add("\n\n")
                    self._body.add_extraction(self._footnotes.finish(""))
                    return self._body.finish("rich text")
            elif token["text"] or token["byte"] or token["sign"] in (b"\\", b"{", b"}"):
                self._text(token["text"] or token["sign"] or bytes.fromhex(token["byte"].decode()))
            elif self._to_skip:
                self._to_skip -= 1
            else:
                word, number = (token["word"] or token["sign"]).decode("latin-1"), token["number"]
                self._control(word, int(number) if number else None, starred=(before, previous) == (b"{", b"\\*"))
            before, previous = previous, token[0]
        raise Unreadable("it is cut short", "Get a whole copy of the file.")

    def _brace(self, brace: bytes) -> None:
        self._flush()
        self._to_skip = 0
        if brace == b"}":
            self._states.pop()
        elif len(self._states) > _MOST_DEPTH:
            raise Unreadable(f"its groups are nested more than {_MOST_DEPTH:,} deep", "Save it as .docx.")
        else:
            self._states.append(replace(self._states[-1]))

    def _text(self, text: bytes) -> None:
        state = self._states[-1]
        text, self._to_skip = text[self._to_skip :], max(0, self._to_skip - len(text))
        if state.destination == "fonttbl":
            self._font_names.setdefault(state.font, text.decode("latin-1").strip("; "))
        elif not state.destination:
            self._bytes += text

    def _control(self, word: str, number: int | None, starred: bool) -> None:
        state = self._states[-1]
        if state.destination:
            if state.destination == "fonttbl" and word == "f":
                state.font = number
            elif state.destination == "fonttbl" and word == "fcharset":
                self._charsets[state.font] = number or 0
        elif word == "u" and number is not None:
            self._decode()
            self._characters.append(chr(number % 0x10000))
            self._to_skip = state.fallback
        else:
            self._flush()
            if word in _SKIPPED or (starred and word not in _READ_THOUGH_STARRED):
                state.destination = word
            else:
                self._format(word, number, state)
                self._lay_out(word, state)

    def _format(self, word: str, number: int | None, state: _State) -> None:
        if word in _SWITCHES:
            state.switched_on = state.switched_on - {word} if number == 0 else state.switched_on | {word}
        elif word == "plain":
            state.switched_on, state.font = frozenset(), None
        elif word == "f":
            state.font = number
        elif word == "uc":
            state.fallback = max(0, number or 0)
        elif word == "deff":
            self._default_font = number or 0
        elif word == "ansicpg" or word in _CHARACTER_SETS:
            self._code_page = number or _CHARACTER_SETS.get(word, self._code_page)
        elif word in _EXCLUDED:
            state.rule = state.rule or _EXCLUDED[word]

    def _lay_out(self, word: str, state: _State) -> None:
        state.in_footnote |= word == "footnote"
        self._characters.append("\n\n" if word in ("footnote", *_TEXT_BOXES) else _CHARACTERS.get(word, ""))
        self._flush()
        if word in ("trowd", "intbl") and not self._in_row:
            self._body.start_cell()
            self._in_row = True
        elif word == "cell":
            self._body.end_cell()
        elif word == "row":
            self._body.end_row()
            self._in_row = False

    def _decode(self) -> None:
        if not self._bytes:
            return
        font = self._default_font if self._states[-1].font is None else self._states[-1].font
        if (charset := self._charsets.get(font, 0)) == _SYMBOL_CHARSET:
            self._characters += (
                " " if code == 32 else symbol(code, self._font_names.get(font)) for code in self._bytes
            )
        else:
            code_page = _FONT_CODE_PAGES.get(charset, self._code_page)
            self._characters.append(self._bytes.decode(code_page_name(code_page), "replace"))
        self._bytes.clear()

    def _flush(self) -> None:
        self._decode()
        if text := "".join(self._characters):
            state = self._states[-1]
            rule = state.rule or min((_SWITCHES[word] for word in state.switched_on), default=None)
            (self._footnotes if state.in_footnote else self._body).add(whole_characters(text), rule)
        self._characters.clear()
