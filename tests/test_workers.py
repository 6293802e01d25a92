"""The worker process, as a caller's script meets it."""

import os
import subprocess
import sys
from concurrent.futures import BrokenExecutor

import pytest

from forensic_report.core import workers

PRELUDE = "import os\nfrom forensic_report.core import workers\n"


def script(folder, code):
    (folder / "script.py").write_text(PRELUDE + code)
    return [sys.executable, "-P", "script.py"]


def test_a_script_with_no_main_guard_runs_once_and_no_file_beside_it_is_imported(tmp_path):
    for name in ("loky", "pickle", "signal"):
        (tmp_path / f"{name}.py").write_text("print('imported')")
    command = script(tmp_path, "print('began')\nprint(workers.submit(os.getpid).result() != os.getpid())")
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.stdout.split(), done.stderr) == (["began", "True"], "")


def test_a_busy_worker_ends_with_a_killed_parent(tmp_path):
    code = "import time\nworkers.submit(int).result()\nbusy = workers.submit(time.sleep, 90)\ntime.sleep(0.5)\n"
    command = script(tmp_path, code + "print('ready', flush=True)\nbusy.result()")
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        assert parent.stdout.readline().strip() == b"ready"
        parent.kill()
        # The worker shares this pipe, which stays open for as long as it lives.
        assert parent.communicate(timeout=30)[0] == b""


def test_a_worker_that_died_is_replaced():
    with pytest.raises(BrokenExecutor):
        workers.submit(os._exit, 1).result()
    assert workers.submit(abs, -2).result() == 2


def test_work_is_still_done_in_a_process_that_may_not_have_children(tmp_path):
    code = """import multiprocessing
def work():
    return workers.submit(abs, -2).result()
if __name__ == "__main__":
    with multiprocessing.Pool(1) as pool:
        print(pool.apply(work))
"""
    assert subprocess.check_output(script(tmp_path, code), cwd=tmp_path, text=True, timeout=120).strip() == "2"
