"""What a phone or a messaging service writes under a sender's name."""

import re
from collections.abc import Iterator

from forensic_report.intake.readers.extraction import Exclusion

_MEDIA = "(?:image|photo|picture|video|video note|audio|voice message|sticker|GIF|document|attachment|Contact card)"
_WHOLE_MESSAGES = (
    # A reaction sent as a text quotes the other person's message.
    r"(?:Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Reacted \S{1,12} to|Reacted with a sticker to"
    r"|Removed an? [\w ]{1,20} from|Removed \S{1,12} from|[^\w\s]{1,12}\s+to)"
    rf"\s+(?:[“\"][\s\S]*[”\"…]|an? (?:{_MEDIA}|movie|audio message))",
    r"(?:[^\n]{1,60} )?(?:[Rr]eacted \S{1,12} to your message|[Ll]iked a message)",
    r"POLL:\s[\s\S]*OPTION:[\s\S]*",
    r"(?:This message was|You) deleted(?: this message| by admin[^\n]{0,60}| as admin)?\.?|null",
    r"Diese Nachricht wurde gelöscht\.?|Ce message a été supprimé\.?|Se eliminó este mensaje\.?|Mensagem apagada",
    r"Questo messaggio è stato eliminato\.?|Dit bericht is verwijderd\.?",
    r"Missed (?:group )?(?:voice|video) call(?:[,.] [^\n]{0,30})?",
    r"Waiting for this message(?:\. This may take a while\.)?",
    rf"(?i:{_MEDIA} omitted|[\[<](?:{_MEDIA}|media|deleted|removed)[\]>])",
    r"(?:[Ll]ive )?[Ll]ocation(?:: http\S+| shared)",
)
_PARTS = (
    # iOS begins everything that it writes itself with a direction mark.
    r"\A\u200e[^\r\n]*",
    r"\A[^\r\n]{1,200}\.\w{2,4}(?: • [^\r\n]{1,30})? (?=\u200e(?:document|<))",
    r"\A[^\r\n]{1,200}\.\w{2,4} \(file attached\)|\A(?:IMG|VID|AUD|PTT|STK|DOC)-\S{1,60} \([^)\r\n]{1,40}\)",
    r"\u200e(?:<[^\r\n>]{1,200}>|[\w ]{1,20} (?:omitted|weggelassen|omise?|absente|omitid[oa]|omess[oa]))",
    # Android's placeholders and edit marks, in any language: a phrase in angle brackets that ends its line.
    r"<(?:attached: [^\r\n>]{1,200}|(?![^>]{0,60}\b(?:I|[Yy]ou)\b)[A-ZÀ-ÞА-Я][^\W\d_]*(?: [^\W\d_]+){1,6}\.?)>"
    r"(?=[ \t]*(?:[\r\n]|\Z))",
    r" \([Ee]dited\)(?=\s*\Z)",
)
_MACHINE_WORDS = re.compile("|".join([rf"\A[\s\u200e\u200b]*(?:{'|'.join(_WHOLE_MESSAGES)})\s*\Z", *_PARTS]))


def find_machine_words(body: str, offset: int) -> Iterator[Exclusion]:
    """`offset` is where the message's body begins in the extracted text."""
    for found in _MACHINE_WORDS.finditer(body):
        yield Exclusion(offset + found.start(), offset + found.end(), "system-message")
