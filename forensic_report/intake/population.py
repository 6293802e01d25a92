"""Other writers of the same kind of text: a folder of them, or the senders in a mailbox, chat or table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from forensic_report.intake import exclusions, selection
from forensic_report.intake.case.sources import Source
from forensic_report.intake.excerpt import take_out
from forensic_report.intake.exhibit import Exhibit, document_starts, prepare
from forensic_report.intake.files import CaseFiles
from forensic_report.intake.readers.extraction import Exclusion, Extraction, Message, Sender
from forensic_report.intake.readers.reading import RawFile, naming_file

# More than this by one writer, about 20,000 words, adds time and no information.
MOST_CHARACTERS_EACH = 120_000
MOST_WRITERS = 1_000


@dataclass
class Population:
    texts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    files: list[str] = field(default_factory=list)
    # Senders who are parties to the case.
    left_out: set[str] = field(default_factory=set)
    # For each rule, the length of every span that it excluded.
    excluded: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    # Each source, with the format of each of its files.
    origins: list[tuple[Source, str]] = field(default_factory=list)
    _characters: dict[str, int] = field(default_factory=lambda: defaultdict(int))

    def add(self, writer: str, texts: Sequence[str], excluded: Sequence[Exclusion]) -> None:
        for text in (text for text in texts if any(map(str.isalnum, text))):
            if not self.is_full(writer):
                self.texts[writer].append(text.strip())
                self._characters[writer] += len(text)
        for exclusion in excluded:
            self.excluded[exclusion.rule].append(exclusion.end - exclusion.start)

    def is_full(self, writer: str) -> bool:
        return self._characters[writer] >= MOST_CHARACTERS_EACH

    def keep_the_fullest(self) -> None:
        fullest = sorted(self.texts, key=lambda writer: (-self._characters[writer], writer))[:MOST_WRITERS]
        self.texts = {writer: self.texts[writer] for writer in sorted(fullest)}


def read_population(files: CaseFiles, sources: Sequence[Source], parties: Sequence[Exhibit], where: str) -> Population:
    population, aliases = Population(), _aliases(parties)
    party_files = {exhibit.file for exhibit in parties}
    for source in sources:
        for file, raw, extraction in files.open(source, where):
            writer = _writer_by_place(file, files.find(source.path).root)
            population.files.append(file)
            population.origins.append((source, extraction.format))
            if extraction.messages:
                _split_by_sender(population, file, raw, extraction, source, aliases)
            elif file in party_files or Sender(writer).aliases & aliases:
                population.left_out.add(writer)
            else:
                exhibit = prepare(file, raw, extraction, writer, source, where, "sentences")
                population.add(writer, [exhibit.excerpt.text], exhibit.excerpt.exclusions)
    population.keep_the_fullest()
    return population


def _aliases(parties: Sequence[Exhibit]) -> set[str]:
    """The known writers' names, and every name or address that sent a known or questioned message."""
    senders = {message.sender for exhibit in parties for message in exhibit.messages}
    senders |= {Sender(exhibit.writer) for exhibit in parties if exhibit.writer}
    return {alias for sender in senders for alias in sender.aliases}


def _writer_by_place(file: str, root: str) -> str:
    """A writer is a file or subfolder of the named folder, or of the fixed part of a glob."""
    first, *deeper = file.removeprefix(root + "/").split("/")
    return first if deeper else Path(first).stem


def _split_by_sender(
    population: Population, file: str, raw: RawFile, extraction: Extraction, source: Source, parties: set[str]
) -> None:
    with naming_file(raw.path):
        messages = selection.in_dates(extraction, source)
    wanted = {alias for name in source.speaker for alias in Sender(name).aliases}
    senders = {message.sender for message in messages}
    # One person may write from an address under several names.
    parties = parties | {sender.address for sender in senders if sender.address and sender.aliases & parties}
    by_writer = defaultdict(list)
    for message in messages:
        by_writer[message.sender].append(message)
    grouped: dict[str, list[Message]] = defaultdict(list)
    for sender, own in by_writer.items():
        if sender.aliases & parties:
            population.left_out.add(str(sender))
        elif str(sender) and (sender.aliases & wanted or not wanted):
            # "A" in one transcript is not the "A" of another.
            name = f"{sender} in {file}" if extraction.format == "transcript" else sender.address or sender.name
            grouped[name.casefold()] += own
    for writer, own in grouped.items():
        _add_messages(population, writer, extraction, sorted(own), source)


def _add_messages(
    population: Population, writer: str, extraction: Extraction, messages: list[Message], source: Source
) -> None:
    if population.is_full(writer):
        return
    part = extraction.only(messages, most_characters=10 * MOST_CHARACTERS_EACH)
    found = [*part.exclusions, *exclusions.automatic(part, [(m.start, m.end) for m in part.messages])]
    standing, _ = exclusions.overrule(found, source, part.text)
    excerpt = take_out(part, [*standing, *exclusions.by_expert(part, source.exclude, "population", writer)])
    population.add(writer, excerpt.split(document_starts(part, part.messages)), excerpt.exclusions)
