"""Messages that stand in the tab, beside their cause, and the progress of long work."""

from collections.abc import Callable, Sequence
from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFrame, QProgressBar, QWidget

from core.words import counted, roughly, shortened
from gui_lab.jobs.protocol import Failure
from gui_lab.views.controls import IconButton, button, column, row
from gui_lab.views.dialogs import Button, ask
from gui_lab.views.text import label, selectable

Action = tuple[str, Callable[[], object]]
LONGEST = 420  # characters; a longer message would push the picture off the screen


class Banner(QFrame):
    def __init__(
        self, text: str, kind: str, actions: Sequence[Action], close: Callable[[], None]
    ) -> None:
        super().__init__()
        self.setProperty("role", kind)
        self.text, self.kind = text, kind
        words = selectable(label(shortened(text, LONGEST), wrap=True))
        if len(text) > LONGEST:
            actions = [*actions, ("Read all", lambda: ask(self.window(), text, Button.Ok))]
        self.buttons = [button(name, name, act) for name, act in actions]
        layout = row(words, *self.buttons, IconButton("close", "Dismiss", "Dismiss this.", close))
        layout.setContentsMargins(8, 2, 2, 2)
        layout.setStretch(0, 1)
        self.setLayout(layout)


class Messages(QWidget):
    """Each message has a key, and replaces the one before with that key."""

    def __init__(self) -> None:
        super().__init__()
        self.banners: dict[str, Banner] = {}
        self._layout = column(spacing=2)
        self.setLayout(self._layout)

    def say(self, key: str, text: str, kind: str = "note", actions: Sequence[Action] = ()) -> None:
        """The kinds are "note", "warning" and "error". Empty text takes the message away."""
        if key in self.banners and self.banners[key].text == text and not actions:
            return
        self.clear(key)
        if text:
            self.banners[key] = Banner(text, kind, actions, lambda: self.clear(key))
            self._layout.addWidget(self.banners[key])
            self.banners[key].show()

    def say_notices(self, key: str, notices: Sequence[str]) -> None:
        """The first notice, with the others a click away, so that the picture keeps its room."""
        notices = list(dict.fromkeys(notices))
        rest = (counted(len(notices) - 1, "more note"), lambda: self.say(key, "\n".join(notices)))
        self.say(key, notices[0] if notices else "", actions=[rest] if len(notices) > 1 else [])

    def say_failure(self, failure: Failure) -> None:
        copy = ("Copy details", lambda: QApplication.clipboard().setText(failure.details))
        self.say("error", failure.message, "error", [copy] if failure.details else [])

    def clear(self, *keys: str) -> None:
        for key in keys:
            if banner := self.banners.pop(key, None):
                banner.hide()
                banner.deleteLater()

    def text(self, key: str) -> str:
        return self.banners[key].text if key in self.banners else ""


class ProgressStrip(QWidget):
    """Appears only when work has lasted long enough to be waited for."""

    DELAY_MS = 300

    def __init__(self) -> None:
        super().__init__()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setMaximumHeight(8)
        self.bar.setAccessibleName("Progress")
        self.words = selectable(label(role="muted", wrap=True))
        self.cancel = button("Cancel", "Stop this work (Esc).", lambda: self._on_cancel())
        layout = column(self.words, row(self.bar, self.cancel), spacing=2)
        layout.setContentsMargins(10, 6, 10, 0)
        self.setLayout(layout)
        self.key: str | None = None  # the job on show
        self._on_cancel: Callable[[], object] = self.hide
        self._began = 0.0
        self._delay = QTimer(self, singleShot=True, interval=self.DELAY_MS)
        self._delay.timeout.connect(self.show)
        self.hide()

    def begin(self, key: str, doing: str, on_cancel: Callable[[], object]) -> None:
        self.key, self._on_cancel, self._began = key, on_cancel, monotonic()
        self.bar.setRange(0, 0)
        self.words.setText(doing + "…")
        self._delay.start()

    def advance(self, key: str, share_done: float, doing: str) -> None:
        if key != self.key:
            return
        self.bar.setRange(0, 1000)
        self.bar.setValue(round(1000 * min(share_done, 1)))
        spent = monotonic() - self._began
        left = spent * (1 - share_done) / share_done if share_done > 0 and spent > 0.5 else 0
        self.words.setText(f"{doing}: about {roughly(left)} left" if left >= 1 else doing + "…")

    def end(self, key: str) -> None:
        if key == self.key:
            self.key = None
            self._delay.stop()
            self.hide()
