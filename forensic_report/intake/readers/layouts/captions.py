"""Timed captions: WebVTT, as Teams and Zoom write it, SubRip, and the like."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from forensic_report.intake.readers.extraction import Builder, Extraction, Sender, unix_lines
from forensic_report.intake.readers.layouts.reporters_notes import find_notes
from forensic_report.intake.readers.layouts.speakers import as_senders, could_be_speaker, is_name

_STAMP = r"\d{1,3}:\d{1,2}(?::\d{1,2})?[.,]\d{1,3}"
# A cue's identifier is on the line above its timing, and after an empty one.
_TIMING = re.compile(rf"(?:(?<=\n)[ \t]*\n[^\n]{{1,200}}\n|^[ \t]*\d+ *\n|^)[ \t]*{_STAMP} +--> +{_STAMP}[^\n]*", re.M)
_VOICE = re.compile(
    r"<v(?:\.[^\s>]{1,80})?[ \t]+(?P<voice>[^>\n]{1,100})>|^[ >-]{0,4}(?P<name>[^:\n<]{1,80}):(?=\s|\Z)", re.MULTILINE
)
_NAME_LINE = re.compile(r"\s*([^\n.?!]{1,80})\n\s*(?=\S)")
_TAG = re.compile(r"(</?[\w:.][^<>\n]{0,100}>)")
_BLOCK = re.compile(r"\n[ \t]*\n(?:NOTE|STYLE|REGION)\b")
_UNNAMED = "unnamed speaker"
# Who spoke, and a piece of the file with the rule that excludes it.
_Piece = tuple[str, str, str | None]


def find_caption_turns(extraction: Extraction) -> Extraction | None:
    """Captions are cut anywhere, so one speaker's run of them is one turn. With no names, there are no turns."""
    if "-->" not in extraction.text:
        return None
    text = unix_lines(extraction.visible)
    timings = list(_TIMING.finditer(text))
    if len(timings) < (1 if text.lstrip().startswith("WEBVTT") else 2):
        return None
    ends = [*(timing.start() for timing in timings[1:]), len(text)]
    cues = [(timing[0], text[timing.end() : end]) for timing, end in zip(timings, ends, strict=True)]
    # Older transcripts from Teams give the name a line of its own.
    names = [match[1].strip() for _, body in cues if (match := _NAME_LINE.match(body)) and not _VOICE.search(body)]
    name_first = sum(map(is_name, names)) > 0.8 * len(cues)
    pieces = [piece for timing, body in cues for piece in _pieces(timing, body, name_first)]
    senders, builder = as_senders(name for name, *_ in pieces), Builder()
    builder.add(text[: timings[0].start()], "label")
    for name, own in groupby(pieces, key=lambda piece: piece[0]):
        with builder.message(senders[name]):
            for number, (_, piece, rule) in enumerate(own):
                builder.add(piece, rule if number else "label")
    found = builder.finish("transcript", extraction.encoding)
    found.exclusions += find_notes(found.visible, [message[:2] for message in found.messages])
    if {message.sender for message in found.messages} == {Sender(_UNNAMED, short_name=_UNNAMED)}:
        found.messages, found.undivided_at = [], text.count("\n", 0, timings[0].end()) + 1
    return found


def _pieces(timing: str, body: str, name_first: bool) -> Iterator[_Piece]:
    comment = _BLOCK.search(body)
    body, after = (body[: comment.start()], body[comment.start() :]) if comment else (body, "")
    labels = [
        (found.span(), html.unescape(found["voice"] or found["name"]).strip())
        for found in _VOICE.finditer(body)
        if found["voice"] or ("<v" not in body and could_be_speaker(found["name"]) and _opens_turn(body, found))
    ]
    if name_first and (first := _NAME_LINE.match(body)):
        labels = [(first.span(), first[1].strip())]
    if not labels or _TAG.sub("", body[: labels[0][0][0]]).strip():
        labels.insert(0, ((0, 0), _UNNAMED))
    done = 0
    for ((_, start), name), end in zip(labels, [*(span[0] for span, _ in labels[1:]), len(body)], strict=True):
        yield name, timing + body[done:start], "cue-timing"
        words = body[start:end].rstrip()
        for number, piece in enumerate(_TAG.split(words)):
            yield (
                (name, piece, "page-furniture") if number % 2 else (name, html.unescape(piece.replace("\n", " ")), None)
            )
        yield name, body[start + len(words) : end] + (after if end == len(body) else ""), "cue-timing"
        timing, done = "", end


def _opens_turn(body: str, label: re.Match[str]) -> bool:
    return is_name(label["name"]) or not body[: label.start()].strip()
