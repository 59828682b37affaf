"""What is wrong or ambiguous gets its cause and its place, which ▸ marks in these tests."""

import pickle
from itertools import pairwise

import numpy as np
import pytest

from playground import InputError, fit
from playground.formula import FormulaError, typed_kernel
from scripts.fuzz_formulas import fuzz


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        (" ", "empty"),
        ("x·z" + " + 1" * 200, "longer than 500"),
        ("x·z +▸", "ends too soon"),
        ("exp(x·z▸", "ends too soon"),
        ("K(x, z) = φ(x)·φ(z) ▸= (x·z)²", "one equation"),
        ("x·z▸)", "cannot be read"),
        ("(x·z▸]", "cannot be read"),
        (r"\mathbf{x} \cdot \mathbf{z} ▸# 2", "cannot contain '#'"),
        ("▸__import__('os')", "cannot contain '_'"),
        (r"▸\sqrt[3]{x·z}", "cannot contain"),
        ("(x·z)^▸1000000", "power .* too large"),
        ("x·z + ▸1e999", "number .* too large"),
        ("(x·z + ▸c)^2", "give c a number"),
        ("(xz + ▸c)^2", "give c a number"),
        (r"\tanh(▸\beta x·z)", "give beta a number"),
        ("xᵀ▸Mz", "if M is a matrix"),
        ("xᵀMz, M = ▸[[1, 2, 3], [4, 5, 6]]", "must be 2×2"),
        ("xᵀMz, M = ▸[2, 1, 1, 2]", "must be 2×2"),
        ("γ x·z, γ = 10▸−1", "lost its superscript"),
        ("xᵀM▸⁻¹z, M = [1 1; 1 1]", "no inverse"),
        ("x·z ▸+ M, M = I", "matrix stands where"),
        ("x·z + c, ▸c = 2c", "defined by itself"),
        ("x·z + c, c = 1, ▸c = 2", "defined twice"),
        ("x·z/σ, ▸σ² = -1", "no finite value"),
        ("x·z/σ, ▸σ³ = 8", "or its square"),
        ("γ x·z, γ = 0▸,5", "decimals with a point"),
        ("(x·z + 1)²▸(6.12)", "equation number or a factor"),
        ("1/2 ▸σ² x·z", "divisor ends"),
        ("1▸½ x·z", "no sign before it"),
        ("▸open(x)", "unknown name, open"),
        ("x·z + x·▸y", "unknown name, y"),
        ("▸φ(x)·φ(z)", "Say what φ is"),
        ("x·z, ▸gamma = 2", "does not use it"),
        ("exp(-norm(x1-▸x2)^2/2)", "second point is not used: x1 and x2 are the coordinates of x"),
        ("(x1'*▸x2 + c)^2", "second point is not used"),
        ("exp(-(▸x1-x2)^2 - (y1-y2)^2)", "coordinates of one point"),
        ("K(▸x) = x·x", "left-hand side"),
        ("x1 z1 + ▸x3 z3", "two coordinates"),
        ("▸x_i z_i", "two coordinates"),
        ("▸x[1] * z[1]", "from 0 or from 1"),
        ("x - z", "gives a vector"),
        ("(x * ▸z + 1)^2", "more than one way"),
        ("(x▸y + 1)^2", "more than one way"),
        ("x·z^▸2", "vector has no power"),
        ("exp(-(x - z)▸²)", "vector has no power"),
        ("▸exp(x - z)", "number is needed"),
        ("(x·z)▸^t", "Only a vector"),
        ("xᵀ(x zᵀ)z", "may be a matrix"),
        ("‖x - z‖▸_3", "subscript"),
        ("▸<x1, z1>", "two vectors"),
        ("▸exp(-0,5 x·z)", "decimals have a point"),
        ("(x·z + 1)▸2", "no sign before it"),
        ("x·z/‖x‖▸‖z‖", "divisor ends"),
        ("1/2▸x1 z1", "divisor ends"),
        ("e^-0.5▸‖x-z‖²", "exponent ends"),
        ("sin 2▸x1 sin z1", "argument ends"),
        ("√x1▸z1", "argument ends"),
        ("log2▸(x·z)", "argument ends"),
        ("▸sum(x1 * z1)", "runs over the coordinates"),
        ("sum(▸norm(x - z))", "one coordinate at a time"),
        ("Σ_i Σ_j ▸Σ_k x_i x_j z_k", "too many sums"),
        ("φ(x) = (x, x^▸2)", r"x1\^2"),
        ("φ(x) = (x1, ▸z1)", "only x"),
        ("φ(x) = [x1 ▸x2]", "commas between"),
        ("φ(x) = (▸0,5 x1, x2)", "decimals with a point"),
        ("φ(x) = x xᵀ", "may be a matrix"),
        ("φ(x) = ▸()", "no features"),
        ("φ(x) = (x, x, x, x, x, ▸1)", "more than 10"),
    ],
)
def test_a_bad_formula_gets_its_cause_and_its_place(marked, cause):
    with pytest.raises(FormulaError, match=cause) as caught:
        fit(np.eye(2), [-1, 1], typed_kernel(marked.replace("▸", "")))
    place = marked.find("▸")
    assert caught.value.position == (None if place < 0 else place)
    assert place < 0 or marked[max(place - 5, 0) : place + 5] in str(caught.value)


@pytest.mark.parametrize(
    "text", ["-" * 490 + "x·z", "z1^" * 160 + "2", "z1" + "/2" * 240, "√" * 490 + "2"]
)
def test_deep_nesting_is_refused_before_python_runs_out_of_stack(text):
    with pytest.raises(FormulaError, match="nested too deeply"):
        typed_kernel(text)


def test_definitions_cannot_multiply_the_work_without_end():
    letters = "abcdfghklorsw"
    chain = ", ".join(f"{a} = {'+'.join(b * 9)}" for a, b in pairwise(letters))
    with pytest.raises(FormulaError, match="too long"):
        typed_kernel(f"a x·z, {chain}, w = 1")


@pytest.mark.parametrize("text", ["9^9^9^9", "exp(exp(exp(9 + x·z)))"])
def test_an_overflow_is_named_when_training(text):
    with pytest.raises(InputError, match="overflows"):
        fit(np.eye(2), [-1, 1], typed_kernel(text))


def test_an_error_keeps_its_place_between_processes():
    assert pickle.loads(pickle.dumps(FormulaError("No.", 3))).position == 3


def test_random_text_is_refused_or_agrees_with_its_latex_and_its_exact_form():
    tally = fuzz(800)
    assert min(tally["Formula"], tally["FeatureMap"], tally["refused"]) > 100
