"""Recompute the figures that the source papers publish, with the code that reports use."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from forensic_report.core.records import Array
from forensic_report.findings.audit import Check
from forensic_report.findings.word_rates import ScoreSpread
from forensic_report.methods.cusum.canter import rank_correlation
from forensic_report.methods.cusum.counts import SentenceCounts
from forensic_report.methods.cusum.robertson_vignaux import worth_of_alarm
from forensic_report.methods.cusum.weighted_cusum import quasi_t, weighted_cusum
from forensic_report.methods.mosteller_wallace.counts import WordCounts
from forensic_report.methods.mosteller_wallace.goodness_of_fit import expected_blocks
from forensic_report.methods.mosteller_wallace.log_odds import WordModel
from forensic_report.methods.mosteller_wallace.posterior_modes import PUBLISHED_CONSTANTS, fit_poisson
from forensic_report.methods.mosteller_wallace.weight_rate import assess
from forensic_report.methods.stokes.kolmogorov_smirnov import five_percent_limit
from forensic_report.methods.stokes.proportions import pooled_t

# Quantity, published, computed, tolerance; then, for a misprint, the right figure and the explanation.
_Row = tuple[str, float, float, float] | tuple[str, float, float, float, float, str]


@cache
def selfcheck() -> tuple[Check, ...]:
    papers = {"Holmes and Tweedie": _holmes_tweedie, "Mosteller and Wallace": _mosteller_wallace, "Stokes": _stokes}
    return tuple(_check(paper, *row) for paper, rows in papers.items() for row in rows())


def _check(
    paper: str,
    quantity: str,
    published: float,
    computed: float,
    tolerance: float,
    corrected: float | None = None,
    misprint: str | None = None,
) -> Check:
    expected = published if corrected is None else corrected
    return Check(
        paper=paper,
        quantity=quantity,
        published=published,
        expected=expected,
        computed=computed,
        tolerance=tolerance,
        misprint=misprint,
        passed=bool(abs(computed - expected) <= tolerance),
    )


def _numbers(listed: str) -> Array:
    return np.array(listed.split(), dtype=float)


TABLE_1 = SentenceCounts(
    _numbers("16 6 14 15 6 14 6 11 11 23 15 8 9 11 25 27 26 3 9 15 "
             "28 10 20 18 24 17 9 6 15 13 11 47 27 11 20 34 9 14 11 36 11").astype(int),
    _numbers("4 2 6 3 0 5 1 1 3 5 4 3 1 4 3 4 5 0 2 3 7 3 5 4 6 4 2 2 4 3 2 11 2 2 6 5 1 6 2 7 4").astype(int),
)  # fmt: skip


def _holmes_tweedie() -> Iterator[_Row]:
    yield "Table 1, words", 661, TABLE_1.words.sum(), 0
    yield "Table 1, nouns", 147, TABLE_1.habits.sum(), 0
    sums = weighted_cusum(TABLE_1).sums
    for sentence, published in ((1, 0.44), (2, 1.11), (3, 3.99), (20, -1.05), (41, 0.0)):
        yield f"Table 1, weighted cusum at sentence {sentence}", published, sums[sentence - 1], 0.005
    test = quasi_t(TABLE_1[:20], TABLE_1[20:], tests=1)
    yield "Weight of text A", 0.2185, test.weights[0], 0.00005
    yield "Weight of text B", 0.2251, test.weights[1], 0.00005
    yield "Deviation of text A", 0.3927, test.deviations[0], 0.00005
    yield "Deviation of text B", 0.3708, test.deviations[1], 0.00001, 0.33665, "Table 1's counts do not give it"
    yield "Quasi-t", 0.22, test.statistic, 0.005
    yield "Degrees of freedom", 26, test.degrees_of_freedom, 0
    yield "Critical value", 2.056, test.critical_value, 0.0005
    yield "Canter's ρ for Table 1 (derived)", 0.88328, float(rank_correlation(TABLE_1)), 0.00001
    yield "Worth of an alarm at Canter's rates (derived)", 0.73, worth_of_alarm(0.48, 0.65), 0.005


def _text(uses: int, thousands: float) -> WordCounts:
    return WordCounts(np.array([[uses]]), np.array([thousands]))


def _mosteller_wallace() -> Iterator[_Row]:
    hamilton, madison = fit_poisson(_text(26, 94), _text(80, 114), PUBLISHED_CONSTANTS["31"]).rates[:, 0]
    yield "“also”, σ", 0.99, hamilton + madison, 0.00005, 0.9845, "the paper's mode is approximate"
    yield "“also”, τ", 0.316, hamilton / (hamilton + madison), 0.00005, 0.3166, "the paper's mode is approximate"
    yield "“also”, Hamilton's rate", 0.31, hamilton, 0.005
    yield "“also”, Madison's rate", 0.67, madison, 0.005

    whilst = WordModel(np.array([[0.08], [0.42]]), np.array([[0.15], [0.13]]))
    according = WordModel(np.array([[0.17], [0.54]]), np.array([[0.30], [0.30]]))
    yield "Table 6.4, no “whilst” in 3,000 words", 0.87, whilst.log_odds(_text(0, 3.0)).item(), 0.005
    rounded = "Table 5.3 rounds the rates behind it"
    yield "Table 6.4, one “whilst” in 2,100", -1.08, whilst.log_odds(_text(1, 2.1)).item(), 0.005, -1.06, rounded
    yield "Table 6.4, no “according” in 1,600", 0.48, according.log_odds(_text(0, 1.6)).item(), 0.005

    for label, observed, kappa, printed in (
        ("“an”, Poisson", "77 89 46 21 9 4 1", None, (71.6, 88.6, 54.9, 22.7)),
        ("“may”, negative binomial", "128 67 32 14 4 1 1", 1.64, (128.2, 69.4, 30.1, 12.1)),
    ):
        for uses, blocks in enumerate(printed):
            computed = expected_blocks(_numbers(observed), kappa)[uses]
            yield f"Table 2.4, {label}, count {uses}", blocks, computed, 0.3

    writers = ScoreSpread(texts=25, mean=0.92, deviation=0.319), ScoreSpread(texts=25, mean=-0.38, deviation=0.255)
    for paper, score, published in ((49, -0.46, -7.2), (55, 0.32, 1.4)):
        computed = assess(score, writers, np.random.default_rng(0)).log_odds
        yield f"Table 3.5, log odds of No. {paper}", published, computed, 0.05


def _stokes() -> Iterator[_Row]:
    for n, m, published in (
        (111, 40, 0.251), (40, 50, 0.288), (111, 50, 0.232), (261, 201, 0.128), (201, 322, 0.122), (261, 322, 0.113)
    ):  # fmt: skip
        yield f"Kolmogorov-Smirnov limit, {n} and {m} sentences", published, five_percent_limit(n, m), 0.0005
    openers = {
        "Swinton": _numbers(".367 .5 .29 .414 .3 .32 .346"),
        "Whitman": _numbers(".567 .633 .533 .567 .667 .7 .733 .5 .633 .538"),
        "Rambles": _numbers(".467 .5 .5 .433 .4 .533 .533 .367 .433 .533 .4"),
    }
    punctuation = {
        "Swinton": _numbers(".26 .18 .26 .36 .29 .48 .3 .34 .24 .2 .34 .28 .49 .32 .21"),
        "Whitman": _numbers(".59 .7 .54 .58 .5 .67 .57 .63 .51 .43 .5 .57 .66 .45 .63 .53 .57 .57 .66 .54 .59 .59 .51"),
        "Rambles": _numbers(".37 .43 .4 .57 .43 .57 .4 .43 .5 .53 .63 .53 .4 .43 .47 .46 .5 .65"),
    }  # fmt: skip
    for label, shares, a, b, published, from_her_lists in (
        ("Openers", openers, "Swinton", "Whitman", 6.92, 6.51),
        ("Openers", openers, "Swinton", "Rambles", 3.54, 3.18),
        ("Openers", openers, "Whitman", "Rambles", 4.83, 4.75),
        ("Punctuation", punctuation, "Whitman", "Rambles", 3.89, 3.62),
        ("Punctuation", punctuation, "Swinton", "Rambles", 5.48, 5.97),
    ):
        t = pooled_t(shares[a], shares[b]).statistic
        yield f"{label}, t for {a} and {b}", published, t, 0.005, from_her_lists, "her listed shares do not give it"
