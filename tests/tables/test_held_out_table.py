import pytest

from playground.errors import InputError
from playground.tables import ColumnChoice, extract_like, extract_named, propose, read_table

TRAINING = read_table(b"u,v,w,fish\n1,2,3,perch\n4,5,6,pike\n7,8,9,carp\n2,2,2,pike\n")
CHOICE = ColumnChoice(2, 0, 3, ("pike", "perch"))


def rows(dataset):
    return [(*point, label) for point, label in zip(dataset.points, dataset.labels, strict=True)]


@pytest.mark.parametrize(
    "text",
    [
        "u,v,w,fish\n10,0,30,perch",
        "Fish;W;U\nPERCH;30;10",
        "10 0 30 perch\n1 1 1 carp",
    ],
)
def test_columns_and_classes_follow_the_training_file(text):
    assert rows(extract_like(read_table(text.encode()), TRAINING, CHOICE)) == [(30, 10, 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("u,v,z,fish\n1,2,3,pike", 'no column "w"'),
        ("1,2,pike\n3,4,perch", 'no column "w"'),
        ("1,2,3,0\n4,5,6,1", 'classes "pike", "perch", but they are of "0", "1"'),
        ("1,2,3,pike\n4,5,6,pesch", "pesch"),
        ("1,2,3,carp", "carp"),
    ],
)
def test_a_test_file_that_cannot_follow_is_told_why(text, message):
    with pytest.raises(InputError, match=message):
        extract_like(read_table(text.encode()), TRAINING, CHOICE)


def test_a_feature_that_a_sparse_test_file_never_has_is_zero():
    training = read_table(b"+1 1:2 2:3\n-1 1:4 2:5")
    assert rows(extract_like(read_table(b"1 2:7"), training, propose(training))) == [(0, 7, 1)]


@pytest.mark.parametrize(
    ("text", "axes", "classes", "expected"),
    [
        ("v,w,u,fish\n1,2,3,pike", ("u", "v"), ("pike", "perch"), [(3, 1, -1)]),
        ("1.5,2,a\n3,4,b", ("u", "v"), ("b", "a"), [(1.5, 2, 1), (3, 4, -1)]),
        ("1.5,2,0\n3,4,1", ("x₁", "x₂"), ("−1", "+1"), [(1.5, 2, -1), (3, 4, 1)]),
        ("1.5,1,1\n3,1,1", ("x₁", "x₂"), ("−1", "+1"), [(1.5, 1, 1), (3, 1, 1)]),
        ("x2,x1,y\n1,2,-1", ("x₁", "x₂"), ("−1", "+1"), [(2, 1, -1)]),
        ("u,t\n1.5,a\n2.5,b", ("u", "x₂"), ("a", "b"), [(1.5, 0, -1), (2.5, 0, 1)]),
    ],
)
def test_a_test_file_follows_the_names_of_a_scene(text, axes, classes, expected):
    assert rows(extract_named(read_table(text.encode()), axes, classes)) == expected


def test_among_several_columns_a_scene_does_not_guess():
    with pytest.raises(InputError, match='no column "length"'):
        extract_named(TRAINING, ("length", "u"), ("pike", "perch"))
