"""One helper process, for work that can go on beside the main one's.

multiprocessing would re-run a caller's script, and its workers outlive a killed parent. This one is a plain
subprocess that ends when its pipe closes.
"""

import atexit
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

Result = TypeVar("Result")
# Our matrices are small: a second thread only spins, and takes a core from the other process.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


def submit(function: Callable[..., Result], *arguments: Any) -> Future[Result]:
    """Calls are made one at a time, in order. The function and its arguments must pickle."""
    return _queue(os.getpid()).submit(_call, function, arguments)


def start() -> None:
    """The helper begins by loading the chart library, which takes as long as a small case's analysis."""
    _helper(os.getpid())


@cache
def _queue(process_id: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1)


@cache
def _helper(process_id: int) -> subprocess.Popen[bytes]:
    code = f"import sys; sys.path[:] = {[path for path in sys.path if path]!r}; import {__name__} as m; m.serve()"
    helper = subprocess.Popen(
        [sys.executable, "-P", "-c", code],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=ONE_THREAD | dict(os.environ),
    )
    atexit.register(_stop, helper)
    return helper


def _stop(helper: subprocess.Popen[bytes]) -> None:
    with helper:
        helper.kill()


def _call(function: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    if _helper(os.getpid()).poll() is not None:
        _helper.cache_clear()
    helper = _helper(os.getpid())
    assert helper.stdin and helper.stdout
    helper.stdin.write(pickle.dumps((function, arguments)))
    helper.stdin.flush()
    result, error = pickle.load(helper.stdout)
    if error:
        raise error
    return result


def serve() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        import_module("forensic_report.report.document")
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            outcome: tuple[Any, Exception | None]
            try:
                outcome = function(*arguments), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                outcome = None, error
            answers.write(pickle.dumps(outcome))
            answers.flush()
    except (EOFError, BrokenPipeError, KeyboardInterrupt):
        os._exit(0)
