from statistics import median

import numpy as np

from core.sources import open_source
from tests.support import input_file, real_file


def facts(ml_lab, *words):
    return ml_lab.json("perceptron", *words)


def test_the_printed_features_and_weights_give_the_printed_answers(ml_lab):
    result = facts(ml_lab, "sample:xo", "--features", "60")
    model, answers = result["model"], []
    for image in open_source("sample:xo").split.test.images:
        matches = [(image[f["rows"], f["columns"]] == f["signs"]).sum() for f in model["features"]]
        total = np.dot(model["weights"], [1, *(count >= 3 for count in matches)])
        answers.append("X" if total > 0 else "O")
    assert (len(model["features"]), model["converged"]) == (60, True)
    assert (answers, result["train"]["correct"]) == (result["test"]["predictions"], 100)


def test_the_course_images_converge_as_the_reference_says(ml_lab):
    path = real_file("course/image.data")
    models = [facts(ml_lab, path, "--seed", str(seed))["model"] for seed in range(200)]
    epochs = [model["epochs"] for model in models]
    assert sum(count <= 100 for count in epochs) >= 192
    assert 48 <= median(epochs) <= 62


def test_the_text_says_how_many_are_still_wrong(ml_lab):
    words = ("sample:xo", "--features", "3", "--epochs", "5")
    wrong, run = 100 - facts(ml_lab, *words)["train"]["correct"], ml_lab("perceptron", *words)
    assert f"Not converged after 5 epochs: {wrong} images still wrong." in run.stdout
    assert "equal features but different classes" in run.stderr


def test_a_table_with_three_classes_has_weights_for_each(ml_lab):
    model = facts(ml_lab, "sample:iris", "--epochs", "3")["model"]
    assert np.shape(model["weights"]) == (3, 5)
    assert model["features"][0] == {"name": "sepal length"}


def test_impossible_requests(ml_lab, tmp_path):
    (mixed := tmp_path / "mixed.pbm").write_text("P1\n#a\n2 2\n1001\nP1\n#b\n3 2\n100110\n")
    for words, message in [
        ([input_file("one-class.csv")], "needs two classes"),
        ([str(mixed)], "must have one size"),
        (["sample:xo", input_file("wide-l.pbm")], "5 wide"),
        (["sample:xo", "--features", "0"], "from 1 to"),
    ]:
        run = ml_lab("perceptron", *words)
        assert (run.exit_code, run.stdout) == (2, "")
        assert message in run.stderr
