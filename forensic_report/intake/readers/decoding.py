"""Bytes to text."""

from contextlib import suppress

from charset_normalizer import from_bytes

from forensic_report.intake.readers.extraction import Unreadable

# Programs give these labels to Windows-1252 and UTF-8 text alike.
_UNRELIABLE_CHARSETS = ("us-ascii", "iso-8859-1", "unknown-8bit")
# Microsoft's numbers for the code pages that Python knows by another name.
_CODE_PAGES = {10000: "mac_roman", 20127: "us-ascii", 20866: "koi8_r", 21866: "koi8_u", 65001: "utf_8"} | {
    28590 + part: f"iso-8859-{part}" for part in range(1, 16)
}


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    # Real messages are messy enough to be taken for noise, or for another encoding: hence the threshold and order.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"], threshold=10)
    for match in sorted(matches, key=lambda match: match.encoding != "utf_8"):
        # One stray NUL lets eight-bit text pass for UTF-16, in which it has no spaces.
        is_garbled = (
            "â€" in str(match) if match.encoding == "cp1252" else data.count(b" ") > 3 and " " not in str(match)
        )
        if "\0" not in str(match) and not is_garbled:
            return str(match), match.encoding
    problem = "it is not plain text: it holds NUL bytes, mixes encodings, or is not UTF-8, UTF-16 or Windows-1252"
    raise Unreadable(problem, "Save it as UTF-8 text.")


def decode_declared(data: bytes, charset: str | None) -> tuple[str, str]:
    """For mail and web pages, which name their own encoding."""
    if charset and (charset not in _UNRELIABLE_CHARSETS or data.isascii()):
        with suppress(LookupError, ValueError):
            return data.decode(charset), charset
    return decode(data)


def code_page_name(number: int) -> str:
    return _CODE_PAGES.get(number, f"cp{number}")


def whole_characters(text: str) -> str:
    """Several formats give a character such as an emoji as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def symbol(code: int, font: str | None) -> str:
    """Word turns a typed smiley into a letter in the Wingdings font. Other symbols keep their private codes."""
    faces = {0x4A: "☺", 0x4B: "😐", 0x4C: "☹"} if font == "Wingdings" else {}
    return faces.get(code & 0xFF) or chr(code if code > 0xFF else 0xF000 + code)
