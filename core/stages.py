"""Long work that is made of other long work reports one share done for all of it."""

from contextlib import AbstractContextManager
from contextvars import copy_context

from core.progress import listening, report


def stage(number: int, stages: int, doing: str) -> AbstractContextManager[None]:
    """Inside the block, progress counts as that of one of several equal stages, from 0."""
    outside = copy_context()
    return listening(lambda share, _: outside.run(report, (number + share) / stages, doing))
