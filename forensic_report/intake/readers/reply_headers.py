"""Knowing by their shape the lines with which a mail program introduces a message."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from forensic_report.intake.readers.extraction import ADDRESS, QUOTATION_MARK, Exclusion

_FIELD_NAMES = {
    "from": "from|von|de|da|van|från|fra|frá|od|lähettäjä|feladó|kimden|от|від|από|de la|expéditeur"
    "|mittente|saatja|nuo",
    "to": "to|an|à|a|para|pour|aan|till|til|do|komu|vastaanottaja|címzett|kime|кому|προς|către|adresat|per a|kam|za",
    "date": "date|datum|fecha|data|dato|päivämäärä|päiväys|dátum|tarih|дата|ημερομηνία|dată|kuupäev",
    "sent": "sent|date sent|gesendet|envoyé|envoyé le|enviado|enviado el|enviada|enviada em|inviato|verzonden|skickat"
    "|sendt|wysłano|wysłane|odesláno|odoslané|lähetetty|elküldve|gönderildi|отправлено|надіслано|στάλθηκε|trimis",
    "subject": "subject|re|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|předmět|predmet|aihe"
    "|tárgy|konu|тема|θέμα|subiect|teema|tema|assumpte|zadeva|efni",
    "other": "cc|bcc|copy|reply-to|importance|priority|attachments|ref|kopie|kopia|copie|cci|dw",
    "contact": "email|e-mail|e|contact|tel|phone|name|user|username|login|where|when|rsvp",
}
_KINDS = {name: kind for kind, names in _FIELD_NAMES.items() for name in names.split("|")}
_FIELD = re.compile(r"[ \t]*\*{0,2}([^\W\d_][\w-]{0,19}(?: [\w-]{1,15}){0,2}) ?\*{0,2}(:(?!//)|\t|$)\*{0,2}(.*)")
_LINE = re.compile(r"^[ \t]*\S.*", re.MULTILINE)
_TIME = re.compile(r"(?<!\d)\d{1,2}[:h]\d\d(?!\d)|(?<![\d.])\d{1,2}\.\d\d(?![\d.])")
_NUMERIC_DATE = re.compile(r"(?<!\d)\d{1,4}[/.-] ?\d{1,2}[/.-] ?\d{2,4}(?!\d)")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|geschreven|skrev|skrifaði|kirjoitti|kirjutas"
    r"|napisał|pisze|napsal|napísal|napisao|írta|scris|escriure|rašė|rakstīja|yazdı|написа|пишет|έγραψε)|^Quoting ",
    re.IGNORECASE,
)
_OWN_SENTENCE = re.compile(r"\b(?:I|[Ss]he|[Hh]e|[Yy]ou|[Ww]e|[Tt]hey|my|me|this|what)\b(?![.@])")
_FULL_NAME = re.compile(r"[A-Z][\w.'’-]*,? [A-Z]")
_RULED = re.compile(r"[-_=—*]{2,}")
_FORWARD = re.compile(
    r"forward|weitergeleitet|transféré|réexpédié|reenviad|encaminhad|inoltrat|doorgestuurd|vidarebefordr|videresend",
    re.IGNORECASE,
)
_BANNER = re.compile(
    r"-{2,40} ?(?:Forwarded (?:message|by)\b.*|(?:Original|Reply) (?:Message|Appointment) ?-{2,}|"
    r"(?:Ursprüngliche Nachricht|Message d'origine|Mensaje original|Messaggio originale|Oorspronkelijk bericht) ?-+)"
    r"|Begin forwarded message:",
    re.IGNORECASE,
)
_QUOTATION_FOLLOWS = re.compile(rf"\s*[>{QUOTATION_MARK}]")
_LONGEST_LINE = 400
_MOST_FIELDS = 12


class Line(NamedTuple):
    start: int
    end: int
    text: str


class HeaderBlock(NamedTuple):
    """`fields` holds the value of each kind of field that was recognised."""

    start: int
    end: int
    fields: dict[str, str]


def filled_lines(text: str) -> list[Line]:
    return [Line(*match.span(), match[0].strip()[:_LONGEST_LINE]) for match in _LINE.finditer(text)]


def find_earlier_messages(text: str, is_mail: bool) -> Iterator[Exclusion]:
    """Where quote marks follow a header they show what is quoted. Otherwise it is all the rest."""
    if ":" not in text and "--" not in text:
        return
    lines = filled_lines(text)
    headers = [block[:2] for block in header_blocks(lines)]
    headers += [line[:2] for line in lines if _BANNER.fullmatch(line.text)]
    for start, end in sorted([*headers, *_attributions(text, lines, is_mail)]):
        rule = "forwarded" if _FORWARD.search(text[start:end].strip().partition("\n")[0]) else "quoted-reply"
        is_marked = _QUOTATION_FOLLOWS.match(text, end)
        yield Exclusion(start, end if is_marked else len(text), rule)
        if not is_marked:
            return


def header_blocks(lines: list[Line]) -> Iterator[HeaderBlock]:
    place = 0
    while place < len(lines):
        fields, after = _fields_from(lines, place)
        known = {kind: value for kind, value in reversed(fields) if kind}
        first = place
        if "to" in known and "from" not in known and (found := _unlabelled_sender(lines, place, known)):
            first, known["from"], known["sent"] = found
        in_memo = place and "memo" in lines[place - 1].text.lower() and {"from", "to"} <= known.keys()
        if not (in_memo or _is_header(known, fields)):
            place += 1
            continue
        if first and _is_banner(lines[first - 1].text):
            first -= 1
        yield HeaderBlock(lines[first].start, lines[after - 1].end, known)
        place = after


def is_header_field(text: str) -> bool:
    return _KINDS.get(text.partition(":")[0].strip().casefold(), "contact") != "contact" and ":" in text


def _field(line: Line) -> tuple[str, str] | None:
    """A table or a tab may stand in for the colon after a known name."""
    if not (match := _FIELD.fullmatch(line.text)):
        return None
    kind = _KINDS.get(match[1].casefold(), "")
    return (
        (kind, match[3].strip()) if match[2] == ":" or (kind and len(match[1]) > 1 and match[1][0].isupper()) else None
    )


def _fields_from(lines: list[Line], place: int) -> tuple[list[tuple[str, str]], int]:
    """A run of fields, each with its kind if its name is known, and the number of the line after them."""
    fields: list[tuple[str, str]] = []
    while place < len(lines) and len(fields) < _MOST_FIELDS and (field := _field(lines[place])):
        kind, value = field
        kinds = {kind for kind, _ in fields} - {""}
        is_apart = place and lines[place].start - lines[place - 1].end > 1
        if kind in kinds - {"other"} or (not kind and kinds and (is_apart or _OWN_SENTENCE.search(value))):
            break
        place += 1
        # A value may wrap, or stand in the next cell of a table.
        rest = lines[place : place + 4]
        more = next((n for n, line in enumerate(rest) if _field(line)), None)
        if not value and more != 0 and rest and (more == 1 or kind != "other"):
            value, place = rest[0].text, place + 1
        elif (
            more and (_field(rest[more]) or "_")[0] and rest[more].start - lines[place - 1].end < _unbroken(rest[:more])
        ):
            value, place = " ".join([value, *(line.text for line in rest[:more])]), place + more
        fields.append((kind, value))
    return fields, place


def _unbroken(lines: list[Line]) -> int:
    """More than the room that the lines take up with no empty line about them."""
    return sum(line.end - line.start + 1 for line in lines) + 2


def _is_header(known: dict[str, str], fields: list[tuple[str, str]]) -> bool:
    """A journey, too, has a From, a To and a Date; so there must be an address, a full name or a subject."""
    others = known.keys() & {"to", "date", "sent", "subject"}
    if "from" in known and fields[0][0]:
        is_named = len(others) > 1 and all(_FULL_NAME.match(known.get(kind, "")) for kind in ("from", "to"))
        is_addressed = bool(others) and _has_address(f"{known['from']} {known.get('to', '')}")
        return bool(others & {"sent", "subject"}) or is_named or is_addressed
    # In any other language: who, with an address; when; and something else.
    values = [value for _, value in fields]
    is_addressed = any(ADDRESS.search(value) for value in values[:1]) or sum(map(_has_address, values)) > 1
    is_foreign = len(fields) >= 3 and not fields[0][0] and "from" not in known and "contact" not in known
    return is_foreign and is_addressed and any(map(_is_moment, values))


def _has_address(text: str) -> bool:
    return "@" in text and bool(ADDRESS.search(text))


def _is_moment(text: str) -> bool:
    return bool(_TIME.search(text) and (_YEAR.search(text) or _NUMERIC_DATE.search(text)))


def _unlabelled_sender(lines: list[Line], place: int, known: dict[str, str]) -> tuple[int, str, str] | None:
    """Lotus Notes, and Gmail's printouts, put the sender and the time above "To:" with no names."""
    for number in range(place - 1, max(-1, place - 4), -1):
        text = lines[number].text
        if _is_moment(text) and not _OWN_SENTENCE.search(text):
            when = re.search(r"(?:\bon )?(?:\b[A-Z][a-z]{2}, )?(?:\b[A-Z][a-z]{2} \d{1,2},|(?<!\S)\d)", text)
            first, sender = number, text[: when.start()].strip() if when else ""
            if not sender and number and len(lines[number - 1].text.split()) <= 6:
                first, sender = number - 1, lines[number - 1].text
            if "subject" in known or _has_address(sender):
                return first, sender, text[when.start() if when else 0 :]
    return None


def _is_banner(text: str) -> bool:
    """Such as a rule, a few words between dashes, or "Begin forwarded message:", in any language."""
    announces = text.endswith(":") and _FORWARD.search(text) and not _OWN_SENTENCE.search(text)
    return len(text.split()) <= 12 and bool(_RULED.match(text) or announces)


def _attributions(text: str, lines: list[Line], is_mail: bool) -> Iterator[tuple[int, int]]:
    """Such as "On 4 March, Bob wrote:", which may be wrapped over three lines."""
    for number, line in enumerate(lines):
        if not line.text.rstrip("- ").endswith((":", "wrote")) or line.text.startswith(">"):
            continue
        first = number
        for above in range(number - 1, max(-1, number - 3), -1):
            is_dated = _YEAR.search(lines[first].text) or _NUMERIC_DATE.search(lines[first].text)
            is_apart = lines[first].start - lines[above].end > 1 or lines[above].text[0] == ">"
            if is_dated or is_apart or _OWN_SENTENCE.search(lines[above].text):
                break
            first = above
        # Lines above belong to it only if they bring its date.
        if not (_YEAR.search(lines[first].text) or _NUMERIC_DATE.search(lines[first].text)):
            first = number
        is_marked = bool(_QUOTATION_FOLLOWS.match(text, line.end))
        for start in dict.fromkeys((first, number)):
            if _is_attribution(" ".join(each.text for each in lines[start : number + 1]), is_marked, is_mail):
                yield lines[start].start, line.end
                break


def _is_attribution(text: str, is_marked: bool, is_mail: bool) -> bool:
    verb, address = bool(_WROTE.search(text)), _has_address(text)
    stamp, year = bool(_NUMERIC_DATE.search(text) or _TIME.search(text)), bool(_YEAR.search(text))
    if _OWN_SENTENCE.search(text) and not (verb and address and (stamp or year)):
        return False
    if is_marked:
        return verb or address or _is_moment(text)
    if verb:
        return address or stamp or (year and is_mail)
    return address and ("<" in text or "(" in text) and _is_moment(text)
