"""What is written reads back the same, and what is damaged gives our own error."""

import csv
import io
from pathlib import Path
from unittest.mock import patch

import arff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from core.dataset import Dataset
from core.evaluation.splits import Holdout
from core.readers import collect
from core.readers.files import read
from core.readers.reading import Reading
from core.readers.splitting import differences_on_reading, split_files
from core.readers.writers import csv_bytes, pbm_bytes
from core.sources import Source, is_test_file_of, open_source, paired
from tests.core.reading_support import Files, columns_of, xlsx_bytes
from tests.fuzz_readers import try_one

WORDS = [
    "red",
    "dark blue",
    "a,b",
    'say "hi"',
    "x;y",
    "Äpfel",
    "=1+1",
    "<b>",
    "it's",
    "50%+",
    "two\nlines",
]
NUMBERS = st.one_of(
    st.floats(allow_nan=False, allow_infinity=False), st.integers(-9999, 9999).map(float), st.none()
)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return Files(tmp_path_factory.mktemp("files"))


@st.composite
def tables(draw):
    rows = draw(st.integers(1, 60))

    def column(cells):
        return draw(st.lists(cells, min_size=rows, max_size=rows))

    columns = {}
    for place in range(draw(st.integers(1, 4))):
        if draw(st.booleans()):
            columns[f"size {place}"] = [0.5, *column(NUMBERS)[1:]]
        else:
            words = draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4))
            columns[f"kind {place}"] = column(st.sampled_from([*words, "?"]))
    return columns | {"class": column(st.sampled_from(["yes", "no", "so so"]))}


def rows_of(columns, text=lambda cell: cell):
    return [[text(cell) for cell in row] for row in zip(*columns.values(), strict=True)]


@given(
    tables(),
    st.sampled_from(",;\t|"),
    st.sampled_from(".,"),
    st.sampled_from(["", "NA", "?"]),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
    st.sampled_from([30, 20_000]),
)
def test_delimited_text_in_any_style_reads_back(
    files, columns, separator, mark, gap, encoding, batch
):
    def text(cell):
        return (
            gap
            if cell is None
            else cell
            if isinstance(cell, str)
            else repr(cell).replace(".", mark)
        )

    output = io.StringIO()
    csv.writer(output, delimiter=separator).writerows([list(columns), *rows_of(columns, text)])
    with patch.object(collect, "BATCH_CELLS", batch):
        reading = files.read(output.getvalue().encode(encoding))
    assert columns_of(reading) == columns
    assert files.read(csv_bytes(reading.dataset)).dataset.equals(reading.dataset)


@given(
    st.integers(0, 10**6),
    st.sampled_from([",", " ", "\t", ";"]),
    st.sampled_from([0, 0.002, 0.3]),
    st.sampled_from(".,"),
)
def test_long_columns_of_numbers_read_back_exactly(files, seed, separator, gaps, mark):
    rng = np.random.default_rng(seed)
    cells = rng.normal(size=(300, 3)) * 10.0 ** rng.integers(-9, 9, 3)
    cells[rng.random(cells.shape) < gaps] = np.nan
    words = [f"k.{n % 3}" for n in range(300)]
    texts = [
        [repr(cell).replace(".", mark).replace("nan", "?") for cell in row]
        for row in cells.tolist()
    ]
    output = io.StringIO()
    csv.writer(output, delimiter=separator).writerows(
        map(list.__add__, texts, ([w] for w in words))
    )
    with patch.object(collect, "BATCH_CELLS", 200):
        reading = files.read(output.getvalue())
    assert np.array_equal(reading.dataset.cells, cells, equal_nan=True)
    assert columns_of(reading)["column 4"] == words


@given(tables())
def test_arff_from_another_writer_reads_back(files, columns):
    kinds = [
        (name, "REAL" if name.startswith("size") else [*WORDS, "yes", "no", "so so"])
        for name in columns
    ]
    rows = rows_of(columns, lambda cell: None if cell == "?" else cell)
    text = arff.dumps({"relation": "r", "attributes": kinds, "data": rows})
    assert columns_of(files.read(text)) == columns


@given(arrays(bool, st.tuples(st.integers(2, 4), st.integers(1, 9), st.integers(1, 80))))
def test_images_read_back(files, images):
    data = Dataset.of_images(images, ["X", "Ö"], [0, 1, -1, 0][: len(images)])
    assert files.read(pbm_bytes(data)).dataset.equals(data)
    _, height, width = images.shape
    packed = [
        b"P4 %d %d\n" % (width, height) + np.packbits(each, axis=1).tobytes() for each in images
    ]
    assert np.array_equal(files.read(b"".join(packed)).dataset.images, images)


def test_damaged_files_give_data_or_our_own_error(files):
    assert {try_one(seed, files.folder) for seed in range(250)} == {True, False}


ROWS = [[n / 4, f"t{n % 3}", f"k{n % 2}"] for n in range(12)]
SOURCES = {
    "a.csv": (
        "Title\r\nsize;town;class\r\n"
        + "\r\n".join(f'{a};"{b}\r\né";{c}'.replace(".", ",") for a, b, c in ROWS)
    ).encode("cp1252"),
    "b.txt": "".join(f"{a}  {b}  {c}\n\n# seen\n" for a, b, c in ROWS).encode("utf-16"),
    "c.dat": "k0\tk1\nSIZE\tTOWN\n" + "".join(f"{c}\t{a}\t{b}\n" for a, b, c in ROWS),
    "d.arff": "@relation r\n@attribute a real\n@attribute b string\n@attribute c {k0,k1}\n@data\n"
    + "".join(f"{a},{b},{c}\n" for a, b, c in ROWS),
    "e.tab": "a\tb\tc\nc\td\td\n\t\tclass\n" + "".join(f"{a}\t={b}\t{c}\n" for a, b, c in ROWS),
    "f.xlsx": xlsx_bytes(S=[["Title"], ["size", "town", "class"], *ROWS]),
    "g.data": "\n".join(f"P1\n#k{n % 2}\n4 1\n{n:04b}" for n in range(12)),
    "h.pbm": b"".join(b"P4\n#k%d\n8 1\n%c" % (n % 2, n) for n in range(12)),
}


def written_rows(source, folder):
    split = split_files(source)
    split.write(paths := split.paths(folder, "run1"))
    return paths, [columns_of(read([str(path)])) for path in paths]


def expected_rows(source):
    return [columns_of(Reading(data)) for data in (source.split.train, source.split.test)]


@pytest.mark.parametrize("name", SOURCES)
def test_a_split_is_saved_in_the_source_s_format(files, tmp_path, name):
    source = open_source(files.write(SOURCES[name], name), holdout=Holdout(8, seed=3))
    paths, rows = written_rows(source, tmp_path)
    assert rows == expected_rows(source)
    stem, extension = name.replace("xlsx", "csv").split(".")
    assert [path.name for path in paths] == [
        f"{stem}-{part}-run1.{extension}" for part in ("training", "test")
    ]
    assert (
        extension == "csv"
        or paths[1].read_bytes()[:2] == Path(source.train.paths[0]).read_bytes()[:2]
    )
    assert not differences_on_reading(source, paths[0])


@pytest.mark.parametrize(
    ("sample", "extension"), [("iris", ".csv"), ("monks-1", ".arff"), ("xo", ".pbm")]
)
def test_a_sample_is_split_with_its_test_rows(tmp_path, sample, extension):
    source = open_source(f"sample:{sample}", holdout=Holdout(0.5))
    paths, rows = written_rows(source, tmp_path)
    assert rows == expected_rows(source) and paths[0].name == f"{sample}-training-run1{extension}"


def test_a_split_holds_the_rows_on_show_even_if_the_file_has_changed_or_gone(files, tmp_path):
    source = open_source(files.write(SOURCES["c.dat"], "c.dat"), holdout=Holdout(6))
    files.write(SOURCES["c.dat"].replace("0.25", "99"), "c.dat")
    assert written_rows(source, tmp_path)[1] == expected_rows(source)
    unfiled = Source("drawn", Reading(source.all_rows), holdout=source.holdout)
    assert written_rows(unfiled, tmp_path)[1] == expected_rows(source)


def test_a_split_says_if_its_files_are_read_otherwise(files, tmp_path):
    text = "".join(f"{n + 1},{n % 5}.5,k{n % 2}\n" for n in range(30))
    source = open_source(files.write(text), holdout=Holdout(20))
    paths, _ = written_rows(source, tmp_path)
    assert "column 1" in differences_on_reading(source, paths[0])[0]


def test_files_that_come_together_are_told_apart(files):
    big, little = files.write("1\n2\n3\n", "latest"), files.write("1\n", "other")
    test, images = (
        files.write("1\n" * 9, "x-test.csv"),
        [files.write("P1 1 1 1", name) for name in "ab"],
    )
    assert paired([little, big]) == paired([big, little]) == ([big], [little])
    assert paired([test, little]) == ([little], [test])
    assert paired(images) == (images, ())
    assert is_test_file_of("a/monks-1.train", "b/monks-1.test")
    assert not is_test_file_of("monks-1.train", "monks-2.test")
