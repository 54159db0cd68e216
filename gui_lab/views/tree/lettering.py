"""The three kinds of text in a tree's picture, measured once for each string."""

from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtWidgets import QApplication


class Lettering:
    def __init__(self, pixels: int, weight: QFont.Weight = QFont.Weight.Normal) -> None:
        self.font = QApplication.font()
        self.font.setPixelSize(pixels)
        self.font.setWeight(weight)
        # Unhinted text keeps its proportions at every zoom, so it stays inside its box.
        self.font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self.height = pixels + 2
        self.width = lru_cache(maxsize=20_000)(QFontMetricsF(self.font).horizontalAdvance)


class Letterings(NamedTuple):
    title: Lettering
    edge: Lettering
    small: Lettering


@cache
def letterings() -> Letterings:
    return Letterings(Lettering(13, QFont.Weight.DemiBold), Lettering(12), Lettering(11))
