"""Evidence token by token and sentence by sentence."""

import numpy as np
from scipy import sparse

from forensic_report.core.records import Array
from forensic_report.engine.models.cohort import Cohort, Standing
from forensic_report.engine.models.features import FAMILIES, NO_FEATURE, SUBJECT, family_of
from forensic_report.engine.models.insertion_search import Stretches
from forensic_report.engine.models.passage import Passage, Tally
from forensic_report.engine.models.reference import Reference
from forensic_report.text.fingerprints import positions_in

_IS_STYLE = np.arange(len(FAMILIES)) != SUBJECT


def by_token(passage: Passage, evidence: Array) -> Array:
    """Each feature's evidence, shared between the tokens at which it ends. Columns are kept."""
    shared = np.vstack([evidence / passage.tally.uses[:, None], np.zeros(evidence.shape[1])])
    rows = positions_in(passage.tally.features, passage.features)
    return np.sum([shared[family] for family in rows.T], axis=0)


def against_cohort(passage: Passage, cohort: Cohort, evidence: Array, known: Standing, others: Array) -> Array:
    """Each token's evidence for each of some known texts, beyond what the passage gives other writers.

    `evidence` and `others` have one row for each feature, and `known` one row for each known text.
    """
    weights = _IS_STYLE / cohort.spread
    surplus = (evidence - others.mean(axis=1, keepdims=True)) * weights[family_of(passage.tally.features), None]
    centred = by_token(passage, surplus) - known.excess @ weights
    return centred / (known.spread @ weights / SUBJECT)


def between_writers(passage: Passage, reference: Reference, first: Tally, second: Tally) -> Array:
    """Each token's evidence for the first writer over the second, as one column."""
    evidence = reference.evidence(passage.tally, [first, second])
    is_style = _IS_STYLE[family_of(passage.tally.features), None]
    return by_token(passage, -np.diff(evidence) * is_style)


def cohesion(passage: Passage) -> Array:
    """For each pair of stretches, how many more features of style they share than chance would give."""
    starts, style = passage.stretch_starts, passage.features[:, :SUBJECT]
    tokens, families = (style != NO_FEATURE).nonzero()
    feature = np.unique(style[tokens, families], return_inverse=True)[1]
    stretch = starts.searchsorted(tokens, "right") - 1
    holds = sparse.csr_array((np.ones(len(tokens)), (stretch, feature)), (len(starts), len(feature))).sign()
    links = ((holds / (holds.sum(axis=0) - 1).clip(1)) @ holds.T).toarray()
    np.fill_diagonal(links, 0)
    totals = links.sum(axis=1)
    return links - np.outer(totals, totals) / max(totals.sum(), 1)


def in_stretches(passage: Passage, evidence: Array) -> list[Stretches]:
    """Tokens' evidence summed by sentence: one result for each column."""
    sums, tokens, words = (
        np.add.reduceat(values, passage.stretch_starts)
        for values in (evidence, np.ones(len(passage)), 1 * (passage.word != 0))
    )
    return [Stretches(column, tokens, words) for column in sums.T]
