"""Do two samples hold their classes in the same proportions? (sections 3.2 and 4.4)"""

import numpy as np
import scipy

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array
from forensic_report.methods.stokes.comparison import Difference

GROUP_SIZE = 30
LEAST_EXPECTED = 5


def chi_square(table: Array) -> Difference:
    """Pearson's test, with a row for each sample and a column for each class."""
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / max(table.sum(), 1)
    if table.shape[1] < 2 or expected.min() < LEAST_EXPECTED:
        raise NotComputable(f"the χ² test needs {LEAST_EXPECTED} expected cases of each class in each text")
    return Difference(*scipy.stats.chi2_contingency(table, correction=False)[:2])


def compare_shares(a: Array, b: Array) -> Difference:
    return chi_square(np.array([[sample.sum(), len(sample) - sample.sum()] for sample in (a, b)]))


def pooled_t(a: Array, b: Array) -> Difference:
    if a.var() + b.var() < 1e-15:
        raise NotComputable("the share is the same in every group")
    # ttest_ind itself warns of lost precision when one sample is constant.
    t, p = scipy.stats.ttest_ind_from_stats(a.mean(), a.std(ddof=1), len(a), b.mean(), b.std(ddof=1), len(b))
    return Difference(abs(t), p)


def group_shares(sample: Array, size: int, unit: str) -> Array:
    """The share of marked cases in each of equal, consecutive groups of about `size`."""
    if len(sample) < 2 * size:
        raise NotComputable(f"the t test needs two groups of {size} {unit} in each text")
    return np.array([group.mean() for group in np.array_split(sample, round(len(sample) / size))])


def grouped_t(a: Array, b: Array, rng: np.random.Generator) -> Difference:
    """Shuffling breaks the dependence between neighbours before the cases are grouped."""
    return pooled_t(*(group_shares(rng.permutation(sample), GROUP_SIZE, "cases") for sample in (a, b)))
