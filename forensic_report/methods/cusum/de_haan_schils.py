"""De Haan and Schils's distance plot (section 4.4)."""

import numpy as np

from forensic_report.core.records import Array
from forensic_report.findings.cusum import DistancePlot
from forensic_report.methods.cusum.counts import SentenceCounts
from forensic_report.methods.cusum.morton import lines

# A join counts as found when the bend is within this many sentences of it.
TOLERANCE = 2


def distances(passage: SentenceCounts) -> Array:
    """Morton's habit line less his length line."""
    length, habit, _ = lines(passage)
    return habit - length


def bend(distance: Array) -> Array:
    """The sentence after which the plot turns back: where it is furthest from zero."""
    return np.abs(distance).round(9).argmax(axis=-1) + 1


def distance_plot(passage: SentenceCounts) -> DistancePlot:
    distance = distances(passage)
    return DistancePlot(distances=distance.tolist(), bend=int(bend(distance)))
