import csv
import io

import pytest

from core.export.tables import Table, as_csv, as_text


def cells(table):
    return list(csv.reader(io.StringIO(as_csv(table))))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1+1", "-2+3"])
def test_no_exported_text_runs_as_a_formula(text):
    assert cells(Table([text], [[text]])) == [["'" + text]] * 2


def test_numbers_and_ordinary_text_are_left_alone():
    row = [-1.5, "-1.5", "-2e-3", "<=50K", 'say "hi"', None]
    assert cells(Table("abcdef", [row]))[1] == [
        "-1.5",
        "-1.5",
        "-2e-3",
        "<=50K",
        'say "hi"',
        "undefined",
    ]


def test_text_is_aligned():
    assert as_text(Table(["name", "n"], [["a", 100]], "Title")) == "Title\nname    n\na     100"
