"""Time every interface on invented cases, and print ratios measured in this one run.

python benchmarks/speed.py [--federalist FOLDER] [--lambdag PYTHON] [--only NAME ...]

FOLDER holds no-55.yaml and its exhibits. PYTHON is an interpreter that has the lambdag package.
Memory is the peak of the command's processes together. Runs on Linux.
"""

import argparse
import json
import os
import pickle
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from invented import Writer

import forensic_report
from forensic_report.bundle.run_log import read_history
from forensic_report.report.document import compose
from forensic_report.web.app import create_app

COMMAND = [sys.executable, "-m", "forensic_report"]
LAYOUT_ALONE = """
import pickle, sys
from forensic_report.report.pdf import to_pdf
to_pdf(pickle.load(open(sys.argv[1], "rb")), str)
"""
LAMBDAG = """
import json, sys, time
from lambdag import LambdaGMethod
known, questioned, population = json.load(open(sys.argv[1]))
method = LambdaGMethod("tokens", 10, "kneser_ney", True, True, 30, random_seed=0)
began = time.perf_counter()
method.lambdag([(" ".join(known), "A", questioned, "Q")], population)
print(time.perf_counter() - began)
"""
# Questioned words, each known writer's documents of 500 words, and the population's writers.
SIZES = {
    "small": (300, 6, 0),
    "usual": (600, 20, 0),
    "questioned x10": (6_000, 20, 0),
    "known x10": (600, 200, 0),
    "usual, population": (600, 20, 10),
    "population x10": (600, 20, 100),
}


def timed(*command):
    """Seconds and peak megabytes."""
    began, peak = time.perf_counter(), 0
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        with suppress(subprocess.TimeoutExpired):
            if process.wait(0.005 if time.perf_counter() - began < 1 else 0.1):
                sys.exit(f"Failed: {command}")
            return time.perf_counter() - began, peak / 1e6
        peak = max(peak, memory(process.pid))


def memory(process_id):
    with suppress(OSError):
        own = int(Path(f"/proc/{process_id}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        children = " ".join(path.read_text() for path in Path(f"/proc/{process_id}/task").glob("*/children"))
        return own + sum(map(memory, children.split()))
    return 0


def seconds(function, repeats=1):
    def once():
        began = time.perf_counter()
        function()
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(repeats))


def make_case(folder, questioned, documents, writers):
    first = Writer("A")
    texts = {"q/q.txt": first.text(questioned)}
    for name, writer in [("A", first), *([] if writers else [("B", Writer("B"))])]:
        texts |= {f"{name}/{number:03}.txt": writer.text(500) for number in range(documents)}
    for number, writer in enumerate(map(Writer, range(writers))):
        texts |= {f"people/{number}/{part}.txt": writer.text(1_000) for part in range(5)}
    known = "{A: A}\npopulation: people" if writers else "{A: A, B: B}"
    for name, text in (texts | {"case.yaml": f"title: Timing\nquestioned: q\nknown: {known}\n"}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder / "case.yaml"


def report(what, ratio, target=""):
    print(f"{what:66}{ratio:9.2f}  {target}", flush=True)


def start_up(scratch, options):
    baseline = seconds(lambda: timed(sys.executable, "-c", "import scipy.stats"), 5)
    demo = statistics.median(timed(*COMMAND, "demo", "--out", scratch / f"demo-{n}")[0] for n in range(3))
    for arguments in (["--help"], ["verify", scratch / "demo-0"]):
        taken = seconds(lambda arguments=arguments: timed(*COMMAND, *arguments), 5)
        report(f"{arguments[0]} / import scipy.stats ({taken:.2f} s)", taken / baseline, "under 0.5")
    for arguments in (["selfcheck"], ["init", scratch / "new"], ["schema", "case"]):
        report(f"{arguments[0]} / import scipy.stats", timed(*COMMAND, *arguments)[0] / baseline)
    text = scratch / "demo-0/data/case/questioned/confession.txt"
    report(
        "redraw / import scipy.stats",
        timed(*COMMAND, "redraw", text, "--habit", "nouns", "--out", scratch / "r")[0] / baseline,
    )
    findings = forensic_report.Findings.load(scratch / "demo-0/findings.json")
    records = {"findings": findings, "findings_sha256": "0" * 64, "history": read_history(b"")}
    (scratch / "page").write_bytes(pickle.dumps(compose("jurisdictions/ew-criminal/report.html", records, {})))
    layout = seconds(lambda: timed(sys.executable, "-c", LAYOUT_ALONE, scratch / "page"), 3)
    report(f"demo / WeasyPrint alone on its HTML ({demo:.1f} s)", demo / layout, "at most 2")


def growth(scratch, options):
    columns = [
        "check",
        "run",
        "run again",
        "verify",
        "rerun",
        "diff",
        "check()",
        "run()",
        "texts",
        "text",
        "court",
        "runs",
    ]
    print(f"\n{'seconds':18}" + "".join(f"{column:>10}" for column in [*columns, "run MB"]))
    times = {}
    for name, size in SIZES.items():
        folder = scratch / "cases" / name.replace(" ", "-").replace(",", "")
        case, out = make_case(folder, *size), scratch / name
        checking, (running, peak) = timed(*COMMAND, "check", case)[0], timed(*COMMAND, "run", case, "--out", out / "1")
        opening = " ".join((folder / "q/q.txt").read_text().split()[:12])
        case.write_text(
            case.read_text().replace(
                "questioned: q", f"questioned: {{path: q, exclude: {{text: {json.dumps(opening)}, reason: R}}}}"
            )
        )
        row = [
            checking,
            running,
            timed(*COMMAND, "run", case, "--out", out / "2")[0],
            timed(*COMMAND, "verify", out / "1")[0],
        ]
        row += [
            timed(*COMMAND, "rerun", out / "1", "--out", out / "3")[0],
            timed(*COMMAND, "diff", out / "1", out / "2")[0],
        ]
        row += [seconds(lambda case=case: forensic_report.check(case))]
        row += [seconds(lambda case=case, out=out: forensic_report.run(case, out / "4"))]
        client = create_app(scratch / "cases", "t").test_client()
        for page in ("?", "texts/0?file=q/q.txt&", "court?", "runs?"):
            began = time.perf_counter()
            assert client.get(f"/cases/{folder.name}/{page}token=t", base_url="http://127.0.0.1:1").status_code == 200
            row.append(time.perf_counter() - began)
        times[name] = row
        print(f"{name:18}" + "".join(f"{value:10.2f}" for value in row) + f"{peak:10.0f}", flush=True)
    for large, usual in (("questioned x10", "usual"), ("known x10", "usual"), ("population x10", "usual, population")):
        ratio, column = max((a / b, column) for a, b, column in zip(times[large], times[usual], columns, strict=True))
        report(f"{large} / {usual}: run", times[large][1] / times[usual][1], "at most 12")
        report(f"{large} / {usual}: the worst, {column}", ratio, "at most 12")
    report(
        "100 writers: first run / second run after an edit",
        times["population x10"][1] / times["population x10"][2],
        "5 or more",
    )


def lambdag_seconds(scratch, options, *texts):
    (scratch / "texts.json").write_text(json.dumps(texts))
    return float(subprocess.check_output([options.lambdag, "-c", LAMBDAG, scratch / "texts.json"]).split()[-1])


def engine(scratch, options):
    population = {
        str(number): [writer.text(500) for _ in range(6)] for number, writer in enumerate(map(Writer, range(40)))
    }
    cases = [([writer.text(500) for _ in range(4)], writer.text(300)) for writer in map(Writer, range(100, 122))]
    ours = forensic_report.Engine(population)
    first, *later = (seconds(lambda case=case: ours.compare(*case)) for case in cases)
    print(f"\nEngine.compare: {first:.2f} s at first, with calibration; then {1000 * statistics.median(later):.1f} ms")
    again = statistics.median(seconds(lambda case=case: ours.compare(*case)) for case in cases)
    print(f"On texts that are already encoded: {1000 * again:.1f} ms")
    if options.lambdag:
        theirs = lambdag_seconds(scratch, options, *cases[-1], population)
        report(
            f"lambdag / Engine.compare on unseen texts (lambdag {theirs:.1f} s)",
            theirs / statistics.median(later),
            "100 or more",
        )


def federalist(scratch, options):
    if not options.federalist:
        return
    folder = shutil.copytree(options.federalist, scratch / "federalist", copy_function=shutil.copyfile)
    folder.chmod(0o700)
    taken, peak = timed(*COMMAND, "run", folder / "no-55.yaml", "--out", scratch / "55")
    again = timed(*COMMAND, "run", folder / "no-55.yaml", "--out", scratch / "55-again")[0]
    print(f"\nNo. 55: {taken:.1f} s and {peak:.0f} MB; {again:.1f} s when run again")
    if options.lambdag:
        madison, hamilton = (
            [p.read_text() for p in sorted(folder.glob(f"exhibits/{n}/*"))] for n in ("madison", "hamilton")
        )
        theirs = lambdag_seconds(
            scratch, options, madison, (folder / "exhibits/disputed/55.txt").read_text(), {"H": hamilton}
        )
        report(f"lambdag's one score / our whole report (lambdag {theirs:.0f} s)", theirs / taken, "20 or more")


def main():
    parts = {part.__name__: part for part in (start_up, growth, engine, federalist)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--federalist", type=Path)
    parser.add_argument("--lambdag")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FORENSIC_REPORT_CACHE"] = str(Path(scratch, "cache"))
        for name in options.only:
            parts[name](Path(scratch), options)


if __name__ == "__main__":
    main()
