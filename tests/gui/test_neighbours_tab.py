import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from core.saving.kinds import WORKSPACE_SUFFIX
from gui_lab.theme import class_colour, mixed, theme
from gui_lab.views.pictures import picture_bytes
from tests.gui.pointing import at_place, at_row, colour_at, drag, pixels_in
from tests.support import input_file

TEST_ROW_60 = 75 + 59


@pytest.fixture
def tab(lab):
    return lab.go_to("Neighbours")


def ringed_test_rows(tab):
    return (np.flatnonzero(tab.scatter.pair.look.is_ringed) - 74).tolist()


def test_training_marks_the_mistakes_and_the_slider_answers_at_once(lab, tab):
    plot = tab.scatter.pair
    assert (plot.look.is_hollow.sum(), pixels_in(plot, theme.colours.bad)) == (75, 0)
    lab.train()
    assert ringed_test_rows(tab) == [28, 34, 53, 59, 60, 64, 75]
    assert pixels_in(plot, theme.colours.bad) > 0
    lab.qtbot.keyClick(tab.slider, Qt.Key.Key_PageUp)
    assert (tab.headline.facts[0], ringed_test_rows(tab)) == ("Test 72/75 = 96.0%", [34, 59, 60])
    lab.set(scale="none")
    lab.wait()
    assert tab.result.test.accuracy.part == 69


def test_a_click_on_a_point_trains_and_explains_its_vote(lab, tab):
    lab.set(k=3)
    lab.wait()
    lab.click(tab.scatter.pair.viewport(), at_row(tab.scatter.pair, TEST_ROW_60))
    assert tab.inspector.title.text() == "Test row 60"
    assert tab.overlay.neighbours.tolist() == [47, 48, 38]
    assert all(words in tab.inspector.body.text() for words in ("wrong", "= 0.1449"))
    assert (
        "as in test row 60: sepal length = 6.1 and sepal width = 2.6" in tab.scatter.caption.text()
    )


def test_dragging_and_typing_a_query_change_the_vote(lab, tab):
    plot = tab.scatter.pair
    lab.click(plot.viewport(), at_place(plot, 2, 1))
    lab.wait()
    drag(plot, at_place(plot, *tab.query[2:]), at_place(plot, 6.5, 2.5))
    assert tab.query[2:] == pytest.approx([6.5, 2.5], abs=0.02)
    assert tab.overlay.explanation.winner == 2
    tab.details.setCurrentWidget(tab.query_form)
    for line, text in ((2, "1.4"), (3, "0.2")):
        tab.query_form.item(line, 0).setText(text)
    assert tab.overlay.explanation.winner == 0
    tab.query_form.item(0, 0).setText("tall")
    assert "sepal length needs a number" in tab.messages.text("error")


def test_regions_are_drawn_and_the_two_shown_can_be_trained_on_alone(lab, tab):
    lab.train()
    plot = tab.scatter.pair
    assert colour_at(plot, at_place(plot, 6.8, 2.55)) == mixed(
        class_colour(2), theme.colours.paper, 0.86
    )
    assert "at their training means" in tab.scatter.caption.text()
    assert b"training means" in picture_bytes(tab.picture(), ".svg")
    lab.click(tab.two_alone, QPoint(8, 8))
    lab.choose(tab.scatter.across, "sepal width")
    lab.wait()
    assert tab.result.model.space.numeric.tolist() == [1, 3]
    assert "uses no other column" in tab.scatter.caption.text()


def test_folds_can_be_stepped_through(lab, tab):
    lab.train()
    held_out = []
    for fold in range(1, 6):
        lab.click(tab.folds.forward)
        look = tab.scatter.pair.look
        held_out += np.flatnonzero(look.is_hollow).tolist()
        assert (
            f"Fold {fold} of 5 held out: {15 - look.is_ringed.sum()}/15" in tab.folds.caption.text()
        )
        tab.selection.select(held_out[-1:])
        assert not look.is_hollow[tab.overlay.neighbours].any()
    assert sorted(held_out) == list(range(75))
    lab.click(tab.folds.forward)
    assert tab.scatter.pair.look.is_hollow.sum() == 75


def test_the_curve_leads_with_cross_validation_and_chooses_k(lab, tab):
    lab.train()
    curve = tab.k_chooser.curve
    assert curve.line.yData == pytest.approx(100 * tab.validation.accuracies)
    assert curve.second_line.yData is None or not len(curve.second_line.yData)
    lab.click(tab.k_chooser.with_test, QPoint(8, 8))
    assert curve.second_line.yData[[0, 2]] == pytest.approx([100 * 68 / 75, 96])
    curve.grab()  # the layout settles when it is painted
    lab.click(curve.viewport())
    assert tab.result.settings.k == tab.slider.value() > 10


def test_too_many_neighbours_give_a_message_and_fewer_mend_it(lab, tab):
    lab.set(k=76)
    lab.wait()
    assert "only 75 training rows" in tab.messages.text("error")
    lab.set(k=3)
    lab.wait()
    assert (tab.messages.text("error"), tab.result.test.accuracy.part) == ("", 72)


def test_files_with_unseen_values_and_classes(lab, tab):
    lab.open(input_file("swap-train.csv"), input_file("swap-unseen.csv"))
    assert lab.train().test.accuracy == (1, 2)
    for row in (4, 5):
        tab.selection.select([row])
        lab.wait()
        assert tab.overlay.regions is not None
        assert "Predicted" in tab.inspector.body.text()


def test_a_workspace_keeps_the_result_the_axes_and_the_query(lab, tab, tmp_path):
    lab.train()
    lab.choose(tab.scatter.up, "sepal width")
    lab.click(tab.scatter.pair.viewport(), at_place(tab.scatter.pair, 2.5, 3))
    before = (tab.headline.facts, tab.scatter.axes, tab.query.tolist(), tab.inspector.body.text())
    tab = lab.save_and_reopen(tmp_path / f"work{WORKSPACE_SUFFIX}")
    assert (
        tab.headline.facts,
        tab.scatter.axes,
        tab.query.tolist(),
        tab.inspector.body.text(),
    ) == before


def test_an_image_is_shown_with_its_neighbours(lab, tab):
    lab.choose_data("xo")
    lab.train()
    tab.selection.select([150])
    nearest = np.abs(tab.rows.cells[:100] - tab.rows.cells[150]).sum(axis=1).argmin()
    assert tab.likeness.gallery.isVisible()
    assert tab.likeness.gallery.rows.tolist() == [150, nearest]


def test_the_slider_stands_under_the_number_that_it_sets(lab, tab):
    k, scale = tab.form.fields["k"], tab.form.fields["scale"]
    tops = [each.mapTo(tab, QPoint()).y() for each in (k, tab.slider, scale)]
    assert tops == sorted(tops)


def test_a_slider_moved_before_the_survey_ends_is_answered_by_it(lab, tab, monkeypatch):
    monkeypatch.setattr("gui_lab.tabs.neighbours.SMALL_CELLS", 0)
    lab.train()
    tab.survey = None
    tab.show_result()
    lab.qtbot.keyClick(tab.slider, Qt.Key.Key_PageUp)
    assert tab.is_stale
    lab.wait()
    assert (tab.is_stale, tab.headline.facts[0]) == (False, "Test 72/75 = 96.0%")
    assert tab.validation is not None


def test_other_folds_keep_the_survey_and_enter_chooses_one(lab, tab):
    lab.train()
    before = tab.survey
    tab.folds.count.setValue(100)
    lab.wait()
    assert tab.survey is before
    assert "Mean of 75 folds" in tab.folds.caption.text()
    tab.details.setCurrentWidget(tab.folds.table)
    tab.folds.table.selectRow(2)
    lab.qtbot.keyClick(tab.folds.table, Qt.Key.Key_Return)
    assert tab.folds.fold == 2


def test_the_curve_names_no_accuracy_above_100(lab, tab):
    lab.open(input_file("one-class.csv"))
    lab.train()
    assert 100 < tab.k_chooser.curve.viewRange()[1][1] < 101


def test_columns_are_offered_only_where_they_are_the_axes(lab, tab):
    lab.choose(tab.scatter.mode, "Principal components")
    assert not tab.scatter.across.isVisible()
    lab.choose(tab.scatter.mode, "Two columns")
    assert tab.scatter.across.isVisible()
