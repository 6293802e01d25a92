"""Text reduced to arrays that can be cut, joined and counted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import pairwise

import numpy as np

from forensic_report.core.records import Array
from forensic_report.engine.models.features import NO_FEATURE, features_of
from forensic_report.text.fingerprints import fingerprint_words, positions_in
from forensic_report.text.tokens import tokenize

_SENTENCE_ENDS = frozenset([".", "?", "!", "..."])
_LONGEST_STRETCH = 30
_MOST_STRETCHES = 1500


@dataclass(frozen=True)
class Tally:
    """Distinct features in sorted order, how often each occurs, and in how many tokens."""

    features: Array
    uses: Array
    tokens: int

    def uses_of(self, features: Array) -> Array:
        return np.append(self.uses, 0)[positions_in(self.features, features)]


@dataclass(frozen=True)
class Passage:
    """One row for each token. `word` is 0 for a mark; `span` holds offsets into the text it came from."""

    features: Array
    word: Array
    span: Array
    ends_sentence: Array

    @classmethod
    def read(cls, text: str) -> "Passage":
        tokens = tokenize(text)
        is_word = np.array([token.is_word for token in tokens], dtype=bool)
        return cls(
            features_of(tokens),
            fingerprint_words(token.plain for token in tokens) * is_word,
            np.array([token[1:3] for token in tokens], dtype=np.int32).reshape(-1, 2),
            np.array([token.plain in _SENTENCE_ENDS for token in tokens], dtype=bool),
        )

    @classmethod
    def join(cls, passages: Sequence["Passage"]) -> "Passage":
        if len(passages) < 2:
            return passages[0] if passages else cls.read("")
        return cls(*map(np.concatenate, zip(*(passage._columns for passage in passages), strict=True)))

    def __getitem__(self, rows: slice | Array) -> "Passage":
        return Passage(*(column[rows] for column in self._columns))

    def __len__(self) -> int:
        return len(self.word)

    @property
    def _columns(self) -> tuple[Array, ...]:
        return self.features, self.word, self.span, self.ends_sentence

    @cached_property
    def word_rows(self) -> Array:
        return self.word.nonzero()[0]

    @property
    def words(self) -> Array:
        return self.word[self.word_rows]

    @property
    def size(self) -> int:
        return len(self.word_rows)

    @cached_property
    def digest(self) -> bytes:
        """Orders passages by what they say, so that no result depends on the order they were given in."""
        return blake2b(self.features.astype("<u8").tobytes() + self.word.astype("<u8").tobytes()).digest()

    @cached_property
    def tally(self) -> Tally:
        features, uses = np.unique(self.features[self.features != NO_FEATURE], return_counts=True)
        return Tally(features, uses.astype(float), len(self))

    def rows(self, first_word: int, end_word: int) -> slice:
        """The rows of a run of words, with the marks that follow it."""
        start, stop = (
            0 if word <= 0 else int(self.word_rows[word]) if word < self.size else len(self)
            for word in (first_word, end_word)
        )
        return slice(start, stop)

    def cut(self, first_word: int, end_word: int) -> "Passage":
        return self[self.rows(first_word, end_word)]

    def without(self, word_ranges: Iterable[tuple[int, int]]) -> "Passage":
        kept = np.ones(len(self), dtype=bool)
        for first_word, end_word in word_ranges:
            kept[self.rows(first_word, end_word)] = False
        return self if kept.all() else self[kept]

    def cover(self, length: int) -> list[slice]:
        """Equal pieces that cover the passage, each from `length` to one and a half times `length` words."""
        count = max(1, -(-2 * self.size // (3 * length)))
        words = max(-(-self.size // count), min(length, self.size))
        starts = np.linspace(0, self.size - words, count).astype(int)
        return [self.rows(start, start + words) for start in starts]

    def pieces(self, length: int) -> list["Passage"]:
        cover = self.cover(length)
        return [self[rows] for rows in cover] if len(cover) > 1 else [self]

    @cached_property
    def stretch_starts(self) -> Array:
        """The first row of each sentence, long ones divided and very many joined. Lines play no part."""
        follows_end = np.diff(np.cumsum(self.ends_sentence)[self.word_rows]) > 0
        edges = [0, *(follows_end.nonzero()[0] + 1).tolist(), self.size]
        starts = [0]
        for first, end in pairwise(edges):
            count = -(-(end - first) // _LONGEST_STRETCH)
            starts += [first + (end - first) * part // count for part in range(count)]
        return np.append(0, self.word_rows[starts[1:]][:: -(-len(starts) // _MOST_STRETCHES)][1:])

    @property
    def stretch_spans(self) -> Array:
        """Character offsets of each stretch."""
        last_rows = np.append(self.stretch_starts[1:], len(self)) - 1
        return np.column_stack([self.span[self.stretch_starts, 0], self.span[last_rows, 1]])


def in_fixed_order(passages: Iterable[Passage]) -> list[Passage]:
    """Without empty passages or exact repeats."""
    by_digest = {passage.digest: passage for passage in passages if passage.size}
    return [by_digest[digest] for digest in sorted(by_digest)]
