"""k-NN and k-means as a textbook gives them: plain Python, one row at a time."""

from math import dist, isnan, sqrt
from statistics import fmean, pstdev

TIE = 1e-9


def column_facts(column, scale):
    """The fill value and the divisor; no divisor for a constant column."""
    known = [cell for cell in column if not isnan(cell)] or [0.0]
    if min(known) == max(known):
        return known[0], None
    return fmean(known), {"range": max(known) - min(known), "zscore": pstdev(known), "none": 1}[
        scale
    ]


def distances(train, query, settings):
    gaps = [[] for _ in range(len(train))]
    for feature, column, cell in zip(
        train.schema.features, train.cells.T.tolist(), query, strict=True
    ):
        fill, divisor = column_facts(column, settings.scale)
        for row, other in enumerate(column if divisor else []):
            if feature.is_numeric:
                a, b = (fill if isnan(value) else value for value in (cell, other))
                gaps[row].append(abs(a - b) / divisor)
            else:
                gaps[row].append(float(cell != other))
    if settings.distance == "manhattan":
        return [sum(row) for row in gaps]
    return [sqrt(sum(gap * gap for gap in row)) for row in gaps]


def neighbours(train, query, settings, leave_out=None):
    """(row, distance) for the k nearest."""
    left = [pair for pair in enumerate(distances(train, query, settings)) if pair[0] != leave_out]
    ranked = []
    while left and len(ranked) < settings.k:
        limit = min(distance for _, distance in left) * (1 + TIE)
        ranked += [pair for pair in left if pair[1] <= limit]
        left = [pair for pair in left if pair[1] > limit]
    return ranked[: settings.k]


def classify(train, query, settings, leave_out=None):
    nearest = neighbours(train, query, settings, leave_out)
    weighted = settings.votes == "distance"
    matches = [pair for pair in nearest if pair[1] == 0 and weighted]
    totals = {}
    for row, distance in matches or nearest:
        label = int(train.labels[row])
        totals[label] = totals.get(label, 0) + (1 / distance if weighted and distance else 1)
    return next(label for label in totals if totals[label] >= max(totals.values()) * (1 - TIE))


def first_of(values, wanted):
    return next(place for place, value in enumerate(values) if abs(value - wanted) <= TIE * wanted)


def lloyd(points, centroids):
    """The clusters, the centroids and the SSE after each half-step."""

    def errors():
        return [
            dist(point, centroids[cluster]) for point, cluster in zip(points, clusters, strict=True)
        ]

    clusters = None
    while True:
        before, clusters = clusters, []
        for point in points:
            lengths = [dist(point, centroid) for centroid in centroids]
            clusters.append(first_of(lengths, min(lengths)))
        yield list(clusters), centroids, sum(error**2 for error in errors())
        if clusters == before:
            return
        for empty in sorted(set(range(len(centroids))) - set(clusters)):
            spare = [
                e if clusters.count(c) > 1 else -1 for e, c in zip(errors(), clusters, strict=True)
            ]
            clusters[first_of(spare, max(spare))] = empty
        members = [
            [point for point, own in zip(points, clusters, strict=True) if own == cluster]
            for cluster in range(len(centroids))
        ]
        centroids = [[fmean(column) for column in zip(*group, strict=True)] for group in members]
        yield list(clusters), centroids, sum(error**2 for error in errors())
