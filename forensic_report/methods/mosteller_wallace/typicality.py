"""The "neither candidate" check, with its threshold taken from held-out known texts."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from forensic_report.findings.word_rates import Typicality
from forensic_report.methods.mosteller_wallace.known_writers import KnownWriters
from forensic_report.methods.mosteller_wallace.neither_candidate import COMMONEST_WORDS, distances
from forensic_report.methods.significance import LEVEL


class TypicalityCheck:
    def __init__(self, documents: Sequence[Sequence[Sequence[str]]]) -> None:
        # Wide enough to hold the commonest words of every fold.
        commonest = (Counter(chain(*own)).most_common(3 * COMMONEST_WORDS) for own in documents)
        self._known = KnownWriters(documents, sorted({word for word, _ in chain(*commonest)}))

    def assess(self, questioned: Sequence[str]) -> Typicality:
        """Atypical: further from the nearest candidate than all but one in twenty of their own texts."""
        known, writers = self._known, range(len(self._known.counts))
        length = known.trial_length(len(questioned), writers)
        by_sample = [
            distances(sample.texts, [known.without(other, sample) for other in writers]).min(axis=1)
            for writer in writers
            for sample in known.held_out(writer, length)
        ]
        held_out = np.concatenate(by_sample)
        weights = np.concatenate([np.full(len(own), 1 / len(own)) for own in by_sample])
        order = np.argsort(-held_out, kind="stable")
        # A new text by a candidate is as likely as any sample to come at each rank; hence the added ones.
        chance_beyond = (1 + np.cumsum(weights[order]) - weights[order]) / (len(by_sample) + 1)
        rank = max(0, int(np.searchsorted(chance_beyond.round(9), LEVEL, "right")) - 1)
        distance = distances(known.questioned(questioned, length), known.counts).mean(axis=0).min()
        return Typicality(
            distance=distance,
            threshold=held_out[order[rank]],
            held_out_distances=np.sort(held_out).tolist(),
            samples=len(by_sample),
            expected_false_rate=chance_beyond[rank],
            atypical=bool(distance > held_out[order[rank]]),
        )
