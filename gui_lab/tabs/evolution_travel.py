"""Moves through an evolution's history, which is thinned as it grows and replayed on demand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from core.evolution.history import Archivist, last_populated, place_at
from core.evolution.snapshots import Moment
from gui_lab.views.timeline import Timeline

Replay = Callable[[Moment, int, Callable[[Moment], None]], None]  # from, to, and who gets it
LINGER = 25  # an improvement stays on screen for as long as this many other generations
REST_MS = 150  # on one moment, after which its own population is fetched


class Travel(QObject):
    def __init__(self, timeline: Timeline[Moment], replay: Replay) -> None:
        super().__init__(timeline)
        self._timeline, self._replay, self._archivist = timeline, replay, Archivist()
        self._asked_at: Moment | None = None
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._fetch_population)
        timeline.weight = lambda moment: LINGER if moment.is_improvement else 1
        timeline.moved.connect(self._note_move)

    def go_to(self, wanted: float) -> None:
        """The best tree shows at once; a generation that was not kept follows when replayed."""
        if moments := self._timeline.snapshots:
            generation = int(min(max(wanted, 0), moments[-1].generation))
            self._timeline.go_to(place := place_at(moments, generation))
            self._note_move()
            if moments[place].generation != generation:
                self._ask(moments[place], generation)

    def jump(self, direction: int) -> None:
        """To the improvement before (-1) or after (+1)."""
        moments, place = self._timeline.snapshots, self._timeline.position
        onward = range(place + 1, len(moments)) if direction > 0 else range(place - 1, -1, -1)
        self._timeline.go_to(next((at for at in onward if moments[at].is_improvement), place))

    def note_added(self, count: int) -> None:
        total = len(self._timeline.snapshots)
        self._tidy(range(total - count, total))

    def _note_move(self) -> None:
        self._asked_at = None
        self._rest.start()

    def _fetch_population(self) -> None:
        if self._timeline.is_playing:
            self._rest.start()
        elif (now := self._timeline.current) and not now.population and not self._asked_at:
            self._ask(now, now.generation)

    def _ask(self, now: Moment, generation: int) -> None:
        self._asked_at = now
        start = last_populated(self._timeline.snapshots, generation)
        self._replay(start, generation, partial(self._insert, now))

    def _insert(self, now: Moment, moment: Moment) -> None:
        timeline = self._timeline
        if now is not self._asked_at or timeline.is_playing:
            return
        place = timeline.position + (moment.generation != now.generation)
        timeline.snapshots[place : timeline.position + 1] = [replace(moment, seconds=now.seconds)]
        timeline.position = place
        self._tidy(range(place, place + 1))
        timeline.moved.emit()
        timeline.changed.emit()

    def _tidy(self, added: range) -> None:
        timeline = self._timeline
        if now := timeline.current:
            self._archivist.tidy(timeline.snapshots, added, timeline.position)
            timeline.position = place_at(timeline.snapshots, now.generation)
