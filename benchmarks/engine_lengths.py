"""Measure the population engine away from its usual lengths, and at and beyond the limits where it declines.

    python benchmarks/engine_lengths.py FOLDER_OF_TRIAL_SETS [lengths limits kinds rivals scale]

Each line pools the sets, weighing each equally. A refusal counts as a ratio of 1.
"""

import argparse
import json
import re
import resource
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np

from forensic_report.engine import Engine
from forensic_report.engine.performance import cllr, cllr_min
from forensic_report.engine.trials import Trials, weigh_by_source

WHOLE = 10**6
LIMITS = {
    "forensic_report.engine.case_texts.SHORTEST_QUESTIONED": 10,
    "forensic_report.engine.case_texts.SHORTEST_KNOWN": 50,
    "forensic_report.engine.population.FEWEST_WRITERS": 6,
    "forensic_report.validation.population_samples.FEWEST_WRITERS": 6,
}


@dataclass(frozen=True)
class Writer:
    known: list[str]
    questioned: list[str]

    @property
    def texts(self) -> list[str]:
        return self.questioned + self.known


@dataclass(frozen=True)
class Fold:
    name: str
    writers: list[Writer]
    population: list[Writer]

    def engine(self, writers: int | None = None) -> Engine:
        return Engine({str(index): writer.texts for index, writer in enumerate(self.population[:writers])})

    def pairs(self) -> Iterator[tuple[Writer, Writer, int]]:
        """Every writer twice, each time with a different other writer and questioned text."""
        for (index, writer), sample in product(enumerate(self.writers), (0, 1)):
            yield writer, self.writers[index - 1 - sample], sample


Outcomes = Iterator[tuple[float | None, bool]]


def read_folds(folder: Path) -> list[Fold]:
    folds = []
    for path in sorted(folder.glob("*.json")):
        authors = json.loads(path.read_bytes())["authors"]
        halves = [[Writer(a["known"], a["questioned"]) for a in authors if a["fold"] == f] for f in (0, 1)]
        folds += [Fold(path.stem, *halves), Fold(path.stem, *reversed(halves))]
    return folds


def take(texts: Sequence[str], words: int) -> tuple[list[str], list[str]]:
    """The first so many words, and the texts that they leave untouched."""
    taken, left = [], list(texts)
    while left and words > 0:
        pieces = re.findall(r"\S+\s*", left.pop(0))[:words]
        taken.append("".join(pieces))
        words -= len(pieces)
    return taken, left


def verification(known_words: int, questioned_words: int, writers: int | None = None) -> Callable[[Fold], Outcomes]:
    def material(writer: Writer, sample: int) -> tuple[list[str], str]:
        if questioned_words <= 300:
            questioned, known = take([writer.questioned[sample]], questioned_words)[0], writer.known
        else:
            questioned, known = take(writer.questioned + writer.known[:: 1 - 2 * sample], questioned_words)
        return take(known, known_words)[0], "\n\n".join(questioned)

    def run(fold: Fold) -> Outcomes:
        engine = fold.engine(writers)
        for suspect, other, sample in fold.pairs():
            for writer in (suspect, other):
                result = engine.compare(material(suspect, sample)[0], material(writer, sample)[1])
                yield result.log10_lr, writer is suspect

    return run


def against_rival(fold: Fold) -> Outcomes:
    engine = fold.engine()
    for first, second, sample in fold.pairs():
        for writer in (first, second):
            yield (
                engine.compare(first.known, writer.questioned[sample], [second.known]).log10_lr,
                writer is first,
            )


def rival_insertion(writers: int | None) -> Callable[[Fold], Outcomes]:
    def run(fold: Fold) -> Outcomes:
        engine = fold.engine(writers)
        for first, second, sample in fold.pairs():
            host = re.split(r"(?<=[.?!])\s+", first.questioned[1 - sample])
            for donor in (first, second):
                passage = take([donor.questioned[sample]], 150)[0]
                statement = " ".join(host[: len(host) // 2] + passage + host[len(host) // 2 :])
                yield engine.find_insertion(first.known, statement, [second.known]).log10_lr, donor is second

    return run


def report(label: str, folds: Sequence[Fold], run: Callable[[Fold], Outcomes]) -> None:
    rows = [(value, true, fold.name) for fold in folds for value, true in run(fold)]
    values, true, names = zip(*rows, strict=True)
    trials: Trials = weigh_by_source(
        np.array([value or 0.0 for value in values]), np.array(true), np.unique(names, return_inverse=True)[1]
    )
    first, second = trials.sides()
    print(
        f"{label:44} Cllr {cllr(trials):.3f}  Cllr_min {cllr_min(trials):.3f}"
        f"  wrongly for 10 {np.average(second.values >= 1, weights=second.weight):5.1%}"
        f"  wrongly against 10 {np.average(first.values <= -1, weights=first.weight):5.1%}"
        f"  declined {values.count(None) / len(values):4.0%}  trials {len(values)}",
        flush=True,
    )


def lengths(folds: Sequence[Fold]) -> None:
    for known, questioned in ((2000, 300), (2000, 50), (2000, 100), (1500, 1000), (500, 300), (500, 50)):
        report(f"{known} known, {questioned} questioned words", folds, verification(known, questioned))


def limits(folds: Sequence[Fold]) -> None:
    """With the limits lifted, so that only a failed validation or an unlike text declines."""
    with ExitStack() as stack:
        for name, value in LIMITS.items():
            stack.enter_context(patch(name, value))
        for known, questioned in ((2000, 40), (2000, 20), (2000, 10), (200, 300), (100, 300)):
            report(f"{known} known, {questioned} questioned words", folds, verification(known, questioned))
        for writers in (15, 10, 6):
            report(f"population of {writers}", folds, verification(WHOLE, 300, writers))


def kinds(folds: Sequence[Fold]) -> None:
    """The case's texts are all of one kind, and the population's of another."""
    for population, case in product(folds[::2], repeat=2):
        if population is not case:
            mixed = Fold(case.name, case.writers, population.population)
            report(f"{case.name} against {population.name}", [mixed], verification(WHOLE, 300))


def rivals(folds: Sequence[Fold]) -> None:
    report("one known writer against another", folds, against_rival)
    report("a rival's insertion, with a population", folds, rival_insertion(None))
    report("a rival's insertion, with none", folds[::2], rival_insertion(0))


def scale(folds: Sequence[Fold]) -> None:
    """Time and memory only: the writers are made by shuffling real words."""
    rng = np.random.default_rng(0)
    words = " ".join(text for fold in folds for writer in fold.writers for text in writer.texts).split()

    def write(writer: int, count: int) -> str:
        own = words[writer * 800 : writer * 800 + 20_000]
        return " ".join(own[index] for index in rng.integers(len(own), size=count))

    def timed(label: str, work: Callable[[], object]) -> None:
        began = time.perf_counter()
        reason = getattr(work(), "reason", None)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        print(f"{label:52}{time.perf_counter() - began:8.3f} s  peak {peak:.0f} MB  {reason or ''}", flush=True)

    population = {str(writer): [write(writer, 500) for _ in range(10)] for writer in range(500)}
    engines = []
    timed("read 500 writers of 5,000 words", lambda: engines.append(Engine(population)))
    engine = engines[0]
    for known_words, questioned_words in ((2000, 300), (2000, 300), (100_000, 35_000)):
        case = [write(7, known_words)], write(7, questioned_words)
        for method in (engine.compare, engine.explain, engine.find_insertion):
            timed(
                f"{method.__name__}: {known_words} known, {questioned_words} questioned",
                partial(method, *case),
            )


def main() -> None:
    parts = {part.__name__: part for part in (lengths, limits, kinds, rivals, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts), metavar="PART", help=", ".join(parts))
    arguments = parser.parse_args()
    folds = read_folds(arguments.sets)
    for name in arguments.parts:
        print(f"\n{name}")
        parts[name](folds)


if __name__ == "__main__":
    main()
