"""ID3 and its pruning as the book writes them: slow, recursive, and one row at a time."""

from collections import Counter
from itertools import pairwise
from math import isnan, log2, prod

from scipy.stats import chi2_contingency


def entropy(counts):
    return -sum(count / sum(counts) * log2(count / sum(counts)) for count in counts if count)


class LiteralTree:
    """A node is {"rows", "column", "threshold", "children"}; a leaf has only "rows"."""

    def __init__(self, data, settings):
        self.cells, self.labels, self.settings = data.cells.tolist(), data.labels.tolist(), settings
        self.features, self.classes = data.schema.features, sorted(set(self.labels))
        self.splits_scored = 0
        self.root = self.grow(list(range(len(data))), depth=0)
        if settings.prune == "chi2":
            self.prune(self.root)

    def counts(self, rows):
        tally = Counter(self.labels[row] for row in rows)
        return [tally[label] for label in self.classes]

    def impurity(self, rows):
        shares = [count / len(rows) for count in self.counts(rows)]
        if self.settings.criterion == "gini":
            return 1 - sum(share**2 for share in shares)
        return prod(shares) if self.settings.criterion == "impurity" else entropy(shares)

    def fall(self, rows, parts):
        after = sum(len(part) / len(rows) * self.impurity(part) for part in parts if part)
        return self.impurity(rows) - after

    def ways_to_split(self, rows, column):
        cell = {row: self.cells[row][column] for row in rows}
        if not self.features[column].is_numeric:
            values = sorted({row[column] for row in self.cells})
            yield 0.0, [[row for row in rows if cell[row] == value] for value in values]
            return
        for low, high in pairwise(sorted({x for x in cell.values() if not isnan(x)})):
            middle = (low + high) / 2
            parts = [[r for r in rows if cell[r] <= middle], [r for r in rows if cell[r] > middle]]
            max(parts, key=len).extend(row for row in rows if isnan(cell[row]))
            yield middle, parts

    def best_split(self, rows, column):
        allowed = [
            (self.fall(rows, parts), column, threshold, parts)
            for threshold, parts in self.ways_to_split(rows, column)
            if all(
                not part or (self.settings.min_leaf or 1) <= len(part) < len(rows) for part in parts
            )
        ]
        self.splits_scored += len(allowed)
        if not allowed:
            return None
        score, _, threshold, parts = first_best(allowed)
        if self.settings.criterion == "gain-ratio":
            score /= entropy([len(part) for part in parts])
        if self.settings.criterion == "gain-per-value":
            score /= len(parts)
        return score, column, threshold, parts

    def grow(self, rows, depth):
        if len({self.labels[row] for row in rows}) <= 1 or depth == self.settings.max_depth:
            return {"rows": rows}
        splits = [self.best_split(rows, column) for column in range(len(self.features))]
        if not any(splits):
            return {"rows": rows}
        _, column, threshold, parts = first_best([split for split in splits if split])
        children = [self.grow(part, depth + 1) for part in parts]
        return {"rows": rows, "column": column, "threshold": threshold, "children": children}

    def p_value(self, node):
        table = [self.counts(child["rows"]) for child in node["children"] if child["rows"]]
        by_class = [counts for counts in zip(*table, strict=True) if any(counts)]
        return chi2_contingency(by_class, correction=False).pvalue

    def prune(self, node):
        for child in node.get("children", []):
            self.prune(child)
        is_lowest = "children" in node and not any("children" in c for c in node["children"])
        if is_lowest and not self.p_value(node) < self.settings.significance:
            del node["children"]

    def shape(self, node):
        if "children" not in node:
            return self.counts(node["rows"])
        return node["column"], node["threshold"], [self.shape(child) for child in node["children"]]


def first_best(splits):
    best = max(split[0] for split in splits)
    return next(split for split in splits if split[0] >= best - 1e-12)


def shape_of(tree, node=0):
    """One of our trees, in the form of `LiteralTree.shape`."""
    if not tree.is_split[node]:
        return tree.counts[node][tree.counts[0] > 0].tolist()
    children = [shape_of(tree, child) for child in tree.children(node)]
    return int(tree.column[node]), float(tree.threshold[node]), children


def walk(tree, row, is_leaf=lambda node: False, node=0):
    """The class of one row, found one test at a time."""
    if not tree.is_split[node] or is_leaf(node):
        return tree.prediction[node]
    test = tree.test(node)
    cell = row[test.column]
    if tree.schema.features[test.column].is_numeric:
        branch = test.routes[2 if isnan(cell) else int(cell > test.threshold)]
    else:
        branch = test.routes[min(int(cell), len(test.routes) - 1)]
    if branch < 0:
        return tree.prediction[node] if tree.unseen_class < 0 else tree.unseen_class
    return walk(tree, row, is_leaf, tree.children(node)[branch])


def reduced_error_leaves(tree, held_out):
    """The splits that become leaves: each is tried, deepest first, and stays cut if no worse."""

    def right(cut):
        rows = zip(held_out.cells.tolist(), held_out.labels.tolist(), strict=True)
        return sum(walk(tree, row, cut.__contains__) == label for row, label in rows)

    cut = set()
    for node in reversed(range(len(tree))):
        if tree.is_split[node] and right(cut | {node}) >= right(cut):
            cut.add(node)
    return cut
