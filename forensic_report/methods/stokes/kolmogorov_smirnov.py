"""Do two samples follow one distribution? (sections 3.1 and 3.3)"""

import numpy as np
import scipy

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array
from forensic_report.methods.stokes.comparison import Difference

FEWEST_SENTENCES = 10


def five_percent_limit(n: int, m: int) -> float:
    return 1.36 * np.sqrt((n + m) / (n * m))


def kolmogorov_smirnov(a: Array, b: Array) -> Difference:
    """The large-sample test that Stokes uses. Ties make it cautious."""
    if min(len(a), len(b)) < FEWEST_SENTENCES:
        raise NotComputable(f"each text needs at least {FEWEST_SENTENCES} sentences")
    distance = scipy.stats.ks_2samp(a, b, method="asymp").statistic
    return Difference(distance, scipy.stats.kstwobign.sf(distance * np.sqrt(len(a) * len(b) / (len(a) + len(b)))))
