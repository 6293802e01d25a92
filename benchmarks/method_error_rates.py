"""Each classical method's error rates on real writers: the table in docs/methods.md.

python benchmarks/method_error_rates.py ../shared/trials/sets/*.json

Writers are paired off within each set. A pair is run as a case, with each writer's two questioned samples and
one by a third writer. Every figure comes from the findings that a report would print.
"""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

import forensic_report
from forensic_report.core.records import Unavailable
from forensic_report.jobs.analysis.whole_case import analyse


def run_case(first, second, third):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        questioned = [*first["questioned"], *second["questioned"], third["questioned"][0]]
        for part, texts in (("q", questioned), ("A", first["known"]), ("B", second["known"])):
            (folder / part).mkdir()
            for number, text in enumerate(t for t in texts if any(map(str.isalnum, t))):
                (folder / part / f"{number:03}.txt").write_text(text, encoding="utf-8")
        (folder / "case.yaml").write_text("{title: Trial, questioned: q, known: {A: A, B: B}}")
        checked = forensic_report.check(folder / "case.yaml")
        return analyse(checked, lambda step: None)


def ran(result):
    return result is not None and not isinstance(result, Unavailable)


def observe_word_rates(examination, author):
    rates = examination.word_rates
    log10_lr = rates.ratio.log10_lr if ran(rates.ratio) else None
    if ran(rates.typicality):
        yield "Neither candidate", *kind(rates.typicality.atypical, same=author is not None)
    if author is None:
        yield "Word-rate ratio", "third writer given a ratio", log10_lr is not None
        return
    sign = 1 if author == "A" else -1
    toward_truth = sign * (log10_lr or 0)
    yield "Word-rate ratio", "given", log10_lr is not None
    yield "Word-rate ratio", "Cllr", np.log2(1 + 10**-toward_truth)
    yield "Word-rate ratio", "wrong by tenfold or more", toward_truth <= -1
    if log10_lr:
        yield "Word-rate ratio", "wrong way, when given", toward_truth < 0
    (pair,) = rates.pairs
    if ran(pair.evidence):
        yield "Raw word-rate model", "wrong way", sign * pair.evidence.log_odds < 0
    if ran(pair.discriminant):
        yield "Weight-rate discriminant", "wrong way", sign * pair.discriminant.assessment.log_odds < 0


def observe_cusum(examination, author):
    for chart in (chart for habit in examination.cusum.habits for chart in habit.charts):
        if chart.arrangement != "joined" or not ran(chart.drawing):
            continue
        same, drawing = chart.writer == author, chart.drawing
        for verdict in chart.verdicts:
            if ran(verdict.reading):
                yield verdict.test, *kind(verdict.reading.alarm, same)
        authors = "one author" if same else "two authors"
        yield "De Haan and Schils", f"bend at the join, {authors}", abs(drawing.distance.bend - chart.joins[0]) <= 2
        yield (
            "Moved start",
            "changes the verdict",
            0 < drawing.moved_start.alarms < len(drawing.moved_start.separations),
        )
        if ran(chart.single_author_deviation_sum):
            yield "Sanford, above the median", *kind(drawing.deviation_sum > chart.single_author_deviation_sum, same)
        widest = max(drawing.hardcastle.highest, -drawing.hardcastle.lowest)
        yield "Hardcastle", f"largest change, {authors}", widest


def observe_stokes(examination, author):
    for feature in examination.stokes.features:
        yield f"Stokes, {feature.feature}", "reaches the third step", ran(feature.comparisons)
        for writer in feature.differs_from + feature.no_difference_from:
            yield f"Stokes, {feature.feature}", *kind(writer in feature.differs_from, writer == author)
    for test in examination.stokes.brinegar:
        for name, results in (("Brinegar χ²", [test.spectrum]), ("Brinegar t", test.by_length.values())):
            for result in filter(ran, results):
                yield name, *kind(result.significance.significant, test.writer == author)


def kind(alarm, same):
    return ("false alarms", alarm) if same else ("misses", not alarm)


def main():
    seen, refused = defaultdict(list), 0
    for path in sys.argv[1:]:
        writers = json.loads(Path(path).read_bytes())["authors"]
        for place in range(0, len(writers) - 1, 2):
            try:
                findings = run_case(writers[place], writers[place + 1], writers[place - 1])
            except forensic_report.InputError:
                refused += 1
                continue
            authors = ["A", "A", "B", "B", None]
            for examination, author in zip(findings.examinations, authors, strict=True):
                observed = [*observe_word_rates(examination, author)]
                if author:
                    observed += [*observe_cusum(examination, author), *observe_stokes(examination, author)]
                for method, measure, value in observed:
                    seen[method, measure].append(value)
    for (method, measure), values in sorted(seen.items()):
        print(f"{method:28}{measure:34}{np.mean(values):7.3f}  of {len(values)}")
    print(f"Cases refused for sharing a text: {refused}")


if __name__ == "__main__":
    main()
