"""Worked examples from textbooks, and faults that people have met with other solvers."""

import json
import math

import numpy as np
import pytest

from playground import RBF, InputError, Linear, NotSeparableError, Polynomial, SolverLimitError, fit


def kernel_of(settings):
    name, gamma, coef0 = settings["name"], settings["gamma"], settings["coef0"]
    return {
        "linear": Linear,
        "polynomial": lambda: Polynomial(settings["degree"], gamma, coef0),
        "rbf": lambda: RBF(gamma),
        "sigmoid": lambda: lambda x, z: np.tanh(gamma * x @ z.T + coef0),
    }[name]()


def check(case):
    expected = case["expected"]
    problem = (case["points"], case["labels"], kernel_of(case["kernel"]), case["C"] or math.inf)
    error = {"refused": InputError, "not_separable": NotSeparableError}.get(expected.get("outcome"))
    if error:
        with pytest.raises(error):
            fit(*problem)
        return
    try:
        solution = fit(*problem)
    except SolverLimitError as limit:
        assert case.get("may_be_uncertified") and "Standardise" in str(limit)
        return
    assert solution.certified or case.get("may_be_uncertified")
    found = {
        "decision": solution.decision(case["points"]),
        "b": solution.bias,
        "b_interval": solution.bias_interval,
        "dual_objective": solution.dual_objective,
        "lambda": solution.multipliers,
        "support_vectors": np.count_nonzero(solution.multipliers),
        "w": solution.weights,
    }
    tolerance = 1e-6 if solution.certified else solution.certificate.error
    assert (solution.bias_interval is None) == (expected["b_interval"] is None)
    for name, value in found.items():
        if expected.get(name) is not None:
            assert value == pytest.approx(expected[name], rel=tolerance, abs=tolerance), name


@pytest.mark.parametrize("file", ["published.json", "reports.json"])
def test_every_case_gives_its_exact_answer(shared, subtests, file):
    cases = json.loads((shared / "cases" / file).read_text(encoding="utf-8"))
    assert cases
    for case in cases:
        with subtests.test(case["name"]):
            check(case)
