"""The default executor: a process for each core, none of which outlives its owner."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from threading import Thread

_THREAD_LIMITS = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM")
_FOR_CHILDREN = {
    **{f"{library}_THREADS": "1" for library in _THREAD_LIMITS},
    # Python tidies up after an owner that was killed, and need not say so.
    "PYTHONWARNINGS": "ignore:resource_tracker",
}


@contextmanager
def process_pool(workers: int) -> Iterator[Executor]:
    """Leaving the block ends the workers at once, even in mid-run.

    Each watches a pipe whose other end is held here. It closes as well if this process is killed.
    """
    context = get_context("spawn")
    watched, lifeline = context.Pipe(duplex=False)
    with _child_environment(), watched:
        pool = ProcessPoolExecutor(workers, context, _start_worker, (watched,))
        with pool, lifeline:
            yield pool


@contextmanager
def _child_environment() -> Iterator[None]:
    """numpy reads its thread limits on import, before any code of ours runs in a worker."""
    before = {name: os.environ[name] for name in _FOR_CHILDREN if name in os.environ}
    os.environ.update(_FOR_CHILDREN)
    try:
        yield
    finally:
        for name in _FOR_CHILDREN:
            os.environ.pop(name, None)
        os.environ.update(before)


def _start_worker(watched: Connection) -> None:
    def exit_when_closed() -> None:
        wait([watched])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the owner to handle
    Thread(target=exit_when_closed, daemon=True).start()
