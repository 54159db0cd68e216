"""Carry out experiments. Every run has its own seed, so where it runs changes nothing."""

import os
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextvars import copy_context
from time import perf_counter

from core.errors import LabError, require
from core.experiments.agenda import Agenda, Batch
from core.experiments.outcome import Finished, Outcome, with_runs
from core.experiments.plan import Experiment
from core.experiments.pool import process_pool
from core.experiments.runs import Run, failure, run_tasks
from core.progress import listening, report

POOL_START = 0.3  # about how many seconds a pool takes to start
HEARTBEAT = 0.05  # seconds between reports, which are also the chances to cancel
MOST_DEATHS = 4  # in a row, before it is clear that no worker can run
BATCHES_FOR_OTHERS = 64  # kept waiting in an executor whose size is not known

Running = dict[Future[list[Run]], Batch]


def run(experiment: Experiment, executor: Executor | None = None, workers: int = 0) -> Outcome:
    """Run an experiment to its end: on the executor, or on `workers` processes, or on all cores."""
    return completed([Outcome(experiment)], executor, workers)[0]


def completed(
    outcomes: Sequence[Outcome], executor: Executor | None = None, workers: int = 0
) -> tuple[Outcome, ...]:
    """The outcomes with the runs that they lack."""
    return with_runs(outcomes, running(outcomes, executor, workers))


def running(
    outcomes: Sequence[Outcome], executor: Executor | None = None, workers: int = 0
) -> Generator[Finished, None, None]:
    """The runs that the outcomes lack, as they finish. Closing the generator stops the work."""
    for outcome in outcomes:
        outcome.experiment.check()
    agenda = Agenda(outcomes)
    if executor:
        yield from _on_executor(agenda, executor, 2 * workers or BATCHES_FOR_OTHERS)
    else:
        workers = workers or os.cpu_count() or 1
        yield from _here(agenda, may_give_up=workers > 1)
        yield from _on_own_pool(agenda, workers)


class _Interrupted(BaseException):
    """Passes through the guard that turns a learner's exception into a failed run."""


def _here(agenda: Agenda, may_give_up: bool) -> Iterator[Finished]:
    """Work in this process, until it is clear that a pool would pay for its start."""
    last_heard = perf_counter()
    outside = copy_context()  # whose listener is the caller's

    def heartbeat(*_: object) -> None:
        nonlocal last_heard
        if (now := perf_counter()) - last_heard < HEARTBEAT:
            return
        last_heard = now
        try:
            outside.run(report, *agenda.progress())
        except Exception as cancellation:
            raise _Interrupted from cancellation
        is_long = agenda.seconds_left > 3 * POOL_START or now - batch_start > POOL_START
        if may_give_up and is_long and agenda.total - agenda.done > 1:
            raise _Interrupted

    while agenda:
        batch, batch_start = agenda.take(HEARTBEAT / 2), perf_counter()
        try:
            with listening(heartbeat):
                heartbeat()
                runs = run_tasks(batch.splits, batch.tasks)
        except _Interrupted as interruption:
            if interruption.__cause__:
                raise interruption.__cause__ from None
            agenda.put_back(batch)
            return
        yield agenda.record(batch, runs)


def _on_executor(agenda: Agenda, executor: Executor, most: int) -> Iterator[Finished]:
    started: Running = {}
    try:
        yield from _spread(agenda, executor, started, most)
    except BrokenExecutor as error:
        raise LabError(f"The executor stopped working: {error}") from error
    finally:
        for future in started:
            future.cancel()


def _on_own_pool(agenda: Agenda, workers: int) -> Iterator[Finished]:
    """A worker's death breaks the whole pool, so the runs that it held are then tried singly."""
    suspects = deaths = 0
    while agenda:
        started: Running = {}
        try:
            with process_pool(workers) as pool:
                for finished in _spread(agenda, pool, started, 2 * workers, singly=suspects):
                    suspects, deaths = max(0, suspects - 1), 0
                    yield finished
        except BrokenExecutor:
            deaths += 1
            require(deaths < MOST_DEATHS, "The worker processes keep dying. Try one worker.")
            held = sum(len(batch.tasks) for batch in started.values())
            if held == 1:
                suspects = max(0, suspects - 1)
                died = LabError("Its worker process died, perhaps for lack of memory.")
                (batch,) = started.values()
                yield agenda.record(batch, _failed(batch, died))
                continue
            suspects = held
            for batch in reversed(started.values()):
                agenda.put_back(batch)


def _spread(
    agenda: Agenda, executor: Executor, started: Running, most: int, singly: int = 0
) -> Iterator[Finished]:
    """Keep `most` batches going, after the first `singly` runs have each had it to themselves."""
    while agenda or started:
        while agenda and len(started) < (1 if singly > 0 else most):
            batch = agenda.take(0) if singly > 0 else agenda.take()
            try:
                started[executor.submit(run_tasks, batch.splits, batch.tasks)] = batch
            except BrokenExecutor:
                agenda.put_back(batch)
                raise
        for future in wait(started, HEARTBEAT, FIRST_COMPLETED).done:
            if isinstance(error := future.exception(), BrokenExecutor):
                raise error
            batch, singly = started.pop(future), singly - 1
            yield agenda.record(batch, _failed(batch, error) if error else future.result())
        report(*agenda.progress())


def _failed(batch: Batch, error: BaseException) -> list[Run]:
    return [failure(task.place, error) for task in batch.tasks]
