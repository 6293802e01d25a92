"""Messages in a spreadsheet or CSV file, one to a row."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from io import BytesIO
from typing import Any

from forensic_report.intake.readers.dates import day_part
from forensic_report.intake.readers.decoding import decode
from forensic_report.intake.readers.extraction import Extraction, Sender, Unreadable
from forensic_report.intake.readers.formats.message_list import PHONE_OWNER, Entry, set_out
from forensic_report.intake.readers.formats.zipped_xml import open_zip
from forensic_report.intake.readers.tables import (
    DELIMITERS,
    Place,
    Rows,
    Table,
    csv_readings,
    find_table,
    open_quotation,
    plain_heading,
)

_HEADINGS = {
    key: tuple(names.split("|"))
    for key, names in {
        "sender": "sender|from|author|writer|speaker|sender name|sent by|user|username|person speaking|from name",
        "text": "text|message|body|content|message text|message body|message content|text content",
        "date": "date|timestamp|datetime|date/time|date time|date sent|message date|timestamp date|timestamp time|sent"
        "|message sent date/time|message date/time|sent date/time|created at|time",
        "sender id": "sender id|author id|writer id|user id|from number|sender number|author name",
        "direction": "direction|message direction|sent/received|in/out|is from me|from me|folder|type"
        "|message type|status",
        "party": "party|parties|contact name|contact|partner|partners|remote party|name|from/to|to/from|chat session"
        "|phone number|number|phone|address",
    }.items()
}
HEADING_NAMES = frozenset(name for names in _HEADINGS.values() for name in names)
_RANKED = ("date", "sender id", "direction", "party")
_NEEDED = (("sender", "text"), ("sender id", "text"), ("direction", "text"))
_OUTGOING = frozenset("outgoing outbound out sent outbox draft drafts unsent to".split())
_INCOMING = frozenset("incoming inbound in received inbox read unread from".split())
_FLAGS = {"1": "sent", "true": "sent", "yes": "sent", "0": "received", "false": "received", "no": "received"}
_SYSTEM = re.compile(r"(?:system message ?)+|notification", re.IGNORECASE)
_NAMED_SIDE = re.compile(r"\b(From|To): *(.*?)(?=\s*(?:\bTo:|\bFrom:|$))", re.MULTILINE)

# Gives the ways in which one sheet might be read, afresh at each call.
Sheet = Callable[[], Iterable[Rows]]


def read(data: bytes, columns: Mapping[str, str]) -> Extraction:
    if not data.startswith((b"PK", b"\xd0\xcf")):
        text, encoding = decode(data)
        return read_sheets([partial(csv_readings, text)], columns, encoding)
    from openpyxl import load_workbook

    open_zip(data)
    with warnings.catch_warnings(action="ignore"):
        # Formulas are read as they were typed, and never worked out.
        workbook = load_workbook(BytesIO(data), read_only=True, data_only=False)
    return read_sheets([partial(_worksheet_readings, sheet) for sheet in workbook.worksheets], columns, None)


def read_sheets(sheets: list[Sheet], columns: Mapping[str, str], encoding: str | None) -> Extraction:
    headings = _HEADINGS | {key: (heading,) for key, heading in columns.items()}
    choices = _NEEDED[:1] if "sender" in columns else _NEEDED
    tables = [
        table
        for sheet in sheets
        if (table := next(filter(None, (find_table(sheet(), headings, needed, _RANKED) for needed in choices)), None))
    ]
    if not tables:
        wanted = " and ".join(repr(headings[key][0]) for key in _NEEDED[0])
        raise Unreadable(f"no row has the headings {wanted}", "Name its headings in the case file, under 'columns'.")
    entries = [entry for table in tables for entry in _entries(table, columns)]
    return set_out(entries, "chat" if any(e.sender is PHONE_OWNER for e in entries) else "message table", encoding)


def _entries(table: Table, columns: Mapping[str, str]) -> Iterator[Entry]:
    rows, text = list(table.rows), table.columns["text"]
    _require_rows_apart(table, rows)
    yield Entry("\n".join("\t".join(row) for row in table.above))
    is_flag = "direction" in table.columns and "from me" in plain_heading(table.above[-1][table.columns["direction"]])
    for place, row in rows:
        cells = {key: row[column] for key, column in table.columns.items()}
        direction = cells.get("direction", "").casefold()
        label = "\t".join(row[:text] + row[text + 1 :])
        if not row[text]:
            yield Entry(label)
        elif _SYSTEM.fullmatch(cells.get("sender", "")) or _SYSTEM.fullmatch(direction):
            yield Entry(f"{label}\n{row[text]}")
        elif sender := _sender(cells, _FLAGS.get(direction, "") if is_flag else direction, "sender" in columns):
            yield Entry(label, sender, day_part(cells.get("date", "")), [(row[text], None)])
        else:
            remedy = "Fill in the sender, or write 'system'. If another column names senders, give it under 'columns'."
            raise Unreadable("the message has no sender, and is marked neither sent nor received", remedy, place)


def _sender(cells: dict[str, str], direction: str, as_written: bool) -> Sender | None:
    """A column of parties names the other person, who sent only what came in."""
    sides = dict(_NAMED_SIDE.findall(cells.get("party", "")[:1000]))
    if named := cells.get("sender") or cells.get("sender id") or sides.get("From"):
        return (
            Sender(named)
            if as_written and "@" not in named
            else Sender.from_header(named.removeprefix("From:").removesuffix("(owner)"))
        )
    words = set(re.findall(r"\w+", direction))
    if words & _OUTGOING and not words & _INCOMING:
        return PHONE_OWNER
    if words & _INCOMING and not words & _OUTGOING:
        return Sender.from_header(("" if sides else cells.get("party")) or "other party")
    return None


def _require_rows_apart(table: Table, rows: list[tuple[Place, list[str]]]) -> None:
    """Two stray quotation marks make one cell of the rows between them, and give one person another's words."""
    column = next(table.columns[key] for key in ("sender", "sender id", "direction") if key in table.columns)
    senders, text = {row[column] for _, row in rows}, table.columns["text"]
    # Only delimited text, whose rows go by line number, can be misread so.
    for place, row in ((place, row) for place, row in rows if isinstance(place, int) and "\n" in row[text]):
        for delimiter in DELIMITERS:
            below = [line.split(delimiter) for line in row[text].splitlines()[1:]]
            # "Bob, are you there" is a line of a message; a row has no space after its delimiter.
            are_rows = all(len(cells) > max(column, text) and not cells[text].startswith(" ") for cells in below)
            if are_rows and any(cells[column] in senders or (cells[column] and delimiter == "\t") for cells in below):
                raise open_quotation(place)


def _worksheet_readings(sheet: Any) -> list[Rows]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()
    rows = enumerate(sheet.iter_rows(values_only=True), start=1)
    return [
        (
            (f"sheet '{sheet.title}', row {n}", ["" if cell is None else unescape(str(cell)).strip() for cell in row])
            for n, row in rows
        )
    ]
