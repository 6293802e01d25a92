"""Readers, on files written by real programs (real_files/make.py) and on damaged ones."""

import contextlib
import io
import struct
import zipfile
from email.message import EmailMessage
from pathlib import Path

import matplotlib
import pytest
import weasyprint
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfWriter
from support import exhibit_from, kept_and_dropped

from forensic_report import InputError

REAL = Path(__file__).parent / "real_files"
STATEMENT = (REAL / "statement.txt").read_text(encoding="utf-8")


def counts(exhibit):
    document = exhibit.document
    return document.words, document.sentence_lengths.tolist(), document.word_tags, [m.connective for m in exhibit.marks]


@pytest.mark.parametrize(
    "name", [*(f"statement.{kind}" for kind in "docx odt rtf html pdf msg".split()), "numbered.pdf"]
)
def test_the_same_words_give_the_same_counts_in_every_container(tmp_path, name):
    clean = exhibit_from(tmp_path, "clean.txt", STATEMENT)
    assert counts(exhibit_from(tmp_path, name, (REAL / name).read_bytes())) == counts(clean)


@pytest.mark.parametrize(
    "options", [{"cte": "quoted-printable"}, {"cte": "base64", "charset": "iso-8859-15"}, {"subtype": "html"}]
)
def test_the_same_words_in_an_email(tmp_path, options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Zoë Lee <zoe@example.org>", "Words"
    body = "".join(f"<p>{part}" for part in STATEMENT.split("\n\n")) if "subtype" in options else STATEMENT
    mail.set_content(body, **options)
    mail.add_attachment("Not her words", filename="other.txt")
    exhibit = exhibit_from(tmp_path, "a.eml", mail.as_bytes(), "speaker: zoë lee")
    assert counts(exhibit) == counts(exhibit_from(tmp_path, "clean.txt", STATEMENT))
    assert kept_and_dropped(exhibit)[1]["attachment"] == ["other.txt"]


@pytest.mark.parametrize("kind", ["docx", "odt", "rtf"])
def test_tracked_changes_tables_footnotes_comments_and_headers(tmp_path, kind):
    kept, dropped = kept_and_dropped(exhibit_from(tmp_path, f"a.{kind}", (REAL / f"revised.{kind}").read_bytes()))
    assert kept == ["I went straight home.", "It was late.", "Left cell", "Right cell", "By the canal."]
    assert dropped["deleted"] == ["never"]
    assert dropped["comment"] == ["Ask him again"]
    assert "Restricted when complete" in " ".join(dropped["page-furniture"])


@pytest.mark.parametrize(
    "style",
    [
        "p { hyphens: auto; text-align: justify }",
        "body { columns: 2; font-size: 9pt }",
        "p { width: 16em; font-size: 6pt }",
    ],
)
def test_a_pdf_with_divided_words_or_columns(tmp_path, style):
    body = "".join(f"<p>{part}" for part in STATEMENT.split("\n\n"))
    # A packaged font, so that lines break alike on every machine.
    font = Path(matplotlib.get_data_path(), "fonts/ttf/STIXGeneral.ttf").as_uri()
    page = f"@page {{ size: A5 }} @font-face {{ font-family: own; src: url({font}) }} html {{ font-family: own }}"
    pdf = weasyprint.HTML(string=f"<html lang=en><style>{page} {style}</style>{body}").write_pdf()
    assert counts(exhibit_from(tmp_path, "a.pdf", pdf)) == counts(exhibit_from(tmp_path, "clean.txt", STATEMENT))


def test_pdf_pages_can_be_chosen(tmp_path):
    data = (REAL / "statement.pdf").read_bytes()
    one, two = (exhibit_from(tmp_path, "a.pdf", data, f"pages: {page}").document.words for page in (1, 2))
    assert one and two and one + two == exhibit_from(tmp_path, "a.pdf", data).document.words


def test_a_spreadsheets_formula_stays_text(tmp_path):
    data = (REAL / "messages.xlsx").read_bytes()
    assert kept_and_dropped(exhibit_from(tmp_path, "a.xlsx", data, "speaker: Bob"))[0] == ["=1+1"]
    assert kept_and_dropped(exhibit_from(tmp_path, "a.xlsx", data, "speaker: Ann, until: 2020-03-31"))[0] == [
        "Back soon, love"
    ]


def test_html_shows_only_what_a_browser_would(tmp_path):
    page = "<title>T</title><script>x()</script><p>One <b>t</b>wo &lt;i&gt;<!-- no -->"
    page += "<blockquote type=cite>Hers</blockquote>"
    kept, dropped = kept_and_dropped(exhibit_from(tmp_path, "a.html", page))
    assert (kept, dropped["quoted-reply"]) == (["One two <i>"], ["Hers"])


def zipped(content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", content)
    return data.getvalue()


def scan():
    data = io.BytesIO()
    Image.new("L", (200, 300), 200).save(data, "PDF")
    return data


def rewritten_pdf(change):
    writer, data = PdfWriter(clone_from=REAL / "statement.pdf"), io.BytesIO()
    change(writer)
    writer.write(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("a.pdf", lambda: scan().getvalue(), "scan.*transcribed"),
        ("a.pdf", lambda: rewritten_pdf(lambda pdf: pdf.append(scan())), "page 3 is a scan"),
        ("a.pdf", lambda: rewritten_pdf(lambda pdf: pdf.encrypt("secret")), "encrypted.*no password"),
        ("a.doc", lambda: b"\xd0\xcf\x11\xe0", "save it as .docx"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0", "encrypted"),
        ("a.docx", lambda: zipped(b" " * 50_000_000), "unpacks to"),
        ("a.docx", lambda: zipped('<!DOCTYPE d [<!ENTITY e SYSTEM "case.yaml">]><d><t>&e;</t></d>'), "entities"),
        ("a.eml", lambda: b"Just words", "not an email"),
        ("a.png", lambda: b"\x89PNG", "cannot be read"),
        *(
            (f"a.{k}", lambda k=k: (REAL / f"statement.{k}").read_bytes()[:1500], "")
            for k in "docx odt rtf pdf msg".split()
        ),
    ],
)
def test_unreadable_files_are_named(tmp_path, name, make, message):
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        exhibit_from(tmp_path, name, make())


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(101_000_000)
    with pytest.raises(InputError, match="limit of 100 MB"):
        exhibit_from(tmp_path, "a.txt", None)


@pytest.mark.parametrize(
    ("source", "sentences"),
    [
        (r"caf\'e9 \u8364? {\uc2\u-10179 ??\u-8704\'3f\'3f} \{x\}", ["café € 😀 {x}"]),
        (r"{\fonttbl{\f1\fcharset128 A;}{\f2\fcharset238 B;}}{\f1\'82\'a0} {\f2 Wa\'b3}", ["あ Wał"]),
        (r"I \deleted never \deleted0 went\v  secretly\plain  home.", ["I went home."]),
        (r"One{\pict\bin3 }}}}{\*\unknown two}{\footnote Note.} three.", ["One three.", "Note."]),
        (r"{\shp{\*\shpinst{\shptxt Box.}}{\shprslt{\*\do{\dptxbxtext Box.}}}}", ["Box."]),
    ],
)
def test_rich_text_by_its_specification(tmp_path, source, sentences):
    assert kept_and_dropped(exhibit_from(tmp_path, "a.rtf", r"{\rtf1\ansi " + source + "}"))[0] == sentences


@given(
    st.lists(st.tuples(st.sampled_from(["", r"\b ", r"\v ", r"\deleted ", r"\*\x "]), st.text("aé{\\€😀", min_size=1)))
)
def test_rich_text_gives_back_exactly_what_is_shown(tmp_path, runs):
    def escaped(text):
        return "".join(f"\\u{unit}?" for (unit,) in struct.iter_unpack("<h", text.encode("utf-16-le")))

    source = r"{\rtf1 x" + "".join(f"{{{style}{escaped(text)}}}" for style, text in runs) + "}"
    shown = "x" + "".join(text for style, text in runs if style in ("", r"\b "))
    assert exhibit_from(tmp_path, "a.rtf", source).document.text.strip() == shown


@pytest.mark.parametrize(("words", "is_scan"), [(25, True), (150, False)])
def test_a_picture_with_a_stamp_is_a_scan_but_a_letter_on_headed_paper_is_not(tmp_path, words, is_scan):
    Image.new("L", (20, 30), 230).save(tmp_path / "paper.png")
    page = "<img src=paper.png style='position: fixed; width: 100%; height: 100%'>"
    page += f"<p style='margin-top: 8cm'>{'word ' * words}"
    pdf = weasyprint.HTML(string=page, base_url=f"{tmp_path}/").write_pdf()
    with pytest.raises(InputError, match="scan") if is_scan else contextlib.nullcontext():
        assert len(exhibit_from(tmp_path, "a.pdf", pdf).document.words) == words


def test_each_email_in_a_printed_bundle_is_its_own_senders(tmp_path):
    page = "<h2>Bob Ray</h2>From: {}<br>Sent: 14 March 2024 09:00<br>To: Bob Ray<p style='break-after: page'>{}</p>"
    mails = [("Ann Lee", "Mine."), ("Cy Dale", "Not hers."), ("Ann Lee", "Hers again.")]
    pdf = weasyprint.HTML(string="".join(page.format(*each) for each in mails)).write_pdf()
    assert kept_and_dropped(exhibit_from(tmp_path, "a.pdf", pdf, "speaker: Ann Lee"))[0] == ["Mine.", "Hers again."]
