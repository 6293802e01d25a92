"""The ratio under each change to what it rests on."""

from matplotlib.figure import Figure

from forensic_report.findings.robustness import Robustness
from forensic_report.report.charts.canvas import ACCENT, INK, PATTERNS, canvas, panel, ratio_axis

_ROWS = {
    "document": "Without each known document",
    "word": "Without the strongest feature",
    "exclusion": "Restoring each exclusion",
    "prior": "With a smaller population",
    "model": "Without the encoder",
}


def robustness(found: Robustness, stated: float) -> Figure:
    rows = [kind for kind in _ROWS if any(variation.kind == kind for variation in found.variations)]
    figure = canvas(11 + 5 * len(rows))
    axes = panel(figure, 40, 9, 116, 5 * len(rows))
    for row, kind in enumerate(rows):
        ratios = [variation.log10_lr for variation in found.variations if variation.kind == kind]
        given = [ratio for ratio in ratios if ratio is not None]
        axes.plot(
            given, [-row] * len(given), "o", color=ACCENT, markerfacecolor="none", markersize=4, markeredgewidth=0.6
        )
        if None in ratios:
            axes.plot(0, -row, "x", color=INK, markersize=6)
    axes.axvline(stated, color=INK, linewidth=1.2)
    axes.axvline(0, color=INK, linewidth=0.7, linestyle=PATTERNS[2])
    axes.set_yticks([-row for row in range(len(rows))], [_ROWS[kind] for kind in rows])
    axes.set_ylim(0.4 - len(rows), 0.6)
    ratio_axis(axes, max(abs(stated), abs(found.lowest or 0), abs(found.highest or 0)))
    return figure
