"""Whether a word is in the English dictionary."""

from collections.abc import Container
from functools import cache


def is_english_word(word: str) -> bool:
    """`word` is lower case."""
    return word in _words()


@cache
def _words() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary
