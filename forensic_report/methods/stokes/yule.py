"""Yule's descriptions of vocabulary and sentence length (section 1)."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from forensic_report.core.records import Array
from forensic_report.findings.stokes import YuleSummary


def yule(words: Sequence[str], sentence_lengths: Array) -> YuleSummary:
    """K = 10,000 (S2 - S1) / S1², where S1 counts the words and S2 adds the square of each word's count."""
    squares = sum(count**2 for count in Counter(words).values())
    first, median, third, ninth = np.quantile(sentence_lengths, [0.25, 0.5, 0.75, 0.9])
    return YuleSummary(
        characteristic_k=10_000 * (squares - len(words)) / len(words) ** 2,
        mean_sentence=sentence_lengths.mean(),
        first_quartile=first,
        median=median,
        third_quartile=third,
        ninth_decile=ninth,
    )
