"""The likeliest foreign passage in a case, and the ratio for there being one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from forensic_report.core.records import Array
from forensic_report.engine.background import Figures
from forensic_report.engine.bench import Bench
from forensic_report.engine.case_texts import CaseTexts
from forensic_report.engine.decision import Measured
from forensic_report.engine.insertion_search import InsertionModel, Stretches
from forensic_report.engine.insertion_trials import population_splices, stretches, two_writer_splices, validate_search
from forensic_report.engine.kinds import unlikeness
from forensic_report.engine.limits import LONGEST_KNOWN
from forensic_report.engine.population import Population
from forensic_report.engine.results import log10_mean, stated
from forensic_report.engine.samples import Sample, Writer
from forensic_report.engine.two_writers import TwoWriters
from forensic_report.engine.validation import Validation
from forensic_report.findings.ratio import Design, Part

SHORTEST_STATEMENT = 100
MOST_HELD_OUT_PIECES = 30
# A longer text's sentences are searched in groups, since the work grows as the square of their number.
MOST_STRETCHES = 1500
_tests = WeakKeyDictionary[Bench, dict[bool, tuple[InsertionModel, Validation]]]()


class Search(NamedTuple):
    """`evidence` has, for each alternative, the text in pieces of about the length that was tested."""

    model: InsertionModel
    validation: Validation
    evidence: list[list[Stretches]]
    departures: Mapping[str, float]


def search_with_population(case: CaseTexts, population: Population, weights: Mapping[str, float]) -> Search:
    words, has_rival = min(writer.whole.words for writer in case.known), len(case.known) > 1
    bench = population.bench(words, case.questioned.words)
    scale, tests = bench.tested(False, weights)[0], _tests.setdefault(bench, {})
    if has_rival not in tests:
        tests[has_rival] = validate_search(list(population_splices(bench, weights, scale, has_rival)), bench.design)
    pieces = _pieces(case.questioned, bench.lengths.questioned)
    measured, _ = bench.panel.measure(pieces, [writer.thinned(words) for writer in case.known])
    evidence = [
        [
            stretches(p, own[0].scores - has_rival * own[n].scores, weights)
            for p, own in zip(pieces, measured, strict=True)
        ]
        for n in range(has_rival, len(case.known))
    ]
    each = [[scale(one).departures for one in own] for own in measured]
    departures = {code: np.median([max(one[code] for one in own) for own in each]) for code in each[0][0]}
    return Search(*tests[has_rival], evidence, departures)


def search_with_rivals_alone(case: CaseTexts, figures: Figures, weights: Mapping[str, float]) -> Search:
    """The rivals' texts are pooled, in the trials as in the case."""
    first, *rivals = case.known
    pooled = Writer(document.sentences for rival in rivals for document in rival.documents).thinned(LONGEST_KNOWN)
    pair = TwoWriters(first, pooled, case.questioned.words, figures, MOST_HELD_OUT_PIECES)
    design = Design(
        tested_on="known-texts",
        writers=2,
        samples=len(pair.held_out),
        questioned_words=pair.piece_words,
        known_words=pair.known_words - pair.piece_words,
        samples_sharing_a_text=len(pair.held_out) * (len(first.documents) < len(pair.held_out)),
    )
    evidence = [stretches(p, pair.contrast.scores(p), weights) for p in _pieces(case.questioned, pair.piece_words)]
    departures = {"between-known": unlikeness(first.whole, pooled.whole, figures)}
    return Search(*validate_search(list(two_writer_splices(pair.held_out, weights)), design), [evidence], departures)


def found(case: CaseTexts, search: Search, declared: Mapping[str, float]) -> Iterator[dict[str, Any]]:
    """The fields of an `Insertion`: its place, and then its ratio.

    The passage may lie in any piece and come from any rival, so their ratios are averaged. Each is bounded first:
    one odd piece among many cannot count for more than the trials support.
    """
    yield _place(case.questioned, search) | {"searched_pieces": len(search.evidence[0])}
    case.require_enough(SHORTEST_STATEMENT)
    scores = (np.array([[search.model.score(piece)]]) for own in search.evidence for piece in own)
    each = [
        stated(Measured(score, departures={**search.departures, **declared}), search.validation) for score in scores
    ]
    yield (fields := max(each, key=lambda own: own.get("unbounded_log10_lr", 0)))
    if "log10_lr" in fields and len(each) > 1:
        ratio, unbounded = (
            log10_mean(np.array([own[key] for own in each])) for key in ("log10_lr", "unbounded_log10_lr")
        )
        others = Part(code="other-pieces", log10=ratio - fields["log10_lr"])
        yield {"log10_lr": ratio, "unbounded_log10_lr": unbounded, "parts": [*fields["parts"], others]}


def _pieces(sample: Sample, words: int) -> list[Sample]:
    return sample.pieces(max(round(sample.words / words), 1))


def _place(sample: Sample, search: Search) -> dict[str, Any]:
    """The pieces are put back together, since the passage may run across them."""
    step = -(-len(sample.sentences) // MOST_STRETCHES)
    likeliest = max((_joined(pieces, step) for pieces in search.evidence), key=search.model.score)
    first, end = search.model.locate(likeliest, _cohesion(sample, step))
    passage = sample.sentences[first * step : end * step]
    return {"start": passage[0].span[0], "end": passage[-1].span[1], "located": True}


def _joined(pieces: Sequence[Stretches], step: int) -> Stretches:
    columns = (np.concatenate(own) for own in zip(*(vars(piece).values() for piece in pieces), strict=True))
    return Stretches(*(np.add.reduceat(column, np.arange(0, len(column), step)) for column in columns))


def _cohesion(sample: Sample, step: int) -> Array:
    """For each pair of stretches, how many more features of style they share than chance would give."""
    features, stretch = sample.features, np.arange(len(sample.sentences)).repeat(sample.sentence_tokens) // step
    tokens, families = features.nonzero()
    feature = np.unique(features[tokens, families], return_inverse=True)[1]
    holds = sparse.csr_array((np.ones(len(tokens)), (stretch[tokens], feature))).sign()
    links = ((holds / (holds.sum(axis=0) - 1).clip(1)) @ holds.T).toarray()
    np.fill_diagonal(links, 0)
    totals = links.sum(axis=1)
    return links - np.outer(totals, totals) / max(totals.sum(), 1)
