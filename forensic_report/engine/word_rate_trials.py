"""Leave-one-out validation of the Mosteller-Wallace score, and the ratio that it allows."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from forensic_report.core.errors import NotComputable
from forensic_report.engine.calibration import Calibration, cross_calibrate, fit_calibration
from forensic_report.engine.performance import measure
from forensic_report.engine.trials import Trials
from forensic_report.findings.performance import Performance
from forensic_report.findings.word_rates import ValidatedRatio
from forensic_report.methods.mosteller_wallace.fitting import WordRateScorer


class ValidatedScorer(WordRateScorer):
    @cached_property
    def _validations(self) -> dict[object, tuple[Calibration, Performance]]:
        return {}

    def trials(self, writers: Sequence[int], length: int) -> Trials:
        samples = [self.known.held_out(writer, length) for writer in writers]
        # The other writers weigh equally, and no sample weighs more than 1.
        fewest = min(len(own) for own in samples[1:])
        rows: list[tuple[float, bool, int, float]] = []
        for own in samples:
            for sample in own:
                scores = self.score(writers, sample.texts, sample)
                is_first = sample.writer == writers[0]
                weight = (1 if is_first else fewest / len(own)) / len(scores)
                source = rows[-1][2] + 1 if rows else 0
                rows += [(score, is_first, source, weight) for score in scores]
        return Trials(*map(np.array, zip(*rows, strict=True)))

    def passed_ratio(self, writers: Sequence[int], questioned: Sequence[str], seed: int) -> float:
        ratio = self.validated_ratio(writers, questioned, seed)
        if not ratio.performance.passed:
            raise NotComputable("the method failed validation")
        return ratio.bounded_log10_lr

    def validated_ratio(self, writers: Sequence[int], questioned: Sequence[str], seed: int) -> ValidatedRatio:
        length = self.known.trial_length(len(questioned), writers)
        key = (tuple(writers), length, seed)
        if key not in self._validations:
            trials = self.trials(writers, length)
            self._validations[key] = fit_calibration(trials), measure(cross_calibrate(trials), seed)
        calibration, performance = self._validations[key]
        # A mean over stretches varies less than the single trials that calibrate it, so it errs on the weak side.
        scores = self.score(writers, self.known.questioned(questioned, length))
        calibrated = calibration.log10_lr(scores).mean()
        return ValidatedRatio(
            trial_words=length,
            stretches=len(scores),
            uses_blocks=any(self.known.parts[writer].are_blocks for writer in writers),
            raw_log_odds=scores.mean(),
            calibration_slope=calibration.slope,
            calibration_intercept=calibration.intercept,
            calibrated_log10_lr=calibrated,
            bounded_log10_lr=np.clip(calibrated, performance.lower_bound, performance.upper_bound),
            performance=performance,
        )
