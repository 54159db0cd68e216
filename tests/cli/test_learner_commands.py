import os
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest

from core.evaluation.result import TRAINING_ONLY, train
from core.evaluation.splits import Holdout
from core.export.commands import run_command
from core.learners import MODULES, learner_named
from core.readers.reading import ReadOptions
from core.sources import open_source
from gui_lab.cli import display
from tests.support import ROOT, input_file

CLASSIFIERS = ["knn", "tree", "evolve", "perceptron"]
SCORE_KEYS = {
    "correct",
    "total",
    "accuracy",
    "baseline_correct",
    "confusion",
    "per_class",
    "predictions",
}


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_json_has_the_promised_keys(ml_lab, name):
    facts = ml_lab.json(name, "sample:iris")
    assert {"settings", "notices", "seconds", "model", "train", "test"} <= facts.keys()
    assert facts["train"].keys() >= SCORE_KEYS and facts["test"].keys() >= SCORE_KEYS
    assert facts["test"]["baseline_correct"] == 25 and len(facts["test"]["predictions"]) == 75


@pytest.mark.parametrize("name", MODULES)
def test_every_setting_has_a_flag(ml_lab, name):
    help_text = ml_lab(name, "--help").stdout
    assert all(option.flag in help_text for option in learner_named(name).settings.options())


def test_one_file_trains_on_all_rows_and_says_that_it_proves_little(ml_lab):
    run = ml_lab("tree", input_file("rare-class.csv"))
    assert TRAINING_ONLY in run.stderr and "Test" not in run.stdout


def test_a_training_size_splits_by_the_seed(ml_lab):
    first, again, other = (
        ml_lab.json("tree", "sample:hepatitis", "--train-size", 100, "--seed", seed)["test"]
        for seed in (1, 1, 2)
    )
    assert first["total"] == 37 and first == again and first["predictions"] != other["predictions"]


def test_folds_add_cross_validation_and_name_a_rare_class(ml_lab):
    facts = ml_lab.json("knn", input_file("rare-class.csv"), "--folds", 5)
    assert len(facts["folds"]["learners"][0]["accuracies"]) == 5
    assert any("rare has 2 rows" in notice for notice in facts["notices"])
    assert TRAINING_ONLY not in facts["notices"]


def test_kmeans_clusters_every_file_given(ml_lab):
    files = [
        input_file(name) for name in ("swap-train.csv", "swap-test.csv", "swap-unlabelled.csv")
    ]
    assert sorted(ml_lab.json("kmeans", *files, "--k", 2)["model"]["sizes"]) == [4, 4]


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_predict_gives_the_learners_own_test_scores(ml_lab, name, tmp_path):
    trained = ml_lab.json(name, "sample:monks-1", "--save", tmp_path / "model.json")["test"]
    predicted = ml_lab.json("predict", tmp_path / "model.json", "sample:monks-1")["test"]
    assert all(predicted[key] == trained[key] for key in SCORE_KEYS)


def test_predict_on_rows_with_no_class_gives_predictions_alone(ml_lab, tmp_path):
    ml_lab("tree", input_file("swap-train.csv"), "--save", tmp_path / "model.json")
    facts = ml_lab.json("predict", tmp_path / "model.json", input_file("swap-unlabelled.csv"))
    assert facts["test"] == {"predictions": ["q", "p"]}


def test_bad_input_exits_with_2_and_names_the_cause(ml_lab, tmp_path):
    (data := tmp_path / "data.csv").write_text("x,class\n1,a\n2,b\n")
    assert "nowhere.csv" in ml_lab.refusal("knn", "nowhere.csv")
    assert "no sample called" in ml_lab.refusal("knn", "sample:roses")
    assert "k must be" in ml_lab.refusal("knn", "sample:iris", "--k", "many")
    assert "no file or command called tre" in ml_lab.refusal("tre")
    assert "data.csv is damaged, or is not an ML Lab model" in ml_lab.refusal("predict", data, data)
    assert "holds your data" in ml_lab.refusal("tree", data, "--save", data)
    assert data.read_text().startswith("x,class")


def test_a_copied_command_repeats_the_run(ml_lab, tmp_path):
    pytest.importorskip("posix")
    path = tmp_path / "it's $(my) data.csv"
    path.write_bytes((ROOT / "data/samples/votes-train.csv").read_bytes())
    source = open_source(str(path), options=ReadOptions(ignore=("crime",)))
    source, tree = (
        replace(source, holdout=Holdout(0.7, stratified=False, seed=5)),
        learner_named("tree"),
    )
    settings = tree.settings(criterion="gain-ratio", prune="reduced-error", seed=3)
    facts = ml_lab.json(*shlex.split(run_command(tree, source, settings))[1:])
    expected = train(tree, source.split, settings).summary()
    assert (facts["model"], facts["test"]["predictions"]) == (
        expected["model"],
        expected["test"]["predictions"],
    )


def without_display(*words, **environment):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    kept = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "gui_lab", *map(str, words)]
    return subprocess.run(command, env=kept | environment, capture_output=True, text=True, cwd=ROOT)


@pytest.mark.parametrize(
    ("name", "sample", "figure", "start"),
    [
        ("knn", "iris", "knn.png", b"\x89PNG"),
        ("kmeans", "iris", "clusters.svg", b"<?xml"),
        ("tree", "golf", "tree.pdf", b"%PDF"),
        ("evolve", "monks-1", "evolved.svg", b"<?xml"),
        ("perceptron", "xo", "pixels.png", b"\x89PNG"),
    ],
)
def test_a_figure_needs_no_display(name, sample, figure, start, tmp_path):
    run = without_display(name, f"sample:{sample}", "--figure", tmp_path / figure)
    assert run.returncode == 0 and all(
        line.startswith("Note: ") for line in run.stderr.splitlines()
    ), run.stderr
    content = (tmp_path / figure).read_bytes()
    assert content.startswith(start) and len(content) > 3000


@pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux can lack a display or Qt's libraries"
)
def test_a_missing_display_or_library_gives_the_cure(ml_lab, monkeypatch):
    run = without_display()
    assert run.returncode == 2 and "There is no display" in run.stderr
    monkeypatch.setitem(display.FOR_DRAWING, "libnothing.so.0", "libnothing0")
    assert "sudo apt install libnothing0" in ml_lab.refusal()
