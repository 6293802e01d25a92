"""The signature blocks and disclaimers that are added to a message."""

import re
from collections.abc import Iterator

from forensic_report.intake.readers.extraction import ADDRESS, Exclusion
from forensic_report.intake.readers.reply_headers import Line, filled_lines

_FLAGS = re.IGNORECASE | re.MULTILINE
_CONTACT = re.compile(rf"{ADDRESS.pattern}\S*|(?:www\.|https?:)\S+|\d[\d ().-]{{8,20}}\d")
_CLOSING = re.compile(
    r"(?:with )?(?:(?:kind|kindest|best|warm|warmest|all the|many|thanks (?:and|&)) )?"
    r"(?:regards|wishes|best|thanks|thank you|cheers|sincerely|yours(?: \w+)?)[,.!]?",
    re.IGNORECASE,
)
_STATUTORY = re.compile(
    r"\b(?:regulated by|registered (?:in|office|number|no|charity|address|with)"
    r"|(?:company|charity|vat|sra) (?:no|number|reg)"
    r"|limited (?:company|liability)|trading (?:name|style)|consider the environment)",
    re.IGNORECASE,
)
_PERSONAL = re.compile(r"\b(?:I|i(?!\.e)|(?i:me|my|im|ill|ive))\b")
_ADDRESSED = re.compile(r"\b(?:you|your|u|or else)\b|^P\.?S\b|[?!]", re.IGNORECASE)
_SMALL_WORDS = frozenset(
    "of and the for to at on in de van der von tel fax mob mobile phone email web ext direct".split()
)
_LONGEST_SIGNATURE = 1_500
_DEVICE_LINE = re.compile(
    r"^[ \t]*(?:Sent from (?:my|Mail|Yahoo|Outlook)|Get Outlook for|Envoyé de mon|Enviado desde mi|Inviato da"
    r"|Von meinem(?=.{1,30} gesendet)|Verstuurd vanaf mijn)\b[^\n<]{0,40}(?:<http[^\s>]*>)?[ \t]*$",
    _FLAGS,
)
_DASHED = re.compile(r"^-- {0,2}$(?:\n[\n ]*[^\s>][^\n]{0,79}$){1,8}(?=\s*(?:\Z|^>|^On ))", re.MULTILINE)
_DISCLAIMER_OPENING = re.compile(
    r"^[ \t*]*(?:(?:Disclaimer|Confidentiality(?: notice)?|Important|Notice):?\s+)?"
    r"(?:The\s+(?:information|contents?)\s+(?:contained\s+)?(?:in|of)\s+)?This\s+(?:e-?mail|message|communication)\b",
    _FLAGS,
)
_FORMULAS = re.compile(
    r"(confidential)|(privileged)|(intended\s+(?:only|solely|recipient|for\s+the))|(addressee|whom\s+(?:it|they)\s+\w+\s+addressed)"
    r"|(in\s+error|by\s+mistake)|((?:notify|contact|inform)\s+(?:the\s+sender|us))|(unauthori[sz]ed|prohibited|unlawful)"
    r"|(any\s+(?:attachments?|files))|((?:delete|destroy)\s+(?:it|this|the|all))|(virus|liability|monitor)"
    r"|(views|opinions)|(disclos|disseminat|distribut)",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"(?:[^.!?\n]|[.!?](?=\S)|\n(?![ \t]*\n)){1,700}[.!?]?")
_FEWEST_FORMULAS = 3
_MOST_DISCLAIMER_SENTENCES = 15


def find_signatures(text: str, is_mail: bool) -> Iterator[Exclusion]:
    """`text` stops where any earlier message begins."""
    found = list(_disclaimers(text))
    for match in _DASHED.finditer(text):
        # People also type two dashes to divide their own words.
        if _CONTACT.search(match[0]) or not (_PERSONAL.search(match[0]) or _ADDRESSED.search(match[0])):
            found.append(Exclusion(*match.span(), "signature"))
    for match in _DEVICE_LINE.finditer(text):
        if len(_PERSONAL.findall(match[0])) <= 1 and not _ADDRESSED.search(match[0].partition("<")[0]):
            found.append(Exclusion(*match.span(), "signature"))
    yield from found
    end = len(text.rstrip())
    for added in sorted(found, reverse=True):
        if added.start < end and not text[added.end : end].strip():
            end = added.start
    start = text.rfind("\n", 0, max(0, end - _LONGEST_SIGNATURE)) + 1
    if block := _contact_block(filled_lines(text[start:end]), is_mail):
        yield Exclusion(start + block[0], start + block[1], "signature")


def _contact_block(lines: list[Line], is_mail: bool) -> tuple[int, int] | None:
    """Names, titles and contact details after the closing words, which are themselves the writer's choice."""
    for number, line in enumerate(lines):
        is_closed = bool(_CLOSING.fullmatch(line.text))
        before_a_gap = number + 1 < len(lines) and lines[number + 1].start - line.end > 1
        if is_closed or (is_mail and before_a_gap):
            block = _signature_lines(lines[number + 1 :])
            has_details = any(_CONTACT.search(each.text) or _STATUTORY.search(each.text) for each in block)
            is_last_card = len(block) >= 3 and block[-1] is lines[-1] and not line.text.endswith(":")
            if has_details and (is_closed or (is_last_card and not _CLOSING.fullmatch(block[0].text))):
                return line.end, block[-1].end
    return None


def _signature_lines(lines: list[Line]) -> list[Line]:
    in_statutory_sentence = False
    for number, line in enumerate(lines):
        words = re.findall(r"[^\W\d_]{2,}", rest := re.sub(r"\[cid:\S*|<\S*>", "", _CONTACT.sub("", line.text)))
        ordinary = [word for word in words if word.islower() and word not in _SMALL_WORDS]
        # The statement that the law requires may be wrapped, with its telling words on the second line.
        wrapped = line.text if line.text.endswith(".") else " ".join(each.text for each in lines[number : number + 2])
        is_statutory: bool = in_statutory_sentence or bool(_STATUTORY.search(wrapped))
        if _PERSONAL.search(rest) or _ADDRESSED.search(rest) or not (is_statutory or len(ordinary) <= (len(words) < 4)):
            return lines[:number]
        in_statutory_sentence = is_statutory and len(line.text) > 60 and not line.text.endswith(".")
    return lines


def _disclaimers(text: str) -> Iterator[Exclusion]:
    """Sentence by sentence, for as long as each is made of the usual formulas and none is in the first person."""
    for opening in _DISCLAIMER_OPENING.finditer(text):
        end, place, formulas = opening.start(), opening.end(), set[int | None]()
        for _ in range(_MOST_DISCLAIMER_SENTENCES):
            sentence = _SENTENCE.match(text, place)
            found = {match.lastindex for match in _FORMULAS.finditer(sentence[0])} if sentence else set()
            if not sentence or not found or _PERSONAL.search(sentence[0]):
                break
            formulas |= found
            end = place = sentence.end()
        if len(formulas) >= _FEWEST_FORMULAS:
            yield Exclusion(opening.start(), end, "disclaimer")
