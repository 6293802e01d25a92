"""From a score to a likelihood ratio, by logistic regression on held-out trials."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array
from forensic_report.engine.trials import Trials

# Standard deviations of the normal priors, for scores scaled to unit size. Without them, trials that never
# overlap would give an infinite slope.
SLOPE_PRIOR = 2.0
INTERCEPT_PRIOR = 0.5


@dataclass(frozen=True)
class Calibration:
    slope: float
    intercept: float

    def log10_lr(self, scores: Array) -> Array:
        return self.intercept + self.slope * scores


def fit_calibration(trials: Trials) -> Calibration:
    weight = trials.balanced_weight
    scale = np.sqrt(weight @ trials.values**2)
    if scale == 0:
        return Calibration(0.0, 0.0)
    first, second = (side.weight.sum() for side in trials.sides())
    independent_trials = 4 * first * second / (first + second)
    intercept, slope = fit_logistic(
        np.column_stack([np.ones(len(weight)), trials.values / scale]),
        trials.first_is_true,
        weight * independent_trials,
        np.array([INTERCEPT_PRIOR, SLOPE_PRIOR]),
    )
    # A score that points the wrong way on held-out text has failed; it is not read backwards.
    return Calibration(slope / scale / np.log(10), intercept / np.log(10)) if slope > 0 else Calibration(0.0, 0.0)


def cross_calibrate(trials: Trials) -> Trials:
    """Each trial's log10 ratio, from a calibration that never saw its source."""
    return trials.with_values(calibrate_by_fold(trials, trials.source, trials.values))


def calibrate_by_fold(trials: Trials, fold: Array, values: Array) -> Array:
    """The last axis of `values` runs through the trials. Each fold is calibrated on all the others."""
    log10_lrs = np.empty(values.shape)
    for held_out in np.unique(fold):
        own = fold == held_out
        log10_lrs[..., own] = fit_calibration(trials.only(~own)).log10_lr(values[..., own])
    return log10_lrs


def fit_logistic(features: Array, outcome: Array, weight: Array, prior_deviation: Array) -> Array:
    """The posterior mode of the coefficients, by Newton's method."""
    precision = prior_deviation**-2.0
    coefficients = np.zeros(features.shape[1])
    for _ in range(100):
        probability = expit(features @ coefficients)
        gradient = features.T @ (weight * (outcome - probability)) - precision * coefficients
        curvature = (features.T * weight * probability * (1 - probability)) @ features + np.diag(precision)
        step = np.linalg.solve(curvature, gradient)
        coefficients += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            return coefficients
    raise NotComputable("the calibration did not settle")
