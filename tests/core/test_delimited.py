"""Delimited text as people save it, and the rules that make sense of its columns."""

import pytest

from core.readers import collect
from core.readers.notes import without_flags
from tests.core.reading_support import columns_of, said

CLEAN = """size,weight,town,class
1.5,1200,Leeds,keep
2.25,30,Bath,sell
-3,4500,Leeds,sell
4,7,Bath,keep
"""
HEADER, BODY = CLEAN.split("\n", 1)
EXPECTED = {
    "size": [1.5, 2.25, -3, 4],
    "weight": [1200, 30, 4500, 7],
    "town": ["Leeds", "Bath", "Leeds", "Bath"],
    "class": ["keep", "sell", "sell", "keep"],
}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SPACED = CLEAN.replace(",", " ")
RESAVED = {
    **{
        f"parted by {mark!r}": CLEAN.replace(",", mark)
        for mark in (";", "\t", "|", " ", "   ", ", ", " , ", " \t")
    },
    **{
        f"line end {end!r}": CLEAN.replace("\n", end)
        for end in ("\r\n", "\r", "\r\r\n", " \n", ",\n", ",,,\n")
    },
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16")},
    "names that end in a line break": CLEAN.replace("size,weight", '"size\n","weight\n"'),
    "no last line end": CLEAN.rstrip(),
    "end-of-file mark": CLEAN + "\x1a",
    "all quoted": '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "decimal commas": EUROPEAN,
    "decimal commas and tabs": EUROPEAN.replace(";", "\t"),
    "decimal commas and spaces": EUROPEAN.replace(";", " "),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("2.25", '"2,25"'),
    "thousands commas": CLEAN.replace("1200", '"1,200"').replace("4500", '"4,500"'),
    "thousands points": EUROPEAN.replace("1200", "1.200").replace("4500", "4.500"),
    "thousands spaces": EUROPEAN.replace("1200", "1\xa0200").replace("4500", "4 500"),
    "thousands apostrophes": CLEAN.replace("1200", "1'200"),
    "currency": CLEAN.replace("1200", "$1200").replace("4500", "$4500").replace("30", "$30"),
    "other spellings": CLEAN.replace("-3", "−3")
    .replace("1200", "1.2E+03")
    .replace("\n4,", "\n+4.,"),
    "title": "Sales in spring\n\n" + CLEAN,
    "padded title": "Sales,,,\n,,,\n" + CLEAN,
    "title over spaces": "Sales in spring 2024\n" + SPACED,
    "title with as many words": "Sales in late spring\n" + SPACED,
    "export details": "Exported,2024-01-05\nRows,4\nBy,the lab\n\n" + CLEAN,
    "padded export details": "Exported,2024-01-05,,\nRows,4,,\n" + CLEAN,
    "group names": "Measures,,Other,\n" + CLEAN,
    "units": f"{HEADER}\ncm,g,,\n{BODY}",
    "units in brackets": f"{HEADER}\n(cm),,,\n{BODY}",
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "a doubled tab": CLEAN.replace(",", "\t").replace("\t30", "\t\t30"),
    "Markdown": "| "
    + f"{HEADER}\n---,---,:--,:--\n{BODY}".replace(",", " | ").replace("\n", " |\n| ")[:-2],
    "code fence": f"```csv\n{CLEAN}```\n",
    "comments": "# made, by hand\n% more\n"
    + CLEAN.replace("\n-3", "\n# checked, twice, by, us\n-3")
    + "// end\n",
    "many comments": "# words\n" * 500 + CLEAN,
    "header in a comment": "# " + CLEAN,
    "header in a comment over spaces": "# " + SPACED,
    "empty rows": CLEAN.replace("\n-3", "\n\n,,,\n  \n-3") + ",,,\n\n",
    "empty columns": "," + CLEAN.replace(",", ",,").replace("\n", "\n,"),
    "trailing separator in rows only": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "trailing separator in the header only": HEADER + ",\n" + BODY,
    "footnote": CLEAN + "\nSource: the shop\n",
    "padded footnote": CLEAN + "These figures are not final,,,\n",
    "footnote under spaces": SPACED + "\nFrom the shop\n",
    "total": CLEAN + "Total,5737,,\n",
    "header repeated": CLEAN.replace("\n-3", f"\n{HEADER}\n-3"),
    "case and stray stops": CLEAN.replace("Leeds,sell", "LEEDS,Sell.").replace("7,Bath", "7,bath "),
    "pandas index": ",size,weight,town,class\n"
    + "".join(f"{n},{row}\n" for n, row in zip((3, 0, 9, 1), BODY.split(), strict=True)),
    "R row names": SPACED.split("\n")[0]
    + "\n"
    + "".join(f'"{n}" {row}\n' for n, row in enumerate(SPACED.splitlines()[1:], 1)),
}


def numbered(header, row, count=40):
    return header + "\n" + "".join(row(n) + "\n" for n in range(count))


@pytest.mark.parametrize("name", RESAVED)
def test_a_resaved_file_reads_like_the_clean_one(files, name):
    assert columns_of(files.read(RESAVED[name])) == EXPECTED


@pytest.mark.parametrize("title", ["", "Survey,,,\n\n"])
def test_a_name_that_is_wrapped_over_lines_is_one_name(files, title):
    columns = columns_of(files.read(title + CLEAN.replace("size", '"size\n(m)"')))
    assert list(columns) == ["size (m)", "weight", "town", "class"]
    assert list(columns.values()) == list(EXPECTED.values())


@pytest.mark.parametrize(
    ("text", "options", "values"),
    [
        ("height\n1,5\n2,25\n3\n4,75\n", {}, [1.5, 2.25, 3, 4.75]),
        ("1,5\n2,05\n3,1\n", {}, [1.5, 2.05, 3.1]),
        ("1,5\n2,25\n3,1\n", {"decimal": "comma"}, [1.5, 2.25, 3.1]),
    ],
)
def test_one_column_of_decimal_commas_stays_one_column(files, text, options, values):
    assert list(columns_of(files.read(text, **options)).values()) == [values]


def test_lines_that_could_be_one_decimal_or_two_whole_numbers_get_a_notice(files):
    reading = files.read("1,5\n2,25\n3,1\n")
    assert len(columns_of(reading)) == 2 and "decimal comma" in reading.notices[0]


def test_a_word_over_a_few_numbers_does_not_lose_a_row_silently(files):
    reading = files.read("big,5up,many,yes\nsmall,4,4,no\n")
    assert any("could be data" in notice for notice in reading.notices)


def test_a_non_breaking_space_makes_no_new_value(files):
    text = CLEAN.replace("Leeds", "New York", 1).replace("Leeds", "New\xa0York")
    assert columns_of(files.read(text))["town"] == ["New York", "Bath"] * 2


@pytest.mark.parametrize(
    "name", ["title", "export details", "units", "footnote", "total", "header repeated"]
)
def test_lines_that_are_passed_over_get_a_notice(files, name):
    assert "Passed over" in files.read(RESAVED[name]).notices[0]


@pytest.mark.parametrize(
    ("text", "rows", "first_name"),
    [
        (BODY, 4, "column 1"),
        ("Sales\n" + BODY, 4, "column 1"),
        ("1,2,a\n3,4,b\n", 2, "column 1"),
        ("1,2,3,a\n4,5,6,b\n7,8,9,c\n", 3, "column 1"),
        ("0,1,2,a\n7,7,9,b\n5,3,9,a\n", 3, "column 1"),
        ("1.5,rare\n2,a\n3,a\n4,b\n", 4, "column 1"),
        ("?,NA,a\n2,3,a\n3,4,b\n", 3, "column 1"),
        ("x,o,win\no,x,lose\nx,x,win\no,o,lose\n", 4, "column 1"),
        ("rare,hot,no\nsun,hot,no\nsun,cold,yes\nrain,cold,yes\nrain,hot,no\n", 5, "column 1"),
        ("c,d,yes\nc,i,no\nd,c,yes\nc,d,no\nd,i,yes\n", 5, "column 1"),
        ("#ff0000,1,a\n#00ff00,2,b\n#ff0000,3,a\n", 3, "column 1"),
        ("5\n6.5\n7\n", 3, "column 1"),
        ("1.5,2.5,a\n", 1, "column 1"),
        ("length\n5\n6.5\n", 2, "length"),
        ("sky,heat,go\nsun,hot,no\nrain,cold,yes\n", 2, "sky"),
        ("a,b,class\na,b,x\nb,a,y\na,a,x\n", 3, "a"),
        ("x,y,z\ny,n,y\nn,y,n\ny,y,n\nn,n,y\n", 4, "x"),
        ("0,1,2,3\n5.1,3.5,1.4,0\n4.9,3,1.4,1\n4.7,3.2,1.3,0\n4,3,2.5,1\n", 4, "0"),
        ("2019,2020,2021,kind\n5,6.5,8,a\n9,2,4,b\n1,5,3,a\n", 3, "2019"),
        ("400,410,class\n0.5,0.7,a\n0.1,0.2,b\n", 2, "400"),
        ("% fat,salt,class\n5,1,a\n6,2,b\n", 2, "% fat"),
        ("# of rooms,age,class\n5,1,a\n6,2,b\n", 2, "# of rooms"),
        (
            "leaf length  leaf width  class\n5.1  3.5  red oak\n4.9  3  white birch\n",
            2,
            "leaf length",
        ),
        ('"leaf length" class\n5.1 "red oak"\n4.9 birch\n', 2, "leaf length"),
        ("P1 P2 class\n1 2 a\n3 4 b\n", 2, "P1"),
        ("home town,class\nNew York,big city\nSan Jose,small town\n", 2, "home town"),
    ],
)
def test_the_header_is_found_and_no_row_is_lost(files, text, rows, first_name):
    data = files.read(text).dataset
    assert (len(data), data.schema.names[0]) == (rows, first_name)


def test_the_layout_can_be_overridden(files):
    assert len(files.read("a,b\nc,d\n", header=False).dataset) == 2
    assert files.read("7,3,9\n4,5,6\n", header=True).dataset.schema.names[0] == "7"
    assert columns_of(files.read("9,9,9,9\n" + CLEAN, skip=1)) == EXPECTED
    assert columns_of(files.read("9,9,9,9\n" + BODY, skip=1))["column 1"] == EXPECTED["size"]
    assert columns_of(files.read(CLEAN.replace(",", ":"), separator=":")) == EXPECTED
    polish = "a,class\n1,Łódź\n".encode("cp1250")
    assert files.read(polish, encoding="cp1250").dataset.schema.classes == ("Łódź",)
    assert columns_of(files.read(CLEAN, missing=("30", "Bath"))) == EXPECTED | {
        "weight": [1200, None, 4500, 7],
        "town": ["Leeds", "?", "Leeds", "?"],
    }


def test_columns_are_given_by_name_in_any_case_or_by_number(files):
    reading = files.read(CLEAN, target="TOWN", ignore=("1",), categorical=("weight",))
    schema = reading.dataset.schema
    assert (schema.target, schema.names) == ("town", ("weight", "class"))
    assert schema.features[0].values == ("7", "30", "1200", "4500")
    assert not files.read(CLEAN, categorical=("all",)).dataset.schema.is_numeric.any()
    assert files.read(CLEAN, target="none").dataset.schema.target is None


@pytest.mark.parametrize(
    ("text", "options", "value", "is_doubted"),
    [
        ("a;class\n1,250;x\n2,500;y\n", {}, 1.25, True),
        ("a\tclass\n1,250\tx\n2,500\ty\n", {}, 1250, True),
        ("a;class\n1.250;x\n2.500;y\n", {}, 1.25, True),
        ("a;class\n1.250;x\n2.500;y\n", {"decimal": "comma"}, 1250, False),
        ("a\tclass\n1,250\tx\n2,500\ty\n", {"decimal": "comma"}, 1.25, False),
        ("a,class\n1.250,x\n2.500,y\n", {}, 1.25, False),
    ],
)
def test_a_number_that_reads_two_ways_is_never_guessed_silently(
    files, text, options, value, is_doubted
):
    reading = files.read(text, **options)
    assert (columns_of(reading)["a"][0], "--decimal" in said(reading)) == (value, is_doubted)


def test_a_decimal_comma_that_first_shows_far_down_counts_for_the_whole_file(files):
    text = numbered("a;b;class", lambda n: f"{n * 3};{n * 7};x", 300) + "1.234;2,5;y\n"
    columns = columns_of(files.read(text))
    assert (columns["a"][-1], columns["b"][-1]) == (1234, 2.5)


@pytest.mark.parametrize(
    ("header", "row", "target", "is_open"),
    [
        ("a,label,b", lambda n: f"t{n % 2},{n % 3},u{n % 2}", "label", False),
        ("a,b,c", lambda n: f"{n / 7},k{n % 3},{n / 3}", "b", False),
        ("a,b,c", lambda n: f"{n / 7},{n / 3},{n % 2}", "c", False),
        ("a,b,c", lambda n: f"{n % 3},{n / 3},{n * 11}", "a", False),
        ("a,b,c", lambda n: f"{n % 3},{n / 3},0", "a", False),
        ("a,b,c", lambda n: f"{n / 7},{n / 3},{n / 9}", None, False),
        ("a,b,target", lambda n: f"{n / 7},{n / 3},{n / 9}", None, False),
        ("x,y", lambda n: f"{n % 3},{n % 4}", None, False),
        ("x,y,kind", lambda n: f"{n % 3},{n % 4},k{n % 2}", "kind", False),
        ("job,age,y", lambda n: f"j{n % 3},{n / 3},{n % 2}", "y", False),
        ("sex,age,ill", lambda n: f"s{n % 2},{n / 3},{n % 2}", "sex", True),
        ("party,a,b", lambda n: f"p{n % 3},v{n % 2},v{n // 2 % 2}", "b", True),
        ("label,a,class", lambda n: f"p{n % 3},{n / 3},v{n % 2}", "class", True),
        ("survived,class,age", lambda n: f"{n % 2},c{n % 3},{n / 3}", "class", True),
    ],
)
def test_the_class_column_is_guessed_and_the_guess_stated(files, header, row, target, is_open):
    reading = files.read(numbered(header, row))
    assert (reading.dataset.schema.target, bool(reading.target_candidates)) == (target, is_open)
    assert (f'"{target}"' if target else "No column") + " is taken for the class" in said(reading)
    assert not is_open or "--target" in reading.notices[0]


@pytest.mark.parametrize(
    ("name", "cell", "reason"),
    [
        ("Id", lambda n: n * n, "an id"),
        ("PassengerId", str, "an id"),
        ("patient_ID", lambda n: n // 2, "an id"),
        ("", lambda n: n + 1, "a row counter"),
        ("No.", lambda n: n + 1, "a row counter"),
        ("who", lambda n: f"p{n}", "different in nearly every row"),
        ("when", lambda n: f"2024-03-1{n % 5}", "a date or time"),
        ("when", lambda n: f"1{n % 5}/3/24 10:30", "a date or time"),
        ("when", lambda n: f"1{n % 5} March 2024", "a date or time"),
        ("start date", lambda n: 45000 + n, "a date or time"),
        ("remark", lambda n: f"it was rather good {n % 35}", "free text"),
        ("unused", lambda n: "", "empty"),
        ("HUMID", lambda n: n % 7, None),
        ("acid", lambda n: n / 3, None),
        ("age", lambda n: n + 1, None),
        ("NO", lambda n: n * 3, None),
    ],
)
def test_ids_dates_and_free_text_are_left_out_and_can_be_kept(files, name, cell, reason):
    text = numbered(f"{name},size,class", lambda n: f"{cell(n)},{n % 9},k{n % 2}")
    reading = files.read(text)
    assert len(reading.dataset.schema.features) == (1 if reason else 2)
    assert not reason or f"({reason})" in reading.notices[0]
    assert len(files.read(text, keep=("1",)).dataset.schema.features) == 2


def test_letter_sequences_become_a_feature_for_each_letter(files):
    text = "dna,class\nACGTACGTAC,a\nTTGTACGTAA,b\n?,a\n"
    columns = columns_of(files.read(text))
    assert (len(columns), columns["position 1"], columns["position 10"]) == (11, [*"AT?"], [*"CA?"])
    assert len(columns_of(files.read(text, categorical=("dna",)))) == 2
    assert len(columns_of(files.read("state,class\nCalifornia,a\nWashington,b\n"))) == 2
    long = numbered(
        "dna,class", lambda n: f"{n:012b},k{n % 2}".replace("0", "A", 12).replace("1", "C")
    )
    assert "line 42 has 3 letters in dna, the others 12" in files.refusal(long + "ACG,k0\n")


@pytest.mark.parametrize(
    ("cells", "order"),
    [
        (["no", "?", "yes"], ("yes", "no", "?")),
        (["False", "", "True"], ("True", "False", "?")),
        (["a10", "B1", "a2"], ("a2", "a10", "B1")),
        (["10", "more", "-1", "2"], ("-1", "2", "10", "more")),
        (["007", "x", "07"], ("007", "07", "x")),
        (["cafe\u0301", "café"], ("café",)),
    ],
)
def test_values_stand_in_natural_order(files, cells, order):
    text = "v,class\n" + "".join(f"{cell},k\n" for cell in cells)
    assert files.read(text).dataset.schema.features[0].values == order


def test_the_window_gets_remarks_without_their_flags(files):
    reading = files.read("id (old),a,b\n1,2,x\n2,3,y\n")
    assert list(map(without_flags, reading.notices)) == [
        '"b" is taken for the class, because it is the only column of text.',
        "Left out: id (old) (an id).",
    ]


def test_classes(files):
    def classes(*cells):
        return files.read("x,class\n" + "".join(f"1,{cell}\n" for cell in cells))

    assert classes("z", "a").dataset.schema.classes == ("z", "a")
    assert classes("10", "9", "2.0", "2").dataset.schema.classes == ("2.0", "9", "10")
    gaps = classes("a", "?", "", "NA")
    assert gaps.dataset.labels.tolist() == [0, -1, -1, 1] and "NA is read as a class" in said(gaps)
    assert len(classes(*[f"k{n}" for n in range(500)]).dataset.schema.classes) == 500


def test_repeated_names_are_numbered(files):
    reading = files.read("a,a,a (2),class\n1,2,3,x\n")
    assert reading.dataset.schema.names == ("a", "a (3)", "a (2)") and "Repeated" in said(reading)


def test_a_cell_may_hold_line_breaks_and_later_lines_keep_their_numbers(files):
    text = 'a,note,class\n1,"two\nlines",x\n2,one,y\n'
    assert columns_of(files.read(text))["note"] == ["two\nlines", "one"]
    assert "line 5 has 2 cells" in files.refusal(text + "3,z\n")


def test_a_few_numbers_with_a_typo_get_a_notice(files):
    reading = files.read("a,class\n1.5,x\n2.5,y\n3.5x,x\n4.5,y\n")
    assert '"3.5x" on line 4' in reading.notices[0]


def test_a_file_that_ends_in_mid_word_is_cut_off(files):
    assert 'line 6 ends with "ke"' in files.refusal(CLEAN + "5,6,Bath,ke")
    assert len(files.read(CLEAN + "5,6,Bath,ke\n").dataset) == 5
    assert len(files.read("x,class\n1,k10\n2,k10\n3,k1").dataset) == 3


def test_an_empty_cell_between_tabs_shifts_nothing(files):
    columns = columns_of(files.read("1\t\t3\ta\n\t5\t6\tb\n7\t8\t\ta\n"))
    assert (columns["column 1"], columns["column 2"]) == ([1, None, 7], [None, 5, 8])


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        (b"", {}, "it is empty"),
        ("\n \n", {}, "it is empty"),
        (bytes(range(256)) * 4, {}, "binary data"),
        (b"\x1f\x8b\x08\x00", {}, "compressed"),
        ('{"a": [1, 2]}\n', {}, "JSON"),
        ("+1 1:0.7 2:1 4:-0.3\n-1 1:0.5 2:-1 3:0.3\n", {}, "LIBSVM"),
        (HEADER + "\n", {}, "no rows of data"),
        (
            "Dear all,\nthe data for this week will follow soon.\n"
            "Please read the notes on it before the lab starts.\nThank you very much\n",
            {},
            "no table",
        ),
        ("This is a note, and has no table.\nPlease read it, then put it away.\n", {}, "no table"),
        (CLEAN + "5,6", {}, "line 6 has 2 cells, the others 4"),
        (CLEAN + "5", {}, "line 6 has 1 cell"),
        (CLEAN.replace("Leeds,keep", "Leeds, north,keep"), {}, "line 2 has 5 cells"),
        (BODY.replace("1200,", ""), {}, "line 1 has 3 cells"),
        (CLEAN.replace("\n-3", "\nA new part of the table\n-3"), {}, "line 4 has 1 cell"),
        (CLEAN.replace("town", "town,spare"), {}, "line 1 names 5 columns"),
        (CLEAN.replace("Bath,sell", 'Bath,"sell'), {}, "line 3 opens a quote"),
        (CLEAN.replace("2.25", "inf"), {}, 'line 3 has "inf"'),
        (CLEAN.replace("2.25", "1e999"), {}, 'line 3 has "1e999"'),
        ("a,class\n1,é\n".encode("cp1252"), {"encoding": "utf-8"}, "line 2 is not utf-8"),
        (CLEAN, {"encoding": "base64"}, "no encoding called"),
        (CLEAN, {"separator": "ab"}, "the separator must be"),
        (CLEAN, {"target": "colour"}, "no column called 'colour'. The columns are size, weight"),
        (CLEAN, {"target": "town", "ignore": ("town",)}, "cannot be both"),
        (CLEAN, {"skip": 9}, "no rows"),
    ],
)
def test_what_cannot_be_read_is_named(files, content, options, words):
    assert words in files.refusal(content, **options)


@pytest.mark.parametrize("odd", ["1_0", "inf", "1,2,3", "0x10", "5 kg"])
@pytest.mark.parametrize("separator", ["\t", ";"])
def test_a_typo_far_down_a_long_column_is_named(files, monkeypatch, odd, separator):
    monkeypatch.setattr(collect, "BATCH_CELLS", 100)
    text = numbered("a|class", lambda n: f"{odd if n == 250 else n / 8}|k{n % 2}", 400)
    assert f'line 252 has "{odd}"' in files.refusal(text.replace("|", separator))


@pytest.mark.parametrize("end", [",,\n", "These figures are not final,,\n", "# 1,2,3\n"])
def test_what_is_no_row_is_no_row_under_a_long_table(files, end):
    assert (
        len(files.read(numbered("town,a,b", lambda n: f"t{n % 3},{n / 8},{n}", 200) + end).dataset)
        == 200
    )


def test_a_total_under_a_long_table_is_no_row(files):
    text = numbered("town,size", lambda n: f"t{n % 3},{n / 8}", 200)
    assert len(files.read(text + "Total,2487.5\n").dataset) == 200


def test_a_column_that_varies_only_far_down_keeps_every_number(files, monkeypatch):
    monkeypatch.setattr(collect, "BATCH_CELLS", 100)
    values = [0.0] * 150 + [n / 7 for n in range(900)]
    assert (
        columns_of(files.read(numbered("a,class", lambda n: f"{values[n]},k", 1050)))["a"] == values
    )


TRAINING = "id,sky,heat,class\n1,sun,30,no\n2,rain,12,yes\n3,sun,25,yes\n"


@pytest.mark.parametrize(
    "test",
    [
        "9,rain,8.5,yes\n",
        "rain,8.5,yes\n",
        "Heat;CLASS;Sky\n8,5;Yes.;RAIN\n",
        "sky,heat,answer\nrain,8.5,yes\n",
        "spare,sky,heat,class\nx,rain,8.5,yes\n",
        "@relation r\n@attribute heat real\n@attribute sky {rain}\n"
        "@attribute class {yes}\n@data\n8.5,rain,yes\n",
    ],
)
def test_a_test_file_is_read_in_the_training_file_s_terms(files, test):
    reading = files.read_pair(TRAINING, test)
    assert columns_of(reading) == {"sky": ["rain"], "heat": [8.5], "class": ["yes"]}
    assert reading.dataset.schema == files.read(TRAINING).dataset.schema


@pytest.mark.parametrize(
    "test", ["9,rain,8\n", "rain,8\n", "9,rain,8,\n", "sky,heat,class\nrain,8,?\n"]
)
def test_a_test_file_may_lack_the_class(files, test):
    assert columns_of(files.read_pair(TRAINING, test)) == {
        "sky": ["rain"],
        "heat": [8],
        "class": ["?"],
    }


def test_a_test_file_keeps_the_training_kinds(files):
    training = "doors,class\n2,1\nmore,2\n"
    assert columns_of(files.read_pair(training, "2.0,1.0\n2,2\n")) == {
        "doors": ["2", "2"],
        "class": ["1", "2"],
    }
    assert (
        len(files.read_pair("sun,hot,no\nsun,cold,no\nrain,hot,yes\n", "rain,cold,yes\n").dataset)
        == 1
    )
    assert len(files.read_pair(BODY, CLEAN).dataset) == 4


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("1,2,3,4,5,6\n", "it has 6 columns, but the training file has 4"),
        ("1,8,rain,yes\n2,9,sun,no\n", "in the place of sky and heat"),
        ("sky,heat,class\nrain,warm,yes\n", 'line 2 has "warm" in the column heat'),
        ("sky,heat,class\nrain,1,A\nsun,2,B\n", "not a test set"),
        ("P1\n1 1\n1\n", "the training rows are a table"),
    ],
)
def test_a_test_file_that_does_not_match_is_named(files, test, words):
    assert words in files.refusal(TRAINING, test)
