import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from core.sources import open_source
from gui_lab.theme import class_colour
from gui_lab.views.pictures import as_image, picture_bytes
from gui_lab.views.scatter.look import Look
from gui_lab.views.scatter.overlay import Overlay
from gui_lab.views.scatter.view import COMPONENTS, MATRIX, MODES, Axes, ScatterView
from gui_lab.views.selection import Selection
from gui_lab.views.text import escape
from tests.gui.pointing import LEFT, at_place, at_row, colour_at, drag, pixels_in, sheet_of
from tests.support import input_file, table

NAN = float("nan")


@pytest.fixture
def show(qtbot):
    def show(data):
        view = ScatterView(Selection(), Overlay())
        qtbot.addWidget(view)
        view.resize(700, 520)
        view.show_rows(data, len(data), Look.by_class(data))
        view.show()
        qtbot.waitExposed(view)
        return view

    return show


@pytest.fixture
def iris(show):
    return show(open_source("sample:iris").all_rows)


def test_a_row_is_drawn_in_its_class_colour_where_the_axes_say(iris):
    place = iris.pair.getViewBox().mapViewToScene(QPointF(3.0, 1.1)).toPoint()
    assert colour_at(iris.pair, place) == class_colour(1)


def test_each_of_several_coincident_rows_can_be_clicked(show):
    plot = show(table("pqrpq", x=[1, 1, 1, 0, 2], y=[1, 1, 1, 0, 2])).pair
    for row in range(3):
        QTest.mouseClick(plot.viewport(), LEFT, pos=at_row(plot, row))
        assert plot.selection.row == row
        assert pixels_in(plot, class_colour(row)) > 0


def test_shift_drag_selects_and_the_legend_hides(iris):
    plot = iris.pair
    corners = at_place(plot, 0.8, 0.8), at_place(plot, 2.5, 0)
    drag(plot, *corners, Qt.KeyboardModifier.ShiftModifier)
    assert plot.look.colours[plot.selection.rows].tolist() == [0] * 50
    assert pixels_in(plot, class_colour(0)) > 0 == pixels_in(plot, class_colour(2))
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.key_strip.boxes[0][1].center().toPoint())
    assert pixels_in(plot, class_colour(0)) == 0


def test_users_text_stays_text_in_the_tooltip_and_the_drawing(show):
    data = open_source(input_file("markup.csv")).all_rows
    plot = show(data).pair
    QTest.mouseMove(
        plot.window().windowHandle(), plot.viewport().mapTo(plot.window(), at_row(plot, 0))
    )
    drawing = picture_bytes(plot, ".svg").decode()
    assert escape(data.schema.classes[0]) in QToolTip.text()
    assert all(escape(name, quote=False) in drawing for name in data.schema.classes)
    assert "<image" not in drawing


def test_a_click_in_the_matrix_opens_that_pair(iris):
    iris.mode.setCurrentText(MATRIX)
    sheet = sheet_of(iris.matrix)
    assert len(iris.matrix.sheets) == 12
    QTest.mouseClick(
        iris.matrix.viewport(), LEFT, pos=sheet.area.topLeft().toPoint() + QPoint(3, 3)
    )
    assert (iris.axes, iris.board) == (Axes(MODES[0], 0, 1), iris.pair)
    iris.mode.setCurrentText(COMPONENTS)
    assert iris.plane.axes[0].name == "Component 1 (84% of the variance)"


def test_no_class_is_buried_among_very_many_rows(show):
    x, y = np.random.default_rng(0).normal(size=(2, 100_000))
    plot = show(table("r" * 30 + "q" * 9_970 + "p" * 90_000, x=x, y=y)).pair
    rare, middling, common = (pixels_in(plot, class_colour(code)) for code in range(3))
    assert rare > 30 * 10
    assert middling > common / 3


@pytest.mark.parametrize(
    "data",
    [
        table("p", x=[1]),
        table("pq", x=[NAN, NAN], y=[2, 2]),
        table("pqp", x=[1e308, -1e308, 0], y=[1e-310, 0, 0]),
        table([str(n) for n in range(500)], name=[str(n) for n in range(500)], y=range(500)),
    ],
)
def test_degenerate_rows_are_drawn_or_explained_in_every_view(show, data):
    view = show(data)
    assert sheet_of(view.pair).rows_within(sheet_of(view.pair).area).all()
    for mode in MODES:
        view.mode.setCurrentText(mode)
        as_image(view.board)
        assert view.board.sheets or view.caption.text()
