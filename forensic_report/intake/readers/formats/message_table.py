"""Messages in a spreadsheet or CSV file, one to a row."""

import warnings
from collections.abc import Iterator, Mapping
from io import BytesIO

from forensic_report.intake.readers.decoding import decode
from forensic_report.intake.readers.extraction import Builder, Extraction, Message, Sender, Unreadable
from forensic_report.intake.readers.formats.zipped_xml import open_zip
from forensic_report.intake.readers.tables import Rows, Table, csv_readings, find_table

_HEADINGS = {
    "sender": ("sender", "from", "author", "speaker", "sender name", "sent by", "user", "username"),
    "text": ("text", "message", "body", "content", "message text", "message body"),
    "date": ("date", "timestamp", "datetime", "date/time", "date time", "sent", "date sent", "message date"),
}
_NEEDED = ("sender", "text")


def read(data: bytes, columns: Mapping[str, str]) -> Extraction:
    headings = _HEADINGS | {key: (heading,) for key, heading in columns.items()}
    if data.startswith((b"PK", b"\xd0\xcf")):
        encoding, tables = None, [find_table([rows], headings, _NEEDED) for rows in _sheets(data)]
    else:
        text, encoding = decode(data)
        tables = [find_table(csv_readings(text), headings, _NEEDED)]
    if not any(tables):
        wanted = " and ".join(repr(headings[key][0]) for key in _NEEDED)
        raise Unreadable(f"no row has the headings {wanted}", "Name its headings in the case file, under 'columns'.")
    builder = Builder()
    for table in filter(None, tables):
        _add_table(table, builder)
    if not builder.messages:
        raise Unreadable("no row holds a message", "Check that the export includes the messages' text.")
    return builder.finish("message table", encoding)


def _add_table(table: Table, builder: Builder) -> None:
    builder.add("".join("\t".join(row) + "\n" for row in table.above), "label")
    sender, text = (table.columns[key] for key in _NEEDED)
    for line, row in table.rows:
        if row[text] and not row[sender]:
            raise Unreadable("the message has no sender", "Fill in the sender, or write 'system'.", line)
        start = builder.length
        builder.add("\t".join(row[:text] + row[text + 1 :]) + "\n", "label")
        builder.add(row[text] + "\n")
        if row[text]:
            date = row[table.columns["date"]] if "date" in table.columns else None
            builder.messages.append(Message(start, builder.length, Sender(row[sender]), date or None))


def _sheets(data: bytes) -> Iterator[Rows]:
    from openpyxl import load_workbook

    open_zip(data)
    with warnings.catch_warnings(action="ignore"):
        # Formulas are read as they were typed, and never worked out.
        workbook = load_workbook(BytesIO(data), read_only=True, data_only=False)
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()
        cells = sheet.iter_rows(values_only=True)
        yield ((n, ["" if cell is None else str(cell).strip() for cell in row]) for n, row in enumerate(cells, start=1))
