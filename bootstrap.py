"""Set up a checkout, then use it. Needs only Python 3.11 or later.

python3 bootstrap.py demo [DIR]    write the demo report
python3 bootstrap.py test [ARGS]   run the tests
"""

import hashlib
import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What WeasyPrint needs from each package manager.
PANGO = {
    "apt-get": "install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "dnf": "install -y pango",
    "pacman": "-S --needed --noconfirm pango",
    "apk": "add pango",
    "brew": "install pango",
}
# Imports WeasyPrint and asks for its optional font subsetter, without which it is much slower.
PANGO_WORKS = "import sys, weasyprint.text.ffi as f; sys.exit(not f.harfbuzz_subset)"


def call(*command: str | Path) -> None:
    if status := subprocess.call(command):
        sys.exit(status)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def install_system_packages(manager: str, arguments: str) -> None:
    print(f"Running: {manager} {arguments}", flush=True)
    sudo = ["sudo"] if manager != "brew" and os.name == "posix" and os.geteuid() != 0 else []
    if manager == "apt-get":
        call(*sudo, manager, "update")
    call(*sudo, manager, *arguments.split())


def install_python_packages(lock: Path) -> None:
    stamp = VENV / f"{lock.name}.installed"
    wanted = hashlib.sha256(bytes(ROOT) + lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing {lock.name} into {VENV}", flush=True)
    if not (PYTHON.exists() and succeeds(PYTHON, "-m", "pip", "--version")):
        if not succeeds(sys.executable, "-m", "ensurepip", "--version") and shutil.which("apt-get"):
            install_system_packages("apt-get", f"install -y python3.{sys.version_info.minor}-venv")
        call(sys.executable, "-m", "venv", VENV)
    call(PYTHON, "-m", "pip", "install", "--quiet", "--requirement", lock)
    call(PYTHON, "-m", "pip", "install", "--quiet", "--no-deps", "--editable", ROOT)
    stamp.write_text(wanted)


def install_pango() -> None:
    if succeeds(PYTHON, "-c", PANGO_WORKS):
        return
    if manager := next(filter(shutil.which, PANGO), None):
        install_system_packages(manager, PANGO[manager])


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything checks the version)
        sys.exit("forensic-report needs Python 3.11 or later.")
    task, *arguments = sys.argv[1:] or [""]
    if task not in ("demo", "test"):
        sys.exit(__doc__)
    install_python_packages(ROOT / ("requirements-dev.lock" if task == "test" else "requirements.lock"))
    install_pango()
    call(PYTHON, "-m", "forensic_report", "model")
    if task == "test":
        os.chdir(ROOT)
        call(PYTHON, "-m", "pytest", "--numprocesses", "2", "--dist", "loadfile", *arguments)
    else:
        names = ("demo-report" if number == 1 else f"demo-report-{number}" for number in count(1))
        out = arguments[0] if arguments else next(name for name in names if not Path(name).exists())
        call(PYTHON, "-m", "forensic_report", "demo", "--out", out)


if __name__ == "__main__":
    main()
