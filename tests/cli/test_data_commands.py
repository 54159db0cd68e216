"""inspect, split, and the flags that say how to read a file."""

import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import click
import pytest

from core.readers.reading import ReadOptions, read_flags
from gui_lab.cli.reading import read_options
from tests.support import input_file, real_file


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_inspect_a_table(ml_lab):
    facts = ml_lab.json("inspect", input_file("region-na.csv"), "--ignore", "spend")
    assert facts.pop("guesses")[:2] == [
        "Cells are separated by commas.",
        "Line 1 names the columns.",
    ]
    assert facts == {
        "rows": 5,
        "target": "class",
        "classes": {"low": 2, "high": 3},
        "features": [
            {"name": "region", "kind": "categorical", "missing": 0, "values": ["EU", "NA"]}
        ],
        "ignored": ["spend"],
        "notices": [],
    }


def test_inspect_images(ml_lab):
    facts = ml_lab.json("inspect", input_file("wide-l.pbm"))
    assert [facts[key] for key in ("rows", "classes", "width", "height")] == [
        2,
        {"L": 1, "Bar": 1},
        5,
        3,
    ]


def test_inspect_prints_results_and_notices_apart(ml_lab):
    result = ml_lab("inspect", input_file("decimal-commas.csv"))
    assert "4 rows, 2 features, 2 classes" in result.stdout and "4.9 to 7" in result.stdout
    assert "Windows-1252" in result.stderr and "Windows-1252" not in result.stdout
    assert "124 also occur in training" in ml_lab("inspect", "sample:monks-1").stdout


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ragged.csv", "line 4 has 2 cells"),
        ("one-typo.csv", "line 19"),
        ("cut-short.pbm", "image 2"),
        ("absent", "no file"),
    ],
)
def test_bad_input_gives_one_message_that_names_the_file(ml_lab, name, words):
    message = ml_lab.refusal("inspect", input_file(name))
    assert name in message and words in message and message.count("\n") == 1


def test_the_flags_and_their_inverse_agree():
    options = ReadOptions(
        "-x", ("a b", "c"), ("d",), ("all",), ("e",), ("-999",),
        False, 0, "tab", "comma", "cp1250", "S", "T", True, True
    )  # fmt: skip
    assert all(getattr(options, each.name) != each.default for each in fields(options))
    received = []
    command = click.command()(read_options(lambda options: received.append(options)))
    for each in (options, ReadOptions()):
        command.main(read_flags(each), standalone_mode=False)
    assert received == [options, ReadOptions()]


def test_split_keeps_every_line_of_a_course_file(ml_lab, folder):
    source = Path(real_file("course/hepatitis.dat"))
    assert ml_lab("split", source, 100, "run1").exit_code == 0
    lines = source.read_text().splitlines()
    training, test = (
        (folder / f"hepatitis-{part}-run1.dat").read_text().splitlines()
        for part in ("training", "test")
    )
    assert training[:2] == test[:2] == lines[:2] and len(training) == 102
    assert sorted(training[2:] + test[2:]) == sorted(filter(None, lines[2:]))


def test_split_seeds_and_overwriting(ml_lab, folder):
    def split(*words):
        return Path(ml_lab.json("split", "sample:iris", *words)["train"]["file"]).read_text()

    first = split(90, "run1")
    assert first.count("setosa") == 30 and first != split(90, "run2")
    assert "--force" in ml_lab.refusal("split", "sample:iris", 50, "run1")
    assert (folder / "iris-training-run1.csv").read_text() == first == split(90, "run1", "--force")
    assert split(0.6, "a", "--seed", 5) == split(90, "b", "--seed", 5)


@pytest.mark.parametrize(
    ("size", "suffix", "words"),
    [(4, "x", "nothing to test on"), (2, "../x", "slash"), ("nan", "x", "must be")],
)
def test_an_impossible_split_writes_nothing(ml_lab, folder, size, suffix, words):
    assert words in ml_lab.refusal("split", input_file("markup.csv"), size, suffix)
    assert not list(folder.iterdir())


def test_split_leaves_formulas_as_they_are(ml_lab, folder):
    ml_lab("split", input_file("markup.csv"), 2, "x")
    assert "".join(path.read_text() for path in folder.iterdir()).count(",=1+1,") == 2


def test_reading_plain_text_imports_no_heavy_library():
    code = "import sys, core.sources as s; s.open_source('sample:iris'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"python_calamine", "scipy", "numpy.ma"} & {*modules}
