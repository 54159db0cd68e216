"""Read a file, judged by its content."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from core.dataset import Dataset, Feature, Schema
from core.files import data_file
from core.readers.reading import Layout, Reading, ReadOptions


def read(paths: Sequence[str], options: ReadOptions) -> Reading:
    return Reading(_dataset(paths[0], None), tuple(paths), options)


def read_like(paths: Sequence[str], training: Reading) -> Reading:
    return read_as(paths, training.dataset.schema, training.layout)


def read_as(paths: Sequence[str], schema: Schema, layout: Layout) -> Reading:
    return Reading(_dataset(paths[0], schema), tuple(paths), layout.options, layout=layout)


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[\d.]+(e[-+]?\d+)?", text))


def _order(cells: Sequence[str], seen: Sequence[str] = ()) -> tuple[str, ...]:
    rank = {"true": -1, "yes": -1, "y": -1, "?": 1}
    return (*seen, *sorted(set(cells) - set(seen), key=lambda v: (rank.get(v.lower(), 0), v)))


def _classes(cells: Sequence[str], like: Schema | None) -> tuple[str, ...]:
    if like is None and len(set(cells)) == 2:
        return tuple(dict.fromkeys(cells))
    return _order(cells, like.classes if like else ())


def _dataset(path: str, like: Schema | None) -> Dataset:
    text = Path(path).read_text("utf-8-sig", "replace")
    if text.startswith("P1"):
        found = re.findall(r"P1\s+#(\S+)\s+(\d+) (\d+)([01\s]+)", text)
        classes = _classes([each[0] for each in found], like)
        pixels = np.array([[c == "1" for c in "".join(each[3].split())] for each in found])
        images = pixels.reshape(-1, int(found[0][2]), int(found[0][1]))
        return Dataset.of_images(images, classes, [classes.index(each[0]) for each in found])
    lines = [line for line in text.splitlines() if line.strip() and line[0] not in "%@"]
    mark = next((mark for mark in ",;" if mark in lines[-1]), None)
    rows = [[cell.strip(" '\"") for cell in line.split(mark)] for line in lines]
    declared = re.findall(r"(?im)^@attribute\s+'?([^\s']+)'?\s+(.)", text)
    specs: list[dict[str, Any]] = [{"name": f"column {n + 1}"} for n in range(len(rows[-1]))]
    if declared:
        specs = [{"name": name, "values": kind == "{"} for name, kind in declared]
    elif len(rows[1]) == len(rows[-1]) - 1:
        specs, rows = [{"name": name} for name in ["class", *rows[1]]], rows[2:]
    elif not any(_is_number(a) or a in b[1:] for a, b in zip(rows[0], zip(*rows))):
        specs, rows = [{"name": name} for name in rows[0]], rows[1:]
    else:
        for file in data_file("known").glob("*.toml"):
            known = tomllib.loads(file.read_text())["columns"]
            if len(known) == len(specs) and (len(known) > 7 or len(rows[0][2]) in (3, 60)):
                specs = known
    columns = {}
    for spec, cells in zip(specs, zip(*rows)):
        if spec.get("kind") == "sequence":
            columns |= {f"position {n + 1}": list(c) for n, c in enumerate(zip(*cells))}
        elif spec.get("role") != "ignored":
            columns[spec["name"]] = [spec.get("words", {}).get(cell, cell) for cell in cells]
    coded = {spec["name"] for spec in specs if spec.get("values")}
    target = next((n for n in columns if n.lower() in ("class", "species")), [*columns][-1])
    if target.startswith("column") and len(set(columns[target])) > len(set(columns["column 1"])) + 9:
        target = "column 1"
    target = "column 1" if len(specs) == 17 and "column 1" in columns else target
    labels = columns.pop(target)
    features, matrix = [], []
    for n, (name, column) in enumerate(columns.items()):
        if name not in coded and all(_is_number(c) or c in ("NA", "?") for c in set(column)):
            features.append(Feature(name))
            matrix.append([float(c) if _is_number(c) else np.nan for c in column])
        else:
            values = _order(column, like.features[n].values or () if like else ())
            features.append(Feature(name, values))
            matrix.append([values.index(cell) for cell in column])
    classes = _classes(labels, like)
    schema = Schema(tuple(features), target, classes)
    return Dataset.of(schema, np.array(matrix).T.copy(), [classes.index(c) for c in labels])
