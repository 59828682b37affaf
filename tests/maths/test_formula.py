import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.metrics import pairwise

from playground import RBF, InputError, fit
from playground.formula import EXAMPLES, Formula
from playground.maths.mercer import judge
from scripts.fuzz_inputs import TOKENS

X, Z = np.split(np.random.default_rng(0).uniform(-2, 2, (25, 2)), [20])
LABELS = np.sign(X[:, 0] * X[:, 1])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x·z", X @ Z.T),
        ("x.z + dot(x, z) - 2*x1*z1 - 2*x₂*z₂ + 3", np.full((20, 5), 3)),
        ("(0.5 * x·z + 1)^3", pairwise.polynomial_kernel(X, Z, 3, 0.5, 1)),
        ("exp(−2*‖x − z‖²)", pairwise.rbf_kernel(X, Z, 2)),
        ("e^(-||x-z||^2 / 1e1)", pairwise.rbf_kernel(X, Z, 0.1)),
        ("exp(-|x1 - z1| - abs(x2 - z2))", pairwise.laplacian_kernel(X, Z, 1)),
        ("tanh(x@z - 1)", pairwise.sigmoid_kernel(X, Z, 1, -1)),
    ],
)
def test_a_formula_means_what_it_says(text, expected):
    assert Formula(text)(X, Z) == approx(expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "cannot be read"),
        ("x·z +", "cannot be read"),
        ("x·z" + " + 1" * 200, "longer than 500"),
        ("-" * 300 + "1", "nested"),
        ("(" * 240 + "1" + ")" * 240, "cannot be read"),
        ("(x·z)^1000000", "power"),
        ("9^9^9^9", "overflows"),
        ("exp(exp(exp(9 + x·z)))", "overflows"),
        ("1e999", "too large"),
        ("y·z", "unknown name.*y"),
        ("open(x)", "unknown name.*open"),
        ("__import__('os')", "cannot contain"),
        ("x1.real", "not allowed"),
        ("x * z", "cannot take a vector and a vector"),
        ("x - z", "gives a vector"),
        ("2x1", r"Write \*"),
    ],
)
def test_a_bad_formula_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        fit(X, LABELS, Formula(text))


@settings(max_examples=300)
@given(st.lists(st.sampled_from(TOKENS), max_size=12).map("".join) | st.text(max_size=20))
def test_any_text_is_a_function_or_an_input_error(text):
    try:
        formula = Formula(text)
    except InputError as error:
        assert "formula" in str(error) or "*" in str(error)
    else:
        assert formula(X, Z).shape == (20, 5)


def test_the_examples_get_the_right_verdicts():
    verdicts = {name: judge(Formula(text)(X, X)) for name, text in EXAMPLES.items()}
    assert {name for name, v in verdicts.items() if not v.symmetric} == {"Asymmetric"}
    kernels = {name for name, v in verdicts.items() if v.symmetric and v.positive_semidefinite}
    assert kernels == {"A sum of kernels", "A product of kernels", "Laplacian"}


def test_a_typed_kernel_trains_the_same_svm_as_the_built_in_one():
    typed = fit(X, LABELS, Formula("exp(-‖x - z‖^2)"), C=10)
    assert typed.multipliers == approx(fit(X, LABELS, RBF(1), C=10).multipliers)
