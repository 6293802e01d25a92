"""The counts behind a chart."""

from dataclasses import dataclass

import numpy as np

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array

FEWEST_SENTENCES = 4


@dataclass(frozen=True)
class SentenceCounts:
    """`words[s]` is the length of sentence s, and `habits[..., s]` its habit words, a row for each habit."""

    words: Array
    habits: Array

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, sentences: slice) -> "SentenceCounts":
        return SentenceCounts(self.words[sentences], self.habits[..., sentences])

    def habit(self, row: int) -> "SentenceCounts":
        return SentenceCounts(self.words, self.habits[row])

    @property
    def rate(self) -> Array:
        return self.habits.sum(axis=-1) / self.words.sum()


@dataclass(frozen=True)
class Layout:
    """What one chart shows. `joins` counts the sentences before each change of text: two at most."""

    whole: SentenceCounts
    joins: tuple[int, ...] = ()

    @property
    def compared(self) -> tuple[SentenceCounts, SentenceCounts]:
        """The two texts of the chart or, if it has one, that text's halves."""
        if not self.joins:
            return halves(self.whole)
        start, end = (*self.joins, len(self.whole))[:2]
        return concatenate(self.whole[:start], self.whole[end:]), self.whole[start:end]


def concatenate(*passages: SentenceCounts) -> SentenceCounts:
    return SentenceCounts(np.concatenate([p.words for p in passages]), np.hstack([p.habits for p in passages]))


def halves(text: SentenceCounts) -> tuple[SentenceCounts, SentenceCounts]:
    return text[: len(text) // 2], text[len(text) // 2 :]


def joined(first: SentenceCounts, second: SentenceCounts) -> Layout:
    return Layout(concatenate(first, second), (len(first),))


def inserted(first: SentenceCounts, second: SentenceCounts) -> Layout:
    """The text with fewer words, set in the middle of the other (section 3)."""
    host, guest = (first, second) if first.words.sum() >= second.words.sum() else (second, first)
    before, after = halves(host)
    return Layout(concatenate(before, guest, after), (len(before), len(before) + len(guest)))


def ratio(numerator: Array | float, denominator: Array | float) -> Array:
    return numerator / np.where(np.asarray(denominator) > 0, denominator, np.nan)


def require_chartable(passage: SentenceCounts) -> None:
    if len(passage) < FEWEST_SENTENCES:
        raise NotComputable(f"a chart needs at least {FEWEST_SENTENCES} sentences")
    if np.ptp(passage.words) == 0:
        raise NotComputable("every sentence has the same length, so the chart is flat")
    if np.ptp(passage.habits) == 0:
        raise NotComputable("every sentence has the same count of the habit, so the chart is flat")
