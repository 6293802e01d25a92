"""The workbench's guards and edits, without a browser."""

import io
import re

import pytest
from support import small_case

import forensic_report
from forensic_report.core.digests import sha256
from forensic_report.web.app import create_app

HOME = "http://127.0.0.1:8765"


@pytest.fixture
def case(tmp_path):
    path = small_case(tmp_path / "cases/one", "# Why this seed\nseed: 007  # as typed\ncourt:\n  name: No\n")
    (tmp_path / "private.txt").write_text("Private words")
    return path


@pytest.fixture
def send(case):
    client = create_app(case.parents[1], "secret").test_client()

    def send(path, data=None, token="secret", **options):
        form = data and {"version": sha256(case.read_bytes())} | data
        address = f"{path}{'&' if '?' in path else '?'}token={token}"
        return client.open(address, HOME, method="POST" if data else "GET", data=form, **options)

    return send


@pytest.mark.parametrize(
    "options",
    [
        {"token": ""},
        {"token": "sécret"},
        {"headers": {"Origin": "http://127.0.0.1:1"}},
        {"headers": {"Origin": "null"}},
        {"headers": {"Host": "example.org:8765"}},
    ],
)
def test_requests_without_the_token_or_from_elsewhere_are_refused(send, case, options):
    before = case.read_bytes()
    for path, data in (("/", None), ("/static/screen.css", None), ("/cases/one/court", {"court.name": "X"})):
        assert send(path, data, **options).status_code == 403
    assert case.read_bytes() == before and send("/").status_code == 200


def test_an_edit_keeps_comments_and_every_other_value(send, case):
    before = case.read_text()
    assert send("/cases/one/court", {"court.instructions": "One: a\r\n\r\n# Two"}).status_code == 303
    assert case.read_text().startswith(before)
    assert forensic_report.check(case).court.entries["court.instructions"].text == "One: a\n\n# Two"


def test_a_change_made_outside_is_never_overwritten(send, case):
    stale = sha256(case.read_bytes())
    case.write_text(outside := case.read_text() + "# Added in an editor\n")
    page = send("/cases/one/court", {"version": stale, "court.instructions": "What I typed"}).text
    assert "changed elsewhere" in page and "What I typed" in page
    assert case.read_text() == outside


def test_an_error_appears_beside_its_field_and_saves_nothing(send, case):
    before = case.read_bytes()
    assert re.search(r'id="0-since-error"[^>]*>[^<]*year first', send("/cases/one/texts/0", {"since": "1/2/03"}).text)
    page = send("/cases/one/texts/0/changes?file=q.txt", {"action": "exclude", "words": "zebra", "reason": "R"}).text
    assert re.search(r'id="words-error"[^>]*>[^<]*was not found', page)
    page = send("/cases/one/files", {"role": "questioned", "files": (io.BytesIO(b"x"), "old.doc")}).text
    assert re.search(r'id="files-error"[^>]*>[^<]*save it as .docx', page)
    assert case.read_bytes() == before


def test_a_file_in_a_folder_gets_its_own_entry_for_an_exclusion(send, case):
    words = " ".join((case.parent / "A/003.txt").read_text().split()[:60])
    assert (
        send(
            "/cases/one/texts/1/changes?file=A/003.txt", {"action": "exclude", "words": words, "reason": "R"}
        ).status_code
        == 303
    )
    lengths = {e.file: len(e.document.words) for e in forensic_report.check(case).materials.known["A"]}
    assert len(lengths) == 8 and lengths.pop("A/003.txt") == 140 and set(lengths.values()) == {200}


def test_it_reads_and_writes_only_inside_its_folder(send, case, tmp_path):
    send("/cases/one/files", {"role": "known", "writer": "../..", "files": (io.BytesIO(b"Words"), "../../../up.txt")})
    assert [path.relative_to(case.parent).as_posix() for path in tmp_path.rglob("up.txt")] == [
        "exhibits/untitled/up.txt"
    ]
    (case.parent / "link.txt").symlink_to(tmp_path / "private.txt")
    for path in ("../../private.txt", "link.txt", tmp_path / "private.txt"):
        case.write_text(f"title: T\nquestioned: {path}\nknown: {{A: A}}")
        for page in ("/cases/one/", "/cases/one/runs", f"/cases/one/texts/0?file={path}"):
            text = send(page).text
            assert "outside the cases folder" in text and "Private" not in text
    assert send("/cases/../").status_code == send("/files/../../runs/1/report.pdf").status_code == 404
