import json
import math
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from playground import RBF, fit
from playground.cli.fit import run_fit
from playground.scene.edits import Configure
from playground.scene.files import to_json
from playground.scene.presets.catalogue import PRESETS

XOR = "a,b,class\n1,1,yes\n-1,-1,yes\n1,-1,no\n-1,1,no\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, flags=""):
        path = tmp_path / "data"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return run_fit([str(path), *flags.split()]), *capsys.readouterr()

    return run


def test_json_has_the_documented_keys(run):
    code, out, err = run(XOR + "2,NA,no\n", "--kernel polynomial --coef0 1 -C inf --json")
    assert code == 0 and "missing" in err
    assert json.loads(out) == {
        "points": [[1, 1], [-1, -1], [1, -1], [-1, 1]],
        "labels": [1, 1, -1, -1],
        "classes": ["no", "yes"],
        "skipped_rows": 1,
        "decision": approx([1, 1, -1, -1]),
        "multipliers": approx([1 / 8] * 4),
        "slacks": [0] * 4,
        "categories": ["on_margin"] * 4,
        "bias": approx(0),
        "bias_interval": None,
        "weights": approx([0, 2**-0.5, 0, 0, 0]),
        "margin_width": approx(2 * math.sqrt(2)),
        "dual_objective": approx(0.25),
        "primal_objective": approx(0.25),
        "certified": True,
    }


def test_an_infinite_width_is_null(run):
    _, out, err = run(XOR, "--json")
    assert json.loads(out)["margin_width"] is None
    assert "w = 0" in err


def test_explain_and_the_summary(run):
    assert r"\tfrac{1}{8}" in run(XOR, "--kernel polynomial --coef0 1 -C inf --explain")[1]
    assert "4 support vectors of 4" in run(XOR, "--kernel rbf")[1]


def test_standardised_units_are_reported(run):
    result = json.loads(run("0,100,0\n2,500,1\n", "--standardize --classes 1 0 --json")[1])
    assert (result["center"], result["scale"]) == ([1, 300], [1, 200])
    assert (result["points"], result["labels"]) == ([[-1, -1], [1, 1]], [1, -1])


def test_flags_override_a_scene_file(run):
    scene = Configure({"rbf_gamma": 3, "margin": "squared"})(PRESETS["moons"].scene())
    for flags, kernel, C, loss in (
        ("", RBF(3), 10, "squared"),
        ("--gamma 2 -C 5 --loss hinge", RBF(2), 5, "hinge"),
    ):
        expected = fit(*scene.problem.arrays(), kernel, C, loss=loss).multipliers.tolist()
        assert json.loads(run(to_json(scene), flags + " --json")[1])["multipliers"] == expected


@pytest.mark.parametrize(
    ("content", "flags", "code", "cause"),
    [
        (XOR, "-C inf", 3, "convex hulls"),
        (XOR, "-C 0", 2, "C must"),
        (XOR, "-C nan", 2, "C must"),
        (XOR, "--kernel rbf --gamma -1", 2, "γ must"),
        (XOR, "--degree 0", 2, "degree must"),
        (XOR, "--x1 nope", 2, "nope"),
        (XOR, "--kernel polynomial --degree 6 --gamma 1e200", 4, "precision"),
        ('{"format": 1}', "", 2, "not a scene"),
        ("", "", 2, "empty"),
    ],
)
def test_errors_have_their_exit_codes(run, content, flags, code, cause):
    exit_code, out, err = run(content, flags)
    assert (exit_code, out) == (code, "")
    assert cause in err


def test_a_missing_file_is_named(capsys):
    assert run_fit(["no-such.csv"]) == 2
    assert "no-such.csv" in capsys.readouterr().err


def test_an_uncertified_answer_warns_and_exits_0(run):
    scene = Configure({"kernel": "rbf", "rbf_gamma": 0.3, "margin": "hard"})
    code, out, err = run(to_json(scene(PRESETS["overlapping"].scene(200))), "--json")
    assert (code, json.loads(out)["certified"]) == (0, False)
    assert "Standardise" in err


def test_a_large_table_offers_a_sample(run):
    rows = "".join(f"{k % 101 / 7},{k % 37 / 3},{'ab'[k % 101 > 75]}\n" for k in range(12_000))
    code, _, err = run(rows)
    assert code == 2 and "--sample" in err
    labels = json.loads(run(rows, "--sample --json")[1])["labels"]
    assert (len(labels), labels.count(1)) == (10_000, approx(2_460, abs=5))


@pytest.mark.parametrize(
    ("flags", "model"),
    [
        ("--kernel rbf", SVC(gamma=1, tol=1e-8)),
        ("--kernel polynomial --coef0 1", SVC(kernel="poly", degree=2, gamma=1, coef0=1, tol=1e-8)),
    ],
)
def test_real_measurements_agree_with_scikit_learn(run, shared, flags, model):
    path = shared / "files" / "ex2data2.txt"
    rows = np.loadtxt(path, delimiter=",")
    theirs = model.fit(rows[:, :2], rows[:, 2]).decision_function(rows[:, :2])
    assert json.loads(run(path.read_bytes(), flags + " --json")[1])["decision"] == approx(
        theirs, abs=1e-4
    )


@pytest.mark.parametrize(
    ("name", "flags", "weights", "bias"),
    [
        ("en-dash-labels.txt", "", [0.5, 0.5], -1.5),
        ("exam-pairs.md", "", [0.5, 0.5], -1.5),
        ("exam-triples.txt", "", [0.5, 0.5], -1.5),
        ("points-in-columns.txt", "", [0.5, 0.5], -1.5),
        ("orange.tab", "", [0.5, 0.5], -1.5),
        ("two-points.csv", "", [-0.4, -0.8], 2.2),
        ("one-to-four.csv", "", [0.5, 0.5], -2.5),
        ("pandas-unnamed-columns.csv", "--header", None, -0.247059),
    ],
)
def test_typed_exercises_have_their_answers(run, shared, name, flags, weights, bias):
    data = (shared / "cases/typed" / name).read_bytes()
    result = json.loads(run(data, f"{flags} -C inf --json")[1])
    assert result["bias"] == approx(bias, abs=1e-6)
    assert weights is None or result["weights"] == approx(weights)


def test_flags_settle_the_layout(run):
    columns, numbered = "1 2 3 4\n1 0 2 5\n0 0 1 1\n", "0,1,0\n1.5,2.5,1\n3.5,0.5,0\n"
    for text, flag, points in (
        (columns, "--transposed", 4),
        (numbered, "--header", 2),
        (numbered, "--no-header", 3),
    ):
        code, _, err = run(text)
        assert code == 2 and flag in err
        assert len(json.loads(run(text, flag + " --json")[1])["points"]) == points


def test_a_flag_gives_the_classes_that_a_text_leaves_open(run):
    text = "The points are (1, 1), (2, 0), (4, 4) and (5, 3)."
    code, _, err = run(text)
    assert code == 2 and "3: (4, 4)" in err and "--positive" in err
    assert json.loads(run(text, "--positive 1,3-4 --json")[1])["labels"] == [1, -1, 1, 1]
    assert "from 1 to 4" in run(text, "--positive 5")[2]
    assert "no classes yet" in run(XOR, "--positive 1")[2]


def test_a_flag_gives_the_decimal_mark(run):
    text = "21.000\t3\ta\n35.500\t4\tb"
    code, _, err = run(text)
    assert code == 2 and "--decimal comma" in err
    assert json.loads(run(text, "--decimal comma --json")[1])["points"][0] == [21_000, 3]


def test_several_files_may_stand_among_the_flags(run, tmp_path):
    (second := tmp_path / "second.txt").write_text("5 6\n7 9\n")
    _, out, err = run("1 2\n3 1\n0 0\n", f"--json {second}")
    assert json.loads(out)["labels"] == [-1, -1, -1, 1, 1]
    assert 'Class +1 is "second"' in err


def test_ripleys_test_points_have_96_errors(run, shared):
    training, test = ((shared / "files" / name) for name in ("synth.tr", "synth.te"))
    flags = f"--kernel rbf -C 1 --gamma 4 --test {test}"
    result = json.loads(run(training.read_bytes(), flags + " --json")[1])
    assert (result["test_errors"], result["test_count"]) == (96, 1000)
    assert "test errors: 96 of 1,000" in run(training.read_bytes(), flags)[1]


def test_errors_on_unseen_points_agree_with_scikit_learn(run, tmp_path):
    random = np.random.default_rng(0)
    labels = np.arange(100) % 2
    points = (random.normal(size=(100, 2)) + labels[:, None]) * [1, 300]
    points[40:] += [0.7, 0]  # so that standardising by the test points would show
    lines = [f"{x},{y},{t}\n" for (x, y), t in zip(points, labels, strict=True)]
    (test := tmp_path / "test").write_text("".join(lines[40:]))
    flags = f"--kernel rbf --standardize --test {test} --leave-one-out --json"
    result = json.loads(run("".join(lines[:40]), flags)[1])

    model = make_pipeline(StandardScaler(), SVC(gamma=1, tol=1e-8)).fit(points[:40], labels[:40])
    assert result["test_errors"] == np.sum(model.predict(points[40:]) != labels[40:])
    scaled = model[0].transform(points[:40])
    held_out = cross_val_predict(model[1], scaled, labels[:40], cv=LeaveOneOut())
    assert result["leave_one_out_errors"] == np.sum(held_out != labels[:40])


def test_a_scene_takes_a_test_file_and_a_wrong_one_is_named(run, tmp_path):
    scene, test = to_json(PRESETS["moons"].scene()), tmp_path / "test"
    test.write_text("9,9,1\n9,9,-1\n")
    assert "test errors: 1 of 2" in run(scene, f"--test {test}")[1]
    code, out, err = run(XOR, f"--test {test}")
    assert (code, out) == (2, "") and "In the test file" in err


@pytest.mark.skipif(sys.platform == "win32", reason="file names are text on Windows")
def test_a_file_name_that_is_not_utf8_gets_a_message():
    done = subprocess.run(
        [sys.executable, "-m", "playground", "fit", b"\xe8.csv"], capture_output=True
    )
    assert done.returncode == 2 and done.stderr.startswith(b"Cannot read")


@pytest.mark.parametrize(
    ("flag", "class_weight"), [("balanced", "balanced"), ("0.5 4", {0: 0.5, 1: 4})]
)
def test_class_weights_match_scikit_learn_wherever_the_flag_stands(
    flag, class_weight, tmp_path, capsys
):
    scene = PRESETS["unbalanced"].scene(40)
    (path := tmp_path / "scene.json").write_bytes(to_json(scene))
    assert run_fit(["--class-weight", *flag.split(), str(path), "--json", "--leave-one-out"]) == 0
    result, (points, labels) = json.loads(capsys.readouterr().out), scene.problem.arrays()
    svc, labels = SVC(kernel="linear", class_weight=class_weight, tol=1e-9), (labels > 0) * 1
    held_out = cross_val_predict(svc, points, labels, cv=LeaveOneOut())
    assert result["weights"] == approx(svc.fit(points, labels).coef_[0], abs=1e-4)
    assert result["leave_one_out_errors"] == (held_out != labels).sum()


def test_bad_class_weights_are_refused_with_their_cause(run, capsys):
    code, _, err = run(XOR, "--class-weight 0 1")
    assert code == 2 and "weight" in err and "greater than 0" in err
    with pytest.raises(SystemExit, match="2"):
        run(XOR, "--class-weight 3")
    assert "a number for each class" in capsys.readouterr().err


def test_leave_one_out_has_a_progress_bar_only_on_a_terminal(run, monkeypatch):
    moons = to_json(PRESETS["moons"].scene())
    assert run(moons, "--leave-one-out")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "leave-one-out: " in run(moons, "--leave-one-out")[2]
