"""Plain text. A form feed starts a new page."""

import re

from forensic_report.intake.readers.decoding import decode
from forensic_report.intake.readers.extraction import Extraction


def read(data: bytes) -> Extraction:
    text, encoding = decode(data)
    feeds = [feed.end() for feed in re.finditer("\f", text)]
    return Extraction("text", text, encoding, page_starts=[0, *feeds] if feeds else [])
