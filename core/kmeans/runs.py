"""Runs of k-means for watching: one with all its half-steps, and one for each k."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from time import perf_counter

from core.dataset import Dataset
from core.evaluation.result import Result
from core.kmeans.learner import (
    KMeansSettings,
    distinct_rows,
    fit,
    fit_from,
    fit_with_steps,
    scaled_points,
)
from core.kmeans.lloyd import HalfStep
from core.kmeans.model import KMeansModel
from core.progress import stage

KMeansResult = Result[KMeansSettings, KMeansModel]


@dataclass(frozen=True)
class Trial:
    k: int
    sse: float
    silhouette: float | None


def winning_run(data: Dataset, settings: KMeansSettings) -> Generator[HalfStep, None, KMeansResult]:
    start = perf_counter()
    model, steps = fit_with_steps(data, settings)
    seconds = perf_counter() - start
    yield from steps
    _ = model.silhouette  # worked out here, so that whoever shows it need not wait
    return Result(settings, model, seconds, None, None, model.notices)


def stopped_run(
    data: Dataset, settings: KMeansSettings, start: HalfStep, last: HalfStep
) -> KMeansResult:
    began, moves = perf_counter(), last.iteration - (last.kind == "assign")
    model = fit_from(data, settings, start.centroids, moves)
    return Result(settings, model, perf_counter() - began, None, None, model.notices)


def trials(data: Dataset, settings: KMeansSettings, most: int) -> Iterator[Trial]:
    """k = 1, 2, … `most`, or as far as the rows allow."""
    most = distinct_rows(scaled_points(data, settings.scale)[1], most)
    for k in range(1, most + 1):
        with stage(k - 1, most, "Trying each k"):
            model = fit(data, settings.but(k=k))
        yield Trial(k, model.sse, model.silhouette)
