"""The weight-rate discriminant: words weighed on one set of texts and tried on another (section 3)."""

from collections.abc import Sequence

import numpy as np
from scipy.special import gammaln, stdtr

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array
from forensic_report.findings.word_rates import Assessment, ScoreSpread

LEAST_IMPORTANCE = 0.025
_DRAWS = 20_000


def choose_weights(first_rates: Array, second_rates: Array) -> Array:
    """The difference of medians (of means, if either median is zero) over the squared ranges; 0 if unimportant."""
    medians = np.median(first_rates, axis=0), np.median(second_rates, axis=0)
    difference = np.where(
        np.minimum(*medians) > 0, medians[0] - medians[1], first_rates.mean(axis=0) - second_rates.mean(axis=0)
    )
    ranges = np.ptp(first_rates, axis=0) ** 2 + np.ptp(second_rates, axis=0) ** 2
    weights = np.divide(difference, ranges, out=np.zeros_like(ranges), where=ranges > 0)
    return np.where((weights * difference).round(9) >= LEAST_IMPORTANCE, weights, 0)


def spread(scores: Array) -> ScoreSpread:
    if scores.std() < 1e-5:
        raise NotComputable("the discriminant gives one writer's texts all the same score")
    return ScoreSpread(texts=len(scores), mean=scores.mean(), deviation=scores.std(ddof=1))


def discrimination_index(first: ScoreSpread, second: ScoreSpread) -> float:
    """Roughly, how many standard deviations apart the two writers lie."""
    return (first.mean - second.mean) / ((first.deviation + second.deviation) / 2)


def assess(score: float, writers: Sequence[ScoreSpread], rng: np.random.Generator) -> Assessment:
    """Log odds from the two predictive t densities, with 90% limits.

    The paper's limits come from a method that it does not describe. Ours are simulated: each writer's true
    mean and deviation are drawn from what their calibrating texts allow, and the normal ratio is recomputed.
    """
    n, mean, deviation = np.array([(writer.texts, writer.mean, writer.deviation) for writer in writers]).T
    scale, freedom = deviation * np.sqrt(1 + 1 / n), n - 1
    t = (score - mean) / scale
    constant = gammaln(n / 2) - gammaln(freedom / 2) - np.log(freedom) / 2
    log_density = constant - np.log(scale) - n / 2 * np.log1p(t**2 / freedom)

    true_deviation = deviation * np.sqrt(freedom / rng.chisquare(freedom, (_DRAWS, 2)))
    true_mean = mean + true_deviation * rng.standard_normal((_DRAWS, 2)) / np.sqrt(n)
    drawn = -np.log(true_deviation) - ((score - true_mean) / true_deviation) ** 2 / 2
    lower, upper = np.quantile(drawn[:, 0] - drawn[:, 1], [0.05, 0.95])
    return Assessment(
        score=score,
        t=(t[0], t[1]),
        p=(stdtr(freedom[0], t[0]), stdtr(freedom[1], -t[1])),
        log_odds=log_density[0] - log_density[1],
        lower_limit=lower,
        upper_limit=upper,
    )
