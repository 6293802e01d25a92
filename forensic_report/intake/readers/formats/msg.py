"""An email saved from Outlook (MS-OXMSG)."""

import struct
from datetime import UTC, datetime, timedelta
from email.message import Message as Mail
from email.parser import HeaderParser
from email.utils import format_datetime
from io import BytesIO

from compressed_rtf import decompress
from olefile import OleFileIO

from forensic_report.intake.readers.decoding import code_page_name, decode_declared
from forensic_report.intake.readers.extraction import Builder, Extraction, Unreadable
from forensic_report.intake.readers.formats import rtf
from forensic_report.intake.readers.formats.html import declared_charset
from forensic_report.intake.readers.formats.mail import Part, add_message

# Property identifiers, from MS-OXPROPS.
_SUBJECT, _SUBMIT_TIME, _HEADERS, _DISPLAY_TO = 0x0037, 0x0039, 0x007D, 0x0E04
_BODY, _RTF_BODY, _HTML_BODY = 0x1000, 0x1009, 0x1013
_INTERNET_CODE_PAGE, _MESSAGE_CODE_PAGE = 0x3FDE, 0x3FFD
_ATTACHMENT_NAMES = (0x3707, 0x3704, 0x3001)
# Name, SMTP address and native address: of the person whom the message is from, then of whoever sent it for them.
_SENDERS = ((0x0042, 0x5D02, 0x0065), (0x0C1A, 0x5D01, 0x0C1F))
_UNICODE, _EIGHT_BIT, _BINARY = 0x001F, 0x001E, 0x0102
_PROPERTIES_HEADER_BYTES = 32


class _Properties:
    def __init__(self, file: OleFileIO) -> None:
        self._file = file
        entries = file.openstream("__properties_version1.0").read()[_PROPERTIES_HEADER_BYTES:]
        whole = entries[: len(entries) // 16 * 16]
        self.numbers: dict[int, int] = {key: value for _, key, _, value in struct.iter_unpack("<HHIQ", whole)}

    def stream(self, key: int, kind: int, folder: str = "") -> bytes:
        path = f"{folder}__substg1.0_{key:04X}{kind:04X}"
        return self._file.openstream(path).read() if self._file.exists(path) else b""

    def charset(self, key: int) -> str | None:
        return code_page_name(self.numbers[key] & 0xFFFFFFFF) if key in self.numbers else None

    def text(self, key: int, folder: str = "") -> str:
        """Eight-bit strings are in the message's code page. The Internet one is for the HTML body."""
        if narrow := self.stream(key, _EIGHT_BIT, folder).rstrip(b"\0"):
            return decode_declared(narrow, self.charset(_MESSAGE_CODE_PAGE) or self.charset(_INTERNET_CODE_PAGE))[0]
        return self.stream(key, _UNICODE, folder).decode("utf-16-le", "replace").rstrip("\0")


def read(data: bytes) -> Extraction:
    with OleFileIO(BytesIO(data)) as file:
        properties, builder = _Properties(file), Builder()
        folders = sorted({path[0] + "/" for path in file.listdir() if path[0].startswith("__attach_")})
        names = [[properties.text(key, folder) for key in _ATTACHMENT_NAMES] for folder in folders]
        attachments = [("attachment", next(filter(None, each), "unnamed")) for each in names]
        add_message(builder, _headers(properties), [_body(properties), *attachments])
    return builder.finish("email")


def _headers(properties: _Properties) -> Mail:
    """The headers that the message travelled with, if any, and Outlook's own record for the rest."""
    # Exchange may put a line of its own above them.
    mail = HeaderParser().parsestr(properties.text(_HEADERS).split("Headers Version 2.0", 1)[-1].lstrip())
    recorded = {"From": _sender(properties), "To": properties.text(_DISPLAY_TO), "Subject": properties.text(_SUBJECT)}
    if ticks := properties.numbers.get(_SUBMIT_TIME):
        recorded["Date"] = format_datetime(datetime(1601, 1, 1, tzinfo=UTC) + timedelta(microseconds=ticks // 10))
    for name, value in recorded.items():
        if not mail[name]:
            del mail[name]
            mail[name] = " ".join(value.split())
    return mail


def _sender(properties: _Properties) -> str:
    people = [[properties.text(key) for key in keys] for keys in _SENDERS]
    name = next((person[0] for person in people if person[0]), "")
    # Inside Exchange the native address is a directory path, which is no use for choosing a sender.
    addresses = (text for person in people if person[0] in (name, "") for text in person[1:] if "@" in text)
    return f'"{name}" <{address}>' if (address := next(addresses, "")) else name


def _body(properties: _Properties) -> Part:
    if (plain := properties.text(_BODY)).strip():
        return "plain", plain
    if html := properties.stream(_HTML_BODY, _BINARY).rstrip(b"\0"):
        return "html", decode_declared(html, properties.charset(_INTERNET_CODE_PAGE) or declared_charset(html))[0]
    if text := properties.text(_HTML_BODY):
        return "html", text
    if packed := properties.stream(_RTF_BODY, _BINARY):
        return rtf.read(decompress(packed))
    if not _sender(properties):
        raise Unreadable("it has neither a sender nor a body", "Save the message from Outlook again.")
    return "plain", ""
