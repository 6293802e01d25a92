"""Do a word's counts in blocks of text follow the Poisson or the negative binomial? (section 2)"""

import numpy as np
import scipy

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array, attempt
from forensic_report.findings.significance import Significance
from forensic_report.findings.word_rates import Fit
from forensic_report.methods.mosteller_wallace.log_odds import (
    negative_binomial_log_probability,
    poisson_log_probability,
)
from forensic_report.methods.significance import correct

BLOCK_WORDS = 200
FEWEST_BLOCKS = 20
_LEAST_EXPECTED = 5


def expected_blocks(observed: Array, kappa: float | None) -> Array:
    uses = np.arange(len(observed))
    mean = uses @ observed / observed.sum()
    if kappa is None:
        return observed.sum() * np.exp(poisson_log_probability(uses, mean))
    return observed.sum() * np.exp(negative_binomial_log_probability(uses, kappa, mean / kappa))


def goodness_of_fit(uses_per_block: Array, tests: int) -> Fit:
    if len(uses_per_block) < FEWEST_BLOCKS:
        raise NotComputable(f"it needs {FEWEST_BLOCKS} blocks of {BLOCK_WORDS} words")
    observed = np.bincount(uses_per_block)
    kappa = _likeliest_kappa(uses_per_block)
    poisson, negative_binomial = expected_blocks(observed, None), expected_blocks(observed, kappa)
    return Fit(
        observed=observed.tolist(),
        poisson=poisson.tolist(),
        negative_binomial=negative_binomial.tolist(),
        kappa=kappa,
        poisson_test=attempt(_test, observed, poisson, 1, tests),
        negative_binomial_test=attempt(_test, observed, negative_binomial, 2 if kappa else 1, tests),
    )


def _likeliest_kappa(uses: Array) -> float | None:
    mean = uses.mean()
    if uses.var() <= mean + 1e-9:
        return None

    def cost(log_kappa: float) -> float:
        return -negative_binomial_log_probability(uses, np.exp(log_kappa), mean / np.exp(log_kappa)).sum()

    # The likelihood is so flat that further digits would differ between machines.
    return float(f"{np.exp(scipy.optimize.minimize_scalar(cost, bounds=(-7, 7), method='bounded').x):.3g}")


def _test(observed: Array, expected: Array, parameters: int, tests: int) -> Significance:
    """Chi-square, with neighbouring counts pooled until each class is common enough."""
    expected = np.append(expected[:-1], observed.sum() - expected[:-1].sum())
    starts = [0]
    for end in range(1, len(expected)):
        if min(expected[starts[-1] : end].sum(), expected[end:].sum()) >= _LEAST_EXPECTED:
            starts.append(end)
    if len(starts) - 1 <= parameters:
        raise NotComputable("too few different counts")
    seen, due = np.add.reduceat(observed, starts), np.add.reduceat(expected, starts)
    return correct(scipy.stats.chisquare(seen, due, ddof=parameters).pvalue, tests)
