"""The Data tab, the import dialog and the opening of files."""

import shutil

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton

from core.evaluation.splits import Holdout
from gui_lab.theme import class_colour
from gui_lab.views.data.import_dialog import ImportDialog
from gui_lab.views.pictures import picture_bytes
from tests.core.reading_support import xlsx_bytes
from tests.support import input_file

AMBIGUOUS = "sex,age,floor,ill\n" + "".join(
    f"s{n % 2},{20 + n},{n % 3},{n // 6}\n" for n in range(12)
)


@pytest.fixture
def tab(lab):
    return lab.go_to("Data")


def written(folder, content, name="mine.csv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def dialog_of(lab):
    lab.wait()
    return next((each for each in lab.window.findChildren(ImportDialog) if each.isVisible()), None)


def press(lab, messages, key, title):
    lab.qtbot.wait(1)
    lab.click(next(each for each in messages.banners[key].buttons if each.text() == title))
    lab.wait()


def click_cell(lab, view, line, place=0, modifier=Qt.KeyboardModifier.NoModifier):
    centre = view.visualRect(view.model().index(line, place)).center()
    lab.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, centre)


def type_into(lab, field, text):
    field.selectAll()
    lab.qtbot.keyClicks(field, text)
    lab.qtbot.keyClick(field, Qt.Key.Key_Return)


def test_it_opens_on_iris_with_bars_in_the_class_colours(tab):
    assert tab.headline.facts == ["150 rows", "4 features", "3 classes"]
    assert tab.classes.table.rows[0] == ["Iris-setosa", "25 (33.3%)", "25 (33.3%)"]
    picture, classes = tab.distributions.viewport().grab().toImage(), tab.distributions.tile(0)
    drawn = [picture.pixelColor(classes.slot(bar).center().toPoint()) for bar in range(3)]
    assert drawn == [class_colour(label) for label in range(3)]


def test_a_bar_lists_its_rows_and_a_row_is_explained(lab, tab):
    table = tab.browser.table
    lab.click(tab.distributions.viewport(), tab.distributions.tile(0).slot(2).center().toPoint())
    assert len(table.order) == 50 and {row[1] for row in table.table.rows} == {"Iris-virginica"}
    assert "The class, with 3 values" in tab.inspector.body.text()
    click_cell(lab, table, 0)
    assert tab.inspector.title.text() == "Row train 51" and len(table.order) == 50
    lab.click(tab.browser.show_all)
    assert len(table.order) == 150


def test_rows_are_filtered_and_sorted(lab, tab):
    table, header = tab.browser.table, tab.browser.table.horizontalHeader()
    lab.qtbot.keyClicks(tab.browser.filter, "petal length > 6.4")
    lab.click(header.viewport(), QPoint(header.sectionViewportPosition(4) + 20, 8))
    assert [row[4] for row in table.table.rows] == ["6.6", "6.7", "6.7", "6.9"]
    assert tab.browser.caption.text() == "4 of 150 rows"
    lab.choose(tab.browser.subset, "Test rows")
    assert not len(table.order)
    type_into(lab, tab.browser.filter, "colour = red")
    assert "no column called 'colour'" in tab.browser.caption.text()


def test_arrow_keys_go_through_the_columns(lab, tab):
    for _ in range(2):
        lab.qtbot.keyClick(tab.distributions, Qt.Key.Key_Right)
    assert tab.inspector.title.text() == "sepal length" and "5.8433" in tab.inspector.body.text()


def test_images_get_a_gallery(lab, tab):
    lab.choose_data("xo")
    lab.qtbot.keyClicks(tab.browser.filter, "class = O")
    assert tab.browser.gallery.isVisible() and len(tab.browser.gallery.rows) == 100
    assert tab.picture() is tab.browser.gallery


def test_the_choice_of_test_rows_and_saving_it(lab, tab, tmp_path, monkeypatch):
    form = tab.split_form
    lab.choose(form.way, "A percentage")
    type_into(lab, form.percentage, "80")
    assert len(tab.source.split.test) == 30
    lab.choose(form.way, "An exact count")
    type_into(lab, form.count, "100")
    type_into(lab, form.seed, "7")
    lab.click(form.stratified, QPoint(8, form.stratified.height() // 2))
    assert tab.source.holdout == Holdout(100, stratified=False, seed=7)
    assert lab.workspace.sources["iris"] is tab.source
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    for _ in range(2):
        lab.click(tab.save_button)
        lab.wait()
    assert (tmp_path / "iris-test-run1.csv").read_text().count("Iris") == 50
    assert "iris-training-run2.csv" in tab.messages.text("saved")
    lab.choose(form.way, "A second file")
    assert len(tab.source.split.test) == 75
    lab.choose(form.way, "None")
    assert tab.source.split.test is None and lab.workspace.sources["iris"].test


def test_a_clean_file_opens_without_a_dialog_and_takes_a_test_file(lab, tab):
    lab.open(input_file("swap-train.csv"))
    assert dialog_of(lab) is None and "Line 1 names the columns" in tab.inspector.body.text()
    lab.will_open(input_file("swap-unseen.csv"))
    lab.choose(tab.split_form.way, "A second file")
    lab.wait()
    assert len(tab.source.split.test) == 2 and "green" in tab.messages.text("notices")
    lab.open(None, input_file("swap-wrong.csv"))
    assert "size is missing" in tab.messages.text("error") and len(tab.source.split.test) == 2


def test_dropped_files_become_training_and_test(lab, tab):
    training, test = input_file("swap-train.csv"), input_file("swap-test.csv")
    for drops in ([[test, training]], [[training], [test]]):
        for paths in drops:
            lab.window.open_paths(paths)
            lab.wait()
        assert (tab.source.train.paths, tab.source.test.paths) == ((training,), (test,))


@pytest.mark.parametrize(
    "content", [b"", bytes(range(256)), b"P1\n3 3\n101"], ids=["empty", "binary", "cut"]
)
def test_a_bad_file_gives_a_message_and_the_data_stays(lab, tab, tmp_path, content):
    before = tab.source
    lab.open(written(tmp_path, content))
    assert tab.messages.text("error").startswith("mine.csv: ") and tab.source is before
    assert dialog_of(lab) is None


def test_a_typo_offers_its_ways_out(lab, tab):
    lab.open(input_file("one-typo.csv"))
    press(lab, tab.messages, "error", "Treat as missing")
    assert tab.headline.facts == ["40 rows", "1 feature", "2 classes", "1 missing cell"]


def test_the_window_asks_where_the_class_is_open_and_takes_many_columns_at_once(lab, tab, tmp_path):
    lab.open(written(tmp_path, AMBIGUOUS))
    dialog = dialog_of(lab)
    assert '"sex" or "ill"' in dialog.messages.text("question") and tab.source.name == "iris"
    press(lab, dialog.messages, "question", "ill")
    click_cell(lab, dialog.columns.table, 1)
    click_cell(lab, dialog.columns.table, 2, modifier=Qt.KeyboardModifier.ShiftModifier)
    lab.click(dialog.columns.buttons["categorical"])
    lab.wait()
    click_cell(lab, dialog.columns.table, 2, modifier=Qt.KeyboardModifier.ControlModifier)
    lab.click(dialog.columns.buttons["ignored"])
    lab.wait()
    assert dialog.headline.facts == ["12 rows", "2 features", "2 classes"]
    lab.click(dialog.open_button)
    assert dialog_of(lab) is None
    schema = tab.source.all_rows.schema
    assert (schema.target, schema.names, schema.is_numeric.any()) == (
        "ill",
        ("sex", "floor"),
        False,
    )


def test_the_preview_follows_the_layout_and_cancel_changes_nothing(lab, tab, tmp_path):
    lab.open(written(tmp_path, "a:b:class\n1:2:x\n3:4:y\n5:y\n".replace(":", ",")))
    press(lab, tab.messages, "error", "Options…")
    dialog = dialog_of(lab)
    assert not dialog.open_button.isEnabled() and dialog.rows.table.rows[3] == [4, "5,y"]
    lab.choose(dialog.form.lists["separator"], "tab")
    lab.choose(dialog.form.lists["header"], "no")
    lab.wait()
    assert dialog.open_button.isEnabled() and dialog.rows.table.headers == ["Line", "column 1"]
    lab.qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert dialog_of(lab) is None and tab.source.name == "iris"


def test_another_sheet_can_be_chosen_afterwards(lab, tab, tmp_path):
    rows = [["x", "class"], [1, "a"], [2, "b"], [3, "a"]]
    lab.open(written(tmp_path, xlsx_bytes(First=rows, Second=rows[:3])))
    lab.click(tab.options_button)
    dialog = dialog_of(lab)
    lab.choose(dialog.form.lists["sheet"], "Second")
    lab.wait()
    lab.click(dialog.open_button)
    lab.wait()
    assert len(tab.source.all_rows) == 2 and lab.workspace.own_names == ["mine.csv"]


def test_reload_recent_files_and_close(lab, tab, tmp_path):
    path = written(tmp_path, "x,class\n1,a\n2,b\n")
    lab.open(path)
    written(tmp_path, "x,class\n1,a\n2,b\n3,a\n")
    lab.click(tab.reload_button)
    lab.wait()
    assert tab.headline.facts[0] == "3 rows"
    lab.click(tab.close_button)
    assert not lab.workspace.own_names and tab.source.name == "iris"
    recent = next(each for each in lab.window.findChildren(QMenu) if each.title() == "Open &recent")
    lab.pick(recent, "mine.csv")
    lab.wait()
    assert tab.source.name == "mine.csv"


def test_users_text_stays_text_and_the_tab_is_saved_without_its_file(lab, tab, tmp_path):
    path = shutil.copy(input_file("markup.csv"), tmp_path / "markup.csv")
    lab.open(path)
    tab.distributions.choose(0)
    assert (
        tab.inspector.title.text() == "a<b" and "&lt;b&gt;x&lt;/b&gt;" in tab.inspector.body.text()
    )
    assert b"&lt;=50K" in picture_bytes(tab.picture(), ".svg")
    lab.qtbot.keyClicks(tab.browser.filter, ">50K")
    path.unlink()
    tab = lab.save_and_reopen(tmp_path / "work.mllab")
    assert (tab.source.name, tab.browser.caption.text()) == ("markup.csv", "2 of 4 rows")
    lab.open(None, input_file("markup.csv"))
    assert len(tab.source.split.test) == 4


@pytest.mark.parametrize(
    "content",
    [
        "x,y,class\n1e308,?,a\n-1e308,?,?\n",
        "x,class\n" + "".join(f"{n},k{n}\n" for n in range(500)),
        "id\n1\n",
        "x\n5\n",
        "P1 1 1 1",
    ],
    ids=["extremes", "500 classes", "no features", "one cell", "one image"],
)
def test_degenerate_data_is_drawn(lab, tab, tmp_path, content):
    lab.open(written(tmp_path, content))
    assert tab.source.name == "mine.csv"
    for column in tab.distributions.columns:
        tab.distributions.choose(column)
    assert not tab.grab().isNull() and picture_bytes(tab.picture(), ".png")
    lab.choose(tab.split_form.way, "A percentage")
    assert tab.source.holdout or "leaves nothing" in tab.messages.text("error")


def test_enter_goes_from_bar_to_bar(lab, tab):
    lab.qtbot.keyClick(tab.distributions, Qt.Key.Key_Right)
    captions = []
    for _ in range(4):
        lab.qtbot.keyClick(tab.distributions, Qt.Key.Key_Return)
        captions.append(tab.browser.caption.text())
    assert captions[1] == "class: Iris-versicolor, 50 of 150 rows"
    assert captions[3] == "150 rows"


def test_another_sheet_gives_the_test_rows_until_they_are_dropped(lab, tab, tmp_path):
    rows = [["size", "class"], *([n / 2, "pq"[n % 2]] for n in range(10))]
    lab.open(written(tmp_path, xlsx_bytes(first=rows, second=rows[:5]), "book.xlsx"))
    lab.click(tab.options_button)
    dialog = dialog_of(lab)
    lab.qtbot.keyClicks(dialog.form.lists["test_sheet"], "second")
    lab.wait()
    lab.click(dialog.open_button)
    lab.wait()
    assert (len(tab.source.split.train), len(tab.source.split.test)) == (10, 4)
    lab.qtbot.keyClicks(tab.split_form.way, "None")
    lab.click(tab.reload_button)
    lab.wait()
    assert tab.source.test is None


def test_cancelling_a_read_keeps_the_data_on_show(lab, tab, tmp_path):
    path = written(tmp_path, "a,b,class\n" + "1,2,p\n3,4,q\n" * 200_000)
    lab.window.opener.open_files([str(path)])
    tab.progress.findChild(QPushButton).click()
    lab.wait()
    assert tab.source.name == "iris"
    assert "mine.csv" not in lab.window.workspace.sources
    lab.open(input_file("twin-columns.csv"))
    assert tab.source.name == "twin-columns.csv"
