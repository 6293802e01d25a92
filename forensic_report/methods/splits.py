"""Cutting a writer's known texts into pieces that can be held out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array

SHORTEST_TRIAL = 100
FEWEST_SAMPLES = 6
MOST_PARTS = 60
_BLOCKS = 8


@dataclass(frozen=True)
class Parts:
    """Stretches of a writer's texts, taken end to end: whole documents where there are enough, else blocks."""

    edges: Array
    are_blocks: bool

    @property
    def sizes(self) -> list[int]:
        return np.diff(self.edges).tolist()

    def cut(self, words: Array) -> list[Array]:
        return [words[a:b] for a, b in pairwise(self.edges)]


def divide(document_sizes: Sequence[int]) -> Parts:
    """Short documents are joined to their neighbours; so are very many, to keep validation quick."""
    total = sum(document_sizes)
    smallest = max(SHORTEST_TRIAL, total // MOST_PARTS if len(document_sizes) > MOST_PARTS else 0)
    edges = [0]
    for end in np.cumsum(document_sizes):
        if end - edges[-1] >= smallest and total - end >= smallest:
            edges.append(end)
    edges.append(total)
    if len(edges) > FEWEST_SAMPLES:
        return Parts(np.array(edges), are_blocks=False)
    blocks = min(_BLOCKS, max(1, total // SHORTEST_TRIAL))
    return Parts(np.linspace(0, total, blocks + 1).astype(int), are_blocks=True)


def gather(sizes: Sequence[int], length: int) -> list[tuple[int, ...]]:
    """Samples of at least `length` words: each long piece alone, and the short ones joined in order."""
    samples: list[tuple[int, ...]] = []
    waiting: list[int] = []
    waiting_words = 0
    for index, size in enumerate(sizes):
        if size >= length:
            samples.append((index,))
            continue
        waiting.append(index)
        waiting_words += size
        if waiting_words >= length:
            samples.append(tuple(waiting))
            waiting, waiting_words = [], 0
    return samples


def trial_length(writers: Sequence[Parts], questioned_words: int) -> int:
    """The questioned length or, failing that, the longest at which every writer has enough samples."""
    if len(writers) < 2:
        raise NotComputable(
            "there is only one known writer, so nothing shows how common these habits are among other "
            "people; undisputed texts by another possible author would allow the method to be tested"
        )
    if questioned_words < SHORTEST_TRIAL:
        raise NotComputable(
            f"the questioned text is too short: it has {questioned_words} words to analyse, and word rates "
            f"cannot be tested on fewer than {SHORTEST_TRIAL}"
        )
    sizes = [parts.sizes for parts in writers]
    ceiling = min(questioned_words, *(sum(own) // FEWEST_SAMPLES for own in sizes))
    for length in range(ceiling, SHORTEST_TRIAL - 1, -1):
        if all(len(gather(own, length)) >= FEWEST_SAMPLES for own in sizes):
            return length
    raise NotComputable(
        f"there is too little known text to test the method: each writer needs at least {FEWEST_SAMPLES} "
        f"samples of {SHORTEST_TRIAL} words, and should have several thousand words"
    )


def windows(words: Array, length: int, count: int) -> list[Array]:
    """`count` runs of `length` words, spread evenly from the first word to the last."""
    return [words[start : start + length] for start in np.linspace(0, len(words) - length, count).astype(int)]
