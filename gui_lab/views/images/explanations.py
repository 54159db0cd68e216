"""What the inspector says about an example, an update, a feature or a pixel: a title and HTML."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Ints
from core.dataset import NO_CLASS
from core.export.tables import Cell, Table
from core.perceptron.features import COLOURS, CONNECTIONS, MATCHES_NEEDED, PixelFeatures
from core.perceptron.model import TIE
from core.perceptron.training import Training
from core.perceptron.working import Working
from core.words import counted, listed
from gui_lab.views.text import class_tag, escape, html_table, paragraphs

MOST_LINES = 6
Explanation = tuple[str, str]


def figure(value: float) -> str:
    return (f"{value:.4g}" if value % 1 or abs(value) > 1e9 else f"{value:.0f}").replace("-", "−")


def explain_start(training: Training) -> Explanation:
    features = counted(len(training.features) - 1, "feature")
    hints = ["Press Train to learn a weight for each, or Step to go one step at a time."]
    if training.is_images:
        hints.append(
            f"Each feature looks at {CONNECTIONS} pixels, and fires when at least {MATCHES_NEEDED} "
            "have the colour of its discs. Point at a pixel to see the features that use it."
        )
    return f"{features} and the dummy", paragraphs(*hints)


def explain_example(name: str, working: Working, unit: int) -> Explanation:
    actual = "" if working.actual == NO_CLASS else f"It is {_tag(working, working.actual)}. "
    verdict = {True: ": right", False: ": <b>wrong</b>", None: ""}[working.is_right]
    answer = f"{actual}Classified as {_tag(working, working.predicted)}{verdict}."
    largest = working.largest_shares(unit, MOST_LINES)
    columns = {"Weight": working.weights[unit], "× Value": working.values}
    shares = _table(
        working, largest, "Largest shares", {**columns, "= Share": working.shares[unit]}
    )
    return name, paragraphs(answer, _decision(working, unit)) + shares


def explain_update(
    name: str, before: Working, after: Working, signs: Ints, unit: int
) -> Explanation:
    """An example that has just been presented."""
    actual = f"It is {_tag(before, before.actual)}."
    if not signs.any():
        no_change = "No mistake, so the weights stay as they are."
        return f"{name}: no mistake", paragraphs(actual, _decision(before, unit), no_change)
    units = np.flatnonzero(signs)[:MOST_LINES].tolist()
    updates = (_update(before, after, each, signs[each] > 0) for each in units)
    change = after.weights[unit] - before.weights[unit]
    changed = np.flatnonzero(change)
    columns = {"Before": before.weights[unit], "Change": change, "After": after.weights[unit]}
    heading = f"{len(changed):,} changed"
    table = _table(before, changed[:MOST_LINES], heading, columns)
    return f"{name}: a mistake", paragraphs(actual, *updates) + table


def explain_feature(name: str, working: Working, unit: int, feature: int) -> Explanation:
    training = working.training
    weight, value = working.weights[unit, feature], working.values[feature]
    product = f"{figure(weight)} × {figure(value)} = <b>{figure(working.shares[unit, feature])}</b>"
    share = f"Its share of the sum is weight × value = {product}."
    title = f"{_feature_name(training, feature, 'Feature ')} on {name[0].lower()}{name[1:]}"
    if feature == 0:
        return title, paragraphs("The dummy is always 1: its weight moves the threshold.", share)
    features, table = training.features, ""
    if isinstance(features, PixelFeatures):
        image = working.example.images[0].ravel().tolist()
        lines = [
            [
                features.place(pixel),
                COLOURS[black],
                COLOURS[image[pixel]],
                "✗✓"[image[pixel] == black],
            ]
            for pixel, black in features.connections(feature)
        ]
        table = html_table(Table(["Pixel (row,column)", "Wants", "Is", "Match"], lines))
        share = f"{firing(working, feature)}; it needs {MATCHES_NEEDED}. {share}"
    return title, table + paragraphs(share, _habits(training, unit, feature))


def explain_pixel(working: Working, features: PixelFeatures, unit: int, pixel: int) -> Explanation:
    users = features.using(pixel)
    title = f"Pixel {features.place(pixel)} is {COLOURS[int(working.example.images.flat[pixel])]}"
    if not len(users):
        return title, "No feature looks at it, so it cannot affect the answer."
    lines: list[list[Cell]] = [
        [
            str(feature),
            COLOURS[dict(features.connections(feature))[pixel]],
            "yes" if working.values[feature] else "no",
            figure(working.weights[unit, feature]),
        ]
        for feature in users[: 2 * MOST_LINES].tolist()
    ]
    first = f"; these are the first {len(lines)}" if len(lines) < len(users) else ""
    words = f"It is used by {counted(len(users), 'feature')}{first}. Click to see each in turn."
    return title, paragraphs(words) + html_table(
        Table(["Feature", "Wants", "Fires", "Weight"], lines)
    )


def firing(working: Working, feature: int) -> str:
    """'3 of 4 match, so it fires'."""
    features = working.training.features
    if feature == 0 or not isinstance(features, PixelFeatures):
        return "the dummy, which is always 1"
    image = working.example.images[0]
    matches = sum(image.flat[pixel] == black for pixel, black in features.connections(feature))
    outcome = "fires" if working.values[feature] else "is 0"
    return f"{matches} of {CONNECTIONS} match, so it {outcome}"


def twins_note(training: Training, row: int) -> str:
    """Names the rows of another class that the features cannot tell from this one."""
    data = training.train
    group = next((group for group in training.clashes if row in group), None)
    if group is None:
        return ""
    others = group[data.labels[group] != data.labels[row]]
    names = [
        f"{data.row_numbers[at]} ({data.schema.classes[data.labels[at]]})" for at in others[:99]
    ]
    return paragraphs(f"<b>Its features equal those of {escape(listed(names))}.</b>")


def _decision(working: Working, unit: int) -> str:
    shares, total = working.shares[unit], working.sums[unit]
    parts = f"{figure(shares[shares > 0].sum())} − {figure(abs(shares[shares < 0].sum()))}"
    high, low = map(escape, working.training.side_names(unit))
    if len(working.sums) == 1:
        rule = f"is above 0, so {high}" if total > 0 else f"is not above 0, so {low}"
        return f"The sum, {parts} = <b>{figure(total)}</b>, {rule}."
    best = np.argsort(-working.sums, kind="stable")[:MOST_LINES]
    sums = (
        f"{_tag(working, working.training.classes[at])} {figure(working.sums[at])}" for at in best
    )
    is_tie = working.sums[best[0]] - working.sums[best[1]] <= TIE
    rule = "The largest sums tie, so the earlier class wins" if is_tie else "The largest sum wins"
    return f"{rule}: {', '.join(sums)}. The sum for {high} is {parts} = <b>{figure(total)}</b>."


def _update(before: Working, after: Working, unit: int, adds: bool) -> str:
    high = escape(before.training.side_names(unit)[0])
    fault, cure, sign = (
        ("not above 0: a missed", "Add", "+") if adds else ("above 0: a false", "Subtract", "−")
    )
    rate = figure(before.training.settings.rate)
    return (
        f"The sum was {figure(before.sums[unit])}, {fault} {high}. <b>{cure} its features:</b> "
        f"weight {sign} {rate} × value. The sum is now {figure(after.sums[unit])}."
    )


def _habits(training: Training, unit: int, feature: int) -> str:
    values, is_own = training.values[:, feature], training.wanted[:, unit]
    high, low = map(escape, training.side_names(unit))
    if training.is_images:
        own, other = (
            f"{side.sum():,.0f} of {len(side):,}" for side in (values[is_own], values[~is_own])
        )
        return f"In training it fires on {own} images of {high}, and {other} of {low}."
    own, other = figure(values[is_own].mean()), figure(values[~is_own].mean())
    return f"In training its mean value is {own} for {high}, and {other} for {low}."


def _table(working: Working, features: Ints, heading: str, columns: dict[str, Floats]) -> str:
    lines: Sequence[Sequence[Cell]] = [
        [
            _feature_name(working.training, at, "feature\N{NO-BREAK SPACE}"),
            *(figure(each[at]) for each in columns.values()),
        ]
        for at in features.tolist()
    ]
    return paragraphs(html_table(Table([heading, *columns], lines))) if lines else ""


def _feature_name(training: Training, feature: int, prefix: str) -> str:
    if training.is_images and feature:
        return f"{prefix}{feature}"
    return training.features.describe(feature, training.train.schema)


def _tag(working: Working, label: int) -> str:
    return class_tag(label, working.example.schema.classes[label])
