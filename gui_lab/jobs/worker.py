"""The worker process: it runs one job at a time, and ends as soon as the window does."""

import os
import signal
import sys
import traceback
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from importlib import import_module
from queue import SimpleQueue
from threading import Event as Flag
from threading import RLock, Thread
from time import sleep
from typing import Any, BinaryIO, NoReturn

from core.progress import listening
from gui_lab.jobs.protocol import Event, Failure, Inbox, packed, unpacked

BATCH_SECONDS = 0.02


class Stopped(BaseException):
    """Unwinds a job. It is no Exception, so that a job's own error handling lets it through."""


class Outbox:
    """Gathers snapshots and progress, and sends them in batches, however fast they come."""

    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe
        self._lock = RLock()
        self._items: list[object] = []
        self._progress: tuple[float, str] | None = None
        self._waiting = Flag()

    def add(self, item: object) -> None:
        with self._lock:
            self._items.append(item)
        self._waiting.set()

    def note_progress(self, share_done: float, doing: str) -> None:
        self._progress = (share_done, doing)
        self._waiting.set()

    def send(self, event: Event, value: object = None) -> None:
        with self._lock:
            self._flush()
            self._write(event, value)

    def keep_flushing(self) -> NoReturn:
        try:
            while self._waiting.wait():
                self._waiting.clear()
                self._flush()
                sleep(BATCH_SECONDS)
        except Exception:
            traceback.print_exc()
        os._exit(1)  # the window reports it; going on would lose snapshots silently

    def _flush(self) -> None:
        with self._lock:
            items, progress, self._items, self._progress = self._items, self._progress, [], None
            if items:
                self._write(Event.ITEMS, items)
            if progress:
                self._write(Event.PROGRESS, progress)

    def _write(self, event: Event, value: object) -> None:
        try:
            self._pipe.writelines(packed((event, value)))
            self._pipe.flush()
        except OSError:
            os._exit(0)  # the window has gone


def run(work: Callable[[], Any], stop: Flag, outbox: Outbox) -> object:
    """The job's value. If it is a generator, its items are sent as they come."""

    def on_progress(share_done: float, doing: str) -> None:
        if stop.is_set():
            raise Stopped
        outbox.note_progress(share_done, doing)

    with listening(on_progress):
        outcome = work()
        if not isinstance(outcome, Generator):
            return outcome
        with closing(outcome):
            try:
                while not stop.is_set():
                    outbox.add(next(outcome))
            except StopIteration as end:
                return end.value
    raise Stopped


def serve(job: list[memoryview], stop: Flag, outbox: Outbox) -> None:
    try:
        outbox.send(Event.DONE, run(unpacked(job), stop, outbox))
    except Stopped:
        outbox.send(Event.DONE)
    except Exception as error:
        outbox.send(Event.FAILED, Failure.of(error))


def listen(pipe: BinaryIO, jobs: SimpleQueue[tuple[list[memoryview], Flag]]) -> NoReturn:
    stop, inbox = Flag(), Inbox()
    with suppress(OSError):
        while piece := pipe.read(inbox.wanted):
            if job := inbox.feed(piece):
                stop = Flag()
                jobs.put((job, stop))
            elif job is not None:
                stop.set()
    os._exit(0)  # the pipe closes when the window ends, even if it is killed


def main() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move off the standard streams, which a stray print or a child process could use.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    jobs: SimpleQueue[tuple[list[memoryview], Flag]] = SimpleQueue()
    outbox = Outbox(outgoing)
    Thread(target=listen, args=(incoming, jobs), daemon=True).start()
    Thread(target=outbox.keep_flushing, daemon=True).start()
    for module in sys.argv[1:]:  # loaded now, so that the first job does not wait for them
        import_module(module)
    outbox.send(Event.READY)
    while True:
        serve(*jobs.get(), outbox)


if __name__ == "__main__":
    main()
