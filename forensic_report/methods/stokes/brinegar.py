"""Brinegar's tests of word length (section 1)."""

import numpy as np

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array
from forensic_report.methods.stokes.comparison import Difference
from forensic_report.methods.stokes.mendenhall import LONGEST, spectrum
from forensic_report.methods.stokes.proportions import chi_square, group_shares, pooled_t

LENGTHS = (2, 3, 4)
BLOCK_WORDS = 100


def spectrum_chi_square(a: Array, b: Array) -> Difference:
    """The longest words are pooled until every class is common enough for the test."""
    for longest in range(LONGEST, 2, -1):
        try:
            return chi_square(np.array([spectrum(a, longest), spectrum(b, longest)]))
        except NotComputable:
            continue
    raise NotComputable("too few words of each length are expected for a χ² test")


def length_share_t(a: Array, b: Array, length: int) -> Difference:
    return pooled_t(*(group_shares(lengths == length, BLOCK_WORDS, "words") for lengths in (a, b)))
