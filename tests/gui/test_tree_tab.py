"""The Decision tree tab, through the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication, QLabel, QMenu

from core.trees.pinned import Pinned
from core.trees.pruning import ChiSquared
from gui_lab.tabs import tree as tree_tab
from gui_lab.theme import theme
from gui_lab.views.pictures import picture_bytes
from gui_lab.views.tree import panel
from tests.support import input_file, real_file

Key = Qt.Key


@pytest.fixture
def tab(lab):
    return lab.go_to("Decision tree")


def drawing(tab):
    return tab.trees.main.canvas.scene.drawing


def click_node(lab, node, view=None):
    canvas = (view or lab.tab.trees.main).canvas
    lab.click(canvas, canvas.place_of(node))


def inspector_text(tab):
    def plain(label):
        document = QTextDocument()
        document.setHtml(label.text())
        return document.toPlainText() if label.textFormat() == Qt.RichText else label.text()

    return "\n".join(plain(each) for each in tab.inspector.findChildren(QLabel) if each.isVisible())


def lit_nodes(tab):
    return drawing(tab).node[tab.trees.main.canvas.emphasis.lit].tolist()


def submenu(menu, title):
    menu.aboutToShow.emit()
    return next(each for each in menu.findChildren(QMenu)[::-1] if each.title() == title)


def test_the_course_files_give_the_reference_tree(lab, tab):
    assert tab.source.name == "hepatitis" and drawing(tab).titles == ["live"]
    lab.open(*(real_file(f"course/hepatitis-{part}.dat") for part in ("training", "test")))
    lab.train()
    assert tab.headline.facts[0] == "Test 22/27 = 81.5%" and "21 splits" in tab.headline.facts
    assert drawing(tab).titles[0] == "ASCITES" and drawing(tab).details[0] == "110 rows"


def test_a_node_is_explained_and_its_rows_are_listed(lab, tab):
    lab.choose_data("iris")
    lab.train()
    click_node(lab, 2)
    text = inspector_text(tab)
    assert "Rows where petal length > 2.6" in text and "50 training rows" in text
    assert "50 test rows" in text and "−25/50 log₂(25/50) − 25/50 log₂(25/50) = 1.0000" in text
    assert len(tab.trees.details.bars.candidates) == 4 and len(tab.selection.rows) == 100


def test_a_large_table_is_weighed_in_the_worker(lab, tab, monkeypatch):
    monkeypatch.setattr(panel, "QUICK_CELLS", 0)
    tree = lab.train().model.tree
    click_node(lab, 1)
    click_node(lab, 2)
    lab.wait()
    assert tab.trees.details.bars.candidates[0].column == tree.column[2]


def test_twin_columns_are_shown_to_tie(lab, tab):
    lab.open(input_file("twin-columns.csv"))
    lab.train()
    click_node(lab, 0)
    assert "left and right tie; the earliest column wins." in inspector_text(tab)
    assert [row[2] for row in tab.trees.details.bars.table().rows[:2]] == ["tie", "tie"]


def test_users_text_stays_text(lab, tab):
    lab.open(input_file("markup.csv"))
    lab.train()
    click_node(lab, 1)
    assert "If a<b = <b>x</b>, then ● <=50K" in inspector_text(tab)
    click_node(lab, 0)
    others = submenu(tab.trees.details.what_if.menu(), "Split on")
    assert others.actions()[1].text().startswith("R&&D_50%")


def test_a_row_or_a_matrix_cell_lights_its_paths(lab, tab):
    lab.choose_data("splice")
    result = lab.train()
    tree, table = result.model.tree, tab.rows_panel.table
    tab.details.setCurrentWidget(tab.rows_panel)
    lab.click(table.viewport(), table.visualRect(table.model().index(2, 0)).center())
    end = tree.final_nodes(tab.split.test.cells)[2]
    assert (
        len(lit_nodes(tab)) == tree.depths[end] + 1
        and end in drawing(tab).boxes[drawing(tab).box_of[end]].nodes
    )
    assert inspector_text(tab).startswith("Test row 3\nposition 30 = ")
    tab.details.setCurrentWidget(tab.scores)
    matrix = tab.scores.confusion
    lab.click(matrix.viewport(), matrix.visualRect(matrix.model().index(0, 2)).center())
    assert f"{result.test.confusion[0, 1]} rows on" in inspector_text(tab) and lit_nodes(tab)
    tab.selection.clear()
    assert not lit_nodes(tab)


def test_a_typed_case_is_classified(lab, tab, qtbot):
    lab.choose_data("iris")
    lab.train()
    tab.details.setCurrentWidget(tab.case)
    assert "Iris-setosa" in tab.case.verdict.text() and lit_nodes(tab) == [0, 1]
    field = tab.case.fields[2]
    field.selectAll()
    qtbot.keyClicks(field, "4")
    assert "Iris-versicolor" in tab.case.verdict.text() and 2 in lit_nodes(tab)
    assert "petal length = 4 (> 2.6)" in inspector_text(tab)
    qtbot.keyClicks(field, "x")
    assert "needs a number" in tab.case.verdict.text() and not lit_nodes(tab)


def test_growth_and_pruning_play_step_by_step(lab, tab):
    lab.set(prune="chi2")
    lab.click(tab.playback.step)
    lab.wait()
    assert len(drawing(tab)) == 3 and "Step 1 of" in tab.playback.caption.text()
    lab.click(tab.playback.step)
    assert len(drawing(tab)) == 5 and inspector_text(tab).startswith("Split on")
    model = tab.result.model
    tab.playback.slider.setValue(model.grown.splits)
    assert "Next: prune" in tab.playback.caption.text() and not any(drawing(tab).notes)
    lab.click(tab.playback.play)
    lab.wait_until(lambda: any(drawing(tab).notes))
    lab.click(tab.playback.last)
    assert tab.trees.main.marked.in_use.splits == model.tree.splits < model.grown.splits


@pytest.mark.parametrize("quick_rows", [0, 1000])
def test_the_significance_slider_prunes_and_moves_along_the_chart(
    lab, tab, qtbot, monkeypatch, quick_rows
):
    monkeypatch.setattr(tree_tab, "QUICK_ROWS", quick_rows)
    lab.choose_data("monks-3")
    lab.set(prune="chi2")
    model = lab.train().model
    p, shown = ChiSquared.of(model.grown).p, drawing(tab)
    notes = {node: note for node, note in zip(shown.node, shown.notes, strict=True) if note}
    assert notes and all(
        note == f"p = {p[node]:.2g}" and model.removed[node] for node, note in notes.items()
    )
    assert tab.significance.chart.marker.value() == model.tree.splits == 5
    qtbot.keyClick(tab.significance.slider, Key.Key_End)
    lab.wait()
    assert tab.form.settings.significance == 1 and tab.result.model.tree.splits == 14
    assert tab.significance.reading.text().startswith("Training 100.0%, 5-fold")


def test_pruned_splits_explain_themselves_and_can_be_hidden(lab, tab):
    lab.set(prune="reduced-error")
    model = lab.train().model
    node = int(np.flatnonzero(model.removed)[0])
    click_node(lab, node)
    assert "held-out rows here, a leaf gets" in inspector_text(tab)
    assert tab.trees.details.bars.candidates[0].column == model.grown.column[node]
    tab.show_pruned.click()
    assert len(drawing(tab)) == len(model.tree)


def test_what_if_edits_are_marked_saved_and_undone(lab, tab, tmp_path):
    original = lab.train().model
    click_node(lab, 0)
    second_best = tab.trees.details.bars.names[1]
    lab.pick(submenu(tab.trees.details.what_if.menu(), "Split on"), second_best)
    lab.wait()
    assert drawing(tab).titles[0] == second_best and "Edited" in tab.headline.facts
    click_node(lab, 1)
    lab.pick(tab.trees.details.what_if.menu(), "Cut here")
    lab.wait()
    tab = lab.save_and_reopen(tmp_path / "work.mllab")
    assert not tab.result.model.tree.is_split[1] and drawing(tab).titles[0] == second_best
    for changes in ("2 changes", "1 change"):
        lab.wait()
        assert changes in tab.messages.text("edited")
        lab.click(tab.messages.banners["edited"].buttons[0])
        lab.wait()
    assert tab.result.model.text() == original.text() and not tab.messages.text("edited")


def test_a_pinned_tree_stays_beside_the_next(lab, tab, tmp_path):
    lab.choose_data("monks-2")
    lab.train()
    lab.click(tab.trees.pin)
    lab.set(criterion="gain-ratio")
    lab.wait()
    tab = lab.save_and_reopen(tmp_path / "work.mllab")
    other = tab.trees.other
    assert (drawing(tab).titles[0], other.canvas.scene.drawing.titles[0]) == ("a4", "a5")
    assert b"Pinned: ID3, gain on monks-2." in picture_bytes(tab.picture(), ".svg")
    click_node(lab, 0, other)
    assert tab.trees.details.bars.names[0] == "a5" and not tab.trees.details.what_if.isVisible()
    lab.choose_data("iris")
    lab.wait()
    click_node(lab, 1, other)
    assert "Rows where a5 =" in inspector_text(tab) and not tab.trees.details.bars.candidates
    lab.click(tab.trees.unpin)
    assert not other.isVisible()


def test_the_export_menu_gives_the_pruned_tree_in_words(lab, tab, tmp_path):
    lab.set(prune="chi2")
    model = lab.train().model
    lab.pick(submenu(tab.export.menu(), "Copy tree as"), "text")
    assert QApplication.clipboard().text() == model.text() + "\n"
    lab.will_save(tmp_path / "tree.dot")
    lab.pick(submenu(tab.export.menu(), "Save tree as"), "DOT")
    assert (tmp_path / "tree.dot").read_text(encoding="utf-8").count("->") == len(model.tree) - 1


def test_the_live_example_shows_the_product_failing(lab, tab, qtbot):
    def choices():
        document = QTextDocument()
        document.setHtml(tab.example.tables.text())
        return document.toPlainText().split()[-9::4]

    tab.show_help()
    tab.example.switch.click()
    assert choices() == ["good", "good", "good"]
    for _ in range(tab.example.slider.maximum()):
        qtbot.keyClick(tab.example.slider, Key.Key_Right)
        assert choices() == ["poor", "good", "good"]


def test_a_guest_takes_the_pinned_trees_place_even_with_a_split_that_no_row_reaches(lab, tab):
    tree = lab.train().model.tree
    lab.click(tab.trees.pin)
    counts = np.where((np.arange(len(tree)) == 0)[:, None], tree.counts, 0)
    tab.trees.show_guest(Pinned("Parent", "", replace(tree, counts=counts)), highlighted=[1])
    other = tab.trees.other
    assert other.caption.text().startswith("Parent") and other.canvas.emphasis.ringed[1]
    click_node(lab, 1, other)
    assert "No training row gets here" in inspector_text(tab)
    tab.trees.show_guest(None)
    assert other.marked.tree is tree and other.caption.text().startswith("Pinned")


def test_two_trees_are_ringed_where_they_part(lab, tab):
    lab.choose_data("monks-2")
    lab.train()
    lab.click(tab.trees.pin)
    lab.wait()
    canvases = tab.trees.main.canvas, tab.trees.other.canvas
    assert [each.scene.key for each in canvases] == ["the trees are the same"] * 2
    assert drawing(tab).titles == canvases[1].scene.drawing.titles
    lab.set(criterion="gain-ratio")
    lab.wait()
    assert [np.flatnonzero(each.emphasis.ringed).tolist() for each in canvases] == [[0], [0]]
    lab.click(tab.trees.unpin)
    assert not canvases[0].emphasis.ringed.any()


def test_bushy_trees_turn_sideways_while_they_share_the_room(lab, tab):
    lab.choose_data("splice")
    lab.train()
    lab.click(tab.trees.pin)
    lab.wait()
    assert tab.trees.main.canvas.look.sideways and tab.trees.other.canvas.look.sideways
    assert len(drawing(tab)) >= 14 and tab.trees.main.canvas.camera.sees_all
    lab.click(tab.trees.unpin)
    assert not tab.trees.main.canvas.look.sideways


def test_a_pure_branch_takes_one_line_of_the_working(lab, tab):
    lab.choose_data("mushroom")
    lab.train()
    pure = [line for line in inspector_text(tab).splitlines() if line.endswith("is pure: 0")]
    assert len(pure) == 8


def test_tabbing_to_the_tree_frames_it(lab, tab, qtbot):
    canvas, edge = tab.trees.main.canvas, (1, 100)
    lab.window.activateWindow()
    tab.trees.main.menu.setFocus()
    lab.wait_until(tab.trees.main.menu.hasFocus)
    assert canvas.grab().toImage().pixelColor(*edge).name() == theme.colours.paper
    qtbot.keyClick(tab.trees.main.menu, Key.Key_Tab)
    assert canvas.hasFocus()
    assert canvas.grab().toImage().pixelColor(*edge).name() != theme.colours.paper


def test_a_lone_leaf_is_not_offered_for_playing(lab, tab):
    lab.open(input_file("one-class.csv"))
    lab.train()
    assert tab.playback.caption.text() == "Nothing was split, so the tree is a single leaf."
