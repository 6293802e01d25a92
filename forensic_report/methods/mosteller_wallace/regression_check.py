"""How much the model flatters the texts it was fitted to (Mosteller and Wallace, section 7C)."""

from collections.abc import Sequence

import numpy as np

from forensic_report.findings.word_rates import Regression
from forensic_report.methods.mosteller_wallace.adjustments import expected_log_odds
from forensic_report.methods.mosteller_wallace.fitting import WordRateScorer


def regression_check(scorer: WordRateScorer, pair: Sequence[int], questioned_words: int) -> list[Regression]:
    length = scorer.known.trial_length(questioned_words, pair)
    rows = []
    for side, writer in enumerate(pair):
        samples = scorer.known.held_out(writer, length)
        rows.append(
            Regression(
                fitted=float(np.mean([scorer.score(pair, sample.texts).mean() for sample in samples])),
                forecast=expected_log_odds(scorer.fit(pair[0], pair[1]).model, side, length / 1000),
                held_out=float(np.mean([scorer.score(pair, sample.texts, sample).mean() for sample in samples])),
            )
        )
    return rows
