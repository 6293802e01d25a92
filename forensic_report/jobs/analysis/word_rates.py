"""The Mosteller-Wallace analysis of a case."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Unavailable, attempt
from forensic_report.engine.reading import Text, in_fixed_order
from forensic_report.engine.second_opinion import SecondOpinion
from forensic_report.findings.word_rates import (
    CommonWord,
    PairEvidence,
    PairRatio,
    Typicality,
    WordRatesKnown,
    WordRatesQuestioned,
)
from forensic_report.intake.case.schema import WordRateSettings
from forensic_report.methods.mosteller_wallace.evidence import WriterPair
from forensic_report.methods.mosteller_wallace.fitting import WordRateScorer
from forensic_report.methods.mosteller_wallace.regression_check import regression_check
from forensic_report.methods.mosteller_wallace.typicality import TypicalityCheck
from forensic_report.methods.mosteller_wallace.weight_rate_trials import discriminate
from forensic_report.methods.mosteller_wallace.word_pools import POOLS
from forensic_report.methods.mosteller_wallace.word_selection import separation

WORDS_LISTED = 10


class WordRateAnalysis:
    def __init__(self, known: dict[str, list[Text]], settings: WordRateSettings, seed: int) -> None:
        documents = [_documents(own) for own in known.values()]
        self._names, self._seed = list(known), seed
        self._scorer = WordRateScorer(documents, POOLS[settings.pool], settings.constants)
        self._opinion = SecondOpinion(self._scorer)
        self._typicality = TypicalityCheck(documents) if settings.neither_check else None
        self._pairs = {other: attempt(WriterPair, self._scorer, 0, other) for other in range(1, len(known))}

    def known(self) -> list[WordRatesKnown]:
        return [
            WordRatesKnown(
                writers=self._named(0, other), vocabulary=pair.vocabulary() if isinstance(pair, WriterPair) else pair
            )
            for other, pair in self._pairs.items()
        ]

    def examine(self, words: Sequence[str]) -> WordRatesQuestioned:
        everyone = range(len(self._names))
        return WordRatesQuestioned(
            words_used=len(words),
            ratio=attempt(self._opinion.ratio, everyone, words),
            typicality=attempt(self._assess_typicality, words),
            pairs=[
                PairEvidence(
                    writers=self._named(0, other),
                    evidence=pair.evidence(words) if isinstance(pair, WriterPair) else pair,
                    regression=attempt(regression_check, self._scorer, (0, other), len(words)),
                    discriminant=attempt(discriminate, self._scorer.known, (0, other), words, self._seed),
                )
                for other, pair in self._pairs.items()
            ],
            every_pair=[
                PairRatio(writers=self._named(*pair), log10_lr=attempt(self._pair_ratio, pair, words))
                for pair in (combinations(everyone, 2) if len(everyone) > 2 else ())
            ],
            common_words=self._common_words(words),
        )

    def describe(self, words: Sequence[str], withheld: Unavailable) -> WordRatesQuestioned:
        """The counts alone, with nothing that weighs them."""
        pairs = [
            PairEvidence(writers=self._named(0, other), evidence=withheld, regression=withheld, discriminant=withheld)
            for other in self._pairs
        ]
        return WordRatesQuestioned(
            words_used=len(words),
            ratio=withheld,
            typicality=withheld,
            pairs=pairs,
            every_pair=[],
            common_words=self._common_words(words),
        )

    def _pair_ratio(self, pair: Sequence[int], words: Sequence[str]) -> float:
        if (log10_lr := self._opinion.ratio(pair, words).log10_lr) is None:
            raise NotComputable("the method failed validation")
        return log10_lr

    def _named(self, *writers: int) -> list[str]:
        return [self._names[writer] for writer in writers]

    def _assess_typicality(self, words: Sequence[str]) -> Typicality:
        if self._typicality is None:
            raise NotComputable("the case file switches it off")
        if len(self._names) < 2:
            raise NotComputable("it needs two or more known writers")
        return self._typicality.assess(words)

    def _common_words(self, words: Sequence[str]) -> list[CommonWord]:
        known = self._scorer.known
        text = known.questioned(words, len(words))
        expected = np.array([counts.overall_rates for counts in known.counts]) * text.thousands
        # Chosen on the known texts alone: the commonest words, then those in which the first two writers most differ.
        columns = np.argsort(-expected.sum(axis=0).round(9), kind="stable")[:WORDS_LISTED].tolist()
        if isinstance(self._pairs.get(1), WriterPair):
            chosen = self._scorer.fit(0, 1).chosen
            apart = np.abs(separation(*known.counts[:2])[chosen]).round(9)
            columns += chosen[np.argsort(-apart, kind="stable")[:WORDS_LISTED]].tolist()
        return [
            CommonWord(word=known.words[column], uses=int(text.uses[0, column]), expected=expected[:, column].tolist())
            for column in dict.fromkeys(columns)
        ]


def _documents(texts: Sequence[Text]) -> list[list[str]]:
    """Their English words or, if there are none, all their words, so that these can still be counted."""
    english = ([word for sentence in text.english for word in sentence.lower_words] for text in in_fixed_order(texts))
    return [words for words in english if words] or [[w for t in texts for s in t.sentences for w in s.lower_words]]
