"""An email, or a mailbox of them."""

import email
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message as Mail
from email.utils import parsedate_to_datetime
from itertools import pairwise

from forensic_report.intake.readers.decoding import decode_declared
from forensic_report.intake.readers.extraction import Builder, Extraction, Sender, Unreadable
from forensic_report.intake.readers.formats.flowed import unflow
from forensic_report.intake.readers.formats.html import add_html

# Not every program protects a body's own "From ", so a header must follow; and the line is bare, or has a date, or
# is one word.
_SEPARATOR = re.compile(rb"\nFrom (?=(?:[^\n]*\d:\d\d[^\n]*|\S*[ \t\r]*)\n[!-9;-~]+:)")
# A part is its kind (plain, html or attachment) and its text or name; or else it has been read already.
Part = tuple[str, str] | Extraction


def read(data: bytes) -> Extraction:
    builder, data = Builder(), data.removeprefix(b"\xef\xbb\xbf")
    # Old Macintosh mailboxes end their lines with a carriage return alone.
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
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


def add_message(builder: Builder, mail: Mail, parts: Iterable[Part]) -> None:
    """Only the headers of `mail` are used."""
    try:
        sent = parsedate_to_datetime(str(mail["Date"])).date()
    except (ValueError, OverflowError):
        sent = None
    sender = _header(mail, "From")
    with builder.message(Sender.from_header(sender), sent, _header(mail, "To")):
        builder.add(f"From: {sender}\nDate: {sent or 'none'}\nSubject: {_header(mail, 'Subject')}", "label")
        for part in parts:
            builder.add("\n\n")
            if isinstance(part, Extraction):
                builder.add_extraction(part)
            elif part[0] == "html":
                add_html(part[1], builder)
            else:
                builder.add(part[1], "attachment" if part[0] == "attachment" else None)
        builder.add("\n\n")


def _add_mail(mail: Mail, builder: Builder) -> None:
    add_message(builder, mail, _parts(mail))


def _header(mail: Mail, name: str) -> str:
    try:
        pieces = decode_header(mail[name] or "")
    except HeaderParseError:
        return str(mail[name])
    text = " ".join("".join(p if isinstance(p, str) else _text(p, charset) or "" for p, charset in pieces).split())
    # An encoded name has no quotes of its own to protect a comma.
    return re.sub(r'^([^"<]*,[^"<]*?) ?<', r'"\1" <', text)


def _parts(part: Mail) -> Iterator[Part]:
    kind = part.get_content_type()
    is_attached = part.get_content_disposition() == "attachment" or part.get_filename()
    if kind.startswith("multipart/") and part.is_multipart():
        children = [list(_parts(child)) for child in part.get_payload() if isinstance(child, Mail)]
        if kind == "multipart/alternative":
            children = [child for child in children if any(map(_has_text, child))][:1]
        for child in children:
            yield from child
    elif kind in ("text/plain", "text/html") and not is_attached:
        payload = part.get_payload(decode=True)
        text = _text(payload, part.get_content_charset()) if isinstance(payload, bytes) else None
        if text is None:
            yield "attachment", "a part in no known encoding"
        elif kind == "text/plain" and str(part.get_param("format")).lower() == "flowed":
            yield unflow(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
        else:
            yield part.get_content_subtype(), text
    else:
        yield "attachment", part.get_filename() or kind


def _has_text(part: Part) -> bool:
    return bool(part.text.strip() if isinstance(part, Extraction) else part[0] != "attachment" and part[1].strip())


def _text(data: bytes, charset: str | None) -> str | None:
    with suppress(Unreadable):
        return decode_declared(data, charset or "us-ascii")[0]
    return None
