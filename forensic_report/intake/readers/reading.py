"""Reading a file once, and handing it to the reader for its format."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path

from forensic_report.core import digests
from forensic_report.core.errors import InputError
from forensic_report.intake.readers.decoding import decode
from forensic_report.intake.readers.extraction import Extraction, Unreadable
from forensic_report.intake.readers.formats.transcript import find_turns
from forensic_report.intake.readers.formats.whatsapp import find_chat_messages

MEGABYTE = 1_000_000
MOST_BYTES = 100 * MEGABYTE
MOST_MAILBOX_BYTES = 1_000 * MEGABYTE

# A module of `formats` for each suffix. Each has `read(data, ...)`, and is imported only when needed.
READERS = {
    **dict.fromkeys((".txt", ".text", ".md", ""), "plain"),
    **dict.fromkeys((".html", ".htm"), "html"),
    **dict.fromkeys((".csv", ".tsv", ".xlsx"), "message_table"),
    **dict.fromkeys((".eml", ".mbox"), "mail"),
    **{f".{name}": name for name in ("docx", "odt", "rtf", "pdf", "msg")},
}
_CONVERSIONS = {".doc": "Open it in a word processor and save it as .docx.", ".xls": "Save it as .xlsx or CSV."}
_SIGNATURES = {b"%PDF-": "pdf", b"{\\rtf": "rtf"}


@dataclass(frozen=True)
class RawFile:
    path: Path
    data: bytes

    @cached_property
    def sha256(self) -> str:
        return digests.sha256(self.data)

    @property
    def text(self) -> str:
        with naming_file(self.path):
            return decode(self.data)[0]


def size_limit(path: Path) -> int:
    return MOST_MAILBOX_BYTES if path.suffix.lower() == ".mbox" else MOST_BYTES


def read_file(path: Path, most_bytes: int | None = None) -> RawFile:
    most_bytes = most_bytes or size_limit(path)
    if not path.is_file():
        raise InputError(path, "there is no such file", "Check the path and its spelling.")
    if path.stat().st_size > most_bytes:
        problem = f"it is larger than the limit of {most_bytes / MEGABYTE:,.0f} MB"
        raise InputError(path, problem, "Export only the part that the case needs.")
    return RawFile(path, path.read_bytes())


def extract(file: RawFile, layout: str = "auto", columns: Mapping[str, str] | None = None) -> Extraction:
    """`layout` is auto, prose, chat or transcript. `columns` names a message table's own headings."""
    suffix = file.path.suffix.lower()
    by_content = next((name for start, name in _SIGNATURES.items() if file.data.startswith(start)), None)
    if not (name := by_content or READERS.get(suffix)):
        remedy = _CONVERSIONS.get(suffix, f"Move it out, or convert it to one of: {' '.join(filter(None, READERS))}.")
        raise InputError(file.path, f"{suffix} files cannot be read", remedy)
    if not file.data:
        raise InputError(file.path, "the exhibit is empty", "Add its text, or remove it.")
    reader = import_module(f"forensic_report.intake.readers.formats.{name}")
    with naming_file(file.path):
        try:
            extraction = reader.read(file.data, columns or {}) if name == "message_table" else reader.read(file.data)
        except (Unreadable, MemoryError):
            raise
        except Exception as error:  # Each parsing library has its own ways of failing on a damaged file.
            problem = f"it is damaged, encrypted, or not really a {suffix} file ({type(error).__name__})"
            raise Unreadable(
                problem, "Open it in the program that made it, and save a copy with no password."
            ) from error
        return extraction if extraction.messages or layout == "prose" else _find_speakers(extraction, layout)


def _find_speakers(extraction: Extraction, layout: str) -> Extraction:
    for name, find in (("chat", find_chat_messages), ("transcript", find_turns)):
        if layout in ("auto", name) and (found := find(extraction, layout == name)):
            return found
    if layout != "auto":
        raise Unreadable(f"it does not read as a {layout}: no line begins with a speaker", "Remove 'layout'.")
    return extraction


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        problem, remedy, *line = error.args
        raise InputError(f"{path}, line {line[0]}" if line else path, problem, remedy) from error
