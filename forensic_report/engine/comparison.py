"""A case scored against the population, and the ratio that follows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from forensic_report.core.records import Array
from forensic_report.engine.case_texts import CaseTexts
from forensic_report.engine.models.cohort import Standing, by_family
from forensic_report.engine.models.features import STYLE_FAMILIES, SUBJECT
from forensic_report.engine.models.passage import Passage
from forensic_report.engine.population import Bench, Population, require_passed
from forensic_report.engine.population_fit import ceiling_for, require_fit
from forensic_report.findings.engine import Score


@dataclass(frozen=True)
class ScoredPiece:
    """Some rows of the questioned text: each feature's evidence for the known pieces and for the cohort."""

    rows: slice
    passage: Passage
    evidence: Array
    cohort_evidence: Array


class KnownPieces:
    """The candidates' known texts, in pieces of the length that was tested.

    A text longer than the trials is scored piece by piece. A mean over pieces varies less than the single
    trials that calibrate it, so it errs on the weak side.
    """

    def __init__(self, case: CaseTexts, bench: Bench) -> None:
        self._case, self._bench = case, bench
        pieces = [[piece.tally for piece in known.pieces(bench.lengths.known)] for known in case.known]
        self._tallies = [tally for own in pieces for tally in own]
        self.standing = Standing.stack([bench.cohort.known_standing(tally) for tally in self._tallies])
        # Multiplying by this averages each candidate's pieces.
        self.averaging = np.repeat(np.diag([1 / len(own) for own in pieces]), list(map(len, pieces)), axis=0)

    def scored_pieces(self) -> Iterator[ScoredPiece]:
        for rows in self._case.questioned.cover(self._bench.lengths.questioned):
            passage = self._case.questioned[rows]
            evidence = self._bench.reference.evidence(passage.tally, self._tallies)
            yield ScoredPiece(rows, passage, evidence, self._bench.cohort.evidence(passage.tally))

    def questioned_standing(self, piece: ScoredPiece) -> Standing:
        return self._bench.cohort.questioned_standing(by_family(piece.passage.tally, piece.cohort_evidence))

    def standard_scores(self) -> Array:
        """One row for each candidate, one column for each family."""
        return np.mean([self._standard_scores(piece) for piece in self.scored_pieces()], axis=0)

    def _standard_scores(self, piece: ScoredPiece) -> Array:
        raw = by_family(piece.passage.tally, piece.evidence).T
        return self.averaging.T @ self._bench.cohort.standardise(raw, self.questioned_standing(piece), self.standing)


def compare(case: CaseTexts, population: Population) -> Iterator[dict[str, Any]]:
    """The fields of a `Comparison`, as they become known, so that a refusal keeps those that explain it."""
    case.require_enough()
    bench = population.bench(case)
    differences = bench.differences(case)
    yield {"design": bench.design, "differences": differences}
    require_fit(differences)
    verifier = bench.verifier(len(case.known) - 1)
    performance = verifier.performance
    yield {"performance": performance}
    require_passed(performance)
    scores = KnownPieces(case, bench).standard_scores()
    undiscounted, log10_lr = verifier.log10_lrs(scores)
    bounded = np.clip(log10_lr, performance.lower_bound, performance.upper_bound)
    if (ceiling := ceiling_for(differences)) is not None:
        bounded = np.clip(bounded, -ceiling if len(case.known) > 1 else None, ceiling)
    yield {
        "log10_lr": bounded,
        "doubtful_fit_ceiling": ceiling,
        "unbounded_log10_lr": log10_lr,
        "undiscounted_log10_lr": undiscounted,
        "subject_overlap": scores[:, SUBJECT].tolist(),
        "intercept": verifier.fusion.intercept,
        "scores": [
            Score(name=family.name, description=family.description, values=values.tolist(), weight=weight)
            for family, values, weight in zip(STYLE_FAMILIES, scores.T, verifier.fusion.weights, strict=False)
        ],
    }
