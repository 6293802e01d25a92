import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import command, pages

from forensic_report.core.resources import EXAMPLES
from forensic_report.findings.redrawn import RedrawnChart
from forensic_report.intake.readers.extraction import Unreadable
from forensic_report.intake.readers.printed_counts import parse_counts
from forensic_report.jobs.selfcheck import TABLE_1

KNOWN = EXAMPLES / "confession/known"


def redraw(out, *arguments):
    result = command("redraw", *arguments, "--out", out)
    assert result.exit_code == 0, result.output
    return RedrawnChart.model_validate_json((out / "chart.json").read_bytes())


def test_table_1_from_its_printed_counts(tmp_path):
    rows = [f"{'AB'[n >= 20]},{w},{x}" for n, (w, x) in enumerate(zip(TABLE_1.words, TABLE_1.habits, strict=True))]
    (tmp_path / "t.csv").write_text("\n".join(["text,words,habit", *rows, "Total,661,147"]))
    redrawn = redraw(tmp_path / "out", tmp_path / "t.csv", "--habit", "nouns", "--undisputed", KNOWN / "harker")
    assert redrawn.chart.joins == [20]
    assert redrawn.chart.drawing.quasi_t.statistic == pytest.approx(0.2231, abs=5e-5)
    assert redrawn.chart.verdicts[1].false_alarms.trials >= 9
    assert "ρ 0.883 Alarm" in pages(tmp_path / "out/report.pdf")[0]


def test_texts_with_ranges_and_insertion(tmp_path):
    sources = f"{KNOWN / 'harker/letter-01.txt'}:3-22", f"{KNOWN / 'maddox/letter-01.txt'}:1-5"
    redrawn = redraw(tmp_path / "out", *sources, "--word", "the", "--word", "and", "--insert")
    assert (len(redrawn.words), redrawn.chart.joins) == (25, [10, 15])


@pytest.mark.parametrize(
    "table",
    [
        "words,habit\n16,4\n6,0\n",
        "Chart 3\r\n\r\nNo.;Sentence length (w);Habit\r\n1; 16,0;4\r\n;;\r\n2;6;0\r\nTotal;22;4",
        '"habit"\t"words"\r4\t16\r0\t6',
    ],
)
def test_tables_as_people_save_them(table):
    assert [row[:2] for row in parse_counts(table)] == [(16, 4), (6, 0)]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("16,4\n6,0", "headings"),
        ("words,habit\n4,16", "swapped.*2"),
        ("words,habit\n16,4\n6,", "whole number.*3"),
        ("words,habit\n1.600,4", "whole number.*2"),
        ("n,words,habit\n1,16,4\nTotal,61,4", "add up to 16"),
    ],
)
def test_doubtful_tables_are_refused(table, message):
    with pytest.raises(Unreadable, match=message):
        parse_counts(table)


@given(st.lists(st.sampled_from([*'0 7 12 , ; . " - total words ² \n \r \0'.split(" "), " "])))
def test_any_table_is_read_or_explained(pieces):
    with contextlib.suppress(Unreadable):
        assert all(0 <= row.habit <= row.words for row in parse_counts("words,habit\n" + "".join(pieces)))
