"""Distributions and the row filter, against counting by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import describe
from core.dataset import Dataset
from core.errors import LabError
from core.filtering import matching_rows
from tests.support import table

DATA = table(
    ["<=50K", ">50K", ">50K", "<=50K"],
    **{"leaf size": [1.5, np.nan, 3, 10], "a<b": ["red", "dark red", "?", "Red"]},
)


@given(
    st.lists(
        st.one_of(st.floats(allow_infinity=False), st.integers(0, 40).map(lambda n: n / 10)),
        min_size=1,
        max_size=30,
    )
)
def test_every_number_falls_in_the_bar_that_its_edges_promise(cells):
    data = table([f"k{n % 3}" for n in range(len(cells))], x=cells)
    shown = describe.distribution(data, 0)
    assert shown.missing == np.isnan(cells).sum() == len(cells) - shown.counts.sum()
    assert len(shown.bar_names) <= describe.MOST_BARS
    for bar, counts in enumerate(shown.counts):
        rows = shown.rows_in(bar)
        assert counts[:-1].tolist() == data.take(rows).class_counts.tolist()
        if len(shown.edges):
            low, high = shown.edges[bar : bar + 2]
            assert all(low <= cells[row] and (cells[row] < high or high > 1e308) for row in rows)
    assert len(describe.numbers_by_class(data, 0, most=2).rows) <= 3


def test_bars_have_round_edges_and_whole_numbers_have_their_own():
    shown = describe.distribution(table("ab", x=[4.3, 7.9]), 0)
    assert (shown.bar_names[0], shown.edges[-1]) == ("4.2 to under 4.4", 8)
    assert describe.distribution(table("aab", x=[1, 3, 3]), 0).counts.tolist() == [
        [1, 0, 0],
        [0, 0, 0],
        [1, 1, 0],
    ]


def test_rare_values_share_a_bar_and_rows_with_no_class_are_counted():
    data = table("a" * 50, v=[f"v{min(n, 40)}" for n in range(50)])
    data = Dataset.of(data.schema, data.cells, [0] * 49 + [-1])
    shown = describe.distribution(data, 0)
    assert (shown.bar_names[0], shown.bar_names[-1]) == ("v40", "12 others")
    assert shown.counts[[0, -1]].tolist() == [[9, 1], [12, 0]]
    assert describe.distribution(data, describe.CLASS_COLUMN).counts.tolist() == [[49, 0], [0, 1]]


def test_the_summary_tables():
    assert describe.missing_counts(DATA).tolist() == [1, 1]
    assert describe.classes_table(DATA, np.array([False, False, True, False])).rows == [
        ["<=50K", "2 (66.7%)", "0 (0.0%)"],
        [">50K", "1 (33.3%)", "1 (100.0%)"],
    ]
    assert describe.numbers_by_class(DATA, 0, most=2).rows[1] == [
        "<=50K",
        "5.75",
        "6.01",
        "1.5",
        "10",
    ]


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("", [0, 1, 2, 3]),
        ("leaf size >", [0, 1, 2, 3]),
        ("Leaf_Size > 1,5", [2, 3]),
        ("leaf size != 3", [0, 3]),
        ("leaf size = ?", [1]),
        ("?", [1, 2]),
        ("red", [0, 1, 3]),
        ("10", [3]),
        ("a<b = red", [0]),
        ("a<b = RED", [0, 3]),
        ("a<b = dark", [1]),
        ("class = <=50K and leaf size <= 3", [0]),
        ("class != <=50K", [1, 2]),
        (">50K", [1, 2]),
    ],
)
def test_the_filter(query, rows):
    assert np.flatnonzero(matching_rows(DATA, query)).tolist() == rows


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("width > 2", "no column called 'width'"),
        ("leaf size > big", "not one"),
        ("class > x", "with = or !="),
    ],
)
def test_a_filter_that_makes_no_sense_says_why(query, words):
    with pytest.raises(LabError, match=words):
        matching_rows(DATA, query)
