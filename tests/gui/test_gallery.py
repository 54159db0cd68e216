import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from core.dataset import Dataset
from core.letters import LetterSettings, letters
from core.sources import open_source
from gui_lab.views.images.gallery import Gallery
from gui_lab.views.images.grid import PixelGrid
from gui_lab.views.pictures import as_image, picture_bytes
from gui_lab.views.selection import Selection
from tests.support import input_file


@pytest.fixture
def selection():
    return Selection()


@pytest.fixture
def gallery(qtbot, selection):
    qtbot.addWidget(gallery := Gallery(selection))
    gallery.resize(400, 300)
    gallery.show()
    return gallery


def seen(widget, area, shape):
    """Which cells of an area look black on the screen."""
    shot, side = widget.grab().toImage(), area.width() / shape[1]
    places = (area.topLeft() + QPointF(x + 0.5, y + 0.5) * side for y, x in np.ndindex(shape))
    return np.reshape([shot.pixelColor(at.toPoint()).lightness() < 99 for at in places], shape)


def test_a_wide_l_is_upright_and_black_in_both_views(qtbot, gallery):
    data = open_source(input_file("wide-l.pbm")).all_rows
    letter = [[1, 0, 0, 0, 0], [1, 0, 0, 0, 0], [1, 1, 1, 1, 1]]
    qtbot.addWidget(grid := PixelGrid())
    grid.resize(300, 200)
    grid.show_image(data.images[0])
    assert seen(grid, grid.area(), (3, 5)).tolist() == letter
    gallery.show_images(data)
    tile = gallery.tile_area(0)
    wide = tile.adjusted(0, tile.height() / 5, 0, 0)
    assert seen(gallery.viewport(), wide, (3, 5)).tolist() == letter


def test_clicks_and_arrows_select_among_the_rows_shown(qtbot, gallery, selection):
    gallery.show_images(letters((10, 10), LetterSettings()), np.arange(99, 0, -2))
    centre = gallery.tile_area(2).center().toPoint()
    qtbot.mouseClick(gallery.viewport(), Qt.MouseButton.LeftButton, pos=centre)
    assert selection.row == 95
    qtbot.keyClick(gallery, Qt.Key.Key_Right)
    assert selection.row == 93
    assert gallery.describe(93) == "Image 94: O"


def test_a_far_selection_is_scrolled_into_sight(gallery, selection):
    gallery.show_images(Dataset.of_images(np.zeros((50_000, 2, 2), dtype=bool)))
    selection.select([40_000])
    assert gallery.viewport().rect().contains(gallery.tile_area(40_000).toRect())


def test_a_wrong_prediction_is_marked_in_red(gallery):
    def red_pixels():
        shot = as_image(gallery)
        blue, green, red, _ = np.frombuffer(shot.constBits(), np.uint8).reshape(-1, 4).T
        return ((red > 180) & (green < 60) & (blue < 80)).sum()

    gallery.show_images(letters((10, 10), LetterSettings(count=2)))
    gallery.show_predictions(np.array([0, 1]))
    assert red_pixels() == 0
    gallery.show_predictions(np.array([0, 0]))
    assert red_pixels() > 0
    assert picture_bytes(gallery, ".svg").count(b"<image") == 2
