"""Small exercises as people type or paste them."""

import pytest

from playground.errors import InputError
from playground.tables import (
    Hints,
    extract,
    is_ambiguous,
    propose,
    read_table,
    typed_label,
    typed_number,
)

POINTS, LABELS = [[2, 3], [4, 4], [0, 1], [-1, 0]], [1, 1, -1, -1]


def each(template, plus="+1", minus="-1", between="\n"):
    rows = enumerate(zip(POINTS, (plus, plus, minus, minus), strict=True), 1)
    return between.join(template.format(*point, t=label, i=i) for i, (point, label) in rows)


EXERCISES = [
    *(each("{} {} {t}", minus=dash + "1") for dash in "−–—‐‑‒－"),
    each("{} {} {t}").replace("-", "–").encode("cp1252"),
    each("{},{},{t}", "+ve", "-ve"),
    each("{},{},{t}", "+VE", "–ve"),
    each("{};{};{t}", "+", "–"),
    each("{};{};{t}", "+ 1", "− 1"),
    each("{},{},{t}", "class +1", "class -1"),
    each("({},{},{t})", "+", "-"),
    "height 2 4 0 -1\nweight 3 4 1 0\nclass b b a a",
    each("({},{},{t})", "1", "0"),
    each("[{}, {}, {t}]"),
    each("({}, {}) {t}"),
    each("({}; {}) {t}").replace("2;", "2,0;"),
    each("{t} [{} {}]"),
    each('"({}, {})",{t}'),
    each("P{i} = ({}, {})ᵀ → {t}"),
    each("x{i} = ({}, {}), y{i} = {t}"),
    each("{i}. ({}, {}): {t}"),
    each("{i}) ({}, {}) {t}"),
    each("({}, {}, {t})", between=", "),
    "Exercise 3\nD = {" + each("(({}, {}), {t})", between=", ") + "}.",
    "data = [" + each("[{}, {}, '{t}']", "yes", "no", ",\n ") + "]",
    "| n | position | class |\n|---|---|---|\n" + each("| {i} | ({},{}) | {t} |"),
    "Class +1: (2, 3) and (4, 4)\nClass −1: (0, 1), (−1, 0)",
    "positive: {(2,3), (4,4)}\nnegative: {(0,1), (-1,0)}",
    "x1 2 4 0 -1\nx2 3 4 1 0\ny 1 1 -1 -1",
    "Training set\npoint,A,B,C,D\nx₁,2,4,0,-1\nx₂,3,4,1,0\nclass,+,+,-,-",
    "|x|2|4|0|-1|\n|-|-|-|-|-|\n|y|3|4|1|0|\n|t|1|1|0|0|",
    "u\tv\tw\nc\tc\td\n\t\tclass\n" + each("{}\t{}\t{t}"),
    "w\tn\tu\tv\nd\ts\tc\tc\nclass\tmeta\t\t\n" + each("{t}\tp{i}\t{}\t{}", "b", "a"),
]


@pytest.mark.parametrize("text", EXERCISES)
def test_every_way_of_typing_an_exercise_gives_the_same_points(text, load):
    dataset = load(text)
    assert (dataset.points.tolist(), dataset.labels.tolist()) == (POINTS, LABELS)
    assert dataset.skipped_rows == 0


@pytest.mark.parametrize(
    ("text", "points", "labels"),
    [
        ("1,1,1\n2,3,-1", [[1, 1], [2, 3]], [1, -1]),
        ("0,1.5,2.5\n1,3.5,4.5", [[1.5, 2.5], [3.5, 4.5]], [-1, 1]),
        ("a,b,class\n1,2,0\n2,1,0\n3,4,1\n4,5,1", [[1, 2], [2, 1], [3, 4], [4, 5]], [-1, -1, 1, 1]),
        ('1,2,"(0, 5)"\n3,4,"(5, 9)"', [[1, 2], [3, 4]], [-1, 1]),
        ("A 1 1 +1\nB 2 3 -1\nC 0 0 -1", [[1, 1], [2, 3], [0, 0]], [1, -1, -1]),
        ("0,0,1\n1.5,2.5,0\n3.5,0.5,1", [[0, 0], [1.5, 2.5], [3.5, 0.5]], [1, -1, 1]),
        ("0,1,0\n1,0,1\n1,1,1", [[0, 1], [1, 0], [1, 1]], [-1, 1, 1]),
    ],
)
def test_a_small_table_that_resembles_another_layout_is_read_plainly(text, points, labels, load):
    dataset = load(text)
    assert (dataset.points.tolist(), dataset.labels.tolist()) == (points, labels)


@pytest.mark.parametrize(
    "text",
    [
        "(1,2,+)\n(3,4,5,+)\n(5,6,-)",
        "\n(1/0,2,+)\n(3,4,+)\n(5,6,-)",
        "(1,2,+)\n(3,4,-\n(5,6,-)\n(7,8,-)",
    ],
)
def test_a_broken_point_is_named(text, load):
    with pytest.raises(InputError, match="Line 2"):
        load(text)


@pytest.mark.parametrize("names", ["0,1,0", "0,1,2", "0,1,y"])
def test_numbers_above_decimals_may_be_a_header_so_the_user_is_asked(names, load):
    data = f"{names}\n2.5,3.0,1\n4.0,4.5,1\n-1.5,-1.0,0\n".encode()
    assert is_ambiguous(read_table(data))
    with pytest.raises(InputError, match=r"--header.*--no-header"):
        load(data)
    for header, rows in ((None, 3), (True, 3), (False, 4)):
        table = read_table(data, Hints(header=header))
        assert (table.row_count, table.has_header) == (rows, rows == 3)
    assert not is_ambiguous(read_table(data, Hints(header=True)))


def test_long_rows_may_be_columns_so_the_user_is_asked(load):
    data = b"2 4 0 -1\n3 4 1 0\n1 1 -1 -1"
    table = read_table(data)
    assert table.is_transposed and is_ambiguous(table)
    assert extract(table, propose(table)).points.tolist() == POINTS
    with pytest.raises(InputError, match=r"--transposed.*--no-transposed"):
        load(data)
    assert not is_ambiguous(read_table(data, Hints(transposed=True)))
    assert read_table(data, Hints(transposed=False)).head(1) == [["2", "4", "0", "-1"]]


def test_a_fault_among_points_in_columns_is_placed(load):
    with pytest.raises(InputError, match='Column 3 has "4o" in "x2"'):
        load("x1 2 4 0 -1\nx2 3 4o 1 0\ny 1 1 -1 -1")
    with pytest.raises(InputError, match="Line 3"):
        load("x1 2 4 0 -1\nx2 3 4 1 0\ny 1 1 -1")


def test_a_last_column_of_two_values_is_proposed_before_a_text_feature():
    rows = "".join(f"{'MF'[i % 2]},{20 + 3 * i},{i * i}.5,{int(i > 5)}\n" for i in range(12))
    table = read_table(f"Gender,Age,Salary,Purchased\n{rows}".encode())
    assert is_ambiguous(table) and propose(table).label == 3


@pytest.mark.parametrize(
    "text",
    [
        "x,class\n1,0\n2,1\n3,1",
        "1 a\n2 b\n3 b",
        "(1,-) (2,+) (3,+)",
        "-1 1:1\n+1 1:2\n+1 1:3",
        ",hours,passed\n0,1,0\n1,2,1\n2,3,1",
        "x 1 2 3\ny -1 1 1",
    ],
)
def test_one_coordinate_lies_on_a_line(text, load):
    dataset = load(text)
    assert dataset.points.tolist() == [[1, 0], [2, 0], [3, 0]]
    assert dataset.labels.tolist() == [-1, 1, 1]
    assert any("x₂ = 0" in note for note in dataset.notes)


@pytest.mark.parametrize(
    ("text", "value"),
    [("60,5", 60.5), (" –1e-3", -0.001), ("−1 / 3", -1 / 3), ("1.000", 1), ("1 234,5", 1234.5)],
)
def test_a_typed_number(text, value):
    assert typed_number(text) == value


@pytest.mark.parametrize("text", ["", "1,000", "1/0", "1/2/3", "1/", "nan", "1e101", "x"])
def test_a_typed_number_that_is_unclear_is_refused(text):
    with pytest.raises(InputError, match="could mean" if "," in text else "not a number"):
        typed_number(text)


@pytest.mark.parametrize(
    ("names", "negative", "positive"),
    [
        (("−1", "+1"), ["-1", "–1", "-", "-ve", "-1.0"], ["1", "+1", " + ", "+ve"]),
        (("perch", "pike"), ["Perch", "-1"], ["pike ", "1"]),
        (("1", "2"), ["1", "-1"], ["2", "+1"]),
        (("1", "-1"), ["-1", "−1"], ["1", "+1"]),
    ],
)
def test_a_typed_label(names, negative, positive):
    assert {typed_label(text, names) for text in negative} == {-1}
    assert {typed_label(text, names) for text in positive} == {1}
    with pytest.raises(InputError, match="not a class"):
        typed_label("0", names)
