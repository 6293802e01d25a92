"""All the text in a file, with what the file itself shows about each part."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

Span = tuple[int, int]
ADDRESS = re.compile(r"(?<![\w.+-])\w[\w.+'=-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}")
# In `Extraction.marked`: where a quotation that the reader found begins, and where a ">" is the writer's own.
QUOTATION_MARK, OWN_LINE_MARK = "\ue000", "\ue001"
_MARKS = {"quoted-reply": QUOTATION_MARK, "space-stuffing": OWN_LINE_MARK}


class Unreadable(Exception):
    """Raised by a reader, with the problem, the remedy and perhaps a line number or other place."""


class Exclusion(NamedTuple):
    start: int
    end: int
    rule: str
    # The expert's own reason, in place of the rule's.
    reason: str | None = None


class Sender(NamedTuple):
    """`short_name` is a speaker's label without the role or manner that follows it in brackets."""

    name: str
    address: str = ""
    short_name: str = ""

    @classmethod
    def from_header(cls, written: str) -> "Sender":
        """From "Ann Lee <ann@example.org>", and the looser forms in printed mail and the reports of phone tools."""
        found = ADDRESS.search(written[:500]) or re.search(r"(?<![\w+])\+?\d{7,15}\b", written)
        rest = re.sub(rf"[<\[(]?(?:mailto:)?{re.escape(found[0])}[>\])]?", " ", written) if found else written
        return cls(" ".join(rest.replace("\\", "").split()).strip("\"'<>* "), found[0].lower() if found else "")

    @property
    def aliases(self) -> set[str]:
        return {plain_name(alias) for alias in (*self, str(self)) if alias}

    @property
    def identity(self) -> str:
        return plain_name(self.address or self.short_name or self.name)

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name and self.address else self.name or self.address


def plain_name(name: str) -> str:
    """The same for "Lee, Ann" and "ann lee", and for a telephone number however it is spaced."""
    name = " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split()).rstrip(".")
    if re.fullmatch(r"\+?[\d ()-]{7,25}", name):
        return re.sub(r"[ ()-]", "", name)
    return re.sub(r"^([^\s,<]+), ([^,<(]+)$", r"\2 \1", name)


class Message(NamedTuple):
    """An email, chat message or turn in a transcript, label included. A date that is text is as it was typed."""

    start: int
    end: int
    sender: Sender
    date: date | str | None = None
    recipients: str = ""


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
    # The cells of each row of a document's tables.
    rows: list[list[Span]] = field(default_factory=list)
    # A line that shows it to be a conversation, if its speakers could not be told apart.
    undivided_at: int | None = None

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
        return replace(self, text="".join(texts), exclusions=exclusions, messages=kept, page_starts=[], rows=[])

    @cached_property
    def _ordered(self) -> list[Exclusion]:
        return sorted(self.exclusions)

    @cached_property
    def visible(self) -> str:
        """The text with the reader's exclusions blanked, so that offsets stay the same."""
        return blanked(self.text, self._ordered)

    @cached_property
    def marked(self) -> str:
        """The visible text, with signs of what the reader knows about quotation."""
        pieces, done = [], 0
        for start, end, rule, _ in self._ordered:
            if rule in _MARKS and start >= done:
                line_ends = re.sub(r"[^\n]", " ", self.text[start:end])
                first = len(line_ends) - len(line_ends.lstrip("\n"))
                marked = line_ends[:first] + _MARKS[rule] + line_ends[first + 1 :]
                pieces += [self.visible[done:start], marked[: end - start]]
                done = end
        return "".join([*pieces, self.visible[done:]])


def blanked(text: str, ordered: Iterable[Exclusion]) -> str:
    pieces, done = [], 0
    for start, end, *_ in ordered:
        if end > done:
            pieces += [text[done:start], " " * (end - max(start, done))]
            done = end
    return "".join([*pieces, text[done:]])


def unix_lines(text: str) -> str:
    """Plain line ends and spaces. One character stands for another, so that offsets hold."""
    text = re.sub("[\r\v\f\x85\u2028\u2029]", "\n", text.replace("\r\n", " \n"))
    return re.sub("[\u00a0\u202f\ufeff\u200b]", " ", text)


class Builder:
    """Assembles an Extraction, piece by piece."""

    def __init__(self) -> None:
        self.length = 0
        self.messages: list[Message] = []
        self._rows: list[list[Span]] = []
        self._cells: list[Span] = []
        self._cell_start = 0
        # No exclusion runs across it, so that a message can be taken out with all its own.
        self._message_edge = 0
        self._pieces: list[str] = []
        self._exclusions: list[Exclusion] = []

    def add(self, text: str | None, rule: str | None = None) -> None:
        if not text:
            return
        start, self.length = self.length, self.length + len(text)
        self._pieces.append(text)
        if rule:
            last = self._exclusions[-1] if self._exclusions else None
            continues = last is not None and (last.end, last.rule) == (start, rule) and start != self._message_edge
            self._exclusions.append(Exclusion(self._exclusions.pop().start if continues else start, self.length, rule))

    def add_extraction(self, other: Extraction) -> None:
        done = 0
        for start, end, rule, _ in other.exclusions:
            self.add(other.text[done:start])
            self.add(other.text[start:end], rule)
            done = end
        self.add(other.text[done:])

    @contextmanager
    def message(self, sender: Sender, sent: date | str | None = None, recipients: str = "") -> Iterator[None]:
        start = self._message_edge = self.length
        yield
        self._message_edge = self.length
        self.messages.append(Message(start, self.length, sender, sent, recipients))

    def start_cell(self) -> None:
        self._cell_start = self.length

    def end_cell(self) -> None:
        self._cells.append((self._cell_start, self.length))
        self.start_cell()

    def end_row(self) -> None:
        self._rows.append(self._cells)
        self._cells = []

    def finish(self, format: str, encoding: str | None = None) -> Extraction:
        return Extraction(format, "".join(self._pieces), encoding, self._exclusions, self.messages, rows=self._rows)
