"""Underlying constants estimated from words that nobody selected (sections 5A and 5F).

The paper does this by inspection and does not give a formula. Here each prior is matched to the moments of
the observed values, less what sampling alone would spread them by. The estimates are held inside the range of
Tables 5.1 and 5.2, so that a few texts cannot produce a wild prior.
"""

import numpy as np

from forensic_report.core.errors import NotComputable
from forensic_report.findings.word_rates import Constants
from forensic_report.methods.mosteller_wallace.counts import WordCounts
from forensic_report.methods.mosteller_wallace.word_pools import WordPool

FEWEST_WORDS = 15
_FEWEST_USES = 10


def estimate_constants(pool: WordPool, first: WordCounts, second: WordCounts) -> Constants:
    if not pool.unselected:
        raise NotComputable("every word of this pool was selected for telling two writers apart")
    common = first.uses.sum(axis=0) + second.uses.sum(axis=0) >= _FEWEST_USES
    common &= [word in pool.unselected for word in pool.words]
    if common.sum() < FEWEST_WORDS:
        raise NotComputable(
            f"estimating the constants needs {FEWEST_WORDS} words of the pool that the known texts use "
            f"at least {_FEWEST_USES} times, and there are {common.sum()}"
        )
    writers = first.words(common), second.words(common)
    rates = np.array([texts.overall_rates for texts in writers])
    sigma = rates.sum(axis=0)
    sampling = sum(texts.dispersion.clip(1) / texts.thousands.sum() for texts in writers) / (8 * sigma)
    beta1 = _symmetric_beta_argument(np.mean((rates[0] / sigma - 0.5) ** 2 - sampling))

    zetas = np.array([np.log1p((texts.dispersion - 1).clip(0) / texts.thousands.mean()) for texts in writers])
    xi = zetas.sum(axis=0)
    varying = (zetas > 0).all(axis=0)
    beta3 = _symmetric_beta_argument(np.mean((zetas[0, varying] / xi[varying] - 0.5) ** 2) if varying.any() else 0)
    beta5 = xi.mean() ** 2 / max(xi.var(), 1e-9)
    return Constants(
        name="estimated",
        beta=(
            np.clip(beta1, 2, 20),
            0,
            np.clip(beta3, 1.5, 12),
            np.clip(xi.mean(), 0.83, 1.25),
            np.clip(beta5, 1.2, 2),
        ),
    )


def _symmetric_beta_argument(variance: float) -> float:
    """A symmetric beta distribution with argument g has variance 1 / (4 (2g + 1))."""
    return (1 / (4 * max(variance, 1e-9)) - 1) / 2
