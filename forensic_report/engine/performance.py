"""How well a set of held-out likelihood ratios did."""

import numpy as np
from scipy.optimize import isotonic_regression
from scipy.special import stdtrit

from forensic_report.core.records import Array
from forensic_report.engine.trials import Trials
from forensic_report.findings.performance import Performance, Side
from forensic_report.findings.verbal_scale import LEAST_SUPPORT

CONFIDENCE = 0.95


def measure(trials: Trials, lower_bound: float, upper_bound: float) -> Performance:
    first, second = trials.sides()
    cllr_lower, cllr_upper = cllr_limits(trials)
    return Performance(
        first=_side(first, toward_truth=first.values),
        second=_side(second, toward_truth=-second.values),
        wrong_when_given=wrong_when_given(trials),
        cllr=cllr(trials),
        cllr_lower=cllr_lower,
        cllr_upper=cllr_upper,
        cllr_min=cllr_min(trials),
        lower_bound=lower_bound,
        upper_bound=upper_bound,
    )


def wrong_when_given(trials: Trials, at_least: float = LEAST_SUPPORT) -> float:
    """Of the ratios that support a side, the share that are `at_least` so large for the wrong one."""
    given = trials.balanced_weight @ (np.abs(trials.values) >= np.log10(LEAST_SUPPORT))
    return float(trials.balanced_weight @ (_toward_truth(trials) <= -np.log10(at_least)) / given) if given else 0


def cllr(trials: Trials) -> float:
    """The cost of the ratios: 0 is perfect, and 1 is no better than saying nothing."""
    return float(trials.balanced_weight @ _costs(trials))


def cllr_min(trials: Trials) -> float:
    """Cllr after the best recalibration that keeps the trials in order (pool adjacent violators)."""
    weight = trials.balanced_weight
    _, tie = np.unique(trials.values.round(9), return_inverse=True)
    tied_weight = np.bincount(tie, weight)
    share_true = np.bincount(tie, weight * trials.first_is_true) / tied_weight
    posterior = isotonic_regression(share_true, weights=tied_weight).x[tie]
    return float(-weight @ np.log2(np.where(trials.first_is_true, posterior, 1 - posterior)))


def cllr_limits(trials: Trials) -> tuple[float, float]:
    """Confidence limits from the jackknife, leaving out each source with every trial that it is on either side of."""
    sources = np.union1d(trials.source, trials.other)
    left_out = (trials.only((trials.source != source) & (trials.other != source)) for source in sources)
    estimates = np.array([cllr(rest) for rest in left_out if rest.first_is_true.any() and not rest.first_is_true.all()])
    margin = stdtrit(len(estimates) - 1, (1 + CONFIDENCE) / 2) * np.sqrt((len(estimates) - 1) * estimates.var())
    return max(cllr(trials) - margin, 0), cllr(trials) + margin


def _toward_truth(trials: Trials) -> Array:
    return np.where(trials.first_is_true, trials.values, -trials.values)


def _costs(trials: Trials) -> Array:
    return np.logaddexp(0, -_toward_truth(trials) * np.log(10)) / np.log(2)


def _side(trials: Trials, toward_truth: Array) -> Side:
    share = trials.weight / trials.weight.sum()
    order = np.argsort(trials.values.round(9), kind="stable")
    return Side(
        sources=len(np.unique(trials.source)),
        trials=len(share),
        misleading_trials=int((toward_truth < -1e-9).sum()),
        misleading_rate=share @ (toward_truth < -1e-9),
        misleading_tenfold_rate=share @ (toward_truth <= -1),
        log10_lrs=trials.values[order].tolist(),
        weights=trials.weight[order].tolist(),
        share_at_or_above=np.cumsum(share[order][::-1])[::-1].tolist(),
    )
