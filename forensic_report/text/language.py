"""Finding what is not English."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import Any

from forensic_report.text.dictionary import is_english_word

# None of these is common in the other languages that use our alphabet.
_TELLTALES = frozenset(
    """the and of to that it you with this for have had not but they she we my your be are were would what from
    at there been if just i'm it's don't will can his her him them about out up get got know u im dont""".split()
)
MOST_TELLTALES = 0.12
FEWEST_LETTERS = 16
LEAST_UNKNOWN_WORDS = 0.3
LEAST_CONFIDENCE = 0.5


def foreign_sentences(sentences: Sequence[Sequence[str]]) -> set[int]:
    """Given each sentence's words in lower case, the numbers of those that lie in a passage of another language.

    A short sentence says too little on its own, so neighbours that lack common English words are judged together.
    """
    found = set[int]()
    for doubtful, neighbours in groupby(range(len(sentences)), lambda n: _lacks_telltales(sentences[n])):
        if doubtful:
            run = list(neighbours)
            odd = [number for number in run if _unknown_share(sentences[number]) >= LEAST_UNKNOWN_WORDS]
            passage = range(odd[0], odd[-1] + 1) if odd else range(0)
            if _is_foreign([word for number in passage for word in sentences[number]]):
                # Beside such a passage, even words that English shares are suspect.
                found.update(number for number in run if number in passage or _is_foreign(sentences[number], 0))
            else:
                found.update(number for number in odd if _is_foreign(sentences[number]))
    return found


def _lacks_telltales(words: Sequence[str]) -> bool:
    return sum(word in _TELLTALES for word in words) <= MOST_TELLTALES * len(words)


def _unknown_share(words: Sequence[str]) -> float:
    return sum(word.isalpha() and not is_english_word(word) for word in words) / max(len(words), 1)


def _is_foreign(words: Sequence[str], least_unknown: float = LEAST_UNKNOWN_WORDS) -> bool:
    if sum(map(len, words)) < FEWEST_LETTERS or _unknown_share(words) < least_unknown:
        return False
    language, confidence = _identifier().classify(" ".join(words))
    return language != "en" and confidence >= LEAST_CONFIDENCE


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
