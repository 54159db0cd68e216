"""Write a data set as a file that reads back the same."""

import csv
import io
import re

import numpy as np

from core.dataset import NO_CLASS, Dataset, Feature
from core.progress import report

_PBM_LINE = 70  # the format's limit
_BLOCK_ROWS = 10_000


def pbm_bytes(data: Dataset) -> bytes:
    """Plain PBM images one after another, each with its class as a one-word comment."""
    _, height, width = data.images.shape
    words = [re.sub(r"[\s.]", "_", name) for name in data.schema.classes]
    digits = data.images.view(np.uint8) + np.uint8(ord("0"))
    parts = []
    for image, label in zip(digits, data.labels.tolist(), strict=True):
        comment = "" if label == NO_CLASS else f"#{words[label]}\n"
        pixels, step = image.tobytes(), min(width, _PBM_LINE)
        parts.append(f"P1\n{comment}{width} {height}\n".encode())
        parts += [pixels[start : start + step] + b"\n" for start in range(0, len(pixels), step)]
    return b"".join(parts)


def csv_bytes(data: Dataset) -> bytes:
    """A header and the rows, the class last. Numbers keep every digit, and text stays as it is."""
    schema, output = data.schema, io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow([*schema.names, *filter(None, [schema.target])])
    for start in range(0, len(data), _BLOCK_ROWS):
        report(start / len(data), "Writing rows")
        block = data.take(slice(start, start + _BLOCK_ROWS))
        columns = list(map(_texts, schema.features, block.cells.T.tolist()))
        if schema.target:
            columns.append(list(map(schema.class_name, block.labels.tolist())))
        writer.writerows(zip(*columns, strict=True))
    return output.getvalue().encode()


def _texts(feature: Feature, cells: list[float]) -> list[str]:
    if feature.is_numeric:
        return [repr(cell).removesuffix(".0").replace("nan", "?") for cell in cells]
    return list(map(feature.text, cells))
