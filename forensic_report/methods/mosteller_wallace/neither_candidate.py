"""How far a text lies from each candidate, so that a third author is not forced onto one of them (section 3E)."""

from collections.abc import Sequence

import numpy as np

from forensic_report.core.records import Array
from forensic_report.methods.mosteller_wallace.counts import WordCounts

COMMONEST_WORDS = 70


def distances(texts: WordCounts, writers: Sequence[WordCounts]) -> Array:
    """Euclidean distance on square-root rates of the commonest words: a row per text, a column per writer.

    The square root gives rare and common words about the same sampling error.
    """
    rates = np.array([writer.overall_rates for writer in writers])
    common = np.argsort(-rates.sum(axis=0).round(9), kind="stable")[:COMMONEST_WORDS]
    return np.linalg.norm(np.sqrt(texts.rates[:, None, common]) - np.sqrt(rates[:, common]), axis=-1)
