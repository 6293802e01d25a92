"""One exhibit: a file, the part of it that was chosen, and the words that remain."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import accumulate, pairwise

from forensic_report.core.errors import InputError
from forensic_report.intake import exclusions, selection
from forensic_report.intake.case.sources import Source
from forensic_report.intake.excerpt import Excerpt, take_out
from forensic_report.intake.quotes import find_once
from forensic_report.intake.readers.dates import Dates
from forensic_report.intake.readers.extraction import Exclusion, Extraction, Message, Sender
from forensic_report.intake.readers.reading import RawFile, naming_file
from forensic_report.intake.senders import senders_of
from forensic_report.text.document import Correction, Document
from forensic_report.text.punctuation import Mark, classify_marks
from forensic_report.text.sentences import Unit

# About 1.5 million words.
MOST_CHARACTERS = 10_000_000


@dataclass
class Exhibit:
    file: str
    raw: RawFile
    writer: str | None
    source: Source
    extraction: Extraction
    messages: list[Message]
    excerpt: Excerpt
    overruled: list[Exclusion]
    document: Document
    rulings: dict[tuple[int, int], bool] = field(default_factory=dict)

    @property
    def label(self) -> str:
        """Tells apart two exhibits that are parts of one file."""
        return f"{self.file} ({self.source.selection})" if self.source.selection else self.file

    def restoring(self, undone: Collection[Exclusion]) -> "Exhibit":
        """The same exhibit without some of its exclusions."""
        excerpt = take_out(self.extraction, (e for e in self.excerpt.exclusions if e not in undone))
        return replace(self, excerpt=excerpt, document=Document(excerpt.text))

    @cached_property
    def marks(self) -> list[Mark]:
        return classify_marks(self.document, self.rulings)

    @cached_property
    def texts(self) -> list[str]:
        """The separate documents in it, for holding out: each email or row, each day of a chat, or else the whole."""
        return [text for text, _ in self._dated_texts]

    @cached_property
    def dates(self) -> list[date | None]:
        """The date of each of `texts`, where it is clear: the message's own, or else the source's."""
        return [written for _, written in self._dated_texts]

    @cached_property
    def _dated_texts(self) -> list[tuple[str, date | None]]:
        dates = selection.message_dates(self.extraction, self.source)
        return dated_texts(self.extraction, self.messages, self.excerpt, dates)

    @cached_property
    def text_offsets(self) -> list[int]:
        """Where each of `texts` begins in the document. What lies between them and has no word goes with the first."""
        starts = [first.start for first in _first_messages(self.extraction, self.messages)]
        offsets = accumulate(map(len, parts := self.excerpt.split(starts)), initial=0)
        worded = [offset for offset, part in zip(offsets, parts, strict=False) if any(map(str.isalnum, part))]
        return [0, *worded[1:]] if worded else []


def dated_texts(
    extraction: Extraction, messages: list[Message], excerpt: Excerpt, dates: Dates
) -> list[tuple[str, date | None]]:
    firsts = _first_messages(extraction, messages)
    texts = excerpt.split([first.start for first in firsts])
    written = [dates[first.date] for first in firsts] or [dates[None]]
    return [(text, day) for text, day in zip(texts, written, strict=True) if any(map(str.isalnum, text))]


def _first_messages(extraction: Extraction, messages: list[Message]) -> list[Message]:
    """The message that begins each separate document."""
    if extraction.format == "transcript":
        return messages[:1]
    by_day = extraction.format == "chat"
    return messages[:1] + [later for earlier, later in pairwise(messages) if not by_day or later.date != earlier.date]


def prepare(
    file: str,
    raw: RawFile,
    extraction: Extraction,
    writer: str | None,
    source: Source,
    where: str,
    unit: Unit,
    senders: Collection[Sender] | None = None,
) -> Exhibit:
    """`senders` are those whose messages count: by default, all."""
    length = len(extraction.text)
    with naming_file(raw.path):
        messages = selection.choose_messages(
            extraction, source, senders_of([extraction]) if senders is None else senders
        )
        pages = selection.choose_pages(extraction, source)
    whole = not (extraction.messages or source.speaker)
    regions = [(0, length)] if whole else [(message.start, message.end) for message in messages]
    if sum(end - start for start, end in regions) > 10 * MOST_CHARACTERS:
        raise _too_long(raw)
    chosen = [regions, pages, [exclusions.passage(extraction, source.starts_with, source.ends_with, where, file)]]
    found = [*extraction.exclusions, *exclusions.automatic(extraction, regions)]
    standing, overruled = exclusions.overrule(found, source, extraction.text)
    standing += [unchosen for spans in chosen for unchosen in selection.all_but(spans, length)]
    excerpt = take_out(extraction, [*standing, *exclusions.by_expert(extraction, source.exclude, where, file)])
    if len(excerpt.text) > MOST_CHARACTERS:
        raise _too_long(raw)
    document = Document(excerpt.text, unit, list(_corrections(source, excerpt.text, where, file)))
    overruled = [e for e in overruled if excerpt.offset_of(e.start) < excerpt.offset_of(e.end)]
    return Exhibit(file, raw, writer, source, extraction, messages, excerpt, overruled, document)


def _too_long(raw: RawFile) -> InputError:
    problem = f"the chosen text is longer than the limit of {MOST_CHARACTERS:,} characters"
    return InputError(raw.path, problem, "Choose less of it, by date, page or passage.")


def _corrections(source: Source, text: str, where: str, file: str) -> Iterator[tuple[Correction, int]]:
    for correction in source.corrections:
        yield correction.kind, find_once(correction.quote, text, where, f"the analysed text of {file}")[0]
