"""Scores set against those of other writers.

Some questioned texts resemble everybody, and some known texts resemble everything. A cohort holds one
questioned and one known sample from each of its writers, and every score is measured from what the same two
texts score with the cohort. No score is ever computed from a reference that holds either of its writers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from forensic_report.core.records import Array
from forensic_report.engine.models.features import FAMILIES, SUBJECT, family_of
from forensic_report.engine.models.passage import Tally
from forensic_report.engine.models.rate_model import Moments, RateModel
from forensic_report.engine.models.reference import Reference, Shares

# A text's own spread is drawn toward the cohort's, which counts as this many writers.
_POOLED_WRITERS = 3
_LEAST_SPREAD = 1e-9


@dataclass(frozen=True)
class Standing:
    """How one text scores against the cohort, by family: its excess over the usual score, and its spread."""

    excess: Array
    spread: Array

    @classmethod
    def stack(cls, standings: Sequence["Standing"]) -> "Standing":
        return cls(np.array([one.excess for one in standings]), np.array([one.spread for one in standings]))

    def __getitem__(self, which: int) -> "Standing":
        return Standing(self.excess[which], self.spread[which])


class _EndToEnd(NamedTuple):
    """Each feature's place among the distinct ones, and its cell in a table of samples by families."""

    model: RateModel
    distinct: Array
    position: Array
    cell: Array
    sample_tokens: Array


class Cohort:
    def __init__(
        self, reference: Reference, shares: Shares, questioned: Sequence[Tally], known: Sequence[Tally]
    ) -> None:
        self.reference, self._shares, self._questioned = reference, shares, questioned
        self._known_uses = reference.table(known)
        self._known_tokens = np.array([tally.tokens for tally in known])
        self.size = len(known)
        self._scores = np.array(
            [by_family(tally, self.evidence(tally, writer)) for writer, tally in enumerate(questioned)]
        ).swapaxes(1, 2)
        self._different = ~np.eye(self.size, dtype=bool)[:, :, None]
        self._usual = self._scores.mean(axis=(0, 1), where=self._different)
        self._by_questioned = self._scores.mean(axis=1, where=self._different) - self._usual
        self._by_known = self._scores.mean(axis=0, where=self._different) - self._usual
        residual = self._scores - self._by_questioned[:, None] - self._by_known
        self.spread = residual.std(axis=(0, 1), where=self._different).clip(_LEAST_SPREAD)

    def evidence(self, questioned: Tally, writer: int | None = None) -> Array:
        """Each feature against each known sample. `writer` is the text's own, if in the cohort."""
        rows = self.reference.rows(questioned.features)
        moments, shares = self.reference.moments(rows), self._shares.moments(rows)
        held_out = moments - shares
        if writer is not None:
            others = np.arange(self.size) != writer
            own = _column(shares, writer)
            held_out = held_out - Moments(own.counts * others, own.possible * others)
        model = RateModel(questioned.features, questioned.uses, held_out)
        return model.evidence(self._known_uses[rows].toarray().astype(float), self._known_tokens)

    def questioned_standing(self, scores: Array) -> Standing:
        """`scores` has one row for each family and one column for each known sample."""
        return self._standing(scores.T - self._usual - self._by_known)

    def known_standing(self, known: Tally) -> Standing:
        model, distinct, position, cell, tokens = self._all_questioned
        evidence = model.evidence(known.uses_of(distinct)[position, None], known.tokens)[:, 0]
        scores = np.bincount(cell, evidence, self.size * len(FAMILIES)).reshape(self.size, -1) / tokens
        return self._standing(scores - self._usual - self._by_questioned)

    def standardise(self, scores: Array, questioned: Standing, known: Standing) -> Array:
        return (scores - self._usual - questioned.excess - known.excess) * self.scale(questioned, known)

    def scale(self, questioned: Standing, known: Standing) -> Array:
        return self.spread / (questioned.spread * known.spread)

    def own_known_standings(self) -> Standing:
        """By questioned sample and known sample: the known sample's standing among the writers of neither."""
        standing = self._standing_without_each(self._scores.swapaxes(0, 1) - self._usual - self._by_questioned)
        return Standing(standing.excess.swapaxes(0, 1), standing.spread.swapaxes(0, 1))

    def own_scores(self) -> Array:
        """Standard scores by questioned sample, known sample and family."""
        questioned = self._standing_without_each(self._scores - self._usual - self._by_known)
        return self.standardise(self._scores, questioned, self.own_known_standings())

    def _standing(self, excesses: Array) -> Standing:
        return self._from_sums(excesses.sum(axis=0), (excesses**2).sum(axis=0), self.size)

    def _standing_without_each(self, excesses: Array) -> Standing:
        counted = excesses * self._different
        total, squares, count = (
            values.sum(axis=1, keepdims=True) - values for values in (counted, counted**2, 1 * self._different)
        )
        return self._from_sums(total, squares, count)

    def _from_sums(self, total: Array, squares: Array, count: Array | int) -> Standing:
        scatter = np.maximum(squares - total**2 / count, 0)
        spread = np.sqrt((scatter + _POOLED_WRITERS * self.spread**2) / (count - 1 + _POOLED_WRITERS))
        # Most pairs share no subject at all, so one text's spread in it cannot be estimated.
        spread[..., SUBJECT] = self.spread[SUBJECT]
        return Standing(total / count, spread)

    @cached_property
    def _all_questioned(self) -> _EndToEnd:
        """The questioned samples end to end, so that a known text meets them all in one step."""
        counts, possible = [], []
        for writer, tally in enumerate(self._questioned):
            rows = self.reference.rows(tally.features)
            moments = self.reference.moments(rows) - _column(self._shares.moments(rows), writer)
            counts.append(moments.counts)
            possible.append(np.broadcast_to(moments.possible, moments.counts.shape))
        features = np.concatenate([tally.features for tally in self._questioned])
        uses = np.concatenate([tally.uses for tally in self._questioned])
        sample = np.repeat(np.arange(self.size), [len(tally.features) for tally in self._questioned])
        distinct, position = np.unique(features, return_inverse=True)
        return _EndToEnd(
            RateModel(features, uses, Moments(np.hstack(counts), np.hstack(possible))),
            distinct,
            position,
            sample * len(FAMILIES) + family_of(features),
            np.array([[tally.tokens] for tally in self._questioned]),
        )


def by_family(questioned: Tally, evidence: Array) -> Array:
    """Evidence per token: one row for each family, one column for each known text."""
    edges = family_of(questioned.features).searchsorted(np.arange(1, len(FAMILIES)))
    return np.array([part.sum(axis=0) for part in np.split(evidence, edges)]) / questioned.tokens


def _column(moments: Moments, writer: int) -> Moments:
    return Moments(moments.counts[..., writer, None], moments.possible[..., writer, None])
