"""The histograms and shares behind Stokes's tests."""

from collections.abc import Sequence
from itertools import cycle

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from forensic_report.findings.stokes import Profile
from forensic_report.report.charts.canvas import ACCENT, GREY, INK, PALE, PATTERNS, canvas, panel, short

_HISTOGRAMS = {
    "sentence-length": "(a) Sentences, by words",
    "noun-share": "(b) Sentences, by share of nouns",
    "word-length": "(c) Words, by letters",
}
_SHARES = {"openers": "Plain openers", "punctuation": "Connective marks"}


def profiles(questioned: Profile, writers: Sequence[Profile]) -> Figure:
    figure = canvas(72 + 3.5 * (len(writers) // 4))
    corners = ((10, 38), (90, 38), (10, 5), (90, 5))
    titles = (*_HISTOGRAMS.values(), "(d) Shares of sentences and of marks")
    *histograms, shares = axes = [panel(figure, *c, 68, 23, title) for c, title in zip(corners, titles, strict=True)]
    styles = list(zip(writers, cycle((ACCENT, INK, GREY)), cycle(PATTERNS)))
    for each, feature in zip(histograms, _HISTOGRAMS, strict=True):
        own = questioned.histograms[feature]
        each.stairs(own.shares, own.edges, fill=True, color=PALE, label="Questioned text")
        for writer, colour, pattern in styles:
            known = writer.histograms[feature]
            each.stairs(known.shares, known.edges, color=colour, linestyle=pattern, label=short(writer.name or ""))
    for place, feature in enumerate(_SHARES):
        shares.bar(place, questioned.means[feature] or 0, color=PALE, width=0.6)
        for writer, colour, pattern in styles:
            if (share := writer.means[feature]) is not None:
                shares.plot([place - 0.4, place + 0.4], [share, share], color=colour, linestyle=pattern)
    shares.set_xticks(range(len(_SHARES)), _SHARES.values())
    for each in axes:
        each.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        each.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(*histograms[0].get_legend_handles_labels(), loc="upper center", ncols=4, borderaxespad=0)
    return figure
