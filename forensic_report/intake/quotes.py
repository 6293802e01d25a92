"""Finding the words that a case file quotes, however the exhibit wraps or punctuates them."""

import re
import unicodedata

from forensic_report.core.errors import InputError
from forensic_report.text.tokens import DASH, tokenize

_SPELLINGS = {"'": "['’‘ʼ´`′]", '"': '["“”„«»]', "-": r"[-‐‑]\s*", DASH: "[-–—―]+"}


def find_all(quote: str, text: str, start: int = 0) -> list[tuple[int, int]]:
    tokens = tokenize(quote)
    if not tokens:
        return []
    pattern = r"\s*".join(r"(?:\.\.\.|…)" if t.plain == "..." else "".join(map(_any_form, t.plain)) for t in tokens)
    before, after = (
        edge if token.is_word else "" for edge, token in ((r"(?<!\w)", tokens[0]), (r"(?!\w)", tokens[-1]))
    )
    return [match.span() for match in re.compile(before + pattern + after, re.IGNORECASE).finditer(text, start)]


def find_once(quote: str, text: str, where: str, file: str) -> tuple[int, int]:
    found = find_all(quote, text)
    if not found:
        raise not_found(quote, where, file)
    if len(found) > 1:
        raise InputError(
            where, f"“{quote}” occurs {len(found)} times in {file}", "Quote more words, to single one out."
        )
    return found[0]


def not_found(quote: str, where: str, file: str) -> InputError:
    remedy = "Copy the words exactly. `forensic-report check CASE --show FILE` prints the text."
    return InputError(where, f"“{quote}” was not found in {file}", remedy)


def _any_form(character: str) -> str:
    decomposed = unicodedata.normalize("NFD", character)
    if decomposed != character:
        return f"(?:{character}|{decomposed})"
    return _SPELLINGS.get(character, re.escape(character))
