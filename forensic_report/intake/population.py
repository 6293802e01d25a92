"""Other writers of the same kind of text: a folder or zip of them, or the senders in a mailbox, chat or table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from forensic_report.intake import exclusions, selection
from forensic_report.intake.case.sources import Source
from forensic_report.intake.excerpt import take_out
from forensic_report.intake.exhibit import Exhibit, dated_texts, prepare
from forensic_report.intake.files import CaseFiles
from forensic_report.intake.population_writers import people, placed, writers_by_place
from forensic_report.intake.readers.extraction import Exclusion, Extraction, Sender
from forensic_report.intake.readers.reading import RawFile, naming_file
from forensic_report.intake.senders import called, senders_of
from forensic_report.text.overlap import RUN_WORDS

# More than this by one writer, about 20,000 words, adds time and no information.
MOST_CHARACTERS_EACH = 120_000
MOST_WRITERS = 1_000


@dataclass
class Population:
    texts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    # The date of each text, where it is clear.
    dates: dict[str, list[date | None]] = field(default_factory=lambda: defaultdict(list))
    # As the case file names them: a zip is one.
    files: list[str] = field(default_factory=list)
    # Senders who are parties to the case.
    left_out: set[str] = field(default_factory=set)
    # For each rule, the length of every span that it excluded.
    excluded: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    # Each source, with the format of each of its files.
    origins: list[tuple[Source, str]] = field(default_factory=list)
    _characters: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    _seen: set[str] = field(default_factory=set)

    def add(self, writer: str, texts: Iterable[tuple[str, date | None]], excluded: Sequence[Exclusion]) -> None:
        for text, written in texts:
            if self.is_full(writer):
                break
            words = text.casefold().split()
            if len(words) >= RUN_WORDS and " ".join(words) in self._seen:
                self.excluded["duplicate-message"].append(len(text))
                continue
            self._seen.add(" ".join(words))
            self.texts[writer].append(text.strip())
            self.dates[writer].append(written)
            self._characters[writer] += len(text)
        for exclusion in excluded:
            self.excluded[exclusion.rule].append(exclusion.end - exclusion.start)

    def is_full(self, writer: str) -> bool:
        return self._characters[writer] >= MOST_CHARACTERS_EACH

    def keep_the_fullest(self) -> None:
        fullest = sorted(sorted(self.texts, key=lambda writer: (-self._characters[writer], writer))[:MOST_WRITERS])
        self.texts = {writer: self.texts[writer] for writer in fullest}
        self.dates = {writer: self.dates[writer] for writer in fullest}


class _File(NamedTuple):
    """`place` is the writer whom its folder or name stands for."""

    name: str
    raw: RawFile
    extraction: Extraction
    source: Source
    place: str

    def writer_of(self, sender: Sender) -> Sender:
        return placed(sender, self.extraction.format, self.place)


def read_population(files: CaseFiles, sources: Sequence[Source], parties: Sequence[Exhibit], where: str) -> Population:
    population, aliases = Population(), _aliases(parties)
    opened = list(_open(files, sources, population, where))
    person = people({file.writer_of(sender) for file in opened for sender in senders_of([file.extraction])})
    party_files = {exhibit.raw.sha256 for exhibit in parties}
    party_people = {name for sender, name in person.items() if sender.aliases & aliases}
    # Whoever holds one of the case's documents may be a party under another name.
    holders = {file.place for file in opened if file.raw.sha256 in party_files and not file.extraction.messages}
    for file in opened:
        is_partys = file.place in holders or bool(Sender(file.place).aliases & aliases)
        if file.extraction.messages:
            # A label such as "A" stands for a party only in a party's own file or folder.
            own = {s for s in senders_of([file.extraction]) if s.aliases & aliases and file.raw.sha256 in party_files}
            own |= {s for s in senders_of([file.extraction]) if is_partys and file.writer_of(s) != s}
            _split_by_sender(population, file, person, {person[file.writer_of(s)] for s in own} | party_people)
        elif is_partys:
            population.left_out.add(file.place)
        elif file.extraction.undivided_at:
            files.put_aside(file.name, "it reads as a conversation whose speakers cannot be told apart")
        else:
            exhibit = prepare(file.name, file.raw, file.extraction, file.place, file.source, where, "sentences")
            population.add(file.place, zip(exhibit.texts, exhibit.dates, strict=True), exhibit.excerpt.exclusions)
    population.keep_the_fullest()
    return population


def _open(files: CaseFiles, sources: Sequence[Source], population: Population, where: str) -> Iterator[_File]:
    opened = [list(files.open(source, where, unzip=True)) for source in sources]
    # One person's files may be listed as separate sources.
    by_root: dict[str, list[str]] = defaultdict(list)
    for source, own in zip(sources, opened, strict=True):
        root, names, _ = files.find(source.path)
        population.files += names
        is_one_zip = len(names) == 1 and own[0][0] != names[0]
        by_root[names[0] if is_one_zip else root] += [name for name, *_ in own]
    place = {name: writer for root, names in by_root.items() for name, writer in writers_by_place(names, root).items()}
    first_copies: dict[tuple[str, str], str] = {}
    for source, own in zip(sources, opened, strict=True):
        for name, raw, extraction in own:
            if not (original := first_copies.get((raw.sha256, source.selection))):
                first_copies[raw.sha256, source.selection] = name
                population.origins.append((source, extraction.format))
                yield _File(name, raw, extraction, source, place[name])
            elif original != name:
                files.put_aside(name, f"it repeats {original}")


def _aliases(parties: Sequence[Exhibit]) -> set[str]:
    """The known writers' names, and every name or address that sent a known or questioned message."""
    senders = {message.sender for exhibit in parties for message in exhibit.messages}
    senders |= {Sender(exhibit.writer) for exhibit in parties if exhibit.writer}
    return {alias for sender in senders for alias in sender.aliases}


def _split_by_sender(population: Population, file: _File, person: dict[Sender, str], parties: set[str]) -> None:
    with naming_file(file.raw.path):
        messages = selection.in_dates(file.extraction, file.source)
    senders = {message.sender for message in messages}
    wanted = called(file.source.speaker, senders) if file.source.speaker else senders
    writers = {sender: person[file.writer_of(sender)] for sender in senders}
    population.left_out |= {str(sender) for sender in senders if writers[sender] in parties}
    by_writer = defaultdict(list)
    for message in messages:
        if message.sender in wanted and (writer := writers[message.sender]) and writer not in parties:
            by_writer[writer].append(message)
    dates = selection.message_dates(file.extraction, file.source)
    for writer, own in by_writer.items():
        if not population.is_full(writer):
            part = file.extraction.only(own, most_characters=10 * MOST_CHARACTERS_EACH)
            found = [*part.exclusions, *exclusions.automatic(part, [message[:2] for message in part.messages])]
            standing, _ = exclusions.overrule(found, file.source, part.text)
            excerpt = take_out(
                part, [*standing, *exclusions.by_expert(part, file.source.exclude, "population", writer)]
            )
            population.add(writer, dated_texts(part, part.messages, excerpt, dates), excerpt.exclusions)
