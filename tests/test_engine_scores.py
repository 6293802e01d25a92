"""The engine's parts, against hand calculations and slower ways to the same figure."""

import math
from dataclasses import replace

import numpy as np
import pytest
from engine_writers import known, write
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from forensic_report.engine.fusion import weakened
from forensic_report.engine.models.cohort import Cohort, by_family
from forensic_report.engine.models.features import FAMILIES, SUBJECT, FeatureNames
from forensic_report.engine.models.insertion_search import InsertionModel, Level, Stretches
from forensic_report.engine.models.passage import Passage
from forensic_report.engine.models.rate_model import Moments, RateModel
from forensic_report.engine.models.reference import Reference
from forensic_report.engine.population_trials import _held_out, first_against_rest
from forensic_report.engine.trials import weigh_by_source
from forensic_report.text.tokens import tokenize

WRITERS = [[Passage.read(text) for text in known(writer, 3)] for writer in range(6)]


def test_features_read_as_a_judge_would_see_them():
    names = FeatureNames(tokenize("Well, Smith drove to London"))
    assert {family.name: names.label(family, 4) for family in FAMILIES[:SUBJECT]} == {
        "word-rates": "to",
        "written-forms": "to",
        "written-pairs": "[word] to",
        "pairs": "[word] to",
        "triples": "[word] [word] to",
        "successions": "well … to",
        "typography": "␣[Word]␣[word]␣[word]",
    }


def test_style_features_are_blind_to_the_subject():
    first, second = map(Passage.read, ("I hid the knife in Leeds on 3 May.", "I ate the cake in York on 21 May."))
    assert np.array_equal(first.features[:, :SUBJECT], second.features[:, :SUBJECT])
    assert not np.array_equal(first.features[:, SUBJECT], second.features[:, SUBJECT])


def test_moments_by_hand():
    texts = [["the cat the dog", "the hen"], ["a fox"]]
    reference = Reference([[Passage.read(text) for text in own] for own in texts])
    moments = reference.moments(reference.rows(Passage.read("the").features[0, :1]))
    assert moments.counts.ravel().tolist() == [3, 2 * 2 * 1, 2 * 1, 1]
    assert moments.possible.ravel().tolist() == [8, 2 * 4 * 2, 4 * 3 + 2 + 2, 2]


def test_rate_evidence_by_hand():
    # The rate is 0.01, so 96 pairs are expected of each kind. Variance between writers is (150 / 100) - 1,
    # and bursts add (170 / 100) - 1 - 0.5. The prior is then worth (1 + 2) / 0.5 uses.
    counts, possible = [99.5, 150 - 20 / 3, 170 - 20 / 3, 5], [10_000, 960_000, 960_000, 5]
    moments = Moments(*(np.reshape(values, (4, 1, 1)) for values in (counts, possible)))
    evidence = RateModel(np.ones(1, np.uint64), np.array([2.0]), moments).evidence(np.array([[26.0]]), 1000)
    assert evidence.item() == pytest.approx(2**0.3 / (1 + 1.2) * math.log((26 + 6) / (10 + 6)))


@pytest.fixture(scope="module")
def cohort():
    reference = Reference(WRITERS)
    return Cohort(reference, reference.shares(np.arange(6)), *([own[n].tally for own in WRITERS] for n in (0, 1)))


@pytest.mark.parametrize("other", [0, 4])
def test_holding_out_equals_never_having_seen_either_writer(cohort, other):
    strangers = Reference([own for writer, own in enumerate(WRITERS) if writer not in (0, other)])
    expected = strangers.evidence(WRITERS[0][0].tally, [WRITERS[other][1].tally])
    assert cohort.evidence(WRITERS[0][0].tally, 0)[:, other] == pytest.approx(expected[:, 0])


def test_a_known_text_meets_the_cohort_as_it_would_one_by_one(cohort):
    def mean_score(tally):
        return np.mean(
            [
                by_family(own[0].tally, Reference(WRITERS[:n] + WRITERS[n + 1 :]).evidence(own[0].tally, [tally]))
                for n, own in enumerate(WRITERS)
            ],
            axis=0,
        )[:, 0]

    first, second = (Passage.read(write(writer, 300)).tally for writer in (50, 51))
    difference = cohort.known_standing(first).excess - cohort.known_standing(second).excess
    assert difference == pytest.approx(mean_score(first) - mean_score(second))


def test_no_writer_helps_to_fit_the_fusion_that_judges_them():
    questioned, candidate = np.divmod(np.arange(100), 10)
    same = questioned == candidate
    pairs = weigh_by_source(np.random.default_rng(0).normal(size=(100, 8)) + same[:, None], same, questioned)
    judged = (questioned == 3) & (candidate == 6)
    involved = (np.isin(questioned, (3, 6)) | np.isin(candidate, (3, 6))) & ~judged
    altered = replace(pairs, values=pairs.values + 5 * involved[:, None])
    assert _held_out(altered, candidate)[:, judged] == pytest.approx(_held_out(pairs, candidate)[:, judged])


def test_rivals_share_the_alternative_equally():
    assert 10 ** first_against_rest(np.log10([30.0, 1.0, 5.0])) == pytest.approx(10)


@given(st.floats(-5, 5), st.floats(-5, 5))
def test_a_discount_never_strengthens_or_reverses(ratio, discounted):
    result = weakened(ratio, discounted)
    assert abs(result) <= abs(ratio)
    assert result * ratio >= 0


def test_the_search_equals_a_mean_of_normal_likelihood_ratios():
    model = InsertionModel(own=Level(0.5, 0.04), foreign=Level(-0.1, 0.09), noise=2.0)
    evidence, tokens = np.array([6.0, -3.0, 1.0, 4.0]), np.array([10.0, 12.0, 9.0, 11.0])

    def density(level, rows):
        n = tokens[rows]
        return multivariate_normal(level.mean * n, np.diag(2 * n) + level.variance * np.outer(n, n)).pdf(evidence[rows])

    runs = [[0], [1], [2], [3], [0, 1], [1, 2], [2, 3]]
    ratios = [density(model.foreign, run) * density(model.own, np.delete(range(4), run)) for run in runs]
    expected = math.log(np.mean(ratios) / density(model.own, [0, 1, 2, 3]))
    assert model.score(Stretches(evidence, tokens, np.full(4, 10))) == pytest.approx(expected)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(words=st.integers(50, 900), length=st.integers(40, 50))
def test_pieces_cover_every_word_and_are_near_the_tested_length(words, length):
    passage = Passage.read(write(0, words))
    pieces = passage.cover(length)
    assert {row for piece in pieces for row in range(len(passage))[piece]} == set(range(len(passage)))
    assert all(length <= passage[piece].size <= 1.5 * length + 1 for piece in pieces)
