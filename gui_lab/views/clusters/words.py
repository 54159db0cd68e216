"""What a half-step did, and why a row or a centroid is where it is."""

import numpy as np

from core.export.tables import Table
from core.kmeans.lloyd import HalfStep
from core.kmeans.model import cluster_names
from core.kmeans.moment import Moment
from core.words import counted, listed, shortened
from gui_lab.views.clusters.colours import cluster_colours
from gui_lab.views.text import class_tag, html_table

MOST_LISTED = 30
HINT = (
    "Click a point or a centroid to ask about it. Drag a centroid to move it. "
    "Double-click to add one, or on one to remove it."
)


def caption(step: HalfStep) -> str:
    if step.kind == "start":
        return f"{counted(len(step.centroids), 'centroid')} placed"
    if step.has_converged:
        return "Converged: no point changed cluster"
    if step.kind == "assign":
        did = "joined the nearest centroid" if step.iteration == 1 else "changed cluster"
        return f"{counted(step.changed, 'point')} {did}"
    if emptied := [str(cluster + 1) for cluster, _ in step.refills]:
        return f"Centroids moved; empty cluster {listed(emptied)} took the farthest point"
    return "Each centroid moved to the mean of its points"


def next_step(step: HalfStep | None, is_last: bool) -> str:
    if step is None:
        return "Next: place centroids"
    if is_last:
        return "Finished"
    return "Next: move centroids" if step.kind == "assign" else "Next: assign points"


def row_html(moment: Moment, row: int) -> str:
    def tag(cluster: int) -> str:
        return class_tag(cluster_colours(moment)[cluster], names[cluster])

    names = cluster_names(moment.k)
    distances, own = moment.distances(row), int(moment.clusters[row])
    nearest = np.argsort(distances, kind="stable")[:MOST_LISTED].tolist()
    lines = [[names[at], f"{distances[at]:.4g}", f"{distances[at] ** 2:.4g}"] for at in nearest]
    table = html_table(Table(["Centroid", "Distance", "Squared"], lines))
    if own < 0:
        return f"<p>It is in no cluster yet, and will join the nearest centroid.</p>{table}"
    verdict = f"In <b>{tag(own)}</b>, and adds {distances[own] ** 2:.4g} to the SSE."
    if not np.isclose(distances[own], distances.min(), rtol=1e-9, atol=0):
        verdict += f" Now {tag(nearest[0])} is nearer, so it will change."
    elif np.isclose(distances, distances[own], rtol=1e-9, atol=0).sum() > 1:
        verdict += " The distances tie, and the earlier centroid wins."
    return f"<p>{verdict}</p>{table}<p>In scaled units, over all the numeric columns.</p>"


def centroid_html(moment: Moment, cluster: int) -> str:
    is_member, names = moment.clusters == cluster, moment.scaling.names[:MOST_LISTED]
    columns = [[shortened(name, 24) for name in names], moment.centroids[cluster].tolist()]
    if not (size := int(is_member.sum())):
        return "<p>It has no points yet.</p>" + html_table(
            Table(["Column", "Centroid"], [*zip(*columns, strict=False)])
        )
    means = moment.scaling.restore(moment.points[is_member].mean(axis=0)).tolist()
    table = Table(
        ["Column", "Centroid", "Mean of its points"], [*zip(*columns, means, strict=False)]
    )
    share = f"{moment.errors[is_member].sum():.4g} of the SSE of {moment.step.sse:.4g}"
    return f"<p>{counted(size, 'point')}, with {share}.</p>{html_table(table)}"
