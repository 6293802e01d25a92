"""Replies, signatures, printed mail and folders of mail. Every text is invented."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import command, exhibit_from, kept_and_dropped

import forensic_report
from forensic_report import InputError

OWN = "I never touched it."


def mail(body, sender="Ann Lee <ann@example.org>", kind="text/plain"):
    return f"From: {sender}\nDate: 4 Mar 2024 10:00 +0000\nContent-Type: {kind}; charset=utf-8\n\n{body}\n"


def kept(folder, body, kind="text/plain"):
    return kept_and_dropped(exhibit_from(folder, "a.eml", mail(body, kind=kind)))[0]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "header",
    [
        "Von: Bob Ray\nGesendet: Montag, 4. März 2024 09:00\nAn: Ann\nBetreff: van",
        "________\nDe\u00a0: Bob <bob@example.org>\nEnvoyé\u00a0: 4 mars 2024 09:00\nÀ\u00a0: Ann\nObjet\u00a0: van",
        "-----Oorspronkelijk bericht-----\nVan: Bob\nVerzonden: maandag\nAan: Ann\nOnderwerp: van",
        "Nosūtītājs: Bob <bob@example.org>\nNosūtīts: 2024. gada 4. marts 09:00\nAdresāts: Ann\nTēma: van",
        "*From:* Bob [mailto:bob@example.org]\n*Sent:* Monday\n*To:* Ann;\nCy; Di\n*Subject:* van",
        "Subject: van\nTo: ann@example.org\nFrom: bob@example.org",
        "From: Bob Ray <bob@example.org>\nDate: Monday, 4 March 2024 at 09:00",
        "From: Bob\n\nSent: Monday\n\nTo: Ann\n\nSubject: van",
        "-------- Original message --------\nFrom: Bob\nDate: 04/03/2024 09:00 (GMT)",
        "Bob Ray@ACME\n03/04/2001 09:00 AM\nTo: Ann Lee/ACME\ncc:\nSubject: van",
        '"Ray, Bob" <bob@example.org> on 03/04/2001 09:00:00 AM\nTo: Ann\ncc: Cy\n\nSubject: van',
        "Am 04.03.2024 um 09:00 schrieb Bob Ray:",
        "Le lun. 4 mars 2024 à 09:00, Bob Ray <bob@example.org> a\nécrit :",
        "El lun, 4 mar 2024 a las 9:00, Bob (<bob@example.org>) escribió:",
        "W dniu 4.03.2024 o 09:00, Bob pisze:",
        "Op 4 mrt. 2024 om 09:00 heeft Bob het volgende geschreven:",
        "2024-03-04 9:00 GMT+01:00 Bob Ray <bob@example.org>:",
        "On Mon, Mar 4, 2024 at 9:00 AM Bob Ray <\nbob@example.org>\nwrote:",
        "On Monday, March 4, 2024, Bob Ray wrote:",
        "Bob Ray <bob@example.org> wrote:",
        "On 4 March 2024 at 09:00, Bob and Sue Ray wrote:",
        "From: Bob Ray\nDate: 4 March 2024 at 09:00\nTo: Ann Lee",
        "---- On Mon, 04 Mar 2024 09:00:00 +0000 Bob <bob@example.org> wrote ----",
        "Anfang der weitergeleiteten Nachricht:\n\nVon: Bob <bob@example.org>\nBetreff: van",
    ],
)
def test_a_reply_header_is_known_by_its_shape(tmp_path, header, gap):
    assert kept(tmp_path, f"{OWN}{gap}{header}\n\nBOBWORDS here.") == [OWN]


@given(st.permutations(["From: Bob <b@example.org>", "Sent: 4 March 2024", "To: Ann", "Cc: Cy", "Subject: van"]))
def test_the_order_of_a_headers_fields_does_not_matter(tmp_path, fields):
    assert kept(tmp_path, "\n".join([OWN, "", *fields, "", "BOBWORDS here."])) == [OWN]


@pytest.mark.parametrize(
    "body",
    [
        "My train:\n\nFrom: Leeds\nTo: York\nDate: 4 March 2024 09:00\n\nMeet me there.",
        "Name: Ann\nEmail: ann@example.org\nWhen: 4/3/2024 09:00\n\nBook it for me.",
        "On 4/3/2024 at 09:00 I wrote:\n\nPay me or else.",
        "Send this to bob@example.org by 4/3/2024:\n\nPay me or else.",
        "This message is confidential and intended only for you. If you tell anyone you will be sorry.",
        "This email is confidential. I am the intended recipient of that money. Delete it or I will come round.",
        "Thanks\nAnn\nring 01632 960000 tonight or the dog gets it",
        "Listen.\n--\nI will hurt you.",
        "Sent from my bed, where I think of you",
        "Pay these:\n\nBob Ray\nCy Dale\n01632 960000",
    ],
)
def test_the_writers_own_words_stay(tmp_path, body):
    assert list(kept_and_dropped(exhibit_from(tmp_path, "a.eml", mail(body)))[1]) == ["label"]


@pytest.mark.parametrize(
    ("added", "left"),
    [
        ("Regards\nAnn Lee\nHead of Sales | Acme Ltd\nM: +44 7700 900123\nwww.example.org", ["Regards"]),
        ("Thanks,\nAnn\nT: 020 7946 0000\n\nPS I know where you live.", ["Thanks,", "PS I know where you live."]),
        ("Ann Lee\nSenior Partner\nT: 020 7946 0000", []),
        (
            "Cheers\nAnn Lee\nAcme Ltd is a company registered in England and Wales under number 01234567\n"
            "whose office is at 1 High Street.\n\nThis email is confidential and may be privileged. If you have\n"
            "received it in error, notify the sender.\n\nSent from my iPhone",
            ["Cheers"],
        ),
        (
            "This email and any attachments are confidential. If received in error, delete it. I will find you.",
            ["I will find you."],
        ),
    ],
)
def test_signatures_and_disclaimers_end_where_the_writer_resumes(tmp_path, added, left):
    assert kept(tmp_path, f"{OWN}\n\n{added}\n\nOn 4/3/2024, Bob wrote:\n> BOBWORDS") == [OWN, *left]


@pytest.mark.parametrize(
    "page",
    [
        "<div class=moz-cite-prefix>On 04/03/2024 09:00, Bob wrote:<br></div><blockquote type=cite>BOB</blockquote>{}",
        "<div class=moz-cite-prefix>{}</div><div>On 04/03/2024, Bob wrote:</div><blockquote type=cite>BOB</blockquote>",
        "<div class=gmail_quote>On 4/3/24, Bob wrote:<br><blockquote class=gmail_quote>BOB</blockquote>{}</div>",
        "{}<div class=gmail_quote><div class=gmail_attr>-- Forwarded --</div>BOB<blockquote>CY</blockquote></div>",
        "<p>{}</p><hr><div><b>From:</b> Bob<br><b>Sent:</b> Monday<br><b>To:</b> Ann</div><p>BOB</p>",
        "<p>{}<table><tr><th>Subject:<td>van<tr><th>From:<td>bob@example.org<tr><th>To:<td>Ann</table><p>BOB",
        "<style>.pre, #x {{display: none}} p.shown {{display: block}}</style><p class=pre>BOB<p class='pre shown'>{}",
    ],
)
def test_answers_in_html(tmp_path, page):
    assert kept(tmp_path, page.format(OWN), "text/html") == [OWN]


def test_a_chat_pasted_into_an_email_is_not_the_senders(tmp_path):
    chat = "[14/03/2024, 09:01] Bob: BOBWORDS\n[14/03/2024, 09:02] Cy: CYWORDS"
    assert kept(tmp_path, f"{OWN}\n\n{chat}\n\nSee?") == [OWN, "See?"]


@given(st.lists(st.sampled_from(["From", ">5", "we", "left", "early"]), min_size=1, max_size=30), st.booleans())
def test_flowed_text_gives_back_what_was_typed(tmp_path, words, delete_space):
    lines = [f" {line}" if line.startswith((">", "From")) else line for line in textwrap.wrap(" ".join(words), 12)]
    body = "> BOB \n> WORDS \n" + ("  \n" if delete_space else " \n").join(lines)
    kind = f"text/plain; format=flowed; delsp={'yes' if delete_space else 'no'}"
    assert kept(tmp_path, body, kind) == [" ".join(words)]


@pytest.mark.parametrize(
    "top",
    [
        "From:\tAnn Lee\nSent:\t14 March 2024 09:00\nTo:\tBob\nSubject:\tmoney\nAttachments:\ta.pdf",
        "Acme Ltd.\n1 High Street\n\nMEMO\n\nTO: All staff\n\nFROM: Ann Lee\n\nDATE: 14 March 2024\n\nRE: Parking",
        "MEMO\nTo: Bob\nFrom: Ann Lee\nDate: 4 March 2024",
        "From:\n\nAnn Lee\n\nTo:\n\nBob\n\nSubject:\n\nmoney",
        "Gmail - money\n1 message\nAnn Lee <ann@example.org> 14 March 2024 at 09:00\nTo: Bob <bob@example.org>",
    ],
)
def test_a_header_at_the_top_names_the_author(tmp_path, top):
    text = f"{top}\n\n{OWN}\n\nFrom: Bob\nSent: Monday\nSubject: van\n\nBOBWORDS"
    for options in ("speaker: Ann Lee", "layout: prose"):
        assert kept_and_dropped(exhibit_from(tmp_path, "a.txt", text, options))[0] == [OWN]


def mail_case(folder, known, mails):
    (folder / "mail").mkdir(exist_ok=True)
    for name, content in mails.items():
        (folder / "mail" / name).write_text(content)
    (folder / "q.txt").write_text("Who wrote this?")
    (folder / "case.yaml").write_text(f"{{title: T, questioned: q.txt, known: {{{known}}}}}")
    return folder / "case.yaml"


MAILS = {
    "1.eml": mail("First of mine."),
    "2.eml": mail("BOBWORDS", "Bob Ray <bob@example.org>"),
    "3.eml": mail("Second of mine.", "annie <ANN@example.org>"),
}


@pytest.mark.parametrize("known", ["Ann Lee: mail", "'Lee, Ann': mail", "X: {path: mail, speaker: ann@example.org}"])
def test_in_a_folder_only_the_chosen_senders_mail_counts(tmp_path, known):
    case = mail_case(tmp_path, known, MAILS)
    (own,) = forensic_report.check(case).materials.known.values()
    assert [exhibit.file for exhibit in own] == ["mail/1.eml", "mail/3.eml"]
    assert "Set aside: mail/2.eml, because it is from Bob Ray <bob@example.org>" in command("check", case).stdout


@pytest.mark.parametrize("known", ["Suspect: mail", "Ann Lee: [mail/1.eml, mail/2.eml]"])
def test_several_senders_with_none_chosen_stop_the_run(tmp_path, known):
    with pytest.raises(InputError, match=r"Bob Ray.*'speaker'"):
        forensic_report.check(mail_case(tmp_path, known, MAILS))


def test_mail_to_the_writer_is_not_taken_for_mail_from_her(tmp_path):
    printed = {"1.txt": "From: Bob Ray\nSent: Monday\nTo: Ann Lee\n\nBOBWORDS"}
    with pytest.raises(InputError, match="header says that it is from Bob Ray"):
        forensic_report.check(mail_case(tmp_path, "Ann: mail", printed))
    assert "from Bob Ray are taken to be Cy's" in command("check", mail_case(tmp_path, "Cy: mail", printed)).stdout
