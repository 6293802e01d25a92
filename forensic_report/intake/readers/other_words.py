"""Finding, in one message or document, the words that are not the writer's own. The rules err toward keeping."""

import re
from collections.abc import Iterator

from forensic_report.intake.readers.extraction import Exclusion

_FLAGS = re.IGNORECASE | re.MULTILINE
_REST = r"[\s\S]*"
_REST_OF_PARAGRAPH = r"[^\n]*(?:\n[ \t]*\S[^\n]*){0,20}"
_WROTE = r"^[ \t]*On [^\n]{0,120}\d{1,2}[:/.-]\d\d[^\n]{0,120}(?:\n[^\n]{0,120})?wrote:[ \t]*$"
_CONTACT = re.compile(r"\w@\w|www\.|https?:|\d[\d ()-]{8,20}\d")
_CLOSING = re.compile(
    r"^[ \t]*(?:(?:kind|best|warm) )?"
    r"(?:regards|wishes|best|thanks|many thanks|cheers|sincerely|yours(?: \w+)?),?[ \t]*$",
    _FLAGS,
)
_LIST_NUMBER = re.compile(r"^[ \t]*\(?([0-9]{1,3})[.)](?=[ \t])", re.MULTILINE)
_MOST_SIGNATURE_CHARACTERS = 500


def _standard_wording(*phrases: str) -> str:
    """In a phrase, a space stands for any white space and … for a few words that vary."""
    return "|".join(phrase.replace(" … ", r"[^.]{1,160}?").replace(" ", r"\s+") + r"\.?" for phrase in phrases)


# Each rule has words that must occur before its slower pattern is tried.
_PATTERNS = [
    ("forwarded", ("forward",), rf"^[ \t]*(?:-{{2,40}} ?Forwarded (?:message|by)\b|Begin forwarded message:){_REST}"),
    ("quoted-reply", ("original message",), rf"^[ \t]*-{{2,40}} ?Original Message ?-{{2,}}{_REST}"),
    (
        "quoted-reply",
        ("subject:",),
        rf"(?<=\n)[ \t]*(?:_{{5,80}}\s*)?\*?From:[^\n]+\s+\*?(?:Sent|Date|To):"
        rf"(?:[^\n]*\n){{1,12}}?[ \t]*\*?Subject:{_REST}",
    ),
    # With no ">" after "... wrote:", nothing shows where the quotation ends.
    ("quoted-reply", ("wrote:",), rf"{_WROTE}(?:(?=\s*>)|{_REST})|^[^\n>]{{1,120}} wrote:[ \t]*$(?=\s*>)"),
    ("quoted-reply", (">",), r"(?:^[ \t]*>(?![:.<_=]\S)[^\n]*\n?)+"),
    ("signature", ("--",), r"^-- {0,2}$(?:\n[\n ]*[^\s>][^\n]{0,79}$){1,8}(?=\s*(?:\Z|^>|^On ))"),
    (
        "signature",
        ("sent from", "get outlook"),
        r"^[ \t]*(?:Sent from (?:my|Mail|Yahoo|Outlook)|Get Outlook for)\b[^\n]{0,40}$",
    ),
    (
        "disclaimer",
        ("confidential", "privileged", "intended"),
        r"^[ \t*]*(?:(?:Disclaimer|Confidentiality notice|Important|Notice):?\s+)?"
        r"(?:The\s+(?:information|contents?)\s+(?:contained\s+)?(?:in|of)\s+)?This\s+(?:e-?mail|message|communication)\b"
        r"(?=[\s\S]{0,200}?\b(?:confidential|privileged|intended\s+(?:only|solely)))"
        r"(?=[\s\S]{0,600}?\b(?:recipient|addressee|in\s+error|addressed))" + _REST_OF_PARAGRAPH,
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


def find_other_words(text: str) -> Iterator[Exclusion]:
    text = _unix_lines(text)
    lowered, own_end = text.lower(), len(text)
    for rule, hints, pattern in _COMPILED:
        if any(hint in lowered for hint in hints):
            for match in pattern.finditer(text):
                yield Exclusion(*match.span(), rule)
                if not text[match.end() : match.end() + 50].strip():
                    own_end = min(own_end, match.start())
    yield from _contact_block(text[:own_end])
    yield from _list_numbers(text)


def _unix_lines(text: str) -> str:
    """One character for another, so that offsets hold."""
    return text.replace("\r\n", " \n").replace("\r", "\n").replace("\u00a0", " ")


def _contact_block(text: str) -> Iterator[Exclusion]:
    """Short lines with contact details, after the closing words. The closing itself is the writer's choice."""
    end = len(text.rstrip())
    for closing in _CLOSING.finditer(text, max(0, end - _MOST_SIGNATURE_CHARACTERS)):
        block = text[closing.end() : end]
        if _CONTACT.search(block) and all(len(line.split()) <= 8 for line in block.splitlines()):
            yield Exclusion(closing.end(), end, "signature")
            return


def _list_numbers(text: str) -> Iterator[Exclusion]:
    """A word processor's own numbering is not in its text, so typed numbering must not count either."""
    items = list(_LIST_NUMBER.finditer(text))
    numbers = [-9, *(int(item[1]) for item in items), -9]
    for item, before, own, after in zip(items, numbers, numbers[1:], numbers[2:], strict=False):
        if own in (before + 1, after - 1):
            yield Exclusion(*item.span(), "list-number")
