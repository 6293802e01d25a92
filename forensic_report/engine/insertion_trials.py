"""The whole search for an insertion, tested on spliced statements.

Every trial statement has a passage spliced in, its writer's own or another's, so that a change of subject is
never taken for a change of writer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from forensic_report.engine.calibration import Calibration, calibrate_by_fold, fit_calibration
from forensic_report.engine.models.insertion_search import InsertionModel, Stretches
from forensic_report.engine.models.stretch_evidence import against_cohort, in_stretches
from forensic_report.engine.performance import measure
from forensic_report.engine.population_samples import Round
from forensic_report.engine.population_trials import FOLDS, SEED, folds_of, partners
from forensic_report.engine.trials import weigh_by_source
from forensic_report.findings.performance import Performance

INSERTED_SHARES = (0.05, 0.5)
_DONORS = 4
# Multiples of these, modulo 1, cover the unit square evenly with no random draw.
_STEPS = np.array([0.7548776662, 0.5698402910])


@dataclass(frozen=True)
class Splice:
    """A host text and two donors, all scored for the host's writer."""

    source: int
    host: Stretches
    own: Stretches
    foreign: Stretches


@dataclass(frozen=True)
class InsertionTest:
    model: InsertionModel
    calibration: Calibration
    performance: Performance


def validate_search(splices: Sequence[Splice]) -> InsertionTest:
    source = np.array([splice.source for splice in splices])
    fold = folds_of(source)
    models = [
        _fit([splices[index] for index in np.flatnonzero(fold != held_out).tolist()]) for held_out in range(FOLDS)
    ]
    scores: list[float] = []
    for index, splice in enumerate(splices):
        length, place = (index + 1) * _STEPS % 1
        share = float(np.interp(length, (0, 1), INSERTED_SHARES))
        statements = (splice.host.spliced(donor, share, place) for donor in (splice.foreign, splice.own))
        scores += map(models[fold[index]].score, statements)
    trials = weigh_by_source(np.array(scores), np.tile([True, False], len(splices)), source.repeat(2))
    held_out = trials.with_values(calibrate_by_fold(trials, fold.repeat(2), trials.values))
    return InsertionTest(_fit(splices), fit_calibration(trials), measure(held_out, SEED))


def population_splices(rounds: Sequence[Round], *, donor_is_known: bool) -> Iterator[Splice]:
    """If the donor is known, every text is scored for the host's writer against the donor."""
    for writers, turns in groupby(rounds, key=lambda one: one.writers):
        scored = [_score_round(one) for one in turns]
        for turn, texts in enumerate(scored):
            later = scored[(turn + 1) % len(scored)]
            for host, donors in enumerate(partners(len(writers), _DONORS, turn)):
                for donor in donors:
                    parts = (
                        row[host].less(row[donor]) if donor_is_known else row[host]
                        for row in (texts[host], later[host], texts[donor])
                    )
                    yield Splice(writers[host], *parts)


def _score_round(one: Round) -> list[list[Stretches]]:
    """By questioned sample and known sample."""
    standings, everyone, scored = one.cohort.own_known_standings(), np.arange(one.cohort.size), []
    for writer, sample in enumerate(one.samples):
        passage = sample.questioned
        evidence = one.cohort.evidence(passage.tally, writer)
        others = evidence[:, everyone != writer]
        by_token = against_cohort(passage, one.cohort, evidence, standings[writer], others)
        scored.append(in_stretches(passage, by_token))
    return scored


def _fit(splices: Sequence[Splice]) -> InsertionModel:
    return InsertionModel.fit([splice.host for splice in splices], [splice.foreign for splice in splices])
