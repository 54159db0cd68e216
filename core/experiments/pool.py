"""The default executor: a process for each core, none of which outlives its owner."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from threading import Thread

_THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


@contextmanager
def process_pool(workers: int) -> Iterator[Executor]:
    """Leaving the block ends the workers at once, even in mid-run.

    Each watches a pipe whose other end is held here. It closes as well if this process is killed.
    """
    context = get_context("spawn")
    watched, lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (watched,))
    with _one_thread_each(), watched, pool, lifeline:
        yield pool


@contextmanager
def _one_thread_each() -> Iterator[None]:
    """Workers inherit the limits. numpy reads them on import, before any code of ours runs."""
    before = {name: os.environ[name] for name in _THREAD_LIMITS if name in os.environ}
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    try:
        yield
    finally:
        for name in _THREAD_LIMITS:
            os.environ.pop(name, None)
        os.environ.update(before)


def _start_worker(watched: Connection) -> None:
    def exit_when_closed() -> None:
        wait([watched])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the owner to handle
    Thread(target=exit_when_closed, daemon=True).start()
