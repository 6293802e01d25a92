"""Finding the heading row, and the wanted columns, in a table as people really save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from forensic_report.intake.readers.extraction import Unreadable

Rows = Iterator[tuple[int, list[str]]]
_MOST_TITLE_ROWS = 30
csv.field_size_limit(10_000_000)


@dataclass(frozen=True)
class Table:
    """`rows` follow the heading, each with its line number, and are as wide as the heading."""

    above: list[list[str]]
    columns: dict[str, int]
    rows: Rows


def csv_readings(text: str) -> Iterator[Rows]:
    """The file's rows under each usual delimiter. The one that shows the headings is the right one."""
    return (_csv_rows(text, delimiter) for delimiter in ",;\t|")


def find_table(readings: Iterable[Rows], headings: Mapping[str, Sequence[str]], needed: Sequence[str]) -> Table | None:
    accepted = {key: [_plain(name) for name in names] for key, names in headings.items()}
    for rows in readings:
        above = []
        for line, row in islice(rows, _MOST_TITLE_ROWS):
            above.append(row)
            found = {key: [n for n, cell in enumerate(row) if _plain(cell) in names] for key, names in accepted.items()}
            if all(found[key] for key in needed):
                for key in (key for key, columns in found.items() if len(columns) > 1):
                    problem = f"the columns {' and '.join(repr(row[n]) for n in found[key])} could each be '{key}'"
                    raise Unreadable(problem, "Rename one or, in a case file, choose with 'columns'.", line)
                return Table(above, {key: columns[0] for key, columns in found.items() if columns}, _body(rows, row))
    return None


def _plain(heading: str) -> str:
    return " ".join(re.sub(r"\([^()]*\)|[_:*\ufeff]", " ", heading[:200]).casefold().split())


def _csv_rows(text: str, delimiter: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield reader.line_num, [cell.strip() for cell in row]
    except csv.Error as error:
        raise Unreadable(str(error), "Save it again as CSV.", reader.line_num) from None


def _body(rows: Rows, heading: list[str]) -> Rows:
    width = max(n for n, cell in enumerate(heading, start=1) if cell)
    for line, row in rows:
        if any(row[len(heading) :]):
            raise Unreadable("the row has more cells than headings", "Quote any cell that holds the delimiter.", line)
        if any(row) and row[:width] != heading[:width]:
            yield line, row + [""] * (len(heading) - len(row))
