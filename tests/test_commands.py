import contextlib
import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import append, command, exhibit_from

import forensic_report
from forensic_report.core.output import write_folder
from forensic_report.intake.case.loading import load_case
from forensic_report.jobs import selfcheck

GOOD = "title: T\nquestioned: questioned\nknown:\n  A: known/harker\n"
ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9))
QUESTIONED = "questioned/confession.txt"


def assert_refused(case, *phrases):
    before = set(case.parent.parent.rglob("*"))
    for arguments in (["check", case], ["run", case, "--out", case.parent / "out"]):
        result = command(*arguments)
        assert result.exit_code == 2
        for phrase in phrases:
            assert phrase in result.stderr
    assert set(case.parent.parent.rglob("*")) == before


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        (GOOD.replace("questioned:", "questoined:"), ["line 2", "Did you mean 'questioned'?"]),
        (GOOD + "word_rates:\n  pol: x\n", ["line 6", "Did you mean 'pool'?"]),
        (GOOD + "  path:\n    - path: x\n      mood: y\n", ["line 7", "Did you mean 'mode'?"]),
        (GOOD + "habits: [nouns, short-word]\n", ["line 5", "Did you mean 'short-words'?"]),
        (GOOD + "  A: known/maddox\n", ["line 5", "'A' is given twice"]),
        (GOOD + "  B:\n", ["line 5", "known.B", "empty"]),
        (GOOD + "  B: nowhere\n", ["line 5", "known.B", "no exhibit was found at 'nowhere'"]),
        (GOOD + "seed: many\n", ["line 5", "seed", "integer"]),
        (GOOD + "priors: [50]\n", ["line 5", "less than 1"]),
        (GOOD + "word_lists: {x: [two words]}\n", ["line 5", "not a single word"]),
        (GOOD.replace("T\n", "R v A: the letter\n"), ["line 1", "not valid YAML", "quotes"]),
        (GOOD.replace("  A", "\tA"), ["line 4", "spaces"]),
        (GOOD.replace("title: T\n", ""), ["'title' is missing"]),
        ("title: T\nquestioned: questioned\nknown: known/harker\n", ["line 3", "name: value"]),
        ("", ["needs the keys"]),
        ("a: &a [*a]", ["nested too deeply"]),
        (ALIAS_BOMB, ["expands"]),
    ],
)
def test_a_bad_case_file(confession, text, phrases):
    confession.write_text(text)
    assert_refused(confession, "case.yaml", *phrases)


@pytest.mark.parametrize(
    ("content", "phrase"), [(b"", "empty"), (b" \r\n... \n", "empty"), (b"\x89PNG\0\0\0\0\0\xff", "not plain text")]
)
def test_a_bad_exhibit(confession, content, phrase):
    (confession.parent / QUESTIONED).write_bytes(content)
    assert_refused(confession, "confession.txt", phrase)


def test_the_same_text_as_questioned_and_known_however_it_was_saved(confession):
    text = (confession.parent / QUESTIONED).read_text()
    (confession.parent / "known/harker/letter-09.txt").write_text("Copy\n" + text.upper(), encoding="utf-16")
    assert_refused(confession, "confession.txt", "letter-09.txt", "both questioned and known")


def test_one_text_under_two_writers(confession):
    shutil.copy(confession.parent / "known/harker/letter-01.txt", confession.parent / "known/maddox/letter-09.txt")
    assert_refused(confession, "letter-09.txt", "letter-01.txt")


def test_an_output_folder_in_use_is_left_alone(confession, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/report.pdf").write_text("earlier")
    result = command("run", confession, "--out", tmp_path / "out")
    assert result.exit_code == 2 and "in use" in result.stderr
    assert (tmp_path / "out/report.pdf").read_text() == "earlier"


def test_a_failed_write_leaves_nothing(tmp_path):
    with pytest.raises(OSError):
        write_folder(tmp_path / "out", {"a": b"1", "a/b": b"2"})
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(tmp_path, encoding):
    text = "I paid £5 — “it’s fine”, said the café’s owner.\r\n"
    assert exhibit_from(tmp_path, "a.txt", text.encode(encoding)).document.text == text


def test_names_that_yaml_would_turn_into_other_things(confession):
    confession.write_text("title: 1.10\nquestioned: questioned\nknown:\n  No: known\\harker\n  007: known/maddox/*.txt")
    checked = forensic_report.check(confession)
    assert checked.case_file.case.title == "1.10"
    assert {name: len(own) for name, own in checked.materials.known.items()} == {"No": 12, "007": 12}


def test_stray_files_are_skipped_and_logged(confession):
    confession.write_text(GOOD)
    for name in (".DS_Store", "Thumbs.db", "~$letter.docx"):
        (confession.parent / "known/harker" / name).write_bytes(b"\0\1")
    assert command("check", confession).stdout.count("Set aside") == 3


def test_init_then_check(tmp_path):
    assert command("init", tmp_path).exit_code == 0
    assert "no exhibit was found at 'exhibits/questioned'" in command("check", tmp_path / "case.yaml").stderr
    for folder in (tmp_path / "exhibits").iterdir():
        (folder / "a.txt").write_text(f"Some words by {folder.name}.")
    result = command("check", tmp_path / "case.yaml")
    assert result.exit_code == 0 and "No likelihood ratio will be given" in result.stdout
    assert command("init", tmp_path).exit_code == 2


def test_the_expert_can_overrule_a_mark(confession):
    assert "time,[1 other] owing" in command("check", confession, "--show", QUESTIONED).stdout
    append(confession, f"punctuation:\n- {{file: {QUESTIONED}, sentence: 2, mark: 1, connective: yes}}")
    assert "time,[1 connective] owing" in command("check", confession, "--show", QUESTIONED).stdout
    append(confession, f"- {{file: {QUESTIONED}, sentence: 2, mark: 9, connective: no}}")
    assert_refused(confession, "has no mark 9")


def test_selfcheck_names_misprints_and_fails_on_a_mismatch(monkeypatch):
    result = command("selfcheck")
    assert result.exit_code == 0 and "0.3708" in result.stdout and "misprint" in result.stdout
    monkeypatch.setattr(selfcheck, "worth_of_alarm", lambda *rates: 5.0)
    monkeypatch.setattr(selfcheck, "selfcheck", selfcheck.selfcheck.__wrapped__)
    assert command("selfcheck").exit_code == 1


def test_help_loads_no_heavy_library():
    code = "import sys, forensic_report.cli; print({'numpy', 'pydantic', 'weasyprint'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


FRAGMENTS = [
    *GOOD.splitlines(True),
    *"habits word_lists path - : [ ] { } , ' &a *a ! % ? | > 1 \t".split(" "),
    "\n",
    " ",
]


@given(st.one_of(st.binary(max_size=60), st.lists(st.sampled_from(FRAGMENTS)).map(lambda f: "".join(f).encode())))
def test_any_case_file_loads_or_is_explained(tmp_path: Path, content):
    (tmp_path / "case.yaml").write_bytes(content)
    with contextlib.suppress(forensic_report.InputError):
        assert load_case(tmp_path / "case.yaml")[0].case.known


def test_a_failed_write_names_its_file_and_leaves_nothing(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space left") as raised:
        write_folder(tmp_path / "new", {"report.pdf": b"%PDF"})
    assert raised.value.filename == str(tmp_path / "new/report.pdf")
    assert list(tmp_path.iterdir()) == []
