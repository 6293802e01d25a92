"""Two writers' words, and what each word of a questioned text says between them."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import attempt
from forensic_report.findings.significance import Significance
from forensic_report.findings.word_rates import (
    ChosenWord,
    Constants,
    Evidence,
    Fit,
    FitSummary,
    UnderConstants,
    Vocabulary,
    WordEvidence,
)
from forensic_report.methods.mosteller_wallace import adjustments
from forensic_report.methods.mosteller_wallace.estimated_constants import estimate_constants
from forensic_report.methods.mosteller_wallace.fitting import WordRateScorer
from forensic_report.methods.mosteller_wallace.goodness_of_fit import BLOCK_WORDS, goodness_of_fit
from forensic_report.methods.mosteller_wallace.posterior_modes import (
    PUBLISHED_CONSTANTS,
    fit_negative_binomial,
    fit_poisson,
)
from forensic_report.methods.mosteller_wallace.word_selection import Outcome

# Uses a thousand words, for the two writers together, from which a word counts as high-frequency.
HIGH_FREQUENCY = 2.0


class WriterPair:
    """The models for two writers under every set of constants, fitted to all their known texts."""

    def __init__(self, scorer: WordRateScorer, first: int, second: int) -> None:
        self._scorer, self._writers = scorer, (first, second)
        self._fitted = scorer.fit(first, second)
        chosen = self._fitted.chosen
        if not len(chosen):
            raise NotComputable("no word of the pool separates the two writers' known texts")
        self._words = [scorer.pool.words[column] for column in chosen]
        self._groups = [
            scorer.pool.groups.get(word, "high-frequency" if total >= HIGH_FREQUENCY else "low-frequency")
            for word, total in zip(self._words, self._fitted.model.rates.sum(axis=0), strict=True)
        ]
        whole_pool = [scorer.known.counts[writer] for writer in self._writers]
        self._counts = [counts.words(chosen) for counts in whole_pool]
        self._estimated = attempt(estimate_constants, scorer.pool, *whole_pool)
        sets = [*PUBLISHED_CONSTANTS.values(), *([self._estimated] if isinstance(self._estimated, Constants) else [])]
        a, b = self._counts
        self._models = {c.name: (c, fit_negative_binomial(a, b, c), fit_poisson(a, b, c)) for c in sets}

    def vocabulary(self) -> Vocabulary:
        scorer, model, outcomes = self._scorer, self._fitted.model, self._fitted.outcomes
        assert model.non_poissonness is not None
        blocks = [scorer.known.blocks(writer, BLOCK_WORDS).words(self._fitted.chosen) for writer in self._writers]
        words = [
            ChosenWord(
                word=word,
                group=self._groups[column],
                uses=[int(counts.uses[:, column].sum()) for counts in self._counts],
                rates=model.rates[:, column].tolist(),
                non_poissonness=model.non_poissonness[:, column].tolist(),
                fits=[attempt(goodness_of_fit, own.uses[:, column], 2 * len(self._words)) for own in blocks],
            )
            for column, word in enumerate(self._words)
        ]
        fits = [fit for word in words for fit in word.fits if isinstance(fit, Fit)]
        return Vocabulary(
            pool=scorer.pool.name,
            pool_size=len(scorer.pool.words),
            outcomes={outcome.value: int((outcomes == outcome).sum()) for outcome in Outcome},
            contextual=[scorer.pool.words[column] for column in np.flatnonzero(outcomes == Outcome.CONTEXTUAL)],
            words=words,
            fit_summary=[
                _summarise("poisson", [fit.poisson_test for fit in fits]),
                _summarise("negative-binomial", [fit.negative_binomial_test for fit in fits]),
            ],
            estimated_constants=self._estimated,
        )

    def evidence(self, questioned: Sequence[str]) -> Evidence:
        text = self._scorer.known.questioned(questioned, len(questioned)).words(self._fitted.chosen)
        _, model, poisson_model = self._models[self._scorer.constants]
        (by_word,), (by_word_poisson,) = model.log_odds(text), poisson_model.log_odds(text)
        groups = Counter[str]()
        for group, log_odds in zip(self._groups, by_word, strict=True):
            groups[group] += log_odds
        deflated = adjustments.deflate(by_word.sum())
        return Evidence(
            constants=self._scorer.constants,
            words=[
                WordEvidence(
                    word=self._words[column],
                    uses=int(text.uses[0, column]),
                    expected=(model.rates[:, column] * text.thousands).tolist(),
                    log_odds=by_word[column],
                    poisson_log_odds=by_word_poisson[column],
                )
                for column in np.argsort(-np.abs(by_word).round(6), kind="stable")
            ],
            groups=dict(groups),
            by_constants=[
                UnderConstants(constants=c, negative_binomial=nb.log_odds(text).sum(), poisson=p.log_odds(text).sum())
                for c, nb, p in self._models.values()
            ],
            log_odds=by_word.sum(),
            deflated=deflated,
            after_outrageous_events=adjustments.allow_for_outrageous_events(deflated),
            one_word_change=adjustments.most_damaging_change(model, text, self._words),
        )


def _summarise(distribution: str, results: Sequence[object]) -> FitSummary:
    tested = [result for result in results if isinstance(result, Significance)]
    return FitSummary(distribution=distribution, tested=len(tested), rejected=sum(r.significant for r in tested))
