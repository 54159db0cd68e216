"""Data for the evolution benchmarks."""

import numpy as np

from core.dataset import Dataset, Feature, Schema


def noisy_table(rows):
    """Ten numbers and ten categories. Five of them decide the class, and a tenth of it is noise."""
    rng = np.random.default_rng(rows)
    numbers, codes = rng.normal(size=(rows, 10)).round(3), rng.integers(5, size=(rows, 10))
    signal = numbers[:, 0] * numbers[:, 1] + numbers[:, 2] + (codes[:, 0] == codes[:, 1])
    is_noise = rng.random(rows) < 0.1
    labels = np.where(is_noise, rng.integers(3, size=rows), np.digitize(signal, [-0.5, 0.8]))
    features = [Feature(f"x{n}") for n in range(10)]
    features += [Feature(f"c{n}", tuple("vwxyz")) for n in range(10)]
    schema = Schema(tuple(features), "class", ("low", "middle", "high"))
    return Dataset.of(schema, np.hstack([numbers, codes]), labels)
