"""Bytes to text."""

from charset_normalizer import from_bytes

from forensic_report.intake.readers.extraction import Unreadable


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    # Real messages are messy enough to be taken for noise, or for another encoding: hence the threshold and order.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"], threshold=10)
    for match in sorted(matches, key=lambda match: match.encoding != "utf_8"):
        if "\0" not in str(match) and not (match.encoding == "cp1252" and "â€" in str(match)):
            return str(match), match.encoding
    problem = "it is not plain text: it holds NUL bytes, mixes encodings, or is not UTF-8, UTF-16 or Windows-1252"
    raise Unreadable(problem, "Save it as UTF-8 text.")


def whole_characters(text: str) -> str:
    """PDF and rich text give a character such as an emoji as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
