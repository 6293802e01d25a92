"""Whether Morton's verdict depends on where the chart starts (section 2)."""

import numpy as np

from forensic_report.findings.cusum import MovedStart
from forensic_report.methods.cusum.counts import FEWEST_SENTENCES, SentenceCounts
from forensic_report.methods.cusum.morton import separation

MOST_STARTS = 20


def move_start(passage: SentenceCounts) -> MovedStart:
    """Redraw from starts spread over the first half of the text."""
    latest = min(len(passage) // 2, len(passage) - FEWEST_SENTENCES)
    starts = np.unique(np.linspace(0, latest, MOST_STARTS).astype(int))
    values = np.array([separation(passage[start:]) for start in starts])
    drawn = np.isfinite(values)
    return MovedStart(
        first_sentences=(starts[drawn] + 1).tolist(),
        separations=values[drawn].tolist(),
        alarms=int((values[drawn] >= 1).sum()),
    )
