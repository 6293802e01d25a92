"""Finding, in one message or document, the words that are not the writer's own. The rules err toward keeping."""

import re
from collections.abc import Iterator

from forensic_report.intake.readers.extraction import QUOTATION_MARK, Exclusion, unix_lines
from forensic_report.intake.readers.reply_headers import find_earlier_messages
from forensic_report.intake.readers.signatures import find_signatures

_FLAGS = re.IGNORECASE | re.MULTILINE
_LIST_NUMBER = re.compile(r"^[ \t]*\(?([0-9]{1,3})[.)](?=[ \t])", re.MULTILINE)


def _standard_wording(*phrases: str) -> str:
    """In a phrase, a space stands for any white space and … for a few words that vary."""
    return "|".join(phrase.replace(" … ", r"[^.]{1,160}?").replace(" ", r"\s+") + r"\.?" for phrase in phrases)


# Each rule has words that must occur before its slower pattern is tried.
_PATTERNS = [
    ("quoted-reply", (">",), r"(?:^[ \t]*>(?![:.<_=]\S)[^\n]*\n?)+"),
    (
        "link",
        ("://", "www.", "mailto:", "tel:", "cid:", "[image:"),
        r"<(?:https?|mailto|tel|file):[^\s<>]{1,4000}>|\[(?:cid:|image: |mailto:|https?://)[^\]\n]{1,4000}\]"
        r"|\b(?:https?://|www\.)[^\s<>]{0,4000}[^\s<>.,;:!?'\"”’)\]]",
    ),
    (
        "boilerplate",
        ("statement", "say", "silent", "signature", "contempt"),
        _standard_wording(
            r"This statement\b[^.]{0,90}?is true to the best of my knowledge[^.]{0,300}?believe to be true",
            "I believe that the facts stated in this (?:witness )?statement are true",
            "I understand that proceedings for contempt of court may be brought[^.]{0,220}?belief in its truth",
            "I make this statement of my own free will",
            "I have read the above statement and I have been told that I can correct,? alter or add anything I wish",
            r"This statement is true\. I have made it of my own free will",
            "I understand that I (?:do not have to|need not) say anything[^.]{0,220}",
            "This statement may be given in evidence",
            r"You do not have to say anything[.,] But it may harm your defence[^.]{0,160}\. Anything … in evidence",
            r"You have the right to remain silent\. Anything you say … against you[^.]{0,40}",
        )
        + r"|^[ \t]*Signature(?: witnessed by)?:[^\n]*",
    ),
    (
        "transcriber-note",
        ("[", "("),
        r"[\[(](?:inaudible|unintelligible|indistinct|indecipherable|indiscernible|illegible|unclear|cross-?talk"
        r"|overtalking|(?:long\s+|short\s+)?pause|laughs|laughter|laughing|coughs|sighs|crying|nods|shakes\s+head|silence"
        r"|no\s+(?:audible\s+)?(?:reply|response)|redacted|sic|phonetic)(?:[\s\d:.,-]{0,20}|\s+words?)[\])]",
    ),
]
_COMPILED = [(rule, hints, re.compile(pattern, _FLAGS)) for rule, hints, pattern in _PATTERNS]


def find_other_words(text: str, is_mail: bool) -> Iterator[Exclusion]:
    text = unix_lines(text)
    lowered, found = text.lower(), list(find_earlier_messages(text, is_mail))
    for rule, hints, pattern in _COMPILED:
        if any(hint in lowered for hint in hints):
            found += (Exclusion(*match.span(), rule) for match in pattern.finditer(text))
    yield from found
    yield from find_signatures(text[: _own_end(text, found)], is_mail)
    yield from _list_numbers(text)


def _own_end(text: str, found: list[Exclusion]) -> int:
    """Where the earlier messages at the foot of the text begin."""
    end = len(text.rstrip().rstrip(QUOTATION_MARK))
    for quoted in sorted((each for each in found if each.rule in ("quoted-reply", "forwarded")), reverse=True):
        if quoted.start < end and not text[quoted.end : end].strip():
            end = quoted.start
    return end


def _list_numbers(text: str) -> Iterator[Exclusion]:
    """A word processor's own numbering is not in its text, so typed numbering must not count either."""
    items = list(_LIST_NUMBER.finditer(text))
    numbers = [-9, *(int(item[1]) for item in items), -9]
    for item, before, own, after in zip(items, numbers, numbers[1:], numbers[2:], strict=False):
        if own in (before + 1, after - 1):
            yield Exclusion(*item.span(), "list-number")
