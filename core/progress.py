"""Long work says how far it is. Whoever started it may listen, and may cancel by raising."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar, copy_context

Listener = Callable[[float, str], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(share_done: float, doing: str) -> None:
    """Cheap enough to call every millisecond or so: listeners thin the reports themselves."""
    if listener := _listener.get():
        listener(share_done, doing)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Hear the reports made inside the block. None silences a step that is part of larger work."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def stage(number: int, stages: int, doing: str) -> AbstractContextManager[None]:
    """Inside the block, progress counts as that of one of several equal stages, from 0."""
    outside = copy_context()
    return listening(lambda share, _: outside.run(report, (number + share) / stages, doing))
