"""The real case. These tests skip where the papers are absent."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from support import command, pages

from forensic_report import Engine, Findings
from forensic_report.engine.reading import read_texts
from forensic_report.methods.mosteller_wallace.fitting import WordRateScorer
from forensic_report.methods.mosteller_wallace.known_writers import KnownWriters
from forensic_report.methods.mosteller_wallace.log_odds import WordModel
from forensic_report.methods.mosteller_wallace.typicality import TypicalityCheck
from forensic_report.methods.mosteller_wallace.word_pools import POOLS
from forensic_report.text.document import Document

FINAL_WORDS = POOLS["mosteller-wallace-30"]
# Table 5.3, in the order of its words: Hamilton's and Madison's rates, then their non-Poissonness.
TABLE_5_3 = """
    3.24 .23 .25 .39    .32 .67 .09 .10     5.95 4.58 .02 .02   7.32 11.43 .35 .40  64.51 57.89 .24 .25
    3.38 7.75 .34 .42   3.20 1.33 .23 .24   7.77 6.00 .21 .21   40.79 35.21 .39 .45 .06 .17 .11 .11
    .52 1.04 .12 .14    .25 .10 .47 .52     .21 .07 .23 .25     .08 .42 .15 .13     .58 .20 .07 .07
    .91 .51 .08 .08     .17 .05 .05 .05     .10 .42 .16 .14     .37 .17 .07 .08     .17 .54 .30 .30
    .27 .08 .06 .07     .17 .08 .31 .32     .06 .15 .06 .06     .08 .18 .05 .05     .18 .08 .02 .02
    .69 .17 .25 .22     .36 .09 .05 .05     .15 .37 .14 .16     .27 .09 .02 .02     .13 .27 .46 .42
"""
# Tables 6.1 and 6.2: negative binomial, set 31.
LOG_ODDS = {
    1: 14.8, 6: 17.5, 7: 18.0, 8: 15.1, 9: 11.8, 11: 17.4, 12: 13.8, 13: 8.0,
    10: -18.3, 14: -20.6, 37: -21.2, 38: -17.5, 39: -25.8, 40: -20.3, 41: -16.5, 42: -12.4,
    18: -11.4, 19: -12.5, 20: -4.6, 49: -13.4, 50: -14.5, 51: -23.0, 52: -16.6, 53: -16.4,
    54: -14.8, 55: -6.1, 56: -9.0, 57: -17.6, 58: -18.5, 62: -17.3, 63: -19.1,
}  # fmt: skip


def read_papers(exhibits):
    return {
        folder.name: {int(path.stem): Document(path.read_text()).words for path in sorted(folder.iterdir())}
        for folder in exhibits.iterdir()
    }


@pytest.fixture(scope="module")
def papers(federalist):
    return read_papers(federalist / "exhibits")


def test_the_31_published_log_odds(papers):
    table = np.array(TABLE_5_3.split(), dtype=float).reshape(30, 4).T
    model, counter = WordModel(table[:2], table[2:]), KnownWriters([], FINAL_WORDS.words)
    every = {number: words for folder in papers.values() for number, words in folder.items()}
    errors = [abs(model.log_odds(counter.questioned(every[n], len(every[n]))).sum() - x) for n, x in LOG_ODDS.items()]
    assert len(errors) == 31
    assert np.mean(errors) == approx(0.44, abs=0.02)
    assert sum(error <= 1 for error in errors) >= 28


def test_refitted_the_30_words_give_every_disputed_paper_to_madison(papers):
    scorer = WordRateScorer([list(papers[name].values()) for name in ("hamilton", "madison")], FINAL_WORDS, "31")
    log_odds = {
        n: scorer.score([0, 1], scorer.known.questioned(w, len(w))).item() for n, w in papers["disputed"].items()
    }
    assert max(log_odds, key=log_odds.get) == 55
    assert log_odds[55] == approx(-5.5, abs=0.1)


def test_no_55(federalist, tmp_path):
    assert command("run", federalist / "no-55.yaml", "--out", tmp_path / "out").exit_code == 0
    (conclusion,) = Findings.load(tmp_path / "out/findings.json").conclusions
    assert (conclusion.questioned, conclusion.supports) == ("exhibits/disputed/55.txt", "Madison")
    assert "times more probable if Madison wrote the text" in pages(tmp_path / "out/report.pdf")[0]


def test_all_twelve_go_to_madison_and_jays_to_neither(federalist):
    texts = {own.name: [p.read_text() for p in sorted(own.iterdir())] for own in (federalist / "exhibits").iterdir()}
    engine, (madison, hamilton) = Engine({}), (read_texts(texts[name]) for name in ("madison", "hamilton"))
    disputed, jay = (
        [engine.compare(madison, text, [hamilton]) for text in texts[name]] for name in ("disputed", "jay")
    )
    assert [result.log10_lr > 0.1 for result in disputed] == [True] * 12
    assert [result.refusal for result in jay] == ["atypical"] * 5


def test_held_out_papers_are_atypical_at_most_one_time_in_twenty(papers):
    known = [papers["madison"], papers["hamilton"]]
    atypical = [
        TypicalityCheck([[w for n, w in own.items() if n != number] for own in known]).assess(words).atypical
        for number, words in (known[0] | known[1]).items()
    ]
    assert np.mean(atypical) <= 1 / 20


def test_the_split_script_gives_the_same_papers(federalist, papers, tmp_path):
    script = Path(__file__).parents[1] / "case_files/federalist/split.py"
    subprocess.run([sys.executable, script, federalist / "pg1404.txt", tmp_path / "exhibits"], check=True)
    ours = read_papers(tmp_path / "exhibits")
    assert {name: list(own) for name, own in ours.items()} == {name: list(own) for name, own in papers.items()}
    assert ours["disputed"] == papers["disputed"]
