"""The weight-rate discriminant on a case: alternate samples screen and calibrate."""

from collections.abc import Sequence

import numpy as np

from forensic_report.core.errors import NotComputable
from forensic_report.findings.word_rates import Discriminant
from forensic_report.methods.mosteller_wallace import weight_rate
from forensic_report.methods.mosteller_wallace.known_writers import KnownWriters
from forensic_report.methods.mosteller_wallace.word_pools import PRONOUNS_AND_AUXILIARIES


def discriminate(known: KnownWriters, pair: Sequence[int], questioned: Sequence[str], seed: int) -> Discriminant:
    length = known.trial_length(len(questioned), pair)
    # One text from each sample, because the t distribution takes them to be independent.
    rates = [np.array([sample.texts.rates[0] for sample in known.held_out(writer, length)]) for writer in pair]
    weights = weight_rate.choose_weights(rates[0][::2], rates[1][::2])
    weights[[word in PRONOUNS_AND_AUXILIARIES for word in known.words]] = 0
    if not weights.any():
        raise NotComputable("no word separates the two writers' screening texts")
    scores = [own @ weights for own in rates]
    calibrating = [weight_rate.spread(own[1::2]) for own in scores]
    score = (known.questioned(questioned, length).rates @ weights).mean()
    return Discriminant(
        weights={word: weight for word, weight in zip(known.words, weights, strict=True) if weight},
        screening_index=weight_rate.discrimination_index(*(weight_rate.spread(own[::2]) for own in scores)),
        calibrating_index=weight_rate.discrimination_index(*calibrating),
        calibrating=calibrating,
        calibrating_scores=[own[1::2].tolist() for own in scores],
        assessment=weight_rate.assess(score, calibrating, np.random.default_rng(seed)),
    )
