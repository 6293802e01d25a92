"""Transcripts: turns that begin with a speaker's label, or with Q and A."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from forensic_report.intake.readers.extraction import Exclusion, Extraction, Message, blanked, plain_name, unix_lines
from forensic_report.intake.readers.layouts.reporters_notes import find_notes, page_furniture, with_line_ends
from forensic_report.intake.readers.layouts.speakers import (
    as_senders,
    bare,
    could_be_speaker,
    has_role,
    is_heading,
    is_name,
)
from forensic_report.intake.readers.reply_headers import filled_lines

_TIME = r"[\[(]?\d{1,2}[:.]\d\d(?:[:.]\d{1,3}){0,2}(?: ?[AaPp][Mm])?[\])]?"
_LEAD = rf"^[ \t]{{0,80}}+(?:{_TIME}(?: ?[-–] ?{_TIME})?[ \t-]{{1,9}}+|\d{{1,4}}\.?[ \t]{{1,20}}+)?"
_NAME = r"(?P<name>[\w+](?:[^:\n\t]{0,78}?[^\s:])??)"
_LETTER = r"(?P<letter>[QA])\d{0,4}(?:[.:)](?=\s)|\t|  |:)"
# Zoom's chat has "From Ann to Everyone:", and Markdown has asterisks.
_COLON = (
    rf"{_LETTER}|\*{{0,2}}(?:(?<=\d[ \t])From +)?{_NAME}"
    rf"(?: +to +(?:Everyone|[^:\n]{{1,40}}(?=\(Direct))[^:\n]{{0,20}})?"
    rf"(?:,? {_TIME})?\*{{0,2}} ?:(?!//|\d\d)\*{{0,2}}"
)
_TIMED_HEADING = rf"\[?{_NAME}\]?[ \t]{{1,12}}{_TIME}[ \t]*$"
# These are common in prose too, and need more evidence.
_OTHER_STYLES = (
    rf"[\[<]{_NAME}[\]>]:?(?= )",
    rf"{_NAME} [-–—](?= )",
    rf"{_NAME}(?:[ \t]{{1,12}}{_TIME})?(?:\t|  )(?=[ \t]*\S)",
    rf"{_NAME}[ \t]*$",
)
_PATTERNS = {style: re.compile(f"{_LEAD}(?:{style})", re.M) for style in (_COLON, _TIMED_HEADING, *_OTHER_STYLES)}
_FINISHED = tuple('.?!…"”)]-—:')
_SHORTEST_WRAPPED_LINE = 45
_FEWEST_CHANGES = 3


class Label(NamedTuple):
    """A heading such as "Time:" ends a turn, but begins nobody's."""

    start: int
    end: int
    name: str
    is_speaker: bool = True

    @property
    def person(self) -> str:
        return plain_name(bare(self.name))


def find_turns(extraction: Extraction, declared: bool) -> Extraction | None:
    """Unless the case file declares a transcript, speakers must be seen to take turns."""
    furniture = page_furniture(whole := unix_lines(extraction.visible))
    text = blanked(whole, furniture)
    labels = find_labels(text, declared)
    return with_turns(extraction, text, labels, list(with_line_ends(whole, furniture))) if labels else None


def find_labels(text: str, declared: bool) -> list[Label]:
    """In the style of label that accounts for most turns."""
    lines, found = len(filled_lines(text)), {style: _labels(text, style) for style in _PATTERNS}
    convincing = [labels for style, labels in found.items() if _is_dialogue(text, labels, style, lines)]
    if declared and not convincing:
        convincing = [
            found[style] for style in (_COLON, _TIMED_HEADING) if any(each.is_speaker for each in found[style])
        ]
    # "HARKER: No" also reads as a name alone on its line, so the plainer style wins unless it explains far less.
    most = max(map(len, convincing), default=0)
    return next((labels for labels in convincing if 2 * len(labels) > most), [])


def with_turns(extraction: Extraction, text: str, labels: list[Label], found: list[Exclusion]) -> Extraction:
    """Each turn runs from its label to the next."""
    senders, messages, bodies = as_senders(label.name for label in labels), list[Message](), []
    exclusions = [*extraction.exclusions, *found]
    for label, end in zip(labels, [*(label.start for label in labels[1:]), len(text)], strict=True):
        if label.is_speaker:
            exclusions.append(Exclusion(label.start, label.end, "label"))
            messages.append(Message(label.start, end, senders[label.name]))
            bodies.append((label.end, end))
        elif messages:
            # It stays inside the turn before, so that the report quotes it and the expert can keep it.
            exclusions.append(Exclusion(label.start, end, "transcriber-note"))
            messages[-1] = messages[-1]._replace(end=end)
    return replace(
        extraction, format="transcript", exclusions=[*exclusions, *find_notes(text, bodies)], messages=messages
    )


def _labels(text: str, style: str) -> list[Label]:
    matches = [(m, " ".join((m["name"] or m["letter"]).split())) for m in _PATTERNS[style].finditer(text)]
    if style != _COLON:
        is_turn = (m for m, name in matches if is_name(name) and not (style == _OTHER_STYLES[-1] and name[-1] in ".,"))
        return [Label(*m.span(), " ".join(m["name"].split()), not is_heading(m["name"])) for m in is_turn]
    turns, labels = Counter(plain_name(bare(name)) for _, name in matches), []
    for match, name in matches:
        if match["letter"]:
            if turns["q"] or match[0].endswith(":"):
                labels.append(Label(*match.span(), name))
        elif is_heading(name) or re.match(r"(?:[A-Z-]+ ){0,2}BY M[RS]", name):
            if name[0].isupper() and _begins_turn(text, match.start()):
                labels.append(Label(*match.span(), name, is_speaker=False))
        elif could_be_speaker(name):
            recurs = turns[plain_name(bare(name))] > 1 and (is_name(name) or len(name.split()) <= 2)
            is_plain = is_name(name) and (bare(name).isupper() or (has_role(name) and name[0].isupper()))
            # Otherwise a few words before a colon, at the start of a wrapped line, are only the end of a clause.
            if recurs or is_plain or ((name[0].isupper() or has_role(name)) and _begins_turn(text, match.start())):
                labels.append(Label(*match.span(), name))
    return labels


def _begins_turn(text: str, start: int) -> bool:
    before = text[max(0, start - 200) : start]
    above = before.rstrip().rpartition("\n")[2].strip()
    return above.endswith(_FINISHED) or len(above) < _SHORTEST_WRAPPED_LINE or bool(re.search(r"\n *\n\Z", before))


def _is_dialogue(text: str, labels: list[Label], style: str, lines: int) -> bool:
    has_headings = sum(not label.is_speaker for label in labels) > len(labels) / 3
    labels = [label for label in labels if label.is_speaker]
    turns = Counter(label.person for label in labels)
    regular = [label for label in labels if turns[label.person] > 1 or label.name in ("Q", "A")]
    changes = sum(a.person != b.person for a, b in pairwise(regular))
    if style in _OTHER_STYLES:
        in_capitals = all(bare(label.name).isupper() for label in regular)
        return changes >= _FEWEST_CHANGES and len(regular) >= lines / (10 if in_capitals else 3)
    if not labels:
        return False
    opens_it = not text[: labels[0].start].strip()
    # A short exchange: the first speaker comes back after another, or is plainly an officer or the like.
    is_exchange = opens_it and len(turns) > 1 and (turns[labels[0].person] > 1 or has_role(labels[0].name))
    # One name alone may be a field of each record, as "Read 09:01" is, and then the records are anyone's.
    is_plain = len(turns) > 1 or (style == _COLON and not has_headings and len(regular) > 0.8 * lines)
    is_throughout = is_plain and len(regular) >= max(3, lines / (2 if style == _COLON else 6))
    is_all_named = sum(is_name(label.name) for label in labels) >= max(4, 0.8 * lines) and len(turns) > 1
    is_throughout |= is_all_named
    return changes >= _FEWEST_CHANGES or {"q", "a"} <= turns.keys() or is_exchange or is_throughout
