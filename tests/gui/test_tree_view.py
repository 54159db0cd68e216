"""The tree view on its own."""

from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu

from core.sources import open_source
from core.trees.learner import fit
from core.trees.settings import TreeSettings
from gui_lab.theme import class_colour, theme
from gui_lab.views.pictures import as_image, picture_bytes
from gui_lab.views.tree import folding
from gui_lab.views.tree.accounts import box_in_words
from gui_lab.views.tree.drawing import Drawing, Look, Marked
from gui_lab.views.tree.painting import legend_of
from gui_lab.views.tree.view import EVERY_LEVEL, TreeView
from gui_lab.views.tree.viewport import LEGIBLE
from tests.core.tree_data import chain, tables, weather
from tests.support import table

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key


def grown(data):
    return fit(data, TreeSettings()).tree


@pytest.fixture(scope="module")
def splice():
    return grown(open_source("sample:splice").split.train)


@pytest.fixture
def view(qtbot):
    widget = TreeView()
    qtbot.addWidget(widget)
    widget.resize(690, 540)
    widget.show()
    return widget


def drawing_of(view):
    return view.canvas.scene.drawing


def is_on_screen(view, node):
    return view.canvas.rect().contains(view.canvas.place_of(node))


def colours_of(image):
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    return pixels.copy()


def svg_texts(picture):
    return [
        each.text
        for each in ElementTree.fromstring(picture_bytes(picture, ".svg")).iterfind(".//{*}text")
    ]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    tables(),
    st.builds(Look, st.booleans(), st.booleans(), sideways=st.booleans()),
    st.randoms(),
)
def test_no_box_or_label_overlaps_another(data, look, random):
    tree = grown(data)
    folded = np.array([random.random() < 0.1 for _ in range(len(tree))])
    drawing = Drawing(Marked(tree), folded, look, np.array([900, 700]))
    rects = np.concatenate([drawing.rects, drawing.label_rects[1:]])
    overlap = np.minimum(rects[:, None, 2:], rects[:, 2:]) - np.maximum(
        rects[:, None, :2], rects[:, :2]
    )
    assert np.array_equal((overlap > 1e-6).all(axis=2), np.eye(len(rects)))
    assert all(lines[0] for lines in drawing.labels[1:])


@pytest.mark.parametrize("sideways", [False, True])
def test_a_large_tree_opens_folded_fitted_and_legible(view, splice, sideways):
    view.set_look(Look(sideways=sideways))
    view.show_tree(splice)
    drawing = drawing_of(view)
    assert view.canvas.camera.zoom >= LEGIBLE - 0.01 and view.canvas.camera.sees_all
    held = sum(int(text.split()[1]) for text in drawing.folds if text)
    assert held + (splice.is_split[drawing.node] & ~drawing.is_folded).sum() == splice.splits
    assert len(drawing) >= 15 and not view.canvas.overview.isVisible()


def test_folding_by_double_click_knob_and_depth_slider(view, qtbot):
    view.show_tree(grown(weather()))
    canvas = view.canvas
    assert len(drawing_of(view)) == 8
    qtbot.mouseDClick(canvas, LEFT, pos=canvas.place_of(1))
    assert len(drawing_of(view)) == 6 and drawing_of(view).folds[1] == "+ 1 split"
    knob = QPointF(*canvas.camera.to_screen(drawing_of(view).exits[1])).toPoint()
    qtbot.mouseClick(canvas, LEFT, pos=knob)
    assert len(drawing_of(view)) == 8
    qtbot.keyClick(view.depth_slider, Key.Key_Left)
    assert drawing_of(view).titles == ["outlook", "humidity", "yes", "windy"]
    assert view.depth_name.text() == "Depth 1/2"


def test_the_wheel_zooms_at_the_pointer_dragging_pans_and_fit_returns(view, qtbot, splice):
    view.show_tree(splice)
    canvas = view.canvas
    place, zoom = canvas.place_of(3), canvas.camera.zoom
    turn = QWheelEvent(
        place, place, QPoint(), QPoint(0, 360), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
    )
    QApplication.sendEvent(canvas, turn)
    assert canvas.camera.zoom > 2 * zoom and (canvas.place_of(3) - place).manhattanLength() <= 3
    place = canvas.place_of(3)
    qtbot.mousePress(canvas, LEFT, pos=place)
    qtbot.mouseMove(canvas, place + QPoint(-60, 40))
    qtbot.mouseRelease(canvas, LEFT, pos=place + QPoint(-60, 40))
    assert canvas.place_of(3) == place + QPoint(-60, 40) and view.selected is None
    before = canvas.camera.centre[0]
    qtbot.mouseClick(canvas.overview, LEFT, pos=QPoint(140, 40))
    assert canvas.overview.isVisible() and canvas.camera.centre[0] > before
    qtbot.mouseClick(view.fit, LEFT)
    assert canvas.camera.zoom == zoom and not canvas.overview.isVisible()


def test_arrow_keys_walk_the_tree_and_unfold_it(view, qtbot):
    view.show_tree(grown(weather()))
    view.set_depth(1)
    visited = []
    view.node_selected.connect(visited.append)
    for key in ("Down", "Down", "Right", "Right", "Right", "Down", "Up", "Up", "Up", "Escape"):
        qtbot.keyClick(view.canvas, getattr(Key, f"Key_{key}"))
    assert visited == [0, 1, 2, 3, 7, 3, 0, None]  # the true branch, node 7, comes first


def test_search_goes_to_each_match_however_deeply_folded(view, qtbot, splice):
    view.show_tree(splice)
    qtbot.keyClicks(view.search, "POSITION 2")
    expected = np.flatnonzero(splice.column == splice.schema.names.index("position 2")).tolist()
    assert view.matches.text() == f"{len(expected)} found" and view.canvas.emphasis.ringed.any()
    for node in expected:
        qtbot.keyClick(view.search, Key.Key_Return)
        assert view.selected == node and view.canvas.node_at(view.canvas.place_of(node)) == node
        assert is_on_screen(view, node)
    view.search.setText("ie")
    assert {splice.schema.classes[splice.prediction[n]] for n in view.canvas.scene.found} == {"IE"}


def test_a_changing_tree_keeps_the_zoom_folds_and_selection(view, qtbot):
    tree = grown(weather())
    view.show_tree(tree)
    view.canvas.toggle(3)
    view.canvas.select(2)
    qtbot.mouseClick(view.zoom_in, LEFT)
    zoom, root = view.canvas.camera.zoom, view.canvas.place_of(0)
    view.show_tree(tree.cut(tree.marking([1])), highlighted=[1], keep_view=True)
    assert (view.canvas.camera.zoom, view.canvas.place_of(0), view.selected) == (zoom, root, 2)
    assert drawing_of(view).is_folded[3] and view.canvas.emphasis.ringed.tolist() == [0, 1, 0, 0]


def test_long_names_are_short_on_screen_and_whole_in_tooltips_and_exports(view):
    name, value = "a very long column name that goes on and on", "word " * 30 + "end"
    view.show_tree(grown(table("pq", **{name: [value, "b"]})))
    drawing = drawing_of(view)
    assert drawing.titles[0].endswith("…") and drawing.labels[1][-1].endswith("…")
    assert f"{name} = {value}" in box_in_words(drawing, 1)
    assert {name, value} <= set(svg_texts(view))


def test_the_export_is_the_whole_tree_tightly_cropped(view, splice):
    view.set_look(Look(merge_leaves=False, hide_empty=False))
    view.show_tree(splice)
    assert sum(text.startswith("position") for text in svg_texts(view)) == splice.splits
    assert picture_bytes(view, ".pdf").startswith(b"%PDF")
    view.show_tree(grown(weather()))
    inked = colours_of(as_image(view)) != QColor(theme.colours.paper).rgb()
    for axis in (0, 1):
        used = np.flatnonzero(inked.any(axis=axis))
        assert 0 < used[0] < 30 and 0 < inked.shape[1 - axis] - used[-1] < 30


@pytest.mark.parametrize("depth", [None, EVERY_LEVEL])
def test_a_chain_2000_levels_deep_draws(view, depth):
    view.show_tree(tree := grown(chain(2000)))
    view.set_depth(depth)
    assert (colours_of(view.canvas.grab().toImage())[:-40] == class_colour(1).rgb()).any()
    view.canvas.select(len(tree) - 1)
    assert is_on_screen(view, len(tree) - 1) and view.canvas.camera.zoom >= 0.7
    if depth:
        assert svg_texts(view).count("x") == 2000
        assert picture_bytes(view, ".pdf").startswith(b"%PDF")


def test_a_long_threshold_is_short_on_its_edge_and_whole_elsewhere(view):
    view.show_tree(grown(table("pq", x=[0.0, 0.2469135782])))
    assert drawing_of(view).labels[1] == ("≤ 0.1234…",)
    assert "≤ 0.1234567891" in box_in_words(drawing_of(view), 1)
    assert "≤ 0.1234567891" in svg_texts(view)


def test_a_path_longer_than_the_screen_is_opened_without_a_search(view, monkeypatch):
    data, trials = chain(60), []
    view.show_tree(tree := grown(data))
    monkeypatch.setattr(folding, "Drawing", lambda *parts: trials.append(0) or Drawing(*parts))
    deepest = tree.depths[tree.final_nodes(data.cells)].argmax()
    view.light_rows(data.cells[[deepest]])
    assert view.canvas.emphasis.lit.sum() == 61 and len(trials) <= 2


def test_the_legend_is_never_wider_than_its_room():
    marked = Marked(grown(weather()))
    assert 150 < legend_of(marked, 600).width <= 600
    assert legend_of(marked, 150).width <= 150


def test_the_view_menu_switches_each_option(view):
    view.fill_view_menu(menu := QMenu())
    changed = []
    for action in menu.actions()[:3]:
        action.trigger()
        changed.append(view.canvas.look)
    assert changed == [Look(sideways=True), Look(merge_leaves=False), Look(hide_empty=False)]


def test_a_ring_goes_round_the_whole_stack_of_a_fold(view):
    view.show_tree(grown(weather()), highlighted=[1])
    view.set_depth(1)
    view.canvas.resize(view.canvas.width() + 1, view.canvas.height())  # ends the glide
    _, top, right, bottom = drawing_of(view).rects[1]
    beside = view.canvas.camera.to_screen(np.array([right + 4.7, (top + bottom) / 2]))
    assert view.canvas.grab().toImage().pixelColor(*map(int, beside)) == theme.colours.highlight
