"""The three kinds of text in a tree's picture."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtWidgets import QApplication

AS_ZEROS = str.maketrans("123456789", "0" * 9)


class Lettering:
    def __init__(self, pixels: int, weight: QFont.Weight = QFont.Weight.Normal) -> None:
        self.font = QApplication.font()
        self.font.setPixelSize(pixels)
        self.font.setWeight(weight)
        # Unhinted text keeps its proportions at every zoom, so it stays inside its box.
        self.font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self.height = pixels + 2
        self._metrics, self._widths = QFontMetricsF(self.font), dict[str, float]()

    def width(self, text: str) -> float:
        """Every digit counts as a 0, so that a tree's thousands of numbers are a few shapes."""
        shape = text.translate(AS_ZEROS)
        if shape not in self._widths:
            self._widths[shape] = self._metrics.horizontalAdvance(shape)
        return self._widths[shape]

    def widths(self, texts: Sequence[str]) -> list[float]:
        known = {text: self.width(text) for text in set(texts)}
        return [known[text] for text in texts]


class Letterings(NamedTuple):
    title: Lettering
    edge: Lettering
    small: Lettering


@cache
def letterings() -> Letterings:
    return Letterings(Lettering(13, QFont.Weight.DemiBold), Lettering(12), Lettering(11))
