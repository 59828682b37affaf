import pytest
from pytest import approx

from playground.scene.edits import Configure
from playground.scene.outcome import solve
from playground.scene.presets import PRESETS
from playground.share.sklearn_code import sklearn_code


def solved(name, **settings):
    return solve(Configure(settings)(PRESETS[name].scene()).problem)


@pytest.mark.parametrize(
    ("name", "settings"),
    [(name, {}) for name in ("by-hand", "off-centre-rings", "moons", "gravity")]
    + [("iris", {"standardize": True, "kernel": "rbf", "rbf_gamma": 0.5})],
)
def test_the_scikit_learn_code_reproduces_the_fit(name, settings):
    outcome, printed = solved(name, **settings), []
    exec(sklearn_code(outcome), {"print": printed.append})
    assert printed[0] == approx(outcome.solution.values, rel=2e-3, abs=2e-3)


def test_there_is_no_code_for_a_model_that_scikit_learn_lacks():
    assert sklearn_code(solved("moons", margin="squared")) is None
