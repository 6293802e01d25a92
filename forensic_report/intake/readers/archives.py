"""Zip files: a chat as WhatsApp exports it, or a folder of other files."""

import re
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from forensic_report.intake.readers.formats.zipped_xml import require_safe_size

_CHAT = re.compile(r"(?:[^/]*/)?(?:_chat|(?!\._)[^/]*WhatsApp[^/]*)\.txt", re.IGNORECASE)


def exported_chat(data: bytes) -> bytes | None:
    """The one chat in the zip. Everything beside it is an attachment, and is not unpacked."""
    archive = ZipFile(BytesIO(data))
    chats = [member for member in archive.infolist() if _CHAT.fullmatch(member.filename)]
    # The attachments lie beside the chat, so subfolders mean that someone has gathered other files with it.
    folders = {
        name.rpartition("/")[0] for name in archive.namelist() if not name.startswith("__MACOSX") and name[-1] != "/"
    }
    if len(chats) != 1 or len(folders) > 1:
        return None
    require_safe_size(chats, chats[0].compress_size)
    return archive.read(chats[0])


def unpack(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content, in name order. Nothing is written to disk."""
    archive = ZipFile(BytesIO(data))
    members: list[ZipInfo] = [member for member in archive.infolist() if not member.is_dir()]
    require_safe_size(members, len(data))
    for member in sorted(members, key=lambda member: member.filename):
        yield member.filename.replace("\\", "/"), archive.read(member)
