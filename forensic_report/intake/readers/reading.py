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
from forensic_report.intake.readers.layouts.dividing import divide

MEGABYTE = 1_000_000
MOST_BYTES = 100 * MEGABYTE
MOST_MAILBOX_BYTES = 1_000 * MEGABYTE

# A module of `formats` for each suffix. Each has `read(data, ...)`, and is imported only when needed.
READERS = {
    **dict.fromkeys((".txt", ".text", ".md", ".vtt", ".srt", ""), "plain"),
    **dict.fromkeys((".html", ".htm"), "html"),
    **dict.fromkeys((".csv", ".tsv", ".xlsx"), "message_table"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json_messages"),
    **{".xml": "sms_backup", ".zip": "whatsapp_zip"},
    **dict.fromkeys((".eml", ".mbox"), "mail"),
    **{f".{name}": name for name in ("docx", "odt", "rtf", "pdf", "msg")},
}
_CONVERSIONS = {".doc": "Open it in a word processor and save it as .docx.", ".xls": "Save it as .xlsx or CSV."}
_HOLD_MEDIA = (".mbox", ".zip", ".xml")
_TAKE_COLUMNS = ("message_table", "json_messages")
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
    return MOST_MAILBOX_BYTES if path.suffix.lower() in _HOLD_MEDIA else MOST_BYTES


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
        with _explaining_damage(suffix):
            extraction = reader.read(file.data, columns or {}) if name in _TAKE_COLUMNS else reader.read(file.data)
        return extraction if extraction.messages else divide(extraction, layout)


def files_in(file: RawFile) -> dict[str, RawFile] | None:
    """The files in a zip that stands for a folder. None for an exported chat, and for any other file."""
    if file.path.suffix.lower() != ".zip":
        return None
    from forensic_report.intake.readers.archives import exported_chat, unpack

    with naming_file(file.path), _explaining_damage(".zip"):
        if exported_chat(file.data) is not None:
            return None
        return {name: RawFile(Path(f"{file.path}/{name}"), data) for name, data in unpack(file.data)}


@contextmanager
def _explaining_damage(suffix: str) -> Iterator[None]:
    try:
        yield
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # Each parsing library has its own ways of failing on a damaged file.
        problem = f"it is damaged, encrypted, or not really a {suffix} file ({type(error).__name__})"
        raise Unreadable(problem, "Open it in the program that made it, and save a copy with no password.") from error


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        problem, remedy, *places = error.args
        where = [f"line {place}" if isinstance(place, int) else place for place in places]
        raise InputError(", ".join([str(path), *where]), problem, remedy) from error
