"""Telling a run of short messages from prose."""

from itertools import pairwise

FEWEST_OPEN_LINES = 2
MOST_WORDS_FOR_EACH_OPEN_LINE = 50
# A line shorter than this share of the longest, with the next word added, was not ended by wrapping.
UNFILLED_SHARE = 0.75
_CLOSING_MARKS = ".?!,;:-–—\"'’”"


def is_in_messages(text: str) -> bool:
    """Many lines stop with room to spare and no punctuation."""
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    room = UNFILLED_SHARE * max(map(len, lines), default=0)
    open_lines = sum(
        (line[-1] not in _CLOSING_MARKS or line.endswith(".."))
        and len(line) + 1 + len(following.split(maxsplit=1)[0]) <= room
        for line, following in pairwise(lines)
    )
    return open_lines >= max(FEWEST_OPEN_LINES, len(text.split()) / MOST_WORDS_FOR_EACH_OPEN_LINE)
