"""Calibration, bounds and error rates, from trials that go through the same decision as a case."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from forensic_report.engine.bounds import supported_bounds
from forensic_report.engine.calibration import calibrate
from forensic_report.engine.decision import Calibration, Measured, decide
from forensic_report.engine.performance import measure
from forensic_report.engine.trials import Trials, weigh_by_source
from forensic_report.findings.performance import Performance
from forensic_report.findings.ratio import Design

FOLDS = 5


class Trial(NamedTuple):
    """A mock case. Its two sources, writers or documents, are in one fold, and nothing that measured it saw them."""

    measured: Measured
    first_is_true: bool
    source: int
    other: int
    fold: int


class Validation(NamedTuple):
    calibration: Calibration
    performance: Performance
    design: Design


def validate(trials: Sequence[Trial], weights: Mapping[str, float], design: Design) -> Validation:
    stated, calibration = held_out_ratios(trials, weights)
    return Validation(calibration, measure(stated, calibration.lower_bound, calibration.upper_bound), design)


def held_out_ratios(trials: Sequence[Trial], weights: Mapping[str, float]) -> tuple[Trials, Calibration]:
    """What each trial would state, calibrated on the other folds; and the calibration on them all, with its bounds."""
    measured, first_is_true, source, other, fold = zip(*trials, strict=True)
    totals = np.array([one.scores.sum(axis=0) for one in measured]) @ list(weights.values())
    totals += [one.offset for one in measured]
    scores = weigh_by_source(totals, np.array(first_is_true), np.array(source), np.array(other))
    by_fold = {own: calibrate(scores.only(np.array(fold) != own)) for own in set(fold)}

    def ratios(*bounds: float) -> Trials:
        decisions = (decide(trial.measured, Calibration(weights, *by_fold[trial.fold], *bounds)) for trial in trials)
        return scores.with_values(np.array([decision.log10_lr for decision in decisions]))

    bounds = supported_bounds(ratios())
    return ratios(*bounds), Calibration(weights, *calibrate(scores), *bounds)
