"""A comparison's ratio, shared out among the questioned text's sentences and features."""

import numpy as np
from scipy.special import softmax

from forensic_report.core.records import Array
from forensic_report.engine.case_texts import CaseTexts
from forensic_report.engine.comparison import KnownPieces
from forensic_report.engine.models.features import FAMILIES, SUBJECT, FeatureNames, family_of
from forensic_report.engine.models.passage import Passage
from forensic_report.engine.population import Bench
from forensic_report.findings.engine import Explanation, Feature, Span, Stretch
from forensic_report.text.fingerprints import positions_in
from forensic_report.text.tokens import tokenize

FEATURES_EACH_WAY = 10


def explain(case: CaseTexts, bench: Bench) -> Explanation:
    verifier, known, passage = bench.verifier(len(case.known) - 1), KnownPieces(case, bench), case.questioned
    scores = known.standard_scores()
    total = verifier.log10_lrs(scores)[0]
    # Each rival counts as much as it does in the alternative.
    rivals = verifier.fusion.log10_lr(scores)[1:] * np.log(10)
    candidates = verifier.calibration.slope * np.append(1, -softmax(rivals) if len(rivals) else [])
    weights = _weights(passage, bench, known, known.averaging @ candidates, verifier.fusion.weights)
    words, sums = (
        np.add.reduceat(values, passage.stretch_starts) for values in (1 * (passage.word != 0), weights.sum(axis=1))
    )
    features = _FeatureTable(case, bench, weights)
    return Explanation(
        undiscounted_log10_lr=total,
        baseline=total - sums.sum(),
        stretches=[
            Stretch(start=start, end=end, words=count, log10_weight=weight)
            for (start, end), count, weight in zip(passage.stretch_spans, words, sums, strict=True)
        ],
        features_for=features.strongest(1),
        features_against=features.strongest(-1),
    )


def _weights(passage: Passage, bench: Bench, known: KnownPieces, known_weights: Array, fusion: Array) -> Array:
    """What each token's feature of each family adds, beyond what it adds for the cohort's average writer."""
    weights, pieces = np.zeros(passage.features.shape), 0
    for piece in known.scored_pieces():
        tally = piece.passage.tally
        scale = bench.cohort.scale(known.questioned_standing(piece), known.standing) * np.append(fusion, 0)
        surplus = piece.evidence - piece.cohort_evidence.mean(axis=1, keepdims=True)
        by_feature = (surplus * scale.T[family_of(tally.features)]) @ known_weights / tally.tokens
        rows = positions_in(tally.features, piece.passage.features)
        weights[piece.rows] += np.append(by_feature / tally.uses, 0)[rows]
        pieces += 1
    return weights / pieces


class _FeatureTable:
    def __init__(self, case: CaseTexts, bench: Bench, weights: Array) -> None:
        self._case, self._bench, self._tally = case, bench, case.questioned.tally
        self._names = FeatureNames(tokenize(case.text))
        token = case.whole.span[:, 0].searchsorted(case.questioned.span[:, 0])
        rows = positions_in(self._tally.features, case.questioned.features[:, :SUBJECT])
        totals = np.bincount(rows.ravel(), weights[:, :SUBJECT].ravel())
        places: dict[int, list[int]] = {}
        for last, own in zip(token.tolist(), rows.tolist(), strict=True):
            for row in own:
                places.setdefault(row, []).append(last)
        places.pop(len(self._tally.features), None)
        # Features of several families may be the same words in the same places. They are shown as one.
        alike: dict[tuple[tuple[int, int], ...], list[int]] = {}
        families = family_of(self._tally.features)
        for row, lasts in places.items():
            extents = tuple((self._names.tokens(FAMILIES[families[row]], last)[0], last) for last in lasts)
            alike.setdefault(extents, []).append(row)
        self._entries = [
            (
                round(float(totals[own].sum()), 9),
                max(own, key=lambda row: round(abs(float(totals[row])), 9)),
                extents,
            )
            for extents, own in alike.items()
        ]

    def strongest(self, sign: int) -> list[Feature]:
        ranked = sorted((entry for entry in self._entries if sign * entry[0] > 0), key=lambda e: -abs(e[0]))
        return [self._describe(*entry) for entry in ranked[:FEATURES_EACH_WAY]]

    def _describe(self, weight: float, row: int, extents: tuple[tuple[int, int], ...]) -> Feature:
        feature, spans, reference = self._tally.features[[row]], self._case.whole.span, self._bench.reference
        family, moments = FAMILIES[family_of(feature)[0]], reference.moments(reference.rows(feature))
        questioned_rate, *known_rates = (
            1000 * text.tally.uses_of(feature)[0] / len(text) for text in (self._case.questioned, *self._case.known)
        )
        return Feature(
            label=self._names.label(family, extents[0][1]),
            kind=family.description,
            log10_weight=weight,
            occurrences=[Span(start=spans[first, 0], end=spans[last, 1]) for first, last in extents],
            questioned_rate=questioned_rate,
            known_rates=known_rates,
            population_rate=1000 * moments.rates.item(),
            population_writers_using=int(moments.users.item()),
        )
