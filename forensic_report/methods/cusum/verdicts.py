"""The rule by which each test raises an alarm. A case's chart and its trials both pass through here."""

import numpy as np

from forensic_report.core.records import Array
from forensic_report.methods.cusum import canter, morton, weighted_cusum
from forensic_report.methods.cusum.counts import FEWEST_SENTENCES, Layout
from forensic_report.methods.significance import LEVEL, two_sided_p

TESTS = ("morton", "canter", "quasi-t", "quasi-t-corrected")


def verdicts(layout: Layout, tests: int) -> tuple[Array, Array]:
    """Each test's figure (NaN if undefined), and whether it says "more than one author"."""
    if len(layout.whole) < FEWEST_SENTENCES:
        shape = (len(TESTS), *layout.whole.habits.shape[:-1])
        return np.full(shape, np.nan), np.full(shape, False)
    separation, rho = morton.separation(layout.whole), canter.rank_correlation(layout.whole)
    p = two_sided_p(*weighted_cusum.statistic(*layout.compared))
    corrected = np.minimum(1, p * tests)
    alarms = [separation >= 1, rho < canter.CUT_OFF, p < LEVEL, corrected < LEVEL]
    return np.array([separation, rho, p, corrected]), np.array(alarms)
