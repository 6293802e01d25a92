"""The families of feature, and the feature of each family that ends at each token."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np

from forensic_report.core.records import Array
from forensic_report.engine.models.style_words import is_style_word
from forensic_report.text.fingerprints import fingerprint, fingerprint_runs
from forensic_report.text.tokens import DASH, Token


class View(IntEnum):
    """The ways of reading a token. An empty reading skips the token."""

    AS_WRITTEN = 0
    ANY_CASE = 1
    STYLE_WORD = 2
    SHAPE = 3
    SUBJECT_WORD = 4


@dataclass(frozen=True)
class Family:
    name: str
    description: str
    view: View
    length: int


STYLE_FAMILIES = (
    Family("word-rates", "rates of common words, in any case", View.STYLE_WORD, 1),
    Family("written-forms", "common words and punctuation marks, as written", View.AS_WRITTEN, 1),
    Family("written-pairs", "pairs of words and marks, as written", View.AS_WRITTEN, 2),
    Family("pairs", "pairs of words and marks, in any case", View.ANY_CASE, 2),
    Family("triples", "runs of three words and marks, in any case", View.ANY_CASE, 3),
    Family("successions", "which common word follows which, whatever lies between", View.STYLE_WORD, 2),
    Family("typography", "punctuation, spacing and capitals", View.SHAPE, 3),
)
# Subject words never support a writer. They are counted only to discount the style scores.
FAMILIES = (*STYLE_FAMILIES, Family("subject", "all other words", View.SUBJECT_WORD, 1))
WORD_RATES, WRITTEN_FORMS, PAIRS, SUBJECT = (
    [family.name for family in FAMILIES].index(name) for name in ("word-rates", "written-forms", "pairs", "subject")
)
NO_FEATURE = 0
# A feature's top bits hold its family, so sorting features groups them by family.
_FAMILY_SHIFT = np.uint64(60)


def features_of(tokens: Sequence[Token]) -> Array:
    """One row for each token, one column for each family."""
    readings = np.array([_coded_readings(*form) for form in _forms(tokens)], dtype=np.uint64)
    readings = readings.reshape(len(tokens), len(View))
    features = np.zeros((len(tokens), len(FAMILIES)), dtype=np.uint64)
    for column, family in enumerate(FAMILIES):
        read = readings[:, family.view].nonzero()[0]
        runs = fingerprint_runs(readings[read, family.view], family.length)
        features[read[family.length - 1 :], column] = (runs >> np.uint64(4)) | (np.uint64(column) << _FAMILY_SHIFT)
    return features


def family_of(features: Array) -> Array:
    return (features >> _FAMILY_SHIFT).astype(np.intp)


class FeatureNames:
    """Where the feature that ends at a token begins, and what to call it."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._readings = [_readings(*form) for form in _forms(tokens)]

    def tokens(self, family: Family, last: int) -> list[int]:
        found: list[int] = []
        while len(found) < family.length:
            if self._readings[last][family.view]:
                found.insert(0, last)
            last -= 1
        return found

    def label(self, family: Family, last: int) -> str:
        joint = {View.SHAPE: "", View.STYLE_WORD: " … "}.get(family.view, " ")
        return joint.join(self._readings[token][family.view] for token in self.tokens(family, last))


def _forms(tokens: Sequence[Token]) -> list[tuple[str, bool, bool]]:
    # A line may be wrapped on either side of a dash, so space there says nothing.
    return [
        (token.plain, token.is_word, before.end != token.start or DASH in (before.plain, token.plain))
        for before, token in zip([*tokens[:1], *tokens], tokens, strict=False)
    ]


@lru_cache(maxsize=1 << 17)
def _coded_readings(plain: str, is_word: bool, spaced: bool) -> tuple[int, ...]:
    return tuple(fingerprint(reading) if reading else 0 for reading in _readings(plain, is_word, spaced))


def _readings(plain: str, is_word: bool, spaced: bool) -> tuple[str, str, str, str, str]:
    space, lower = "␣" * spaced, plain.lower()
    if not is_word:
        mark = '"' if plain == "'" else plain
        return mark, mark, "", space + mark, ""
    if plain[0].isdigit():
        return "[number]", "[number]", "", f"{space}[number]", ""
    capitalised = "[WORD]" if plain.isupper() and len(plain) > 1 else "[Word]"
    shape = capitalised if plain[0].isupper() else "[word]"
    if is_style_word(lower):
        return plain, lower, lower, space + (plain if lower == "i" else shape), ""
    return shape, "[word]", "", space + shape, lower
