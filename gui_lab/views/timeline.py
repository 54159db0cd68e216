"""The snapshots of a run, and which of them is on screen."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

T = TypeVar("T")

FRAME_MS = 30
WHOLE_RUN_SECONDS = 5.0  # most runs take under a second, so playing spreads one over this long
SLOWEST_PACE = 1.5  # snapshots a second


class Timeline(QObject, Generic[T]):
    moved = Signal()  # another snapshot is on screen; while playing, at most once a frame
    changed = Signal()  # anything else that the playback bar shows

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.snapshots: list[T] = []
        self.position = 0
        self.speed = 1.0
        self.weight: Callable[[T], float] = lambda _: 1.0  # how long a snapshot stays on screen
        self.is_growing = False  # more snapshots are on their way
        self._owed = 0.0  # how far playing has got towards the next snapshot
        self._last_frame = 0.0
        self._follows_end = False
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._advance)

    @property
    def current(self) -> T | None:
        return self.snapshots[self.position] if self.snapshots else None

    @property
    def is_playing(self) -> bool:
        return self._frames.isActive()

    @property
    def is_at_last(self) -> bool:
        return self.position >= len(self.snapshots) - 1

    def reset(self, snapshots: Sequence[T] = (), position: int = -1) -> None:
        """Start afresh, paused, by default on the last snapshot."""
        self.snapshots, self.is_growing = list(snapshots), False
        self.position = position % len(snapshots) if snapshots else 0
        self.pause()
        if snapshots:
            self.moved.emit()

    def extend(self, snapshots: Sequence[T]) -> None:
        was_empty = not self.snapshots
        self.snapshots += snapshots
        if was_empty and snapshots:
            self.moved.emit()
        if was_empty or not self.is_playing:  # else the next frame tells
            self.changed.emit()

    def set_growing(self, is_growing: bool) -> None:
        self.is_growing = is_growing
        if self._follows_end:
            self._advance()
        self.changed.emit()

    def play(self) -> None:
        if self.is_at_last and not self.is_growing:
            self._show(0)
        self._owed, self._last_frame, self._follows_end = 0.0, monotonic(), False
        self._frames.start()
        self.changed.emit()

    def pause(self) -> None:
        self._frames.stop()
        self._follows_end = False
        self.changed.emit()

    def go_to(self, position: int) -> None:
        self._frames.stop()
        self._show(position)
        self.pause()

    def step(self, steps: int = 1) -> None:
        self.go_to(self.position + steps)

    def skip_to_end(self) -> None:
        """While the run goes on, this keeps showing its newest snapshot."""
        self.go_to(len(self.snapshots) - 1)
        if self.is_growing:
            self.play()
            self._follows_end = True

    def _advance(self) -> None:
        now, weights = monotonic(), [self.weight(snapshot) for snapshot in self.snapshots]
        pace = max(SLOWEST_PACE, sum(weights) / WHOLE_RUN_SECONDS) * self.speed
        self._owed += (now - self._last_frame) * pace
        self._last_frame = now
        position, last = self.position, len(weights) - 1
        while position < last and (self._follows_end or self._owed >= weights[position]):
            self._owed -= weights[position]
            position += 1
        self._owed = 0.0 if position >= last else self._owed  # waiting for the worker earns nothing
        self._show(position)
        if self.is_at_last and not self.is_growing:
            self._frames.stop()
            self._follows_end = False
        self.changed.emit()

    def _show(self, position: int) -> None:
        position = max(0, min(position, len(self.snapshots) - 1))
        if position != self.position:
            self.position = position
            self.moved.emit()
