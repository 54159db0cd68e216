"""The tabs, in order. Each is imported and built when it is first shown, to start quickly."""

from importlib import import_module

from gui_lab.tabs.base import Tab

# name: (title, module, class). A learner's tab has the learner's name.
TABS = {
    "data": ("Data", "data", "DataTab"),
    "knn": ("Neighbours", "neighbours", "NeighboursTab"),
    "kmeans": ("Clusters", "clusters", "ClustersTab"),
    "tree": ("Decision tree", "tree", "TreeTab"),
    "evolve": ("Evolution", "evolution", "EvolutionTab"),
    "perceptron": ("Perceptron", "perceptron", "PerceptronTab"),
    "experiments": ("Experiments", "experiments", "ExperimentsTab"),
}
FIRST_TAB = "knn"


def tab_class(name: str) -> type[Tab]:
    _, module, class_name = TABS[name]
    found: type[Tab] = getattr(import_module(f"gui_lab.tabs.{module}"), class_name)
    return found
