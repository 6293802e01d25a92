"""Transcripts: turns that begin with a speaker's label, or with Q and A."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from forensic_report.intake.readers.extraction import Exclusion, Extraction, Message, Sender

_TIME = r"[\[(]?\d{1,2}[:.]\d\d(?:[:.]\d\d)?[\])]?"
_NAME = r"[^\W\d_][\w.'’-]{0,29}(?:[^\S\r\n]\(?[\w.'’-]{1,30}\)?){0,3}?"
_LABEL = re.compile(
    rf"(?:\A|(?<=[\r\n\f]))[^\S\r\n]{{0,80}}(?:{_TIME}[^\S\r\n]{{1,9}}|\d{{1,4}}\.?[^\S\r\n]{{1,20}})?"
    rf"(?:(?P<letter>[QA])\d{{0,4}}(?:[.:)](?=\s)|\t|  |:)|(?P<name>{_NAME})(?: {_TIME})? ?:(?!//|\d))"
)
_NOT_SPEAKERS = frozenset("from to cc bcc sent date subject re tel fax email note ps nb signed time place".split())
_LINE_NUMBER = re.compile(r"(?:\A|(?<=[\r\n\f]))[ \t]{0,20}(\d{1,4})(?![^\s])")
_FEWEST_NUMBERED_LINES = 10


def find_turns(extraction: Extraction, declared: bool) -> Extraction | None:
    """Unless the case file declares a transcript, speakers must be seen to take turns."""
    text, labels = extraction.visible, []
    for match in _LABEL.finditer(text):
        name = " ".join((match["letter"] or match["name"]).split())
        if name.casefold() not in _NOT_SPEAKERS and (match["letter"] or _is_name(name)):
            labels.append((match, name))
    turns = Counter(name.casefold() for _, name in labels)
    if not turns["q"]:
        labels = [(match, name) for match, name in labels if not match["letter"] or match[0].endswith(":")]
    # A lone capitalised word before a colon, at the start of a wrapped line, is only the end of a clause.
    labels = [(m, name) for m, name in labels if turns[name.casefold()] > 1 or name.isupper() or _begins_turn(text, m)]
    order = [name.casefold() for _, name in labels if turns[name.casefold()] > 1 or name in "QA"]
    changes = sum(a != b for a, b in pairwise(order))
    if not labels or not (declared or changes >= 3 or {"q", "a"} <= set(order) or _is_all_dialogue(text, labels)):
        return None
    ends = [*(match.start() for match, _ in labels[1:]), len(text)]
    return replace(
        extraction,
        format="transcript",
        exclusions=[*extraction.exclusions, *_line_numbers(text), *(Exclusion(*m.span(), "label") for m, _ in labels)],
        messages=[Message(match.start(), end, Sender(name)) for (match, name), end in zip(labels, ends, strict=True)],
    )


def _is_name(label: str) -> bool:
    words = label.split()
    return words[0][0].isupper() and (len(words) == 1 or not words[-1][0].islower())


def _begins_turn(text: str, label: re.Match[str]) -> bool:
    before = text[max(0, label.start() - 200) : label.start()]
    return not before.strip() or before.rstrip()[-1] in '.?!…"”)]-—' or bool(re.search(r"\n\s*\n\s*\Z", before))


def _is_all_dialogue(text: str, labels: list[tuple[re.Match[str], str]]) -> bool:
    """A short exchange: it opens with a speaker, who comes back after another has spoken."""
    names = [name.casefold() for _, name in labels]
    return len(set(names)) > 1 and names[0] in names[2:] and not text[: labels[0][0].start()].strip()


def _line_numbers(text: str) -> list[Exclusion]:
    """A court reporter's numbers: on most lines, and counting up."""
    numbers = list(_LINE_NUMBER.finditer(text))
    counting = sum(int(b[1]) == int(a[1]) + 1 for a, b in pairwise(numbers))
    if counting < max(_FEWEST_NUMBERED_LINES, sum(bool(line.strip()) for line in text.splitlines()) / 2):
        return []
    return [Exclusion(*number.span(), "page-furniture") for number in numbers]
