"""The playback bar: play, pause, step, scrub and stop, during a run and after it."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QWidget

from gui_lab.views.controls import IconButton, column, combo_box, described, row, wheel_proof
from gui_lab.views.text import label
from gui_lab.views.timeline import Timeline

SPEEDS = {"0.02×": 0.02, "0.1×": 0.1, "0.3×": 0.3, "1×": 1.0, "3×": 3.0, "10×": 10.0}


class PlaybackBar(QWidget):
    """A tab puts controls of its own in `extras`, beside the caption."""

    run_wanted = Signal(bool)  # Play (True) or Step (False) was pressed before any run
    step_wanted = Signal(int)  # +1 or -1; the tab decides how fine a step is
    stop_wanted = Signal()

    def __init__(self, timeline: Timeline[Any]) -> None:
        super().__init__()
        self._timeline = timeline
        self.first = IconButton(
            "first", "Go to the start", "Go to the start (Home).", lambda: timeline.go_to(0)
        )
        self.back = IconButton("back", "Step back", "Step back (←).", lambda: self._step(-1))
        self.play = IconButton("play", "Play or pause", "Play or pause (Space).", self.toggle)
        self.step = IconButton("step", "Step", "Take one step (→).", lambda: self._step(1))
        self.last = IconButton(
            "last", "Skip to the end", "Skip to the end (End).", timeline.skip_to_end
        )
        about_stop = "End the run here, and keep what is on screen (Esc)."
        self.stop = IconButton("stop", "Stop", about_stop, self.stop_wanted.emit)
        self.slider = wheel_proof(QSlider(Qt.Orientation.Horizontal))
        described(self.slider, "Position in the run", "Drag to any moment of the run.")
        self.slider.valueChanged.connect(timeline.go_to)
        self.speed = combo_box("Speed", "How fast the run is played.", SPEEDS)
        self.speed.setMinimumContentsLength(3)
        self.speed.setCurrentText("1×")
        self.speed.currentTextChanged.connect(lambda text: setattr(timeline, "speed", SPEEDS[text]))
        self.caption = label(role="muted")
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.extras = row()
        buttons = row(self.first, self.back, self.play, self.step, self.last, self.stop, spacing=0)
        words = row(self.caption, self.extras)
        words.setStretch(0, 1)
        self.setLayout(column(row(buttons, self.slider, self.speed), words, spacing=2))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        timeline.changed.connect(self._refresh)
        self._refresh()

    def toggle(self) -> None:
        if self._timeline.is_playing:
            self._timeline.pause()
        elif self._has_run():
            self._timeline.play()
        else:
            self.run_wanted.emit(True)

    def takes_key(self, event: QKeyEvent) -> bool:
        key = Qt.Key
        buttons = {
            key.Key_Space: self.play, key.Key_Escape: self.stop,
            key.Key_Left: self.back, key.Key_Right: self.step,
            key.Key_Home: self.first, key.Key_End: self.last,
        }  # fmt: skip
        button = next((each for code, each in buttons.items() if code == event.key()), None)
        is_taken = button is not None and button.isEnabled()
        if button and is_taken:
            button.click()
        return is_taken

    def _has_run(self) -> bool:
        return bool(self._timeline.snapshots) or self._timeline.is_growing

    def _step(self, direction: int) -> None:
        if self._has_run():
            self.step_wanted.emit(direction)
        else:
            self.run_wanted.emit(False)

    def _refresh(self) -> None:
        """The one place that derives the state of the buttons; Stop's is the tab's to say."""
        timeline = self._timeline
        self.play.show_icon("pause" if timeline.is_playing else "play")
        for control in (self.first, self.back, self.last, self.slider):
            control.setEnabled(self._has_run())
        self.slider.blockSignals(True)
        self.slider.setRange(0, max(0, len(timeline.snapshots) - 1))
        if not self.slider.isSliderDown():
            self.slider.setValue(timeline.position)
        self.slider.blockSignals(False)
