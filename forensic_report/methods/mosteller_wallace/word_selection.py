"""Which words to listen to (section 5G). Only known texts are ever passed here."""

from enum import StrEnum

import numpy as np

from forensic_report.core.records import Array
from forensic_report.methods.mosteller_wallace.counts import WordCounts
from forensic_report.methods.mosteller_wallace.word_pools import PRONOUNS_AND_AUXILIARIES, WordPool

FEWEST_USES = 4
MOST_DISPERSION = 4.0
LEAST_SEPARATION = 1.0
MOST_WORDS = 60


class Outcome(StrEnum):
    CHOSEN = "chosen"
    RARE = "rare"
    CONTEXTUAL = "contextual"
    WEAK = "weak"


def screen_words(pool: WordPool, first: WordCounts, second: WordCounts) -> Array:
    """The outcome for each word of the pool."""
    uses = first.uses.sum(axis=0) + second.uses.sum(axis=0)
    if pool.groups:
        return np.where(uses > 0, Outcome.CHOSEN, Outcome.RARE)
    contextual = np.maximum(first.dispersion, second.dispersion) > MOST_DISPERSION
    contextual |= [word in PRONOUNS_AND_AUXILIARIES for word in pool.words]
    # Rounded, so that ties fall in the pool's order on every machine.
    strength = np.where(contextual | (uses < FEWEST_USES), 0, np.abs(separation(first, second))).round(9)
    weak = strength < LEAST_SEPARATION
    weak[np.argsort(-strength, kind="stable")[MOST_WORDS:]] = True
    reasons = [Outcome.RARE, Outcome.CONTEXTUAL, Outcome.WEAK]
    return np.select([uses < FEWEST_USES, contextual, weak], reasons, Outcome.CHOSEN)


def separation(first: WordCounts, second: WordCounts) -> Array:
    """The difference in rate, in standard errors that allow for variation between one writer's texts."""
    lengths = first.thousands.sum(), second.thousands.sum()
    pooled = (first.uses.sum(axis=0) + second.uses.sum(axis=0)) / sum(lengths)
    spread = first.dispersion.clip(1) / lengths[0] + second.dispersion.clip(1) / lengths[1]
    return (first.overall_rates - second.overall_rates) / np.sqrt(pooled.clip(1e-12) * spread)
