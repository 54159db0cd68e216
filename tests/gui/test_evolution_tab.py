import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QMenu

from core.evolution import history
from core.evolution.learner import fit
from core.trees.learner import fit as id3
from core.trees.settings import TreeSettings
from gui_lab.theme import theme
from gui_lab.views.pictures import picture_bytes
from tests.support import ROOT, input_file


@pytest.fixture
def tab(lab):
    tab = lab.go_to("Evolution")
    lab.set(population=20, generations=30)
    return tab


def drawn(view):
    tree = view.marked.tree
    return [tree.test(node) for node in range(len(tree))]


def from_core(tab, **changes):
    tree = fit(tab.split.train, tab.form.settings.but(**changes)).tree
    return [tree.test(node) for node in range(len(tree))]


def click_generation(lab, generation):
    chart = lab.tab.charts.fitness
    place = chart.getViewBox().mapViewToScene(QPointF(generation, 0.8))
    lab.click(chart.viewport(), chart.mapFromScene(place))


def test_a_file_is_trained_on_and_drawn(lab, tab):
    assert tab.source.name == "monks-1"
    lab.open(*(ROOT / "data" / "samples" / f"votes-{part}.csv" for part in ("train", "test")))
    result = lab.train()
    assert drawn(tab.trees.main) == from_core(tab)
    assert tab.headline.facts[0] == f"Test {result.test.accuracy}"
    fitness, censuses = tab.charts.fitness, [each.census for each in tab.timeline.snapshots]
    assert fitness.best.xData.tolist() == [*range(31)]
    for name in ("best", "mean", "worst"):
        assert getattr(fitness, name).yData.tolist() == [getattr(each, name) for each in censuses]
    assert tab.charts.variety.leaves.yData[-1] == censuses[-1].mean_leaves
    baseline = fitness.references["Baseline"]
    assert fitness.viewRange()[1][0] > 0.8 and baseline.label.format == "↓ Baseline, training 62.4%"
    fitness.fill_menu(menu := QMenu())
    lab.pick(menu, "Show everything")
    assert baseline.value() == pytest.approx(181 / 290)
    assert fitness.references["ID3"].value() == 1
    assert tab.charts.cloud.cloud.trees.sum() == 20
    assert "Generation 30 of 30" in tab.playback.caption.text()
    assert "a second · with greedy help" in tab.playback.caption.text()


def test_the_curve_leads_to_each_improvement_and_its_parents(lab, tab):
    lab.choose_data("monks-2")
    lab.set(crossover=1.0, clean_up=False)
    lab.train()
    crossed = next(
        moment
        for moment in tab.timeline.snapshots[1:-1]
        if moment.is_improvement and moment.champion.steps[0].mate is not None
    )
    click_generation(lab, crossed.generation)
    assert tab.timeline.current.generation == crossed.generation
    assert drawn(tab.trees.main) == from_core(tab, generations=crossed.generation)
    assert "Crossover" in tab.inspector.body.text() and "Test" not in tab.headline.text()
    assert len(tab.charts.fitness.best.xData) == 31

    lineage, showcase = tab.showcase.lineage, tab.showcase
    assert [*tab.trees.main.canvas.scene.highlighted] == lineage.child.marked != []
    for toggle, relative in ((showcase.parent_tree, lineage.parent), (showcase.mate, lineage.mate)):
        lab.click(toggle)
        assert tab.trees.other.marked.tree is relative.tree
        assert [*tab.trees.other.canvas.scene.highlighted] == relative.marked
    lab.click(showcase.mate)
    assert tab.trees.other.isHidden()
    lab.click(showcase.earlier)
    assert tab.timeline.current.is_improvement
    assert tab.timeline.current.generation < crossed.generation
    lab.click(showcase.later)
    assert tab.timeline.current.generation == crossed.generation


def test_a_tree_of_the_cloud_is_shown_and_taken(lab, tab):
    fittest, chart = lab.train().model, tab.charts.cloud
    leaves, errors = chart.cloud.leaves[0], chart.cloud.errors[0]
    lab.click(chart.viewport(), chart.mapFromScene(chart.pixel_of(0)))
    assert tab.trees.main.marked.tree.leaves == leaves < fittest.size
    assert "best trade-off" in tab.inspector.body.text()
    assert tab.headline.facts[0].startswith(f"From the population: {leaves} leaves")
    lab.click(tab.showcase.back)
    assert tab.trees.main.marked.tree is fittest.tree and "Test" in tab.headline.text()
    for _ in range(2):
        lab.qtbot.keyClick(chart, Qt.Key.Key_Up)
    assert tab.trees.main.marked.tree.leaves > leaves
    lab.qtbot.keyClick(chart, Qt.Key.Key_Down)
    lab.click(tab.showcase.take)
    lab.wait()
    assert (tab.result.model.size, tab.result.train.accuracy.part) == (leaves, 124 - errors)
    assert tab.trees.main.marked.tree is tab.result.model.tree
    assert "picked from generation 30" in tab.messages.text("notices")


def test_the_inspector_adds_up_why_a_smaller_tree_can_be_less_fit(lab, tab):
    lab.set(population=50)
    model, chart = lab.train().model, tab.charts.cloud
    assert chart.star.getData()[0].tolist() == [model.size]
    lab.qtbot.keyClick(chart, Qt.Key.Key_Down)
    cells = re.findall(r"(−?)(\d\.\d{4})</td>", tab.inspector.body.text())
    *terms, fitness = np.reshape([float("-" * bool(sign) + x) for sign, x in cells], (4, 2))
    assert np.sum(terms, axis=0) == pytest.approx(fitness, abs=2e-4)
    assert fitness[1] == round(model.fitness, 4) > fitness[0]
    assert tab.trees.main.marked.tree.leaves < model.size and terms[0].tolist() == [1, 1]
    assert terms[1][0] > terms[1][1] and terms[2][0] < terms[2][1]
    lab.qtbot.keyClick(chart, Qt.Key.Key_Escape)
    assert tab.inspector.title.text().startswith("Best tree")

    lab.set(test_penalty=0, splits="multiway")
    lab.train()
    assert "Different tests" not in (words := tab.inspector.body.text()) and "may merge" in words


def test_the_best_trees_accuracy_is_drawn_to_compare_with_id3s(lab, tab):
    lab.set(clean_up=False)
    result, chart = lab.train(), tab.charts.fitness
    assert chart.accuracy.xData[[0, -1]].tolist() == [0, 30]
    assert chart.accuracy.yData[-1] == result.train.accuracy.value > chart.best.yData[-1]


def test_a_narrow_chart_wraps_its_key_and_keeps_its_labels_inside(lab, tab):
    lab.train()
    chart = tab.charts.fitness
    tab.charts.setSizes([230, 500])
    lab.wait_until(lambda: "<br>" in chart.plotItem.titleLabel.text)
    chart.grab()
    assert chart.plotItem.titleLabel.item.sceneBoundingRect().right() <= chart.width() + 10
    for line in chart.references.values():
        words, box = line.label.sceneBoundingRect(), chart.getViewBox().sceneBoundingRect()
        assert box.top() - 4 <= words.top() and words.bottom() <= box.bottom() + 4


def test_pause_step_stop_and_continue(lab, tab):
    lab.click(tab.form.more)
    lab.set(generations=1_000_000, patience=1_000_000)
    lab.click(tab.playback.step)
    lab.wait_until(lambda: len(tab.timeline.snapshots) > 5)
    for _ in range(3):
        lab.click(tab.playback.step)
    assert tab.timeline.current.generation == 3 and tab.result is None
    assert "of 1,000,000" in tab.playback.caption.text() and "Test" not in tab.headline.text()
    lab.click(tab.playback.stop)
    lab.wait()
    assert tab.result.model.generations == 3
    assert drawn(tab.trees.main) == from_core(tab, generations=3)
    assert tab.charts.fitness.best.xData.tolist() == [0, 1, 2, 3]

    lab.click(tab.more)
    lab.wait()
    lab.click(tab.playback.last)
    assert tab.result.model.generations == tab.form.settings.generations == 103
    assert [each.generation for each in tab.timeline.snapshots] == [*range(104)]
    assert drawn(tab.trees.main) == from_core(tab) and not tab.is_stale


def test_a_thinned_history_is_replayed_generation_by_generation(lab, tab, monkeypatch):
    monkeypatch.setattr(history, "MOST_MOMENTS", 5)
    monkeypatch.setattr(history, "POPULATION_BYTES", 4_000)
    lab.set(generations=100)
    lab.train()
    assert len(tab.timeline.snapshots) < 30
    for generation in (99, 98):
        lab.click(tab.playback.back)
        lab.wait_until(lambda wanted=generation: tab.charts.populated.generation == wanted)
        assert tab.timeline.current.generation == generation
    expected = fit(tab.split.train, tab.form.settings.but(generations=98))
    assert tab.timeline.current.census.trees_scored == expected.trees_scored
    bare = next(at for at, each in enumerate(tab.timeline.snapshots) if not each.population)
    tab.playback.slider.setValue(bare)
    lab.wait_until(lambda: tab.charts.populated is tab.timeline.current)


def test_earlier_runs_stay_as_named_curves_and_are_saved(lab, tab, tmp_path):
    lab.train()
    first = tab.charts.fitness.best.yData
    lab.set(selection="rank")
    lab.wait()
    lab.train()
    assert [*tab.charts.fitness.past] == ["Run 1: selection tournament"]
    assert np.array_equal(tab.charts.fitness.past["Run 1: selection tournament"].yData, first)
    tab.playback.slider.setValue(20)
    tree, words = drawn(tab.trees.main), tab.inspector.body.text()

    again = lab.save_and_reopen(tmp_path / "work.mllab")
    assert again is not tab and again.timeline.current.generation == 20
    assert (drawn(again.trees.main), again.inspector.body.text()) == (tree, words)
    assert [*again.charts.fitness.past] == ["Run 1: selection tournament"]
    lab.click(again.more)
    lab.wait()
    assert again.result.model.summary() == fit(again.split.train, again.form.settings).summary()
    lab.choose_data("iris")
    assert not again.charts.fitness.past


def test_the_fitness_axis_zooms_in_on_the_best(lab, tab):
    lab.train()
    chart, menu = tab.charts.fitness, QMenu()
    chart.fill_menu(menu)
    lab.pick(menu, "Zoom in")
    low, high = chart.viewRange()[1]
    assert 0.5 < low < chart.best.yData.min() and chart.best.yData.max() < high < 1
    lab.pick(menu, "Show everything")
    assert chart.viewRange()[1][0] < 0.5


def test_id3_stands_beside_it_in_one_click(lab, tab):
    lab.train()
    lab.click(tab.showcase.id3)
    assert tab.trees.other.marked.tree.splits == id3(tab.split.train, TreeSettings()).tree.splits
    assert "Test" in tab.trees.other.caption.text() and lab.workspace.pinned is None
    assert b"ID3" in picture_bytes(tab.picture(), ".svg")


def test_a_node_takes_the_inspector_and_gives_it_back(lab, tab):
    lab.train()
    canvas, title = tab.trees.main.canvas, tab.inspector.title
    lab.click(canvas, canvas.place_of(0))
    assert title.text().startswith("Split on") and not tab.showcase.buttons.isVisible()
    lab.qtbot.keyClick(canvas, Qt.Key.Key_Escape)
    assert title.text().startswith("Best tree") and tab.showcase.buttons.isVisible()


@pytest.mark.parametrize("name", ["one-class.csv", "markup.csv"])
def test_awkward_files_in_both_themes(lab, tab, name):
    lab.open(input_file(name))
    result = lab.train()
    for mode in ("dark", "system"):
        theme.apply(mode)
    assert tab.trees.main.marked.tree is result.model.tree and not tab.messages.text("error")
    assert b"Generation" in picture_bytes(tab.charts.fitness, ".svg")
    if name == "one-class.csv":
        assert result.model.size == 1 and "nothing to tell apart" in " ".join(result.notices)
