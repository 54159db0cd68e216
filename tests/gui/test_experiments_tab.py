import pytest
from click.testing import CliRunner
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QFileDialog

from core.experiments.notebook import Draft
from core.experiments.protocols import Protocol
from core.reports.charts import Curves, HeatMap
from gui_lab.cli.main import main
from gui_lab.views.experiments.lists import LearnerDialog
from tests.support import input_file


@pytest.fixture
def tab(lab):
    tab = lab.go_to("Experiments")
    lab.wait()
    return tab


def run(lab):
    lab.click(lab.tab.run_button)
    lab.wait()
    return lab.tab.history.outcome


def drawn_words(tab):
    return [words.text for words in tab.results.chart.drawing.words]


def test_it_opens_on_a_finished_example(lab, tab):
    assert len(tab.history.outcome.runs) == 40
    assert tab.headline.facts[1:] == ["Baseline 61.4%", "40 runs"]
    assert {"tree --prune chi2", "baseline", "Accuracy"} <= set(drawn_words(tab))
    assert "tree is significantly better than baseline" in tab.verdicts.text.toPlainText()
    assert not lab.window.isWindowModified()


def test_the_example_runs_on_a_file_that_is_already_open(lab):
    lab.open(input_file("rare-class.csv"))
    tab = lab.go_to("Experiments")
    lab.wait()
    assert tab.history.outcome.experiment.source_names == ["rare-class.csv"]
    assert not tab.messages.text("stale")


def test_learners_without_the_varied_setting_sit_out(lab, tab):
    setting, learners = tab.form.axes[0].setting, tab.form.learners.list
    label = setting.itemText(setting.findData("k"))
    assert label.startswith("knn: ")
    lab.choose(setting, label)
    assert [learners.item(row).font().strikeOut() for row in range(3)] == [False, True, True]
    assert [tab.form.axes[1].setting.findData(key) for key in ("prune", "k")] == [-1, -1]
    assert run(lab).experiment.learners == ("knn --k 3",)
    lab.choose(setting, setting.itemText(0))
    assert len(run(lab).experiment.learners) == 3


def test_delete_removes_a_learner(lab, tab):
    lab.qtbot.keyClick(tab.form.learners.list, Qt.Key.Key_Delete)
    assert tab.form.learners.names == ("knn --k 3", "tree")


def test_planning_with_the_mouse(lab, tab):
    form = tab.form
    lab.click(form.sources.remove)
    lab.pick(form.sources.add_button.menu(), "iris")
    assert tab.messages.text("stale")
    for _ in range(2):
        lab.click(form.learners.remove)
    lab.pick(form.learners.add_button.menu(), "Nearest")
    dialog = form.findChild(LearnerDialog)
    lab.click(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok))
    lab.choose(form.protocol.fields["kind"], "test")
    run(lab)
    assert [row[2] for row in tab.results.table.table.rows] == [
        *("72/75 = 96.0%", "68/75 = 90.7%", "25/75 = 33.3%")
    ]
    assert not tab.messages.text("stale")
    assert len(tab.history.studies) == 1
    lab.pick(tab.export.menu(), "Copy as a command")
    assert QApplication.clipboard().text().startswith("ml-lab compare sample:iris --learner")


def test_a_sweep_keeps_away_from_the_test_rows_and_draws_curves_then_a_heat_map(lab, tab):
    tab.form.show_draft(Draft(("iris",), ("knn",), Protocol(kind="test")))
    first, second = tab.form.axes
    lab.choose(first.setting, "Training size (a learning curve)")
    run(lab)
    assert tab.results.chart.chart.x_labels[-1] == "75"
    lab.choose(first.setting, first.setting.itemText(first.setting.findData("k")))
    assert run(lab).experiment.method(0).endswith("on 75 training rows")
    assert isinstance(tab.results.chart.chart, Curves)
    lab.choose(second.setting, second.setting.itemText(second.setting.findData("scale")))
    run(lab)
    assert isinstance(tab.results.chart.chart, HeatMap)
    lab.choose(tab.results.measures, "Time")
    assert "Time" in tab.results.table.table.headers


def test_clicking_a_run_opens_its_model_in_its_own_tab(lab, tab):
    chart = tab.results.chart
    spot = [spot for spot in chart.drawing.spots if spot.is_one_run and spot.place.variant == 1][-1]
    clicked = next(run for run in tab.history.outcome.runs if run.place == spot.place)
    lab.click(chart, QPoint(round(spot.left + 5), round(spot.top + 5)))
    lab.wait()
    assert (lab.tab.name, lab.tab.source.name) == ("tree", "votes, fold 10")
    assert lab.tab.result.test.predicted.tolist() == clicked.scores.predicted.tolist()


def test_a_row_of_the_runs_table_is_explained(lab, tab):
    tab.details.setCurrentWidget(tab.runs)
    table = tab.runs.table
    lab.click(table.viewport(), table.visualRect(table.model().index(1, 0)).center())
    assert tab.inspector.title.text() == "knn --k 3 on votes, fold 2"
    assert tab.results.chart.marked.split == 1
    assert table.table.rows[1][3].endswith("%")
    lab.click(tab.open_button)
    lab.wait()
    assert (lab.tab.name, lab.tab.result.settings.k) == ("knn", 3)


def test_a_run_can_be_added_from_another_tab(lab):
    lab.go_to("Neighbours")
    lab.set(k=5)
    lab.train()
    lab.pick(lab.tab.export.menu(), "Add this run")
    tab = lab.go_to("Experiments")
    assert tab.form.draft == Draft(("iris",), ("knn --k 5",), Protocol(kind="test", seeds=5))


def test_cancel_keeps_what_is_finished(lab, tab):
    endless = "evolve --generations 1000000 --patience off"
    tab.form.show_draft(Draft(("iris",), ("knn", endless), Protocol(kind="test")))
    lab.click(tab.run_button)
    lab.wait_until(lambda: tab.history.outcome.runs and tab.progress.isVisible())
    assert "90.7%" in drawn_words(tab)
    lab.click(tab.progress.cancel)
    assert "of 3 runs finished" in tab.messages.text("missing")
    assert "90.7%" in drawn_words(tab)


def test_faults_become_messages(lab, tab):
    tab.form.show_draft(Draft(("golf",), ("knn --k 50", "tree"), Protocol(folds=99)))
    run(lab)
    assert "99 folds need" in tab.messages.text("error")
    tab.form.protocol.edit(folds=2)
    assert len(run(lab).failures) == 2
    assert tab.messages.text("missing").startswith("2 runs failed")


def test_a_study_on_the_users_file_through_to_its_report(lab, tab, tmp_path, monkeypatch):
    lab.open(input_file("markup.csv"))
    assert tab.form.sources.names == ("markup.csv",)
    lab.click(tab.on_my_data, QPoint(8, tab.on_my_data.height() // 2))
    lab.click(tab.study_buttons["basics"])
    lab.wait()
    assert tab.messages.text("part") == "Experiment 1 of 5 in this study."
    for _ in range(4):
        lab.click(tab.messages.banners["part"].buttons[0])
    assert tab.results.history.currentText() == "1.5 Pruning: markup.csv"
    assert "tree --prune chi2" in drawn_words(tab)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    lab.click(tab.report_button)
    lab.wait()
    assert "<=50K" in (tmp_path / "ml-lab-report/summary.txt").read_text(encoding="utf-8")


def test_trees_survive_saving(lab, tab, tmp_path):
    run(lab)
    reopened = lab.save_and_reopen(tmp_path / "work.mllab")
    kept = [of for of in reopened.history.outcome.runs if of.tree]
    assert [of.tree.leaves for of in kept] == [of.size for of in kept] != []


def test_results_survive_saving_and_can_be_reported_from_the_file(lab, tab, tmp_path):
    tab.form.show_draft(Draft(("iris", "golf"), ("knn",), Protocol(folds=2), ("k=1,3",)))
    lab.qtbot.keyClick(tab, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    lab.wait()
    draft, words = tab.form.draft, drawn_words(tab)
    reopened = lab.save_and_reopen(tmp_path / "work.mllab")
    lab.wait()
    assert reopened is not tab
    assert (reopened.form.draft, drawn_words(reopened)) == (draft, words)
    CliRunner().invoke(main, ["report", str(tmp_path / "work.mllab"), "--out", str(tmp_path)])
    assert "on 2 data sets, 12 runs in all" in (tmp_path / "summary.txt").read_text("utf-8")
