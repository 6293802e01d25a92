"""Several standard scores into one likelihood ratio, less a discount for shared subject matter."""

from dataclasses import dataclass

import numpy as np

from forensic_report.core.records import Array
from forensic_report.engine.calibration import fit_logistic
from forensic_report.engine.models.features import SUBJECT
from forensic_report.engine.trials import Trials

# Standard deviations of the priors: on the intercept and the scores' common weight, and on how far any one
# weight strays from the rest. A few dozen writers cannot fix seven weights freely.
_COMMON_PRIOR = 3.0
_STRAY_PRIOR = 0.3
# A population's samples are shuffled in time, while a case's texts are usually months apart. So a writer is
# expected to keep only this share of the likeness that the trials show.
_KEPT_OVER_TIME = 0.9
# Subject overlap, as a standard score, at which the discount starts and at which it is full; and the full
# discount, in standard scores of style. Speakers at one hearing resemble each other by about this much.
OVERLAP_RANGE = (2.0, 6.0)
_FULL_DISCOUNT = 1.0


@dataclass(frozen=True)
class Fusion:
    """All in log10 units. The last axis of `scores` runs through the families, the subject last."""

    intercept: float
    weights: Array

    def log10_lr(self, scores: Array) -> Array:
        return self.intercept + scores[..., :SUBJECT] @ self.weights

    def discount(self, scores: Array) -> Array:
        return self.weights.sum() * np.interp(scores[..., SUBJECT], OVERLAP_RANGE, (0, _FULL_DISCOUNT))


def fit_fusion(trials: Trials) -> Fusion:
    """`trials.values` has one row of scores for each trial."""
    style = trials.values[:, :SUBJECT] * np.where(trials.first_is_true, _KEPT_OVER_TIME, 1)[:, None]
    common = style.mean(axis=1, keepdims=True)
    intercept, shared, *strays = fit_logistic(
        np.hstack([np.ones_like(common), common, style - common]),
        trials.first_is_true,
        2 * trials.balanced_weight * trials.weight.sum(),
        np.array([_COMMON_PRIOR] * 2 + [_STRAY_PRIOR] * SUBJECT),
    ) / np.log(10)
    if shared <= 0:
        return Fusion(0.0, np.zeros(SUBJECT))
    return Fusion(intercept, shared / SUBJECT + np.array(strays) - np.mean(strays))


def weakened(log10_lr: Array, discounted: Array) -> Array:
    """A discount may weaken a ratio, but never strengthen or reverse it: a shared subject clears nobody."""
    return np.clip(discounted, np.minimum(log10_lr, 0), np.maximum(log10_lr, 0))
