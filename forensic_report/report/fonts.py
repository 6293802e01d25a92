"""The report's fonts. They ship with matplotlib, so that no report depends on what a machine has installed."""

import unicodedata
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

import matplotlib
from fontTools.ttLib import TTFont

from forensic_report.core.errors import InputError

_FOLDER = Path(matplotlib.get_data_path()) / "fonts/ttf"
_FILES = {
    "serif": "STIXGeneral.ttf",
    "serif-bold": "STIXGeneralBol.ttf",
    "serif-italic": "STIXGeneralItalic.ttf",
    "serif-bold-italic": "STIXGeneralBolIta.ttf",
    "sans": "DejaVuSans.ttf",
    "mono": "DejaVuSansMono.ttf",
}
_ODD_SPACES = dict.fromkeys(map(ord, "\v\x1c\x1d\x1e\x1f\x85\u1680\u2028\u2029\u3000"), " ")
# These only choose between forms of their neighbours.
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200d\u2060\ufe0e\ufe0f\ufeff"), "")


class Fonts:
    """The packaged fonts, and after them any that a firm keeps with its templates."""

    def __init__(self, overrides: Mapping[str, bytes]) -> None:
        own = {name: content for name, content in sorted(overrides.items()) if name.lower().endswith((".ttf", ".otf"))}
        files = {name: (_FOLDER / file).read_bytes() for name, file in _FILES.items()}
        self.extra = [f"extra-{number}" for number in range(len(own))]
        files |= zip(self.extra, own.values(), strict=True)
        self.assets = {f"asset:{name}": (content, "font/ttf") for name, content in files.items()}
        self._covered = _characters("serif", files["serif"]) | _characters("sans", files["sans"])
        self._covered = self._covered.union(*(_characters(name, content) for name, content in own.items()))

    def printable(self, text: str) -> str:
        """A character that would vanish, or reorder its neighbours, is shown as its code point."""
        characters = (c for c in set(text) if not c.isspace())
        hidden = (c for c in characters if ord(c) not in self._covered or unicodedata.category(c)[0] == "C")
        return text.translate({ord(c): _spelt_out(c) for c in hidden} | _ODD_SPACES | _UNSEEN)


def _spelt_out(character: str) -> str:
    name = unicodedata.name(character, "").lower() if unicodedata.category(character)[0] == "S" else ""
    return f"[U+{ord(character):04X}{' ' * bool(name)}{name}]"


def _characters(name: str, content: bytes) -> set[int]:
    try:
        return set(TTFont(BytesIO(content), lazy=True).getBestCmap())
    except Exception as error:  # fontTools fails in many ways on a damaged font.
        raise InputError(f"templates: {name}", "it is not a usable font", "Replace it, or remove it.") from error
