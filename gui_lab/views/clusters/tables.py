"""The clusters of the moment as tables: their centroids, and the classes in each."""

from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QScrollArea

from core.kmeans.model import centroid_table, clusters_against_classes
from core.kmeans.moment import Moment
from core.kmeans.quality import adjusted_rand_index
from gui_lab.theme import mixed, theme
from gui_lab.views.clusters.colours import cluster_colours, colour_bar
from gui_lab.views.controls import STRETCH, column, panel
from gui_lab.views.selection import Selection
from gui_lab.views.table import Role, TableView
from gui_lab.views.text import label

NO_CLUSTERS = "The clusters appear here once the centroids are placed."


class ClusterTables(QScrollArea):
    picked = Signal(int)  # a cluster

    def __init__(self, selection: Selection) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Clusters")
        self._selection = selection
        self._moment: Moment | None = None
        self.centroids = TableView("Centroids", "In the file's units. Click one to select it.", 12)
        self.classes = TableView(
            "Clusters against classes", "Click a count to select its rows.", 12
        )
        self.heading = label(wrap=True)
        self.setWidget(panel(column(self.heading, self.classes, self.centroids, STRETCH, margin=6)))
        for chosen in (self.centroids.clicked, self.centroids.activated):
            chosen.connect(lambda place: self.picked.emit(place.row()))
        self.classes.setSelectionMode(TableView.SelectionMode.NoSelection)
        self.classes.clicked.connect(self._select_cell)
        self.classes.activated.connect(self._select_cell)
        self.show_moment(None)

    def show_moment(self, moment: Moment | None) -> None:
        self._moment = moment
        self.centroids.setVisible(moment is not None)
        self.classes.setVisible(moment is not None and moment.data.has_labels)
        if moment is None:
            self.heading.setText(NO_CLUSTERS)
            return
        self.centroids.show_table(
            centroid_table(moment.scaling.names, moment.centroids, moment.sizes), self._bar
        )
        table = clusters_against_classes(moment.data.schema.classes, moment.class_table)
        self.classes.show_table(table, self._shade)
        index = adjusted_rand_index(moment.class_table)
        self.heading.setText(
            "The rows have no classes to hold the clusters against."
            if not moment.data.has_labels
            else "Against the true classes"
            + ("" if index is None else f": adjusted Rand index {index:.3f}")
        )

    def _shade(self, cluster: int, place: int, role: int) -> Any:
        if role == Role.BackgroundRole and place and self._moment:
            share = self._moment.class_table[cluster, place - 1] / max(
                1, self._moment.sizes[cluster]
            )
            return mixed(theme.colours.paper, theme.colours.accent, 0.35 * share)
        return None

    def _bar(self, cluster: int, place: int, role: int) -> Any:
        if role == Role.DecorationRole and not place and self._moment:
            return colour_bar(int(cluster_colours(self._moment)[cluster]))
        return None

    def _select_cell(self, place: QModelIndex) -> None:
        cluster, code = place.row(), place.column() - 1
        if code < 0:
            self.picked.emit(cluster)
        elif moment := self._moment:
            rows = np.flatnonzero((moment.clusters == cluster) & (moment.data.labels == code))
            self._selection.select(
                rows, self, f"{moment.data.schema.classes[code]} in cluster {cluster + 1}"
            )
