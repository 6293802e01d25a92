"""A case measured under the design that its material allows, beside the trials of that design."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from forensic_report.core.records import Array
from forensic_report.engine.background import BackgroundTrials, Figures, distances
from forensic_report.engine.bench import between
from forensic_report.engine.case_texts import CaseTexts
from forensic_report.engine.decision import Measured
from forensic_report.engine.population import Population
from forensic_report.engine.two_writers import TwoWriters, background_validation, borne_out
from forensic_report.engine.validation import Validation
from forensic_report.findings.engine import OwnTrials, Rank
from forensic_report.findings.ratio import ErrorRate

# An error rate may come from trials on texts this many times as long as the case's, and no longer.
LONGER = 1.15


class Weighing(NamedTuple):
    """The first writer against one alternative. `explain` gives each model's scores, as tokens × features."""

    measured: Measured
    validation: Validation
    error_rate: ErrorRate
    explain: Callable[[], list[Array]]
    rank: Rank | None = None
    own_trials: OwnTrials | None = None


def with_population(case: CaseTexts, population: Population, trials: BackgroundTrials, without: str) -> list[Weighing]:
    """One against the population, or else one against each rival, with every candidate at the shortest's length."""
    questioned, words = case.questioned, min(writer.whole.words for writer in case.known)
    known, weights = [writer.thinned(words) for writer in case.known], trials.weights["population"][without]
    bench = population.bench(words, questioned.words)
    scale, validation = bench.tested(len(known) > 1, weights)
    ((first, *rivals),), (others,) = bench.panel.measure([questioned], known)

    def explain(rival: int | None) -> list[Array]:
        wholes = [known[0].whole, *([known[rival].whole] if rival else [])]
        return [cohort.explain(questioned, wholes) @ (1, -1)[: len(wholes)] for cohort in bench.panel.cohorts]

    error_rate = _error_rate(trials, "population-rivals" if rivals else "population", words, questioned.words)
    if not rivals:
        behind = (first.scores.sum(axis=0) - others) @ list(weights.values()) > 0
        rank = Rank(closer_than=behind.sum(), others=len(behind))
        return [Weighing(scale(first), validation, error_rate, partial(explain, None), rank)]
    return [
        Weighing(scale(between(first, rival, weights)), validation, error_rate, partial(explain, number))
        for number, rival in enumerate(rivals, start=1)
    ]


def between_writers(case: CaseTexts, rival: int, figures: Figures, trials: BackgroundTrials, without: str) -> Weighing:
    questioned = case.questioned
    pair = TwoWriters(case.known[0], case.known[rival], questioned.words, figures)
    validation = background_validation(trials, without, pair.known_words, questioned.words)
    for_pieces = background_validation(trials, without, pair.known_words, pair.piece_words).calibration
    own = for_pieces.slope * pair.toward_truth(for_pieces.weights)
    return Weighing(
        borne_out(pair.measure(questioned), own),
        validation,
        _error_rate(trials, "two-writers", pair.known_words, questioned.words),
        lambda: pair.contrast.explain(questioned),
        own_trials=OwnTrials(pieces=len(own), wrong=np.sum(own <= 0)),
    )


def judged_together(weighings: list[Weighing], shared: dict[str, float], neither_check: bool) -> list[Weighing]:
    """Known texts must suit every pair. The questioned text need only be like one of all the candidates."""
    each = [weighing.measured.departures for weighing in weighings]
    of_any = ("best-score", "questioned-from-known")
    departures = {code: (min if code in of_any else max)(own[code] for own in each) for code in each[0]} | shared
    if not neither_check:
        departures = {code: value for code, value in departures.items() if code not in ("best-score", "nearest-writer")}
    return [weighing._replace(measured=replace(weighing.measured, departures=departures)) for weighing in weighings]


def _error_rate(trials: BackgroundTrials, design: str, known_words: int, questioned_words: int) -> ErrorRate:
    """At the nearest lengths that are no longer than the case's, since longer texts would flatter it."""
    rates = trials.error_rates[design]
    shorter = [
        rate
        for rate in rates
        if rate.known_words <= LONGER * known_words and rate.questioned_words <= LONGER * questioned_words
    ]
    return (shorter or rates)[distances(shorter or rates, known_words, questioned_words).argmin()]
