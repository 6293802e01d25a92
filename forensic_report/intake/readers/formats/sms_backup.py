"""The XML that the Android app SMS Backup & Restore writes."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from lxml import etree

from forensic_report.intake.readers.dates import from_epoch
from forensic_report.intake.readers.decoding import decode, whole_characters
from forensic_report.intake.readers.extraction import Extraction, Sender, Unreadable
from forensic_report.intake.readers.formats.message_list import PHONE_OWNER, Entry, set_out

_RECEIVED, _FROM_ADDRESS = "1", "137"
# Sent, draft, outbox, failed and queued.
_OWNERS_BOXES = ("2", "3", "4", "5", "6")
# The app writes an emoji as two halves, and control characters as they come, neither of which XML allows.
_HALVES = re.compile(r"&#(5[56]\d{3});&#(5[67]\d{3});")
_REFERENCE = re.compile(r"&#(\d{1,5});")
_MEDIA = re.compile(rb' data="[A-Za-z0-9+/=]{100,}"')
_NO_NAME = ("", "(Unknown)", "null")


def read(data: bytes) -> Extraction:
    text, encoding = decode(_MEDIA.sub(b"", data))
    if not re.search(r"<(?:smses|allsms)\b", text[:10_000]) or "<!ENTITY" in text[:10_000]:
        raise Unreadable("it is not a backup of messages by SMS Backup & Restore", "Export the messages as CSV.")
    source = BytesIO(_REFERENCE.sub(_legal, _HALVES.sub(_joined, text)).lstrip().encode())
    parsing = etree.iterparse(source, tag=("sms", "mms"), encoding="utf-8", resolve_entities=False, huge_tree=True)
    try:
        return set_out(sorted(_entries(parsing), key=lambda entry: entry.label), "chat", encoding)
    except etree.XMLSyntaxError as error:
        raise Unreadable("its XML is damaged or cut short", "Make the backup again.", error.lineno) from None


def _joined(halves: re.Match[str]) -> str:
    return whole_characters(chr(int(halves[1])) + chr(int(halves[2])))


def _legal(reference: re.Match[str]) -> str:
    code = int(reference[1])
    return "\ufffd" if 0xD800 <= code <= 0xDFFF or (code < 32 and code not in (9, 10, 13)) else reference[0]


def _entries(parsing: Any) -> Iterator[Entry]:
    for _, message in parsing:
        parts = [part.get("text", "") for part in message.iter("part") if part.get("ct") == "text/plain"]
        sender, moment = _sender(message), from_epoch(message.get("date", ""))
        body = message.get("body") or "\n".join(parts)
        yield Entry(f"{moment or 'no date'} {sender}", sender, moment and moment.date(), [(body, None)])
        message.clear()


def _sender(message: Any) -> Sender:
    """`address` and `contact_name` are the other party's, whichever way the message went."""
    box = message.get("type" if message.tag == "sms" else "msg_box")
    if box in _OWNERS_BOXES:
        return PHONE_OWNER
    if box != _RECEIVED:
        raise Unreadable(
            "the message is marked neither sent nor received", "Make the backup again.", message.sourceline
        )
    name, address = message.get("contact_name", ""), message.get("address", "")
    if "~" in address:
        # A group's names are not listed in the order of its numbers.
        senders = (each.get("address") for each in message.iter("addr") if each.get("type") == _FROM_ADDRESS)
        return Sender("", next(senders, None) or "someone in a group")
    return Sender("" if name in _NO_NAME else name, address)
