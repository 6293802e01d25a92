"""Stokes's tests in her order: is each writer consistent, do the writers differ, and only then the questioned text."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array, Unavailable, attempt
from forensic_report.findings.stokes import (
    Brinegar,
    Comparison,
    Consistency,
    Histogram,
    KnownFeature,
    Profile,
    QuestionedFeature,
    StokesKnown,
    StokesQuestioned,
    TestResult,
)
from forensic_report.intake.exhibit import Exhibit
from forensic_report.methods.significance import correct
from forensic_report.methods.stokes import brinegar, mendenhall
from forensic_report.methods.stokes.comparison import Difference
from forensic_report.methods.stokes.kolmogorov_smirnov import five_percent_limit, kolmogorov_smirnov
from forensic_report.methods.stokes.lilliefors import lilliefors
from forensic_report.methods.stokes.openers import plain_openers
from forensic_report.methods.stokes.proportions import compare_shares, grouped_t
from forensic_report.methods.stokes.yule import yule
from forensic_report.text.habits import BUILT_IN


@dataclass(frozen=True)
class Feature:
    name: str
    observe: Callable[[Exhibit], Array]
    # Shares are compared by χ² and t; the others by Kolmogorov-Smirnov, and drawn with these edges.
    edges: Array | None = None

    @property
    def test(self) -> Callable[[Array, Array], Difference]:
        return compare_shares if self.edges is None else kolmogorov_smirnov


FEATURES = (
    Feature("sentence-length", lambda e: e.document.sentence_lengths, np.arange(0.5, 86, 5)),
    Feature("openers", lambda e: plain_openers(e.document)),
    Feature(
        "noun-share",
        lambda e: BUILT_IN["nouns"].count(e.document) / e.document.sentence_lengths,
        np.linspace(0, 0.6, 13),
    ),
    Feature("punctuation", lambda e: np.array([mark.connective for mark in e.marks], dtype=bool)),
)
_TESTS_PER_PAIR = sum(2 if feature.edges is None else 1 for feature in FEATURES)
_NORMALITY_TESTS = 2
# Pairs grow as the square of this.
MOST_DOCUMENTS = 100


def planned_tests(writers: int) -> int:
    """How many significance tests this module may make of one questioned text."""
    return writers * (_TESTS_PER_PAIR + 1 + len(brinegar.LENGTHS)) + _NORMALITY_TESTS


class StokesAnalysis:
    def __init__(self, known: dict[str, list[Exhibit]], seed: int, tests: int) -> None:
        self._seed, self._tests = seed, tests
        by_document = {name: _observe(own) for name, own in known.items()}
        self._samples = {name: _pool(own) for name, own in by_document.items()}
        self._lengths = {name: mendenhall.word_lengths(_words(own)) for name, own in known.items()}
        self.known = StokesKnown(
            features=[self._first_two_steps(feature, by_document) for feature in FEATURES],
            profiles=[
                _profile(name, _words(own), self._samples[name], _NORMALITY_TESTS * len(known))
                for name, own in known.items()
            ],
        )

    def examine(self, exhibit: Exhibit) -> StokesQuestioned:
        samples, lengths = _pool(_observe([exhibit])), mendenhall.word_lengths(exhibit.document.words)
        return StokesQuestioned(
            features=[
                self._third_step(feature, earlier, samples[feature.name])
                for feature, earlier in zip(FEATURES, self.known.features, strict=True)
            ],
            profile=_profile(None, exhibit.document.words, samples, self._tests),
            brinegar=[
                Brinegar(
                    writer=name,
                    spectrum=_test(self._tests, brinegar.spectrum_chi_square, lengths, own),
                    by_length={
                        n: _test(self._tests, brinegar.length_share_t, lengths, own, n) for n in brinegar.LENGTHS
                    },
                )
                for name, own in self._lengths.items()
            ],
        )

    def _first_two_steps(self, feature: Feature, by_document: dict[str, dict[str, list[Array]]]) -> KnownFeature:
        consistency = [_consistency(feature, name, own[feature.name]) for name, own in by_document.items()]
        first, *others = self._samples
        differences, stopped = list[Comparison](), None
        if untested := [c.writer for c in consistency if not c.pairs]:
            stopped = f"there is too little text to test whether {' or '.join(untested)} is consistent"
        elif varying := [c.writer for c in consistency if c.differing_pairs]:
            stopped = f"the known texts of {' and '.join(varying)} differ among themselves"
        elif not others:
            stopped = "with one known writer, it cannot be shown that the feature tells writers apart"
        else:
            own, tests = self._samples[first][feature.name], _TESTS_PER_PAIR * len(others)
            differences = [
                self._compare(feature, [first, other], own, self._samples[other][feature.name], tests)
                for other in others
            ]
            if alike := [c.writers[1] for c in differences if not _differs(c)]:
                stopped = f"no difference was found between {first} and {' or '.join(alike)}"
        return KnownFeature(feature=feature.name, consistency=consistency, differences=differences, stopped=stopped)

    def _third_step(self, feature: Feature, earlier: KnownFeature, sample: Array) -> QuestionedFeature:
        writers = {} if earlier.stopped else self._samples
        made = [self._compare(feature, [name], sample, own[feature.name], self._tests) for name, own in writers.items()]
        tested = [comparison for comparison in made if isinstance(comparison.result, TestResult)]
        differs_from = [comparison.writers[0] for comparison in tested if _differs(comparison)]
        return QuestionedFeature(
            feature=feature.name,
            comparisons=Unavailable(reason=earlier.stopped) if earlier.stopped else made,
            differs_from=differs_from,
            no_difference_from=[comparison.writers[0] for comparison in tested if not _differs(comparison)],
            like_neither=len(differs_from) == len(self._samples),
        )

    def _compare(self, feature: Feature, writers: list[str], a: Array, b: Array, tests: int) -> Comparison:
        result = _test(tests, feature.test, a, b)
        if feature.edges is not None:
            return Comparison(writers=writers, result=result, limit=five_percent_limit(len(a), len(b)))
        t = _test(tests, grouped_t, a, b, np.random.default_rng(self._seed))
        return Comparison(writers=writers, result=result, grouped_t=t)


def _words(exhibits: Sequence[Exhibit]) -> list[str]:
    return [word for exhibit in exhibits for word in exhibit.document.words]


def _observe(exhibits: Sequence[Exhibit]) -> dict[str, list[Array]]:
    return {feature.name: [feature.observe(exhibit) for exhibit in exhibits] for feature in FEATURES}


def _pool(by_document: dict[str, list[Array]]) -> dict[str, Array]:
    return {name: np.concatenate(samples) for name, samples in by_document.items()}


def _differs(comparison: Comparison) -> bool:
    return isinstance(comparison.result, TestResult) and comparison.result.significance.significant


def _test(tests: int, method: Callable[..., Difference], *samples: Any) -> TestResult | Unavailable:
    found = attempt(method, *samples)
    if isinstance(found, Unavailable):
        return found
    return TestResult(statistic=found.statistic, significance=correct(found.p, tests))


def _consistency(feature: Feature, writer: str, documents: list[Array]) -> Consistency:
    """Every pair of the writer's documents; or, failing that, of equal blocks of their text."""
    pieces = documents
    p_values = _pairwise(feature, pieces) if len(documents) <= MOST_DOCUMENTS else []
    for count in (6, 3, 2):
        if not p_values:
            pieces = np.array_split(np.concatenate(documents), count)
            p_values = _pairwise(feature, pieces)
    corrected = [correct(p, len(p_values) * len(FEATURES)) for p in p_values]
    return Consistency(
        writer=writer,
        uses_blocks=pieces is not documents,
        pairs=len(corrected),
        differing_pairs=sum(result.significant for result in corrected),
        smallest_corrected_p=min((result.corrected_p for result in corrected), default=None),
    )


def _pairwise(feature: Feature, pieces: list[Array]) -> list[float]:
    p_values = []
    for a, b in combinations(pieces, 2):
        with suppress(NotComputable):
            p_values.append(feature.test(a, b).p)
    return p_values


def _profile(name: str | None, words: list[str], samples: dict[str, Array], tests: int) -> Profile:
    lengths, spectrum = samples["sentence-length"], mendenhall.spectrum(mendenhall.word_lengths(words))
    histograms = {f.name: _histogram(samples[f.name], f.edges) for f in FEATURES if f.edges is not None}
    histograms["word-length"] = Histogram(
        edges=(np.arange(len(spectrum) + 1) + 0.5).tolist(), shares=(spectrum / max(spectrum.sum(), 1)).tolist()
    )
    return Profile(
        name=name,
        means={feature: sample.mean() if len(sample) else None for feature, sample in samples.items()},
        histograms=histograms,
        yule=yule(words, lengths),
        log_normal=_test(tests, lilliefors, np.log(lengths)),
        root_normal=_test(tests, lilliefors, np.sqrt(lengths)),
    )


def _histogram(sample: Array, edges: Array) -> Histogram:
    counts, _ = np.histogram(sample.clip(max=edges[-1]), edges.round(9))
    return Histogram(edges=edges.tolist(), shares=(counts / len(sample)).tolist())
