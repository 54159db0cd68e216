"""What all the tabs share, tried on whichever tab shows it best."""

import csv
import io
import shlex
from xml.etree import ElementTree

import numpy as np
import psutil
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QScrollBar,
    QTabBar,
    QTableView,
    QWidget,
)

from gui_lab.tabs.catalogue import TABS
from gui_lab.theme import DARK, LIGHT, class_colour, class_symbol, theme
from gui_lab.views.predictions import PredictionsDialog
from tests.support import input_file

TITLES = [title for title, _, _ in TABS.values()]
LEARNERS = {
    "knn": "iris",
    "kmeans": "iris",
    "tree": "hepatitis",
    "evolve": "monks-1",
    "perceptron": "xo",
}


def headline(tab):
    return " | ".join(tab.headline.facts)


def cell(view, row, column):
    return view.visualRect(view.model().index(row, column)).center()


def start_a_long_run(lab):
    tab = lab.go_to("Evolution")
    lab.set(generations=100_000, patience=None)
    lab.click(tab.train_button)
    lab.wait_until(lambda: len(tab.timeline.snapshots) > 3)
    return tab


@pytest.mark.parametrize("name", LEARNERS)
def test_the_window_and_the_copied_command_give_the_same_numbers(lab, ml_lab, name):
    tab = lab.go_to(TABS[name][0])
    lab.set(seed=7)
    shown = lab.train().summary()
    lab.pick(tab.export.menu(), "Copy as a command")
    words = shlex.split(QApplication.clipboard().text())
    assert words[:3] == ["ml-lab", name, f"sample:{LEARNERS[name]}"]
    printed = ml_lab.json(*words[1:])
    assert printed["model"] == ml_lab.as_json(shown["model"])
    assert printed.get("test") == ml_lab.as_json(shown.get("test"))


@pytest.mark.parametrize("title", TITLES)
def test_every_tab_fits_1280_by_720_and_names_its_controls(lab, title):
    tab = lab.go_to(title)
    if hasattr(tab, "train_button"):
        lab.train()
    assert lab.window.minimumSizeHint().width() <= 1280 and lab.window.size().toTuple() == (
        1280,
        720,
    )
    kinds = (QAbstractButton, QComboBox, QAbstractSpinBox, QAbstractSlider, QLineEdit)
    inner_parts = (QComboBox, QAbstractSpinBox, QTabBar, QTableView, QLineEdit)
    controls = [
        each
        for each in tab.findChildren(QWidget)
        if isinstance(each, kinds)
        and not isinstance(each, QScrollBar | QHeaderView)
        and not isinstance(each.parent(), inner_parts)
    ]
    assert len(controls) > 2
    for control in controls:
        assert control.accessibleName() and control.toolTip(), control
        assert control.focusPolicy() & Qt.FocusPolicy.TabFocus, control.accessibleName()
    lab.pick("Help", "How it works")
    assert len(tab.help.browser.toPlainText()) > 400


@pytest.mark.parametrize("title", TITLES)
def test_every_tabs_picture_can_leave(lab, title, tmp_path):
    tab = lab.go_to(title)
    if hasattr(tab, "train_button"):
        lab.train()
    for name in ("picture.png", "picture.svg", "picture.pdf"):
        lab.will_save(tmp_path / name)
        lab.pick(tab.export.menu(), "Save picture")
        lab.wait()
    image = QImage(str(tmp_path / "picture.png"))
    assert (
        len(
            {
                image.pixel(x, y)
                for x in range(0, image.width(), 5)
                for y in range(0, image.height(), 5)
            }
        )
        > 3
    )
    assert ElementTree.parse(tmp_path / "picture.svg").findall(".//{*}text")
    assert (tmp_path / "picture.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "bad.csv"),
        (b"", "empty"),
        (bytes(range(256)) * 9, "bad.csv"),
        (b"P1\n3 3\n101", "pixels"),
    ],
    ids=["missing", "empty", "binary", "cut off"],
)
def test_a_bad_file_gives_one_message_and_the_data_stays(lab, tmp_path, content, cause):
    result = lab.train()
    if content is not None:
        (tmp_path / "bad.csv").write_bytes(content)
    lab.open(tmp_path / "bad.csv")
    assert cause in lab.tab.messages.text("error")
    assert lab.tab.source.name == "iris" and lab.tab.result is result


def test_dropped_files_open_and_other_tabs_follow(lab):
    data = QMimeData()
    data.setUrls(
        [QUrl.fromLocalFile(input_file(name)) for name in ("swap-train.csv", "swap-test.csv")]
    )
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    lab.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *buttons))
    lab.wait_until(lambda: lab.tab.source.name != "iris")
    assert lab.go_to("Decision tree").source.name == "swap-train.csv"
    assert lab.train().test.accuracy == (2, 2)
    assert lab.go_to("Perceptron").source.name == "xo"


def test_a_change_reruns_quick_work_and_marks_other_work_as_out_of_date(lab, monkeypatch):
    tab = lab.go_to("Decision tree")
    unpruned = lab.train()
    lab.set(prune="chi2")
    lab.wait()
    assert tab.result.model.size < unpruned.model.size and not tab.messages.text("stale")
    monkeypatch.setattr("gui_lab.tabs.learner.QUICK_SECONDS", 0)
    lab.set(prune="none")
    assert "changed" in tab.messages.text("stale") and not tab.headline.isEnabled()
    lab.click(tab.messages.banners["stale"].buttons[0])
    lab.wait()
    assert tab.result.model.size == unpruned.model.size and tab.headline.isEnabled()


def test_a_file_opened_elsewhere_does_not_displace_slow_work(lab):
    tab = start_a_long_run(lab)
    lab.go_to("Neighbours")
    lab.will_open(input_file("swap-train.csv"))
    lab.pick("File", "Open training file")
    lab.wait_until(lambda: lab.tab.source.name == "swap-train.csv")
    assert lab.go_to("Evolution").source.name == "monks-1" and tab.is_running("train")


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("patience", "off", None),
        ("patience", "", None),
        ("mutation", "0,05", 0.05),
        ("population", "1,000", 1000),
    ],
)
def test_numbers_are_read_as_people_type_them(lab, name, typed, value):
    form = lab.go_to("Evolution").form
    form.fields[name].selectAll()
    lab.qtbot.keyClick(form.fields[name], Qt.Key.Key_Delete)
    lab.qtbot.keyClicks(form.fields[name], typed)
    lab.qtbot.keyClick(form.fields[name], Qt.Key.Key_Return)
    assert getattr(form.settings, name) == value


def test_the_tab_key_goes_from_settings_to_train_to_picture_to_playback(lab):
    tab = lab.go_to("Decision tree")
    lab.train()
    lab.window.activateWindow()
    tab.chooser.names.setFocus()
    visited = []
    for _ in range(40):
        visited.append(lab.window.focusWidget())
        lab.qtbot.keyClick(visited[-1], Qt.Key.Key_Tab)
    stops = (
        tab.form.fields["prune"],
        tab.train_button,
        tab.trees.main.canvas,
        tab.playback.play,
        tab.details.tabBar(),
    )
    places = [visited.index(stop) for stop in stops]
    assert places == sorted(places)


def test_one_leaf_is_not_called_leaves(lab):
    tab = lab.go_to("Evolution")
    lab.open(input_file("one-class.csv"))
    lab.train()
    assert "1 leaf" in tab.headline.facts


def test_a_result_waits_with_its_data(lab):
    tab = lab.go_to("Decision tree")
    result = lab.train()
    lab.choose_data("golf")
    lab.wait()
    assert tab.result is not result
    lab.choose_data("hepatitis")
    assert tab.result is result


def test_a_split_and_folds_are_one_click_away(lab):
    tab = lab.go_to("Decision tree")
    lab.open(input_file("rare-class.csv"))
    assert lab.train().test is None and "proves little" in tab.messages.text("notices")
    lab.pick(tab.chooser.test_rows.menu(), "Hold out a third")
    lab.wait()
    assert tab.result.test.total == round(len(tab.rows) / 3)
    lab.pick(tab.chooser.test_rows.menu(), "Cross-validate")
    lab.wait()
    assert "mean accuracy" in tab.messages.text("folds")


def test_a_confusion_cell_selects_its_rows_and_a_table_copies(lab):
    tab = lab.tab
    scores = lab.train().test
    matrix = tab.scores.confusion
    tab.details.setCurrentWidget(tab.scores)
    tab.scores.ensureWidgetVisible(matrix)
    lab.click(matrix.viewport(), cell(matrix, 2, 2))
    expected = 75 + np.flatnonzero((scores.actual == 2) & (scores.predicted == 1))
    assert len(expected) and tab.selection.rows.tolist() == expected.tolist()
    tab.details.setCurrentWidget(tab.rows_panel)
    assert tab.rows_panel.table.order.tolist() == expected.tolist()
    lab.qtbot.keyClick(matrix, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    copied = list(csv.reader(io.StringIO(QApplication.clipboard().text()), delimiter="\t"))
    assert [list(map(int, row[1:])) for row in copied[1:]] == scores.confusion.tolist()


def test_rows_sort_by_a_click_on_their_header_and_select_by_a_click(lab):
    tab = lab.tab
    tab.details.setCurrentWidget(tab.rows_panel)
    table, header = tab.rows_panel.table, tab.rows_panel.table.horizontalHeader()
    lab.click(header.viewport(), cell(table, 0, 2))
    assert (np.diff(tab.rows.cells[table.order, 0]) >= 0).all()
    lab.click(table.viewport(), cell(table, 1, 0))
    assert tab.selection.row == table.order[1]


def test_the_keyboard_plays_steps_and_stops(lab):
    tab = start_a_long_run(lab)
    assert tab.result is None and "Test" not in headline(tab)
    for key in ("Space", "Home", "Right", "Right", "Left"):
        lab.qtbot.keyClick(tab.playback, getattr(Qt.Key, f"Key_{key}"))
    assert (tab.timeline.is_playing, tab.timeline.position) == (False, 1)
    lab.qtbot.keyClick(tab.playback, Qt.Key.Key_Escape)
    lab.wait()
    assert "Test" in headline(tab) and not tab.playback.stop.isEnabled()


def test_killing_the_worker_is_reported_and_the_next_run_works(lab):
    tab = start_a_long_run(lab)
    for worker in lab.workspace.jobs.workers:
        psutil.Process(worker.process.processId()).kill()
    lab.wait_until(lambda: "ended unexpectedly" in tab.messages.text("error"))
    lab.set(generations=5)
    assert lab.train().test.total == 432 and not tab.messages.text("error")


def test_themes_reach_the_plots_and_text_can_grow(lab):
    for entry, colours in (("Dark", DARK), ("Light", LIGHT)):
        lab.pick("View", entry)
        lab.wait()
        shot = lab.window.grab().toImage()
        pixels = [shot.pixelColor(x, 200).name() for x in range(300, 900)]
        assert theme.colours is colours and pixels.count(colours.paper) > 200
    usual = lab.tab.train_button.fontMetrics().height()
    lab.pick("View", "Larger text")
    assert lab.tab.train_button.fontMetrics().height() > usual


def test_colours_and_markers_do_not_run_out():
    assert len({class_colour(label).name() for label in range(30)}) == 30
    assert len({(class_colour(label).name(), class_symbol(label)) for label in range(330)}) == 330


def test_a_saved_model_is_applied_in_the_window(lab, tmp_path):
    tab = lab.go_to("Decision tree")
    lab.open(input_file("swap-train.csv"))
    lab.train()
    lab.will_save(tmp_path / "model.json")
    lab.pick(tab.export.menu(), "Save the model")
    lab.wait()
    lab.window.open_paths([str(tmp_path / "model.json"), input_file("swap-unlabelled.csv")])
    lab.wait()
    table = lab.window.findChild(PredictionsDialog).rows.table.table
    assert [row[table.headers.index("Predicted")] for row in table.rows] == ["q", "p"]
