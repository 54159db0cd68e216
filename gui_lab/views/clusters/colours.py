"""Clusters are not classes, so they take the colours that the data's classes leave free."""

from functools import cache

import numpy as np
from PySide6.QtGui import QIcon, QPixmap

from core.arrays import Ints
from core.dataset import NO_CLASS
from core.kmeans.model import cluster_names
from core.kmeans.moment import Moment
from gui_lab.theme import class_colour
from gui_lab.views.rows import Field

# Class codes, with the hues least like the first classes' first, and without the greys.
_CODES = [shade + hue for shade in (0, 10, 20) for hue in (6, 8, 7, 5, 3, 4, 2, 1, 0)]


def cluster_colours(moment: Moment) -> Ints:
    """The code of each cluster's colour. Index NO_CLASS, the last, is grey."""
    free_first = sorted(_CODES, key=lambda code: code < len(moment.data.schema.classes))
    return np.append(np.resize(free_first, moment.k), NO_CLASS)


def cluster_field(moment: Moment) -> Field:
    """The rows table's column of clusters."""
    names, icons = cluster_names(moment.k), list(map(colour_bar, cluster_colours(moment).tolist()))
    return Field("Cluster", moment.clusters, names.__getitem__, icons.__getitem__)


@cache
def colour_bar(colour: int) -> QIcon:
    """A bar of colour, since a marker's shape would name a class."""
    pixmap = QPixmap(8, 32)
    pixmap.fill(class_colour(colour))
    return QIcon(pixmap)
