"""Everything that a case gives to be analysed."""

from collections.abc import Iterator
from dataclasses import dataclass

from forensic_report.core.errors import InputError, suggest
from forensic_report.intake.case.loading import CaseFile
from forensic_report.intake.case.sources import Source
from forensic_report.intake.copies import KnownWording, Overlap, require_separate_parts
from forensic_report.intake.exhibit import Exhibit, prepare
from forensic_report.intake.files import CaseFiles
from forensic_report.intake.population import Population, read_population
from forensic_report.intake.quotes import find_all, not_found
from forensic_report.intake.readers.reading import naming_file
from forensic_report.intake.readers.store import Store, normal_name
from forensic_report.intake.senders import WritersSenders, called, senders_of, unknown_speaker
from forensic_report.text.punctuation import classify_marks
from forensic_report.text.sentences import Unit

# The report prints every questioned sentence, and charts every text.
MOST_QUESTIONED_TEXTS = 100
MOST_QUESTIONED_WORDS = 200_000


@dataclass
class Materials:
    questioned: list[Overlap]
    wording: KnownWording
    population: Population | None
    files: CaseFiles

    @property
    def known(self) -> dict[str, list[Exhibit]]:
        by_writer: dict[str, list[Exhibit]] = {}
        for overlap in self.wording.kept:
            by_writer.setdefault(overlap.exhibit.writer or "", []).append(overlap.exhibit)
        return by_writer

    @property
    def exhibits(self) -> list[Exhibit]:
        return [overlap.exhibit for overlap in (*self.questioned, *self.wording.kept)]

    def name(self, questioned: Exhibit) -> str:
        """The file, unless another questioned text is part of the same one."""
        shares_file = sum(other.exhibit.file == questioned.file for other in self.questioned) > 1
        return questioned.label if shares_file else questioned.file

    def find(self, name: str, where: object) -> list[Exhibit]:
        """The exhibits that are all or part of a file, or the one with that label."""
        file = normal_name(name)
        if found := [exhibit for exhibit in self.exhibits if file == exhibit.file or name == exhibit.label]:
            return found
        raise InputError(
            where, f"'{name}' is not an exhibit of this case", suggest(file, {e.file: 0 for e in self.exhibits})
        )


def read_materials(case_file: CaseFile, store: Store) -> Materials:
    case, files, wording = case_file.case, CaseFiles(store), KnownWording()
    questioned = list(_read(case_file, files, None, case.questioned))
    words = sum(len(exhibit.document.words) for exhibit in questioned)
    if len(questioned) > MOST_QUESTIONED_TEXTS or words > MOST_QUESTIONED_WORDS:
        problem = f"the limit is {MOST_QUESTIONED_TEXTS} questioned texts and {MOST_QUESTIONED_WORDS:,} words in all"
        raise InputError(case_file.where("questioned"), problem, "Divide them between several cases.")
    # In name order, so that the order of a writer's entries moves no figure.
    by_writer = (_read(case_file, files, writer, sources) for writer, sources in case.known.items())
    known = [exhibit for own in by_writer for exhibit in sorted(own, key=lambda exhibit: exhibit.label)]
    require_separate_parts(questioned + known)
    for exhibit in known:
        if original := wording.admit(exhibit):
            files.put_aside(exhibit.label, f"it repeats {original.label}")
    materials = Materials([wording.compare(exhibit) for exhibit in questioned], wording, None, files)
    if case.population:
        materials.population = read_population(
            files, case.population, questioned + known, case_file.where("population")
        )
    _apply_punctuation_rulings(case_file, materials)
    return materials


def _read(case_file: CaseFile, files: CaseFiles, writer: str | None, sources: list[Source]) -> Iterator[Exhibit]:
    seen: set[str] = set()
    places = [case_file.where(*(("known", writer) if writer else ("questioned",)), n) for n in range(len(sources))]
    unchosen = [
        extraction
        for source, where in zip(sources, places, strict=True)
        for *_, extraction in files.open(source, where)
        if not source.speaker
    ]
    among = WritersSenders(writer, [name for source in sources if writer for name in source.speaker], unchosen)
    for source, where in zip(sources, places, strict=True):
        exhibits = prepare_source(files, source, writer, where, case_file.case.unit, among)
        has_words = any(exhibit.document.words for exhibit in exhibits)
        for exhibit in exhibits:
            if not exhibit.document.words:
                _put_aside_wordless(exhibit, files, others_have_words=has_words)
            elif exhibit.label not in seen:
                seen.add(exhibit.label)
                yield exhibit
            elif source.exclude or source.keep or source.corrections:
                remedy = "Put this entry before the one that also names the file."
                raise InputError(where, f"{exhibit.file} is already listed, without these changes", remedy)


def prepare_source(
    files: CaseFiles, source: Source, writer: str | None, where: str, unit: Unit, among: WritersSenders | None = None
) -> list[Exhibit]:
    """`among` holds the senders in all the writer's sources, if there are others."""
    opened = list(files.open(source, where))
    extractions = [extraction for *_, extraction in opened]
    if unknown := unknown_speaker(source, extractions):
        raise InputError(where, *unknown)
    among = among or WritersSenders(writer, [], extractions)
    named, has_own, exhibits = called(source.speaker, senders_of(extractions)), among.has_own(extractions), []
    for file, raw, extraction in opened:
        with naming_file(raw.path):
            senders = named or among.choose(extraction, has_own)
        exhibits.append(prepare(file, raw, extraction, writer, source, where, unit, senders))
    _require_quotes_found(source, exhibits, where)
    return exhibits


def _put_aside_wordless(exhibit: Exhibit, files: CaseFiles, others_have_words: bool) -> None:
    if not any(map(str.isalnum, exhibit.extraction.text)):
        raise InputError(exhibit.raw.path, "the exhibit is empty: it holds no words", "Add its text, or remove it.")
    if not others_have_words:
        rules = ", ".join(dict.fromkeys(exclusion.rule for exclusion in exhibit.excerpt.exclusions))
        remedy = "Check the speaker and dates, or overrule an exclusion with 'keep'."
        raise InputError(exhibit.raw.path, f"no words are left once these are excluded: {rules}", remedy)
    senders = senders_of([exhibit.extraction])
    if len(senders) == 1 and not exhibit.messages and not (exhibit.source.since or exhibit.source.until):
        files.put_aside(exhibit.file, f"it is from {senders.pop()}")
    else:
        files.put_aside(exhibit.file, "no words by the chosen writer are left in it")


def _require_quotes_found(source: Source, exhibits: list[Exhibit], where: str) -> None:
    """These may be missing from some of a source's files, but a mistyped one is missing from all."""
    for quote in (*(kept.text for kept in source.keep), *(item.text for item in source.exclude if item.every)):
        if quote and not any(find_all(quote, exhibit.extraction.text) for exhibit in exhibits):
            raise not_found(quote, where, source.path)


def _apply_punctuation_rulings(case_file: CaseFile, materials: Materials) -> None:
    for number, ruling in enumerate(case_file.case.punctuation):
        where, place = case_file.where("punctuation", number), (ruling.sentence, ruling.mark)
        exhibit, *others = materials.find(ruling.file, where)
        if others:
            raise InputError(
                where, f"several exhibits are parts of {ruling.file}", f"Name one, as in '{exhibit.label}'."
            )
        if place not in {mark[:2] for mark in classify_marks(exhibit.document, {})}:
            raise InputError(
                where,
                f"sentence {ruling.sentence} of {ruling.file} has no mark {ruling.mark}",
                "`forensic-report check CASE --show FILE` numbers every sentence and mark.",
            )
        exhibit.rulings[place] = ruling.connective
