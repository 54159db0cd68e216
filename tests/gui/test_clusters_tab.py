import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from core.kmeans.learner import KMeansSettings, fit
from core.saving.kinds import WORKSPACE_SUFFIX
from gui_lab.theme import class_colour
from gui_lab.views.clusters.colours import cluster_colours
from gui_lab.views.clusters.painting import PaintDialog
from tests.gui.pointing import at_place, at_row, colour_at, double_click, drag, sheet_of


@pytest.fixture
def tab(lab):
    return lab.go_to("Clusters")


def at_centroid(tab, cluster):
    tab.overlay.glide.setCurrentTime(tab.overlay.glide.duration())
    return at_place(tab.scatter.pair, *tab.scatter.plane.project(tab.moment.centroids)[cluster])


def test_training_gives_the_known_clusters_and_draws_them(lab, tab):
    model = lab.train().model
    assert tab.headline.facts[1:4:2] == ["SSE 6.9981", "Silhouette 0.504"]
    assert (model.clusters == fit(tab.rows, KMeansSettings()).clusters).all()
    row = int(tab.rows.cells[:, 2].argmax())
    assert colour_at(tab.scatter.pair, at_row(tab.scatter.pair, row)) == class_colour(
        cluster_colours(tab.moment)[model.clusters[row]]
    )
    assert sorted(line[1] for line in tab.tables.classes.table.rows) == [0, 0, 50]
    assert tab.sse_curve.line.yData.tolist() == model.sse_by_step.tolist()
    assert not tab.overlay.cells(sheet_of(tab.scatter.pair))


def test_the_button_names_each_half_step_and_new_axes_do_not_restart(lab, tab):
    named = []
    for _ in range(3):
        named.append(tab.next.text())
        lab.click(tab.next)
        lab.wait()
    assert named == ["Next: place centroids", "Next: assign points", "Next: move centroids"]
    moment = tab.moment
    assert moment.centroids[0] == pytest.approx(tab.rows.cells[moment.clusters == 0].mean(axis=0))
    assert len(tab.overlay.trails) == 1
    lab.choose(tab.scatter.across, "sepal width")
    assert tab.moment is moment
    lab.click(tab.playback.back)
    assert tab.moment.step.kind == "assign"


def test_centroids_glide(lab, tab):
    lab.train()
    tab.timeline.go_to(1)
    at_centroid(tab, 0)
    before = tab.moment.centroids
    lab.click(tab.next)
    tab.overlay.glide.setCurrentTime(tab.overlay.glide.duration() // 2)
    assert tab.overlay.centroids == pytest.approx((before + tab.moment.centroids) / 2)


def test_centroids_are_dragged_added_and_removed(lab, tab):
    before, plot = lab.train().model.centroids, tab.scatter.pair
    drag(plot, at_centroid(tab, 0), at_place(plot, 2, 2))
    lab.wait()
    before[0, 2:] = 2
    assert tab.moment.centroids == pytest.approx(before, abs=0.02)
    assert tab.next.text() == "Next: move centroids"
    double_click(plot, at_place(plot, 6, 0.5))
    lab.wait()
    assert tab.moment.centroids[3, 2:] == pytest.approx([6, 0.5], abs=0.02)
    lab.click(plot.viewport(), at_centroid(tab, 1))
    assert tab.inspector.title.text() == "Centroid 2"
    kept = tab.moment.centroids[[0, 2, 3]]
    lab.click(tab.remove)
    lab.wait()
    assert tab.moment.centroids == pytest.approx(kept)
    lab.pick(tab.export.menu(), "Copy as a command")
    assert "--start hand --centroids" in QApplication.clipboard().text()


def test_stop_keeps_the_half_step_on_screen(lab, tab):
    for _ in range(4):
        lab.click(tab.next)
        lab.wait()
    shown = tab.moment
    lab.click(tab.playback.stop)
    lab.wait()
    assert (tab.result.model.sse, tab.result.model.converged) == (shown.step.sse, False)
    assert (tab.result.model.clusters == shown.clusters).all()


def test_the_elbow_is_made_on_request_and_chooses_k(lab, tab):
    tab.details.setCurrentWidget(tab.elbow)
    lab.wait()
    assert [trial.k for trial in tab.elbow.trials] == list(range(1, 11))
    assert tab.elbow.sse.line.yData[2] == pytest.approx(6.9981, abs=1e-4)
    lab.click(tab.elbow.sse.viewport())
    lab.wait()
    assert tab.result.model.size == tab.form.settings.k > 3


def test_painted_data_have_cells_and_serve_every_tab(lab, tab):
    lab.click(tab.paint)
    dialog = tab.findChild(PaintDialog)
    for name, x in (("Class A", 2), ("Class C", 8), ("Class D", 5)):
        lab.choose(dialog.classes, name)
        drag(dialog.plot, at_place(dialog.plot, x, 4), at_place(dialog.plot, x, 6))
    lab.click(dialog.undo)
    lab.click(dialog.use)
    assert (tab.source.name, tab.rows.schema.classes, len(tab.rows)) == ("painted", ("A", "C"), 40)
    lab.set(k=2)
    assert lab.train().model.adjusted_rand_index == 1
    assert [len(corners) for corners in tab.overlay.cells(sheet_of(tab.scatter.pair))] == [4, 4]
    lab.go_to("Neighbours")
    assert lab.train().train.accuracy == (40, 40)


def test_a_file_without_classes(lab, tab, tmp_path):
    cells = np.random.default_rng(0).normal(size=(60, 3)) + np.arange(60)[:, None] % 3 * 20
    np.savetxt(tmp_path / "dots.csv", cells, "%.4f", ",", header="a,b,c", comments="")
    lab.open(tmp_path / "dots.csv")
    assert lab.train().model.sizes.tolist() == [20, 20, 20]
    assert not tab.tables.classes.isVisible()


def test_a_workspace_keeps_the_run_and_its_place(lab, tab, tmp_path):
    lab.train()
    lab.click(tab.playback.back)
    before = (tab.headline.facts, tab.next.text(), tab.moment.centroids.tolist())
    tab = lab.save_and_reopen(tmp_path / f"work{WORKSPACE_SUFFIX}")
    assert (tab.headline.facts, tab.next.text(), tab.moment.centroids.tolist()) == before


def test_no_cluster_has_the_colour_of_a_class_unless_classes_are_asked_for(lab, tab):
    lab.set(k=12)
    lab.train()
    plot = tab.scatter.pair
    assert len(set(plot.look.colours) - {0, 1, 2}) == 12
    lab.click(tab.by_class, QPoint(8, 8))
    assert (plot.look.colours == tab.rows.labels).all()


def test_the_rows_table_names_clusters(lab, tab):
    model = lab.train().model
    tab.details.setCurrentWidget(tab.rows_panel)
    table = tab.rows_panel.table.table
    assert (table.headers[2], table.rows[0][2]) == ("Cluster", f"cluster {model.clusters[0] + 1}")


def test_enter_selects_a_centroid(lab, tab):
    lab.train()
    tab.tables.centroids.selectRow(1)
    lab.qtbot.keyClick(tab.tables.centroids, Qt.Key.Key_Return)
    assert tab.inspector.title.text() == "Centroid 2"


def test_the_three_classes_of_iris_fit_beside_the_clusters(lab, tab):
    lab.train()
    lab.qtbot.wait(1)
    assert tab.tables.classes.horizontalScrollBar().maximum() == 0


def test_a_curve_keeps_its_weight_on_a_sharp_screen(tab, monkeypatch):
    usual = tab.sse_curve.mark.pen.widthF()
    monkeypatch.setattr(tab.sse_curve, "devicePixelRatioF", lambda: 2.0)
    tab.sse_curve.restyle()
    assert tab.sse_curve.mark.pen.widthF() == 2 * usual
