"""How well a set of held-out likelihood ratios did."""

import numpy as np

from forensic_report.core.records import Array
from forensic_report.engine.bounds import empirical_bounds
from forensic_report.engine.trials import Trials
from forensic_report.findings.performance import Performance, Side

RESAMPLES = 2000
CONFIDENCE = 0.95


def measure(trials: Trials, seed: int) -> Performance:
    first, second = trials.sides()
    cllr_lower, cllr_upper = cllr_limits(trials, np.random.default_rng(seed))
    lower_bound, upper_bound = empirical_bounds(trials)
    return Performance(
        first=_side(first, toward_truth=first.values),
        second=_side(second, toward_truth=-second.values),
        cllr=cllr(trials),
        cllr_lower=cllr_lower,
        cllr_upper=cllr_upper,
        cllr_min=cllr_min(trials),
        lower_bound=lower_bound,
        upper_bound=upper_bound,
    )


def cllr(trials: Trials) -> float:
    """The cost of the ratios: 0 is perfect, and 1 is no better than saying nothing."""
    return float(trials.balanced_weight @ _costs(trials))


def cllr_min(trials: Trials) -> float:
    """Cllr after the best recalibration that keeps the trials in order (pool adjacent violators)."""
    from scipy.optimize import isotonic_regression  # Slow to import, and reading findings does not need it.

    weight = trials.balanced_weight
    _, tie = np.unique(trials.values, return_inverse=True)
    tied_weight = np.bincount(tie, weight)
    share_true = np.bincount(tie, weight * trials.first_is_true) / tied_weight
    posterior = isotonic_regression(share_true, weights=tied_weight).x[tie]
    return float(-weight @ np.log2(np.where(trials.first_is_true, posterior, 1 - posterior)))


def cllr_limits(trials: Trials, rng: np.random.Generator) -> tuple[float, float]:
    """Confidence limits from a Bayesian bootstrap over sources, which never leaves one side without trials."""
    sources, source = np.unique(trials.source, return_inverse=True)
    draws = rng.standard_exponential((RESAMPLES, len(sources)))
    costs, resampled = _costs(trials), np.zeros(RESAMPLES)
    for side in (trials.first_is_true, ~trials.first_is_true):
        cost, weight = (np.bincount(source, trials.weight * side * x, len(sources)) for x in (costs, 1))
        resampled += (draws @ cost) / (draws @ weight) / 2
    lower, upper = np.quantile(resampled, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return float(lower), float(upper)


def _costs(trials: Trials) -> Array:
    toward_truth = np.where(trials.first_is_true, trials.values, -trials.values)
    return np.logaddexp(0, -toward_truth * np.log(10)) / np.log(2)


def _side(trials: Trials, toward_truth: Array) -> Side:
    share = trials.weight / trials.weight.sum()
    order = np.argsort(trials.values, kind="stable")
    return Side(
        sources=len(np.unique(trials.source)),
        trials=len(share),
        misleading_trials=int((toward_truth < 0).sum()),
        misleading_rate=share @ (toward_truth < 0),
        misleading_tenfold_rate=share @ (toward_truth <= -1),
        log10_lrs=trials.values[order].tolist(),
        weights=trials.weight[order].tolist(),
        share_at_or_above=np.cumsum(share[order][::-1])[::-1].tolist(),
    )
