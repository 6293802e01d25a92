"""Long work, each piece in a process of its own: it can be cancelled, and it outlives the server."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from forensic_report.core.digests import sha256

_CANCELLED = "Cancelled. The run stays in the log."


@dataclass(frozen=True)
class JobState:
    running: bool
    steps: list[str]


class Jobs:
    """One job at a time for each case or received bundle."""

    def __init__(self, root: Path, logs: Path) -> None:
        self._root, self._logs = root, logs
        self._processes: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, key: str, task: str, **arguments: Any) -> None:
        if self.state(key).running:
            return
        order = json.dumps({"task": task, "root": self._root, **arguments}, default=str)
        # -P keeps a Python file among the cases from being imported in place of a library.
        command = [sys.executable, "-P", "-X", "utf8", "-m", "forensic_report.web.worker", order]
        self._log(key).unlink(missing_ok=True)
        with self._log(key).open("ab") as log:
            self._processes[key] = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def cancel(self, key: str) -> None:
        if self.state(key).running:
            self._processes[key].terminate()
            self._processes[key].wait()
            with self._log(key).open("ab") as log:
                log.write(f"\n{_CANCELLED}\n".encode())

    def state(self, key: str) -> JobState:
        running = key in self._processes and self._processes[key].poll() is None
        log = self._log(key)
        text = log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""
        # A helper process that was just starting may complain after its job has gone.
        return JobState(running, "".join(text.partition(_CANCELLED)[:2]).splitlines())

    def _log(self, key: str) -> Path:
        return self._logs / f"{sha256(key.encode())}.txt"
