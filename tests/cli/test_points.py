"""The known answers of k-NN and k-means, from the command line."""

import subprocess
import sys

import pytest

from core.sources import open_source
from tests.support import input_file, real_file


@pytest.fixture(params=["sample", "course"])
def iris(request):
    if request.param == "sample":
        return ["sample:iris"]
    return [real_file("course/iris-training.txt"), real_file("course/iris-test.txt")]


@pytest.mark.parametrize(("k", "wrong"), [(1, [28, 34, 53, 59, 60, 64, 75]), (3, [34, 59, 60])])
def test_iris_mistakes(ml_lab, iris, k, wrong):
    test = open_source(iris[0], iris[1:]).split.test
    scores = ml_lab.json("knn", *iris, "--k", k)["test"]
    pairs = zip(scores["predictions"], map(test.schema.class_name, test.labels), strict=True)
    assert [row for row, (said, actual) in enumerate(pairs, 1) if said != actual] == wrong
    assert scores["correct"] == 75 - len(wrong)


@pytest.mark.parametrize(("k", "correct"), [(1, 71), (3, 69)])
def test_iris_unscaled(ml_lab, iris, k, correct):
    assert ml_lab.json("knn", *iris, "--k", k, "--scale", "none")["test"]["correct"] == correct


@pytest.mark.parametrize(("k", "correct"), [(1, 84), (3, 85)])
def test_wine(ml_lab, k, correct):
    files = [real_file(f"course-2022/wine-{part}") for part in ("training", "test")]
    assert ml_lab.json("knn", *files, "--k", k)["test"]["correct"] == correct


@pytest.mark.parametrize("data", ["sample:iris", "course/iris.data"])
@pytest.mark.parametrize(
    ("scale", "sse", "sizes"), [("none", 78.9408, [38, 50, 62]), ("range", 6.9981, [39, 50, 61])]
)
def test_iris_clusters(ml_lab, data, scale, sse, sizes):
    data = data if data.startswith("sample") else real_file(data)
    model = ml_lab.json("kmeans", data, "--k", 3, "--scale", scale)["model"]
    assert (round(model["sse"], 4), sorted(model["sizes"])) == (sse, sizes)
    assert model["centroids"][model["sizes"].index(50)] == pytest.approx(
        [5.006, 3.418, 1.464, 0.244]
    )


def test_kmeans_prints_its_measures(ml_lab):
    text = ml_lab("kmeans", "sample:iris", "--scale", "none").stdout
    for fact in ("SSE: 78.9408", "Silhouette: 0.5525", "Adjusted Rand index: 0.7302"):
        assert fact in text


def test_centroids_by_hand(ml_lab, tmp_path):
    (path := tmp_path / "dots.csv").write_text("x,y\n1.5,1\n2.5,1\n8.5,5\n9.5,7\n")
    flags = ["--target", "none", "--start", "hand", "--centroids", "9,9;0,0", "--scale", "none"]
    model = ml_lab.json("kmeans", path, *flags)["model"]
    assert (model["centroids"], model["clusters"]) == ([[9, 6], [2, 1]], [2, 2, 1, 1])


def test_saved_models_apply_to_new_files(ml_lab, tmp_path):
    train, new = input_file("swap-train.csv"), input_file("swap-unlabelled.csv")
    ml_lab("knn", train, "--save", tmp_path / "knn.json")
    assert ml_lab.json("predict", tmp_path / "knn.json", new)["test"] == {"predictions": ["q", "p"]}
    clusters = ml_lab.json("kmeans", train, "--k", 2, "--save", tmp_path / "k.json")["model"][
        "clusters"
    ]
    placed = ml_lab.json("predict", tmp_path / "k.json", train)["test"]["predictions"]
    assert placed == [f"cluster {number}" for number in clusters]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["knn", "sample:iris", "--k", 76], "only 75 training rows"),
        (["kmeans", "sample:iris", "--k", 149], "147 different rows"),
        (["kmeans", "sample:votes"], "needs a numeric column"),
    ],
)
def test_impossible_settings(ml_lab, words, message):
    assert message in ml_lab.refusal(*words)


def test_small_inputs_leave_scipy_unloaded():
    script = (
        "import sys; from gui_lab.cli.main import main\n"
        "for name in ('knn', 'kmeans'): main([name, 'sample:iris'], standalone_mode=False)\n"
        "sys.exit('scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
