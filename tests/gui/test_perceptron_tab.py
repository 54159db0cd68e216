import re
from html import unescape

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QDialogButtonBox

from core.dataset import Dataset
from core.image_sets import GENERATED
from core.letters import LetterSettings, letters
from core.perceptron.settings import PerceptronSettings
from core.perceptron.training import fit
from core.readers.writers import pbm_bytes
from core.sources import open_source
from gui_lab.theme import theme
from gui_lab.views.images.letters_dialog import LettersDialog
from gui_lab.views.images.titled import Titled
from gui_lab.views.pictures import picture_bytes
from tests.support import input_file

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tab(lab):
    return lab.go_to("Perceptron")


def plain(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def inspected(tab):
    return f"{tab.inspector.title.text()} | {plain(tab.inspector.body.text())}"


def open_images(lab, tmp_path, images, classes, labels):
    (path := tmp_path / "own.pbm").write_bytes(
        pbm_bytes(Dataset.of_images(images, classes, labels))
    )
    lab.open(path)
    lab.wait()


def pixel(grid, row, column):
    return grid.cell(row * grid.shape[1] + column).center().toPoint()


def drag(lab, grid, start, end):
    lab.qtbot.mousePress(grid, LEFT, pos=pixel(grid, *start))
    lab.qtbot.mouseMove(grid, pixel(grid, *end))
    lab.qtbot.mouseRelease(grid, LEFT, pos=pixel(grid, *end))


def click_chart(lab, chart, x, y):
    place = chart.mapFromScene(chart.getViewBox().mapViewToScene(QPointF(x, y)))
    lab.click(chart.viewport(), place)


def marks(tab):
    return tab.views.images.gallery.predicted


def test_it_trains_as_core_does_and_draws_the_result(lab, tab):
    assert (tab.source.name, len(tab.views.grid.connections)) == ("xo", 4)
    assert (marks(tab) == -1).all()
    result, views = lab.train(), tab.views
    model = fit(tab.split.train, PerceptronSettings())
    assert (result.model.weights == model.weights).all()
    assert f"Converged in {model.epochs} epochs" in tab.headline.facts
    assert (marks(tab)[:100] == tab.split.train.labels).all()
    assert (views.map.totals == model.features.onto_pixels(model.weights[0])).all()
    fires = model.features.of(tab.split.train)[0]
    for bars, drawn in ((views.bars.weights, 1), (views.bars.shares, fires)):
        assert sum(each.opts["height"].sum() for each in bars) == (model.weights * drawn).sum()
    epochs, wrong = views.curve.still_wrong.getData()
    assert (epochs[-1], wrong[0], wrong[-1]) == (model.epochs, 50, 0)
    lab.choose(views.images.subset, "Test")
    assert (marks(tab)[100:] == result.test.predicted).all()
    click_chart(lab, views.curve, 1, 10)
    assert (marks(tab)[:100] != tab.split.train.labels).sum() == wrong[1]


def test_stepping_by_example_mistake_and_epoch(lab, tab):
    lab.click(tab.playback.step)
    lab.wait()
    lab.choose(tab.stride, "example")
    lab.click(tab.playback.step)
    assert "Training image 1: a mistake" in inspected(tab)
    assert "The sum was 0, not above 0: a missed X. Add its features" in inspected(tab)
    assert (tab.presenter.moment.steps == tab.presenter.training.values[0]).all()
    lab.click(tab.playback.step)
    assert "Subtract its features" in inspected(tab)
    assert (tab.views.grid.image == tab.rows.images[1]).all()
    lab.choose(tab.stride, "mistake")
    lab.click(tab.playback.step)
    assert "mistake 3," in tab.playback.caption.text()
    lab.click(tab.playback.back)
    assert tab.playback.caption.text().startswith("Epoch 1, example 2 of 100: mistake 2")
    lab.click(tab.playback.first)
    assert not tab.presenter.moment.steps.any()
    lab.choose(tab.stride, "epoch")
    lab.click(tab.playback.step)
    lab.click(tab.playback.stop)
    lab.wait()
    assert (tab.result.model.epochs, tab.headline.facts[-1]) == (1, "Stopped")


def test_pixels_bars_and_the_list_all_choose_features(lab, tab):
    model, grid, table = lab.train().model, tab.views.grid, tab.presenter.feature_list
    busiest = np.bincount(model.features.pixels.ravel()).argmax()
    users, place = model.features.using(busiest), pixel(grid, *divmod(busiest, 10))
    lab.qtbot.mouseMove(grid, place)
    lab.wait_until(lambda: f"used by {len(users)} features" in inspected(tab))
    chosen = set()
    for _ in users:
        lab.click(grid, place)
        chosen.add(tab.presenter.feature)
    assert chosen == set(users)
    click_chart(lab, tab.views.bars, 40, 0)
    assert grid.connections == model.features.connections(40)
    assert grid.fires == model.features.of(tab.rows)[0, 40]
    tab.details.setCurrentWidget(table)
    header = table.horizontalHeader()
    lab.click(header.viewport(), QPoint(header.sectionViewportPosition(1) + 20, 8))
    table.scrollToTop()
    lab.click(table.viewport(), table.visualRect(table.model().index(0, 1)).center())
    assert tab.presenter.feature == model.weights.argmin()
    assert inspected(tab).startswith(f"Feature {model.weights.argmin()} on training image 1")
    assert not table.model().index(0, 0).data(Qt.ItemDataRole.DecorationRole).isNull()


def test_a_drawing_is_classified_added_saved_and_reopened(lab, tab, tmp_path):
    tools, grid = tab.images.tools, tab.views.grid
    lab.click(tools.draw)
    lab.wait()
    drag(lab, grid, (0, 0), (9, 9))
    drag(lab, grid, (0, 9), (9, 0))
    cross = np.eye(10, dtype=bool) | np.eye(10, dtype=bool)[::-1]
    assert (grid.image == cross).all()
    assert plain(tab.views.grid_part.title.text()) == "Your drawing → ● X"
    drag(lab, grid, (0, 0), (1, 1))
    cross[[0, 1], [0, 1]] = False
    lab.click(tools.to_test)
    lab.wait()
    assert (tab.source.name, tab.result.test.total) == ("xo, edited", 101)
    lab.choose(tools.class_name, "O")
    lab.click(tools.to_training)
    lab.wait()
    assert (tab.result.train.total, lab.workspace.own_names) == (101, ["xo, edited"])
    lab.will_save(tmp_path / "test.pbm")
    lab.pick(tools.save.menu(), "Save test")
    assert (open_source(str(tmp_path / "test.pbm")).all_rows.images[-1] == cross).all()
    drag(lab, grid, (2, 2), (2, 4))
    weights, again = tab.result.model.weights, lab.save_and_reopen(tmp_path / "work.mllab")
    assert (again.split.test.images[-1] == cross).all()
    assert np.flatnonzero(again.views.grid.image).tolist() == [22, 23, 24]
    assert (again.presenter.moment.steps == weights).all()
    assert again.views.curve.still_wrong.getData()[1][-1] == 0


def test_the_keyboard_can_draw(lab, tab):
    lab.click(tab.images.tools.draw)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Return):
        lab.qtbot.keyClick(tab.views.grid, key)
    assert np.argwhere(tab.images.drawing).tolist() == [[1, 2]]


def test_generated_images_take_the_names_that_the_user_confirms(lab, tab, tmp_path):
    made = letters((9, 14), LetterSettings())
    open_images(lab, tmp_path, made.images, ("Yes", "other"), made.labels)
    weights = lab.train().model.weights
    lab.click(tab.images.tools.generate)
    dialog = tab.findChild(LettersDialog)
    accept = dialog.buttons.button(QDialogButtonBox.StandardButton.Ok)
    assert dialog.names == ("Yes", "other")
    lab.choose(dialog.choices[0], "other")
    assert not accept.isEnabled()
    lab.choose(dialog.choices[1], "Yes")
    dialog.form.edit(count=40, noise=0.0)
    lab.click(accept)
    lab.wait()
    assert tab.split.test.images.shape == (40, 9, 14)
    assert tab.result.test.accuracy.value < 0.3  # the names were swapped
    assert (tab.result.model.weights == weights).all()
    assert tab.messages.text("notices") == GENERATED
    assert tab.views.images.gallery.rows.tolist() == list(range(100, 140))


def test_three_classes_that_cannot_be_parted(lab, tab, tmp_path):
    images = np.random.default_rng(0).random((12, 28, 28)) < 0.5
    images[7] = images[0]
    open_images(lab, tmp_path, images, ("<b>a", "R&D", "c"), np.arange(12) % 3)
    lab.set(epochs=30)
    result, gallery = lab.train(), tab.views.images.gallery
    assert tab.messages.text("outcome").startswith(result.model.outcome)
    show_wrong, show_equal = tab.messages.banners["outcome"].buttons
    lab.click(show_wrong)
    assert gallery.rows.tolist() == np.flatnonzero(result.train.is_wrong).tolist()
    lab.click(show_equal)
    assert gallery.rows.tolist() == [0, 7]
    assert "Its features equal those of 8 (R&D). It is ● <b>a" in inspected(tab)
    lab.choose(tab.views.unit, result.model.class_names[2])
    assert (
        tab.views.map.totals == result.model.features.onto_pixels(result.model.weights[2])
    ).all()
    lab.choose(tab.stride, "mistake")
    for _ in range(3):
        lab.click(tab.playback.back)
        assert (shown := tab.presenter.moment.example) is None or shown.signs[tab.views.shown_unit]
    assert b"&lt;b&gt;a" in picture_bytes(tab.picture(), ".svg")


def test_one_class_gets_a_message_and_a_drawing_can_mend_it(lab, tab, tmp_path):
    open_images(lab, tmp_path, np.ones((2, 4, 4), dtype=bool), ["full"], [0, 0])
    assert "needs two classes" in tab.messages.text("error")
    tools = tab.images.tools
    lab.click(tools.draw)
    tools.class_name.setEditText("empty")
    lab.click(tools.to_training)
    lab.wait()
    assert (tab.result.model.class_names, tab.messages.text("error")) == (["full", "empty"], "")


def test_a_table_shows_its_sums(lab, tab, tmp_path):
    lab.set(epochs=20)
    lab.choose_data("iris")
    model, sums = lab.train().model, tab.views.sums
    assert not (tab.views.grid.isVisible() or tab.images.tools.isVisible())
    x, y = sums.points.getData()
    assert x == pytest.approx((model.features.of(tab.rows) @ model.weights[0])[sums.rows])
    click_chart(lab, sums, x.min(), y[x.argmin()])
    assert tab.selection.row == sums.rows[x.argmin()]
    assert "petal width" in inspected(tab)
    again = lab.save_and_reopen(tmp_path / "work.mllab")
    assert again.views.sums.points.getData()[0] == pytest.approx(x)


def test_users_text_stays_text(lab, tab):
    lab.open(input_file("markup.csv"))
    lab.train()
    schema = tab.rows.schema
    assert all(name in plain(tab.views.sums.parent().key.text()) for name in schema.classes)
    assert schema.classes[tab.rows.labels[0]] in inspected(tab)


def test_the_data_can_change_under_the_pointer(lab, tab):
    lab.train()
    grid = tab.views.grid
    grid.setFocus()
    lab.qtbot.mouseMove(grid, pixel(grid, 3, 3))
    lab.wait_until(lambda: inspected(tab).startswith("Pixel (3,3)"))
    lab.choose_data("hepatitis")
    assert inspected(tab).startswith("32 features and the dummy")


def test_before_training_the_curve_has_no_marker_and_no_negative_epochs(tab):
    first, last = tab.views.curve.viewRange()[0]
    assert -0.25 < first <= 0 and last >= 4 and not tab.views.curve.marker.isVisible()


def test_the_draw_button_says_how_to_stop(lab, tab):
    for words in ("Stop drawing", "Draw an image"):
        lab.click(tab.images.tools.draw)
        assert tab.images.tools.draw.text() == words


def test_large_text_wraps_titles_and_keys_without_clipping(lab, tab):
    theme.apply(text_scale=1.5)
    lab.train()
    parts = [part for part in tab.views.findChildren(Titled) if part.isVisible()]
    for line in (line for part in parts for line in (part.title, part.key) if line.isVisible()):
        assert 0 < line.heightForWidth(line.width()) <= line.height()
