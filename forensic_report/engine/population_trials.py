"""Authorship trials on a population, with the writers on both sides of each pair held out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from scipy.special import logsumexp

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array
from forensic_report.engine.calibration import Calibration, calibrate_by_fold, fit_calibration
from forensic_report.engine.fusion import Fusion, fit_fusion, weakened
from forensic_report.engine.performance import measure
from forensic_report.engine.population_samples import Round
from forensic_report.engine.trials import Trials, weigh_by_source
from forensic_report.findings.performance import Performance

FOLDS = 5
# The seed moves only the confidence limits of Cllr, never a ratio.
SEED = 0
_IMPOSTORS = 8


@dataclass(frozen=True)
class Verifier:
    """From candidates' standard scores to a ratio for the first, and its held-out performance."""

    fusion: Fusion
    calibration: Calibration
    performance: Performance

    def log10_lrs(self, scores: Array) -> tuple[float, float]:
        """Before and after the subject discount. `scores` has one row for each candidate."""
        fused = self.fusion.log10_lr(scores)
        plain, discounted = (
            self.calibration.log10_lr(first_against_rest(values))
            for values in (fused, fused - self.fusion.discount(scores))
        )
        return float(plain), float(weakened(plain, discounted))


def validate(rounds: Sequence[Round], rivals: int) -> Verifier:
    """With no rivals the alternative is any other writer; otherwise it is that many others, equally."""
    scores, writers = _pairings(rounds, rivals)
    source = np.broadcast_to(writers[:, :1], writers.shape)
    pairs = weigh_by_source(scores.reshape(writers.size, -1), (writers == source).ravel(), source.ravel())
    fused, discounted = _held_out(pairs, writers.ravel()).reshape(2, *writers.shape)
    if rivals:
        lineups, first_is_true = _lineups(writers.shape[1] - 1, rivals)
        fused, discounted = (first_against_rest(values[:, lineups]).ravel() for values in (fused, discounted))
        trials = weigh_by_source(fused, np.tile(first_is_true, len(writers)), np.repeat(writers[:, 0], len(lineups)))
        calibration = fit_calibration(trials)
        fused, discounted = calibrate_by_fold(trials, folds_of(trials.source), np.array([fused, discounted]))
    else:
        trials, calibration = pairs, Calibration(slope=1.0, intercept=0.0)
    stated = trials.with_values(weakened(fused, discounted).ravel())
    return Verifier(fit_fusion(pairs), calibration, measure(stated, SEED))


def first_against_rest(log10_lrs: Array) -> Array:
    """The last axis runs through the candidates. A lone candidate stands against the population."""
    first, rest = log10_lrs[..., 0], log10_lrs[..., 1:]
    return first - log10_mean(rest) if rest.shape[-1] else first


def log10_mean(log10_lrs: Array) -> Array:
    """The log of the mean ratio, over the last axis."""
    return logsumexp(log10_lrs * np.log(10), axis=-1, b=1 / log10_lrs.shape[-1]) / np.log(10)


def partners(cohort_size: int, count: int, turn: int) -> Array:
    """For each member, `count` other members, who change from turn to turn."""
    steps = 1 + (turn * count + np.arange(count)) % (cohort_size - 1)
    return (np.arange(cohort_size)[:, None] + steps) % cohort_size


def _pairings(rounds: Sequence[Round], rivals: int) -> tuple[Array, Array]:
    """Each questioned sample's scores against its own writer, then some others; and who those writers are."""
    available = min(one.cohort.size for one in rounds) - 1
    if rivals > available:
        raise NotComputable(f"the population has too few writers to test a choice among {rivals + 1} people")
    scores, writers = [], []
    for turn, one in enumerate(rounds):
        own = np.arange(one.cohort.size)[:, None]
        columns = np.hstack([own, partners(len(own), min(max(_IMPOSTORS, rivals), available), turn)])
        scores.append(one.cohort.own_scores()[own, columns])
        writers.append(np.array(one.writers)[columns])
    return np.concatenate(scores), np.concatenate(writers)


def _held_out(pairs: Trials, known_writer: Array) -> Array:
    """Each pair's ratio, without and with the discount, from a fusion that saw neither of its writers."""
    folds = np.sort(folds_of(np.array([pairs.source, known_writer])), axis=0)
    values = np.empty((2, len(known_writer)))
    for held_out in combinations_with_replacement(range(FOLDS), 2):
        fusion = fit_fusion(pairs.only(~np.isin(folds[0], held_out) & ~np.isin(folds[1], held_out)))
        own = (folds[0] == held_out[0]) & (folds[1] == held_out[1])
        values[:, own] = fusion.log10_lr(pairs.values[own])
        values[1, own] -= fusion.discount(pairs.values[own])
    return values


def folds_of(writers: Array) -> Array:
    return np.unique(writers, return_inverse=True)[1].reshape(writers.shape) % FOLDS


def _lineups(impostors: int, rivals: int) -> tuple[Array, Array]:
    """Columns of candidates, with the true writer (column 0) first or else among the rivals."""
    others = 1 + (np.arange(impostors)[:, None] + np.arange(rivals)) % impostors
    writer_first = np.insert(others, 0, 0, axis=1)
    return np.vstack([writer_first, np.insert(others, 1, 0, axis=1)]), np.repeat([True, False], impostors)
