"""The inspector's accounts of a node and of a row's path, as HTML."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from core.arrays import Floats, Ints
from core.dataset import NO_CLASS, Schema
from core.trees.explanation import MOST_BRANCHES, Candidate, figure, working
from core.trees.settings import Criterion
from core.trees.tree import Tree
from core.trees.wording import branches, class_name, either, narrowed, rule_of
from core.words import counted, listed
from gui_lab.views.text import class_tag, escape, muted, paragraphs
from gui_lab.views.tree.drawing import Drawing, Marked

MOST_CLASSES, MOST_CONDITIONS = 8, 60


def node_title(marked: Marked, node: int) -> str:
    if marked.shows_test[node]:
        return f"{'Pruned split' if marked.is_grey[node] else 'Split'} on {marked.titles[node]}"
    if marked.removed is not None and marked.removed[node]:
        name = marked.tree.schema.names[int(marked.tree.column[node])]
        return f"Leaf: {marked.titles[node]}, in place of a split on {name}"
    return f"{'Pruned leaf' if marked.is_grey[node] else 'Leaf'}: {marked.titles[node]}"


def box_in_words(drawing: Drawing, box: int) -> str:
    """Plain text, for a tooltip."""
    marked, node, counts = drawing.marked, int(drawing.node[box]), drawing.counts[box]
    mix = [f"{counts[label]:,} {marked.tree.schema.classes[label]}" for label in _commonest(counts)]
    lines = [
        str(drawing.boxes[box].condition or ""),
        f"{'Tests' if marked.shows_test[node] else 'Predicts'} {marked.titles[node]}",
        listed(mix) or "No training rows",
    ]
    if drawing.is_folded[box]:
        held = counted(marked.splits_within[node], "split")
        lines.append(f"Folded, with {held} inside. Double-click to unfold.")
    return "\n".join(filter(None, lines))


def rule_account(marked: Marked, nodes: Sequence[int]) -> str:
    """The rule of a box, which may stand for several merged leaves."""
    tree, node = marked.tree, nodes[0]
    if not node:
        return "Every row starts here." if marked.shows_test[0] else f"Always {_tag(tree, 0)}."
    parent = int(tree.parent[node])
    ways, rule = branches(tree, parent), {each.name: each for each in rule_of(tree, parent)}
    rule = narrowed(rule, either([ways[child] for child in nodes]))
    tests = f" {muted('and')} ".join(_few([escape(str(each)) for each in rule.values()]))
    if marked.shows_test[node]:
        return f"{muted('Rows where')} {tests}"
    return f"{muted('If')} {tests}{muted(', then')} {_tag(tree, node)}"


def training_account(tree: Tree, nodes: Sequence[int]) -> str:
    counts = tree.counts[[*nodes]].sum(axis=0)
    if not counts.any():
        source = "its parent's rows" if tree.unseen_class == NO_CLASS else "all the training rows"
        return f"No training row gets here, so it takes the majority of {source}."
    words = f"{counted(counts.sum(), 'training row')}: {_mix(tree.schema.classes, counts)}"
    leaders = [
        escape(tree.schema.classes[label]) for label in np.flatnonzero(counts == counts.max())
    ]
    if len(leaders) > 1 and not tree.is_split[nodes[0]]:
        words += f". {listed(leaders)} tie"
    return words


def held_out_account(classes: Sequence[str], actual: Ints, predicted: Ints) -> str:
    rows, known = counted(len(actual), "test row"), actual[actual != NO_CLASS]
    if not len(known):
        return rows
    return (
        f"{rows}: {_mix(classes, np.bincount(known))}; {(actual == predicted).sum():,}&nbsp;right"
    )


def empty_branches(tree: Tree, node: int) -> str:
    ways = branches(tree, node)
    empty = [child for child in ways if not tree.sizes[child]]
    if not empty:
        return ""
    values = listed([ways[child].label for child in empty], most=MOST_BRANCHES)
    return muted(escape(f"No rows have {values}; there it predicts {class_name(tree, empty[0])}."))


def tie_account(found: Sequence[Candidate], names: Sequence[str], chosen: int) -> str:
    best = [each.column for each in found if each.is_best]
    if not best:
        return "No column can split these rows."
    leaders = escape(listed([names[column] for column in best]))
    if chosen >= 0 and chosen not in best:
        return f"The best score is that of {leaders}."
    if len(best) > 1:
        return f"{leaders} tie" + ("; the earliest column wins." if chosen == best[0] else ".")
    return ""


def working_account(tree: Tree, node: int, criterion: Criterion) -> str:
    *steps, score = (
        f"{muted(escape(name))}<br>{_unbroken(formula)} =&nbsp;<b>{figure(value)}</b>"
        if formula
        else f"{muted(escape(name))} is pure:&nbsp;<b>0</b>"
        for name, formula, value in working(tree, node, criterion)
    )
    unlisted = int(np.count_nonzero(tree.sizes[tree.children(node)])) - MOST_BRANCHES
    if unlisted > 0:
        steps.insert(
            MOST_BRANCHES + 1, muted(f"and {counted(unlisted, 'more branch', 'more branches')}")
        )
    return paragraphs(*steps, score)


def path_account(tree: Tree, cells: Floats, schema: Schema) -> str:
    """Each test that a row meets, with its answer. The schema is the row's own."""
    end = int(tree.final_nodes(cells[None])[0])
    lines = [_answer(tree, node, child, cells, schema) for node, child in pairwise(tree.path(end))]
    if tree.is_split[end]:
        column = int(tree.column[end])
        lines.append(escape(f"{_cell(column, cells, schema)} was never seen in training"))
    verdict, rows = int(tree.verdicts[end]), int(tree.sizes[end])
    support = f"{tree.counts[end, verdict]} of {counted(rows, 'training row')} there"
    lines.append(f"so {class_tag(verdict, tree.schema.classes[verdict])} {muted(f'({support})')}")
    return "<br>".join(_few(lines))


def _answer(tree: Tree, node: int, child: int, cells: Floats, schema: Schema) -> str:
    way, cell = branches(tree, node)[child], _cell(int(tree.column[node]), cells, schema)
    return escape(cell) + ("" if str(way) == cell else muted(escape(f" ({way.label})")))


def _cell(column: int, cells: Floats, schema: Schema) -> str:
    return f"{schema.names[column]} = {schema.features[column].text(cells[column])}"


def _unbroken(formula: str) -> str:
    """A line may end between terms, but not inside one."""
    return formula.replace(" log", "&nbsp;log").replace(" × ", "&nbsp;×&nbsp;")


def _few(parts: list[str]) -> list[str]:
    half, left_out = MOST_CONDITIONS // 2, len(parts) - MOST_CONDITIONS
    return [*parts[:half], f"… {left_out:,} more …", *parts[-half:]] if left_out > 0 else parts


def _tag(tree: Tree, node: int) -> str:
    return class_tag(int(tree.prediction[node]), class_name(tree, node))


def _commonest(counts: Ints) -> list[int]:
    return [*np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()]


def _mix(classes: Sequence[str], counts: Ints) -> str:
    commonest = _commonest(counts)
    tags = [
        f"{counts[label]:,}&nbsp;{class_tag(label, classes[label])}"
        for label in commonest[:MOST_CLASSES]
    ]
    return ", ".join(tags) + (", …" if len(commonest) > MOST_CLASSES else "")
