"""Nearest neighbours and k-means, against scikit-learn with the same threads."""

import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from core.kmeans import learner as kmeans
from core.kmeans.quality import silhouette
from core.kmeans.starts import centroids_text
from core.neighbours import learner as knn
from core.readers.writers import csv_bytes
from core.threads import one_thread_per_product
from tests.benchmarks.harness import Row, best_seconds, raced, timed
from tests.benchmarks.points import blobs, train_and_test

PEER = "scikit-learn"


def neighbour_row(rows, queries, columns, distance="euclidean", lead=2):
    """Both scale by range, fit and predict, and must agree on every row."""
    train, test = train_and_test(rows, queries, columns)
    with one_thread_per_product() as threads:
        peer = make_pipeline(
            MinMaxScaler(),
            KNeighborsClassifier(5, metric=distance, weights="distance", n_jobs=threads),
        )
    settings, answers = knn.NeighbourSettings(k=5, distance=distance, votes="distance"), []
    ours = best_seconds(lambda: answers.append(knn.fit(train, settings).predict(test)))
    theirs = best_seconds(
        lambda: answers.append(peer.fit(train.cells, train.labels).predict(test.cells)), 2
    )
    assert (answers[0] == answers[-1]).all()
    what = f"k-NN, {rows:,} × {queries:,} rows, {columns} columns, {distance.capitalize()}"
    return raced(what, ours, PEER, theirs, lead)


def memory_row():
    train, test = train_and_test(100_000, 10_000, 16)
    tracemalloc.start()
    knn.fit(train, knn.NeighbourSettings(k=5)).predict(test)
    mib = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    what = "k-NN's peak memory, 100,000 × 10,000 rows (all distances would take 7,629 MiB)"
    return Row(what, f"{mib:.0f} MiB", target="≤ 100 MiB", met=mib <= 100)


def kmeans_row(columns, k, apart):
    """The peer is the quicker of its two algorithms, run to the same end."""
    data = blobs(100_000, columns, apart)
    start = data.cells[:k].round(6)
    settings = kmeans.KMeansSettings(scale="none", start="hand", centroids=centroids_text(start))
    model = kmeans.fit(data, settings)
    peers = [KMeans(k, init=start, n_init=1, tol=0, algorithm=name) for name in ("lloyd", "elkan")]
    theirs = min(best_seconds(partial(peer.fit, data.cells), 2) for peer in peers)
    assert abs(peers[0].inertia_ / model.sse - 1) < 1e-9
    what = f"k-means, 100,000 × {columns}, k = {k}, same start, {model.iterations} iterations"
    return raced(what, best_seconds(lambda: kmeans.fit(data, settings)), PEER, theirs, 1)


def silhouette_row():
    data = blobs(5000, 16)
    ours, theirs = (
        best_seconds(partial(each, data.cells, data.labels))
        for each in (silhouette, silhouette_score)
    )
    return raced("Silhouette, 5,000 × 16", ours, PEER, theirs)


def size_rows(rows, folder):
    data, path = blobs(rows, 4), Path(folder) / "points.csv"
    path.write_bytes(csv_bytes(data))
    for command in ("knn", "kmeans"):
        words = [sys.executable, "-m", "gui_lab", command, path]
        run = partial(subprocess.run, words, capture_output=True, check=True)
        yield timed(f"{rows:,} × 4: `ml-lab {command}`", best_seconds(run, 2))


def rows():
    for shape in [
        (20_000, 2000, 2),
        (100_000, 10_000, 4),
        (100_000, 10_000, 16),
        (50_000, 5000, 64),
    ]:
        yield neighbour_row(*shape)
    yield neighbour_row(20_000, 2000, 784)
    yield neighbour_row(20_000, 2000, 30, "manhattan")
    yield memory_row()
    for shape in [(2, 8, 1.5), (4, 3, 1.5), (10, 8, 0.5), (16, 8, 1.5), (50, 20, 1)]:
        yield kmeans_row(*shape)
    yield silhouette_row()
    with tempfile.TemporaryDirectory() as folder:
        for size in (150, 1500, 15_000):
            yield from size_rows(size, folder)
