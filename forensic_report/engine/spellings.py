"""Spellings of a writer's own, such as abt, meself and xxx. They count as style though no list holds them.

A word outside the dictionary is as often jargon or a name, which follow the subject. So only these count: a
respelling of an everyday word, a drawn-out word, laughter, kisses, a dropped g, and a particle of three letters.
"""

import re
from functools import cache

from forensic_report.engine.style_words import STYLE_WORDS
from forensic_report.text.dictionary import is_english_word

SHORTEST_RESPELT = 2
LONGEST_PARTICLE = 3
_EVERYDAY = """night tonight morning evening week weekend hour minute minutes message text please okay sleep home work
    school mate babe friend birthday number phone"""
# The dictionary holds these in other senses, or as informal words.
_RESPELLINGS = frozenset(
    """wat wot wen den dat dis dem dey dun ave avin er ere nite da de ma mi cos coz ta ye yer yo em ha ho la ah eh
    nuff wiv owt nowt summat innit aint cya sed wud""".split()
)
_SOUNDS = {"2": "to", "4": "for", "8": "at", "'": "", "th": "d", "wh": "w", "gh": "", "ck": "k", "c": "k", "z": "s"}
_EXPRESSIVE = re.compile(r"([a-z])\1\1|^x+(?:ox*)*$|([hl][aeiou])\2")
_ORDINAL_OR_TIME = re.compile(r"\d+(?:st|nd|rd|th|am|pm|s)")


def is_own_spelling(written: str) -> bool:
    """A capital may mark a name or an initial, so it is allowed only as the first of several letters."""
    word = written.lower()
    if written[1:] != word[1:] or not word.replace("'", "").isalnum() or word.isdigit():
        return False
    if len(word) == 1 or word in _RESPELLINGS:
        return len(word) > 1 or written == word
    if is_english_word(word) or _ORDINAL_OR_TIME.fullmatch(word):
        return False
    sound = _sound(word)
    if not (sound.isascii() and sound.isalpha()):
        return False
    is_particle = written == word and len(sound) <= LONGEST_PARTICLE and bool(re.search("[aeiou]", sound[1:]))
    drops_g = word.endswith("in") and is_english_word(word + "g")
    return is_particle or drops_g or bool(_EXPRESSIVE.search(word)) or _respells_everyday_word(sound)


def _respells_everyday_word(sound: str) -> bool:
    """It has the consonants of one, as gud has; or it has no vowels and some of those consonants, as tmr has."""
    consonants = _consonants(sound)
    if consonants == sound and len(sound) >= SHORTEST_RESPELT:
        return re.search(" " + "[a-z]*?".join(sound) + "[a-z]? ", _everyday_consonants()) is not None
    return f" {consonants} " in _everyday_consonants()


def _sound(word: str) -> str:
    for spelt, said in _SOUNDS.items():
        word = word.replace(spelt, said)
    return re.sub(r"(.)\1+", r"\1", word)


def _consonants(sound: str) -> str:
    return sound[:1] + re.sub("[aeiouy]", "", sound[1:])


@cache
def _everyday_consonants() -> str:
    return " {} ".format(" ".join(sorted(_consonants(_sound(word)) for word in STYLE_WORDS.union(_EVERYDAY.split()))))
