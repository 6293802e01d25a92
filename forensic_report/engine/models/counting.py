"""What the models that count features share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from forensic_report.core.records import Array
from forensic_report.engine.samples import Sample
from forensic_report.text.fingerprints import positions_in


class Table(NamedTuple):
    """`cells` has a column for each of the sorted `features`, and an empty last one for all others."""

    features: Array
    cells: sparse.csc_array

    def columns(self, features: Array) -> sparse.csc_array:
        return self.cells[:, positions_in(self.features, features)]


def uses(samples: Sequence[Sample]) -> Table:
    """A row for each sample."""
    features, counts = zip(*(sample.tally for sample in samples), strict=True)
    rows = np.repeat(np.arange(len(samples)), [len(own) for own in features])
    return _table(np.concatenate(features), np.concatenate(counts).astype(float), rows, len(samples))


def shares_by_sentence(samples: Sequence[Sample], worth: Callable[[Sample], Array]) -> Table:
    """A row for each sentence. `worth` values each of a sample's distinct features, and its uses share that."""
    features = np.concatenate([sample.features for sample in samples])
    values = np.concatenate([shares_by_token(sample, worth(sample)) for sample in samples])
    sizes = np.concatenate([sample.sentence_tokens for sample in samples])
    rows = np.broadcast_to(np.repeat(np.arange(len(sizes)), sizes)[:, None], features.shape)
    counted = values != 0
    return _table(features[counted], values[counted], rows[counted], len(sizes))


def shares_by_token(sample: Sample, worth: Array) -> Array:
    """Tokens × families × any further axes of `worth`, whose first runs through the sample's distinct features."""
    features, counts = sample.tally
    each_use = np.concatenate([(worth.T / counts).T, np.zeros((1, *worth.shape[1:]))])
    return each_use[positions_in(features, sample.features)]


def with_token_column(by_family: Array, by_token: Array | float = 0) -> Array:
    """In the shape that `Model.explain` gives."""
    return np.concatenate([by_family, np.broadcast_to(by_token, by_family[:, 0].shape)[:, None]], axis=1)


def _table(features: Array, values: Array, rows: Array, height: int) -> Table:
    distinct, columns = np.unique(features, return_inverse=True)
    return Table(distinct, sparse.csc_array((values, (rows, columns)), (height, len(distinct) + 1)))
