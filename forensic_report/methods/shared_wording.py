"""Runs of words common to two texts, allowing small edits. Case, marks and spacing are ignored."""

from collections.abc import Sequence

import numpy as np

from forensic_report.core.records import Array, Record
from forensic_report.findings.materials import AlignedWords, SharedRun
from forensic_report.text.alignment import (
    SEED_WORDS,
    Alignment,
    align,
)
from forensic_report.text.fingerprints import fingerprint_words
from forensic_report.text.overlap import RUN_WORDS
from forensic_report.text.tokens import tokenize

# Each word's fingerprint, and its offsets.
Words = tuple[Array, Array]


class RatedRun(SharedRun):
    """How many other texts hold this wording, and how many share any run as long with the questioned text."""

    others_with_this_wording: int
    others_with_a_run_as_long: int


class SharedWording(Record):
    shortest_run: int
    questioned_words: int
    shared_words: int
    other_texts: int
    runs: list[RatedRun]


def find_shared_wording(
    questioned: str, texts: Sequence[str], others: Sequence[str] = (), shortest_run: int = RUN_WORDS
) -> SharedWording:
    """The runs that `questioned` shares with each of `texts`, rated against the rest of them and `others`."""
    return rate_shared_wording(_read(questioned), [_read(text) for text in (*texts, *others)], len(texts), shortest_run)


def rate_shared_wording(
    questioned: Words, read: Sequence[Words], compared: int, shortest_run: int = RUN_WORDS
) -> SharedWording:
    """The same for texts that are already read, of which the first so many are `compared`."""
    words, spans = questioned
    alignments = align(words, [other_words for other_words, _ in read], SEED_WORDS)
    text, agreeing, first, end = (
        np.array([(found.text, found.words, *found.questioned_range) for found in alignments]).reshape(-1, 4).T
    )
    runs, shared = [], np.zeros(len(words), dtype=bool)
    for found in alignments:
        if found.text >= compared or found.words < shortest_run:
            continue
        start, stop = found.questioned_range
        shared[start:stop] = True
        elsewhere = text != found.text
        most_of_it = np.minimum(end, stop) - np.maximum(first, start) >= 0.75 * (stop - start)
        runs.append(
            RatedRun(
                **dict(located(found, spans, read[found.text][1])),
                others_with_this_wording=len(set(text[elsewhere & most_of_it])),
                others_with_a_run_as_long=len(set(text[elsewhere & (agreeing >= found.words)])),
            )
        )
    return SharedWording(
        shortest_run=shortest_run,
        questioned_words=len(words),
        shared_words=int(shared.sum()),
        other_texts=max(len(read) - 1, 0),
        runs=sorted(runs, key=lambda run: (run.questioned_start, run.text)),
    )


def located(found: Alignment, questioned_spans: Array, other_spans: Array) -> SharedRun:
    """The spans are the character offsets of each text's words."""
    blocks = [
        AlignedWords(
            questioned_start=questioned_spans[first, 0],
            questioned_end=questioned_spans[first + length - 1, 1],
            other_start=other_spans[other, 0],
            other_end=other_spans[other + length - 1, 1],
        )
        for first, other, length in found.blocks
    ]
    return SharedRun(
        questioned_start=blocks[0].questioned_start,
        questioned_end=blocks[-1].questioned_end,
        other_start=blocks[0].other_start,
        other_end=blocks[-1].other_end,
        text=found.text,
        words=found.words,
        blocks=blocks,
    )


def _read(text: str) -> Words:
    words = [token for token in tokenize(text) if token.is_word]
    return fingerprint_words(word.plain for word in words), np.array([(word.start, word.end) for word in words])
