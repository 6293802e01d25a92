"""A printed email or a memo, whose header block names its author."""

import re
from dataclasses import replace
from itertools import pairwise

from forensic_report.intake.readers.extraction import Exclusion, Extraction, Message, Sender, unix_lines
from forensic_report.intake.readers.reply_headers import HeaderBlock, filled_lines, header_blocks

_TOP_CHARACTERS = 3_000
_MOST_TITLE_LINES = 12
_TITLE = re.compile(r"\b(?:memo(?:randum)?|minute|exhibit|gmail|outlook|\d+ messages?)\b", re.IGNORECASE)
_A_NOTE = re.compile(
    r"[.?!,:]$|\b(?:I|you|hi|hello|dear|thanks?|cheers|regards|fyi|see|ok|yes|no)\b|^--", re.IGNORECASE
)


def find_printed_mail(extraction: Extraction) -> Extraction | None:
    """In a bundle of printed mail, each message begins on a new page."""
    headers, edges = [], [*(extraction.page_starts or [0]), len(extraction.text)]
    for start, end in pairwise(edges):
        if block := _block_at_top(unix_lines(extraction.visible[start : min(end, start + _TOP_CHARACTERS)])):
            headers.append((start, block))
        elif not headers:
            return None
    ends = [*(start for start, _ in headers[1:]), len(extraction.text)]
    messages = [
        Message(
            start,
            end,
            Sender.from_header(fields["from"]),
            fields.get("sent") or fields.get("date"),
            fields.get("to", ""),
        )
        for (start, (*_, fields)), end in zip(headers, ends, strict=True)
    ]
    labels = [Exclusion(start, start + block.end, "label") for start, block in headers]
    is_mail = "sent" in headers[0][1].fields or messages[0].sender.address
    exclusions = [*extraction.exclusions, *labels]
    return replace(extraction, format="email" if is_mail else "memo", exclusions=exclusions, messages=messages)


def _block_at_top(text: str) -> HeaderBlock | None:
    """Above it there may be a title, a letterhead or the name of the mailbox, but no note of someone's own."""
    lines = filled_lines(text)
    block = next(header_blocks(lines), None)
    if not block or "from" not in block.fields:
        return None
    above = [line.text for line in lines if line.start < block.start]
    if len(above) > _MOST_TITLE_LINES:
        return None
    named = " ".join(block.fields.values())
    notes = [line for line in above if line not in named and _A_NOTE.search(line)]
    if any(_TITLE.search(line) and len(line.split()) <= 8 and line not in notes for line in above):
        return None if any(len(line.split()) > 8 for line in notes) else block
    return None if notes or any(line not in named and re.search(r"\b[a-z]{4}", line) for line in above) else block
