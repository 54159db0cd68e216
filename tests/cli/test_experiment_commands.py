import shlex

import pytest

from tests.support import input_file, real_file

KNN = ("--learner", "knn --k 1", "--learner", "knn --k 3")
SMALL_GA = "evolve --population 10 --generations 5"


def test_compare_gives_the_promised_keys(ml_lab):
    facts = ml_lab.json("compare", "sample:iris", *KNN)
    assert [of["name"] for of in facts["learners"]] == ["knn --k 1", "knn --k 3", "baseline"]
    assert [of["accuracies"] for of in facts["learners"]] == [[68 / 75], [72 / 75], [25 / 75]]
    assert {"mean", "sd", "precision", "recall", "seconds"} <= facts["learners"][0].keys()
    assert {"a", "b", "test", "p", "p_adjusted", "verdict"} <= facts["pairs"][0].keys()
    assert facts["learners"][2]["per_class"]["Iris-virginica"]["precision"] is None


def test_compare_on_the_course_files(ml_lab):
    files = [real_file(f"course/hepatitis-{part}.dat") for part in ("training", "test")]
    text = ml_lab("compare", *files, "--learner", "tree --criterion impurity", "--runs").stdout
    assert all(fact in text for fact in ("21/27 = 77.8%", "23/27 = 85.2%", "McNemar", "Every run"))


@pytest.mark.parametrize(
    ("words", "method"),
    [
        ("compare", "110 training rows and 27 test rows"),
        ("compare --folds 3", "stratified 3-fold cross-validation on 137 rows"),
        ("compare --folds 3 --repeats 2 --rows training", "on 110 training rows, repeated 2 times"),
        ("compare --repeats 3 --train-size 100", "3 stratified random splits of 137 rows, 100 to"),
        ("compare --train-size 100", "100 training rows and 37 test rows"),
        ("compare --leave-one-out", "leave-one-out on 137 rows"),
        ("sweep --vary k=1,3", "5-fold cross-validation on 110 training rows"),
        ("sweep --vary k=1,3 --on-test", "110 training rows and 27 test rows"),
    ],
)
def test_the_flags_choose_the_protocol(ml_lab, words, method):
    command, *flags = words.split()
    assert method in ml_lab(command, "sample:hepatitis", "--learner", "knn", *flags).stdout


def test_a_sweep_on_the_test_rows_is_marked(ml_lab):
    result = ml_lab("sweep", "sample:iris", "--learner", "knn", "--vary", "k=1,3", "--on-test")
    assert "not for choosing" in result.stderr


@pytest.mark.parametrize(
    "words",
    [
        "compare --seed 4 --seeds 2",
        "compare --data sample:golf --folds 3 --repeats 2 --seed 1",
        "compare --repeats 2 --train-size 0.4 --no-stratify --ignore 1",
        "compare --train-size 90 --split-seed 5 --folds 2",
        "sweep --vary mutation=0,1 --vary train-size=20,all --folds 2 --seeds 2",
    ],
)
def test_the_reports_command_reproduces_it(ml_lab, tmp_path, words):
    command, *flags = words.split()
    first = ml_lab.json(command, "sample:iris", "--learner", SMALL_GA, *flags, "--out", tmp_path)
    line = (tmp_path / "summary.txt").read_text(encoding="utf-8").splitlines()[-1]
    again = ml_lab.json(*shlex.split(line)[1:])
    for key in ("accuracies", "size", "name"):
        assert [of[key] for of in again["learners"]] == [of[key] for of in first["learners"]]


def test_report_runs_a_study_on_the_users_files(ml_lab, tmp_path):
    train, test = input_file("swap-train.csv"), input_file("swap-test.csv")
    result = ml_lab("report", "basics", train, test, "--out", tmp_path / "new" / "folder")
    assert result.exit_code == 0
    assert all((tmp_path / line).is_file() for line in result.stdout.splitlines())
    assert "swap-train.csv" in (tmp_path / "new/folder/report.html").read_text(encoding="utf-8")


def test_many_files_are_paired_by_their_names(ml_lab):
    files = [input_file(name) for name in ("swap-test.csv", "markup.csv", "swap-train.csv")]
    facts = ml_lab.json("compare", *files, "--learner", "tree", "--leave-one-out")
    assert [(of["name"], of["method"]) for of in facts["data"]] == [
        ("markup.csv", "leave-one-out on 4 rows"),
        ("swap-train.csv", "leave-one-out on 6 rows"),
    ]


def test_a_figure_is_drawn(ml_lab, qapp, tmp_path):
    ml_lab("compare", "sample:iris", *KNN, "--figure", tmp_path / "chart.svg")
    assert "90.7%" in (tmp_path / "chart.svg").read_text(encoding="utf-8")


def test_ctrl_c_keeps_what_has_finished(ml_lab, monkeypatch):
    from core.experiments.runner import running

    def interrupted(*arguments, **options):
        yield next(running(*arguments, **options))
        raise KeyboardInterrupt

    monkeypatch.setattr("gui_lab.cli.experiments.running", interrupted)
    result = ml_lab("compare", "sample:iris", *KNN)
    assert result.exit_code == 130
    assert "68/75" in result.stdout
    assert "Only 1 of 3 runs finished" in result.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("compare sample:iris --learner forest", "no learner called 'forest'"),
        ("compare sample:iris --learner 'knn --k 500'", "75"),
        ("compare sample:iris --learner knn --folds 1", "folds must be"),
        ("compare sample:iris --learner knn --folds 3 --on-test", "just one of"),
        ("compare sample:iris --learner knn --figure chart.gif", ".png, .svg or .pdf"),
        ("report everything --out unused", "none of basics, trees and ga"),
    ],
)
def test_bad_input_gives_one_message(ml_lab, qapp, words, message):
    assert message in ml_lab.refusal(*shlex.split(words))


def test_a_file_without_test_rows_cannot_be_scored_on_them(ml_lab):
    refusal = ml_lab.refusal("compare", input_file("markup.csv"), *KNN, "--on-test")
    assert "markup.csv: It has no test rows" in refusal
