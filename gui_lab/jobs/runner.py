"""Runs jobs in worker processes, so that the window never waits for one."""

import os
import sys
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer, Signal

from gui_lab.jobs.protocol import CHUNK, STOP, Event, Failure, Inbox, packed, unpacked

MOST_WORKERS = 4
PATIENCE_MS = 200  # a worker that ignores Stop for this long is replaced
SPARE_WORKER_MS = 30_000
PRELOADED = ["numpy.random", "core.evaluation.result", "core.sources"]
WORKER_DIED = Failure("The worker process ended unexpectedly, perhaps out of memory. Try again.")


def ignore(*_: object) -> None:
    """The handler for events that nobody needs."""


@dataclass(frozen=True)
class Job:
    """`work` must be picklable: a module-level function, or a `partial` of one, free of Qt.

    If it is a generator, `on_items` gets what it yields, in batches, and `on_done` what it returns.
    """

    key: str
    work: Callable[[], Any]
    on_done: Callable[[Any], None]
    on_failed: Callable[[Failure], None]
    on_items: Callable[[list[Any]], None] = ignore
    on_progress: Callable[[float, str], None] = ignore


class Worker(QObject):
    """The window's end of one worker process."""

    freed = Signal()
    ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.job: Job | None = None
        self.is_idle = self.has_started = self._is_killed = False
        self._inbox = Inbox()
        self._unsent: deque[memoryview] = deque()
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self.process = QProcess(self)
        self._patience.timeout.connect(self._kill)
        self.process.readyReadStandardOutput.connect(self._receive)
        self.process.bytesWritten.connect(self._write_more)
        self.process.finished.connect(self.ended)
        self.process.errorOccurred.connect(self._on_error)

    def start(self) -> None:
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONPATH", os.pathsep.join(filter(None, sys.path)))
        self.process.setProcessEnvironment(environment)
        self.process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        # -P keeps Python files that lie in the user's folder from being imported.
        self.process.start(sys.executable, ["-P", "-m", "gui_lab.jobs.worker", *PRELOADED])

    def take(self, job: Job) -> None:
        self._send(packed(job.work))
        self.job, self.is_idle = job, False

    def drop_job(self) -> None:
        self.job = None
        self._send([STOP])
        self._patience.start()

    def retire(self) -> None:
        self.process.blockSignals(True)
        self.process.kill()
        self.process.waitForFinished()
        self.deleteLater()

    def _kill(self) -> None:
        self._is_killed = True
        self.process.kill()

    def _on_error(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.ended.emit()

    def _send(self, pieces: list[memoryview]) -> None:
        self._unsent += (
            piece[at : at + CHUNK] for piece in pieces for at in range(0, len(piece), CHUNK)
        )
        self._write_more()

    def _write_more(self) -> None:
        while self._unsent and self.process.bytesToWrite() < CHUNK:
            self.process.write(self._unsent.popleft().tobytes())

    def _receive(self) -> None:
        while piece := self.process.read(self._inbox.wanted).data():
            if message := self._inbox.feed(piece):
                # The rest waits its turn, so that it is read even if a handler fails.
                QTimer.singleShot(0, self, self._receive)
                self._deliver(*unpacked(message))
                return

    def _deliver(self, event: Event, value: Any) -> None:
        job = self.job
        # A worker that has just been killed may still have a last word in the pipe.
        if event not in (Event.ITEMS, Event.PROGRESS) and not self._is_killed:
            self.job, self.is_idle, self.has_started = None, True, True
            self._patience.stop()
            self.freed.emit()
        if job is None:
            return
        match event:
            case Event.ITEMS:
                job.on_items(value)
            case Event.PROGRESS:
                job.on_progress(*value)
            case Event.DONE:
                job.on_done(value)
            case Event.FAILED:
                job.on_failed(value)


class Runner(QObject):
    """A job supersedes the one with its key, and a superseded or cancelled job never delivers."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workers: list[Worker] = []
        self._waiting: dict[str, Job] = {}
        self._tidying = QTimer(self, singleShot=True, interval=SPARE_WORKER_MS)
        self._tidying.timeout.connect(self._retire_spares)

    def start(self, job: Job) -> None:
        self.cancel(job.key)
        self._waiting[job.key] = job
        self._dispatch()

    def cancel(self, key: str) -> None:
        self._waiting.pop(key, None)
        for worker in self.workers:
            if worker.job and worker.job.key == key:
                worker.drop_job()

    @property
    def keys(self) -> list[str]:
        """The keys of the jobs that are running or waiting."""
        return [*self._waiting, *(worker.job.key for worker in self.workers if worker.job)]

    def warm_up(self) -> None:
        if not self.workers:
            self._hire()

    def shut_down(self) -> None:
        self._waiting.clear()
        while self.workers:
            self.workers.pop().retire()

    def _hire(self) -> None:
        worker = Worker(self)
        worker.freed.connect(self._dispatch)
        worker.ended.connect(self._bury)
        self.workers.append(worker)
        worker.start()

    def _dispatch(self) -> None:
        for worker in self.workers:
            if worker.is_idle and self._waiting:
                worker.take(self._waiting.pop(next(iter(self._waiting))))
        # A worker that is starting or stopping will be free sooner than a new one.
        soon_free = sum(worker.job is None for worker in self.workers)
        if len(self._waiting) > soon_free and len(self.workers) < MOST_WORKERS:
            self._hire()
        self._tidying.start()

    def _bury(self) -> None:
        worker = self.sender()
        if not isinstance(worker, Worker) or worker not in self.workers:
            return
        self.workers.remove(worker)
        worker.deleteLater()
        lost, worker.job = [worker.job] if worker.job else [], None
        if worker.has_started:
            self.warm_up()
            self._dispatch()
        else:  # another would fail in the same way
            lost, self._waiting = list(self._waiting.values()), {}
        for job in lost:
            job.on_failed(WORKER_DIED)

    def _retire_spares(self) -> None:
        for worker in [worker for worker in self.workers if worker.is_idle][1:]:
            self.workers.remove(worker)
            worker.retire()
