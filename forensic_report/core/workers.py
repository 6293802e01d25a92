"""One worker process, for work that can go on beside the main one's.

loky is used because multiprocessing would re-run a caller's script that has no main guard.
"""

import atexit
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from threading import Thread
from typing import Any, TypeVar

Result = TypeVar("Result")
# Our matrices are small: a second thread only spins, and takes a core from the other process.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


def submit(function: Callable[..., Result], *arguments: Any) -> Future[Result]:
    """Calls are made one at a time, in order. The function and its arguments must pickle."""
    try:
        return _worker(os.getpid())[0].submit(function, *arguments)
    except BrokenExecutor:
        _worker.cache_clear()
        return _worker(os.getpid())[0].submit(function, *arguments)


def start() -> None:
    """The worker begins by loading the chart library, which takes as long as a small case's analysis."""
    _worker(os.getpid())


@cache
def _worker(process_id: int) -> tuple[Executor, object]:
    """The executor, and our end of a pipe whose closing ends its worker."""
    from multiprocessing import Pipe, current_process

    from loky import ProcessPoolExecutor  # type: ignore[import-untyped]

    if current_process().daemon:  # Such as one of a multiprocessing.Pool, which may not have children.
        return ThreadPoolExecutor(1), None
    theirs, ours = Pipe(duplex=False)
    # A safe path keeps a Python file among the exhibits from being imported in place of a library.
    with _environment(ONE_THREAD | {"PYTHONSAFEPATH": "1"}):
        executor = ProcessPoolExecutor(1, initializer=_prepare, initargs=(theirs,))
        executor.submit(int)  # The first call is what starts the process.
    atexit.register(_worker.cache_clear)  # loky complains if an executor outlasts its own modules.
    return executor, ours


@contextmanager
def _environment(defaults: dict[str, str]) -> Iterator[None]:
    """loky's own `env` does not reach the processes that track its semaphores."""
    added = {name: value for name, value in defaults.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]


def _prepare(parent: Any) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            parent.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()
    import_module("forensic_report.report.document")
