"""Choosing whose words: by speaker, date, page or passage."""

from collections.abc import Collection, Iterator, Sequence

from forensic_report.intake.case.sources import Source
from forensic_report.intake.readers.dates import Dates, clear_dates, resolve_dates
from forensic_report.intake.readers.extraction import Exclusion, Extraction, Message, Sender, Unreadable
from forensic_report.intake.readers.layouts.dividing import LABEL_THE_TURNS
from forensic_report.text.prose import listed


def choose_messages(extraction: Extraction, source: Source, senders: Collection[Sender]) -> list[Message]:
    if extraction.undivided_at:
        problem = "lines keep opening with a time stamp or a speaker's label, but whose words are whose is not clear"
        raise Unreadable(problem, LABEL_THE_TURNS, extraction.undivided_at)
    return [message for message in in_dates(extraction, source) if message.sender in senders]


def message_dates(extraction: Extraction, source: Source) -> Dates:
    """The date that each message's stands for. The source's own stands in for any that is missing or unclear."""
    stated = clear_dates([source.date], source.date_order)[source.date]
    own = clear_dates([None, *(message.date for message in extraction.messages)], source.date_order)
    return {written: found or stated for written, found in own.items()}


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


def choose_pages(extraction: Extraction, source: Source) -> list[tuple[int, int]]:
    starts = extraction.page_starts
    if source.pages and not starts:
        raise Unreadable("it has no fixed pages", "Choose the passage with 'starts_with' and 'ends_with'.")
    if any(page > len(starts) for page in source.pages):
        raise Unreadable(f"it has only {len(starts)} pages", "Correct 'pages'.")
    if scanned := [page for page in extraction.scanned_pages if page in source.pages or not source.pages]:
        which = (
            f"pages {listed(map(str, scanned), most=10)} are scans" if scanned[1:] else f"page {scanned[0]} is a scan"
        )
        raise Unreadable(which, "Have that transcribed, or choose the other pages with 'pages'.")
    edges = [*starts, len(extraction.text)]
    return [(edges[page - 1], edges[page]) for page in source.pages] or [(0, len(extraction.text))]


def all_but(spans: Sequence[tuple[int, int]], length: int) -> Iterator[Exclusion]:
    done = 0
    for start, end in [*spans, (length, length)]:
        if start > done:
            yield Exclusion(done, start, "not-selected")
        done = end
