"""P-values, corrected for the number of tests made."""

import numpy as np
import scipy  # It loads scipy.stats, which is slow, only when that is first used.

from forensic_report.core.records import Array
from forensic_report.findings.significance import Significance

LEVEL = 0.05


def correct(p: float, tests: int) -> Significance:
    """Bonferroni's correction. It needs no independence, and its threshold is known before any result."""
    corrected = min(1.0, float(p) * tests)
    return Significance(p=p, corrected_p=corrected, significant=corrected < LEVEL)


def two_sided_p(t: Array | float, degrees_of_freedom: float) -> Array:
    return 2 * scipy.stats.t.sf(np.abs(t), degrees_of_freedom)
