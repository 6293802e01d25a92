"""Sentences as vectors: one summed over the tokens of style, and one over the words that may follow the subject."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import blake2b

import numpy as np
from threadpoolctl import threadpool_limits

from forensic_report.core.cache import Cache
from forensic_report.core.model_files import DIGESTS, WEIGHTS
from forensic_report.core.records import Array
from forensic_report.engine.encoder.network import LAYERS_SUMMED, WIDTH, Network, load_network
from forensic_report.engine.reading import Sentence

STYLE, SUBJECT = 0, 1
_BATCH_PIECES = 576
_BATCHES_BETWEEN_SAVES = 64
_MOST_THREADS = 8
_MOST_REMEMBERED = 50_000
_RECIPE = f"{DIGESTS[WEIGHTS]} {LAYERS_SUMMED} 1".encode()


class Encoder:
    def __init__(self, cache: Cache, progress: Callable[[str], None] = lambda _: None) -> None:
        self._cache, self._progress = cache, progress
        self._recent: dict[bytes, bytes] = {}

    def encode(self, sentences: Iterable[Sentence]) -> None:
        """Give each sentence its `vectors`: for STYLE and for SUBJECT, the sum and then the number of pieces."""
        network, waiting = load_network(), defaultdict(list)
        for sentence in sentences:
            if sentence.vectors is None:
                waiting[_key(sentence)].append(sentence)
        found = {key: self._recent[key] for key in waiting if key in self._recent}
        if missing := [key for key in waiting if key not in found]:
            found |= self._cache.get(missing)
        found |= self._compute(network, {key: own[0] for key, own in waiting.items() if key not in found})
        if len(self._recent) > _MOST_REMEMBERED:
            self._recent.clear()
        self._recent |= found
        for key, own in waiting.items():
            for sentence in own:
                sentence.vectors = np.frombuffer(found[key], "<f4").reshape(2, WIDTH + 1)

    def _compute(self, network: Network, sentences: dict[bytes, Sentence]) -> dict[bytes, bytes]:
        def pooled(keys: list[bytes]) -> dict[bytes, bytes]:
            batch = [sentences[key] for key in keys]
            return dict(zip(keys, map(_pool, batch, token_vectors(network, batch)), strict=True))

        batches, done = list(_batches(network, sentences)), dict[bytes, bytes]()
        if not batches:
            return done
        # A batch to a core is quicker than a matrix shared between cores.
        with threadpool_limits(1), ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
            for first in range(0, len(batches), _BATCHES_BETWEEN_SAVES):
                if first:
                    self._progress(f"Encoded {len(done):,} of {len(sentences):,} sentences")
                results = threads.map(pooled, batches[first : first + _BATCHES_BETWEEN_SAVES])
                self._cache.put(new := {key: value for result in results for key, value in result.items()})
                done |= new
        return done


def token_vectors(network: Network, sentences: Sequence[Sentence]) -> list[Array]:
    """For each sentence, a row for each token: the sum of its pieces' vectors, and then how many pieces it has."""
    pieces = [_pieces(network, sentence) for sentence in sentences]
    states = network.run([[piece for token in own for piece in token] for own in pieces])
    sizes = ([len(token) for token in own] for own in pieces)
    return [
        np.column_stack([np.add.reduceat(state, np.cumsum(own) - own), np.array(own, np.float32)])
        for state, own in zip(states, sizes, strict=True)
    ]


def _pool(sentence: Sentence, tokens: Array) -> bytes:
    is_style = np.array([form.is_style for form in sentence.forms])
    return np.array([tokens[is_style].sum(axis=0), tokens[~is_style].sum(axis=0)], "<f4").tobytes()


def _pieces(network: Network, sentence: Sentence) -> list[list[int]]:
    return [network.pieces(" " * (form.spaced and place > 0) + form.plain) for place, form in enumerate(sentence.forms)]


def _batches(network: Network, sentences: dict[bytes, Sentence]) -> Iterator[list[bytes]]:
    sizes = {key: 2 + sum(map(len, _pieces(network, sentence))) for key, sentence in sentences.items()}
    batch, room = list[bytes](), _BATCH_PIECES
    for key in sorted(sizes, key=sizes.__getitem__):
        if sizes[key] > room:
            yield batch
            batch, room = [], _BATCH_PIECES
        batch.append(key)
        room -= sizes[key]
    if batch:
        yield batch


def _key(sentence: Sentence) -> bytes:
    tokens = "\0".join(f"{form.spaced:d}{form.is_style:d}{form.plain}" for form in sentence.forms)
    return blake2b(_RECIPE + tokens.encode(errors="replace"), digest_size=20).digest()
