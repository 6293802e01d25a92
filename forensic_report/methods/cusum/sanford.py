"""Sanford and others' measure of how badly the two lines fit (section 4.3)."""

import numpy as np

from forensic_report.core.records import Array


def deviation_sum(distances: Array) -> Array:
    """The gaps between Morton's two lines, added over the sentences without regard to sign."""
    return np.abs(distances).sum(axis=-1)
