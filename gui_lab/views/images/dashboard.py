"""The Perceptron tab's pictures, side by side. A table has no pixels, and shows its sums."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from core.arrays import Bools
from core.dataset import Dataset
from core.perceptron.features import PixelFeatures
from core.perceptron.training import Training
from core.perceptron.working import Working
from core.words import shortened
from gui_lab.theme import theme
from gui_lab.views.controls import combo_box
from gui_lab.views.images.error_curve import ErrorCurve
from gui_lab.views.images.explanations import figure, firing
from gui_lab.views.images.gallery_panel import GalleryPanel
from gui_lab.views.images.grid import PixelGrid
from gui_lab.views.images.sums_plot import MOST_POINTS, SumsPlot
from gui_lab.views.images.titled import Titled, class_key
from gui_lab.views.images.weight_bars import WeightBars
from gui_lab.views.images.weight_map import WeightMap
from gui_lab.views.selection import Selection
from gui_lab.views.text import class_icon, class_tag, escape

DRAWING_HINT = "Drag to draw. Start on black to rub out."


class Dashboard(QSplitter):
    def __init__(self, selection: Selection) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=1)
        self.grid, self.images = PixelGrid(), GalleryPanel(selection)
        self.sums = SumsPlot(selection)
        self.map, self.bars, self.curve = WeightMap(), WeightBars(), ErrorCurve()
        self.unit = combo_box("Class", "Each class has its own weights. Choose whose are shown.")
        self.unit.setMinimumContentsLength(9)
        self.grid_part, self._sums_part, self._map_part, self._curve_part = (
            Titled(view, view) for view in (self.grid, self.sums, self.map, self.curve)
        )
        self._bars_part = Titled(self.bars, self.bars, self.unit)
        self.addWidget(_side_by_side({self.grid_part: 44, self.images: 56, self._sums_part: 100}))
        self.addWidget(
            _side_by_side({self._map_part: 23, self._bars_part: 43, self._curve_part: 34})
        )
        self.setSizes([5600, 4400])
        self._map_part.say("On the pixels")
        self._name_curves()
        theme.changed.connect(self._name_curves)

    def show_data(self, rows: Dataset, training_count: int) -> None:
        is_images = rows.schema.image_shape is not None
        for part in (self.grid_part, self.images):
            part.setVisible(is_images)
        self._sums_part.setVisible(not is_images)
        if is_images:
            self.images.show_data(rows, training_count)
        some = f"{MOST_POINTS} of the" if training_count > MOST_POINTS else "The"
        key = f"{class_key(rows.schema.classes)} &nbsp; Ringed: on the wrong side of 0"
        self._sums_part.say(f"{some} training rows, by their sums", key)

    def show_training(self, training: Training | None) -> None:
        """None if the data cannot be learned."""
        classes = training.classes.tolist() if training and len(training.classes) > 2 else []
        names, unit = training.train.schema.classes if training else (), self.shown_unit
        with QSignalBlocker(self.unit):
            self.unit.clear()
            for label in classes:
                self.unit.addItem(class_icon(label), names[label])
            self.unit.setCurrentIndex(unit if unit < len(classes) else 0)
        self.unit.setVisible(bool(classes))
        self._map_part.setVisible(bool(training and training.is_images))
        self._bars_part.say("Weights")
        self.bars.show_training(training)
        self.sums.show_nothing()

    @property
    def shown_unit(self) -> int:
        return max(0, self.unit.currentIndex())

    def turn_to_one_of(self, units: list[int]) -> None:
        if self.shown_unit not in units:
            self.unit.setCurrentIndex(units[0])

    def show_image(self, name: str, image: Bools, is_drawing: bool) -> None:
        self.grid.show_image(image, is_drawing)
        self.grid.show_feature([])
        self.grid_part.say(escape(name), DRAWING_HINT if is_drawing else "")

    def show_feature(self, name: str, working: Working, feature: int, answers: bool) -> None:
        """Draw it over the image, and if `answers`, say how the image is classified."""
        title, key, features = escape(name), DRAWING_HINT, working.training.features
        if not isinstance(features, PixelFeatures):
            return
        if answers:
            said = shortened(working.example.schema.classes[working.predicted], 14)
            verdict = {True: "&nbsp;✓", False: "&nbsp;✗", None: ""}[working.is_right]
            title += f" →&nbsp;{class_tag(working.predicted, said)}{verdict}"
        if not self.grid.is_editable:
            self.grid.show_feature(features.connections(feature), bool(working.values[feature]))
            key = f"Feature {feature}: {firing(working, feature)}"
        self.grid_part.say(title, key)

    def show_weights(self, working: Working, feature: int, before: Working | None) -> None:
        training, unit = working.training, self.shown_unit
        self.bars.show_working(working, unit, feature, before)
        total = figure(working.sums[unit])
        key = "Solid: shares; dash: before" if before else f"Solid: shares of this sum ({total})"
        self._bars_part.say("Weights", key)
        if isinstance(features := training.features, PixelFeatures):
            totals = features.onto_pixels(working.weights[unit])
            self.map.show_totals(totals, training.sides(unit), training.side_names(unit))
        else:
            self.sums.show_sums(training, working.steps, unit)

    def _name_curves(self) -> None:
        names = {"still wrong": theme.colours.bad, "mistakes": theme.colours.muted}
        key = (f'<b style="color: {colour}">—</b>&nbsp;{name}' for name, colour in names.items())
        self._curve_part.say("Errors per epoch", " &nbsp;".join(key))


def _side_by_side(widths: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(handleWidth=1)
    for place, part in enumerate(widths):
        splitter.addWidget(part)
        splitter.setStretchFactor(place, 1)
    splitter.setSizes([100 * width for width in widths.values()])
    return splitter
