"""What the person who made a transcript added to it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from forensic_report.intake.readers.extraction import Exclusion, Span
from forensic_report.intake.readers.reply_headers import filled_lines

FIRST_PERSON = re.compile(r"\b(?:i|me|my|we|us|our|you|your)\b", re.IGNORECASE)
_LINE_NUMBER = re.compile(r"^[ \t]{0,20}(\d{1,4})(?!\S)", re.MULTILINE)
_FEWEST_NUMBERED_LINES = 4
_PAGE_LINE = re.compile(
    r"^[ \t]*+(?:[\[(]?Page \d{1,4}(?: of \d{1,4})?[\])]?|- ?\d{1,4} ?-"
    r"|(?:[\w,/.-]{1,12} ){0,3}(?<![a-z] )\d{1,2}:\d\d:\d\d(?: ?[AP]M)?)[ \t]*(?:\n|\Z)",
    re.MULTILINE | re.IGNORECASE,
)
_BRACKETED = re.compile(
    r"\[[^\[\]]{1,400}\]|(?<=\n)[ \t]*\([^()]{1,600}\)\.?(?=[ \t]*(?:\n|\Z))"
    r"|\((?:(?:the )?(?:witness|suspect|exhibit|tape|recording|discussion|whereupon|off the record|show[ns]|indicat"
    r"|point|demonstrat|nod|shak|shrug|laugh|cough|sigh|cry|sob|whisper|shout|interrupt"
    r"|no (?:audible|verbal)|via interpreter))[^()]{0,200}\)",
    re.IGNORECASE,
)
_PROCEDURE = re.compile(
    r"(?i:(?:the )?(?:interview|tapes?|recording|disc|deposition|hearing|proceedings|meeting|transcript(?:ion)?)"
    r"(?: \w+){0,3}? (?:conclud|terminat|end|suspend|resum|recommenc|commenc|stop|paus"
    r"|seal|chang|adjourn|switch|prepar|typed)"
    r"|end of (?:the )?(?:interview|tape|recording|transcript)|whereupon\b|(?:transcribed|typed|prepared) by\b"
    r"|.{1,80} (?:started|stopped) transcription$|caution(?:ed| given| repeated)|.{1,40} (?:enters|leaves) the room)"
    r"|[A-Z -]{0,30}EXAMINATION\b[^a-z]*$|BY M[RS]S?\.? [^a-z]*$|[-*_= ]{3,}$"
)
_CERTIFICATE = re.compile(r"(?i)(?:reporter.s )?certificate(?: of \w+)?$|I,? .{0,120}certify that")
_FINISHED = tuple('.?!…"”)]-—')


def page_furniture(text: str) -> list[Exclusion]:
    """A court reporter's line numbers are on most lines, and count up."""
    numbers = list(_LINE_NUMBER.finditer(text))
    counting = sum(int(b[1]) == int(a[1]) + 1 for a, b in pairwise(numbers))
    is_numbered = counting >= max(_FEWEST_NUMBERED_LINES, len(filled_lines(text)) / 2)
    found = [*_PAGE_LINE.finditer(text), *(numbers if is_numbered else ())]
    return sorted(Exclusion(match.start(), match.end(), "page-furniture") for match in found)


def with_line_ends(text: str, furniture: list[Exclusion]) -> Iterator[Exclusion]:
    """Numbered lines are cut to fit the page, and may be double-spaced, so their ends end no sentence."""
    for each in furniture:
        before = text[max(0, each.start - 200) : each.start]
        is_number = text[each.start : each.end].strip().isdecimal()
        yield each._replace(start=each.start - len(before) + len(before.rstrip())) if is_number else each


def find_notes(text: str, turns: list[Span]) -> Iterator[Exclusion]:
    """Each turn is given without its label."""
    has_paragraphs = any(re.search(r"\n[ \t]*\n", text[start:end].strip()) for start, end in turns[:-1])
    for start, end in turns:
        turn = text[start:end]
        found = [match.span() for match in _BRACKETED.finditer(turn)]
        found += _unbracketed_notes(turn, is_last=end == turns[-1][1] and not has_paragraphs and len(turns) > 2)
        yield from (Exclusion(start + first, start + last, "transcriber-note") for first, last in found)


def _unbracketed_notes(turn: str, is_last: bool) -> Iterator[Span]:
    """A line about the procedure; or, where no other turn has two paragraphs, an impersonal one after the last."""
    in_note = False
    for above, line in pairwise(filled_lines(turn)):
        after_gap = line.start - above.end > 1
        is_fresh = after_gap or above.text.endswith(_FINISHED) or len(above.text) < 40
        if is_fresh and _CERTIFICATE.match(line.text):
            yield line.start, len(turn)
            return
        opens = is_fresh and (
            _PROCEDURE.match(line.text) or (is_last and after_gap and _is_impersonal(turn[line.start :][:2000]))
        )
        in_note = bool(opens or (in_note and not after_gap)) and not FIRST_PERSON.search(line.text)
        if in_note:
            yield line.start, line.end


def _is_impersonal(text: str) -> bool:
    return not re.search(r"(?i)\b(?:i|me|my|we|you|he|she|they|it|that)\b", text)
