"""Where sentences begin. The rules are few and fixed, so that anyone can apply them by hand."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from forensic_report.text.lines import meant_line_ends
from forensic_report.text.tokens import Token

Unit = Literal["sentences", "lines"]

_STOPS = frozenset([".", "?", "!", "..."])
_CLOSERS = _STOPS | frozenset("\"')]")
_NEVER_LAST = frozenset(
    """mr mrs ms mx dr prof rev revd hon messrs mme det sgt insp supt con const pc dc ds di dci wpc capt col gen lt
    maj cpl pte adm gov sen rep cllr fr mt e.g i.e cf v vs viz approx""".split()
)
_BEFORE_NUMBERS = frozenset(
    """no nos p pp para paras s ss sec sect art fig figs vol ch chap ref tel ext apt c ca
    jan feb mar apr jun jul aug sep sept oct nov dec""".split()
)
_SOMETIMES_LAST = frozenset(
    """etc al inc ltd co corp bros plc jr sr esq st rd ave blvd dept univ govt hr hrs min mins ft lb lbs oz
    jan feb aug sept oct nov dec mon tues weds thurs fri calif fla""".split()
)
_SUBJECTS = frozenset("i he she we they".split())
_OPENERS = _SUBJECTS | frozenset(
    """you it there the a an this that these those my his her our their your then but and so however when after
    before as if in on at by for what why who how where yes no not nobody nothing later please some all""".split()
)
_TIME_OPENERS = frozenset("at by about around from until before after on between".split())
# The ends of web addresses and file names, other than those that are also common words.
_SUFFIXES = frozenset(
    """com org net edu gov co uk eu io ie ca au nz de fr nl ru tv info biz ac nhs onion txt doc docx pdf rtf odt xls
    xlsx csv ppt pptx jpg jpeg png gif heic mp3 mp4 mov wav avi zip exe htm html php asp xml json
    eml msg py js""".split()
)
_LONGEST_NAME_TOKENS = 12

# A stretch of this many words without any punctuation is cut at its main clauses.
UNPUNCTUATED_WORDS = 80
_LINKS = frozenset("and but so then well anyway".split())
_LEAD_INTO_A_CLAUSE = frozenset(
    """that which who what where when why how if because cos as while whilst until till before after since unless
    though although than whether or like said say says think thought know knew suppose reckon mean hope saw told me
    him her them sure time am is are was were do did does have had has can could will would should""".split()
)
_SHORTEST_CLAUSE = 4


def sentence_starts(text: str, tokens: list[Token], unit: Unit) -> set[int]:
    """The indexes of tokens that begin a sentence."""
    offsets = [token.start for token in tokens]
    starts = {0, *(bisect_left(offsets, end) for end in meant_line_ends(text, every=unit == "lines"))}
    if unit == "sentences":
        for first, last in pairwise(sorted(starts | {len(tokens)})):
            starts.update(first + place for place in _after_stops(tokens[first:last]))
    return starts - {len(tokens)}


def clause_starts(sentence: list[Token]) -> Iterator[int]:
    """In a long stretch with no punctuation: each subject pronoun, with its links, that no word subordinates."""
    if len(sentence) < UNPUNCTUATED_WORDS or any(token.plain in ",;:" for token in sentence[:-1]):
        return
    words, begun = [token.plain.lower() for token in sentence], 0
    for place, word in enumerate(words):
        if word.partition("'")[0] in _SUBJECTS:
            start = place
            while start > begun and words[start - 1] in _LINKS:
                start -= 1
            subordinate = start == place and words[place - 1] in _LEAD_INTO_A_CLAUSE
            if not subordinate and min(start - begun, len(words) - start) >= _SHORTEST_CLAUSE:
                yield (begun := start)


def _after_stops(line: list[Token]) -> Iterator[int]:
    begun = place = 0
    while (place := place + 1) < len(line):
        if line[place].plain not in _STOPS:
            continue
        after = place + 1
        while after < len(line) and _closes(line[after], line[after - 1]):
            after += 1
        following = next((token for token in line[after : after + 6] if token.is_word), None)
        if after < len(line) and _ends_sentence(line, begun, place, after, following.plain if following else ""):
            yield (begun := after)
        place = after - 1


def _closes(token: Token, previous: Token) -> bool:
    return token.plain in _STOPS or token.plain in ")]" or (token.plain in _CLOSERS and token.start == previous.end)


def _is_inside_a_name(line: list[Token], stop: int, after: int) -> bool:
    """A stop with no space after it ends a sentence, unless it is in an address, a file name, "Ph.D" or ".5"."""
    first, last = stop, after
    while first > max(0, stop - _LONGEST_NAME_TOKENS) and line[first - 1].end == line[first].start:
        first -= 1
    while last + 1 < min(len(line), after + _LONGEST_NAME_TOKENS) and line[last].end == line[last + 1].start:
        last += 1
    before, rest = ([token.plain.lower() for token in part] for part in (line[first:stop], line[after : last + 1]))
    if "@" in rest or any(word in _SUFFIXES for mark, word in pairwise([line[after - 1].plain, *rest]) if mark == "."):
        return True
    if "@" in before or "www" in before or "://" in "".join(before):
        return not (line[after].plain.istitle() and rest[0] in _OPENERS)
    is_letter = len(rest[0]) == 1 and rest[0] not in "iau"
    return not line[after].is_word or is_letter or (rest[0][0].isdigit() and not before)


def _ends_sentence(line: list[Token], begun: int, stop: int, after: int, following: str) -> bool:
    marks = "".join(token.plain for token in line[stop:after])
    before, capital = line[stop - 1].plain, following[:1].isupper()
    if line[after].plain in ",;:":
        return False
    if line[after].start == line[after - 1].end and _is_inside_a_name(line, stop, after):
        return False
    if marks.startswith(".."):
        return capital and following.partition("'")[0] != "I"
    if marks[0] != "." or not line[stop - 1].is_word:
        return capital or marks[-1] in "?!."
    word = before.lower()
    if word in _NEVER_LAST and marks == ".":
        return word in ("con", "rep", "gen", "pc", "dc") and capital and following.lower() in _OPENERS
    if (word in _BEFORE_NUMBERS and following[:1].isdigit()) or (word.isdigit() and stop - begun == 1):
        return False
    is_initials = word.replace(".", "").isalpha() and (len(word) == 1 or "." in word) and word not in ("i", "u", "x")
    if is_initials or word in _SOMETIMES_LAST:
        only_a_time = word in ("a.m", "p.m") and line[begun].plain.lower() in _TIME_OPENERS and stop - begun <= 5
        return capital and following.lower().partition("'")[0] in _OPENERS and not only_a_time
    return True
