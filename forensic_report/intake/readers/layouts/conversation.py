"""The safety net: signs that a text is several people's, though no reader could divide it between them."""

import re
from collections import Counter
from itertools import pairwise

from forensic_report.intake.readers.extraction import Exclusion, blanked, unix_lines
from forensic_report.intake.readers.layouts.chat import stamped_lines
from forensic_report.intake.readers.layouts.speakers import could_be_speaker, is_heading
from forensic_report.intake.readers.layouts.transcript import find_labels
from forensic_report.intake.readers.reply_headers import Line, filled_lines, find_earlier_messages

_CLOCK = r"\d{1,2}:\d\d(?!\d)|\d\d\.\d\d\.\d\d(?![\d.])"
_DAY = (
    r"(?:[A-Z][a-z]{2,8}\.?,? ){0,2}\d[\d./-]{0,10}(?:st|nd|rd|th)?,?(?: [A-Z][a-z]{2,8})?(?: \d{4},?)?[ T\t,](?:at )?"
)
# A time opens the line, perhaps after a number, a date or a name.
_NAME = r"(?:[A-Z][\w.'’-]{1,30},?[ \t]){1,3}(?:[-–|@] ?)?[\[(]?"
_TIMED = re.compile(rf"[\[(<\"]?(?:\d{{1,5}}[.,]?[ \t]+)?(?:{_NAME})??(?:{_DAY})?(?:{_CLOCK})")
_SENTENCE_OPENING = re.compile(r"(?:At|By|From|Around|About|On|Until|Before|After|Between)\b")
_OPENING = re.compile(r"[\[(<*\"]{0,2}([^\W\d_][^:\t|>\])*,;\"]{0,60}?)\"?(?: ?[:\t|>\])*]|[,;](?=\S)| [-–—=] )")
_IN_CAPITALS = re.compile(r"((?:[A-Z][A-Z.'’-]+ ){0,3}[A-Z][A-Z'’-]+)\.? (?=\S*[a-z]|I\b)")
_SENDER_FIELD = re.compile(r"(?i)(?:from|sender|speaker|author) ?: ")
_FEWEST_LINES = 4


def undivided_line(text: str) -> int | None:
    """The number of the first of many lines that open with a time stamp or a speaker's label."""
    text = unix_lines(text)
    # The headers and time stamps of quoted mail are dealt with as that.
    text = blanked(text, find_earlier_messages(text, is_mail=False))
    lines = filled_lines(text)
    if len(senders := [line for line in lines if _SENDER_FIELD.match(line.text)]) >= _FEWEST_LINES - 1:
        return text.count("\n", 0, senders[0].start) + 1
    timed = [line for line in lines if _TIMED.match(line.text) and not _SENTENCE_OPENING.match(line.text)]
    stamped = sorted(stamped_lines(text))
    if len(stamped) >= _FEWEST_LINES:
        return text.count("\n", 0, stamped[0]) + 1
    for found, share in (
        (timed, 0.15),
        (_taking_turns(lines, _IN_CAPITALS), 0.2),
        (_taking_turns(lines, _OPENING), 0.4),
    ):
        if len(found) >= max(_FEWEST_LINES, share * len(lines)) or len(found) == len(lines) > 2:
            return text.count("\n", 0, found[0].start) + 1
    return None


def pasted_conversation(message: str) -> list[Exclusion]:
    """From the first to the last labelled line of a chat or transcript that was copied into a message."""
    text = unix_lines(message)
    body = text.lstrip()
    if "\n" not in body.rstrip():
        return []
    starts = sorted(stamped_lines(body))
    if len(starts) < 2:
        labels = (
            [label for label in find_labels(body, declared=False) if label.is_speaker] if body.count(":") > 3 else []
        )
        turns = Counter(label.person for label in labels)
        starts = [label.start for label in labels if turns[label.person] > 1]
        if len(starts) < _FEWEST_LINES:
            return []
    offset, end = len(text) - len(body), body.find("\n", starts[-1])
    return [Exclusion(offset + starts[0], offset + end if end >= 0 else len(text), "pasted-conversation")]


def _taking_turns(lines: list[Line], opening: re.Pattern[str]) -> list[Line]:
    """The lines that open with a name that recurs, if such names alternate."""
    found = [(line, match[1]) for line in lines if (match := opening.match(line.text)) and could_be_speaker(match[1])]
    turns = Counter(name for _, name in found)
    regular = [(line, name) for line, name in found if turns[name] > 1 and not is_heading(name)]
    changes = sum(a[1] != b[1] for a, b in pairwise(regular))
    return [line for line, _ in regular] if changes >= _FEWEST_LINES - 1 else []
