"""Morton's habits: classes of word that are counted in each sentence."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

import numpy as np

from forensic_report.core.errors import suggest
from forensic_report.core.records import Array
from forensic_report.text.document import Document
from forensic_report.text.tagging import is_noun

DEFAULT_HABITS = ("short-words", "initial-vowel", "short-or-initial-vowel", "nouns")


@dataclass(frozen=True)
class Habit:
    name: str
    description: str
    mark_words: Callable[[Document], Array]

    def count(self, document: Document) -> Array:
        return document.per_sentence(self.mark_words(document))


def letters(word: str) -> int:
    return len(word) if word.isalpha() else sum(map(str.isalpha, word))


def _by_spelling(name: str, description: str, belongs: Callable[[str], bool]) -> Habit:
    def mark_words(document: Document) -> Array:
        members = set(filter(belongs, set(document.words)))
        return np.array([word in members for word in document.words])

    return Habit(name, description, mark_words)


def _is_short(word: str) -> bool:
    return letters(word) in (2, 3)


def _starts_with_vowel(word: str) -> bool:
    return unicodedata.normalize("NFD", word[0])[0] in "aeiou"


BUILT_IN = {
    habit.name: habit
    for habit in (
        _by_spelling("short-words", "words of two or three letters", _is_short),
        _by_spelling("three-four-letters", "words of three or four letters", lambda w: letters(w) in (3, 4)),
        _by_spelling("initial-vowel", "words that begin with a vowel", _starts_with_vowel),
        _by_spelling(
            "short-or-initial-vowel",
            "words that have two or three letters or begin with a vowel",
            lambda word: _is_short(word) or _starts_with_vowel(word),
        ),
        Habit("nouns", "nouns", lambda document: np.array([is_noun(tag) for tag in document.word_tags])),
    )
}


def parse_habit(expression: str, word_lists: Mapping[str, Collection[str]]) -> Habit:
    """Read `a`, `a + b` (a word counts once) or `a - b` (in a but not b), from left to right."""
    known = BUILT_IN | {
        name: _by_spelling(name, f"words in the list “{name}”", frozenset(words).__contains__)
        for name, words in word_lists.items()
    }
    parts = re.split(r"\s*(\+)\s*|\s+(-)\s+", expression.strip())
    for name in parts[::3]:
        if name not in known:
            raise ValueError(f"'{name}' is not a habit. {suggest(name, known)}")
    habit = known[parts[0]]
    for plus, name in zip(parts[1::3], parts[3::3], strict=True):
        habit = _combine(habit, known[name], union=bool(plus))
    return habit


def _combine(left: Habit, right: Habit, *, union: bool) -> Habit:
    def mark_words(document: Document) -> Array:
        first, second = left.mark_words(document), right.mark_words(document)
        return first | second if union else first & ~second

    sign, link = ("+", "together with") if union else ("-", "other than")
    name = f"{left.name} {sign} {right.name}"
    return Habit(name, f"{left.description}, {link} {right.description}", mark_words)
