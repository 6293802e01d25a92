"""Canter's check: do the two lines rise and fall together? (section 4.1)"""

import numpy as np

from forensic_report.core.records import Array
from forensic_report.methods.cusum.counts import SentenceCounts, ratio
from forensic_report.methods.cusum.morton import cusum

CUT_OFF = 0.9


def rank_correlation(passage: SentenceCounts) -> Array:
    """Spearman's rho between the two cusums, with mean ranks for ties."""
    length = _centred_ranks(cusum(passage.words))
    habit = np.apply_along_axis(_centred_ranks, -1, cusum(passage.habits))
    return ratio(habit @ length, np.sqrt((habit**2).sum(axis=-1) * (length @ length))).round(9)


def _centred_ranks(values: Array) -> Array:
    # Importing scipy.stats for rankdata would cost a report more time than all its charts' statistics.
    ordered = np.sort(values)
    return (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right") - len(values)) / 2
