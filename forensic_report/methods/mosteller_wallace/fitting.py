"""Choosing words and fitting their rates, afresh for whatever is held out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp

from forensic_report.core.records import Array
from forensic_report.methods.mosteller_wallace.counts import WordCounts
from forensic_report.methods.mosteller_wallace.estimated_constants import estimate_constants
from forensic_report.methods.mosteller_wallace.known_writers import HeldOut, KnownWriters
from forensic_report.methods.mosteller_wallace.log_odds import WordModel
from forensic_report.methods.mosteller_wallace.posterior_modes import PUBLISHED_CONSTANTS, fit_negative_binomial
from forensic_report.methods.mosteller_wallace.word_pools import WordPool
from forensic_report.methods.mosteller_wallace.word_selection import Outcome, screen_words


@dataclass(frozen=True)
class PairModel:
    outcomes: Array
    model: WordModel

    @property
    def chosen(self) -> Array:
        return np.flatnonzero(self.outcomes == Outcome.CHOSEN)

    def log_odds(self, texts: WordCounts) -> Array:
        return self.model.log_odds(texts.words(self.chosen))


class WordRateScorer:
    """Chooses words and fits their rates afresh for whatever is held out, and remembers each fit."""

    def __init__(self, documents: Sequence[Sequence[Sequence[str]]], pool: WordPool, constants: str) -> None:
        self.known = KnownWriters(documents, pool.words)
        self.documents = documents
        self.pool = pool
        self.constants = constants
        self._fitted: dict[object, PairModel] = {}

    def fit(self, first: int, second: int, held_out: HeldOut | None = None) -> PairModel:
        if held_out and held_out.writer not in (first, second):
            held_out = None
        key = (first, second, held_out and (held_out.writer, held_out.parts))
        if key not in self._fitted:
            pair = self.known.without(first, held_out), self.known.without(second, held_out)
            outcomes = screen_words(self.pool, *pair)
            constants = PUBLISHED_CONSTANTS.get(self.constants) or estimate_constants(self.pool, *pair)
            a, b = (texts.words(outcomes == Outcome.CHOSEN) for texts in pair)
            self._fitted[key] = PairModel(outcomes, fit_negative_binomial(a, b, constants))
        return self._fitted[key]

    def score(self, writers: Sequence[int], texts: WordCounts, held_out: HeldOut | None = None) -> Array:
        """Log odds for the first writer against the others, who share the alternative equally."""
        first, *others = writers
        pairs = np.array([self.fit(first, other, held_out).log_odds(texts).sum(axis=1) for other in others])
        return np.log(len(others)) - logsumexp(-pairs, axis=0)
