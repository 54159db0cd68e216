"""ARFF, Orange, the course layout, workbooks and PBM; and the limits on what is read."""

import io
import struct
import tracemalloc
import zipfile
from datetime import date

import arff
import numpy as np
import pytest

from core.errors import LabError
from core.progress import listening
from core.readers import limits
from core.readers.files import read, read_as
from core.readers.reading import Layout
from tests.core.reading_support import columns_of, ods_bytes, said, xls_bytes, xlsx_bytes
from tests.support import real_file, table

COURSE = "play\tstay\nHOT\tWINDY\nstay\ttrue\tfalse\nplay\tfalse\tfalse\nplay\tfalse\ttrue\n"
ARFF = """@relation r
@attribute size numeric
@attribute 'the sky' {sun, 'light, rain'}
@attribute go {no,yes}
@data
"""
ORANGE = (
    "name\tlegs\tkind\tmass\nstring\td\td\tc\nmeta\t\tclass\t\nant\t6\tsmall\t0.1\ncow\t4\tbig\t?\n"
)
SHEET = [["size", "town", "class"], [1.234, "Leeds", 1], [None, "Bath", 2], [1200, "Leeds", 1]]
BOOKS = [xlsx_bytes, xls_bytes, ods_bytes]


@pytest.mark.parametrize(
    "text",
    [
        COURSE,
        "play\tstay\t\nHOT\tWINDY\t\nstay true  false \nplay false false \nplay false true  \n",
        COURSE.replace("\t", ",").replace("stay\nHOT,WINDY", "stay,\nHOT,WINDY,"),
        "% golf\n" + COURSE.replace("\n", "\r\n\r\n"),
    ],
)
def test_the_course_layout(files, text):
    assert columns_of(files.read(text)) == {
        "HOT": ["true", "false", "false"],
        "WINDY": ["false", "false", "true"],
        "class": ["stay", "play", "play"],
    }


def test_the_course_layout_with_one_row_or_a_misspelt_class(files):
    assert len(files.read(COURSE[: COURSE.index("play\tfalse")]).dataset) == 1
    assert 'line 6 has "ply"' in files.refusal(COURSE + "ply\ttrue\ttrue\n")


@pytest.mark.parametrize(
    "text",
    [
        ARFF + "1.5,'light, rain',yes\n?,sun,no\n",
        ARFF + '% a comment\n\n1.5 , "light, rain" , YES % why\n?\tsun\tno',
        ARFF + "1.5 'light, rain' yes\n? sun no\n",
        ARFF + "{0 1.5, 1 'light, rain', 2 yes}\n{0 ?}\n",
        "\ufeff% about\n"
        + ARFF.replace("@attribute", "@ATTRIBUTE\t").replace("sun, ", "sun,\n ")
        + "1.5,'light, rain',yes\n?,sun,no\n",
    ],
)
def test_arff(files, text):
    reading = files.read(text)
    assert columns_of(reading) == {
        "size": [1.5, None],
        "the sky": ["light, rain", "sun"],
        "go": ["yes", "no"],
    }
    assert reading.dataset.schema.features[1].values == ("sun", "light, rain")


def test_arff_dates_are_left_out_and_coded_values_stay_categorical(files):
    text = "@relation r\n@attribute day date 'yyyy'\n@attribute a {1,2}\n"
    text += "@attribute c {é,ü}\n@data\n2024,2,é\n"
    assert columns_of(files.read(text)) == {"a": ["2"], "c": ["é"]}


@pytest.mark.parametrize("name", ["vote.arff", "weather.numeric.arff"])
def test_arff_agrees_with_liac_arff(name):
    with open(real_file(f"other/{name}")) as file:  # noqa: PTH123
        theirs = [
            ["?" if cell is None else cell for cell in row] for row in arff.load(file)["data"]
        ]
    assert list(map(list, zip(*columns_of(read([file.name])).values(), strict=True))) == theirs


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (ARFF[:50], "no @data line"),
        (ARFF, "no rows of data"),
        (ARFF + "1,fog,yes\n", 'line 6 has "fog" in the sky, but the file declares only'),
        (ARFF + "big,sun,yes\n", 'line 6 has "big" in the column size'),
        (ARFF + "1,sun\n", "line 6 has 2 cells"),
        (ARFF + "1,'sun,yes\n", "line 6 has a quote that is not closed"),
        (ARFF + "{7 1}\n", "line 6 should list attribute numbers below 3"),
        (ARFF + "1,sun,yes,{2}\n", "weight"),
        (ARFF.replace("numeric", "relational"), "line 2 should give"),
    ],
)
def test_bad_arff_is_named(files, text, words):
    assert words in files.refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        ORANGE,
        "Animals\n\n" + ORANGE.replace("\nmeta", "\n\nmeta"),
        ORANGE.replace("\t", ","),
        ORANGE.replace("string\td", "s\t4 6"),
    ],
)
def test_orange(files, text):
    assert columns_of(files.read(text)) == {
        "legs": ["6", "4"],
        "mass": [0.1, None],
        "kind": ["small", "big"],
    }


def test_orange_with_a_blank_line_of_roles_or_of_types(files):
    rows = "6\tsmall\n4\tbig\n"
    assert columns_of(files.read("legs\tkind\nd\td\n\t\n" + rows))["legs"] == ["6", "4"]
    assert files.read("legs\tkind\n\t\nclass\t\n" + rows).dataset.schema.target == "legs"


@pytest.mark.parametrize("book", BOOKS)
def test_a_workbook_s_table_is_found(files, book):
    offset = [[], [None, "Sales"], [], *([None, *row] for row in SHEET)]
    reading = files.read(book(Notes=[["Read me"]], Data=offset))
    assert columns_of(reading) == {
        "size": [1.234, None, 1200],
        "town": ["Leeds", "Bath", "Leeds"],
        "class": ["1", "2", "1"],
    }
    assert 'sheet "Data"' in said(reading) and "Row 4 names the columns" in said(reading)


def test_the_empty_ends_of_an_ods_sheet_do_not_count(files):
    padding = ODS_BLOCK.replace(b'office:value="1" office:value-type="float"', b"")
    book = with_sheet_xml(lambda xml: xml.replace(b"</table:table>", padding), ods_bytes)
    assert len(files.read(book).dataset) == 3


def test_the_sheet_can_be_chosen(files):
    book = xlsx_bytes(Train=SHEET, Test=SHEET[:3])
    assert "--sheet Test" in files.read(book).notices[0]
    assert [len(files.read(book, sheet=sheet).dataset) for sheet in ("test", "1")] == [2, 3]
    assert len(files.read_pair(book, book, test_sheet="Test").dataset) == 2
    assert "Its sheets are Train and Test" in files.refusal(book, sheet="Other")


def test_a_workbook_s_own_types(files):
    rows = [
        ["day", "ok", "stored", "typed", "class"],
        [date(2024, 1, 2), True, 1.234, "2,5", "a"],
        [date(2024, 1, 3), False, 2.345, "3,5", "b"],
    ]
    assert columns_of(files.read(xlsx_bytes(S=rows))) == {
        "ok": ["TRUE", "FALSE"], "stored": [1.234, 2.345], "typed": [2.5, 3.5], "class": ["a", "b"],
    }  # fmt: skip


@pytest.mark.parametrize("book", BOOKS)
def test_a_cut_workbook_is_named(files, book):
    assert "not a workbook that can be read" in files.refusal(book(S=SHEET)[:700])


def test_an_xls_file_with_a_cell_far_away_is_named(files):
    book = xls_bytes(S=SHEET)
    place = book.index(b"\x7e\x02\x0a\x00") + 4  # a number's row and column
    vast = book[:place] + struct.pack("<HH", 65_000, 65_000) + book[place + 4 :]
    assert "not a workbook that can be read" in files.refusal(vast)


L_SHAPE = [[1, 0, 0], [1, 1, 1]]


@pytest.mark.parametrize(
    ("content", "label"),
    [
        ("P1\n#L\n3 2\n100111", "L"),
        ("P1\r\n# Ä\r\n3 # wide\r\n2\r\n1 0 0 # top\r\n1 1 1\r\n# end\r\n", "Ä"),
        ("\ufeffP1 3 2 100 111\n", None),
        ("P1\n# l.pbm\n3 2\n100111\n", None),
        ("P1\n# by hand\n3 2\n100111\n", None),
        ("P1\n3 2\n#L\n100111\n", None),
        (b"P4\n#L\n3 2\n\x9f\xe0", "L"),
    ],
)
@pytest.mark.parametrize("copies", [1, 3])
def test_pbm(files, content, label, copies):
    data = files.read(content * copies).dataset
    assert data.images.tolist() == [L_SHAPE] * copies
    assert data.schema.classes == ((label,) if label else ())


def test_packed_pixels_may_look_like_spaces_or_comments(files):
    images = files.read(b"P4\n8 3\n\n# " * 2).dataset.images
    assert np.packbits(images).tobytes() == b"\n# " * 2


def test_images_in_folders_and_several_files(files):
    paths = [
        files.write(f"P1\n#other\n1 1\n{n % 2}", f"set/{name}/{n}.pbm")
        for n, name in ((10, "x"), (9, "x"), (1, "o"))
    ]
    files.write("about", "set/README")
    files.write("", "set/x/.DS_Store")
    reading = read([str(files.folder / "set")])
    assert columns_of(reading) == {"r0c0": [1, 1, 0], "class": ["o", "x", "x"]}
    assert "1 file of other kinds: README" in reading.notices[0]
    assert read([str(files.folder / "set" / name) for name in "xo"]).dataset.schema.classes == (
        "x",
        "o",
    )
    assert columns_of(read(paths))["class"] == ["other"] * 3


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (
            "P1\n1 1\n1\nP1\n2 1\n11\n",
            "image 2 is 2 wide and 1 high, but those before it are 1 wide",
        ),
        ("P1\n2 2\n1 0\n1 2\n", "line 4, in image 1, has something other than 0 and 1"),
        ("P1\n2 1\n101\n", "image 1 has 3 pixels, but its size allows 2"),
        ("P1\n#X\n", "image 1 should start with"),
        ("P1\n0 3\n", "0 × 3"),
        (b"P4\n9 2\n\x00\x00\x00", "image 1 has 17 of its 18 pixels"),
        ("P2\n1 1\n255\n7\n", "grey or colour"),
    ],
)
def test_bad_pbm_is_named(files, content, words):
    assert words in files.refusal(content)


def test_test_images_take_the_training_classes_and_size(files):
    training = "P1\n#X\n2 1\n10\nP1\n#O\n2 1\n01\n"
    assert files.read_pair(training, "P1\n#O\n2 1\n11\nP1\n2 1\n00\n").dataset.labels.tolist() == [
        1,
        -1,
    ]
    assert "are 2 wide and 1 high" in files.refusal(training, "P1\n1 2\n11\n")
    assert "the training rows are images" in files.refusal(training, "a,b\n1,0\n")


def test_a_file_can_be_read_for_data_that_came_from_no_file(files):
    schema = table("pq", colour=["red", "blue"], size=[1, 2]).schema
    reading = read_as([files.write("size,colour\n7,blue\n")], schema, Layout())
    assert reading.dataset.cells.tolist() == [[1, 7]]


def test_what_is_no_file_is_named(files):
    with pytest.raises(LabError, match="There is no file called"):
        read([str(files.folder / "absent.csv")])
    with pytest.raises(LabError, match="holds no PBM images"):
        read([str(files.folder)])
    with pytest.raises(LabError, match="only images can be opened together"):
        read([files.write("a\n1\n")] * 3)


def with_sheet_xml(change, book=xlsx_bytes):
    source, output = zipfile.ZipFile(io.BytesIO(book(S=SHEET))), io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(
                name,
                change(source.read(name))
                if name.endswith(("sheet1.xml", "content.xml"))
                else source.read(name),
            )
    return output.getvalue()


ODS_BLOCK = (
    b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value="1" '
    b'office:value-type="float" table:number-columns-repeated="40"/></table:table-row>'
    b"</table:table>"
)
TOO_MUCH = {
    "a vast image": lambda: "P1\n1000000000 1000000000\n1",
    "a vast packed image": lambda: "P4\n1000000000 1000000000\n1",
    "rows": lambda: "1\n" * (limits.ROWS + 30_000),
    "columns": lambda: ("1," * limits.COLUMNS + "1\n") * 3,
    "one endless line": lambda: "x" * 5_000_000,
    "a far cell": lambda: with_sheet_xml(lambda xml: xml.replace(b'"C4"', b'"XFD1048576"')),
    "repeated cells": lambda: with_sheet_xml(
        lambda xml: xml.replace(b"</table:table>", ODS_BLOCK), ods_bytes
    ),
    "sparse cells": lambda: (
        "@relation r\n"
        + "".join(f"@attribute a{n} real\n" for n in range(2000))
        + "@data\n"
        + "{}\n" * 100_000
    ),
    "pixels": lambda: (b"P4\n512 512\n" + bytes(64 * 512)) * 450,
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused_without_a_large_allocation(files, name):
    path = files.write(TOO_MUCH[name]())
    tracemalloc.start()
    try:
        with pytest.raises(LabError, match=r"limit|may have from"):
            read([path])
        assert tracemalloc.get_traced_memory()[1] < 60 * limits.MEGABYTE
    finally:
        tracemalloc.stop()


def test_large_files_and_workbooks_are_refused_by_their_size(files, monkeypatch):
    monkeypatch.setattr(limits, "FILE_MEGABYTES", 1)
    monkeypatch.setattr(limits, "WORKBOOK_MEGABYTES", 1)
    assert "it has 2 MB, and the limit is 1 MB" in files.refusal("1\n" * 600_000)
    assert "MB unpacked" in files.refusal(with_sheet_xml(lambda xml: xml + b" " * 2_000_000))


def test_ten_thousand_columns(files):
    cells = np.arange(30_000).reshape(3, -1) / 4
    text = "".join(",".join(map(str, row)) + ",k\n" for row in cells.tolist())
    assert np.array_equal(files.read(text).dataset.cells, cells)


@pytest.mark.parametrize(
    "content",
    ["1.5,a\n" * 30_000, xlsx_bytes(S=SHEET), "P1\n1 1\n1\n" * 3],
    ids=["text", "workbook", "images"],
)
def test_reading_reports_progress_and_can_be_cancelled(files, content):
    shares = []
    with listening(lambda share, _: shares.append(share)):
        files.read(content)
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] <= 1

    def cancel(*_):
        raise InterruptedError

    with listening(cancel), pytest.raises(InterruptedError):
        files.read(content)
