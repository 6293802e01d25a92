import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from forensic_report.core.errors import NotComputable
from forensic_report.jobs.selfcheck import TABLE_1
from forensic_report.methods.cusum import de_haan_schils, morton
from forensic_report.methods.cusum.canter import rank_correlation
from forensic_report.methods.cusum.counts import Layout, SentenceCounts, inserted, joined, require_chartable
from forensic_report.methods.cusum.hardcastle import hardcastle
from forensic_report.methods.cusum.moved_start import move_start
from forensic_report.methods.cusum.robertson_vignaux import worth_of_alarm
from forensic_report.methods.cusum.sanford import deviation_sum
from forensic_report.methods.cusum.trials import ChartTrials, constant_rate_copies, cut_passages, draw_pairs
from forensic_report.methods.cusum.verdicts import TESTS
from forensic_report.methods.cusum.weighted_cusum import quasi_t, weighted_cusum

# By hand: the length cusum is -5, 0, 10, 0, and the habit cusum is -1, -1, 1, 0.
SMALL = SentenceCounts(np.array([10, 20, 25, 5]), np.array([2, 3, 5, 2]))
passages = st.lists(st.tuples(st.integers(1, 40), st.floats(0, 1)), min_size=4, max_size=40).map(
    lambda rows: SentenceCounts(np.array([w for w, _ in rows]), np.array([round(w * share) for w, share in rows]))
)


def test_table_1_weighted_cusum():
    assert (TABLE_1.words.sum(), TABLE_1.habits.sum()) == (661, 147)
    assert weighted_cusum(TABLE_1).sums[:6] == approx([0.44, 1.11, 3.99, 3.66, 2.32, 4.21], abs=0.005)


def test_table_1_quasi_t():
    test = quasi_t(TABLE_1[:20], TABLE_1[20:], tests=1)
    assert test.weights == approx((0.2185, 0.2251), abs=5e-5)
    assert test.deviations == approx((0.39269, 0.33665), abs=1e-5)
    assert test.statistic == approx(0.2231, abs=5e-5)
    assert test.degrees_of_freedom == 26
    assert test.critical_value == approx(2.056, abs=5e-4)
    assert test.significance.p == approx(2 * stats.t.sf(0.2231, 26), abs=1e-4)


def test_table_1_canter():
    assert rank_correlation(TABLE_1) == approx(0.88328, abs=1e-5)


def test_canters_rates_make_an_alarm_worthless():
    assert worth_of_alarm(0.48, 0.65) == approx(0.73, abs=0.005)


def test_correction_multiplies_p_by_the_number_of_tests():
    words = np.full(12, 20)
    test = quasi_t(SentenceCounts(words, np.tile([4, 8], 6)), SentenceCounts(words, np.tile([7, 11], 6)), tests=10)
    assert test.significance.p < 0.05
    assert test.significance.corrected_p == approx(10 * test.significance.p, abs=1e-5)
    assert not test.significance.significant


def test_mortons_chart_by_hand():
    chart = morton.morton_chart(SMALL)
    assert chart.length_line == [-5, 0, 10, 0]
    assert chart.habit_scale == 7.5
    assert chart.habit_line == [-7.5, -7.5, 7.5, 0]
    assert (chart.largest_gap, chart.largest_step) == (7.5, 15)
    assert morton.separation(SMALL) == 0.5
    # The lengths have variance 250/3, so the cusum's at mid-way is (1/2)(1/2) * 4 * 250/3.
    assert chart.envelope[1] == approx(2 * (250 / 3) ** 0.5, abs=1e-4)


def test_the_critics_measures_by_hand():
    assert hardcastle(SMALL).changes == [0, -1, 0, 1]
    assert hardcastle(SMALL).histogram == [1, 2, 1]
    assert de_haan_schils.distance_plot(SMALL).distances == [-2.5, -7.5, -2.5, 0]
    assert de_haan_schils.distance_plot(SMALL).bend == 2
    assert deviation_sum(de_haan_schils.distances(SMALL)) == 12.5


def test_moving_the_start_redraws_the_chart():
    moved = move_start(TABLE_1)
    assert moved.first_sentences[0] == 1 and moved.first_sentences[-1] == 21
    assert moved.separations[-1] == approx(morton.separation(TABLE_1[20:]), abs=1e-4)


def test_the_shorter_text_goes_in_the_middle():
    layout = inserted(SMALL[:2], TABLE_1[:6])
    assert layout.whole.words.tolist() == [16, 6, 14, 10, 20, 15, 6, 14]
    assert layout.joins == (3, 5)
    assert [text.words.sum() for text in layout.compared] == [71, 30]


@pytest.mark.parametrize(
    ("words", "habits", "reason"),
    [
        ([5, 6, 7], [1, 2, 3], "at least 4"),
        ([5] * 4, [1, 2, 3, 1], "same length"),
        ([5, 6, 7, 8], [0] * 4, "same count"),
    ],
)
def test_a_flat_or_tiny_chart_says_why(words, habits, reason):
    with pytest.raises(NotComputable, match=reason):
        require_chartable(SentenceCounts(np.array(words), np.array(habits)))


@given(passages)
def test_canter_agrees_with_scipy(passage):
    assume(np.ptp(passage.words) and np.ptp(passage.habits))
    expected = stats.spearmanr(morton.cusum(passage.words), morton.cusum(passage.habits)).statistic
    assert rank_correlation(passage) == approx(expected, abs=1e-8)


@given(passages)
def test_cusums_return_to_zero(passage):
    assert morton.cusum(passage.habits)[-1] == 0
    assert weighted_cusum(passage).sums[-1] == 0


def test_trial_passages_have_the_questioned_length_and_no_sentence_in_common():
    words = np.random.default_rng(1).integers(5, 30, 400)
    numbered = SentenceCounts(words, np.arange(400)[None])
    cuttings = cut_passages([numbered[:10], numbered[10:25], numbered[25:200], numbered[200:]], 300)
    used = np.concatenate([cutting.passage.habits[0] for cutting in cuttings])
    assert len(cuttings) > 15 and len(used) == len(set(used))
    assert all(abs(cutting.passage.words.sum() - 300) <= 15 for cutting in cuttings)
    document = {id(cutting.passage): cutting.documents for cutting in cuttings}
    pairs = draw_pairs(cuttings, cuttings, np.random.default_rng(0))
    assert pairs and all(document[id(a)] != document[id(b)] for a, b in pairs)


def test_measured_rates_are_right_where_the_truth_is_known():
    rng, quasi = np.random.default_rng(0), TESTS.index("quasi-t")
    text = SentenceCounts(TABLE_1.words, TABLE_1.habits[None])
    single = ChartTrials(constant_rate_copies(Layout(text, (20,)), rng, 2000), 1, "")
    assert single.verdict_rate(quasi, 0, alarm=True).share == approx(0.05, abs=0.015)

    def at(rate):
        return SentenceCounts(text.words, rng.binomial(text.words, rate)[None])

    mixed = ChartTrials([joined(at(0.1), at(0.6)) for _ in range(50)], 1, "")
    assert mixed.verdict_rate(quasi, 0, alarm=False).count == 0
    assert mixed.join_found(0).share > 0.8
