"""Mosteller and Wallace's score, put through the engine's trials and decision. It never gives the conclusion."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from forensic_report.engine.decision import Measured
from forensic_report.engine.results import stated
from forensic_report.engine.validation import Trial, Validation, validate
from forensic_report.findings.ratio import Design
from forensic_report.findings.word_rates import WordRateRatio
from forensic_report.methods.mosteller_wallace.fitting import WordRateScorer


class SecondOpinion:
    def __init__(self, scorer: WordRateScorer) -> None:
        self._scorer, self._validation = scorer, cache(self._validate)

    def ratio(self, writers: Sequence[int], questioned: Sequence[str]) -> WordRateRatio:
        """A mean over stretches varies less than the single trials that calibrate it, so it errs on the weak side."""
        length = self._scorer.known.trial_length(len(questioned), writers)
        scores = self._scorer.score(writers, self._scorer.known.questioned(questioned, length))
        fields = stated(Measured(np.array([[scores.mean()]])), self._validation(tuple(writers), length))
        return WordRateRatio(raw_log_odds=scores.mean(), stretches=len(scores), **fields)

    def trials(self, writers: Sequence[int], length: int) -> list[Trial]:
        """Each sample is a fold: words are chosen and fitted again without it."""
        samples = [sample for writer in writers for sample in self._scorer.known.held_out(writer, length)]
        return [
            Trial(Measured(np.array([[score]])), sample.writer == writers[0], number, number, number)
            for number, sample in enumerate(samples)
            for score in self._scorer.score(writers, sample.texts, sample)
        ]

    def _validate(self, writers: tuple[int, ...], length: int) -> Validation:
        trials, parts = self.trials(writers, length), [self._scorer.known.parts[writer] for writer in writers]
        in_blocks = [w for w, own in zip(writers, parts, strict=True) if own.are_blocks]
        design = Design(
            tested_on="known-texts",
            writers=len(writers),
            samples=trials[-1].source + 1,
            questioned_words=length,
            known_words=min(sum(own.sizes) for own in parts),
            samples_sharing_a_text=sum(len(self._scorer.known.held_out(writer, length)) for writer in in_blocks),
        )
        return validate(trials, {"word-rates": 1}, design)
