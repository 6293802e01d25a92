"""All the text in a file, with what the file itself shows about each part."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple


class Unreadable(Exception):
    """Raised by a reader, with the problem, the remedy and perhaps a line number."""


class Exclusion(NamedTuple):
    start: int
    end: int
    rule: str
    # The expert's own reason, in place of the rule's.
    reason: str | None = None


class Sender(NamedTuple):
    name: str
    address: str = ""

    @property
    def aliases(self) -> set[str]:
        return {" ".join(alias.casefold().replace("’", "'").split()) for alias in (*self, str(self)) if alias}

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name and self.address else self.name or self.address


class Message(NamedTuple):
    """An email, chat message or turn in a transcript, label included. A date that is text is as it was typed."""

    start: int
    end: int
    sender: Sender
    date: date | str | None = None


@dataclass
class Extraction:
    """For a text file, chat export or transcript, `text` is the decoded file, character for character."""

    format: str
    text: str
    encoding: str | None = None
    exclusions: list[Exclusion] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    page_starts: list[int] = field(default_factory=list)
    scanned_pages: list[int] = field(default_factory=list)
    single_line_ends_wrap: bool = False

    def only(self, messages: list[Message], most_characters: int) -> "Extraction":
        """Some of the messages as an extraction of their own, at a cost that does not grow with the rest."""
        texts, exclusions, kept, length = [], [], [], 0
        for message in messages:
            if length < most_characters:
                shift = length - message.start
                first, last = (bisect_left(self._ordered, (edge,)) for edge in message[:2])
                inside = self._ordered[first:last]
                exclusions += [e._replace(start=e.start + shift, end=min(e.end, message.end) + shift) for e in inside]
                kept.append(message._replace(start=length, end=message.end + shift))
                texts.append(self.text[message.start : message.end])
                length = kept[-1].end
        return replace(self, text="".join(texts), exclusions=exclusions, messages=kept, page_starts=[])

    @cached_property
    def _ordered(self) -> list[Exclusion]:
        return sorted(self.exclusions)

    @cached_property
    def visible(self) -> str:
        """The text with the reader's exclusions blanked, so that offsets stay the same."""
        pieces, done = [], 0
        for start, end, *_ in self._ordered:
            if end > done:
                pieces += [self.text[done:start], " " * (end - max(start, done))]
                done = end
        return "".join([*pieces, self.text[done:]])


class Builder:
    """Assembles an Extraction, piece by piece."""

    def __init__(self) -> None:
        self.length = 0
        self.messages: list[Message] = []
        self._pieces: list[str] = []
        self._exclusions: list[Exclusion] = []

    def add(self, text: str | None, rule: str | None = None) -> None:
        if not text:
            return
        start, self.length = self.length, self.length + len(text)
        self._pieces.append(text)
        if rule:
            last = self._exclusions[-1] if self._exclusions else None
            continues = last is not None and (last.end, last.rule) == (start, rule)
            self._exclusions.append(Exclusion(self._exclusions.pop().start if continues else start, self.length, rule))

    def finish(self, format: str, encoding: str | None = None) -> Extraction:
        return Extraction(format, "".join(self._pieces), encoding, self._exclusions, self.messages)
