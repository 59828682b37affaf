"""Files as teachers and students have them, against figures that were worked out separately."""

import json
from itertools import combinations

import pytest

from playground.errors import InputError
from playground.tables import is_ambiguous, propose, read_table

NEED_A_CHOICE = {"iris.data", "iris.arff", "penguins.csv", "Heart.csv", "heart_scale"}


@pytest.fixture(scope="module")
def labelled(shared):
    expected = json.loads((shared / "files/expected.json").read_text())
    return [
        (name, (shared / "files" / name).read_bytes(), facts)
        for name, facts in expected.items()
        if facts["label"]
    ]


def test_rows_classes_and_sums_are_as_expected(labelled, load):
    for name, data, facts in labelled:
        columns = [str(facts[key]) for key in ("x1", "x2", "label")]
        by_class = {}
        for pair in combinations(facts["classes"], 2):
            dataset = load(data, *columns, pair)
            for sign, spelling in zip((-1, 1), dataset.class_names, strict=True):
                by_class[spelling] = dataset.points[dataset.labels == sign]
        assert {key: len(points) for key, points in by_class.items()} == facts["classes"], name
        assert sum(map(len, by_class.values())) == facts["rows"], name
        sums = sum(points.sum(axis=0) for points in by_class.values())
        assert sums == pytest.approx([facts["sum_x1"], facts["sum_x2"]], abs=1e-8), name


def test_the_label_is_found_and_questions_are_asked_only_where_needed(labelled):
    for name, data, facts in labelled:
        table = read_table(data)
        label = propose(table).label
        assert facts["label"] in (label + 1, table.names[label]), name
        assert is_ambiguous(table) == (name in NEED_A_CHOICE or len(facts["classes"]) > 2), name


def test_the_unlabelled_file_is_told_so(shared, load):
    with pytest.raises(InputError, match="no label column"):
        load((shared / "files/faithful.csv").read_bytes())
