"""Start Qt and open the window."""

import gc
import signal
import sys
import traceback
from collections.abc import Sequence
from types import TracebackType

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from core.errors import LabError
from core.files import resource_file
from gui_lab.jobs.protocol import Failure
from gui_lab.menus import apply_saved_look
from gui_lab.theme import theme
from gui_lab.window import Window


def application() -> QApplication:
    """The application, made if need be, in the light theme that suits a figure."""
    app = _qt_application()
    theme.apply("light")
    return app


def run_window(files: Sequence[str]) -> int:
    app = _qt_application()
    apply_saved_look()
    window = Window()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """An unexpected error leaves the window and the work alive."""
        if not isinstance(error, LabError):
            traceback.print_exception(kind, error, trace)
        window.tabs.current.messages.say_failure(Failure.of(error))

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would not notice Ctrl+C
    window.show_to_fit()
    if files:
        window.open_paths(files)
    gc.freeze()  # else every full collection walks all the imported modules, in mid-frame
    return app.exec()


def _qt_application() -> QApplication:
    app = QApplication.instance() or QApplication(["ml-lab"])
    assert isinstance(app, QApplication)
    app.setOrganizationName("ml-lab")
    app.setApplicationName("ml-lab")
    app.setWindowIcon(QIcon(str(resource_file("icons", "ml-lab.svg"))))
    return app
