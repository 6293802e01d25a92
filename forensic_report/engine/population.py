"""A population, and what has been measured on it at each length."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array
from forensic_report.engine.case_texts import FEWEST_COMMON_WORDS, CaseTexts
from forensic_report.engine.insertion_trials import population_splices, validate_search
from forensic_report.engine.memory import Remember, within
from forensic_report.engine.models.passage import Passage
from forensic_report.engine.models.reference import Reference
from forensic_report.engine.models.traits import common_words, measure_traits
from forensic_report.engine.population_fit import PopulationFit
from forensic_report.engine.population_samples import (
    FEWEST_WRITERS,
    SMALLEST_WRITER,
    Lengths,
    Round,
    describe_design,
    draw_rounds,
    trial_lengths,
)
from forensic_report.engine.population_trials import validate
from forensic_report.findings.engine import Difference
from forensic_report.findings.performance import Performance

# No one writer may dominate the population's rates.
MOST_WORDS_PER_WRITER = 15_000
# Mock cases are kept for several lengths at once, fewer as the population takes more memory.
_MOST_KEPT_LENGTHS = 8
_KEPT_WORDS = 3_000_000


class Bench:
    """Mock cases at one pair of lengths. Everything here follows from the population and the lengths."""

    def __init__(self, draw: Callable[[], list[Round]], lengths: Lengths, remember: Remember) -> None:
        rounds = cache(draw)
        self.lengths = lengths
        self.cohort, self.design, self._fit = remember(
            ["bench"], lambda: (rounds()[0].cohort, describe_design(rounds()), PopulationFit(rounds()))
        )
        self.reference = self.cohort.reference
        self.verifier = cache(lambda rivals: remember(["verifier", rivals], lambda: validate(rounds(), rivals)))
        self.insertion_test = cache(
            lambda has_rival: remember(
                ["insertion", has_rival],
                lambda: validate_search(list(population_splices(rounds(), donor_is_known=has_rival))),
            )
        )

    def differences(self, case: CaseTexts) -> list[Difference]:
        questioned = self._traits(case.questioned, self.lengths.questioned)
        return self._fit.differences(questioned, [self._traits(one, self.lengths.known) for one in case.known])

    def _traits(self, passage: Passage, length: int) -> Array:
        return np.mean([measure_traits(piece, self.reference) for piece in passage.pieces(length)], axis=0)


class Population:
    """Its texts are read only when something has to be measured that is not remembered."""

    def __init__(self, read: Callable[[], Sequence[Sequence[Passage]]], remember: Remember) -> None:
        self._read, self._remember = read, remember
        self.sizes, self.texts, self._common_words = remember(["summary"], self._summary)
        kept = min(_MOST_KEPT_LENGTHS, 1 + _KEPT_WORDS // (1 + sum(self.sizes)))
        self._bench = lru_cache(kept)(self._new_bench)

    @property
    def is_large_enough(self) -> bool:
        return len(self.sizes) >= FEWEST_WRITERS

    def bench(self, case: CaseTexts) -> Bench:
        """With several candidates, all are measured in pieces as long as the shortest one's known text."""
        if not self.is_large_enough:
            raise NotComputable(
                f"the population has {len(self.sizes)} usable writers, and the method cannot be tested on "
                f"fewer than {FEWEST_WRITERS}, each with at least {SMALLEST_WRITER} words"
            )
        if self._common_words < FEWEST_COMMON_WORDS:
            raise NotComputable("the population's texts do not read as English prose")
        known_words = min(known.size for known in case.known)
        return self._bench(trial_lengths(self.sizes, known_words, case.questioned.size))

    def _new_bench(self, lengths: Lengths) -> Bench:
        remember = within(self._remember, lengths.known, lengths.questioned)
        return Bench(lambda: draw_rounds(self._writers, self._reference, lengths), lengths, remember)

    def _summary(self) -> tuple[list[int], int, float]:
        sizes = [sum(text.size for text in texts) for texts in self._writers]
        shares = [common_words(Passage.join(texts)) for texts in self._writers]
        return sizes, sum(map(len, self._writers)), float(np.median(shares or [0]))

    @cached_property
    def _writers(self) -> list[list[Passage]]:
        return [_opening_texts(texts) for texts in self._read()]

    @cached_property
    def _reference(self) -> Reference:
        return Reference(self._writers)


def require_passed(performance: Performance) -> None:
    if not performance.passed:
        raise NotComputable(
            f"the method was not shown to work on this material: in held-out trials its cost (Cllr) was "
            f"{performance.cllr:.2f} and may be as high as {performance.cllr_upper:.2f}, where 1 is no "
            f"better than saying nothing"
        )


def _opening_texts(texts: Sequence[Passage]) -> list[Passage]:
    kept, room = [], MOST_WORDS_PER_WRITER
    for text in texts:
        if room > 0:
            kept.append(text if text.size <= room else text.cut(0, room))
        room -= text.size
    return kept
