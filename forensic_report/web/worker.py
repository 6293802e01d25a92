"""The process that does one job for the workbench. What it prints is the job's progress."""

import json
import signal
import sys
from functools import partial
from pathlib import Path

from forensic_report.core.errors import InputError
from forensic_report.intake.readers.store import WORKING_FOLDER
from forensic_report.jobs.rerun import rerun
from forensic_report.jobs.run import run


def main() -> None:
    # Exiting, rather than being killed, clears away any half-written folder.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    order, progress = json.loads(sys.argv[1]), partial(print, flush=True)
    root = Path(order["root"])
    try:
        if order["task"] == "run":
            run(order["case"], order["out"], progress, within=root)
        else:
            rerun(order["bundle"], order["out"], order["settings"], progress=progress, logs=root / WORKING_FOLDER)
    except InputError as error:
        sys.exit(f"Error: {error}")
    progress("Finished.")


if __name__ == "__main__":
    main()
