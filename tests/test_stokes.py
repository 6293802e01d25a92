import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from statsmodels.stats.diagnostic import lilliefors as reference_lilliefors
from statsmodels.stats.proportion import proportions_ztest
from statsmodels.stats.weightstats import ttest_ind
from support import InventedWriter, findings_of, write_case

from forensic_report.jobs.selfcheck import selfcheck
from forensic_report.methods.stokes import brinegar, mendenhall
from forensic_report.methods.stokes.kolmogorov_smirnov import five_percent_limit, kolmogorov_smirnov
from forensic_report.methods.stokes.lilliefors import lilliefors
from forensic_report.methods.stokes.openers import plain_openers
from forensic_report.methods.stokes.proportions import compare_shares, pooled_t
from forensic_report.methods.stokes.yule import yule
from forensic_report.text.document import Document
from forensic_report.text.punctuation import classify_marks

samples = st.lists(st.integers(1, 30), min_size=10, max_size=60).map(np.array)


def test_her_limits():
    sizes = [(111, 40), (40, 50), (111, 50), (261, 201), (201, 322), (261, 322)]
    assert [five_percent_limit(*pair) for pair in sizes] == approx([0.251, 0.288, 0.232, 0.128, 0.122, 0.113], abs=5e-4)


def test_her_t_values_follow_from_her_lists():
    computed = [check.computed for check in selfcheck() if check.paper == "Stokes" and check.misprint]
    assert computed == approx([6.51, 3.18, 4.75, 3.62, 5.97], abs=0.005)


@given(samples, samples)
def test_kolmogorov_smirnov_is_the_widest_gap_and_agrees_with_her_limit(a, b):
    found = kolmogorov_smirnov(a, b)
    assert found.statistic == approx(max(abs((a <= x).mean() - (b <= x).mean()) for x in (*a, *b)))
    if abs(found.statistic - five_percent_limit(len(a), len(b))) > 0.002:
        assert (found.p < 0.05) == (found.statistic > five_percent_limit(len(a), len(b)))


def test_t_and_chi_square_agree_with_statsmodels():
    rng = np.random.default_rng(0)
    a, b = rng.random(80), rng.random(120) * 1.3
    t, p, _ = ttest_ind(a, b)
    assert pooled_t(a, b) == approx((abs(t), p))
    z, p = proportions_ztest([(a < 0.5).sum(), (b < 0.5).sum()], [len(a), len(b)])
    assert compare_shares(a < 0.5, b < 0.5) == approx((z**2, p))


@pytest.mark.parametrize("size", [40, 300])
def test_lilliefors_agrees_with_statsmodels(size):
    sample = np.random.default_rng(0).exponential(size=size)
    assert lilliefors(sample) == approx(reference_lilliefors(sample, pvalmethod="approx"))


def test_word_lengths():
    lengths = mendenhall.word_lengths(["a", "don't", "1999", "uncharacteristically", "four"])
    assert mendenhall.spectrum(lengths).tolist() == [1, 0, 0, 2, *[0] * 8, 1]
    a, b = np.repeat([1, 2, 3, 9], [20, 30, 40, 2]), np.repeat([1, 2, 3], [30, 30, 20])
    expected = stats.chi2_contingency([[20, 30, 42], [30, 30, 20]])[:2]
    assert brinegar.spectrum_chi_square(a, b) == approx(expected)


def test_yule_by_hand():
    summary = yule("a a a b b c".split(), np.array([1, 2, 3, 4, 5]))
    assert summary.characteristic_k == approx(10_000 * (14 - 6) / 36)
    assert (summary.first_quartile, summary.median, summary.ninth_decile) == (2, 3, 4.6)


def test_openers():
    document = Document("The dog ran. Then it sat. I'm tired. Dogs bark. On Monday we left.")
    assert plain_openers(document).tolist() == [True, False, True, True, False]


def test_punctuation_classes_and_overruling():
    document = Document("Thus, he bought apples, pears, and bread; it rained — hard.")
    assert [mark.connective for mark in classify_marks(document, {})] == [False, True, True, True, False]
    assert classify_marks(document, {(1, 1): True})[0].connective


def sentence_length_findings(tmp_path, questioned, first, second):
    writer = InventedWriter(0)

    def text(typical):
        lengths = writer.rng.integers(typical - 2, typical + 3, 30)
        return " ".join(" ".join(writer.words(n)).capitalize() + "!" for n in lengths)

    case = write_case(
        tmp_path, text(questioned), {"A": map(text, first), "B": map(text, second)}, "habits: short-words"
    )
    return findings_of(case).examinations[0].stokes.features[0]


def test_an_inconsistent_writer_stops_the_test(tmp_path):
    assert "of A differ among" in sentence_length_findings(tmp_path, 8, [8, 30], [16, 16]).comparisons.reason


def test_writers_who_do_not_differ_stop_the_test(tmp_path):
    assert "no difference" in sentence_length_findings(tmp_path, 20, [8, 8], [8, 8]).comparisons.reason


def test_the_third_step(tmp_path):
    like_a = sentence_length_findings(tmp_path / "a", 8, [8, 8], [16, 16])
    assert (like_a.differs_from, like_a.no_difference_from, like_a.like_neither) == (["B"], ["A"], False)
    assert sentence_length_findings(tmp_path / "b", 30, [8, 8], [16, 16]).like_neither
