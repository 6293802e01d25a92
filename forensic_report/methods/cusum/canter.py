"""Canter's check: do the two lines rise and fall together? (section 4.1)"""

import numpy as np
import scipy

from forensic_report.core.records import Array
from forensic_report.methods.cusum.counts import SentenceCounts, ratio
from forensic_report.methods.cusum.morton import cusum

CUT_OFF = 0.9


def rank_correlation(passage: SentenceCounts) -> Array:
    """Spearman's rho between the two cusums, with mean ranks for ties."""
    ranks = scipy.stats.rankdata(cusum(np.vstack([passage.words, passage.habits])), axis=-1) - (len(passage) + 1) / 2
    length, habit = ranks[0], ranks[1:].reshape(passage.habits.shape)
    return ratio(habit @ length, np.sqrt((habit**2).sum(axis=-1) * (length @ length))).round(9)
