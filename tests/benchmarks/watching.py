"""How long the window makes its user wait."""

from dataclasses import dataclass
from time import perf_counter

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer


@dataclass(frozen=True)
class Watch:
    seconds: float
    gaps: np.ndarray  # between the ticks of a 1 ms timer: how long an event could have waited


def watched(act, is_over):
    """Do something in the window, and run its event loop until that is over."""
    loop, ticks = QEventLoop(), [perf_counter()]

    def tick():
        ticks.append(perf_counter())
        if is_over():
            timer.stop()
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer, timeout=tick)
    act()
    timer.start()
    loop.exec()
    return Watch(ticks[-1] - ticks[0], np.diff(ticks))
