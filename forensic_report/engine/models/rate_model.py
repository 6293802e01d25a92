"""What each feature of a questioned text says about a known writer.

This is Mosteller and Wallace's model with the population as its prior. Writers' rates for a feature follow a
gamma distribution, and a writer's rate varies again from text to text. A feature counts for much when writers
differ in it, and for little when it comes in bursts, as words that follow the subject do.
"""

from dataclasses import dataclass

import numpy as np

from forensic_report.core.records import Array
from forensic_report.engine.models.features import SUBJECT, family_of

# The variance of writers' rates over the squared mean: its value before any data, the weight of that value
# in pairs of uses, and its least value.
_PRIOR_VARIANCE = 2 / 3
_PRIOR_PAIRS = 4
_LEAST_VARIANCE = 0.1
# The tokens over which a burst is taken to last, in known and in questioned text.
_KNOWN_BURST = 1000
_QUESTIONED_BURST = 600
# A second use of a feature says much less than the first.
_REPEAT_POWER = 0.3


@dataclass(frozen=True)
class Moments:
    """Sums over writers, so that any writer can be subtracted. The first axis of each array runs through:

    uses; pairs of uses in different texts by one writer; pairs of uses in one text; writers with any use.
    `possible` holds the same four sums for a feature that every token has.
    """

    counts: Array
    possible: Array

    @property
    def rates(self) -> Array:
        return self.counts[0] / self.possible[0]

    @property
    def users(self) -> Array:
        return self.counts[3]

    @property
    def writers(self) -> Array:
        return self.possible[3]

    def __sub__(self, other: "Moments") -> "Moments":
        return Moments(self.counts - other.counts, self.possible - other.possible)


class RateModel:
    """One row for each questioned feature. Columns, if any, are known writers, each with its own moments."""

    def __init__(self, features: Array, uses: Array, moments: Moments) -> None:
        (total, across, within, users), (tokens, all_across, all_within, writers) = (
            moments.counts,
            moments.possible,
        )
        self._rate = (total + 0.5) / tokens
        squared, prior = self._rate**2, _PRIOR_PAIRS * (1 + _PRIOR_VARIANCE)
        between = np.maximum((across + prior) / (squared * all_across + _PRIOR_PAIRS) - 1, _LEAST_VARIANCE)
        bursts = np.maximum((within + prior) / (squared * all_within + _PRIOR_PAIRS) - 1 - between, 0)
        bursts *= self._rate
        self._prior_uses = (1 + _KNOWN_BURST * bursts) / between
        self._weight = uses[:, None] ** _REPEAT_POWER / (1 + _QUESTIONED_BURST * bursts)
        self._subject = (family_of(features) == SUBJECT).nonzero()[0]
        rarity = np.log((np.broadcast_to(writers, users.shape)[self._subject] + 1) / (users[self._subject] + 1))
        self._keyness = np.sqrt(uses[self._subject, None] - 1) * rarity

    def evidence(self, known_uses: Array, known_tokens: Array | int) -> Array:
        """For style, the weighted log of the writer's rate over the population's.

        For subject words, how far both texts repeat a word that few others use.
        """
        expected = self._rate * known_tokens
        evidence = self._weight * np.log((known_uses + self._prior_uses) / (expected + self._prior_uses))
        evidence[self._subject] = self._keyness * np.sqrt(np.maximum(known_uses[self._subject] - 1, 0))
        return evidence
