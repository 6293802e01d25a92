"""Which senders are the person whose words are wanted."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from forensic_report.core.errors import suggest
from forensic_report.intake.case.sources import Source
from forensic_report.intake.readers.extraction import Extraction, Sender, Unreadable, plain_name
from forensic_report.intake.readers.layouts.dividing import LABEL_THE_TURNS
from forensic_report.text.prose import listed


def speakers(extraction: Extraction) -> Counter[str]:
    """Each as it can be given for `speaker`, with the number of their messages or turns."""
    sent = Counter(message.sender for message in extraction.messages)
    names = Counter[str]()
    for sender, count in sent.items():
        is_telling = "@" in sender.address or not sender.name
        names[sender.address if is_telling else sender.short_name or sender.name] += count
    return names


def senders_of(extractions: Iterable[Extraction]) -> set[Sender]:
    return {message.sender for extraction in extractions for message in extraction.messages}


def called(names: Iterable[str], senders: Collection[Sender]) -> set[Sender]:
    """Those with one of the names, and whoever else wrote from their addresses."""
    wanted = set(map(plain_name, names))
    named = {sender for sender in senders if sender.aliases & wanted}
    addresses = {sender.identity for sender in named if sender.address}
    return named | {sender for sender in senders if sender.identity in addresses}


def count_people(senders: Collection[Sender]) -> int:
    """A printed email may give only the name that another gives with an address."""
    addressed = {plain_name(sender.name) for sender in senders if sender.address}
    return len({sender.identity for sender in senders if sender.address or sender.identity not in addressed})


class WritersSenders:
    """All the senders in one writer's files, since a folder of emails is as much a mixture as a mailbox is."""

    def __init__(self, writer: str | None, names: Sequence[str], extractions: Sequence[Extraction]) -> None:
        self._writer, self._all = writer, senders_of(extractions)
        self._own = called([*names, *filter(None, [writer])], self._all)
        self._is_mixed = writer is not None and count_people(self._all) > 1

    def choose(self, extraction: Extraction, source_has_own: bool) -> set[Sender]:
        """Several people's words are never mixed by default."""
        senders = senders_of([extraction])
        if not senders or senders & self._own:
            return senders & self._own
        if count_people(senders) > 1:
            names = ", ".join(name for name, _ in speakers(extraction).most_common(8))
            prose = " or, if it is one person's text, set 'layout: prose'" if extraction.format == "transcript" else ""
            problem = f"this {extraction.format} holds the words of several people ({names})"
            raise Unreadable(problem, f"Choose a 'speaker' beside its 'path'{prose}.")
        if source_has_own:
            return set()
        sender = min(senders)
        remedy = f"Name {self._writer}'s own addresses or names as 'speaker' beside the 'path', or take the file out."
        if self._is_mixed:
            others = listed(sorted({str(each) for each in self._all - senders}) or ["others"], most=6)
            raise Unreadable(f"it is from {sender}, and {self._writer}'s files also hold the words of {others}", remedy)
        if (
            self._writer
            and _names(extraction.messages[0].recipients, self._writer)
            and not _names(str(sender), self._writer)
        ):
            raise Unreadable(f"it is given as {self._writer}'s, but its header says that it is from {sender}", remedy)
        return senders

    def has_own(self, extractions: Sequence[Extraction]) -> bool:
        return bool(senders_of(extractions) & self._own)


def is_named_otherwise(writer: str, sender: Sender) -> bool:
    return not any(_names(str(sender), word) for word in writer.split())


def _names(header: str, writer: str) -> bool:
    words = set(re.findall(r"[^\W\d_]+", header.casefold()))
    wanted = re.findall(r"[^\W\d_]+", writer.casefold())
    return bool(wanted) and words.issuperset(wanted)


def unknown_speaker(source: Source, extractions: Sequence[Extraction]) -> tuple[str, str] | None:
    """A misspelt name among several would otherwise lose that speaker's words without a sign."""
    senders = senders_of(extractions)
    for name in source.speaker:
        if not senders:
            why = "'layout: prose' says that it has none" if source.layout == "prose" else "no speakers were found"
            return f"'{name}' is not a speaker or sender there: {why}", LABEL_THE_TURNS
        if not called([name], senders):
            known = sorted({part.casefold() for sender in senders for part in sender if part})
            return f"'{name}' is not a speaker or sender there", suggest(name, known)
    return None
