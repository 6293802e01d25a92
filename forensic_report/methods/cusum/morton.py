"""Morton's chart and his criterion (section 2)."""

import numpy as np

from forensic_report.core.records import Array
from forensic_report.findings.cusum import MortonChart
from forensic_report.methods.cusum.counts import SentenceCounts, ratio


def cusum(counts: Array) -> Array:
    """Equations 1 and 2. Whole numbers until the last step, so that equal values are exactly equal."""
    n = counts.shape[-1]
    running = counts.cumsum(axis=-1)
    return (n * running - np.arange(1, n + 1) * running[..., -1:]) / n


def lines(passage: SentenceCounts) -> tuple[Array, Array, Array]:
    """The sentence-length line, the habit line stretched to the same range, and the stretch."""
    length, habit = cusum(passage.words), cusum(passage.habits)
    scale = ratio(ratio(np.ptp(length), np.ptp(length) > 0), np.ptp(habit, axis=-1, keepdims=True))
    return length, habit * scale, scale[..., 0]


def gap_and_step(length: Array, habit: Array) -> tuple[Array, Array]:
    """The widest gap between the lines, and the largest step along either, counting the first from zero."""
    steps = np.maximum(np.abs(np.diff(length, prepend=0)), np.abs(np.diff(habit, prepend=0)))
    return np.abs(habit - length).max(axis=-1), steps.max(axis=-1)


def separation(passage: SentenceCounts) -> Array:
    """The gap over the step. Morton calls the habit consistent when this is below 1."""
    return ratio(*gap_and_step(*lines(passage)[:2])).round(9)


def envelope(words: Array) -> Array:
    """Two standard deviations of the length line at each sentence, for independent lengths (equation 5)."""
    share = np.arange(1, len(words) + 1) / len(words)
    return 2 * np.sqrt(share * (1 - share) * len(words) * words.var(ddof=1))


def morton_chart(passage: SentenceCounts) -> MortonChart:
    length, habit, scale = lines(passage)
    gap, step = gap_and_step(length, habit)
    return MortonChart(
        length_line=length.tolist(),
        habit_line=habit.tolist(),
        habit_scale=float(scale),
        envelope=envelope(passage.words).tolist(),
        largest_gap=float(gap),
        largest_step=float(step),
    )
