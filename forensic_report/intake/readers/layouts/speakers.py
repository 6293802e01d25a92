"""Whether a few words at the start of a line could name a speaker."""

import re
from collections import defaultdict
from collections.abc import Iterable

from forensic_report.intake.readers.dates import MONTHS
from forensic_report.intake.readers.extraction import Sender, plain_name

ROLE = re.compile(
    r"\b(?:solicitor|adult|interpreter|interviewer|interviewee|officer|detective|constable|sergeant|inspector|witness"
    r"|suspect|defendant|counsel|lawyer|attorney|representative|advis[eo]r|intermediary|speaker|caller|operator|judge"
    r"|court|reporter|participant|respondent|voice|male|female|unknown|unnamed|owner"
    r"|other party|dc|ds|pc|dci|wpc|sgt|det)\b",
    re.IGNORECASE,
)
# The headings of forms and letters.
_HEADINGS = frozenset(
    """from to cc bcc sent date subject re tel fax email note notes ps p.s p.s. pps nb signed signature time place name
    age address occupation dob present location duration ref reference exhibit page title update edit source url
    telephone phone mobile website chorus verse message body text content sender direction status timestamp
    delivered received read type""".split()
)
_CLAUSE_WORDS = frozenset(
    """i i'm i'll i've you you're he she it it's we they me him us them my your this that that's these there here here's
    is are was were be been am do did does have has had said say says told tell asked wrote like follows what why how
    so but then because if not yes no yeah ok okay um uh oh well right lol omg
    haha hi hello hey thanks sorry please""".split()
)
_JOINING_WORDS = frozenset("van von der den de del di da du la le al el bin ibn and of for the".split())
_DAY = re.compile(
    r"(?i)\b(?:today|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b|\d[/.-]\d{1,2}[/.-]\d"
    rf"|\b(?:{'|'.join(MONTHS)})[a-z]*\.? \d|\d (?:{'|'.join(MONTHS)})[a-z]* \d"
)
_BRACKETS = re.compile(r"\s*[(\[][^()\[\]]*[)\]]|, .*")
_WORD = re.compile(r"[^\W_][\w.'’@-]*")
_MOST_WORDS = 10


def bare(label: str) -> str:
    """Without a role or manner, as in "HARKER (crying)" or "Ms Berg, solicitor"."""
    return _BRACKETS.sub("", label).strip()


def is_heading(label: str) -> bool:
    words = bare(label).casefold().split()
    return bool(words) and (words[0] in _HEADINGS or words[-1] in ("time", "date", "no", "number", "present"))


def could_be_speaker(label: str) -> bool:
    name = bare(label).replace("’", "'")
    words = _WORD.findall(name)
    if not 0 < len(words) <= _MOST_WORDS or _DAY.search(name) or re.search(r"[?!\"“”;]|[a-z]{5}\. ", name):
        return False
    if not any(map(str.isalpha, name)):
        return sum(map(str.isdigit, name)) >= 7
    # "Mr So" and "DC HE" are names.
    in_clause = (word for word in words if word.islower() or word == "I" or word is words[0])
    return name == "Me" or not any(word.casefold() in _CLAUSE_WORDS for word in in_clause)


def is_name(label: str) -> bool:
    """Written as a name is, or else naming a role."""
    words = _WORD.findall(bare(label))
    is_capitalised = all(not word[0].islower() or word in _JOINING_WORDS for word in words)
    return could_be_speaker(label) and ((is_capitalised and not words[-1].islower()) or has_role(label))


def has_role(label: str) -> bool:
    return bool(ROLE.search(label)) and len(bare(label).split()) <= 6


def as_senders(labels: Iterable[str]) -> dict[str, Sender]:
    """What follows a name in brackets is no part of it, unless it tells two people of that name apart."""
    roles = defaultdict(set)
    for label in (distinct := set(labels)):
        role = ROLE.search(label.removeprefix(bare(label)))
        roles[plain_name(bare(label))].add(role[0].casefold() if role else "")
    short = {label: bare(label) for label in distinct if len(roles[plain_name(bare(label))] - {""}) < 2}
    return {label: Sender(label, short_name=short.get(label, "")) for label in distinct}
