"""The rule for what a word is."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_APOSTROPHES = "'’‘ʼ´`′"
_HYPHENS = "-‐‑"
_RUN = rf"[^\W_]+(?:[\u0300-\u036f{_INVISIBLE}]+[^\W_]*)*"
_JOINER = rf"[{_APOSTROPHES}]|[{_HYPHENS}](?:\r\n|\n|\r)?|(?<=\d)[.,:](?=\d)"
_INITIALS = r"(?:[A-Za-z]\.)+[A-Za-z](?![^\W_])"
_TOKEN = re.compile(
    rf"(?P<word>{_INITIALS}|{_RUN}(?:(?:{_JOINER}){_RUN})*)"
    rf"|(?P<dash>--+|[–—―]+|(?<!\S)-(?!\S))"
    rf"|\.\.\.|[^\s{_INVISIBLE}\x00-\x1f]"
)
_PLAIN = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys(_HYPHENS, "-")
    | dict.fromkeys(_INVISIBLE + "\r\n", "")
)
DASH = "—"


class Token(NamedTuple):
    """A word or a mark. `plain` is free of what a word processor decides: quote style and Unicode form."""

    plain: str
    start: int
    end: int
    is_word: bool


def tokenize(text: str) -> list[Token]:
    return [
        Token(
            DASH if match.lastgroup == "dash" else plain_form(match[0]),
            match.start(),
            match.end(),
            match.lastgroup == "word",
        )
        for match in _TOKEN.finditer(text)
    ]


@lru_cache(maxsize=1 << 16)
def plain_form(written: str) -> str:
    return unicodedata.normalize("NFKC", written.translate(_PLAIN)).strip() or written


def count_words(text: str) -> int:
    return sum(match.lastgroup == "word" for match in _TOKEN.finditer(text))
