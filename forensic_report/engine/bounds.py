"""The largest ratios that a set of trials can support: the empirical lower and upper bounds (ELUB)."""

from dataclasses import replace

import numpy as np

from forensic_report.engine.trials import Trials


def empirical_bounds(trials: Trials) -> tuple[float, float]:
    """Lower and upper log10 bounds (Vergeer and others, 2016).

    One misleading trial is invented on each side. A bound lies where acting on the ratio would then cost more
    than ignoring it. Trials count by weight.
    """
    clipped = trials.with_values(trials.values.clip(-9, 9))
    first, second = clipped.sides()
    first_total, second_total = (round(side.weight.sum(), 9) + 1 for side in (first, second))
    low = max(clipped.values.min(), -np.log10(first_total))
    high = min(clipped.values.max(), np.log10(second_total))
    thresholds = np.arange(min(0, int(low // 0.01)), max(0, int(high // 0.01) + 1) + 1) / 100
    miss = ((first.values <= thresholds[:, None]) @ first.weight + 1) / first_total
    alarm = ((second.values > thresholds[:, None]) @ second.weight + 1) / second_total
    failing = thresholds[miss + 10**thresholds * alarm > np.minimum(1, 10**thresholds) + 1e-12]
    lower = failing[failing <= 0].max(initial=thresholds[0] - 0.01) + 0.01
    upper = failing[failing >= 0].min(initial=thresholds[-1] + 0.01) - 0.01
    return round(min(float(lower), 0.0), 2), round(max(float(upper), 0.0), 2)


def supported_bounds(trials: Trials) -> tuple[float, float]:
    """The empirical bounds of all the trials, and never more than n + 1 to 1 from n sources on the other side."""
    lower, upper = empirical_bounds(replace(trials, weight=np.ones(len(trials.values))))
    first, second = (np.floor(100 * np.log10(len(np.unique(side.source)) + 1)) / 100 for side in trials.sides())
    return max(lower, -first), min(upper, second)
