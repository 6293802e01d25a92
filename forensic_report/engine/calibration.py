"""From a score to a likelihood ratio, by logistic regression on held-out trials."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from forensic_report.core.records import Array
from forensic_report.engine.trials import Trials

# Standard deviations of the normal priors, for scores of unit spread. Without them, trials that never overlap
# would give an infinite slope.
SLOPE_PRIOR = 6.0
INTERCEPT_PRIOR = 2.0


def calibrate(trials: Trials) -> tuple[float, float]:
    """The slope and the intercept, in log10 units."""
    weight = trials.balanced_weight
    centre = weight @ trials.values
    if (scale := np.sqrt(weight @ (trials.values - centre) ** 2)) < 1e-12:
        return 0, 0
    first, second = (side.weight.sum() for side in trials.sides())
    independent_trials = 4 * first * second / (first + second)
    intercept, slope = fit_logistic(
        np.column_stack([np.ones(len(weight)), (trials.values - centre) / scale]),
        trials.first_is_true,
        weight * independent_trials,
        np.array([INTERCEPT_PRIOR, SLOPE_PRIOR]),
    ) / np.log(10)
    # A score that points the wrong way on held-out text has failed; it is not read backwards.
    return (slope / scale, intercept - slope * centre / scale) if slope > 0 else (0, 0)


def fit_logistic(features: Array, outcome: Array, weight: Array, deviation: Array, mean: float = 0) -> Array:
    """The posterior mode of the coefficients, under normal priors with this `mean` and `deviation`."""

    def cost(coefficients: Array) -> tuple[float, Array]:
        log_odds, stray = features @ coefficients, (coefficients - mean) / deviation
        misfit = weight @ (np.logaddexp(0, log_odds) - outcome * log_odds)
        return misfit + stray @ stray / 2, features.T @ (weight * (expit(log_odds) - outcome)) + stray / deviation

    def curvature(coefficients: Array) -> Array:
        probability = expit(features @ coefficients)
        return (features.T * weight * probability * (1 - probability)) @ features + np.diag(deviation**-2.0)

    # The cost is strictly convex, so this can stop short of its tolerance only by reaching rounding error.
    return minimize(cost, np.full(len(deviation), mean), jac=True, hess=curvature, method="trust-exact", tol=1e-8).x
