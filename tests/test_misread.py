"""The right reading of each invented file in misread/."""

import contextlib
import re
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import exhibit_from, kept_and_dropped

from forensic_report import InputError

FOLDER = Path(__file__).parent / "misread"
OWN = "My own words are here and they are many."
ANSWER = "I was at home with my mum all night."
# The speaker, and their sentences divided by bars.
READINGS = {
    "mail/bare-from.mbox": ("Bob", "Bob wrote the second."),
    "mail/bare-from-multipart.mbox": ("Ann", "Ann wrote the first.|Ann wrote the third."),
    **{
        f"mail/reply-{kind}.eml": ("Ann Lee", "Mine.")
        for kind in ("apple-from-subject", "hotmail", "mac-outlook-bom", "yahoo")
    },
    "mail/reply-no-time.eml": ("Ann Lee", "My own words are here."),
    "mail/forward-no-note.txt": ("Bob Ray", "Bob wrote all of these words himself."),
    "mail/printed.txt": ("ann@x.com", OWN),
    "mail/memo.txt": ("Ann Lee", OWN),
    "mail/flowed-reply.eml": ("", "No, I never touched it and I never would."),
    "mail/inline-answers.eml": ("", "No, I never touched it."),
    "mail/flowed-stuffed.eml": ("", "I was out all evening.|From then on I was at home.|> 5 people saw me there."),
    "mail/says-confidential.eml": (
        "",
        "This email is confidential, so do not show it to Dave."
        "|I addressed the money problem last week and I will hurt you if you tell.|Meet me at six.|Ann",
    ),
    "mail/long-signature.eml": ("", "My own words are here.|Kind regards,"),
    "mail/links.eml": ("", "See the form and tell bob@example.org ."),
    "mail/inline-attachment.eml": ("", "Mine."),
    "mail/exchange-sent.msg": ("'Ann Lee <ann@example.org>'", "I was home all night."),
    "mail/encoded-name.msg": ("Zoë Lee", "I was home."),
    "mail/ansi-latin1.msg": ("", "I didn’t go."),
    "mail/ansi-utf8.msg": ("", "I didn’t go."),
    "mail/date.msg": ("", "I was home."),
    "chat/reactions.csv": ("Ann Lee", "ok dont be late"),
    "chat/whatsapp-old-ios.txt": ("Ann Lee", "are you up yet|bring the keys when you come"),
    "chat/whatsapp-web.txt": ("Ann Lee", "one two three|four five|six"),
    "chat/whatsapp-android.txt": ("Ann Lee", "one two|my caption|three"),
    "chat/whatsapp-ios.txt": ("Ann Lee", "one two|second line|three|my caption here|my other caption"),
    "chat/open-quote.tsv": ("Bob", "BOBWORDS one|BOBWORDS two"),
    "chat/carriage-return.xlsx": ("", "I was home.|All night.|Honest|ok 😀"),
    "chat/sms-backup.xml": ("Ann Lee", "where are you"),
    "chat/no-space-after-stop.txt": (
        "",
        "I never took the money.|She gave it to me herself.|Ask her if you like.|i was at work.|nobody saw me."
        "|He paid me in cash.|Then he left.|I went to the bank.|Nobody was there.",
    ),
    "transcript/interview-table.docx": ("Harker", "I was at home with my mum.|No I never went out.|Yes I am sure."),
    "transcript/long-labels.txt": ("Harker", "I was at home with my mum.|No I never went out.|Fine.|Okay.|Yes."),
    "transcript/deposition.txt": ("A", f"{ANSWER}|No I never went out.|Yes.|{ANSWER}"),
    "transcript/closing-note.txt": (
        "Harker",
        "I was at home with my girlfriend.|We watched the football until late.|No comment."
        "|I never went near the place and that is the truth.|No comment.|Only that I want to go home now.",
    ),
    "document/char-style.rtf": ("", "I was at home all night and slept."),
    "document/textbox.rtf": ("", "Before.|The words in the box.|After."),
    "document/moved.rtf": ("", "Stay.|Moved words."),
    "document/link-one.rtf": ("", "See the form first."),
    "document/emoji.docx": ("", "See you😊then☺bye"),
    "document/ptab.docx": ("", "Left Right"),
    "document/declared-charset.html": ("", "Wałęsa said I was home."),
    **dict.fromkeys(("document/hidden-toggle-group.rtf", "document/hidden.odt"), ("", "I was home all night.")),
    **{
        f"document/{name}": ("", "I was home.")
        for name in ("bullet.rtf", "hidden.html", "hidden-style.docx", "placeholder.docx")
    },
}


def read(folder, name, options="", change=lambda data: data):
    return exhibit_from(folder, Path(name).name, change((FOLDER / name).read_bytes()), options)


def choosing(name):
    return f"speaker: {READINGS[name][0]}" if READINGS[name][0] else ""


@pytest.mark.parametrize("name", READINGS)
def test_only_the_writers_own_words_are_analysed(tmp_path, name):
    assert kept_and_dropped(read(tmp_path, name, choosing(name)))[0] == READINGS[name][1].split("|")


@pytest.mark.parametrize("name", [name for name in READINGS if name.endswith((".txt", ".eml", ".mbox", "sv"))])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_line_ends_change_nothing(tmp_path, name, line_end):
    exhibit = read(tmp_path, name, choosing(name), lambda data: re.sub(rb"\r?\n", line_end, data))
    assert kept_and_dropped(exhibit)[0] == READINGS[name][1].split("|")


def test_a_message_from_outlook_is_dated_by_its_own_header(tmp_path):
    assert read(tmp_path, "mail/date.msg").dates == [date(2024, 3, 4)]


def test_a_stamp_does_not_make_a_scan_readable(tmp_path):
    with pytest.raises(InputError, match="pages 2 and 3 are scans"):
        read(tmp_path, "document/stamped-scan.pdf")
    assert len(read(tmp_path, "document/stamped-scan.pdf", "pages: 1").document.words) == 16


def test_words_drawn_twice_in_one_place_count_once(tmp_path):
    assert len(read(tmp_path, "document/double-layer.pdf").document.words) == 80


@pytest.mark.parametrize("name", {Path(name).suffix: name for name in READINGS}.values())
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=3)), min_size=1, max_size=3))
def test_a_damaged_file_is_refused_or_has_every_character_accounted_for(tmp_path, name, edits):
    def damage(data):
        for share, cut, inserted in edits:
            place = int(share * len(data))
            data = data[:place] + inserted + data[place + cut :]
        return data

    with contextlib.suppress(InputError):
        exhibit = read(tmp_path, name, choosing(name), damage)
        spans = sorted([*exhibit.excerpt.kept, *(exclusion[:2] for exclusion in exhibit.excerpt.exclusions)])
        assert "".join(exhibit.extraction.text[start:end] for start, end in spans) == exhibit.extraction.text
        assert len(exhibit.dates) == len(exhibit.texts) == len(exhibit.text_offsets)
