"""The vote, and the meaning of the decision regions, in words."""

from collections.abc import Callable, Iterator

import numpy as np

from core.arrays import Floats
from core.dataset import NO_CLASS, Schema
from core.export.tables import Table
from core.neighbours.explanation import Explanation
from core.neighbours.learner import NeighbourModel
from core.projection import ColumnPlane, Plane
from core.scaling import SCALE_WORDS
from core.words import listed, shortened
from gui_lab.theme import theme
from gui_lab.views.text import class_tag, escape, html_table

MOST_LISTED, MOST_TERMS = 50, 8


def vote_html(
    why: Explanation, model: NeighbourModel, schema: Schema, actual: int, name: Callable[[int], str]
) -> str:
    """`name` gives the name of one of the model's rows."""
    tags = {code: class_tag(code, schema.class_name(code)) for code in (actual, *why.tally)}
    verdict = f"Predicted <b>{tags[why.winner]}</b>"
    if actual == why.winner:
        verdict += f": {_coloured('right', theme.colours.good)}."
    elif actual != NO_CLASS:
        verdict += f": {_coloured('wrong', theme.colours.bad)}, it is {tags[actual]}."
    votes = ", ".join(
        f"{total:.4g}&nbsp;for&nbsp;{tags[code]}" for code, total in why.tally.items()
    )
    ties = [_coloured(tie, theme.colours.warning) for tie in _ties(why, name)]
    lines = "<br>".join([verdict, f"Votes: {votes}", *ties])
    table = html_table(_neighbour_table(why, model, name))
    return f"<p>{lines}</p>{table}<p>{_arithmetic(why, model)}</p>"


def regions_note(
    model: NeighbourModel, schema: Schema, plane: Plane, anchor: Floats, subject: str
) -> str:
    """`subject` names the row or point that the anchor is; empty for the typical row."""
    opening = "Shading is the class predicted there"
    if not isinstance(plane, ColumnPlane):
        return f"{opening}, on a flat slice through {subject or 'the training means'}."
    features = schema.features
    hidden = [at for at in np.flatnonzero(model.space.is_used).tolist() if at not in plane.columns]
    if not hidden:
        return f"{opening}. The model uses no other column."
    cells = model.scaling.filled(anchor[None])[0]
    values = [
        f"{shortened(features[at].name, 24)} = "
        + (
            f"{cells[at]:.4g}"
            if features[at].is_numeric
            else shortened(features[at].text(cells[at]), 16)
        )
        for at in hidden
    ]
    usual = "means" if model.schema.is_numeric[hidden].all() else "means or commonest values"
    fixed = f"as in {subject}" if subject else f"at their training {usual}"
    return f"{opening}, with the other columns fixed {fixed}: {listed(values, most=3)}."


def _coloured(text: str, colour: str) -> str:
    return f'<span style="color: {colour}">{escape(text)}</span>'


def _ties(why: Explanation, name: Callable[[int], str]) -> Iterator[str]:
    if why.is_vote_tied:
        yield "The vote is tied, so the class with the nearer neighbour wins."
    if why.passed_over is not None:
        yield f"Tie for last place: {name(why.passed_over)} is as near, but comes later."


def _neighbour_table(why: Explanation, model: NeighbourModel, name: Callable[[int], str]) -> Table:
    parts = (
        part[:MOST_LISTED].tolist() for part in (why.rows, why.labels, why.distances, why.weights)
    )
    rows = [
        [
            name(row).removeprefix("training "),
            shortened(model.schema.classes[label], 16),
            f"{distance:.4g}",
            f"{weight:.4g}",
        ]
        for row, label, distance, weight in zip(*parts, strict=True)
    ]
    if (more := len(why.rows) - len(rows)) > 0:
        rows.append([f"{more:,} more", "", "", ""])
    return Table(["Neighbour", "Class", "Distance", "Vote"], rows)


def _arithmetic(why: Explanation, model: NeighbourModel) -> str:
    gaps = why.gaps[model.space.is_used]
    shown = gaps if len(gaps) <= MOST_TERMS else gaps[gaps > 0]
    is_euclidean = model.settings.distance == "euclidean"
    terms = [f"{gap:.3g}{'²' * is_euclidean}" for gap in shown[:MOST_TERMS].tolist()] or ["0"]
    total = " + ".join(terms) + " + …" * (len(shown) > MOST_TERMS)
    about = (
        SCALE_WORDS[model.settings.scale] if model.schema.is_numeric.any() else "1 if they differ"
    )
    return (
        f"To the nearest, column by column ({about}):<br>"
        f"{f'√({total})' if is_euclidean else total} = {why.distances[0]:.4g}"
    )
