"""k-means as a learner: several starts, of which the run with the least SSE wins."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from core import progress
from core.arrays import Floats, Ints
from core.dataset import Dataset
from core.errors import require
from core.kmeans.assigning import TIE
from core.kmeans.lloyd import HalfStep, Lloyd
from core.kmeans.margins import Margins
from core.kmeans.model import KMeansModel, cluster_names, numeric_part
from core.kmeans.quality import SILHOUETTE_MOST_ROWS, class_table, silhouette_rows
from core.kmeans.starts import parse_centroids, plus_plus, random_rows
from core.learners import Learner
from core.scaling import Scale, Scaling, missing_notices, scale_setting
from core.settings import Settings, setting
from core.threads import one_thread_per_product
from core.words import counted, listed

MOST_CLUSTERS = 1000
_DRAWN = {"start": ("k-means++", "random")}


@dataclass(frozen=True, kw_only=True)
class KMeansSettings(Settings):
    k: int = setting(
        3,
        "Clusters (k)",
        "How many clusters to find.",
        least=1,
        most=MOST_CLUSTERS,
        only_when=_DRAWN,
    )
    scale: Scale = scale_setting()
    start: Literal["k-means++", "random", "hand"] = setting(
        "k-means++",
        "Start",
        "k-means++ draws rows that lie far apart, random draws any rows, and hand takes the "
        "centroids that you give.",
    )
    restarts: int = setting(
        10,
        "Restarts",
        "How many starts to try. The run with the least SSE is kept.",
        least=1,
        most=10_000,
        only_when=_DRAWN,
    )
    centroids: str = setting(
        "",
        "Centroids",
        "Where they start, in the file's units: 1,2;3,4 is two centroids in two numeric columns.",
        only_when={"start": ("hand",)},
    )
    most_moves: int = setting(
        300,
        "Most moves",
        "Stop after the centroids have moved this often.",
        least=1,
        most=10_000,
        advanced=True,
    )


class Run(NamedTuple):
    steps: tuple[HalfStep, ...]
    clusters: Ints


def fit(data: Dataset, settings: KMeansSettings) -> KMeansModel:
    return fit_with_steps(data, settings)[0]


@one_thread_per_product()
def fit_with_steps(
    data: Dataset, settings: KMeansSettings
) -> tuple[KMeansModel, tuple[HalfStep, ...]]:
    """The model, and the half-steps of the run that won."""
    scaling, points = scaled_points(data, settings.scale)
    run = _best_run(points, _starts(points, scaling, settings), settings)
    return _model(data, settings, scaling, points, run), run.steps


@one_thread_per_product()
def fit_from(data: Dataset, settings: KMeansSettings, start: Floats, moves: int) -> KMeansModel:
    """One run from centroids in scaled units, cut short after some moves."""
    scaling, points = scaled_points(data, settings.scale)
    lloyd = Lloyd(Margins(points), start)
    return _model(
        data, settings, scaling, points, Run(tuple(lloyd.half_steps(moves)), lloyd.clusters)
    )


def scaled_points(data: Dataset, scale: Scale) -> tuple[Scaling, Floats]:
    """The numeric columns, scaled and measured from their means, which keeps products precise."""
    require(
        data.schema.is_numeric.any(),
        "k-means takes means, so it needs a numeric column, and these data have none. "
        "Choose other data, or read a column of numbers as numeric.",
    )
    numeric = numeric_part(data)
    scaling = Scaling.fit(numeric, scale)
    scaling = replace(scaling, origin=scaling.fill)
    return scaling, scaling.apply(numeric.cells)


def distinct_rows(points: Floats, enough: int) -> int:
    """How many different points there are, counting no further than `enough`."""
    for part in (points[: 4 * enough], points):
        if (found := len({row.tobytes() for row in part + 0.0})) >= enough:
            return enough
    return found


def _starts(points: Floats, scaling: Scaling, settings: KMeansSettings) -> Iterator[Floats]:
    if settings.start == "hand":
        centroids = parse_centroids(settings.centroids, scaling.names)
        _require_rows(points, len(centroids))
        yield scaling.apply(centroids)
        return
    _require_rows(points, settings.k)
    draw = plus_plus if settings.start == "k-means++" else random_rows
    random = np.random.default_rng(settings.seed)
    for _ in range(settings.restarts):
        yield draw(points, settings.k, random)


def _require_rows(points: Floats, k: int) -> None:
    distinct = distinct_rows(points, k)
    require(
        distinct == k,
        f"{counted(k, 'cluster')} cannot be made from {counted(distinct, 'different row')}. "
        f"Choose a k of at most {distinct:,}.",
    )


def _best_run(points: Floats, starts: Iterator[Floats], settings: KMeansSettings) -> Run:
    """The earlier run wins a tie."""
    margins, best = Margins(points), None
    runs = 1 if settings.start == "hand" else settings.restarts
    for done, start in enumerate(starts):
        lloyd, steps = Lloyd(margins, start), []
        for step in lloyd.half_steps(settings.most_moves):
            steps.append(step)
            progress.report((done + step.iteration / (step.iteration + 20)) / runs, "Clustering")
        if best is None or lloyd.sse < best.steps[-1].sse * (1 - TIE):
            best = Run(tuple(steps), lloyd.clusters)
    assert best is not None
    return best


def _model(
    data: Dataset, settings: KMeansSettings, scaling: Scaling, points: Floats, run: Run
) -> KMeansModel:
    steps, clusters = run
    k, sample = len(steps[0].centroids), silhouette_rows(len(data), settings.seed)
    return KMeansModel(
        schema=replace(data.schema, target=None, classes=cluster_names(k)),
        notices=tuple(_notices(data, settings, steps[-1])),
        scaling=scaling,
        start=steps[0].centroids,
        scaled_centroids=steps[-1].centroids,
        clusters=clusters,
        sse_by_step=np.array([step.sse for step in steps[1:]]),
        converged=steps[-1].has_converged,
        true_classes=data.schema.classes,
        class_table=class_table(data, clusters, k),
        sample_points=points[sample],
        sample_clusters=clusters[sample],
    )


def _notices(data: Dataset, settings: KMeansSettings, last: HalfStep) -> Iterator[str]:
    if settings.centroids and settings.start != "hand":
        yield "The centroids given are not used, because the start is not hand."
    if others := [feature.name for feature in data.schema.features if not feature.is_numeric]:
        yield f"Left out, since k-means needs numbers: {listed(others)}."
    yield from missing_notices(data)
    if not last.has_converged:
        yield "The centroids were still moving when the run was stopped."
    if len(data) > SILHOUETTE_MOST_ROWS:
        yield f"The silhouette is that of a seeded sample of {SILHOUETTE_MOST_ROWS:,} rows."


LEARNER = Learner("kmeans", "k-means", KMeansSettings, KMeansModel, fit, uses_classes=False)
