"""Choosing whose words: by speaker, date, page or passage."""

from collections import Counter
from collections.abc import Iterator, Sequence

from forensic_report.core.errors import suggest
from forensic_report.intake.case.sources import Source
from forensic_report.intake.readers.dates import resolve_dates
from forensic_report.intake.readers.extraction import Exclusion, Extraction, Message, Sender, Unreadable


def speakers(extraction: Extraction) -> Counter[str]:
    return Counter(message.sender.address or message.sender.name for message in extraction.messages)


def choose_messages(extraction: Extraction, source: Source, writer: str | None) -> list[Message]:
    """With no speaker named, a known writer's own name is tried. Several people's words are never mixed by default."""
    named = source.speaker or ([writer] if writer else [])
    wanted = {alias for name in named for alias in Sender(name).aliases}
    senders = {message.sender for message in extraction.messages}
    chosen = {sender for sender in senders if sender.aliases & wanted}
    if not source.speaker:
        people = {(sender.address or sender.name).casefold() for sender in senders}
        if len(people) > 1 and not chosen:
            listed = ", ".join(name for name, _ in speakers(extraction).most_common(8))
            remedy = "Choose a 'speaker' beside its 'path' or, if it is one person's text, set 'layout' to prose."
            raise Unreadable(f"this {extraction.format} holds the words of several people ({listed})", remedy)
        chosen = chosen or senders
    return [message for message in in_dates(extraction, source) if message.sender in chosen]


def in_dates(extraction: Extraction, source: Source) -> list[Message]:
    if not (source.since or source.until):
        return extraction.messages
    dates = resolve_dates([message.date for message in extraction.messages], source.date_order)
    if not any(dates):
        raise Unreadable("it has no dates to choose by", "Remove 'since' and 'until', or name the date column.")
    return [
        message
        for message, sent in zip(extraction.messages, dates, strict=True)
        if sent and (source.since or sent) <= sent <= (source.until or sent)
    ]


def unknown_speaker(source: Source, extractions: Sequence[Extraction]) -> tuple[str, str] | None:
    """A misspelt name among several would otherwise lose that speaker's words without a sign."""
    senders = {message.sender for extraction in extractions for message in extraction.messages}
    aliases = {alias for sender in senders for alias in sender.aliases}
    for name in source.speaker:
        if not Sender(name).aliases & aliases:
            known = sorted({part.casefold() for sender in senders for part in sender if part})
            remedy = suggest(name, known) if known else "No speakers were found: add 'layout: transcript' if it is one."
            return f"'{name}' is not a speaker or sender there", remedy
    return None


def choose_pages(extraction: Extraction, source: Source) -> list[tuple[int, int]]:
    starts = extraction.page_starts
    if source.pages and not starts:
        raise Unreadable("it has no fixed pages", "Choose the passage with 'starts_with' and 'ends_with'.")
    if any(page > len(starts) for page in source.pages):
        raise Unreadable(f"it has only {len(starts)} pages", "Correct 'pages'.")
    if scanned := [page for page in extraction.scanned_pages if page in source.pages or not source.pages]:
        remedy = "Have it transcribed, or choose the other pages with 'pages'."
        raise Unreadable(f"page {scanned[0]} is a scan with no text", remedy)
    edges = [*starts, len(extraction.text)]
    return [(edges[page - 1], edges[page]) for page in source.pages] or [(0, len(extraction.text))]


def all_but(spans: Sequence[tuple[int, int]], length: int) -> Iterator[Exclusion]:
    done = 0
    for start, end in [*spans, (length, length)]:
        if start > done:
            yield Exclusion(done, start, "not-selected")
        done = end
