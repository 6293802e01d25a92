"""A record of interview laid out as a table, with a column for who spoke and another for what they said."""

import re
from collections import Counter
from itertools import accumulate, pairwise

from forensic_report.intake.readers.extraction import Exclusion, Extraction, Span, unix_lines
from forensic_report.intake.readers.layouts.reporters_notes import FIRST_PERSON
from forensic_report.intake.readers.layouts.speakers import could_be_speaker, is_heading, is_name
from forensic_report.intake.readers.layouts.transcript import Label, with_turns
from forensic_report.intake.readers.reply_headers import filled_lines
from forensic_report.intake.readers.tables import plain_heading

_SPEAKER_HEADING = re.compile(
    r"(?:(?:name of )?(?:person|party) speaking|speakers?(?: name)?|who|sender|from|spoken by)"
)
_TEXT_HEADING = re.compile(
    r"(?:text|transcript(?:ion)?|dialogue|speech|words(?: spoken)?|what was said"
    r"|content|message|body|utterance)(?: of \w+)?"
)
Row = list[Span]


def find_table_turns(extraction: Extraction) -> Extraction | None:
    text = unix_lines(extraction.visible)
    rows = extraction.rows or _tabbed_rows(text)
    cells = [[" ".join(text[start:end].split()) for start, end in row] for row in rows]
    # Text with tabs and no headings is read as labelled lines.
    if not (found := _headed_columns(cells) or (extraction.rows and _likely_columns(cells))):
        return None
    first, speaker, said = found
    labels, others = list[Label](), list[Exclusion]()
    for row, own in zip(rows[first:], cells[first:], strict=True):
        if len(row) <= max(speaker, said) or _headed_columns([own]):
            labels += [Label(row[0][0], row[0][0], "", is_speaker=False)] if row else []
            continue
        # With no name, a row in the first person goes on from the last. Any other is the officer's summary.
        goes_on = labels and labels[-1].is_speaker and FIRST_PERSON.search(own[said])
        name = own[speaker].rstrip(": ") or (labels[-1].name if goes_on else "")
        labels.append(Label(row[0][0], row[said][0], name, is_speaker=bool(name) and not is_heading(name)))
        others.append(Exclusion(row[said][1], row[-1][1], "label"))
    if not any(label.is_speaker for label in labels):
        return None
    between = [(a[-1][1], b[0][0]) for a, b in pairwise([*filter(None, rows[first:]), [(len(text), len(text))]])]
    others += (Exclusion(start, end, "transcriber-note") for start, end in between if text[start:end].strip())
    return with_turns(extraction, text, sorted(labels), [other for other in others if other.start < other.end])


def _tabbed_rows(text: str) -> list[Row]:
    """A line with no tab goes on from the row above."""
    rows: list[Row] = []
    for start, end, _ in filled_lines(text) if "\t" in text else ():
        if "\t" in (line := text[start:end]):
            edges = [start, *(start + length for length in accumulate(len(cell) + 1 for cell in line.split("\t")))]
            rows.append([(first, min(last, end)) for first, last in pairwise(edges)])
        elif rows:
            rows[-1][-1] = rows[-1][-1][0], end
    return rows


def _headed_columns(cells: list[list[str]]) -> tuple[int, int, int] | None:
    """The first row of turns, and the columns of the speaker and the words."""
    for number, row in enumerate(cells):
        headings = [plain_heading(cell) if len(cell) < 60 else "" for cell in row]
        speaker, said = (
            next((n for n, heading in enumerate(headings) if pattern.fullmatch(heading)), None)
            for pattern in (_SPEAKER_HEADING, _TEXT_HEADING)
        )
        if speaker is not None and said is not None:
            return number + 1, speaker, said
    return None


def _likely_columns(cells: list[list[str]]) -> tuple[int, int, int] | None:
    """With no headings that we know: a column in which a few names take turns, beside the column with most text."""
    width = Counter(map(len, cells)).most_common(1)[0][0]
    full = [(number, row) for number, row in enumerate(cells) if len(row) == width]
    said = max(range(width), key=lambda column: sum(len(row[column]) for _, row in full), default=0)
    for column in range(said):
        turns = Counter(row[column] for _, row in full if could_be_speaker(row[column]))
        regular = [(number, row[column]) for number, row in full if turns[row[column]] > 1 and is_name(row[column])]
        if sum(a[1] != b[1] for a, b in pairwise(regular)) >= 3 and 2 * len(regular) > len(full):
            return next(number for number, row in full if row[column] in turns), column, said
    return None
