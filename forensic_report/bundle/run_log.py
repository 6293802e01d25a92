"""The log of every run made in a case's folder. Each line holds the digest of the line before it."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_state_path

from forensic_report.core.digests import sha256
from forensic_report.findings import Conclusion
from forensic_report.findings.runs import EarlierRun, RunHistory
from forensic_report.intake.checked_case import CheckedCase
from forensic_report.intake.readers.store import WORKING_FOLDER

LOG_IN_BUNDLE = "data/runs.jsonl"


def working_folder(case: Path) -> Path | None:
    """Our folder beside a case file, unless the case's own is read-only."""
    folder = case.resolve().parent
    return folder / WORKING_FOLDER if os.access(folder, os.W_OK) and folder.stat().st_mode & 0o222 else None


def log_for_case(case: Path) -> "RunLog":
    """One log serves a whole folder, so that a copy of the case file under another name is no way round it."""
    working = working_folder(case)
    return RunLog(working / "runs.jsonl") if working else private_log(os.fsencode(case.resolve().parent))


def private_log(key: bytes, beginning: bytes = b"", folder: Path | None = None) -> "RunLog":
    """For a case in a read-only folder, and for changed re-runs of a bundle."""
    return RunLog((folder or user_state_path("forensic-report")) / f"{sha256(key)}.jsonl", beginning)


class RunLog:
    def __init__(self, path: Path, beginning: bytes = b"") -> None:
        self._path, self._beginning = path, beginning

    @contextmanager
    def recording(self, checked: CheckedCase) -> Iterator["Run"]:
        """A run is logged before any figure is computed, so that one which is killed still shows."""
        case = checked.case_file
        log = self._append(
            event="started", case_file=case.path.name, inputs=checked.inputs_sha256, settings=case.case.settings()
        )
        run = Run(self, log)
        yield run
        self._append(event="finished", run=run.number)

    def _append(self, **entry: Any) -> bytes:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self._path.with_suffix(".lock")), self._path.open("a+b") as file:
            file.seek(0)
            kept = file.read()
            log = kept or self._beginning
            log += b"\n" * (log[-1:] not in (b"", b"\n"))
            entry |= {
                "time": datetime.now(UTC).isoformat(timespec="seconds"),
                "previous": sha256(_lines(log)[-1] if log else b""),
            }
            log += json.dumps(entry).encode() + b"\n"
            file.write(log[len(kept) :])
            file.flush()
            os.fsync(file.fileno())
            return log


class Run:
    """`log` is the log up to and including this run's start. A run goes by the number of that line."""

    def __init__(self, run_log: RunLog, log: bytes) -> None:
        self._run_log, self.log, self.number = run_log, log, len(_lines(log))

    def concluded(self, conclusions: list[Conclusion]) -> None:
        brief = [conclusion.model_dump(include={"questioned", "supports", "log10_lr"}) for conclusion in conclusions]
        self._run_log._append(event="concluded", run=self.number, conclusions=brief)


def read_history(log: bytes) -> RunHistory:
    """The runs before the last line's, and any line at which the chain is broken."""
    runs, breaks, previous = dict[int, dict[str, Any]](), [], b""
    for number, line in enumerate(lines := _lines(log), start=1):
        try:
            entry = json.loads(line)
            if entry["previous"] != sha256(previous):
                breaks.append(number)
            if entry["event"] == "started":
                changed = {key: entry[key] for key in ("time", "case_file", "inputs", "settings")}
            else:
                changed = {"finished": True} if entry["event"] == "finished" else {"conclusions": entry["conclusions"]}
            key = entry.get("run", number)
            runs[key] = EarlierRun.model_validate(runs.get(key, {}) | changed).model_dump()
        except (ValueError, KeyError, TypeError, RecursionError):
            breaks.append(number)
        previous = line
    earlier = [EarlierRun(**run) for number, run in runs.items() if number != len(lines)]
    return RunHistory(earlier=earlier, broken_at=sorted(set(breaks)))


def _lines(log: bytes) -> list[bytes]:
    return log.removesuffix(b"\n").split(b"\n") if log else []
