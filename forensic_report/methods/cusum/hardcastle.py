"""Hardcastle's separation changes (section 4.2)."""

import numpy as np

from forensic_report.core.records import Array
from forensic_report.findings.cusum import SeparationChanges
from forensic_report.methods.cusum.counts import SentenceCounts


def separation_changes(passage: SentenceCounts) -> Array:
    """Each sentence's habit words, less the number that its length would predict."""
    return passage.habits - passage.rate * passage.words


def hardcastle(passage: SentenceCounts) -> SeparationChanges:
    changes = separation_changes(passage).round(9)
    reach = np.ceil(np.abs(changes).max())
    counts, edges = np.histogram(changes, bins=min(int(2 * reach + 1), 41), range=(-reach - 0.5, reach + 0.5))
    return SeparationChanges(
        changes=changes.tolist(),
        lowest=changes.min(),
        highest=changes.max(),
        histogram_edges=edges.tolist(),
        histogram=counts.tolist(),
    )
