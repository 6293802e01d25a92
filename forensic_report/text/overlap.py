"""Runs of words that two texts have in common."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from forensic_report.core.records import Array

RUN_WORDS = 10


class RunIndex:
    """Remembers which text first used each run of words."""

    def __init__(self) -> None:
        self._first_user: dict[tuple[str, ...], int] = {}

    def add(self, words: Sequence[str], label: int) -> None:
        for run in _runs(words):
            self._first_user.setdefault(run, label)

    def find(self, words: Sequence[str]) -> tuple[Array, list[int]]:
        """Which words lie in a run seen before, and in which texts, the most used first."""
        shared, users = np.zeros(len(words), dtype=bool), Counter[int]()
        for start, run in enumerate(_runs(words)):
            if run in self._first_user:
                shared[start : start + RUN_WORDS] = True
                users[self._first_user[run]] += 1
        return shared, [label for label, _ in users.most_common()]


def _runs(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[offset:] for offset in range(RUN_WORDS)), strict=False)
