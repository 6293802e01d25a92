"""A case of disputed authorship in, a validated expert report out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from forensic_report.bundle.verifying import verify
    from forensic_report.core.errors import InputError
    from forensic_report.engine import Engine
    from forensic_report.findings import Findings
    from forensic_report.intake.checked_case import check
    from forensic_report.jobs.diff import diff
    from forensic_report.jobs.rerun import rerun
    from forensic_report.jobs.run import run

__all__ = ["Engine", "Findings", "InputError", "check", "diff", "rerun", "run", "verify"]
_MODULES = {
    "Engine": "engine",
    "Findings": "findings",
    "InputError": "core.errors",
    "check": "intake.checked_case",
    "run": "jobs.run",
    "verify": "bundle.verifying",
    "rerun": "jobs.rerun",
    "diff": "jobs.diff",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `--help` does not wait for numpy.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
