"""Charts of the word-rate evidence and its validation."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from forensic_report.findings.performance import Performance
from forensic_report.findings.word_rates import Discriminant, PairEvidence, Typicality, WordEvidence
from forensic_report.report.charts.canvas import ACCENT, GREY, INK, PALE, PATTERNS, canvas, panel, ratio_axis, short


def word_balance(pair: PairEvidence, words: Sequence[WordEvidence]) -> Figure:
    """No scale is drawn: the model's raw figures belong in the annex."""
    figure = canvas(48)
    axes = panel(figure, 4, 13, 155, 34)
    ordered = sorted(words, key=lambda word: -word.log_odds)
    heights = [word.log_odds for word in ordered]
    colours = [ACCENT if height > 0 else PALE for height in heights]
    axes.bar(range(len(ordered)), heights, color=colours, edgecolor=INK, linewidth=0.4, width=0.72)
    labels = [word.word.partition("/")[0] for word in ordered]
    axes.set_xticks(range(len(ordered)), labels, rotation=50, ha="right", rotation_mode="anchor")
    reach = 1.05 * max(map(abs, heights)) or 1
    axes.set(yticks=[], xlim=(-1.5, len(ordered)), ylim=(-reach, reach))
    axes.axhline(0, color=INK, linewidth=0.5)
    axes.spines["left"].set_visible(False)
    first, second = map(short, pair.writers)
    axes.text(1, 0.9, f"Above the line: points to {first}", ha="right", transform=axes.transAxes)
    axes.text(0.01, 0.07, f"Below the line: points to {second}", transform=axes.transAxes)
    return figure


def tippett(performance: Performance, names: Sequence[str], case: float | None) -> Figure:
    figure = canvas(50)
    axes = panel(figure, 15, 9, 141, 34)
    sides = performance.first, performance.second
    reach = ratio_axis(axes, max(abs(value) for side in sides for value in side.log10_lrs))
    for side, name, colour, pattern in zip(sides, names, (ACCENT, INK), PATTERNS, strict=False):
        shares = [1, *side.share_at_or_above, 0]
        axes.step(
            [min(-reach, side.log10_lrs[0]), *side.log10_lrs, max(reach, side.log10_lrs[-1])],
            shares,
            color=colour,
            linestyle=pattern,
            label=f"Texts by {short(name)}",
        )
    axes.axvspan(
        performance.lower_bound, performance.upper_bound, color=PALE, linewidth=0, label="Range that may be stated"
    )
    axes.axvline(0, color=GREY, linewidth=0.5)
    if case is not None:
        axes.axvline(case, color=INK, linewidth=1.8, label="This text")
    axes.set(ylim=(-0.03, 1.03), yticks=[0, 0.5, 1], ylabel="Share at or above")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4)
    return figure


def typicality(check: Typicality) -> Figure:
    rows = {"Known texts": check.held_out_distances, "This text": [check.distance]}
    figure, axes = _strips(rows, "Distance from the nearest candidate")
    axes.axvline(check.threshold, color=INK, linewidth=0.7, linestyle=PATTERNS[2])
    return figure


def discriminant(pair: PairEvidence, found: Discriminant) -> Figure:
    rows = dict(zip(pair.writers, found.calibrating_scores, strict=True)) | {"This text": [found.assessment.score]}
    return _strips(rows, "Discriminant score")[0]


def _strips(rows: dict[str, list[float]], label: str) -> tuple[Figure, Axes]:
    figure = canvas(10 + 5 * len(rows))
    axes = panel(figure, 36, 9, 120, 5 * len(rows))
    for row, values in enumerate(rows.values()):
        is_case = row == len(rows) - 1
        marker, colour = ("D", INK) if is_case else ("|", ACCENT)
        axes.plot(values, [-row] * len(values), marker=marker, color=colour, linestyle="none", markersize=5)
    axes.set_yticks(-np.arange(len(rows)), [short(name) for name in rows])
    axes.set(xlabel=label, ylim=(0.4 - len(rows), 0.6))
    return figure, axes
