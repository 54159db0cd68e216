"""The files that users bring, and the small awkward ones, with no options given."""

from pathlib import Path

import numpy as np
import pytest

from core.errors import LabError
from core.readers.files import read
from core.readers.reading import ReadOptions
from core.sources import open_source
from tests.core.reading_support import columns_of, said
from tests.support import input_file, real_file

# file: rows, numeric features, categorical features, class column, classes
TABLES = {
    "course/iris-training.txt": (75, 4, 0, "class", 3),
    "course/iris-test.txt": (75, 4, 0, "class", 3),
    "course/iris.data": (150, 4, 0, "class", 3),
    "course/hepatitis.dat": (137, 0, 16, "class", 2),
    "course/hepatitis-training.dat": (110, 0, 16, "class", 2),
    "course/hepatitis-test.dat": (27, 0, 16, "class", 2),
    "course/golf.dat": (14, 0, 6, "class", 2),
    "course/golf-training.dat": (8, 0, 6, "class", 2),
    "course/golf-test.dat": (6, 0, 6, "class", 2),
    **{
        f"course/runs/hepatitis-training-run0{n}.dat": (100, 0, 16, "class", 2) for n in range(1, 6)
    },
    **{f"course/runs/hepatitis-test-run0{n}.dat": (37, 0, 16, "class", 2) for n in range(1, 6)},
    "course-2022/hepatitis-training": (112, 0, 16, "Class", 2),
    "course-2022/hepatitis-test": (25, 0, 16, "Class", 2),
    "course-2022/wine-training": (89, 13, 0, "Class", 3),
    "course-2022/wine-test": (89, 13, 0, "Class", 3),
    "course-2022/ionosphere.data": (351, 34, 0, "class", 2),
    "uci/house-votes-84.data": (435, 0, 16, "class", 2),
    "uci/monks-1.train": (124, 0, 6, "class", 2),
    "uci/monks-2.train": (169, 0, 6, "class", 2),
    "uci/monks-3.train": (122, 0, 6, "class", 2),
    **{f"uci/monks-{n}.test": (432, 0, 6, "class", 2) for n in (1, 2, 3)},
    "uci/agaricus-lepiota.data": (8124, 0, 21, "class", 2),
    "uci/splice.data": (3190, 0, 60, "class", 3),
    "other/Iris.csv": (150, 4, 0, "Species", 3),
    "other/penguins.csv": (344, 5, 2, "species", 3),
    "other/winequality-red.csv": (1599, 11, 0, "quality", 6),
    "other/wine.data": (178, 13, 0, "column 1", 3),
    "other/letter-recognition.data": (20000, 16, 0, "column 1", 26),
    "other/car.data": (1728, 0, 6, "column 7", 4),
    "other/tic-tac-toe.data": (958, 0, 9, "column 10", 2),
    "other/vote.arff": (435, 0, 16, "Class", 2),
    "other/weather.numeric.arff": (14, 2, 2, "play", 2),
    "other/zoo.tab": (101, 0, 16, "type", 7),
    "other/Raisin_Dataset.xlsx": (900, 7, 0, "Class", 2),
}


def real(name):
    return read([real_file(name)])


def small(name, **options):
    return read([input_file(name)], ReadOptions(**options))


def swapped(name):
    return open_source(input_file("swap-train.csv"), input_file(name)).test


@pytest.mark.parametrize("name", TABLES)
def test_a_real_table_is_read_unaided(name):
    reading = real(name)
    data, schema = reading.dataset, reading.dataset.schema
    kinds = int(schema.is_numeric.sum()), int((~schema.is_numeric).sum())
    assert (len(data), *kinds, schema.target, len(schema.classes)) == TABLES[name]
    assert data.class_counts.sum() == len(data)
    assert not reading.target_candidates


SUBSETS = ["course/iris.data", "uci/monks-1.train", "uci/house-votes-84.data", "uci/splice.data"]


@pytest.mark.parametrize("name", [*SUBSETS, "uci/agaricus-lepiota.data"])
@pytest.mark.parametrize(
    "rows", [slice(1), slice(2), slice(7, 10), slice(0, 2000, 1700), slice(3, None, 17)]
)
def test_some_rows_of_a_known_file_under_another_name_are_read_alike(files, name, rows):
    lines = [line for line in Path(real_file(name)).read_text().splitlines() if line]
    whole = {column: cells[rows] for column, cells in columns_of(real(name)).items()}
    assert columns_of(files.read("\n".join(lines[rows]))) == whole


def test_known_files_get_their_names_and_words():
    mushroom = real("uci/agaricus-lepiota.data")
    columns = columns_of(mushroom)
    assert (columns["odor"][:2], columns["class"][:2]) == (
        ["pungent", "almond"],
        ["poisonous", "edible"],
    )
    assert set(columns["veil-type"]) == {"partial"}
    assert mushroom.layout.ignored == ("stalk-root",) and "stalk-root" in said(mushroom)
    assert real("uci/monks-1.train").dataset.schema.names == ("a1", "a2", "a3", "a4", "a5", "a6")
    votes = real("uci/house-votes-84.data").dataset.schema.features[3]
    assert (votes.name, votes.values) == ("physician-fee-freeze", ("y", "n", "?"))
    splice = real("uci/splice.data").dataset.schema
    assert splice.names[29] == "position 30"
    assert {value for feature in splice.features for value in feature.values} == {*"ACGTDNRS"}


def test_a_description_can_be_turned_off():
    plain = read([real_file("uci/monks-1.train")], ReadOptions(plain=True, target="1"))
    assert plain.dataset.schema.is_numeric.all() and plain.layout.ignored == ("column 8",)


@pytest.mark.parametrize(
    ("sample", "name"),
    [
        ("mushroom", "agaricus-lepiota.data"),
        ("splice", "splice.data"),
        ("votes", "house-votes-84.data"),
        ("monks-1", "monks-1.test"),
    ],
)
def test_a_known_file_is_a_test_file_for_its_sample(sample, name):
    source = open_source(f"sample:{sample}", real_file(f"uci/{name}"))
    assert columns_of(source.test) == columns_of(real(f"uci/{name}"))


def test_real_cells():
    assert real("other/Iris.csv").layout.ignored == ("Id",)
    assert real("other/zoo.tab").layout.ignored == ("name",)
    assert columns_of(real("other/wine.data"))["column 9"][0] == 0.28
    assert columns_of(real("other/penguins.csv"))["body_mass_g"][2:5] == [3250, None, 3450]
    assert real("other/car.data").dataset.schema.features[2].values == ("2", "3", "4", "5more")
    path = real_file("other/winequality-red.csv")
    assert np.array_equal(
        read([path]).dataset.cells, np.loadtxt(path, delimiter=";", skiprows=1)[:, :-1]
    )


def test_monk_test_rows_hold_the_training_rows():
    source = open_source(real_file("uci/monks-2.train"), real_file("uci/monks-2.test"))
    assert source.split.repeated.sum() == 169


def test_course_images():
    old, new = real("course/image.data").dataset, real("course-2022/image.data").dataset
    assert (old.schema.classes, new.schema.classes) == (("Yes", "other"), ("X", "O"))
    assert old.images.shape == (100, 10, 10) and old.class_counts.tolist() == [50, 50]
    assert np.array_equal(old.images, new.images)
    with pytest.raises(LabError, match="not a test set"):
        open_source(real_file("course/image.data"), real_file("course-2022/image.data"))


@pytest.mark.parametrize(
    ("name", "shape", "second_row"),
    [
        ("gimp", (10, 10), "0111100110"),
        ("pbm-plain-from-spec", (7, 24), "011110011110011110011110"),
        ("testgrid", (16, 14), "1" * 14),
    ],
)
def test_images_from_other_programs(name, shape, second_row):
    data = real(f"other/pbm/{name}.pbm").dataset
    assert data.images.shape == (1, *shape) and not data.schema.classes
    assert "".join(map(str, data.images[0, 1].astype(int))) == second_row


def test_prose_holds_no_table():
    with pytest.raises(LabError, match="no table"):
        real("course-2022/wine")


def test_decimal_commas():
    reading = small("decimal-commas.csv")
    assert columns_of(reading) == {
        "Länge": [5.1, 4.9, 7.0, 6.4],
        "Breite": [3.5, 3.0, 3.2, 3.2],
        "Art": ["Äpfel", "Äpfel", "Birne", "Birne"],
    }
    assert "Windows-1252" in said(reading) and "decimal comma" in said(reading)


def test_tabs_despite_the_name():
    assert columns_of(small("tabs-named.csv"))["place"] == ["Leeds, north", "Bath, south"] * 2


def test_title_above():
    reading = small("title-above.csv")
    assert columns_of(reading)["girth"] == [0.4, 0.5, 1.9, 2.2] and "Orchard" in said(reading)


def test_na_is_a_value_among_words_and_a_gap_among_numbers():
    columns = columns_of(small("region-na.csv"))
    assert (columns["region"][:2], columns["spend"][:2]) == (["NA", "EU"], [10, None])


def test_a_typo_is_named_with_its_ways_out():
    with pytest.raises(
        LabError, match=r'line 19 .*"5.1x".*width.*--missing 5.1x.*--categorical width'
    ):
        small("one-typo.csv")
    assert columns_of(small("one-typo.csv", missing=("5.1x",)))["width"][17] is None
    assert columns_of(small("one-typo.csv", numeric=("width",)))["width"][17] is None
    assert columns_of(small("one-typo.csv", categorical=("width",)))["width"][17] == "5.1x"


def test_a_ragged_row_is_named():
    with pytest.raises(LabError, match=r"ragged\.csv: line 4 has 2 cells, the others 3"):
        small("ragged.csv")


def test_letter_case_is_merged_except_in_codes():
    reading = small("mixed-case.csv")
    windy, gene = reading.dataset.schema.features
    assert (windy.values, sorted(gene.values)) == (("TRUE", "False"), ["AA", "Aa", "aa"])
    assert reading.dataset.schema.classes == ("Yes", "No") and "merged" in reading.notices[0]
    assert len(small("mixed-case.csv", keep_case=True).dataset.schema.classes) == 4


def test_markup_is_read_letter_for_letter():
    columns = columns_of(small("markup.csv"))
    assert [(name, cells[1], cells[2]) for name, cells in columns.items()] == [
        ("a<b", "<b>x</b>", 'say "hi"'),
        ("R&D_50%", r"\input{x}", "=1+1"),
        ("class", "<=50K", ">50K"),
    ]


def test_test_columns_are_matched_by_name():
    expected = {"colour": ["blue", "red"], "size": [9, 1], "class": ["q", "p"]}
    assert columns_of(swapped("swap-test.csv")) == expected
    unlabelled = swapped("swap-unlabelled.csv")
    assert columns_of(unlabelled) == expected | {"class": ["?", "?"]}
    assert "no scores" in unlabelled.notices[0]


def test_unseen_values_and_classes_are_appended_and_counted():
    test = swapped("swap-unseen.csv")
    schema = test.dataset.schema
    assert (schema.features[0].values, schema.classes) == (
        ("blue", "red", "green"),
        ("p", "q", "r"),
    )
    assert '"green" in colour (1)' in test.notices[0] and "1 row with a class" in test.notices[1]


def test_a_real_mismatch_is_named():
    with pytest.raises(LabError, match="size is missing, and weight is unknown"):
        swapped("swap-wrong.csv")


def test_wide_images_stand_upright():
    images = small("wide-l.pbm").dataset.images
    assert images.shape == (2, 3, 5)
    assert images[0].astype(int).tolist() == [[1, 0, 0, 0, 0], [1, 0, 0, 0, 0], [1, 1, 1, 1, 1]]


def test_a_cut_image_is_named():
    with pytest.raises(LabError, match="image 2 has 5 of its 9 pixels"):
        small("cut-short.pbm")
