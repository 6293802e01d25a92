"""The container that .docx, .odt and .xlsx share."""

from collections import defaultdict
from io import BytesIO
from typing import Any
from zipfile import ZipFile, ZipInfo

from lxml import etree

from forensic_report.intake.readers.extraction import Unreadable

MOST_UNPACKED_BYTES = 300_000_000
_MOST_MEMBERS = 50_000
# Real documents shrink to a twentieth or so; a file built to exhaust memory, to a thousandth.
_MOST_COMPRESSION = 200
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def open_zip(data: bytes) -> ZipFile:
    if data.startswith(_OLD_OFFICE):
        raise Unreadable("it is encrypted, or in an old Office format", "Save it as .docx or .xlsx, with no password.")
    archive = ZipFile(BytesIO(data))
    require_safe_size(archive.infolist(), len(data))
    return archive


def require_safe_size(members: list[ZipInfo], packed: int) -> None:
    # Reading a member stops at its declared size, so the declarations can be trusted.
    unpacked = sum(member.file_size for member in members)
    if unpacked > min(MOST_UNPACKED_BYTES, 10_000_000 + _MOST_COMPRESSION * packed) or len(members) > _MOST_MEMBERS:
        problem = f"it unpacks to {unpacked:,} bytes in {len(members):,} parts, which is past the limit"
        raise Unreadable(problem, "Save its text in a new file, or unpack a zip and name the folder.")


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


def styles_with_setting(styles: dict[str, tuple[bool | None, str | None]]) -> set[str]:
    """Each style has a setting that is on, off or unstated, and a parent from which an unstated one is inherited."""
    heirs = defaultdict(list)
    for style, (setting, parent) in styles.items():
        if setting is None:
            heirs[parent].append(style)
    found = [style for style, (setting, _) in styles.items() if setting]
    for style in found:
        found += heirs[style]
    return set(found)
