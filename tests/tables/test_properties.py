import csv
import io
import re
import runpy
from contextlib import suppress
from pathlib import Path

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from playground.errors import InputError
from playground.limits import MAX_COORDINATE
from playground.tables import points_csv

coordinates = st.floats(-MAX_COORDINATE, MAX_COORDINATE)
point_lists = st.lists(st.tuples(coordinates, coordinates), min_size=2, max_size=12)
names = st.one_of(
    st.text(max_size=8),
    st.text("=+-@';,\t\r\n \"1a", max_size=6),
    st.sampled_from(["NA", "id", "class", "sign", "y", "+1", "-1", "1.0", "a", "A", "# x"]),
)
class_pairs = st.tuples(names, names).filter(lambda pair: pair[0] != pair[1])


def alternating(points):
    return [(-1) ** row for row in range(len(points))]


@given(point_lists, st.tuples(names, names), class_pairs, st.booleans())
@example([(1.234, 1.0), (2.345, 2.0)], ("id", "id"), ("2,5", "1,5"), False)
def test_an_export_loads_back_exactly(load, points, axis_names, class_names, solved):
    labels = alternating(points)
    results = {"y": labels, "category": ["margin"] * len(points)} if solved else {}
    dataset = load(points_csv(points, labels, axis_names, class_names, results))
    assert dataset.points.tobytes() == np.array(points).tobytes()
    assert dataset.labels.tolist() == labels
    assert (dataset.axis_names, dataset.class_names) == (axis_names, class_names)


@given(st.tuples(names, names), class_pairs, st.sampled_from(",;\t"))
@example(("=1+1", " @A1"), ("-1+2", "a;=1"), ";")
def test_no_exported_cell_is_a_formula(axis_names, class_names, separator):
    data = points_csv([(-1, 2), (3, -4)], [1, -1], axis_names, class_names, {"note": ["=A1", ""]})
    for row in csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator):
        for cell in row:
            # With the wrong separator, a whole row is one cell, which may start with a number.
            number = r"[-+]?\d+(\.\d+)?" + ("$" if separator == "," else "(,|$)")
            assert not re.match(r"\s*[-+=@]", cell) or re.match(number, cell)


def test_an_export_keeps_its_positive_class_after_a_spreadsheet_saves_it(load):
    dataset = load("u;v;class;sign;y\n1,5;2;yes;-1;-0,5\n3;4;no;1;2\n")
    assert dataset.class_names == ("yes", "no")


@given(point_lists, st.sampled_from([",", ";", "\t", " ", ", "]), st.booleans(), st.booleans())
def test_any_points_are_read_exactly(load, points, separator, header, label_first):
    rows = [["x", "y", "kind"]] * header
    rows += [[f"{x:.17e}", f"{y:.17e}", "ba"[row % 2]] for row, (x, y) in enumerate(points)]
    text = "\n".join(separator.join(np.roll(row, int(label_first))) for row in rows)
    dataset = load(text.replace(".", ",") if separator == ";" else text)
    assert dataset.points.tobytes() == np.array(points).tobytes()
    assert dataset.labels.tolist() == alternating(points)


@given(st.binary(max_size=60) | st.text('012.,;:"\n\t -#ab', max_size=60).map(str.encode))
def test_any_bytes_load_or_are_refused(load, data):
    with suppress(InputError):
        assert np.isfinite(load(data).points).all()


def test_a_short_fuzzing_run_meets_only_the_documented_error():
    fuzzer = runpy.run_path(str(Path(__file__).parents[2] / "scripts/fuzz_tables.py"))
    assert set(fuzzer["fuzz"](0, 120, fuzzer["text_samples"]())) == {"loaded", "refused"}
    assert "refused" in fuzzer["fuzz"](0, 2, fuzzer["binary_samples"]())
