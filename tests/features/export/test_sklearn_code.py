import csv
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from playground.features.export.sklearn_code import sklearn_code
from playground.scene.edits import Configure
from playground.scene.outcome import solve
from playground.scene.presets.catalogue import PRESETS
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.specs.kernels import KERNELS
from playground.text.language import Locale, writing_for
from tests.support.students import blobs

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def solved(name, **settings):
    return solve(Configure(settings)(PRESETS[name].scene()).problem)


def solved_rows(points, labels, **settings):
    rows = tuple(map(tuple, np.asarray(points, float).tolist()))
    return solve(Problem(rows, tuple(np.asarray(labels).tolist()), Settings(**settings)))


def run(outcome):
    names = {}
    exec(sklearn_code(outcome), names)
    return names


@pytest.mark.parametrize(
    ("name", "settings"),
    [(name, {}) for name in ("by-hand", "off-centre-rings", "moons", "gravity")]
    + [("iris", {"standardize": True, "kernel": "rbf", "rbf_gamma": 0.5})],
)
def test_the_script_reproduces_the_fit_and_says_so(name, settings, capsys):
    outcome = solved(name, **settings)
    assert run(outcome)["y"] == approx(outcome.solution.values, rel=2e-3, abs=2e-3)
    assert "It is the same model" in capsys.readouterr().out


@pytest.mark.parametrize(
    "weights", [{"weighting": "balanced"}, {"weighting": "ratio", "class_weights": (5.0, 0.5)}]
)
def test_the_script_has_the_class_weights(weights, capsys):
    points, labels = blobs(0, 60, apart=0.6)
    rows = points[20:], labels[20:].astype(int)  # 7 against 33
    weighted, equal = solved_rows(*rows, **weights), solved_rows(*rows)
    y = run(weighted)["y"]
    assert y == approx(weighted.solution.values, abs=2e-3)
    assert np.abs(y - equal.solution.values).max() > 0.5
    assert "It is the same model" in capsys.readouterr().out


def test_the_italian_script_runs_where_its_output_is_cp1252(tmp_path):
    outcome = solved("by-hand", margin="soft", C=1e5)  # so that it prints a count of iterations
    with writing_for(Locale("it")):
        (script := tmp_path / "svm_fit.py").write_text(sklearn_code(outcome), "utf-8")
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, script], env=windows, capture_output=True, check=True)
    said = done.stdout.decode("cp1252")
    assert "2 000 000 iterazioni" in said and "È lo stesso modello" in said
    assert "?" not in script.read_text("utf-8")  # no letter had to be replaced, in any branch


def test_an_interval_for_b_is_not_taken_for_a_difference(capsys):
    outcome = solved_rows([(-1, 0), (1, 0), (3, 0)], [-1, 1, 1], kernel="linear", C=0.1)
    shifted = replace(outcome.solution, values=outcome.solution.values + 0.15)  # b in [0.4, 0.8]
    run(replace(outcome, solution=shifted))
    assert "It is the same model" in capsys.readouterr().out


def test_far_from_the_origin_the_script_blames_svcs_rounding(capsys):
    points, labels = PRESETS["moons"].scene().problem.arrays()
    run(solved_rows(points + 1e4, labels, kernel="linear", C=1.0))
    said = capsys.readouterr().out
    assert said.startswith("This may take a while")
    assert "NOT the same model" in said and "7 digits" in said and "Standardise" in said


def test_on_unscaled_heart_data_the_script_says_that_the_models_differ(shared, capsys):
    with (shared / "files" / "Heart.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    points = [(row["Age"], row["MaxHR"]) for row in rows]
    labels = [1 if row["AHD"] == "Yes" else -1 for row in rows]
    run(solved_rows(points, labels, kernel="polynomial", degree=2, coef0=0.0, C=100.0))
    said = capsys.readouterr().out
    assert "NOT the same model" in said and "iteration limit" in said


def test_values_past_single_precision_end_the_script_with_a_sentence():
    outcome = solved_rows([(1e10, 0), (3e10, 0)], [-1, 1], kernel="polynomial", degree=2)
    with pytest.raises(SystemExit, match="too large"):
        run(outcome)


@pytest.mark.parametrize("settings", [{"margin": "squared"}, {"kernel": "formula"}])
def test_there_is_no_script_for_a_model_that_scikit_learn_lacks(settings):
    outcome = solved("moons", **settings)
    assert outcome.solution and sklearn_code(outcome) is None


def test_a_kernel_with_no_scikit_learn_form_is_not_exported_as_linear(monkeypatch):
    monkeypatch.setitem(KERNELS, "rbf", replace(KERNELS["rbf"], sklearn=None))
    assert sklearn_code(solved("moons", kernel="rbf")) is None
