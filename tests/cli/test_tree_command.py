"""The reference answers for trees. A range covers every way of drawing ties between classes."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from core.samples import sample_named
from tests.support import input_file, real_file

RUNS = ("--criterion gain", "--criterion gain-ratio", "--criterion gain-per-value", "--prune chi2")
# For each of those runs: the root, the splits, and the fewest and most test rows right.
ANSWERS = {
    "monks-1": [
        ("a5", 32, 344, 360),
        ("a5", 32, 343, 356),
        ("a5", 32, 340, 354),
        ("a5", 9, 336, 348),
    ],
    "monks-2": [
        ("a5", 64, 288, 304),
        ("a4", 61, 294, 312),
        ("a4", 62, 294, 315),
        ("a5", 9, 256, 280),
    ],
    "monks-3": [
        ("a2", 14, 408, 414),
        ("a2", 14, 390, 396),
        ("a2", 14, 390, 396),
        ("a2", 5, 432, 432),
    ],
    "house-votes-84": [
        ("physician-fee-freeze", splits, right, right)
        for splits, right in ((14, 131), (17, 130), (14, 131), (11, 134))
    ],
    "agaricus-lepiota": [
        (root, splits, 2708, 2708)
        for root, splits in (("odor", 5), ("odor", 6), ("gill-size", 8), ("odor", 5))
    ],
    "splice": [
        ("position 30", *figures)
        for figures in ((110, 960, 965), (111, 962, 968), (110, 967, 971), (72, 956, 980))
    ],
}


def check_answers(ml_lab, files, answers):
    for flags, (root, splits, fewest, most) in zip(RUNS, answers, strict=True):
        found = ml_lab.json("tree", *files, *flags.split())
        assert (found["model"]["root"], found["model"]["splits"]) == (root, splits), flags
        assert fewest <= found["test"]["correct"] <= most, flags


@pytest.mark.parametrize("name", ["monks-1", "monks-2", "monks-3"])
def test_monk_samples(ml_lab, name):
    check_answers(ml_lab, [f"sample:{name}"], ANSWERS[name])


@pytest.mark.parametrize("name", ["monks-1", "monks-2", "monks-3"])
def test_monk_files(ml_lab, name):
    check_answers(
        ml_lab, [real_file(f"uci/{name}.{end}") for end in ("train", "test")], ANSWERS[name]
    )


@pytest.mark.parametrize("name", ["house-votes-84", "agaricus-lepiota", "splice"])
def test_uci_files_tested_on_every_third_row(ml_lab, tmp_path, name):
    lines = Path(real_file(f"uci/{name}.data")).read_text().splitlines(keepends=True)
    (tmp_path / "test").write_text("".join(lines[2::3]))
    del lines[2::3]
    (tmp_path / "train").write_text("".join(lines))
    check_answers(ml_lab, [tmp_path / "train", tmp_path / "test"], ANSWERS[name])


@pytest.mark.parametrize(
    ("flags", "splits", "right"),
    [("--criterion impurity", 21, 21), ("--criterion gain", 21, 22), ("--prune chi2", 15, 21)],
)
def test_hepatitis(ml_lab, flags, splits, right):
    files = [real_file(f"course/hepatitis-{part}.dat") for part in ("training", "test")]
    found = ml_lab.json("tree", *files, *flags.split())
    assert (found["model"]["root"], found["model"]["splits"]) == ("ASCITES", splits)
    assert [found["test"][key] for key in ("correct", "total", "baseline_correct")] == [
        right,
        27,
        23,
    ]
    assert (found["train"]["correct"] == 110) == (splits == 21)


def test_hepatitis_runs(ml_lab):
    def right(run):
        files = [
            real_file(f"course/runs/hepatitis-{part}-run0{run}.dat")
            for part in ("training", "test")
        ]
        return ml_lab.json("tree", *files, "--criterion", "impurity")["test"]["correct"]

    assert [right(run) for run in range(1, 6)] == [31, 31, 30, 28, 28]


def test_golf(ml_lab):
    files = [real_file(f"course/golf-{part}.dat") for part in ("training", "test")]
    found = ml_lab.json("tree", *files)
    assert (found["model"]["root"], found["model"]["splits"], found["test"]["correct"]) == (
        "WINDY",
        3,
        4,
    )
    assert ml_lab("tree", *files).stdout.lower().startswith("windy = true:\n    ")


def test_one_class_gives_one_leaf_and_a_notice(ml_lab):
    found = ml_lab.json("tree", input_file("one-class.csv"))
    assert [found["model"][key] for key in ("root", "splits", "leaves", "depth")] == [None, 0, 1, 0]
    assert any("nothing to tell apart" in notice for notice in found["notices"])


def test_the_earlier_of_twin_columns_is_the_root(ml_lab):
    assert ml_lab.json("tree", input_file("twin-columns.csv"))["model"]["root"] == "left"


def test_limits_and_the_empty_branch_rule_have_flags(ml_lab):
    flags = [
        "--max-depth",
        2,
        "--min-leaf",
        5,
        "--empty-branch",
        "baseline",
        "--prune",
        "reduced-error",
    ]
    found = ml_lab.json("tree", "sample:splice", *flags)
    assert found["model"]["depth"] == 2 and found["settings"]["empty_branch"] == "baseline"
    assert any("pruned on the other 709" in notice for notice in found["notices"])


def test_a_saved_pruned_tree_predicts_the_same(ml_lab, tmp_path):
    found = ml_lab.json("tree", "sample:votes", "--prune", "chi2", "--save", tmp_path / "m.json")
    again = ml_lab.json("predict", tmp_path / "m.json", sample_named("votes").test)
    assert again["test"]["predictions"] == found["test"]["predictions"]


def test_rules_and_figure_keep_users_text(ml_lab, tmp_path, qapp):
    figure = tmp_path / "tree.svg"
    printed = ml_lab(
        "tree", input_file("markup.csv"), "--format", "rules", "--figure", figure
    ).stdout
    assert 'IF a<b = say "hi" THEN class = >50K' in printed
    texts = {each.text for each in ElementTree.parse(figure).iterfind(".//{*}text")}
    assert {"a<b", "<b>x</b>", 'say "hi"', "<=50K", ">50K"} <= texts
