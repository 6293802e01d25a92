"""How sentences begin (section 3.2)."""

import numpy as np

from forensic_report.core.records import Array
from forensic_report.text.document import Document
from forensic_report.text.tagging import is_noun

_ARTICLES_AND_SUBJECTS = frozenset("a an the i you he she it we they".split())


def plain_openers(document: Document) -> Array:
    """For each sentence: is its first word an article, a noun or a subject pronoun?"""
    return np.array(
        [
            document.words[first].partition("'")[0] in _ARTICLES_AND_SUBJECTS or is_noun(document.word_tags[first])
            for first in document.first_words
        ]
    )
