"""Variations on the Mosteller-Wallace ratio."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np

from forensic_report.core.records import Unavailable, attempt
from forensic_report.engine.word_rate_trials import ValidatedScorer
from forensic_report.findings.word_rates import ValidatedRatio
from forensic_report.jobs.analysis.robustness import MOST_VARIATIONS, Outcome, Texts
from forensic_report.methods.mosteller_wallace.known_writers import HeldOut
from forensic_report.methods.mosteller_wallace.posterior_modes import PUBLISHED_CONSTANTS


class WordRateVariations:
    """Shared by a case's questioned texts, so that each refit is made once."""

    def __init__(self, scorer: ValidatedScorer, seed: int) -> None:
        self._scorer, self._seed = scorer, seed
        self._writers = range(len(scorer.documents))
        self._with_constants = cache(lambda name: ValidatedScorer(scorer.documents, scorer.pool, name))
        self._without_word = cache(self._scorer_without)

    def ratio(self, texts: Texts) -> float | Unavailable:
        documents = [[words for exhibit in own for words in exhibit.word_lists] for own in texts.known]
        same = documents == self._scorer.documents
        return self._validated(self._scorer if same else self._scorer_for(documents), texts)

    def without_each_document(self, texts: Texts) -> Iterator[Outcome]:
        """Words are chosen and fitted again. The case's calibration is kept, except where documents are few."""
        scorer, words = self._scorer, texts.own_words
        stated = scorer.validated_ratio(self._writers, words, self._seed)
        questioned = scorer.known.questioned(words, stated.trial_words)
        for writer, parts in enumerate(scorer.known.parts):
            own = scorer.documents[writer]
            if parts.are_blocks:
                longest = sorted(range(len(own)), key=lambda number: -len(own[number]))[:MOST_VARIATIONS]
                for number in sorted(longest) if len(own) > 1 else ():
                    fewer = [
                        *scorer.documents[:writer],
                        [*own[:number], *own[number + 1 :]],
                        *scorer.documents[writer + 1 :],
                    ]
                    yield texts.without(writer, [number]), self._validated(self._scorer_for(fewer), texts)
                continue
            firsts = np.searchsorted(np.cumsum([len(document) for document in own]), parts.edges, "right")
            for part, (first, end) in enumerate(pairwise(firsts)):
                scores = attempt(scorer.score, self._writers, questioned, HeldOut(writer, (part,), questioned))
                outcome = scores if isinstance(scores, Unavailable) else _calibrated(float(scores.mean()), stated)
                yield texts.without(writer, range(first, end)), outcome

    def without_strongest_word(self, texts: Texts) -> Iterator[Outcome]:
        """The word that most favours the supported proposition."""
        scorer, words = self._scorer, texts.own_words
        text = scorer.known.questioned(words, len(words))
        by_word = np.zeros(len(scorer.pool.words))
        for other in self._writers[1:]:
            fitted = scorer.fit(0, other)
            by_word[fitted.chosen] += fitted.log_odds(text)[0]
        side = np.sign(scorer.validated_ratio(self._writers, words, self._seed).bounded_log10_lr)
        word = scorer.pool.words[int((side * by_word).round(9).argmax())]
        yield f"leaving out the word “{word}”", self._validated(self._without_word(word), texts)

    def under_other_priors(self, texts: Texts) -> Iterator[Outcome]:
        for name in PUBLISHED_CONSTANTS:
            if name != self._scorer.constants:
                yield f"using the constants of set {name}", self._validated(self._with_constants(name), texts)

    def _scorer_for(self, documents: Sequence[Sequence[Sequence[str]]]) -> ValidatedScorer:
        return ValidatedScorer(documents, self._scorer.pool, self._scorer.constants)

    def _scorer_without(self, word: str) -> ValidatedScorer:
        pool = replace(self._scorer.pool, words=tuple(other for other in self._scorer.pool.words if other != word))
        return ValidatedScorer(self._scorer.documents, pool, self._scorer.constants)

    def _validated(self, scorer: ValidatedScorer, texts: Texts) -> float | Unavailable:
        return attempt(scorer.passed_ratio, self._writers, texts.own_words, self._seed)


def _calibrated(score: float, stated: ValidatedRatio) -> float:
    log10_lr = stated.calibration_intercept + stated.calibration_slope * score
    return min(max(log10_lr, stated.performance.lower_bound), stated.performance.upper_bound)
