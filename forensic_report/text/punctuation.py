"""Connective against other punctuation (section 3.4).

Stokes classed each mark by eye: connective if it stands with a conjunction or in place of one. Our rule makes
a comma, semicolon, colon or dash connective when it is a semicolon, when a conjunction comes next, or when it
is a comma between two nouns or two adjectives, as in a list.
"""

from collections.abc import Mapping
from typing import NamedTuple

from forensic_report.text.document import Document
from forensic_report.text.tagging import is_noun
from forensic_report.text.tokens import DASH

_MARKS = (",", ";", ":", DASH)
_CONJUNCTIONS = frozenset("and but or nor yet so because although though while whilst whereas unless".split())


class Mark(NamedTuple):
    """Sentences, and the marks in each, are numbered from 1."""

    sentence: int
    number: int
    end: int
    connective: bool


def classify_marks(document: Document, overruled: Mapping[tuple[int, int], bool]) -> list[Mark]:
    marks = []
    for sentence, tagged in enumerate(document.tagged_sentences, start=1):
        last_word = max(place for place, (token, _) in enumerate(tagged) if token.is_word)
        inner = [place for place in range(1, last_word) if tagged[place][0].plain in _MARKS]
        for number, place in enumerate(inner, start=1):
            (_, tag_before), (mark, _), (after, tag_after) = tagged[place - 1 : place + 2]
            both_nouns = is_noun(tag_before) and is_noun(tag_after)
            in_list = mark.plain == "," and (both_nouns or tag_before[:2] == tag_after[:2] == "AJ")
            by_rule = mark.plain == ";" or after.plain.lower() in _CONJUNCTIONS or in_list
            marks.append(Mark(sentence, number, mark.end, overruled.get((sentence, number), by_rule)))
    return marks
