"""What `check` prints."""

from collections.abc import Iterator

from forensic_report.core.records import Unavailable, attempt
from forensic_report.intake.checked_case import CheckedCase
from forensic_report.intake.exhibit import Exhibit
from forensic_report.intake.materials import Materials
from forensic_report.intake.selection import speakers
from forensic_report.jobs.analysis.caveats import caveats
from forensic_report.jobs.analysis.listing import number_sentences, tally_exclusions
from forensic_report.jobs.analysis.population import unlike_population
from forensic_report.methods.splits import divide, trial_length
from forensic_report.text.prose import counted, listed

_MOST_SHOWN = 400


def overview(checked: CheckedCase) -> Iterator[str]:
    materials = checked.materials
    yield f"{checked.case_file.case.title}\n\n{'words':>8} {'sentences':>10} {'kept':>5}  exhibit"
    for exhibit in materials.exhibits:
        yield from _summary(exhibit)
    for item in dict.fromkeys(materials.files.set_aside):
        yield f"Set aside: {item.file}, because {item.reason}."
    if population := materials.population:
        yield f"\nPopulation: {counted(len(population.texts), 'writer')} in {counted(len(population.files), 'file')}."
        if population.left_out:
            yield f"Left out as parties to the case: {listed(sorted(population.left_out), most=8)}."
    yield f"\nHabits: {', '.join(checked.case_file.case.habits)}"
    for caveat in caveats(checked.case_file.case, materials):
        yield f"\n{caveat.heading}. {caveat.text}"
    for file, reason in obstacles(materials).items():
        yield f"\nNo likelihood ratio will be given for {file}: {reason}."
    if checked.court.missing:
        yield f"\nThe report will be marked DRAFT until these are filled in ({checked.court.jurisdiction_title}):"
        yield from (f"  {name:26}{checked.court.entries[name].heading}" for name in checked.court.missing)
    yield "\nThe case can be run."


def obstacles(materials: Materials) -> dict[str, str]:
    """The questioned texts for which it is already clear that no ratio can be given, and why."""
    if materials.population:
        unlike = {materials.name(q.exhibit): unlike_population(q.exhibit, materials) for q in materials.questioned}
        return {file: found.reason for file, found in unlike.items() if found}
    parts = [divide([len(words) for e in own for words in e.word_lists]) for own in materials.known.values()]
    lengths = {materials.name(q.exhibit): attempt(trial_length, parts, len(q.own_words)) for q in materials.questioned}
    return {file: length.reason for file, length in lengths.items() if isinstance(length, Unavailable)}


def _summary(exhibit: Exhibit) -> Iterator[str]:
    document, extraction, dropped = exhibit.document, exhibit.extraction, tally_exclusions(exhibit)
    kept = 1 - sum(item.characters for item in dropped) / len(extraction.text)
    about = f"{exhibit.label} [{exhibit.writer or 'questioned'}; {extraction.format}]"
    yield f"{len(document.words):>8,} {len(document.sentences):>10,} {kept:>5.0%}  {about}"
    if extraction.messages:
        names = (f"{name} ({count:,})" for name, count in speakers(extraction).most_common())
        yield f"{'':29}used {len(exhibit.messages):,} of the messages or turns by {listed(names, most=6)}"
    for item in dropped:
        yield f"{'':29}dropped {counted(item.characters, 'character')} in {counted(item.spans, 'place')}: {item.rule}"


def exhibit_in_full(checked: CheckedCase, file: str) -> Iterator[str]:
    labels = {True: "[{} connective]", False: "[{} other]", None: ""}
    for exhibit in checked.materials.find(file, checked.case_file.path):
        yield f"== {exhibit.label} [{exhibit.writer or 'questioned'}]"
        entries = []
        for start, end, rule, reason in exhibit.excerpt.exclusions:
            shown = exhibit.extraction.text[start : min(end, start + _MOST_SHOWN)] + "…" * (end - start > _MOST_SHOWN)
            entries.append((start, f"- dropped {start}-{end}, {reason or rule}: {shown}"))
        for number, sentence in enumerate(number_sentences(exhibit, []), start=1):
            pieces = (
                piece.text + labels[piece.connective].format(n) for n, piece in enumerate(sentence.pieces, start=1)
            )
            entries.append((sentence.start, f"{number}. {''.join(pieces)}"))
        yield from (" ".join(line.split()) for _, line in sorted(entries))
