"""Words and runs of words as 64-bit numbers, the same in every process."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b

import numpy as np

from forensic_report.core.records import Array

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@lru_cache(maxsize=1 << 17)
def fingerprint(word: str) -> int:
    return int.from_bytes(blake2b(word.encode(errors="surrogatepass"), digest_size=8).digest())


def fingerprint_words(words: Iterable[str]) -> Array:
    return np.array([fingerprint(word.lower()) for word in words], dtype=np.uint64)


def fingerprint_runs(fingerprints: Array, length: int) -> Array:
    """One number for each run of `length` neighbours."""
    count = max(len(fingerprints) - length + 1, 0)
    runs = fingerprints[:count]
    for offset in range(1, length):
        runs = runs * _MULTIPLIER + fingerprints[offset : offset + count]
    return runs


def positions_in(ordered: Array, wanted: Array) -> Array:
    """Where each wanted value lies in a sorted array; the array's length for those that it lacks."""
    positions = ordered.searchsorted(wanted)
    if len(ordered):
        positions[ordered.take(positions, mode="clip") != wanted] = len(ordered)
    return positions
