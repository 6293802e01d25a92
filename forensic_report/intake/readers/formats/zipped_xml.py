"""The container that .docx, .odt and .xlsx share."""

from io import BytesIO
from typing import Any
from zipfile import ZipFile

from lxml import etree

from forensic_report.intake.readers.extraction import Unreadable

MOST_UNPACKED_BYTES = 300_000_000
_MOST_MEMBERS = 20_000
# Real documents shrink to a twentieth or so; a file built to exhaust memory, to a thousandth.
_MOST_COMPRESSION = 200
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def open_zip(data: bytes) -> ZipFile:
    if data.startswith(_OLD_OFFICE):
        raise Unreadable("it is encrypted, or in an old Office format", "Save it as .docx or .xlsx, with no password.")
    archive = ZipFile(BytesIO(data))
    # Reading a member stops at its declared size, so the declarations can be trusted.
    unpacked = sum(member.file_size for member in archive.infolist())
    allowed = min(MOST_UNPACKED_BYTES, 10_000_000 + _MOST_COMPRESSION * len(data))
    if unpacked > allowed or len(archive.infolist()) > _MOST_MEMBERS:
        raise Unreadable(f"it unpacks to {unpacked:,} bytes, which is past the limit", "Save its text in a new file.")
    return archive


def parse(archive: ZipFile, member: str) -> Any:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    root = etree.fromstring(archive.read(member), parser)
    if next(root.iter(etree.Entity), None) is not None:
        raise Unreadable("it defines XML entities, which no word processor writes", "Save its text in a new file.")
    return root


def name(element: Any) -> str:
    """The tag without its namespace, which differs between editions of each standard."""
    return element.tag.rpartition("}")[2]


def attribute(element: Any, local_name: str) -> str | None:
    return next((value for key, value in element.items() if key.rpartition("}")[2] == local_name), None)
