"""The table of counts printed in a cusum report, typed into a spreadsheet and saved as CSV."""

import re
from typing import NamedTuple

from forensic_report.intake.readers.extraction import Unreadable
from forensic_report.intake.readers.tables import Place, csv_readings, find_table

_HEADINGS = {
    "words": ("words", "length", "sentence length", "w"),
    "habit": ("habit", "habits", "habit words", "x"),
    "text": ("text", "part", "source"),
}
_WHOLE_NUMBER = re.compile(r"\+?([0-9]{1,4})(?:[.,]0{1,2})?")


class SentenceCount(NamedTuple):
    words: int
    habit: int
    text: str


def parse_counts(content: str) -> list[SentenceCount]:
    table = find_table(csv_readings(content), _HEADINGS, needed=("words", "habit"))
    if table is None:
        raise Unreadable("no row has the headings 'words' and 'habit'", "Head the two columns with those names.")
    counts: list[SentenceCount] = []
    for line, row in table.rows:
        cells = {name: row[column] for name, column in table.columns.items()}
        if any(cell.lower().rstrip(":") in ("total", "totals", "sum") for cell in row):
            _check_total(cells, counts, line)
            continue
        words, habit = (_number(cells[column], column, line) for column in ("words", "habit"))
        if words == 0 or habit > words:
            problem = f"a sentence of {words} words cannot hold {habit} habit words"
            raise Unreadable(problem, "Check the row, and that the columns are not swapped.", line)
        # People label only the first row of each text.
        counts.append(SentenceCount(words, habit, cells.get("text") or (counts[-1].text if counts else "")))
    if not counts:
        raise Unreadable("the table has no rows", "Add a row for each sentence.")
    return counts


def _number(cell: str, column: str, line: Place) -> int:
    if match := _WHOLE_NUMBER.fullmatch(cell):
        return int(match[1])
    problem = f"'{cell[:40]}' under '{column}' is not a whole number below 10,000"
    raise Unreadable(problem, "Give every sentence both counts, with 0 for none, and remove any notes.", line)


def _check_total(cells: dict[str, str], counts: list[SentenceCount], line: Place) -> None:
    for column, total in (("words", sum(c.words for c in counts)), ("habit", sum(c.habit for c in counts))):
        if cells[column].isdecimal() and cells[column].lstrip("0") != str(total).lstrip("0"):
            problem = f"the rows above add up to {total} under '{column}', not {cells[column]}"
            raise Unreadable(problem, "Check them against the printed table, or remove the total.", line)
