"""Reasons not to take the model's log odds at face value (section 7)."""

from collections.abc import Sequence

import numpy as np

from forensic_report.findings.word_rates import OneWordChange
from forensic_report.methods.mosteller_wallace.counts import WordCounts
from forensic_report.methods.mosteller_wallace.log_odds import WordModel

MODAL_DEFLATION = 0.15
CORRELATION_DEFLATION = 0.09
# An illustration: how likely a blunder or a mislabelled text is cannot be measured from the texts.
OUTRAGEOUS_EVENT_CHANCE = 0.001


def deflate(log_odds: float) -> float:
    return log_odds * (1 - MODAL_DEFLATION) * (1 - CORRELATION_DEFLATION)


def allow_for_outrageous_events(log_odds: float, chance: float = OUTRAGEOUS_EVENT_CHANCE) -> float:
    """The log odds from an even start, if with the given chance the analysis points the wrong way."""
    favoured = np.logaddexp(np.log1p(-chance) + abs(log_odds), np.log(chance))
    other = np.logaddexp(np.log(chance) + abs(log_odds), np.log1p(-chance))
    return float(np.sign(log_odds) * (favoured - other))


def most_damaging_change(model: WordModel, text: WordCounts, words: Sequence[str]) -> OneWordChange:
    (before,) = model.log_odds(text)
    changed = np.vstack([text.uses + 1, (text.uses - 1).clip(0)])
    after = before.sum() + model.log_odds(WordCounts(changed, text.thousands.repeat(2))) - before
    row, column = np.unravel_index((after * np.sign(before.sum())).argmin(), after.shape)
    return OneWordChange(word=words[column], change_in_uses=(1, -1)[row], log_odds_after=after[row, column])


def expected_log_odds(model: WordModel, writer: int, thousands: float) -> float:
    """The mean log odds of that writer's texts of this length, if the fitted rates were the true ones."""
    uses = np.arange(int(3 * model.rates.max(initial=0) * thousands) + 200)
    texts = WordCounts(np.tile(uses[:, None], model.rates.shape[1]), np.full(len(uses), thousands))
    return float((np.exp(model.log_probability(writer, texts)) * model.log_odds(texts)).sum())


def posterior_probability(prior_probability: float, log10_lr: float) -> float:
    """Bayes' theorem (section 4)."""
    odds = prior_probability / (1 - prior_probability) * 10**log10_lr
    return odds / (1 + odds)
