"""What the count of each word says, once the writers' rates are known (sections 2 and 4)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln, xlogy

from forensic_report.core.records import Array
from forensic_report.methods.mosteller_wallace.counts import WordCounts


@dataclass(frozen=True)
class WordModel:
    """One row for each writer, one column for each word. Without `non_poissonness` it is Poisson."""

    rates: Array
    non_poissonness: Array | None = None

    def log_probability(self, writer: int, texts: WordCounts) -> Array:
        thousands = texts.thousands[:, None]
        if self.non_poissonness is None:
            return poisson_log_probability(texts.uses, thousands * self.rates[writer])
        delta = self.non_poissonness[writer]
        return negative_binomial_log_probability(texts.uses, self.rates[writer] / delta, thousands * delta)

    def log_odds(self, texts: WordCounts) -> Array:
        """One row for each text, one column for each word."""
        return self.log_probability(0, texts) - self.log_probability(1, texts)


def poisson_log_probability(uses: Array, mean: Array | float) -> Array:
    return xlogy(uses, mean) - mean - gammaln(uses + 1)


def negative_binomial_log_probability(uses: Array, kappa: Array | float, excess: Array | float) -> Array:
    """The mean is kappa * excess, and the variance is (1 + excess) times the mean."""
    ways = gammaln(uses + kappa) - gammaln(kappa) - gammaln(uses + 1)
    return ways + xlogy(uses, excess) - (uses + kappa) * np.log1p(excess)
