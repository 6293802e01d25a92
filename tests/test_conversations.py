"""Transcripts and phones' exports in their many layouts. Every text is invented."""

import csv
import io
import json
from datetime import date
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from support import exhibit_from, kept_and_dropped

from forensic_report import InputError
from forensic_report.core.output import zipped

ANN, BOB = "Ann Lee", "Bob Ray"


def lines(form, top="", joiner="\n"):
    return lambda turns: top + joiner.join(form.format(n=n, who=who, text=text) for n, (who, text) in enumerate(turns))


def rows(turns, heading=("Tape counter times", "Person speaking", "Text")):
    return [*filter(None, [heading]), *((f"00:{n:02}", who, text) for n, (who, text) in enumerate(turns))]


def table(cell, row, whole, **options):
    return lambda turns: whole % "".join(row % "".join(cell % text for text in each) for each in rows(turns, **options))


def delimited(table):
    csv.writer(text := io.StringIO()).writerows(table)
    return text.getvalue()


def workbook(table):
    book, data = Workbook(), io.BytesIO()
    book.active.append(["Summary"])
    sheet = book.create_sheet("SMS")
    for row in table:
        sheet.append(row)
    book.save(data)
    return data.getvalue()


def by_direction(turns):
    """Bob's phone."""
    heading = [["Extraction report"], [], ["#", "Name", "Timestamp: Date", "Timestamp: Time", "Direction", "Body"]]
    ways = {ANN: "Incoming", BOB: "Outgoing"}
    return heading + [[1, ANN, "14/03/2024", "09:01:02(UTC+0)", ways[who], text] for who, text in turns]


def by_parties(turns):
    sides = {ANN: ("From: +447700900123 Ann Lee", "Inbox"), BOB: ("To: +447700900123 Ann Lee", "Sent")}
    return [["Parties", "Folder", "Message"], *([*sides[who], text] for who, text in turns)]


def sms(turns):
    form = '<sms address="+447700900123" contact_name="Ann Lee" date="1710406800000" type="{}" body={}/>'
    return f"<smses>{''.join(form.format(1 + (who == BOB), quoteattr(text)) for who, text in turns)}</smses>"


def telegram(turns):
    records = [{"type": "message", "from": who, "from_id": f"user{who[0]}", "text": text} for who, text in turns]
    return json.dumps({"chats": {"list": [{"messages": records}]}})


def messenger(turns):
    records = [{"sender_name": who, "timestamp_ms": 1710406800000, "content": text} for who, text in turns]
    return json.dumps({"participants": [], "messages": records[::-1]})


def word_table(**options):
    xml = table("<tc><p><r><t>%s</t></r></p></tc>", "<tr>%s</tr>", "<document><tbl>%s</tbl></document>", **options)
    return lambda turns: zipped({"document.xml": xml(turns).encode()}, "word")


WHATSAPP = lines("14/03/2024, 09:{n:02} - {who}: {text}")
RICH_TABLE = table(r"\intbl %s\cell ", r"\trowd %s\row ", r"{\rtf1 Record\par %s}")
CUE = "00:00:{n:02}.000 --> 00:00:{n:02}.900"
LAYOUTS = {
    "colon.txt": lines("{who}: {text}"),
    "role.txt": lines("[00:{n:02}] {who} (by video link): {text}"),
    "markdown.md": lines("**{who}:** {text}", joiner="\n\n"),
    "dash.txt": lines("{who} - {text}"),
    "irc.txt": lines("09:{n:02} <{who}> {text}"),
    "timed.txt": lines("{who} (00:{n:02}): {text}"),
    "script.txt": lines("{who}\n{text}", joiner="\n\n"),
    "tabs.txt": lines("00:{n:02}\t{who}\t{text}"),
    "headed-tabs.txt": lines("{who}\t{text}\tAB/{n}", "RECORD OF INTERVIEW\nSpeaker\tText\tExhibit\n"),
    "word.docx": word_table(),
    "no-headings.docx": word_table(heading=None),
    "table.html": table("<td>%s</td>", "<tr>%s</tr>", "<table>%s</table><p>Signed by the officer"),
    "table.rtf": lambda turns: RICH_TABLE(turns).encode("cp1252"),
    "teams.txt": lines("{who}   0:{n:02}\n{text}", "Meeting\n\nBob Ray started transcription\n\n", "\n\n"),
    "old-teams.txt": lines("0:0:{n}.0 --> 0:0:{n}.90\n{who}\n{text}"),
    "teams.vtt": lines("a1-b/{n}-0\n" + CUE + "\n<v {who}>{text}</v>", "WEBVTT\n\n", "\n\nNOTE checked\n\n"),
    "zoom.vtt": lines("{n}\r\n" + CUE + "\r\n{who}: {text}", "WEBVTT\r\n\r\n", "\r\n\r\n"),
    "subrip.srt": lines("{n}\n" + CUE.replace(".", ",") + "\n{who}: <i>{text}</i>", joiner="\n\n"),
    "zoom-captions.txt": lines("[{who}] 09:01:{n:02}\n{text}", joiner="\n\n"),
    "zoom-chat.txt": lines("09:01:{n:02} From {who} to Everyone:\n\t{text}"),
    "whatsapp.txt": WHATSAPP,
    "whatsapp.zip": lambda turns: zipped({"_chat.txt": WHATSAPP(turns).encode(), "1.jpg": b"\xff"}, "export"),
    "named-month.txt": lines("14 Mar 2024 09:{n:02} {who}: {text}"),
    "telegram.txt": lines("{who}, [14.03.2024 09:{n:02}]\n{text}", joiner="\n\n"),
    "imessage.txt": lines("Mar 14, 2024  9:{n:02}:00 AM\n{who}\n{text}", joiner="\n\n"),
    "telegram.json": telegram,
    "messenger.json": messenger,
    "records.jsonl": lambda turns: "\n".join(json.dumps({"writer": who, "text": text}) for who, text in turns),
    "backup.xml": sms,
    "direction.csv": lambda turns: delimited(by_direction(turns)),
    "direction.xlsx": lambda turns: workbook(by_direction(turns)),
    "parties.csv": lambda turns: delimited(by_parties(turns)),
}
SAID = st.lists(st.sampled_from(["so", "we", "left", "home,", "café.", "Why?", "I"]), min_size=2, max_size=5).map(
    " ".join
)


def kept(folder, name, content, speaker):
    return kept_and_dropped(exhibit_from(folder, name, content, f"speaker: {speaker}"))[0]


@pytest.mark.parametrize("name", LAYOUTS)
@given(said=st.lists(st.tuples(st.sampled_from([ANN, BOB]), SAID), max_size=5))
@settings(max_examples=12)
def test_each_speaker_gets_all_their_words_and_no_others(tmp_path, name, said):
    turns = [(BOB, "Where were you?"), (ANN, "At home."), (BOB, "All night?"), (ANN, "I think so."), *said]
    exhibit = exhibit_from(tmp_path, name, LAYOUTS[name](turns), f"speaker: {ANN}")
    assert exhibit.document.text.split() == " ".join(text for who, text in turns if who == ANN).split()
    with pytest.raises(InputError, match="several people"):
        exhibit_from(tmp_path, name, None)


@pytest.mark.parametrize(
    "label",
    ["Duty nurse", "Man in the corner", "interpreter", "MR O’NEILL-SMITH, KC", "Det. Sgt. J. de la Cruz 4471 (OIC)"],
)
def test_someone_who_speaks_once_is_still_someone_else(tmp_path, label):
    text = f"DC COLE: Where?\nHarker: At home\n{label}: OTHER words.\n"
    text += "DC COLE: Why?\nHarker (crying): The thing\nis this: no."
    assert " ".join(kept(tmp_path, "a.txt", text, "Harker")) == "At home The thing is this: no."


@pytest.mark.parametrize(
    "note",
    [
        "(The witness was shown\nexhibit 4.)",
        "[Solicitor enters]",
        "Interview suspended at 10.15.",
        "Time: 14.32",
        "CROSS-EXAMINATION\nBY MS. DALE:",
        "Page 2 of 9",
        "00:14:32",
    ],
)
def test_a_reporters_note_is_nobodys(tmp_path, note):
    text = f"Q. Where?\nA. At home.\n{note}\nQ. Why?\nA. I was tired.\n\nAnd I still am.\n{note}"
    assert kept(tmp_path, "a.txt", text, "A") == ["At home.", "I was tired.", "And I still am."]


def test_a_numbered_transcript_may_be_double_spaced(tmp_path):
    text = "1\n\n2  Q   Where?\n\n3  A   At home with my\n\n4  mum.\n\n5  (Deposition concluded at\n\n6  4:15 p.m.)\n"
    assert kept(tmp_path, "a.txt", text, "A") == ["At home with my mum."]


def test_a_summary_in_a_table_is_nobodys_but_an_answer_may_run_on(tmp_path):
    turns = [("DC COLE", "Where?"), ("HARKER", "At home."), ("", "Then I slept."), ("", "HARKER was shown a knife.")]
    assert kept(tmp_path, "a.docx", word_table()(turns), "Harker") == ["At home.", "Then I slept."]


def test_a_sentence_runs_on_across_captions(tmp_path):
    turns = [(ANN, "I was at"), (ANN, "Tom &amp; Jo&#39;s"), (BOB, "When?"), (ANN, "Late.")]
    assert kept(tmp_path, "a.vtt", LAYOUTS["teams.vtt"](turns), ANN) == ["I was at Tom & Jo's", "Late."]


@pytest.mark.parametrize(
    "form",
    [
        "00:{n:02} {who} {text}",
        "[00:00:{n:02}] {text}",
        "{who} | 14 March 2024 at 09:{n:02} | {text}",
        "Mar 14, 2024 9:{n:02} AM\n{text}",
        "{who}> {text}",
        "Today 09:{n:02}\n{text}",
        "From: {who}\nMessage: {text}",
        "{who},{text}",
        "{who} {text}",
        "\n" + CUE + "\n{text}",
    ],
)
def test_a_conversation_that_cannot_be_divided_is_refused_with_one_remedy(tmp_path, form):
    text = lines(form)([("DC COLE", "Where were you?"), ("HARKER", "At home.")] * 3)
    remedies = set()
    for options in ("", "speaker: Nobody", "layout: transcript", "layout: prose, speaker: Nobody"):
        with pytest.raises(InputError) as refusal:
            exhibit_from(tmp_path, "a.txt", text, options)
        remedies.add(refusal.value.remedy)
    assert len(remedies) == 1
    assert "home" in exhibit_from(tmp_path, "a.txt", text, "layout: prose").document.words


@pytest.mark.parametrize(
    "text",
    [
        "Well, I went.\nUm, no.\nWell, maybe.\nUm, yes.\nWell - it was late.\nUm - yes.",
        "Yeah\nOkay\nYeah\nOkay\nYeah\nI suppose so",
        "At 9:00 I left.\nAt 9:30 I rang.\nBy 10:00 I was home.\nAt 11:00 I slept.",
        "1.10 I left.\n1.11 I rang.\n1.12 I was home.\n1.13 I slept.",
        "He said: go.\nI said: no.\nHe said: now.\nI said: never.",
        "I got this:\n[14/03/2024, 09:01] Bob: pay up\nI was afraid.",
        "WARNING: pay up.\nDEADLINE: Friday.\nDo not go to the police.",
    ],
)
def test_one_persons_text_is_not_taken_for_a_conversation(tmp_path, text):
    assert exhibit_from(tmp_path, "a.txt", text).document.text == text


def test_naming_a_speaker_is_enough_for_a_transcript_of_two_turns(tmp_path):
    assert kept(tmp_path, "a.txt", "Extract\nCole: Where?\nHarker: At home.", "Harker") == ["At home."]


@pytest.mark.parametrize("name", ["whatsapp.txt", "direction.csv", "backup.xml", "messenger.json"])
@pytest.mark.parametrize(
    "machine",
    ['Loved "BOBWORDS"', "Reacted 😂 to “BOB”", "Liked an image", "<Medien ausgeschlossen>", "www.example.org/a?b=1"],
)
def test_the_machines_words_are_nobodys(tmp_path, name, machine):
    own = ["Loved it", "Liked “Jaws” a lot", "you <3"]
    assert kept(tmp_path, name, LAYOUTS[name]([(ANN, text) for text in (machine, *own)]), ANN) == own


def test_a_backup_has_emoji_in_halves_and_group_messages(tmp_path):
    backup = """<smses><sms address="1" type="2" date="1710406800000" body="ok &#55357;&#56832;"/>
    <mms address="+447700900123~+447700900456" contact_name="Ann, Cy" msg_box="1" date="1710406900000">
    <parts><part ct="application/smil" text="layout"/><part ct="text/plain" text="from Cy"/></parts>
    <addrs><addr address="+447700900123" type="151"/><addr address="+447700900456" type="137"/></addrs></mms></smses>"""
    assert kept(tmp_path, "a.xml", backup, "phone owner") == ["ok 😀"]
    assert kept(tmp_path, "a.xml", backup, "+44 7700 900456") == ["from Cy"]


def test_telegram_marks_forwards_quotations_and_links(tmp_path):
    ann = {"type": "message", "from": ANN, "from_id": "user1", "date": "2024-03-14T09:00:00"}
    pieces = [
        {"type": "blockquote", "text": "BOB"},
        "not ",
        {"type": "bold", "text": "me"},
        {"type": "link", "text": "a.io"},
    ]
    messages = [ann | {"text": pieces}, ann | {"text": "BOB", "forwarded_from": None}, {"type": "service", "text": ""}]
    exhibit = exhibit_from(tmp_path, "result.json", json.dumps({"messages": messages}))
    assert (exhibit.document.words, exhibit.dates) == (["not", "me"], [date(2024, 3, 14)])


def test_messengers_bytes_are_put_together_and_its_notices_dropped(tmp_path):
    texts = ["I didn’t 😀", "Zoë sent an attachment.", "Bob sent a photo."]
    turns = [tuple(part.encode().decode("latin-1") for part in ("Zoë Lee", text)) for text in texts]
    assert kept(tmp_path, "a.json", messenger(turns), "Zoë Lee") == ["I didn’t 😀", "Bob sent a photo."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'sender,text\nAnn,hi\nAnn,"fine\nBob,BOB\n', "line 3: a quotation mark"),
        ("a.csv", 'sender,text\nAnn,"fine\nBob,BOB\nAnn,then"\nBob,yes\n', "line 2: a quotation mark"),
        ("a.xlsx", workbook([["Direction", "Body"], ["Sent", "hi"], ["Odd", "x"]]), "sheet 'SMS', row 3: .*no sender"),
        ("a.jsonl", '{"writer": "A", "text": "x"}\n{"writer": "B" "text"}', "line 2: it is not valid JSON"),
        ("a.jsonl", '{"writer": "A", "text": "x"}\n\n{"text": "y"}', "line 3: .*no sender"),
        ("a.xml", '<smses>\n<sms type="2" body="x"/>\n<sms', "line 3: .*cut short"),
        ("a.txt", "Ann: I was at home\0\nBob: so was I\n\n", "NUL bytes"),
        ("a.xml", "<calls/>", "not a backup of messages"),
        ("a.zip", zipped({"a.txt": b"x"}, "b"), "Unpack it"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_bad_export_is_refused_with_its_place(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        exhibit_from(tmp_path, name, content)


@pytest.mark.parametrize(
    ("days", "options", "dates"),
    [
        (["01/02/2024", "25/02/2024"], "", [date(2024, 2, 1), date(2024, 2, 25)]),
        (["01/02/2024", "03/03/2024"], "", [None, date(2024, 3, 3)]),
        (["01/02/2024", "soon"], "date_order: month-day-year", [date(2024, 1, 2), None]),
        (["", "1710406800"], "date: 5 May 2023", [date(2023, 5, 5), date(2024, 3, 14)]),
        (["45365.375", "45366"], "", [date(2024, 3, 14), date(2024, 3, 15)]),
        (["", "2024-02-30"], "date: March 2024", [None, None]),
    ],
)
def test_a_text_has_a_date_only_where_it_is_clear(tmp_path, days, options, dates):
    content = delimited([["sender", "date", "text"], *([ANN, day, "hello"] for day in days)])
    assert exhibit_from(tmp_path, "a.csv", content, options).dates == dates
