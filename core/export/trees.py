"""A tree as indented text, as if-then rules, and as a Graphviz DOT graph."""

import re
from collections.abc import Callable

from core.trees.tree import Tree
from core.trees.wording import Condition, class_name, depth_first, narrowed, support
from core.words import counted

INDENT = " " * 4


def tree_as_text(tree: Tree) -> str:
    lines = []
    for node, condition in depth_first(tree):
        depth = int(tree.depths[node])
        if condition:
            lines.append(f"{INDENT * (depth - 1)}{condition}:")
        if not tree.is_split[node]:
            lines.append(f"{INDENT * depth}Class {class_name(tree, node)}, {support(tree, node)}")
    return "\n".join(lines)


def tree_as_rules(tree: Tree) -> str:
    """A rule for each leaf, with the tests on one column joined into one condition."""
    lines = []
    rules: list[dict[str, Condition]] = [{}]  # of the nodes on the current path
    for node, condition in depth_first(tree):
        if condition:
            depth = tree.depths[node]
            rules[depth:] = [narrowed(rules[depth - 1], condition)]
        if not tree.is_split[node]:
            tests = " AND ".join(map(str, rules[-1].values()))
            verdict = f"{tree.schema.target or 'class'} = {class_name(tree, node)}"
            lines.append(
                f"{f'IF {tests} THEN' if tests else 'ALWAYS'} {verdict}, {support(tree, node)}"
            )
    return "\n".join(lines)


def tree_as_dot(tree: Tree) -> str:
    lines = ["digraph tree {", f"{INDENT}graph [ordering=out];", f"{INDENT}node [shape=box];"]
    for node, condition in depth_first(tree):
        if tree.is_split[node]:
            name, rows = tree.schema.names[tree.column[node]], int(tree.sizes[node])
            looks = f"label={_quoted(name, counted(rows, 'row'))}"
        else:
            looks = f"label={_quoted(class_name(tree, node), support(tree, node))}, style=rounded"
        lines.append(f"{INDENT}{node} [{looks}];")
        if condition:
            edge = f"{tree.parent[node]} -> {node}"
            lines.append(f"{INDENT}{edge} [label={_quoted(condition.label)}];")
    return "\n".join([*lines, "}"])


TREE_FORMATS: dict[str, Callable[[Tree], str]] = {
    "text": tree_as_text,
    "rules": tree_as_rules,
    "dot": tree_as_dot,
}


def _quoted(*lines: str) -> str:
    """Graphviz reads backslashes, and entities such as &lt;, even inside quotes."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})
    escaped = (re.sub(r"&(?=#?\w+;)", "&amp;", line).translate(escapes) for line in lines)
    return '"' + "\\n".join(escaped) + '"'
