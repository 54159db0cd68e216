from pathlib import Path

import pytest

from core.errors import LabError
from core.letters import LetterSettings, letters
from core.samples import SAMPLES
from core.sources import open_source
from tests.support import ROOT, real_file

# training rows, test rows, numeric columns, categorical columns, classes
SHAPES = {
    "iris": (75, 75, 4, 0, 3),
    "hepatitis": (110, 27, 0, 16, 2),
    "golf": (10, 4, 0, 6, 2),
    "votes": (290, 145, 0, 16, 2),
    "monks-1": (124, 432, 0, 6, 2),
    "monks-2": (169, 432, 0, 6, 2),
    "monks-3": (122, 432, 0, 6, 2),
    "mushroom": (5416, 2708, 0, 21, 2),
    "splice": (2127, 1063, 0, 60, 3),
    "xo": (100, 100, 100, 0, 2),
}
MONK_RULES = {
    "monks-1": lambda a: a[0] == a[1] or a[4] == "1",
    "monks-2": lambda a: a.count("1") == 2,
    "monks-3": lambda a: (a[4] == "3" and a[3] == "1") or (a[4] != "4" and a[1] != "3"),
}


def written(data):
    return [
        [feature.text(cell) for feature, cell in zip(data.schema.features, row, strict=True)]
        + [data.schema.classes[label]]
        for row, label in zip(data.cells, data.labels, strict=True)
    ]


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_opens_whole_and_is_credited(name):
    split = open_source(f"sample:{name}").split
    schema, numeric = split.train.schema, int(split.train.schema.is_numeric.sum())
    kinds = (numeric, len(schema.features) - numeric)
    assert (len(split.train), len(split.test), *kinds, len(schema.classes)) == SHAPES[name]
    assert name.split("-")[0] in (ROOT / "data" / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", MONK_RULES)
def test_monk_test_rows_follow_their_rule(name):
    rows = written(open_source(f"sample:{name}").split.test)
    assert [row[-1] == "1" for row in rows] == [MONK_RULES[name](row[:-1]) for row in rows]


@pytest.mark.parametrize(
    ("name", "train", "test"),
    [
        ("iris", "course/iris-training.txt", "course/iris-test.txt"),
        *((name, f"uci/{name}.train", f"uci/{name}.test") for name in MONK_RULES),
    ],
)
def test_samples_with_reference_answers_hold_the_real_rows_in_order(name, train, test):
    ours, real = open_source(f"sample:{name}"), open_source(real_file(train), real_file(test))
    assert len(ours.split.train) == len(real.split.train)
    assert written(ours.all_rows) == written(real.all_rows)
    assert SAMPLES[name].train.read_bytes() != Path(real_file(train)).read_bytes()


def test_the_images_are_the_generators():
    split = open_source("sample:xo").split
    for seed, data in enumerate((split.train, split.test), 1):
        assert written(data) == written(letters((10, 10), LetterSettings(seed=seed)))


def test_an_unknown_sample_lists_the_known_ones():
    with pytest.raises(LabError, match=r"no sample called 'irises'.*splice and xo"):
        open_source("sample:irises")
