"""How often the cusum tests err on texts whose authors are known."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from forensic_report.core.records import Array, Unavailable
from forensic_report.findings.cusum import Rate
from forensic_report.methods.cusum import de_haan_schils
from forensic_report.methods.cusum.counts import Layout, SentenceCounts, concatenate, halves
from forensic_report.methods.cusum.sanford import deviation_sum
from forensic_report.methods.cusum.verdicts import verdicts
from forensic_report.methods.splits import gather

MOST_TRIALS = 100
FEWEST_TRIALS = 3
Arrange = Callable[[SentenceCounts, SentenceCounts], Layout]


@dataclass(frozen=True)
class Cutting:
    """A run of one writer's sentences, and the documents that it was cut from."""

    passage: SentenceCounts
    documents: tuple[int, ...]


def cut_passages(documents: Sequence[SentenceCounts], length: int) -> list[Cutting]:
    """Passages that share no sentence, each ending at the sentence that brings it nearest to `length` words."""
    cuttings = []
    for sample in gather([int(document.words.sum()) for document in documents], length):
        whole = concatenate(*(documents[index] for index in sample))
        ends = np.concatenate([[0], whole.words.cumsum()])
        first = 0
        while ends[-1] - ends[first] >= length:
            last = int(ends.searchsorted(ends[first] + length))
            if last - 1 > first and ends[last] + ends[last - 1] > 2 * (ends[first] + length):
                last -= 1
            cuttings.append(Cutting(whole[first:last], sample))
            first = last
    return cuttings


def draw_pairs(
    firsts: Sequence[Cutting], seconds: Sequence[Cutting], rng: np.random.Generator
) -> list[tuple[SentenceCounts, SentenceCounts]]:
    """Distinct pairs. One writer's two passages come from different documents, where there are several."""
    same_writer = firsts is seconds
    several = len({cutting.documents for cutting in firsts}) > 1
    possible = len(firsts) * len(seconds)
    drawn = (divmod(int(n), len(seconds)) for n in rng.choice(possible, min(possible, 20 * MOST_TRIALS), False))
    return [
        (firsts[i].passage, seconds[j].passage)
        for i, j in drawn
        if not same_writer or (i < j and (not several or firsts[i].documents != firsts[j].documents))
    ][:MOST_TRIALS]


def half_and_half(first: SentenceCounts, second: SentenceCounts) -> Layout:
    """A mixed text no longer than either source."""
    return Layout(concatenate(halves(first)[0], halves(second)[1]))


def constant_rate_copies(layout: Layout, rng: np.random.Generator, count: int) -> list[Layout]:
    """The same sentences with habit words scattered at one rate throughout: no second author by construction."""
    words, rates = layout.whole.words, layout.whole.rate[:, None]
    return [Layout(SentenceCounts(words, rng.binomial(words, rates)), layout.joins) for _ in range(count)]


class ChartTrials:
    """Charts of one kind, all single-author or all mixed, put through every test."""

    def __init__(self, layouts: Sequence[Layout], tests: int, reason_if_too_few: str) -> None:
        self._too_few = Unavailable(reason=reason_if_too_few)
        self._joins = np.array([layout.joins[0] if layout.joins else -1 for layout in layouts])
        results = [verdicts(layout, tests) for layout in layouts]
        self._defined = np.array([np.isfinite(figures) for figures, _ in results])
        self._alarms = np.array([alarms for _, alarms in results])
        distances = [de_haan_schils.distances(layout.whole) for layout in layouts]
        self._deviation_sums = np.array([deviation_sum(distance) for distance in distances])
        self._bends = np.array([de_haan_schils.bend(distance) for distance in distances])

    def verdict_rate(self, test: int, habit: int, *, alarm: bool) -> Rate | Unavailable:
        if not len(self._joins):
            return self._too_few
        return self._rate(self._alarms[self._defined[:, test, habit], test, habit] == alarm)

    def join_found(self, habit: int) -> Rate | Unavailable:
        if not len(self._joins):
            return self._too_few
        near = np.abs(self._bends[:, habit] - self._joins) <= de_haan_schils.TOLERANCE
        return self._rate(near[self._defined[:, 0, habit]])

    def median_deviation_sum(self, habit: int) -> float | Unavailable:
        sums = self._deviation_sums[self._defined[:, 0, habit], habit] if len(self._joins) else []
        return float(np.median(sums)) if len(sums) >= FEWEST_TRIALS else self._too_few

    def _rate(self, happened: Array) -> Rate | Unavailable:
        if len(happened) < FEWEST_TRIALS:
            return self._too_few
        return Rate(count=int(happened.sum()), trials=len(happened), share=happened.mean())
