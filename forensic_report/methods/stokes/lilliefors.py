"""Is a sample normal? Asked of the logarithm and square root of sentence length (section 4.1)."""

import numpy as np
import scipy

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array
from forensic_report.methods.stokes.comparison import Difference
from forensic_report.methods.stokes.kolmogorov_smirnov import FEWEST_SENTENCES


def lilliefors(sample: Array) -> Difference:
    """The p-value is Dallal and Wilkinson's approximation. It holds below 0.1; above that we give 1."""
    n = len(sample)
    if n < FEWEST_SENTENCES or np.ptp(sample) == 0:
        raise NotComputable(f"the test needs at least {FEWEST_SENTENCES} sentences, of varied length")
    distance = scipy.stats.ks_1samp(scipy.stats.zscore(sample, ddof=1), scipy.stats.norm.cdf, method="asymp").statistic
    d, n = (distance * (n / 100) ** 0.49, 100) if n > 100 else (distance, n)
    scaled = d * np.sqrt(n + 2.78019)
    p = np.exp(-7.01256 * scaled**2 + 2.99587 * scaled - 0.122119 + 0.974598 / np.sqrt(n) + 1.67997 / n)
    return Difference(distance, p if p < 0.1 else 1.0)
