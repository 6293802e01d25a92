"""Chats in which a date, a time and a name open each message: WhatsApp's, from any of its apps, and their like."""

import re
from collections.abc import Iterator
from dataclasses import replace

from forensic_report.intake.readers.extraction import Exclusion, Extraction, Message, Sender
from forensic_report.intake.readers.layouts.reporters_notes import FIRST_PERSON
from forensic_report.intake.readers.machine_words import find_machine_words

_DATE = (
    r"(?P<date>\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}"
    r"|\d{1,2} [A-Z][a-z]{2,8}\.? \d{4}|[A-Z][a-z]{2,8}\.? \d{1,2}, \d{4})\.?"
)
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_SENDER = r"(?P<sender>[^:\r\n]{1,80}):(?: |(?=[\r\n])|\Z)"
_MOMENT = rf"{_DATE},?\s{{1,2}}(?:at |um |à )?{_TIME}"
# One file has one style, so a stamp in another is part of a message. The first two are distinctive enough alone.
_STYLES = (
    rf"\[{_MOMENT}\]:?\s(?:{_SENDER})?",
    rf"{_MOMENT}\s[-–]\s(?:{_SENDER})?",
    rf"{_MOMENT}:\s(?:{_SENDER})?",
    rf"\[{_TIME},?\s{_DATE}\]:?\s{_SENDER}",
    rf"{_TIME},\s{_DATE}\s[-–]\s(?:{_SENDER})?",
    rf"{_MOMENT},?[ \t]{{1,4}}(?![-–AaPp][ Mm.]){_SENDER}",
    # Copied from the screen, in Telegram and in Discord.
    rf"(?P<sender>[^:\r\n\[]{{1,60}}), \[{_MOMENT}\]:?(?=\s)",
    rf"(?P<sender>[^:\r\n—]{{1,60}}) — {_MOMENT}(?=[ \t]*[\r\n])",
    # Exports of iMessage give the time, any receipt, and then the sender on a line of its own.
    rf"{_MOMENT}(?: \([^\r\n]{{1,80}}\))? *\r?\n"
    rf"(?P<sender>[A-Z+][^\s?!]{{0,40}}(?: [A-Z\d][^\s?!]{{0,40}}){{0,2}}|\S+@\S+)(?<![.,])(?=\r?\n\S)",
)
_STAMPS = [re.compile(rf"(?:\A|(?<=[\r\n\f]))[ \t]{{0,8}}[\u200e\ufeff]?{style}") for style in _STYLES]
_DISTINCTIVE_STYLES = 2
_OPENING_CHARACTERS = 1000
_QUICK_TEST = re.compile(r"\d[:.]\d\d")
# Android writes these with no sender; a colon in a group's name must not make one.
_EVENT = re.compile(r" (?:created group|changed the (?:subject|group)|added|removed|changed this)\b")
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202c\u2068\u2069"))


def find_chat_messages(extraction: Extraction, declared: bool) -> Extraction | None:
    text = extraction.text
    opening = text if declared else text[:_OPENING_CHARACTERS]
    firsts = [(first.start(), style) for style, stamp in enumerate(_STAMPS) if (first := stamp.search(opening))]
    if not firsts:
        return None
    style = min(firsts)[1]
    stamps = list(_STAMPS[style].finditer(text))
    if sum(bool(stamp["sender"]) for stamp in stamps) < (1 if declared or style < _DISTINCTIVE_STYLES else 2):
        return None
    # A statement that quotes one person's messages is not that person's.
    is_introduced = FIRST_PERSON.search(text, 0, stamps[0].start())
    if is_introduced and not declared and len({stamp["sender"] for stamp in stamps}) == 1:
        return None
    exclusions, messages = list(extraction.exclusions), []
    for stamp, end in zip(stamps, [*(stamp.start() for stamp in stamps[1:]), len(text)], strict=True):
        if not stamp["sender"] or _EVENT.search(stamp["sender"]):
            exclusions.append(Exclusion(stamp.start(), end, "system-message"))
            continue
        exclusions.append(Exclusion(*stamp.span(), "label"))
        exclusions += find_machine_words(text[stamp.end() : end], stamp.end())
        name = stamp["sender"].translate(_DIRECTION_MARKS).strip().lstrip("~").strip()
        messages.append(Message(stamp.start(), end, Sender(name), stamp["date"]))
    return replace(extraction, format="chat", exclusions=exclusions, messages=messages) if messages else None


def stamped_lines(text: str) -> Iterator[int]:
    """Where each line begins that opens as a message in a chat does."""
    if _QUICK_TEST.search(text):
        yield from (found.start() for stamp in _STAMPS for found in stamp.finditer(text) if found["sender"])
