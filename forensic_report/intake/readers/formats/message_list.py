"""Setting out as text the messages of a file that keeps them as records."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from forensic_report.intake.readers.decoding import whole_characters
from forensic_report.intake.readers.extraction import Builder, Exclusion, Extraction, Sender, Unreadable
from forensic_report.intake.readers.machine_words import find_machine_words

# A phone records who sent each message to it, but not who was holding it.
PHONE_OWNER = Sender("phone owner")


class Entry(NamedTuple):
    """Each piece of its text has the rule that excludes it, if any. An entry with no sender is only a label."""

    label: str
    sender: Sender | None = None
    date: date | str | None = None
    pieces: Iterable[tuple[str, str | None]] = ()


def set_out(entries: Iterable[Entry], format: str, encoding: str | None) -> Extraction:
    builder, machine_words = Builder(), list[Exclusion]()
    for label, sender, sent, pieces in entries:
        if sender is None:
            builder.add(whole_characters(label) + "\n", "label")
            continue
        with builder.message(Sender(*map(whole_characters, sender)), sent):
            builder.add(whole_characters(label) + "\n", "label")
            whole = [(whole_characters(text), rule) for text, rule in pieces]
            machine_words += find_machine_words("".join(text for text, _ in whole), builder.length)
            for text, rule in whole:
                builder.add(text, rule)
            builder.add("\n")
    if not builder.messages:
        raise Unreadable("it holds no messages", "Check that the export includes the messages' text.")
    extraction = builder.finish(format, encoding)
    extraction.exclusions += machine_words
    return extraction
