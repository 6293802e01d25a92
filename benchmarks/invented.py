"""Invented writers for timing: the example texts' word sequences, with each writer's own liking for each word."""

import random
from collections import defaultdict
from itertools import accumulate, pairwise

from forensic_report.core.resources import EXAMPLES

_FOLLOWERS = defaultdict(list)
for _word, _next in pairwise(w for path in sorted(EXAMPLES.rglob("*.txt")) for w in path.read_text().split()):
    _FOLLOWERS[_word].append(_next)


class Writer:
    def __init__(self, style):
        self._rng, self._style, self._weights = random.Random(style), style, {}

    def text(self, words):
        chosen = ["I"]
        while len(chosen) < words:
            word = chosen[-1] if chosen[-1] in _FOLLOWERS else "I"
            if word not in self._weights:
                liking = (random.Random(f"{self._style} {w}").lognormvariate(0, 0.8) for w in _FOLLOWERS[word])
                self._weights[word] = list(accumulate(liking))
            chosen += self._rng.choices(_FOLLOWERS[word], cum_weights=self._weights[word])
        return " ".join(chosen) + "."
