"""Mock cases cut from a population's own texts, at the lengths of a real one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from forensic_report.core.records import Array
from forensic_report.engine.models.cohort import Cohort
from forensic_report.engine.models.passage import Passage
from forensic_report.engine.models.reference import Reference
from forensic_report.engine.models.traits import measure_traits
from forensic_report.findings.engine import TrialDesign
from forensic_report.methods.splits import gather
from forensic_report.text.alignment import align

FEWEST_WRITERS = 10
SMALLEST_WRITER = 300
LONGEST_QUESTIONED = 2000
LONGEST_KNOWN = 10_000
_LARGEST_COHORT = 100
_MOST_ROUNDS = 6
_FEWEST_ROUNDS = 2
_SAMPLES_WANTED = 400
# The share of the wanted length that is accepted: for questioned and for known text.
_ENOUGH_QUESTIONED = 0.85
_ENOUGH_KNOWN = 0.7


@dataclass(frozen=True)
class Lengths:
    known: int
    questioned: int


@dataclass(frozen=True)
class Sample:
    questioned: Passage
    known_words: int
    shares_a_text: bool
    questioned_traits: Array
    known_traits: Array


@dataclass(frozen=True)
class Round:
    """One mock case from each of some writers."""

    writers: list[int]
    samples: list[Sample]
    cohort: Cohort


def describe_design(rounds: Sequence[Round]) -> TrialDesign:
    samples = [sample for one in rounds for sample in one.samples]
    return TrialDesign(
        writers=len({writer for one in rounds for writer in one.writers}),
        samples=len(samples),
        questioned_words=round(np.mean([sample.questioned.size for sample in samples])),
        known_words=round(np.mean([sample.known_words for sample in samples])),
        samples_sharing_a_text=sum(sample.shares_a_text for sample in samples),
    )


def trial_lengths(writer_sizes: Sequence[int], known_words: int, questioned_words: int) -> Lengths:
    """The case's lengths to the nearest tenth of a decade, or what half the writers can supply."""
    supply = sorted(writer_sizes, reverse=True)[max(FEWEST_WRITERS, len(writer_sizes) // 2) - 1]
    known, questioned = _rounded(min(known_words, LONGEST_KNOWN)), _rounded(questioned_words)
    questioned = min(questioned, LONGEST_QUESTIONED, max(supply * 2 // 5, supply - known))
    return Lengths(min(known, supply - questioned), questioned)


def draw_rounds(writers: Sequence[Sequence[Passage]], reference: Reference, lengths: Lengths) -> list[Round]:
    """Rounds that follow one another have the same writers, until each has had all its turns."""
    needed = lengths.questioned + _ENOUGH_KNOWN * lengths.known
    able = [writer for writer, texts in enumerate(writers) if sum(text.size for text in texts) >= needed]
    turns = int(np.clip(-(-_SAMPLES_WANTED // len(able)), _FEWEST_ROUNDS, _MOST_ROUNDS))
    rounds = []
    for members in np.array_split(able, -(-len(able) // _LARGEST_COHORT)):
        shares = reference.shares(members)
        for turn in range(turns):
            drawn = [_draw(writers[writer], lengths, turn, turns) for writer in members]
            samples = [_describe(reference, writer, *parts) for writer, parts in zip(members, drawn, strict=True)]
            questioned = [sample.questioned.tally for sample in samples]
            cohort = Cohort(reference, shares, questioned, [known.tally for _, known, _ in drawn])
            rounds.append(Round(members.tolist(), samples, cohort))
    return rounds


def _rounded(words: int) -> int:
    return round(10 ** (round(10 * np.log10(words)) / 10))


def _draw(texts: Sequence[Passage], lengths: Lengths, turn: int, turns: int) -> tuple[Passage, Passage, bool]:
    """A questioned sample, and known text from other documents wherever the writer has enough of them."""
    groups = gather([text.size for text in texts], int(_ENOUGH_QUESTIONED * lengths.questioned))
    visit, index = divmod(turn * max(1, len(groups) // turns), len(groups))
    group, visits = groups[index], -(-turns // len(groups))
    source = Passage.join([texts[text] for text in group])
    start = max(source.size - lengths.questioned, 0) * visit // max(visits - 1, 1)
    questioned = source.cut(start, start + lengths.questioned)
    others = [texts[text] for text in np.roll(range(len(texts)), -group[-1]) if text not in group]
    shares_a_text = sum(text.size for text in others) < lengths.known / 2
    if shares_a_text:
        others += [source.cut(start + lengths.questioned, source.size), source.cut(0, start)]
    known = Passage.join(others).cut(0, lengths.known)
    # Shared wording comes out, as it does in the case, unless too little would be left to score.
    fresh = questioned.without(run.questioned_range for run in align(questioned.words, [known.words]))
    return fresh if 2 * fresh.size > questioned.size else questioned, known, shares_a_text


def _describe(reference: Reference, writer: int, questioned: Passage, known: Passage, shares_a_text: bool) -> Sample:
    traits = (measure_traits(passage, reference, writer) for passage in (questioned, known))
    return Sample(questioned, known.size, shares_a_text, *traits)
