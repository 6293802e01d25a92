"""What the trial sets' own scorer does not measure: other lengths, whether page one's error rate is true, and disguise.

python benchmarks/engine.py TRIALS [lengths disguise]

Each line pools the sets, weighing each equally. A refusal counts as a ratio of 1.
"""

import argparse
import json
import re
from itertools import product, repeat
from pathlib import Path

import numpy as np
from loky import get_reusable_executor

from forensic_report import Engine
from forensic_report.engine.performance import cllr, wrong_when_given
from forensic_report.engine.trials import weigh_by_source

DESIGNS = ("population", "population-rivals", "two-writers")
LENGTHS = ((2000, 300), (500, 100))


def folds(path):
    """Each half of the writers, with an engine that has the other half for its population."""
    authors = json.loads(path.read_bytes())["authors"]
    for fold in (0, 1):
        others = {a["id"]: a["known"] + a["questioned"] for a in authors if a["fold"] != fold}
        yield [a for a in authors if a["fold"] == fold], Engine(others)


def opening(texts, words):
    taken = []
    for text in texts:
        if pieces := re.findall(r"\S+\s*", text)[: max(words, 0)]:
            taken.append("".join(pieces))
            words -= len(pieces)
    return taken


def trials(path, design, known_words, questioned_words):
    """Each writer of one half as the suspect, for a text of their own and one of their neighbour's."""
    writers, engine = next(folds(path))
    engine, rows = Engine({}) if design == "two-writers" else engine, []
    for number, suspect in enumerate(writers):
        pair = suspect, writers[number - 1]
        known, rival = (opening(writer["known"], known_words) for writer in pair)
        for writer in pair:
            (text,) = opening([writer["questioned"][writer is suspect]], questioned_words)
            found = engine.compare(known, text, None if design == "population" else [rival])
            printed = found.error_rate.wrong if found.log10_lr else np.nan
            rows.append((found.log10_lr or 0, writer is suspect, found.log10_lr is None, printed))
    return np.array(rows)


def lengths(folder):
    paths = sorted(folder.glob("sets/*.json"))
    for (known, questioned), design in product(LENGTHS, DESIGNS):
        rows = list(get_reusable_executor(2).map(trials, paths, repeat(design), repeat(known), repeat(questioned)))
        values, true, declined, printed = np.concatenate(rows).T
        pooled = weigh_by_source(values, true == 1, np.repeat(range(len(rows)), [len(own) for own in rows]))
        by_set = [wrong_when_given(pooled.only(pooled.source == number)) for number in range(len(rows))]
        print(
            f"{design:18}{known:5} known{questioned:4} questioned  Cllr {cllr(pooled):.3f}"
            f"  declined {np.average(declined, weights=pooled.weight):5.1%}  printed {np.nanmean(printed):5.1%}"
            f"  wrong {wrong_when_given(pooled):5.1%}  by set {np.round(by_set, 2)}  of {len(values)}",
            flush=True,
        )


def disguise(folder):
    """Each writer's own known texts, against their attempt to hide their style and then to imitate a novelist's."""
    found = [
        [engine.compare(writer["known"], text).log10_lr for text in writer["questioned"]]
        for writers, engine in folds(folder / "disguise/disguised.json")
        for writer in writers
    ]
    for attempt, own in zip(("hiding", "imitating"), zip(*found, strict=True), strict=True):
        misled = sum((value or 0) <= -np.log10(3) for value in own)
        print(f"{attempt}: {misled} of {len(own)} given 3 or more for someone else; {own.count(None)} declined")


def main():
    parts = {part.__name__: part for part in (lengths, disguise)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts), metavar="PART", help=", ".join(parts))
    arguments = parser.parse_args()
    for name in arguments.parts:
        parts[name](arguments.trials)


if __name__ == "__main__":
    main()
