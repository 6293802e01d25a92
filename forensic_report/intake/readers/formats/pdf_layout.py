"""From the lines of a PDF to running text: page furniture, paragraphs and divided words."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from forensic_report.intake.readers.decoding import whole_characters
from forensic_report.intake.readers.extraction import Builder, Extraction
from forensic_report.intake.readers.reply_headers import is_header_field
from forensic_report.text.tagging import is_common_word

_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*#(?: ?(?:of|/) ?#)?[-– ]*")
_FIRST_WORD, _LAST_WORD = re.compile(r"[^\W\d_]*"), re.compile(r"[^\W\d_]{0,40}(?=.$)")
_DIVIDED = "\ufffe"
_EDGE_LINES = 3
_FEWEST_NUMBERED_LINES = 5
_FEWEST_HEADER_FIELDS = 3


@dataclass
class Line:
    """`number` is any number that the line begins with; `note_marks` are the spans of raised numbers."""

    text: str
    left: float
    right: float
    bottom: float
    page_width: float
    number: str
    note_marks: list[tuple[int, int]]
    # How many of its first characters are page furniture.
    furniture: int = 0

    @property
    def own(self) -> str:
        return self.text[self.furniture :]


def assemble(pages: list[list[Line]]) -> Extraction:
    _mark_line_numbers(pages)
    _mark_running_lines(pages)
    body = [line for page in pages for line in page if line.own]
    endings = dict(zip(map(id, body), _endings(body), strict=False))
    builder, page_starts = Builder(), []
    for page in pages:
        page_starts.append(builder.length)
        for line in page:
            done = line.furniture
            builder.add(line.text[:done] + ("" if line.own else "\n"), "page-furniture")
            for start, end in (mark for mark in line.note_marks if mark[0] >= line.furniture):
                builder.add(whole_characters(line.text[done:start]))
                builder.add(line.text[start:end], "page-furniture")
                done = end
            builder.add(whole_characters(line.text[done:].removesuffix(_DIVIDED)))
            builder.add(*endings.get(id(line), ("", None)))
    return replace(builder.finish("PDF"), page_starts=page_starts, single_line_ends_wrap=True)


def _mark_line_numbers(pages: list[list[Line]]) -> None:
    """Numbers that count up on every line, or that stand alone in the margin and count up evenly."""
    lines = [line for page in pages for line in page]
    for counted, steps in ((lines, (1,)), ([line for line in lines if line.number == line.text], (1, 5, 10))):
        run: list[Line] = []
        for line in [*counted, None]:
            if run and not (line and line.number and int(line.number) - int(run[-1].number) in steps):
                for member in run if len(run) >= _FEWEST_NUMBERED_LINES else ():
                    member.furniture = len(member.number)
                run = []
            if line and line.number:
                run.append(line)


def _mark_running_lines(pages: list[list[Line]]) -> None:
    """Lines at the top or bottom that recur in the same place on most pages, and page numbers."""

    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text.lower()), round(line.bottom / 3)

    by_height = [sorted((line for line in page if not line.furniture), key=lambda x: x.bottom) for page in pages]
    edges = [lines[:_EDGE_LINES] + lines[-_EDGE_LINES:] for lines in by_height]
    for page, lines in zip(pages, edges, strict=True):
        # Printed emails repeat their headers in one place too, but those say whose words follow.
        if sum(is_header_field(line.text) for line in page) >= _FEWEST_HEADER_FIELDS:
            lines[:] = [line for line in lines if not is_header_field(line.text)]
    pages_with = Counter(found for lines in edges for found in set(map(key, lines)))
    for lines in edges:
        for line in lines:
            is_number = (line is lines[0] or line is lines[-1]) and _PAGE_NUMBER.fullmatch(key(line)[0])
            if is_number or pages_with[key(line)] >= max(2, 0.4 * len(pages)):
                line.furniture = len(line.text)


def _endings(body: list[Line]) -> list[tuple[str, str | None]]:
    """What follows each line but the last: nothing, a hyphen, a line end that only wraps, or a new paragraph."""
    if len(body) < 2:
        return []
    drops = [a.bottom - b.bottom for a, b in pairwise(body)]
    pitch = median([drop for drop in drops if drop > 1] or [0])
    words = set(re.findall(r"[\w-]+", " ".join(line.own for line in body).lower()))
    endings: list[tuple[str, str | None]] = []
    for (line, following), drop, margin in zip(pairwise(body), drops, _right_margins(body), strict=False):
        if line.own.endswith(_DIVIDED) or re.search(r"[^\W\d_]-$", line.own):
            hyphen = "-" if line.own.endswith(_DIVIDED) else ""
            divided = hyphen and _is_divided_word(line.own, following.own, words)
            endings.append(("-\n", "line-end-hyphen") if divided else (hyphen, None))
            continue
        letter_width = (following.right - following.left) / len(following.text)
        next_word_fits = line.right + 1.3 * letter_width * (len(following.own.split()[0]) + 2) < margin
        new_paragraph = drop > 1.25 * pitch or (next_word_fits and not following.own[0].islower())
        endings.append(("\n\n" if new_paragraph else "\n", None))
    return endings


def _right_margins(body: list[Line]) -> list[float]:
    """Where each line could have run to: the page's margin, or its column's."""

    def usual_end(lines: list[Line]) -> float:
        return sorted(line.right for line in lines)[int(0.9 * len(lines))]

    middle, margin = body[0].page_width / 2, usual_end(body)
    # Short lines are a narrow column if most are full and break off mid-sentence; otherwise they are a list.
    running_on = sum(margin - line.right < (margin - line.left) / 4 and line.own[-1] not in ".?!" for line in body)
    if running_on <= len(body) / 2:
        margin = max(margin, 1.1 * middle)
    first_column = [line for line in body if line.right < middle]
    in_columns = min(len(first_column), sum(line.left > middle for line in body)) > len(body) / 4
    column_margin = usual_end(first_column) if in_columns else margin
    return [column_margin if line.right < middle else margin for line in body]


def _is_divided_word(line: str, following: str, words: set[str]) -> bool:
    """Was the hyphen the typesetter's? The document's own spelling decides, and then common English."""
    left, right = (
        match[0].lower() if match else "" for match in (_LAST_WORD.search(line), _FIRST_WORD.match(following))
    )
    if not (left and right) or f"{left}-{right}" in words:
        return False
    return left + right in words or is_common_word(left + right) or not (is_common_word(left) and is_common_word(right))
