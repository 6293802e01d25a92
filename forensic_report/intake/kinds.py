"""What kind of text an exhibit is: as the case file says or, failing that, as its format implies."""

from collections.abc import Iterable

from forensic_report.intake.case.sources import Source

_IMPLIED = {
    "email": {"mode": "writing", "genre": "email"},
    "chat": {"mode": "writing", "genre": "chat"},
    "transcript": {"mode": "speech"},
}


def kinds(texts: Iterable[tuple[Source, str]], key: str) -> list[str]:
    """`key` is mode or genre. Each text is its source and its format."""
    values = (getattr(source, key) or _IMPLIED.get(format, {}).get(key) for source, format in texts)
    return sorted({value.lower() for value in values if value})
