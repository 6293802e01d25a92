"""Mendenhall's spectrum of word lengths (section 1)."""

from collections.abc import Sequence

import numpy as np

from forensic_report.core.records import Array
from forensic_report.text.habits import letters

LONGEST = 13


def word_lengths(words: Sequence[str]) -> Array:
    """Letters in each word. Numerals have none, and are left out."""
    lengths = np.fromiter(map(letters, words), dtype=int)
    return lengths[lengths > 0]


def spectrum(lengths: Array, longest: int = LONGEST) -> Array:
    """How many words have 1, 2, ... letters. The last class takes in all longer words."""
    return np.bincount(lengths.clip(max=longest), minlength=longest + 1)[1:]
