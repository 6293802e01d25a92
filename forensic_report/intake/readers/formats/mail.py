"""An email, or a mailbox of them."""

import email
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message as Mail
from email.utils import parseaddr, parsedate_to_datetime
from itertools import pairwise

from forensic_report.intake.readers.decoding import decode
from forensic_report.intake.readers.extraction import Builder, Extraction, Message, Sender, Unreadable
from forensic_report.intake.readers.formats.html import add_html

_SEPARATOR = re.compile(rb"\nFrom (?=[^\n]*\d:\d\d[^\n]*\n[!-9;-~]+:)")
# Mail programs give these labels to Windows-1252 and UTF-8 text alike.
_UNRELIABLE_CHARSETS = (None, "us-ascii", "iso-8859-1", "unknown-8bit")


def read(data: bytes) -> Extraction:
    builder, data = Builder(), data.removeprefix(b"\xef\xbb\xbf")
    if not data.startswith(b"From "):
        _add_mail(email.message_from_bytes(data), builder)
    else:
        starts = [0, *(separator.start() + 1 for separator in _SEPARATOR.finditer(data)), len(data)]
        for start, end in pairwise(starts):
            # A mailbox protects lines that begin with "From " by putting ">" before them.
            _add_mail(email.message_from_bytes(re.sub(rb"\n>(>*From )", rb"\n\1", data[start:end])), builder)
    if not any(str(message.sender) for message in builder.messages):
        raise Unreadable("it is not an email: it has no 'From:' line", "If it is plain text, name it .txt.")
    return builder.finish("email")


def add_message(builder: Builder, sender: str, sent: date | None, subject: str, parts: list[tuple[str, str]]) -> None:
    """Each part is its kind (plain, html or attachment), and its text or name."""
    start, (name, address) = builder.length, parseaddr(sender)
    builder.add(f"From: {sender}\nDate: {sent or 'none'}\nSubject: {subject}", "label")
    for kind, content in parts:
        builder.add("\n\n")
        if kind == "html":
            add_html(content, builder)
        else:
            builder.add(content, "attachment" if kind == "attachment" else None)
    builder.add("\n\n")
    who = Sender(name, address.lower()) if "@" in address else Sender(name or sender.strip())
    builder.messages.append(Message(start, builder.length, who, sent))


def _add_mail(mail: Mail, builder: Builder) -> None:
    try:
        sent = parsedate_to_datetime(str(mail["Date"])).date()
    except (ValueError, OverflowError):
        sent = None
    add_message(builder, _header(mail, "From"), sent, _header(mail, "Subject"), list(_parts(mail)))


def _header(mail: Mail, name: str) -> str:
    try:
        pieces = decode_header(mail[name] or "")
    except HeaderParseError:
        return str(mail[name])
    text = " ".join("".join(p if isinstance(p, str) else _text(p, charset) or "" for p, charset in pieces).split())
    # An encoded name has no quotes of its own to protect a comma.
    return re.sub(r'^([^"<]*,[^"<]*?) ?<', r'"\1" <', text)


def _parts(part: Mail) -> Iterator[tuple[str, str]]:
    kind = part.get_content_type()
    if kind.startswith("multipart/") and part.is_multipart():
        children = [list(_parts(child)) for child in part.get_payload() if isinstance(child, Mail)]
        if kind == "multipart/alternative":
            children = [c for c in children if any(k != "attachment" and text.strip() for k, text in c)][:1]
        for child in children:
            yield from child
    elif kind in ("text/plain", "text/html") and part.get_content_disposition() != "attachment":
        payload = part.get_payload(decode=True)
        text = _text(payload, part.get_content_charset()) if isinstance(payload, bytes) else None
        if text is None:
            yield "attachment", "a part in no known encoding"
            return
        if str(part.get_param("format")).lower() == "flowed":
            space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            text = re.sub(r"(?<!\n--) \r?\n(?![>\r\n])", space, text)
        yield part.get_content_subtype(), text
    else:
        yield "attachment", part.get_filename() or kind


def _text(data: bytes, charset: str | None) -> str | None:
    if charset not in _UNRELIABLE_CHARSETS or data.isascii():
        with suppress(LookupError, ValueError):
            return data.decode(charset or "ascii")
    with suppress(Unreadable):
        return decode(data)[0]
    return None
