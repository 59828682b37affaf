import re

import pytest

from playground.errors import InputError
from playground.tables import Hints, UnclearDecimalMark, extract, propose, read_table

POINTS = [[1.5, 2.5], [-3.0, 4.0], [0.25, 6.0], [7.0, 0.0]]
LABELS = [-1, 1, -1, 1]
ROWS = "1.5,2.5,a\n-3,4,b\n0.25,6,a\n7,0,b\n"
CSV = "x,y,class\n" + ROWS
ARFF = "% about\n@RELATION r\n@attribute 'x' real\n@attribute y real[0,6]\n@attribute c{a,b}\n"
SHEET = [["x", "y", "class"], [1.5, 2.5, "a"], [-3, 4, "b"], [0.25, 6, "a"], [7, 0, "b"]]

SAME_POINTS = {
    "no header": ROWS,
    "tabs": CSV.replace(",", "\t"),
    "spaces": CSV.replace(",", "   "),
    "padded": CSV.replace(",", " , "),
    "decimal commas": ROWS.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": ROWS.replace(",", "\t").replace(".", ","),
    "decimal commas and spaces": ROWS.replace(",", " ").replace(".", ","),
    "quotes": re.sub(r"[^,\n]+", r'"\g<0>"', CSV),
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "blank rows": CSV.replace("\n", "\n\n,,\n  \n"),
    "trailing separators": CSV.replace("\n", ",\n"),
    "a real minus sign": CSV.replace("-", "−"),
    "a title": "Results, week 3\nRows,4\n\n" + CSV,
    "a title and no header": "Results\n" + ROWS,
    "comments": "# by hand\n" + CSV.replace("\n7", "\n# 8,9,b\n7"),
    "a footer": CSV + "Source: our class\n",
    "units": "x,y,class\ncm,kg,\n" + ROWS,
    "years as names": "2019,2020,class\n" + ROWS,
    "Excel's hint": "sep=;\n" + CSV.replace(",", ";"),
    "Markdown": "|x|y|class|\n|---|---|---|\n" + re.sub(".+", r"|\g<0>|", ROWS.replace(",", "|")),
    "label first": "-1 1.5 2.5\n+1 -3 4\n-1 0.25 6\n+1 7 0\n",
    "labels like comments": "#00f,1.5,2.5\n#f00,-3,4\n#00f,0.25,6\n#f00,7,0\n",
    "R's write.csv": '"","x","y","c"\n"1",1.5,2.5,0\n"2",-3,4,1\n"5",0.25,6,0\n"9",7,0,1\n',
    "R's write.table": '"x" "y" "c"\n"1" 1.5 2.5 0\n"2" -3 4 1\n"5" 0.25 6 0\n"9" 7 0 1\n',
    "UTF-8 with a mark": CSV.encode("utf-8-sig"),
    "UTF-16": CSV.encode("utf-16"),
    "UTF-16 with no mark": CSV.encode("utf-16-be"),
    "LIBSVM": "-1 1:1.5 2:2.5\n+1 1:-3 2:4 # remark\n-1 1:.25 2:6\n+1 1:7\n",
    "ARFF": ARFF + "@DATA\n" + ROWS.replace("a", "'a' % remark, too"),
    "sparse ARFF": ARFF + "@data\n{0 1.5,1 2.5}\n{0 -3, 1 4, 2 b}\n{0 .25,1 6}\n{0 7,2 'b'}\n",
    "ARFF with weights": ARFF + "@data\n" + ROWS.replace("\n", ", {0.5}\n"),
    "sparse ARFF with weights": ARFF
    + "@data\n{0 1.5,1 2.5}, {2}\n{0 -3,1 4,2 b}\n{0 .25,1 6}\n7,0,b",
    "ARFF with tabs": ARFF + "@data\n" + ROWS.replace(",", "\t").replace("a", "'a'\t% remark"),
    "ARFF with tabs and commas": ARFF + "@data\n" + ROWS.replace(",a", "\ta"),
    "KEEL": ARFF + "@inputs x, y\n@outputs c\n@data\n" + ROWS.replace(",", ", "),
}


@pytest.mark.parametrize("form", SAME_POINTS)
def test_every_form_gives_the_same_points(form, load):
    dataset = load(SAME_POINTS[form])
    assert dataset.points.tolist() == POINTS
    assert dataset.labels.tolist() == LABELS
    assert dataset.skipped_rows == 0


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("", ("x₁", "x₂")),
        ("# u,v,kind\n", ("u", "v")),
        ("u,v,w\n(cm),(kg),(-)\n", ("u", "v")),
        ("Size,Size,\nu,v,w\n", ("u", "v")),
    ],
)
def test_axes_are_named_by_the_header(header, names, load):
    assert load(header + ROWS).axis_names == names


def test_the_numbers_that_pandas_gives_to_columns_are_a_header(load):
    assert len(load("0,1,2\n" + ROWS * 3).labels) == 12


def test_windows_1252_is_read_and_reported(load):
    dataset = load(CSV.replace("x", "Größe").encode("cp1252"))
    assert dataset.axis_names[0] == "Größe"
    assert "Windows-1252" in dataset.notes[0]


def test_lines_outside_the_table_are_reported(load):
    assert "numbers: 1, 7" in load("Results\n" + CSV + "The end\n").notes[0]


@pytest.mark.parametrize("row", ["NA,1,a", "1,,a", "1,2,", "?,?,b", ",,a", "#N/A,1,a", "1,nan,b"])
@pytest.mark.parametrize("template", ["{}\n" + ROWS, "x,y,c\n{}\n" + ROWS, ROWS + "{}"])
def test_a_row_with_a_missing_value_is_skipped_and_counted(row, template, load):
    dataset = load(template.format(row))
    assert dataset.points.tolist() == POINTS
    assert dataset.skipped_rows == 1
    assert "Skipped 1 row" in dataset.notes[-1]


@pytest.mark.parametrize(
    ("text", "first", "noted"),
    [
        ("1.234,1,a\n2.345,2,b", 1.234, False),
        ("1,234;0,5;a\n2,345;2;b", 1.234, False),
        ("1,234;1;a\n2,345;2;b", 1.234, True),
        ("1.234;0,5;a\n2.345;2;b", 1234, True),
        ('"1,234",0.5,a\n"2,345",2,b', 1234, True),
        ("1 234,5;1;a\n2;2;b", 1234.5, False),
    ],
)
def test_other_numbers_tell_decimals_from_thousands(text, first, noted, load):
    dataset = load(text)
    assert dataset.points[0, 0] == first
    assert any("was read as" in note for note in dataset.notes) == noted


@pytest.mark.parametrize(
    ("text", "with_point", "with_comma"),
    [
        ("21.000\t30\ta\n950\t41\tb", 21, 21_000),
        ("30,000\t30\ta\n45,500\t41\tb", 30_000, 30),
        ('"30,000",30,a\n"45,500",41,b', 30_000, 30),
    ],
)
def test_where_nothing_tells_decimals_from_thousands_the_user_does(
    text, with_point, with_comma, load
):
    with pytest.raises(UnclearDecimalMark, match=r"Line 1 .* could mean \d\d or \d\d000"):
        load(text)
    for mark, first in ((".", with_point), (",", with_comma)):
        table = read_table(text.encode(), Hints(decimal_mark=mark))
        assert extract(table, propose(table)).points[0, 0] == first


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "empty"),
        ("x,y,class\n", "no rows of numbers"),
        ("about 2,1,a\n" + ROWS, 'Line 1 has "about 2"'),
        ("x,y,class\nlost,lost,a\n" + ROWS, 'Line 2 has "lost"'),
        (CSV + "inf,1,a\n", "Line 6 .* finite"),
        (CSV + "1e101,1,a\n", "Line 6 .* beyond"),
        (CSV + "1_0,1,a\n", "Line 6 .* not a plain"),
        (CSV + '"1,5",1,a\n', "Line 6 .* decimal point"),
        (CSV + "1,a\n", "Line 6 .* 3 cells: .1 . a"),
        (CSV + "1,5,2,a\n", "Line 6 .* 3 cells: .1 . 5"),
        ('1,2,"a\n' + ROWS, "Line 1 .* quotation mark"),
        ("x,y,class\n1,5,2,5,a\n3,5,4,5,b\n", "Line 1 .* decimal commas"),
        ("1,234\t1\ta\n2,345\t2\tb", "Line 1 .* could mean 1.234 or 1234"),
        ("+1 1:2 2:3\n-1 1:2 2:4\n-1 1:2 3\n", "Line 3 .* index:value"),
        ("+1 1:2 1:3\n", "Line 1 .* twice"),
        (ARFF + "@data\n1,2\n", "Line 7 .* 3 cells"),
        (ARFF + ROWS, "Line 6 .* @data"),
        (b"\xd0\xcf\x11\xe0", "workbook is damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0", "neither text"),
        (b"PK\x03\x04 and no more", "workbook is damaged"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(data, message, load):
    with pytest.raises(InputError, match=message):
        load(data)


def test_libsvm_columns_go_by_feature_index(load):
    dataset = load("+1 0:9 1:1 4:2\n-1 4:3 1000000000:1\n", "1", "4", "label")
    assert dataset.points.tolist() == [[1, 2], [0, 3]]


def test_a_workbook_is_read_from_the_first_sheet_with_points(workbook, load):
    shifted = [["Results"], [], *([None, *row] for row in SHEET)]
    dataset = load(workbook(Notes=[["Week", 3]], Data=shifted))
    assert dataset.points.tolist() == POINTS
    assert 'sheet "Data", and not "Notes"' in dataset.notes[0]


def test_a_stored_number_is_never_taken_for_thousands(workbook, load):
    dataset = load(workbook(Data=[[1.234, "0,5", "a"], [2.345, "1,5", "b"]]))
    assert dataset.points.tolist() == [[1.234, 0.5], [2.345, 1.5]]


def test_the_preview_has_a_distinct_name_for_each_column():
    table = read_table(b"x,x,\n1,2,a\n3,4,b\n")
    assert table.names == ("x", "x (column 2)", "column 3")
    assert table.head(1) == [["1", "2", "a"]]
    assert table.row_count == 2
