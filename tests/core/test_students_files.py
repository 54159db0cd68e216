"""Short files as students save, print or type them, each with the reading that is meant."""

import pytest

from core.errors import LabError
from core.readers.reading import ReadOptions
from core.sources import open_source
from tests.core.reading_support import columns_of, said

POINTS = {"x": [2, 2, 8, 5], "y": [10, 5, 4, 8]}
KINDS = {"a": [1, 3, 5], "b": [2, 4, 6], "kind": ["p", "q", "p"]}
TABLE = "a,b,kind\n1,2,p\n3,4,q\n5,6,p\n"
MEANT = {
    "R's row names": (
        '"","mpg","am"\n"Mazda",21.5,1\n"Datsun",22.8,1\n"Hornet",21.4,0\n',
        {"mpg": [21.5, 22.8, 21.4], "am": ["1", "1", "0"]},
    ),
    "lettered points": ("point,x,y\nA,2,10\nB,2,5\nC,8,4\nD,5,8\n", POINTS),
    "numbered points": ("point x y\nP7 2 10\nP2 2 5\nP13 8 4\nP4 5 8\n", POINTS),
    "pandas without names": (
        ",0,1,2\n0,5.1,3.5,0\n1,4.9,3.0,0\n2,7.0,3.2,1\n",
        {"0": [5.1, 4.9, 7], "1": [3.5, 3, 3.2], "2": ["0", "0", "1"]},
    ),
    "wavelengths": (
        "400,452,500,fruit\n.1,.3,.5,p\n.2,.1,.4,q\n",
        {"400": [0.1, 0.2], "452": [0.3, 0.1], "500": [0.5, 0.4], "fruit": ["p", "q"]},
    ),
    "numpy": (
        f"# a,label\n{1.5:.18e},{0:.18e}\n{2.5:.18e},{1:.18e}\n",
        {"a": [1.5, 2.5], "label": ["0", "1"]},
    ),
    "debts": (
        'sum,class\n"($1,234.50)",p\n$987.00 ,q\n',
        {"sum": [-1234.5, 987], "class": ["p", "q"]},
    ),
    "units": (
        "tall;heavy;class\n170cm;65,5 kg;p\n180 cm;80 kg;q\n",
        {"tall": [170, 180], "heavy": [65.5, 80], "class": ["p", "q"]},
    ),
    "distances as names": (
        "100m,10km,class\n11,40,p\n12,45,q\n",
        {"100m": [11, 12], "10km": [40, 45], "class": ["p", "q"]},
    ),
    "a dash for minus": ("a,class\n–4,p\n2,q\n", {"a": [-4, 2], "class": ["p", "q"]}),
    "statistics below": (TABLE + "Mean,4,\nSD,2,\n", KINDS),
    "a total and then a note": (TABLE + "Total,12,\n\nSource: my own garden\n", KINDS),
    "average as a value": (
        "wine,b,kind\ngood,2,p\ngood,4,q\naverage,6,p\n",
        {**KINDS, "a": None, "wine": ["good", "good", "average"]},
    ),
    "Markdown": ("| a | b | kind |\n|---|--:|:--|\n|1|2|p|\n|3|4|q|\n|5|6|p|\n", KINDS),
}


@pytest.mark.parametrize("name", MEANT)
def test_a_file_is_read_as_it_is_meant(files, name):
    text, columns = MEANT[name]
    assert columns_of(files.read(text)) == {key: cells for key, cells in columns.items() if cells}


def test_plain_text_gets_no_notice_of_its_encoding(files):
    assert files.read("a,class\n1,p\n2,q\n").notices == ()


@pytest.mark.parametrize("rows", [1, 2, 3, 30])
@pytest.mark.parametrize("layout", ["2,{0}.5,{0}000", "{0}000,{0}.5,2"])
def test_rows_of_one_numeric_class_keep_their_class_column(files, layout, rows):
    reading = files.read("".join(layout.format(n + 1) + "\n" for n in range(rows)))
    assert reading.dataset.schema.classes == ("2",)
    assert len(reading.dataset) == rows


def test_a_first_row_whose_values_occur_in_other_columns_is_data(files):
    assert len(files.read("red,y,n,y,n\nblue,n,y,n,y\nblue,n,y,n,n\n").dataset) == 3


@pytest.mark.parametrize(
    "text",
    [
        "cloud,cool,dry,yes\n" + "sun,hot,wet,no\nrain,mild,wet,yes\n" * 2,
        "yellow,long,banana\nred,round,apple\n",
    ],
)
def test_a_first_row_that_could_be_either_gets_a_notice(files, text):
    assert "could be data (--no-header" in " ".join(files.read(text).notices)
    assert "could be data" not in said(files.read(text, header=True))


def test_a_ship_s_class_has_a_rival(files):
    reading = files.read("Class,Sex,Survived\n1st,m,no\n2nd,f,yes\n1st,f,yes\n")
    assert reading.target_candidates == ("Class", "Survived")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(2, 10)\n(2, 5)\n(8, 4)\n", "Remove the brackets"),
        ('[5.1, 3.5, "p"],\n[4.9, 3.0, "q"],\n', "Remove the brackets"),
        ('"a,b,class"\n"1,2,p"\n"3,4,q"\n', "Text to Columns"),
    ],
)
def test_rows_that_split_in_the_wrong_places_are_refused(files, text, words):
    assert words in files.refusal(text)


@pytest.mark.parametrize(
    ("training", "test", "words"),
    [("170cm", "1.7 m", "m here, but cm"), ("10%", "0.1", "not given here, but %")],
)
def test_a_test_file_in_another_unit_gets_a_notice(files, training, test, words):
    reading = files.read_pair(f"h,class\n{training},p\n", f"h,class\n{test},p\n")
    assert words in " ".join(reading.notices)


def test_a_plus_sign_makes_no_new_class(files):
    reading = files.read_pair("a,class\n5,1\n6,-1\n", "a,class\n7,-1\n8,+1\n")
    assert columns_of(reading)["class"] == ["-1", "1"]


def test_a_test_sheet_never_makes_a_text_file_its_own_test_file(files):
    with pytest.raises(LabError, match="is no workbook"):
        open_source(files.write(TABLE), options=ReadOptions(test_sheet="2"))


@pytest.mark.parametrize("mark", [",", ";", "|", "\t"])
@pytest.mark.parametrize("label", ["class {}", "size 7 by {}", "{} 0"])
def test_spaces_within_cells_do_not_beat_a_real_separator(files, mark, label):
    rows = [["column 0", "column 1", "class"]]
    rows += [["ab"[n % 2], "cde"[n % 3], label.format(n % 2)] for n in range(30)]
    reading = files.read("".join(mark.join(row) + "\n" for row in rows))
    assert reading.dataset.schema.names == ("column 0", "column 1")
    assert reading.dataset.schema.classes == (label.format(0), label.format(1))


def test_commas_in_quotes_do_not_beat_spaces(files):
    reading = files.read('town size class\n"Leeds, north" 1 p\n"Bath, west" 2 q\n')
    assert reading.dataset.schema.names == ("town", "size")
