"""Cllr, its minimum after pooling adjacent violators, and the bounds, against the NFI's `lir` library."""

import numpy as np
import pytest

from forensic_report.engine.bounds import empirical_bounds
from forensic_report.engine.performance import cllr, cllr_min
from forensic_report.engine.trials import weigh_by_source

metrics = pytest.importorskip("lir.metrics", reason="lir is not installed")
elub = pytest.importorskip("lir.algorithms.bayeserror").elub
LLRData = pytest.importorskip("lir.data.models").LLRData


def drawn(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Unequal sides, weak and strong systems, some miscalibrated; rounding makes ties."""
    rng = np.random.default_rng(seed)
    separation, shift = rng.uniform(0.1, 2), rng.normal(0, 0.3)
    first, second = (rng.normal(sign * separation + shift, 1, rng.integers(10, 300)) for sign in (1, -1))
    # The offset keeps values off the thresholds, where lir's grid is out by a rounding error either way.
    return first.round(1 + seed % 3) + 0.0003, second.round(1 + seed % 3) + 0.0003


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([3] * 9, [-3] * 99),
        ([2] * 18 + [-1] * 2, [-2] * 47 + [1] * 3),
        ([-1] * 10, [1] * 10),
        *map(drawn, range(30)),
    ],
)
def test_agrees_with_lir(first, second):
    values, labels = (
        np.concatenate([first, second]).astype(float),
        np.repeat([1, 0], [len(first), len(second)]),
    )
    ours = weigh_by_source(values, labels == 1, np.arange(len(values)))
    theirs = LLRData(features=values, labels=labels)
    assert cllr(ours) == pytest.approx(metrics.cllr(theirs))
    assert cllr_min(ours) == pytest.approx(metrics.cllr_min(theirs), abs=1e-9)
    assert empirical_bounds(ours) == pytest.approx(elub(values, labels))
