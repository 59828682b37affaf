import io

import numpy as np
import pytest

from playground.errors import InputError
from playground.tables import File, Hints, extract, is_ambiguous, propose, read_files

POINTS = "1 2\n3 1\n5 7\n6 9\n8 8\n"
EXPECTED = [(1, 2, -1), (3, 1, -1), (5, 7, 1), (6, 9, 1), (8, 8, 1)]


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def read(*contents, names=("z.txt", "a.txt", "m.txt")):
    data = (c if isinstance(c, bytes) else c.encode() for c in contents)
    return read_files([*map(File, names, data)], Hints())


def triples(table):
    dataset = extract(table, propose(table))
    return [(*point, t) for point, t in zip(dataset.points.tolist(), dataset.labels, strict=True)]


@pytest.mark.parametrize(
    "contents",
    [
        (POINTS, "0\n0\n1\n1\n1\n"),
        ("  -1.0e+00\n  -1.0e+00\n   1.0e+00\n   1.0e+00\n   1.0e+00\n", POINTS),
        ("u,v\n" + POINTS.replace(" ", ","), "kind\nno\nno\nyes\nyes\nyes"),
        (POINTS, "not spam\nnot spam\nspam\nspam\nspam"),
        (POINTS, "1, 1, 2, 2, 2"),
        (POINTS, ",y\n0,0\n1,0\n2,1\n3,1\n4,1\n"),
        ("1 3 5 6 8\n2 1 7 9 8\n", "-1 -1 1 1 1"),
        ("(1,2), (3,1), (5,7), (6,9), (8,8)", "[0, 0, 1, 1, 1]"),
        (npy(np.array(EXPECTED)[:, :2]), npy(np.array(EXPECTED)[:, 2])),
        ("1 2\n3 1\n", "5 7\n6 9\n8 8\n"),
        ("u,v\n1,2\n3,1\n", "v,u\n7,5\n9,6\n8,8\n"),
        ("1 2 0\n3 1 0\n", "5 7 1\n6 9 1\n8 8 1\n"),
        ("Class B: (1,2), (3,1)", "(5,7), (6,9), (8,8)"),
    ],
    ids=lambda contents: repr(contents)[:60],
)
def test_two_files_make_one_data_set(contents):
    table = read(*contents)
    assert triples(table) == EXPECTED
    assert not is_ambiguous(table)


def test_points_in_columns_for_each_class():
    assert triples(read("1 3 0\n2 1 0", "5 6 8\n7 9 8"))[:2] == EXPECTED[:2]


def test_among_three_classes_the_user_chooses():
    table = read("1 2\n3 1", "5 7\n6 9", "0 4\n2 8")
    assert is_ambiguous(table) and list(table.classes(2)) == ["z", "a", "m"]


def test_files_of_one_name_are_still_two_classes():
    assert triples(read("1 2\n3 1", "5 7\n6 9\n8 8", names=("x", "x"))) == EXPECTED


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ((POINTS, "0\n0\n1\n1\n"), '"z.txt" has 5 points, but "a.txt" has 4 labels'),
        ((POINTS, "1.5 2 3.5\n4 5.5 6\n7 8 9.5"), "different numbers of columns"),
        (("1,2,a\n3,4,b\n5,7,b", "1,2,a\n3,5,b\n0,0,a"), "labels of its own"),
        ((POINTS, ""), 'In "a.txt": The file is empty'),
    ],
)
def test_files_that_do_not_go_together_are_told_why(contents, cause):
    with pytest.raises(InputError, match=cause):
        read(*contents)
