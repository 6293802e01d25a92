"""Mock cases cut from a writer's own texts, at the lengths of a real one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from forensic_report.engine.background import Figures
from forensic_report.engine.encoder import SUBJECT
from forensic_report.engine.formulas import without_formulas
from forensic_report.engine.limits import FEWEST_WRITERS
from forensic_report.engine.samples import Sample, Writer, joined
from forensic_report.methods.splits import gather

LONGEST_QUESTIONED = 2000
# The share of the wanted length that is accepted: for questioned and for known text.
ENOUGH_QUESTIONED = 0.85
ENOUGH_KNOWN = 0.7


class Lengths(NamedTuple):
    known: int
    questioned: int

    def suits(self, writer: Writer) -> bool:
        return writer.whole.words >= self.questioned + ENOUGH_KNOWN * self.known and len(writer.whole.sentences) > 1


class MockCase(NamedTuple):
    questioned: Sample
    known: Writer
    shares_a_text: bool


def trial_lengths(writer_sizes: Sequence[int], known_words: int, questioned_words: int) -> Lengths:
    """The case's lengths to the nearest tenth of a decade, or what half the writers can supply."""
    supply = sorted(writer_sizes, reverse=True)[max(FEWEST_WRITERS, len(writer_sizes) // 2) - 1]
    known, questioned = _rounded(known_words), _rounded(questioned_words)
    questioned = min(questioned, LONGEST_QUESTIONED, max(supply * 2 // 5, supply - known))
    return Lengths(min(known, supply - questioned), questioned)


def in_order_of_drift(writer: Writer, figures: Figures) -> Writer:
    """Without dates, the order of time is stood in for by the line along which the documents' subjects differ most.

    Mock cases would otherwise be easier than real ones, whose texts are seldom written together.
    """
    if writer.are_dated or len(writer.documents) < 3:
        return writer
    sums = np.array([document.sums[SUBJECT] for document in writer.documents])
    offsets = (sums[:, :-1] - sums[:, -1:] * writer.whole.mean_vector(SUBJECT)) / np.sqrt(sums[:, -1:].clip(1))
    offsets /= np.split(figures.spread, 2)[SUBJECT]
    along = np.linalg.eigh(offsets @ offsets.T)[1][:, -1]
    along *= np.sign(along[np.abs(along).argmax()])
    return Writer(writer.documents[number].sentences for number in np.argsort(along.round(5), kind="stable"))


def draw(writer: Writer, lengths: Lengths, turn: int) -> MockCase:
    """Questioned text from each end of the writer's documents by turns, and known text from as far from it as can be.

    Documents are in order of time where that is known, so the two are as far apart as a case's usually are.
    """
    documents = writer.documents[:: -1 if turn % 2 else 1]
    groups = gather([document.words for document in documents], int(ENOUGH_QUESTIONED * lengths.questioned))
    visit, index = divmod(turn // 2, len(groups))
    group = groups[index]
    source = joined([documents[number] for number in group])
    pieces = source.pieces(max(source.words // lengths.questioned, 1))
    questioned = pieces[(2 * visit + turn % 2) % len(pieces)].opening(lengths.questioned)
    farthest_first = sorted(set(range(len(documents))) - set(group), key=lambda number: -abs(number - group[0]))
    others = [documents[number].sentences for number in farthest_first]
    if shares_a_text := writer.whole.words - source.words < lengths.known / 2:
        taken = set(questioned.sentences)
        others.append([sentence for sentence in source.sentences if sentence not in taken])
    known = Writer(others)
    known = known.keeping(known.whole.opening(lengths.known).sentences)
    return MockCase(without_formulas(questioned, known.documents), known, shares_a_text)


def _rounded(words: int) -> int:
    return round(10 ** (round(10 * np.log10(words)) / 10))
