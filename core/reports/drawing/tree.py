"""A tree, root at the top, with as many of its branches as a page can hold."""

from typing import NamedTuple

import numpy as np

from core.reports.drawing.parts import GAP, SOFT
from core.reports.drawing.shapes import Drawing
from core.trees.layout import tidy_centres
from core.trees.tree import Tree
from core.trees.wording import branches, class_name
from core.words import counted, shortened

WIDEST = 900  # a page shrinks it to fit, and any wider would be too small to read
DEEPEST = 10
LEVEL, BOX, BAR = 72, 36, 4  # heights
MOST_LETTERS = 18
TREE_KEY = "Bars show the classes of the training rows, and a leaf how many have its own."
CUT_KEY = " A dashed box stands for a subtree that is left out."


class Box(NamedTuple):
    node: int
    parent: int  # its place among the boxes
    branch: str
    name: str
    note: str
    width: float


def tree_drawing(tree: Tree, least_width: float) -> Drawing:
    boxes = _boxes_that_fit(tree)
    centres, width = _spread_out(boxes)
    levels = tree.depths[[box.node for box in boxes]]
    drawing = Drawing(round(max(width, least_width)), int(levels.max()) * LEVEL + BOX + 2 * GAP)
    xs, tops = [x + (drawing.width - width) / 2 for x in centres], (levels * LEVEL + GAP).tolist()
    soft, parents = drawing.palette.faded(drawing.palette.ink, SOFT), {box.parent for box in boxes}
    for place, (box, x, top) in enumerate(zip(boxes, xs, tops, strict=True)):
        if place:
            drawing.line([(xs[box.parent], tops[box.parent] + BOX), (x, top - 17)], soft)
            drawing.write(x, top - 9, box.branch, "middle")
        _draw_box(drawing, tree, box, x, top, is_open=place in parents)
    return drawing


def _boxes_that_fit(tree: Tree) -> list[Box]:
    """The splits with the most rows are opened first. Parents come before their children."""
    leaves, ruler = tree.gathered((~tree.is_split).astype(np.int64)), Drawing(0, 0)

    def box(node: int, parent: int, branch: str) -> Box:
        if tree.is_split[node]:
            name, note = tree.schema.names[tree.column[node]], counted(tree.sizes[node], "row")
        else:
            name = class_name(tree, node)
            note = f"{tree.counts[node, tree.prediction[node]]}/{tree.sizes[node]}"
        branch, name = shortened(branch, MOST_LETTERS), shortened(name, MOST_LETTERS)
        folded = counted(leaves[node], "leaf", "leaves") * bool(tree.is_split[node])
        width = max(map(ruler.text_width, (name, note, folded))) + GAP
        return Box(node, parent, branch, name, note, width)

    boxes, waiting = [box(0, -1, "")], [0] * bool(tree.splits)
    while waiting:
        waiting.remove(place := max(waiting, key=lambda at: tree.sizes[boxes[at].node]))
        node = boxes[place].node
        opened = boxes + [box(to, place, way.label) for to, way in branches(tree, node).items()]
        if tree.depths[node] < DEEPEST and _spread_out(opened)[1] <= WIDEST:
            waiting += [at for at in range(len(boxes), len(opened)) if leaves[opened[at].node] > 1]
            boxes = opened
        else:
            boxes[place] = boxes[place]._replace(note=counted(leaves[node], "leaf", "leaves"))
    return boxes


def _spread_out(boxes: list[Box]) -> tuple[list[float], float]:
    """The boxes' centres, from the left edge, and the width that they take together."""
    ruler = Drawing(0, 0)
    breadths = [max(box.width, ruler.text_width(box.branch)) + GAP for box in boxes]
    centres, halves = tidy_centres([box.parent for box in boxes], breadths), np.divide(breadths, 2)
    centres -= (centres - halves).min()
    return centres.tolist(), float((centres + halves).max())


def _draw_box(drawing: Drawing, tree: Tree, box: Box, x: float, top: float, is_open: bool) -> None:
    palette, node = drawing.palette, box.node
    left, right, bottom = x - box.width / 2, x + box.width / 2, top + BOX
    soft = palette.faded(palette.ink, SOFT)
    if tree.is_split[node]:
        corners = [(left, bottom), (left, top), (right, top), (right, bottom)]
        drawing.line(corners, soft, dashed=not is_open)
    else:
        tint = palette.faded(palette.colour(int(tree.prediction[node])), 0.2)
        drawing.box(left, top, right, bottom, tint)
    for label in np.flatnonzero(tree.counts[node]).tolist():
        share = float(tree.counts[node, label] / tree.sizes[node])
        drawing.box(left, bottom - BAR, left + share * box.width, bottom, palette.colour(label))
        left += share * box.width
    drawing.write(x, top + 10, box.name, "middle")
    drawing.write(x, top + 24, box.note, "middle", soft)
