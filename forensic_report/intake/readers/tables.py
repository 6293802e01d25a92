"""Finding the heading row, and the wanted columns, in a table as people really save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, dropwhile, islice

from forensic_report.intake.readers.extraction import Unreadable

# A line number, or a place in words.
Place = int | str
Rows = Iterator[tuple[Place, list[str]]]
DELIMITERS = ",;\t|"
_END = "\ue002"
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
    return (_csv_rows(text, delimiter) for delimiter in DELIMITERS)


def find_table(
    readings: Iterable[Rows], headings: Mapping[str, Sequence[str]], needed: Sequence[str], ranked: Sequence[str] = ()
) -> Table | None:
    """Two columns of one kind are an error, unless the kind is `ranked`: then the heading listed first is taken."""
    accepted = {key: [plain_heading(name) for name in names] for key, names in headings.items()}
    for rows in readings:
        above = []
        for line, row in islice(rows, _MOST_TITLE_ROWS):
            above.append(row)
            cells = [plain_heading(cell) for cell in row]
            found = {
                key: [n for name in names if name in cells for n, cell in enumerate(cells) if cell == name]
                for key, names in accepted.items()
            }
            if all(found[key] for key in needed):
                for key in (key for key in found if len(found[key]) > 1 and key not in ranked):
                    problem = (
                        f"the columns {' and '.join(repr(row[n]) for n in sorted(found[key]))} could each be '{key}'"
                    )
                    raise Unreadable(problem, "Rename one or, in a case file, choose with 'columns'.", line)
                return Table(above, {key: columns[0] for key, columns in found.items() if columns}, _body(rows, row))
    return None


def plain_heading(heading: str) -> str:
    return " ".join(re.sub(r"\([^()]*\)|[_:*\ufeff-]", " ", heading[:200]).casefold().split())


def open_quotation(line: Place) -> Unreadable:
    problem = "a quotation mark in this row opens a cell that takes in the rows below"
    return Unreadable(problem, "Put the whole cell in quotation marks, and double those inside it.", line)


def _csv_rows(text: str, delimiter: str) -> Rows:
    # A last line of our own is swallowed by a quotation that is never closed.
    lines = chain(io.StringIO(text, newline=""), [_END])
    quote = None if delimiter == "\t" and _has_bare_quotes(text) else '"'
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, quotechar=quote), 1
    try:
        for row in reader:
            if row != [_END]:
                yield line, [cell.strip() for cell in row]
            line = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(str(error), "Save it again as CSV.", line) from None


def _has_bare_quotes(text: str) -> bool:
    """Most programs write tab-separated text with no quoting: a row to a line, and quotation marks as typed."""
    lines = list(dropwhile(lambda line: "\t" not in line, filter(str.strip, re.split(r"[\r\n]", text))))
    opening = (cell.strip() for line in lines for cell in line.split("\t") if cell.startswith('"'))
    is_regular = len({line.count("\t") for line in lines}) == 1
    return is_regular and not all(re.fullmatch(r'"(?:[^"]|"")*"', cell) for cell in opening)


def _body(rows: Rows, heading: list[str]) -> Rows:
    width = max(n for n, cell in enumerate(heading, start=1) if cell)
    for line, row in rows:
        if row and row[-1].endswith(_END):
            raise open_quotation(line)
        if any(row[len(heading) :]):
            raise Unreadable("the row has more cells than headings", "Quote any cell that holds the delimiter.", line)
        if any(row) and row[:width] != heading[:width]:
            yield line, row + [""] * (len(heading) - len(row))
