import numpy as np
import pytest

from playground.errors import InputError
from playground.tables import ColumnChoice, is_ambiguous, propose, read_table

FLOWERS = "id,length,width,height,species\n" + "".join(
    f"{7 * row},{row}.5,{row}.25,{row}.75,{'pqr'[row % 3]}\n" for row in range(12)
)


def test_the_proposal_skips_an_id():
    table = read_table(FLOWERS.encode())
    assert is_ambiguous(table)
    assert propose(table) == ColumnChoice(1, 2, 4, ("p", "q"))


def test_an_unnamed_row_number_is_never_proposed():
    rows = [f"{row + 1} {row}.5 {'ab'[row % 2]}" for row in range(12)]
    with pytest.raises(InputError, match="only numbers the rows"):
        propose(read_table("\n".join(rows).encode()))
    assert propose(read_table("\n".join(f"{row} 0.5" for row in rows).encode())).x1 == 1


@pytest.mark.parametrize(
    "text", ["0,0,0\n0,1,1\n1,0,1\n1,1,0", "1,5,a\n2,3,a\n3,1,b", "1,1,1\n-1,-1,-1", "1,2,a\n3,4,b"]
)
def test_a_textbook_exercise_needs_no_choice(text):
    table = read_table(text.encode())
    assert not is_ambiguous(table)
    assert (propose(table).x1, propose(table).x2, propose(table).label) == (0, 1, 2)


def test_a_binary_feature_is_not_mistaken_for_the_label():
    assert is_ambiguous(read_table("".join(f"{i % 2},{i}.5,{i % 3}\n" for i in range(9)).encode()))


def test_the_command_lists_the_candidates_and_the_flags(load):
    with pytest.raises(InputError, match=r'--x1 and --x2, from: "length".*--classes.*"r" \(4\)'):
        load(FLOWERS)


def test_flags_take_names_or_positions_and_the_rest_is_reported(load):
    dataset = load(FLOWERS, "HEIGHT", "2", classes=("R", "p"))
    assert dataset.axis_names == ("height", "length")
    assert dataset.class_names == ("r", "p")
    assert dataset.labels[:2].tolist() == [1, -1]
    assert dataset.notes[-1] == 'Rows left out for being of "q": 4.'


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("depth", "2", None, ("p", "q")), 'no column "depth"'),
        (("0", "2", None, ("p", "q")), 'no column "0"'),
        (("2", "2", None, ("p", "q")), "three different columns"),
        (("2", "3", None, ("p", "z")), 'no class "z"'),
        (("2", "3", None, ("p", "P")), "two different"),
    ],
)
def test_a_wrong_flag_is_explained(flags, message, load):
    with pytest.raises(InputError, match=message):
        load(FLOWERS, *flags)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1.5,2\n3,4.5\n5,6\n", "no label column"),
        ("1,2,a\n3,4,a\n", "only one class"),
        ("name,class\np,0\nq,1\nr,1\n", "too few numeric columns"),
        ("1.5,2kg,a\n2.5,3kg,b\n3.5,4kg,b\n", 'Line 1 has "2kg"'),
        ("1,2,a\n3,4,a\n5,NA,b\n", 'No row of class "b"'),
    ],
)
def test_what_is_missing_is_named(text, message, load):
    with pytest.raises(InputError, match=message):
        load(text)


@pytest.mark.parametrize(
    "pair", [("0", "1"), ("-1", "+1"), ("2", "10"), ("-", "+"), ("nein", "ja"), ("not cat", "cat")]
)
def test_the_positive_class_does_not_depend_on_the_order_of_rows(pair, load):
    for first, second in (pair, pair[::-1]):
        assert load(f"1.5,2,{first}\n3,4,{second}\n5,6,{second}").class_names == pair


def test_spellings_of_one_class_are_merged():
    table = read_table(b"1,2, yes,1\n3,4,Yes,+1\n5,6,yes ,1.0\n7,8,NO,0\n9,9,NO,1")
    assert table.classes(2) == {"NO": 2, "yes": 3}
    assert table.classes(3) == {"0": 1, "1": 4}


def test_a_sample_is_repeatable_and_keeps_a_rare_class(load):
    dataset = load("".join(f"{row}.5,0.5,{int(row == 7)}\n" for row in range(500)))
    sample = dataset.sample(10)
    assert sorted(sample.labels) == [-1] * 9 + [1]
    assert sample.points[sample.labels == 1].tolist() == [[7.5, 0.5]]
    assert np.array_equal(sample.points, dataset.sample(10).points)
    assert "10 of the 500" in sample.notes[-1]
    assert dataset.sample(500) is dataset
