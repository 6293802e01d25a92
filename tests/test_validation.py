import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from support import InventedWriter

from forensic_report.engine.bounds import empirical_bounds
from forensic_report.engine.calibration import calibrate
from forensic_report.engine.performance import cllr, cllr_min
from forensic_report.engine.second_opinion import SecondOpinion
from forensic_report.engine.trials import weigh_by_source
from forensic_report.findings.verbal_scale import stated_ratio, strength
from forensic_report.methods.mosteller_wallace.fitting import WordRateScorer
from forensic_report.methods.mosteller_wallace.word_pools import POOLS
from forensic_report.methods.splits import divide, gather
from forensic_report.report.wording import percent, ratio


def trials(first, second, repeats=1):
    values = np.array([*first, *second], dtype=float)
    columns = values, np.arange(len(values)) < len(first), np.arange(len(values))
    return weigh_by_source(*(np.tile(column, repeats) for column in columns))


def scorer(*documents):
    return WordRateScorer(documents, POOLS["function-words"], "31")


@pytest.mark.parametrize(
    ("first", "second", "bounds", "cost", "least_cost"),
    [
        ([3] * 9, [-3] * 99, (-0.99, 1.95), 0.0014, 0),
        ([2] * 18 + [-1] * 2, [-2] * 47 + [1] * 3, (-0.80, 1.64), 0.2900, 0.0764),
        ([-1] * 10, [1] * 10, (0, 0), 3.4594, 1),
    ],
)
def test_figures_from_lir(first, second, bounds, cost, least_cost):
    assert empirical_bounds(trials(first, second)) == bounds
    assert cllr(trials(first, second)) == approx(cost, abs=5e-5)
    assert cllr_min(trials(first, second)) == approx(least_cost, abs=5e-5)


def test_repeating_a_source_raises_no_bound():
    assert empirical_bounds(trials([3] * 9, [-3] * 99, repeats=10)) == (-0.99, 1.95)


values = st.lists(st.floats(-12, 12), min_size=1, max_size=40)


@given(values, values)
def test_no_bound_exceeds_what_the_number_of_trials_allows(first, second):
    lower, upper = empirical_bounds(trials(first, second))
    assert -np.log10(len(first) + 1) <= lower <= 0 <= upper <= np.log10(len(second) + 1)
    assert cllr_min(trials(first, second)) <= min(1, cllr(trials(first, second))) + 1e-9


def test_calibration_recovers_the_true_ratio_whatever_the_balance():
    # For normal scores about +1 and -1 with unit variance, the natural log ratio is twice the score.
    rng = np.random.default_rng(0)
    fitted = calibrate(trials(rng.normal(1, 1, 2000), rng.normal(-1, 1, 20000)))
    assert fitted == approx((2 / np.log(10), 0), abs=0.04)


def test_a_score_that_points_backwards_is_not_used():
    assert calibrate(trials([-3, -2, -4], [3, 2, 4])) == (0, 0)


@given(st.lists(st.integers(1, 3000), min_size=1, max_size=150), st.integers(100, 2000))
def test_samples_are_long_enough_and_share_no_words(sizes, length):
    parts = divide(sizes)
    assert sum(parts.sizes) == sum(sizes) and min(parts.sizes) > 0
    assert parts.are_blocks or set(parts.edges) <= {0, *np.cumsum(sizes)}
    samples = gather(parts.sizes, length)
    used = [part for sample in samples for part in sample]
    assert len(used) == len(set(used))
    assert all(sum(parts.sizes[part] for part in sample) >= length for sample in samples)


def test_a_held_out_text_plays_no_part_in_its_own_model():
    a, b = ([writer.words(300) for _ in range(8)] for writer in (InventedWriter(1), InventedWriter(2)))
    whole = scorer(a, b)
    held_out = whole.known.held_out(0, 300)[3]
    never_seen = scorer(a[:3] + a[4:], b)
    assert whole.score([0, 1], held_out.texts, held_out) == approx(never_seen.score([0, 1], held_out.texts))


def test_one_writer_under_two_names_rarely_passes_validation():
    passed = 0
    for seed in range(30):
        writer = InventedWriter(1, seed)
        halves = ([writer.words(300) for _ in range(8)] for _ in range(2))
        passed += SecondOpinion(scorer(*halves)).ratio([0, 1], writer.words(300)).performance.passed
    assert passed <= 3


def test_several_others_share_the_alternative_equally():
    writers = [InventedWriter(style) for style in range(3)]
    three = scorer(*([writer.words(200) for _ in range(6)] for writer in writers))
    text = three.known.questioned(writers[0].words(200), 200)
    ratios = np.exp([three.score([0, other], text) for other in (1, 2)])
    assert np.exp(three.score([0, 1, 2], text)) == approx(1 / np.mean(1 / ratios))


@pytest.mark.parametrize(
    ("value", "words", "term"),
    [
        (1.05, "about 1", "weak"),
        (4.9, "about 4", "weak"),
        (10, "about 10", "weak"),
        (10.4, "just over 10", "moderate"),
        (1 / 39, "about 30", "moderate"),
        (187, "about 180", "moderately strong"),
        (2e6, "about 2,000,000", "extremely strong"),
    ],
)
def test_ratios_in_words(value, words, term):
    assert (ratio(np.log10(value)), strength(np.log10(value))) == (words, term)


@given(st.floats(-7, 7))
def test_rounding_never_strengthens_a_ratio(log10_lr):
    assert 1 <= stated_ratio(log10_lr) <= 10 ** abs(log10_lr) + 1e-8


def test_a_rare_error_is_never_printed_as_none():
    assert [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "under 1%", "50%", "over 99%", "100%"]
