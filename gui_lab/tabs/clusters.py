"""The Clusters tab: k-means, one half-step at a time, with centroids that can be moved by hand."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from core.arrays import Floats
from core.kmeans.learner import LEARNER, MOST_CLUSTERS, KMeansSettings, scaled_points
from core.kmeans.lloyd import HalfStep
from core.kmeans.model import KMeansModel, cluster_names, numeric_part
from core.kmeans.moment import Moment
from core.kmeans.runs import KMeansResult, stopped_run, trials, winning_run
from core.kmeans.starts import centroids_text
from core.projection import typical_row
from core.scaling import Scale, Scaling
from core.sources import Source
from core.words import counted
from gui_lab.jobs.runner import ignore
from gui_lab.tabs.learner import LearnerTab
from gui_lab.views.clusters import words
from gui_lab.views.clusters.colours import cluster_colours, cluster_field
from gui_lab.views.clusters.elbow import ElbowPage
from gui_lab.views.clusters.overlay import CentroidOverlay
from gui_lab.views.clusters.painting import PaintDialog
from gui_lab.views.clusters.tables import ClusterTables
from gui_lab.views.controls import button, check_box, row
from gui_lab.views.pictures import Picture
from gui_lab.views.scatter.curve import ChoiceCurve
from gui_lab.views.scatter.look import Look
from gui_lab.views.scatter.view import Axes, ScatterView
from gui_lab.workspace import Workspace

LEAST_TRIED = 10  # the elbow goes at least to this k
MOST_TRIED = 30


class ClustersTab(LearnerTab[KMeansSettings, KMeansModel, HalfStep]):
    name = "kmeans"
    learner = LEARNER
    snapshot_type = HalfStep
    extra_type = Axes

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.moment: Moment | None = None
        self.overlay = CentroidOverlay()
        self.scatter = ScatterView(self.selection, self.overlay)
        self.tables, self.elbow = ClusterTables(self.selection), ElbowPage()
        about = "The sum of squared distances after each half-step. Click to go there."
        self.sse_curve = ChoiceCurve("SSE by step", "Iteration", "SSE", about)
        self.next = button(
            "Next half-step", "Take the next half-step (→).", self.playback.step.click
        )
        self.add = button(
            "Add centroid", "Add one at the point farthest from its centroid.", self._add_centroid
        )
        self.remove = button(
            "Remove", "Remove the selected centroid, or the last.", self._remove_centroid
        )
        self.paint = button(
            "Paint data…", "Paint a small data set with the mouse.", self._paint_data
        )
        about = "Join each point to its centroid."
        self.spokes = check_box("Lines to centroids", about, self.overlay.show_spokes, on=True)
        about = "Give the points the colours of their true classes, which k-means never sees."
        self.by_class = check_box("Colour by true class", about, lambda _: self._show_look())
        self._scaled: dict[Scale, tuple[Scaling, Floats]] = {}
        self._picked: int | None = None  # the selected centroid
        self._tried: tuple[object, ...] = ()  # what the elbow was made for
        self._opens_assigned = False
        self.inspector.hint = words.HINT
        self._place_views()
        self._connect_views()

    def picture(self) -> Picture:
        return self.scatter.board

    def suits(self, source: Source) -> bool:
        return super().suits(source) and bool(source.train.dataset.schema.is_numeric.any())

    def extra_state(self) -> Axes:
        return self.scatter.axes

    def restore_extra(self, extra: Axes) -> None:
        self.scatter.choose(extra)

    # Running

    def train(self, playing: bool = True) -> None:
        """Starting by hand, with no centroids given, starts from those on screen."""
        settings, self._opens_assigned = self.form.settings, False
        if settings.start == "hand" and not settings.centroids and self.moment:
            self.form.show_settings(settings.but(centroids=centroids_text(self.moment.centroids)))
        elif settings.start != "hand":
            self.form.show_settings(settings.but(centroids=""))
        super().train(playing)

    def job(self, settings: KMeansSettings) -> Callable[[], Any]:
        return partial(winning_run, self.rows, settings)

    def job_after_stop(
        self, snapshot: HalfStep, settings: KMeansSettings
    ) -> Callable[[], KMeansResult]:
        return partial(stopped_run, self.rows, settings, self.timeline.snapshots[0], snapshot)

    def place_centroids(self, centroids: Floats) -> None:
        """Go on from these, pausing once the points have been assigned to them."""
        k, text = min(len(centroids), MOST_CLUSTERS), centroids_text(centroids)
        self.form.show_settings(self.form.settings.but(start="hand", k=k, centroids=text))
        self.selection.clear()
        self.train(playing=False)
        self._opens_assigned = True

    def snapshots_added(self, snapshots: Sequence[HalfStep]) -> None:
        if self._opens_assigned and len(self.timeline.snapshots) > 1:
            self._opens_assigned = False
            self.timeline.go_to(1)

    # Showing

    def source_changed(self) -> None:
        self._scaled, self._tried, self.moment = {}, (), None
        if self.form.settings.start == "hand":  # those centroids were for other data
            self.form.show_settings(self.form.settings.but(start="k-means++", centroids=""))
        super().source_changed()

    def show_data(self) -> None:
        has_numbers, self._class_look = self.rows.schema.is_numeric.any(), Look.by_class(self.rows)
        self.by_class.setEnabled(self.rows.has_labels)
        shown = numeric_part(self.rows) if has_numbers else self.rows
        self.overlay.show_rows(shown.cells, typical_row(shown) if has_numbers else np.empty(0))
        self.scatter.show_rows(shown, len(shown), self._class_look)
        self._show_moment(None)

    def show_result(self) -> None:
        self.scatter.show_scale(self.form.settings.scale)
        errors = self.result.model.sse_by_step.tolist() if self.result else []
        self.sse_curve.show_values([1 + at / 2 for at in range(len(errors))], errors)
        if self.result and (step := self.timeline.current or self.result.model.last_step):
            self.show_snapshot(step)
        self._try_each_k()

    def show_snapshot(self, snapshot: HalfStep) -> None:
        scale = (self.run_settings or self.form.settings).scale
        if scale not in self._scaled:
            self._scaled = {scale: scaled_points(self.rows, scale)}
        if self.moment is None or snapshot is not self.moment.step:
            self._show_moment(Moment(self.rows, *self._scaled[scale], snapshot))
        self.rows_panel.show_field(
            cluster_field(self.moment) if self.moment and snapshot.kind != "start" else None
        )
        self.sse_curve.show_mark(
            None if snapshot.kind == "start" else snapshot.iteration + (snapshot.kind == "move") / 2
        )
        self.playback.caption.setText(words.caption(snapshot))
        self.refresh()

    def show_selection(self) -> None:
        if self.selection.origin is not self.overlay:
            self._picked = None
        moment, chosen = self.moment, self.selection.row
        if moment and self._picked is not None and self._picked < moment.k:
            self.inspector.explain(
                f"Centroid {self._picked + 1}", words.centroid_html(moment, self._picked)
            )
        elif moment and chosen is not None:
            self.inspector.explain(
                f"Row {self.rows.row_numbers[chosen]}", words.row_html(moment, chosen)
            )
        else:
            self.inspector.clear()

    def facts(self) -> list[str]:
        if self.moment is None:
            return super().facts()
        step, facts = self.moment.step, [counted(self.moment.k, "cluster")]
        if step.kind != "start":
            facts += [f"SSE {step.sse:.5g}", f"Iteration {step.iteration}"]
        if (
            self.result
            and self.timeline.is_at_last
            and (score := self.result.model.silhouette) is not None
        ):
            facts.append(f"Silhouette {score:.3f}")
        return facts

    def refresh(self) -> None:
        super().refresh()
        step = self.timeline.current
        is_last = self.timeline.is_at_last and not self.timeline.is_growing
        self.next.setText(words.next_step(step, is_last))
        self.next.setEnabled(step is None or not is_last)
        self.add.setEnabled(len(self.overlay.typical) > 0)
        self.remove.setEnabled(self.moment is not None and self.moment.k > 1)

    def _show_moment(self, moment: Moment | None) -> None:
        is_same_run = self.moment is not None and any(
            step is self.moment.step for step in self.timeline.snapshots
        )
        self.moment, trails = moment, None
        if moment:
            earlier = self.timeline.snapshots[: self.timeline.position][::2]
            places = np.reshape([step.centroids for step in earlier], (-1, *moment.centroids.shape))
            trails = moment.scaling.restore(places)
        self.overlay.show_moment(moment, trails, glides=is_same_run)
        self._show_look()
        self.tables.show_moment(moment)
        self.elbow.show_k(moment.k if moment else None)
        if moment and self._picked is not None:
            self._pick(self._picked)
        else:
            self.show_selection()

    def _show_look(self) -> None:
        look, moment = self._class_look, self.moment
        if moment and not (self.by_class.isChecked() and self.rows.has_labels):
            look = look.coloured(moment.clusters, cluster_names(moment.k), cluster_colours(moment))
        self.scatter.show_look(look)

    def _pick(self, cluster: int) -> None:
        if self.moment:
            self._picked = cluster
            self.selection.select(
                np.flatnonzero(self.moment.clusters == cluster),
                self.overlay,
                f"Cluster {cluster + 1}",
            )

    # Choosing k, and changing the centroids or the data

    def _try_each_k(self) -> None:
        settings = self.form.settings
        most = min(max(LEAST_TRIED, settings.k), MOST_TRIED)
        start = "k-means++" if settings.start == "hand" else settings.start
        wanted = (settings.but(k=1, start=start, centroids=""), most)
        if wanted == self._tried:
            return
        self.cancel_job("trials")
        self.elbow.show_trials(())
        self._tried = wanted if self.elbow.isVisible() else ()
        if self._tried:
            self.start_job(
                "trials", partial(trials, self.rows, *wanted), ignore, doing="Trying each k",
                on_items=lambda more: self.elbow.show_trials([*self.elbow.trials, *more]),
            )  # fmt: skip

    def _choose_k(self, k: int) -> None:
        settings = self.form.settings
        self.form.edit(k=k, start="k-means++" if settings.start == "hand" else settings.start)
        if not self.run_settings:
            self.train()

    def _add_centroid(self) -> None:
        moment = self.moment
        if moment is None:
            self.overlay.add(self.overlay.typical)
        else:
            self.overlay.add(moment.scaling.restore(moment.points[moment.farthest_row]))

    def _remove_centroid(self) -> None:
        self.overlay.remove(-1 if self._picked is None else self._picked)

    def _paint_data(self) -> None:
        dialog = PaintDialog(self, self.source)
        dialog.accepted.connect(lambda: self.workspace.open(dialog.source()))
        dialog.open()

    def _place_views(self) -> None:
        self.stage.addWidget(self.scatter)
        self.sse_curve.setFixedHeight(165)
        self.controls.addLayout(row(self.add, self.remove))
        for control in (self.spokes, self.by_class, self.sse_curve, self.paint):
            self.controls.addWidget(control)
        self.next.setMinimumWidth(self.fontMetrics().horizontalAdvance("Next: move centroids") + 24)
        self.playback.extras.addWidget(self.next)
        self.details.insertTab(0, self.tables, "Clusters")
        self.add_details(self.elbow, "Best k")

    def _connect_views(self) -> None:
        self.overlay.placed.connect(self.place_centroids)
        self.overlay.grabbed.connect(self.timeline.pause)
        self.overlay.picked.connect(self._pick)
        self.tables.picked.connect(self._pick)
        self.sse_curve.chosen.connect(lambda x: self.timeline.go_to(round(2 * x - 1)))
        self.elbow.opened.connect(self._try_each_k)
        self.elbow.chosen.connect(self._choose_k)
        self.form.changed.connect(self._try_each_k)
