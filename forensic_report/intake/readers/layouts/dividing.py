"""Trying each layout on a document, in order from the most distinctive."""

from dataclasses import replace

from forensic_report.intake.readers.extraction import Extraction, Unreadable
from forensic_report.intake.readers.layouts.captions import find_caption_turns
from forensic_report.intake.readers.layouts.chat import find_chat_messages
from forensic_report.intake.readers.layouts.conversation import undivided_line
from forensic_report.intake.readers.layouts.interview_table import find_table_turns
from forensic_report.intake.readers.layouts.printed_mail import find_printed_mail
from forensic_report.intake.readers.layouts.transcript import find_turns

# The one remedy for every failure to find speakers, so that none can contradict another.
LABEL_THE_TURNS = (
    "In a copy, begin each turn with the speaker's name and a colon, or make a table with the headings 'sender' and "
    "'text'. If it is all one person's text, set 'layout: prose' and name no 'speaker'."
)


def divide(extraction: Extraction, layout: str) -> Extraction:
    """`layout` is auto, prose, chat or transcript."""
    if layout == "prose":
        # A header or a caption's timing is nobody's prose.
        found = find_caption_turns(extraction) or find_printed_mail(extraction) or extraction
        return replace(found, format=extraction.format, messages=[], undivided_at=None)
    if layout == "auto":
        divided = (
            find_printed_mail(extraction)
            or find_chat_messages(extraction, declared=False)
            or _as_transcript(extraction, declared=False)
        )
        return divided or replace(extraction, undivided_at=undivided_line(extraction.visible))
    if not (divided := declared_turns(extraction, layout)):
        raise Unreadable(f"it does not read as a {layout}: no line begins with a speaker", LABEL_THE_TURNS)
    return divided


def declared_turns(extraction: Extraction, layout: str) -> Extraction | None:
    """The case file says that there are speakers, so they need not be seen to take turns."""
    found = find_chat_messages(extraction, declared=True) if layout != "transcript" else None
    found = found or _as_transcript(extraction, declared=True)
    if not (found and found.messages):
        return None
    return replace(found, format="chat" if layout == "chat" else found.format, undivided_at=None)


def _as_transcript(extraction: Extraction, declared: bool) -> Extraction | None:
    return find_caption_turns(extraction) or find_table_turns(extraction) or find_turns(extraction, declared)
