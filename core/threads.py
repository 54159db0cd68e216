"""Many small matrix products are best made on one thread each.

The library's own threads wait for one another at every product, which is very slow on a busy
machine. Threads that each take a block of the work need not wait.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

_controller = cache(ThreadpoolController)


@contextmanager
def one_thread_per_product() -> Iterator[int]:
    """Gives the count of threads that the library was allowed, for the caller to use instead."""
    with _controller().limit(limits=1, user_api="blas") as limits:
        yield limits.get_original_num_threads()["blas"] or 1


def in_threads(work: Callable[[T], R], parts: Sequence[T], threads: int) -> Iterator[R]:
    """Like `map`, and only a few results ahead of whoever takes them."""
    if min(threads, len(parts)) < 2:
        yield from map(work, parts)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        started = deque(pool.submit(work, part) for part in parts[:threads])
        for part in parts[threads:]:
            started.append(pool.submit(work, part))
            yield started.popleft().result()
        yield from (future.result() for future in started)
