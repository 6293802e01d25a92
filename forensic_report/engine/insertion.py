"""The likeliest foreign passage in a case, and the ratio for there being one.

Evidence comes token by token, with one column for each alternative: the population, or else each rival.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from forensic_report.core.records import Array
from forensic_report.engine.case_texts import CaseTexts
from forensic_report.engine.comparison import KnownPieces, ScoredPiece
from forensic_report.engine.insertion_trials import InsertionTest, validate_search
from forensic_report.engine.models.passage import Passage, in_fixed_order
from forensic_report.engine.models.stretch_evidence import against_cohort, cohesion, in_stretches
from forensic_report.engine.population import Bench, Population, require_passed
from forensic_report.engine.population_fit import require_fit
from forensic_report.engine.population_trials import log10_mean
from forensic_report.engine.two_writer_splices import score_between, two_writer_splices
from forensic_report.methods.splits import SHORTEST_TRIAL

Pieces = Sequence[tuple[slice, Array]]


def search_with_population(case: CaseTexts, population: Population) -> Iterator[dict[str, Any]]:
    """The fields of an `Insertion`, as they become known."""
    case.require_enough()
    bench = population.bench(case)
    differences, known = bench.differences(case), KnownPieces(case, bench)
    test = bench.insertion_test(len(case.known) > 1)
    pieces = [(piece.rows, _evidence(piece, known, bench)) for piece in known.scored_pieces()]
    yield {"design": bench.design, "differences": differences, **_place(case.questioned, test, pieces)}
    require_fit(differences)
    yield from _ratio(case, test, pieces)


def search_with_rivals_alone(case: CaseTexts) -> Iterator[dict[str, Any]]:
    """The rivals' texts are pooled, in the trials as in the case."""
    case.require_enough()
    writers = case.documents[0], in_fixed_order(text for texts in case.documents[1:] for text in texts)
    splices, design = two_writer_splices(writers, case.questioned.size)
    test, cover = validate_search(splices), case.questioned.cover(design.questioned_words)
    pieces = list(zip(cover, score_between([case.questioned[rows] for rows in cover], *writers), strict=True))
    yield {"design": design, **_place(case.questioned, test, pieces)}
    yield from _ratio(case, test, pieces)


def _evidence(piece: ScoredPiece, known: KnownPieces, bench: Bench) -> Array:
    by_token = against_cohort(piece.passage, bench.cohort, piece.evidence, known.standing, piece.cohort_evidence)
    first, rivals = np.hsplit(by_token @ known.averaging, [1])
    return first - rivals if rivals.size else first


def _place(passage: Passage, test: InsertionTest, pieces: Pieces) -> dict[str, Any]:
    """The pieces are put back together, since the passage may run across them."""
    total, covered = np.zeros((len(passage), pieces[0][1].shape[1])), np.zeros((len(passage), 1))
    for rows, evidence in pieces:
        total[rows] += evidence
        covered[rows] += 1
    likeliest = max(in_stretches(passage, total / covered), key=test.model.score)
    first, end = test.model.locate(likeliest, cohesion(passage))
    spans = passage.stretch_spans
    return {"start": spans[first, 0], "end": spans[end - 1, 1], "located": True}


def _ratio(case: CaseTexts, test: InsertionTest, pieces: Pieces) -> Iterator[dict[str, Any]]:
    """The passage may lie in any piece and come from any rival, so their ratios are averaged.

    Each is bounded first: one odd piece among many cannot count for more than the trials support.
    """
    case.require_enough(SHORTEST_TRIAL)
    performance = test.performance
    yield {"performance": performance, "searched_pieces": len(pieces)}
    require_passed(performance)
    texts = (text for rows, evidence in pieces for text in in_stretches(case.questioned[rows], evidence))
    log10_lrs = test.calibration.log10_lr(np.array([test.model.score(text) for text in texts]))
    bounded = log10_lrs.clip(performance.lower_bound, performance.upper_bound)
    yield {"log10_lr": log10_mean(bounded), "unbounded_log10_lr": log10_mean(log10_lrs)}
