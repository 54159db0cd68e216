"""The Clusters tab: k-means, one half-step at a time."""

from core.kmeans.learner import LEARNER, KMeansSettings
from core.kmeans.lloyd import HalfStep
from core.kmeans.model import KMeansModel
from gui_lab.tabs.learner import LearnerTab


class ClustersTab(LearnerTab[KMeansSettings, KMeansModel, HalfStep]):
    name = "kmeans"
    learner = LEARNER
