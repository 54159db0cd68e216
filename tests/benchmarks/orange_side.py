"""Runs in Orange's own Python. It switches off all that would use the network and, given
`tree FILE NODES` or `points FILE`, prints the seconds that each of four showings takes."""

import sys
from time import perf_counter

import numpy as np
from AnyQt.QtCore import QSettings
from AnyQt.QtWidgets import QApplication
from Orange.canvas.config import Config
from Orange.classification import TreeLearner
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table
from Orange.tree import Node, TreeModel
from Orange.widgets.visualize.owscatterplot import OWScatterPlot
from Orange.widgets.visualize.owtreeviewer import OWTreeGraph

ONLINE = ("startup/check-updates", "notifications/check-notifications", "reporting/send-statistics")


def go_offline():
    Config().init()
    settings = QSettings()
    for key in ONLINE:
        settings.setValue(key, False)
    settings.sync()
    assert settings.status() == QSettings.Status.NoError


def table(path):
    cells, labels = np.load(path).values()
    columns = [ContinuousVariable(f"x{place}") for place in range(cells.shape[1])]
    classes = DiscreteVariable("class", [f"class {label}" for label in range(labels.max() + 1)])
    return Table.from_numpy(Domain(columns, classes), cells, labels)


def tree_of(data, nodes):
    """Orange's own tree, cut back to just this many nodes."""
    splits = [TreeLearner(sufficient_majority=1)(data).root]
    for split in splits:
        for place, child in enumerate(split.children):
            if child.children and len(splits) < nodes // 2:
                splits.append(child)
            else:
                split.children[place] = leaf = Node(None, None, child.value)
                leaf.subset = child.subset
    tree = TreeModel(data, splits[0])
    assert tree.node_count() == nodes
    return tree


def seconds_to_show(kind, receive, content):
    widget = kind()
    widget.show()
    widget.resize(1280, 720)
    QApplication.processEvents()
    start = perf_counter()
    receive(widget, content)
    widget.handleNewSignals()
    QApplication.processEvents()
    seconds = perf_counter() - start
    widget.close()
    return seconds


if __name__ == "__main__":
    app = QApplication([])
    go_offline()
    match sys.argv[1:]:
        case ["tree", path, nodes]:
            shown = OWTreeGraph, OWTreeGraph.ctree, tree_of(table(path), int(nodes))
        case ["points", path]:
            shown = OWScatterPlot, OWScatterPlot.set_data, table(path)
        case _:
            sys.exit()
    print(*(seconds_to_show(*shown) for _ in range(4)))
