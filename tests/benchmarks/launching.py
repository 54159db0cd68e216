"""Opens a window, and says so once it is painted: `bare` for pyqtgraph's, or `lab` for ours."""

import sys

from PySide6.QtCore import QEvent, QObject, QTimer


class FirstPaint(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, lambda: print("painted", flush=True))
        return False


def bare():
    import pyqtgraph as pg

    app, plot = pg.mkQApp(), pg.PlotWidget()
    plot.viewport().installEventFilter(FirstPaint(plot))
    plot.show()
    app.exec()


def lab():
    import pyqtgraph as pg

    from gui_lab.cli.main import main
    from gui_lab.window import Window

    def show(window):
        plot = window.tabs.current.findChild(pg.GraphicsView)
        window.installEventFilter(FirstPaint(plot))
        window.resize(1280, 720)
        window.show()

    Window.show_to_fit = show
    main([])


if __name__ == "__main__":
    {"bare": bare, "lab": lab}[sys.argv[1]]()
