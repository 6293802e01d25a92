"""Telegram's and Messenger's exports, and JSON or JSON Lines with a record for each text."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from forensic_report.intake.readers.dates import day_part, from_epoch
from forensic_report.intake.readers.decoding import decode
from forensic_report.intake.readers.extraction import Extraction, Sender, Unreadable
from forensic_report.intake.readers.formats.message_list import Entry, set_out
from forensic_report.intake.readers.formats.message_table import HEADING_NAMES, read_sheets
from forensic_report.intake.readers.tables import Rows, plain_heading

_TELEGRAM_RULES = {"blockquote": "quoted-reply", "link": "link", "bot_command": "system-message"}
# Messenger gives its own notices as the words of the person concerned, and begins them with a name or "You".
_MESSENGER_NOTICE = (
    r"(?:sent (?:an? (?:attachment|photo|video|sticker|GIF|link|voice message|(?:live )?location)|\d+ photos)"
    r"|unsent a message|missed (?:a|your) (?:video )?(?:call|chat)(?: \w+ [^.]{1,40})?|called you|pinned a message"
    r"|(?:started|joined) (?:a|the) (?:video )?(?:call|chat)|left the group|added [^.]{1,80} to the group"
    r"|removed [^.]{1,80} from the group|named the group .{1,100}|changed the (?:group photo|(?:chat )?theme.{0,40})"
    r"|set (?:the|your|his|her|their)(?: own)? (?:nickname|emoji|quick reaction) .{1,100}|created a poll: .{1,300}"
    r"|(?:voted|removed \w+ vote) for .{1,300} in the poll.{0,300}|waved at [^.]{1,40})\."
)
_NOTICE = re.compile(rf"(?P<who>.{{1,60}}?) {_MESSENGER_NOTICE}|(?:You are|You can) now (?:connected|call|message) .*")
_MESSENGER_EVENTS = ("Call", "Subscribe", "Unsubscribe", "placeholder")


def read(data: bytes, columns: Mapping[str, str]) -> Extraction:
    text, encoding = decode(data)
    records = list(_values(text))
    if len(records) == 1:
        records = [(f"record {n}", record) for n, record in enumerate(_records_in(records[0][1]), start=1)]
    if stray := next((place for place, record in records if not isinstance(record, dict)), None):
        raise Unreadable("it is not a record with named fields", "Give each text a 'writer' and a 'text'.", stray)
    messages = [record for _, record in records]
    if any({"from_id", "actor_id", "text_entities"} & record.keys() for record in messages):
        return set_out(map(_telegram_entry, messages), "chat", encoding)
    if any({"timestamp_ms", "senderName"} & record.keys() for record in messages):
        # Messenger lists the newest first.
        entries = map(_messenger_entry, reversed(messages) if "timestamp_ms" in messages[0] else messages)
        return set_out(entries, "chat", encoding)
    return read_sheets([lambda: [_as_rows(records, columns)]], columns, encoding)


def _values(text: str) -> Iterator[tuple[str, Any]]:
    """Each JSON value in the text, and where it is."""
    decoder, place, line = json.JSONDecoder(strict=False), 0, 1
    while start := re.compile(r"\S").search(text, place):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise Unreadable(
                f"it is not valid JSON ({error.msg})", "Correct it, or export it again.", error.lineno
            ) from None
        line += text.count("\n", place, start.start())
        yield f"line {line}", value
        line, place = line + text.count("\n", start.start(), end), end


def _records_in(value: Any) -> list[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("chats"), dict):
        chats = (chat for key in ("chats", "left_chats") for chat in value.get(key, {}).get("list", []))
        return [message for chat in chats for message in chat.get("messages", [])]
    return value["messages"] if isinstance(value.get("messages"), list) else [value]


def _as_rows(records: list[tuple[str, dict[str, Any]]], columns: Mapping[str, str]) -> Rows:
    wanted = HEADING_NAMES | set(map(plain_heading, columns.values()))
    keys = [
        key for key in dict.fromkeys(key for _, record in records for key in record) if plain_heading(key) in wanted
    ]
    yield "its first record", keys
    for place, record in records:
        if nested := next((key for key in keys if isinstance(record.get(key), dict | list)), None):
            raise Unreadable(f"'{nested}' holds several values", "Give each text a record of its own.", place)
        yield place, ["" if record.get(key) is None else str(record[key]).strip() for key in keys]


def _telegram_entry(message: dict[str, Any]) -> Entry:
    sender = Sender(message.get("from") or "", str(message.get("from_id") or ""))
    label = f"{message.get('date', '')} {sender}"
    if message.get("type") == "service":
        return Entry(f"{label}{message.get('action', '')}")
    is_forwarded = "forwarded_from" in message or "saved_from" in message
    rule = "forwarded" if is_forwarded else "system-message" if "via_bot" in message else None
    text = message.get("text") or ""
    pieces = [
        (piece, rule) if isinstance(piece, str) else (piece["text"], rule or _TELEGRAM_RULES.get(piece["type"]))
        for piece in ([text] if isinstance(text, str) else text)
    ]
    return Entry(label, sender, day_part(message.get("date", "")), pieces)


def _messenger_entry(message: dict[str, Any]) -> Entry:
    name = _repaired(message.get("sender_name") or message.get("senderName") or "")
    text = _repaired(message.get("content") or message.get("text") or "")
    moment = from_epoch(str(message.get("timestamp_ms") or message.get("timestamp")))
    notice = _NOTICE.fullmatch(text)
    is_event = (
        message.get("type") in _MESSENGER_EVENTS
        or "call_duration" in message
        or message.get("is_unsent")
        or message.get("isUnsent")
        or (notice and notice["who"] in (None, "You", name, name.partition(" ")[0]))
    )
    pieces = [(text, "system-message" if is_event else None)]
    return Entry(f"{moment or 'no date'} {name}", Sender(name), moment and moment.date(), pieces)


def _repaired(text: str) -> str:
    """Facebook escapes each byte of UTF-8 as if it were a character. Its newer exports do not."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode("utf-8")
    return text
