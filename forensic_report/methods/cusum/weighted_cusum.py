"""Bissell's weighted cusum and its quasi-t test (section 4.5)."""

import numpy as np
import scipy

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array
from forensic_report.findings.cusum import QuasiT, WeightedCusum
from forensic_report.methods.cusum.counts import SentenceCounts, ratio
from forensic_report.methods.cusum.hardcastle import separation_changes
from forensic_report.methods.significance import LEVEL, correct, two_sided_p


def weighted_cusum(passage: SentenceCounts) -> WeightedCusum:
    """Equations 7 to 9."""
    return WeightedCusum(
        weight=float(passage.rate),
        positions=(passage.words.cumsum() / passage.words.mean()).tolist(),
        sums=separation_changes(passage).cumsum().tolist(),
    )


def variance(passage: SentenceCounts) -> Array:
    """Equation 12: from weighted squared differences between successive sentences."""
    words = passage.words
    terms = np.diff(passage.habits / words) ** 2 / (1 / words[:-1] + 1 / words[1:])
    return ratio(terms.sum(axis=-1), len(words) - 1)


def statistic(a: SentenceCounts, b: SentenceCounts) -> tuple[Array, float]:
    """Equations 13 and 14: t, and its degrees of freedom. Each variance is over its text's total words."""
    error = np.sqrt(variance(a) / a.words.sum() + variance(b) / b.words.sum())
    return ratio(np.abs(a.rate - b.rate), error), 2 / 3 * (len(a) + len(b) - 2)


def quasi_t(a: SentenceCounts, b: SentenceCounts, tests: int) -> QuasiT:
    if min(len(a), len(b)) < 2:
        raise NotComputable("each of the two texts needs at least two sentences")
    t, degrees_of_freedom = statistic(a, b)
    if np.isnan(t):
        raise NotComputable("the habit's rate varies in neither text")
    return QuasiT(
        weights=(float(a.rate), float(b.rate)),
        deviations=(np.sqrt(variance(a)), np.sqrt(variance(b))),
        statistic=float(t),
        degrees_of_freedom=degrees_of_freedom,
        critical_value=scipy.stats.t.isf(LEVEL / 2, degrees_of_freedom),
        significance=correct(float(two_sided_p(t, degrees_of_freedom)), tests),
    )
