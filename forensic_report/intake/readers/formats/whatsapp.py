"""WhatsApp's exported chats, from Android and iOS."""

import re
from dataclasses import replace

from forensic_report.intake.readers.extraction import Exclusion, Extraction, Message, Sender

_STAMP = re.compile(
    r"(?:\A|(?<=[\r\n]))[\u200e\ufeff]?(?P<bracket>\[)?(?P<date>\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4})\.?,?\s"
    r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?(?(bracket)\]:?|\s[-–])\s"
    r"(?:(?P<sender>[^:\r\n]{1,80}):(?: |(?=[\r\n])|\Z))?"
)
# Android writes these with no sender; a colon in a group's name must not make one.
_EVENT = re.compile(r" (?:created group|changed the (?:subject|group)|added|removed|changed this)\b")
_PLACEHOLDER = re.compile(
    r"""\A\s*(?:<Media[ ]omitted>|(?:This[ ]message[ ]was|You)[ ]deleted(?:[ ]this[ ]message)?\.?|null
        |Missed[ ](?:voice|video)[ ]call|(?:image|video|audio|sticker|GIF|document|Contact[ ]card)[ ]omitted
        |(?:live[ ])?location(?::[ ]http\S+|[ ]shared)|Waiting[ ]for[ ]this[ ]message)\s*\Z
    |\A\u200e[^\r\n]*  # iOS begins everything that it writes itself with a direction mark.
    |\A[^\r\n]{1,200}(?:[ ]\(file[ ]attached\)|\u200e(?:document[ ]omitted|<attached:[^\r\n>]*>))
    |\u200e?(?:<This[ ]message[ ]was[ ]edited>|<attached:[^\r\n>]{1,200}>)
    |\u200e(?:image|video|audio|GIF)[ ]omitted""",
    re.VERBOSE,
)
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202c\u2068\u2069"))


def find_chat_messages(extraction: Extraction, declared: bool) -> Extraction | None:
    text = extraction.text
    if not declared and not _STAMP.search(text[:1000]):
        return None
    stamps = list(_STAMP.finditer(text))
    if not any(stamp["sender"] for stamp in stamps):
        return None
    exclusions, messages = list(extraction.exclusions), []
    for stamp, end in zip(stamps, [*(stamp.start() for stamp in stamps[1:]), len(text)], strict=True):
        if not stamp["sender"] or _EVENT.search(stamp["sender"]):
            exclusions.append(Exclusion(stamp.start(), end, "system-message"))
            continue
        body = stamp.end()
        exclusions.append(Exclusion(stamp.start(), body, "label"))
        for found in _PLACEHOLDER.finditer(text[body:end]):
            exclusions.append(Exclusion(body + found.start(), body + found.end(), "system-message"))
        name = stamp["sender"].translate(_DIRECTION_MARKS).lstrip("~").strip()
        messages.append(Message(stamp.start(), end, Sender(name), stamp["date"]))
    return replace(extraction, format="chat", exclusions=exclusions, messages=messages) if messages else None
