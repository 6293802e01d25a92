"""How a set of writers uses every feature, kept writer by writer so that any can be held out."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from forensic_report.core.records import Array
from forensic_report.engine.models.passage import Passage, Tally
from forensic_report.engine.models.rate_model import Moments, RateModel
from forensic_report.text.fingerprints import positions_in

# Longer texts are counted in blocks, so that a writer with one long text still shows what is steady.
_LONGEST_BLOCK = 1000
_SUMS = 4


class Reference:
    def __init__(self, writers: Sequence[Sequence[Passage]]) -> None:
        features, self._own_counts, possible = zip(*map(_writer_moments, writers), strict=True)
        ordered = np.sort(np.concatenate(features))
        self._vocabulary = ordered[np.append(True, ordered[1:] != ordered[:-1])]
        self._own_rows = [self.rows(own).astype(np.int32) for own in features]
        # The last row stays empty: it answers for features that no writer uses.
        self._counts = np.zeros((_SUMS, len(self._vocabulary) + 1))
        for rows, counts in zip(self._own_rows, self._own_counts, strict=True):
            self._counts[:, rows] += counts
        self._possible = np.array(possible).T
        self._highest = np.zeros((2, len(self._vocabulary) + 1))
        self._highest_writer = np.full(len(self._vocabulary) + 1, -1, dtype=np.int32)
        for writer, rows in enumerate(self._own_rows):
            rates, (first, second) = self._own_counts[writer][0] / possible[writer][0], self._highest[:, rows]
            self._highest[:, rows] = np.maximum(first, rates), np.maximum(second, np.minimum(first, rates))
            self._highest_writer[rows[rates > first]] = writer

    def rows(self, features: Array) -> Array:
        return positions_in(self._vocabulary, features)

    def moments(self, rows: Array) -> Moments:
        return Moments(self._counts[:, rows, None], self._possible.sum(axis=1)[:, None, None])

    def highest_rates(self, rows: Array, without: int | None) -> Array:
        """Each feature's rate in the writer who uses it most, one writer apart."""
        return self._highest[1 * (self._highest_writer[rows] == without), rows]

    def evidence(self, questioned: Tally, known: Sequence[Tally]) -> Array:
        """One row for each questioned feature, one column for each known text; nobody is held out."""
        model = RateModel(questioned.features, questioned.uses, self.moments(self.rows(questioned.features)))
        uses = np.column_stack([tally.uses_of(questioned.features) for tally in known])
        return model.evidence(uses, np.array([tally.tokens for tally in known]))

    def shares(self, writers: Array) -> "Shares":
        columns = [(self._own_rows[w], self._own_counts[w][sum_]) for sum_ in range(_SUMS) for w in writers]
        return Shares(self._sparse(columns), self._possible[:, None, writers])

    def table(self, tallies: Sequence[Tally]) -> sparse.csr_array:
        """Uses in samples of the writers' own text: one row for each feature, one column for each sample."""
        return self._sparse([(self.rows(tally.features), _compact(tally.uses)) for tally in tallies])

    def _sparse(self, columns: Sequence[tuple[Array, Array]]) -> sparse.csr_array:
        rows, values = zip(*((rows[values > 0], values[values > 0]) for rows, values in columns), strict=True)
        edges = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        shape = self._counts.shape[1], len(columns)
        return sparse.csc_array((np.concatenate(values), np.concatenate(rows, dtype=np.int32), edges), shape).tocsr()


class Shares:
    """What each of some writers adds to the reference's moments."""

    def __init__(self, counts: sparse.csr_array, possible: Array) -> None:
        self._counts, self._possible = counts, possible

    def moments(self, rows: Array) -> Moments:
        counts = self._counts[rows].toarray().reshape(len(rows), _SUMS, self._possible.shape[-1])
        return Moments(counts.swapaxes(0, 1).astype(float, order="C"), self._possible)


def _writer_moments(texts: Sequence[Passage]) -> tuple[Array, Array, Array]:
    blocks = [
        text.cut(text.size * block // count, text.size * (block + 1) // count).tally
        for text in texts
        for count in [-(-text.size // _LONGEST_BLOCK)]
        for block in range(count)
    ]
    features, row = np.unique(np.concatenate([block.features for block in blocks]), return_inverse=True)
    uses = np.concatenate([block.uses for block in blocks])
    tokens = np.array([block.tokens for block in blocks], dtype=float)
    return (
        features,
        _compact(_sums(np.bincount(row, uses), np.bincount(row, uses**2))),
        _sums(tokens.sum(), tokens @ tokens),
    )


def _sums(total: Array, squares: Array) -> Array:
    return np.array([total, total**2 - squares, squares - total, np.ones_like(total)])


def _compact(counts: Array) -> Array:
    return counts.astype(np.min_scalar_type(int(counts.max(initial=0))))
