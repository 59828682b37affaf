import html
import pickle
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from playground import RBF, InputError, Linear, Polynomial, fit
from playground.formula import EXAMPLES, FormulaError, as_understood, typed_equation, typed_kernel
from playground.formula.kernels import FeatureMap, Formula, TypedKernel
from playground.maths.mercer import judge
from playground.text.language import Locale, writing_for

X = np.random.default_rng(0).uniform(-2, 2, (20, 2))
LABELS = np.sign(X[:, 0] * X[:, 1])


def test_the_examples_get_the_right_verdicts():
    verdicts = {name: judge(typed_kernel(text)(X, X)) for name, text in EXAMPLES.items()}
    assert {name for name, v in verdicts.items() if not v.symmetric} == {"Asymmetric"}
    failing = {name for name, v in verdicts.items() if not v.positive_semidefinite}
    assert failing - {"Asymmetric"} == {"Sigmoid"}


@pytest.mark.parametrize(
    ("text", "built_in"),
    [
        ("exp(-‖x - z‖^2)", RBF(1)),
        ("φ(x) = (1, √2x1, √2x2, x1², √2x1x2, x2²)", Polynomial(2, 1, 1)),
    ],
)
def test_a_typed_kernel_trains_the_same_svm_as_the_built_in_one(text, built_in):
    typed, expected = (fit(X, LABELS, kernel, C=10) for kernel in (typed_kernel(text), built_in))
    assert typed.multipliers == approx(expected.multipliers)
    assert typed.bias == approx(expected.bias)


def test_a_large_matrix_is_filled_block_by_block():
    x = np.random.default_rng(1).normal(size=(301, 2))
    assert np.allclose(typed_kernel("exp(-‖x - z‖²)")(x, x[:200]), RBF(1)(x, x[:200]))
    assert typed_kernel("1")(x, x[:0]).shape == (301, 0)


@pytest.mark.parametrize("text", ["tanh(x·z)", "φ(x) = (x1, √2 x1²)"])
def test_equal_text_gives_equal_kernels(text):
    kernel = typed_kernel(text)
    typed_kernel.cache_clear()
    assert len({kernel, typed_kernel(text), pickle.loads(pickle.dumps(kernel))}) == 1


@pytest.mark.parametrize(
    ("text", "built_in"),
    [
        ("x·z", Linear()),
        ("x1 y1 + y2 x2", Linear()),
        ("(‖x + z‖² - ‖x - z‖²)/4", Linear()),
        ("2 x·z + 3", Polynomial(1, 2, 3)),
        ("(1 + xᵀz)^2", Polynomial(2, 1, 1)),
        ("x1²z1² + 2x1x2z1z2 + x2²z2²", Polynomial(2)),
        ("0.001 (x·z + 20)^3", Polynomial(3, 0.1, 2)),
        ("(-x·z - 1)^2", Polynomial(2, 1, 1)),
        ("((0.1 x·z + 1)^2)^50", Polynomial(100, 0.1, 1)),
        ("exp(-‖x - z‖²/(2σ²)), σ = 0.5", RBF(2)),
        ("e^(-(‖x - z‖/2)^2)", RBF(0.25)),
        ("exp(-(x1 - z1)² - (x2 - z2)²)", RBF(1)),
        *(
            (text, None)
            for text in ("-x·z", "(x·z - 1)^2", "(x·z)^2 + 1", "x1 z1", "1", "x·z + z1")
        ),
        *((text, None) for text in ("(x·z)^2.5", "(x·z)^-2", "(x·z)^0", "((x·z)^2)^100", "|x·z|")),
        *((text, None) for text in ("exp(‖x-z‖²)", "exp(-‖x-z‖)", "exp(-‖x+z‖²)", "exp(0 x·z)")),
        *((text, None) for text in ("2exp(-‖x-z‖²)", "x·z + 1e-30 x1 z1", "(x1 + z1 + z2 + 1)^99")),
    ],
)
def test_a_built_in_kernel_is_recognised_and_a_near_miss_is_not(text, built_in):
    kernel = typed_kernel(text)
    assert kernel == built_in if built_in else isinstance(kernel, TypedKernel)


@pytest.mark.parametrize(
    ("text", "features", "gram"),
    [
        ("(1 + xz)²", r"1,\ \sqrt{2}\,x_1,\ x_1^{2}", (1 + np.outer(X[:, 0], X[:, 0])) ** 2),
        ("xᵀMz, M = [4 -2; -2 2]", r"2\,\left(x_1 - \frac{1}{2}\,x_2\right),\ x_2", None),
        ("xᵀMz, M = [1 1; 1 1]", "x_1 + x_2", np.outer(X.sum(axis=1), X.sum(axis=1))),
        ("x·z + 3 (x·z)²", r"x_1,\ x_2,\ \sqrt{3}\,x_1^{2},", X @ X.T + 3 * (X @ X.T) ** 2),
    ],
)
def test_a_polynomial_kernel_gets_its_features(text, features, gram):
    kernel = typed_kernel(text)
    assert isinstance(kernel, FeatureMap) and features in kernel.as_typed
    assert kernel(X, X) == approx(X @ [[4, -2], [-2, 2]] @ X.T if gram is None else gram)
    assert all(feature.exactly for feature in kernel.written())


@pytest.mark.parametrize("matrix", ["[1 2; 2 1]", "[1 1; 0 1]", "[0 1; 1 0]", "[-1 0; 0 1]"])
def test_a_matrix_that_is_not_positive_semidefinite_gives_no_kernel(matrix):
    kernel = typed_kernel(f"xᵀMz, M = {matrix}")
    assert isinstance(kernel, Formula)
    with pytest.raises(InputError, match="not a kernel"):
        fit(X, LABELS, kernel)


@pytest.mark.parametrize("text", ["φ(x) = (1, √2 x, x²)", "(1, √2x, x^2)ᵀ", "(1 + xz)²"])
def test_x_is_a_number_on_a_line_and_only_there(text):
    # The exam question whose answer is w = (0, 0, −2) and b = 1.
    points, labels = [(0, 0), (-1, 0), (1, 0)], [1, -1, -1]
    solution = fit(points, labels, typed_kernel(text), C=np.inf)
    assert [*solution.weights, solution.bias] == approx([0, 0, -2, 1])
    with pytest.raises(InputError, match="only on 1-D data"):
        fit([*points, (0, 1)], [*labels, 1], typed_kernel(text))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("exp(−‖x − x′‖²/2σ²), σ² = 2", r"{2\,\sigma^{2}}\right),\ \ \sigma^{2} = 2$"),
        ("exp(−‖x − x′‖²/2σ²), σ² = 2", "RBF with γ = 0.25"),
        ("exp(−‖x − x′‖²/2σ²)", r"\sigma = 1$"),
        ("exp(−‖x − x′‖²/2σ²)", "σ is taken to be 1"),
        ("exp(-γ‖x - z‖²), γ = 10^-1", r"\gamma = 10^{-1}$"),
        ("(x·z)² (6.12)", "(6.12) is taken for an equation number"),
        ("(x, x^2)", "x is read as a number"),
        ("x'*M*z, M = [2 1; 0 3]", r"x^{\top} M\,z,\ \ M = \begin{pmatrix} 2 & 1 \\ 0 & 3"),
    ],
)
def test_the_page_says_how_a_formula_was_read(text, said):
    assert said in html.unescape(as_understood(text))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("k(u, v) = (1 + u'*v)**2", r"(1 + x \cdot z)^{2}"),
        ("np.exp(-0.5*norm(x-y)**2)", r"\exp(-0.5\,\lVert x - z \rVert^{2})"),
        ("e^-|x1-z1|/2", r"\frac{e^{-\lvert x_1 - z_1 \rvert}}{2}"),
        ("((x1)) - (z1 - 2*3)", r"x_1 - (z_1 - 2 \times 3)"),
        ("log(x·z)^2 * 2.5e-3", r"(\ln(x \cdot z))^{2} \times 2.5 \times 10^{-3}"),
    ],
)
def test_a_formula_is_shown_as_it_was_understood(text, shown):
    assert typed_equation(text) == r"{\kappa}(x, z) = " + shown
    with writing_for(Locale(notation="alpha")):
        assert typed_equation(text) == "{K}(x, z) = " + shown


@pytest.mark.parametrize(
    "text",
    [
        "φ(x) = (x1, x2, x1^2 + x2^2)",
        "phi(x) = [x₁; x₂; x₁² + x₂²]ᵀ",
        "Φ(x, y) = (x, y, x² + y²)",
        "ϕ([x1, x2]) = <x1, x2, x1 x1 + x2 x2>",
        "(x1, x2) ↦ (x1, x2, x1^2 + x2^2)",
        "φ: x -> (x, ‖x‖²)",
        r"\varphi(\mathbf{x}) = \begin{pmatrix} x_1 \\ x_2 \\ x^\top x \end{pmatrix}",
        "phi = lambda p: np.array([p[0], p[1], p @ p])",
        "@(x) [x(1), x(2), sum(x.^2)]'",
    ],
)
def test_a_feature_map_means_what_it_says(text):
    kernel, bowl = typed_kernel(text), np.column_stack((X, (X**2).sum(axis=1)))
    assert kernel.features(X) == approx(bowl)
    assert kernel(X, X[:3]) == approx(bowl @ bowl[:3].T)
    assert kernel.feature_count(2) == 3
    assert kernel.as_typed.startswith(r"\varphi(x) = (x_1,\ x_2,\ ")


@pytest.mark.parametrize(
    ("text", "name", "radicand", "exactly"),
    [
        ("x1^2", "x_1^{2}", 1, Fraction(1, 9)),
        ("√2 x1 x2", "x_1 x_2", 2, Fraction(2, 3)),
        ("x2/2^0.5", "x_2", Fraction(1, 2), 2),
        ("(√3 x2)^2", "x_2^{2}", 9, 4),
        ("sqrt(2)", "", 2, 1),
        ("0.1x1 - x2", r"(0.1\,x_1 - x_2)", 1, Fraction(-59, 30)),
        ("√2 x1 + √2 x2", "(x_1 + x_2)", 2, Fraction(7, 3)),
        ("-(x1 - 1)^2", "(-(x_1 - 1)^{2})", 1, Fraction(-4, 9)),
        ("‖x‖²", r"\lVert x \rVert^{2}", 1, Fraction(37, 9)),
        ("‖x‖", r"\lVert x \rVert", 1, None),
        ("√x1", r"\sqrt{x_1}", 1, None),
        ("π x1", r"\pi\,x_1", 1, None),
        ("√2 x1 + x2", r"(\sqrt{2}\,x_1 + x_2)", 1, None),
    ],
)
def test_a_polynomial_feature_is_exact(text, name, radicand, exactly):
    (feature,) = typed_kernel(f"φ(x) = ({text})").written()
    point = np.array([[Fraction(1, 3), Fraction(2)]])
    assert (feature.name, feature.radicand) == (name, radicand)
    assert (feature.exactly and feature.exactly(point)[0]) == exactly


def test_features_keep_the_precision_of_their_points():
    one = np.longdouble(1)
    features = typed_kernel("φ(x) = (0.1 x1, √2 x2, π)").features(np.array([[one, one]]))
    assert list(features[0]) == [one / 10, np.sqrt(2 * one), 4 * np.arctan(one)]


def test_a_feature_map_knows_where_it_is_undefined():
    points = np.array([[1.0, 1], [-1, 1], [1, 0]])
    assert list(typed_kernel("φ(x) = (√x1, 1/x2)").outside(points)) == [False, True, True]


def test_points_on_a_line_are_separated_on_a_parabola():
    points, labels = [(-2, 0), (-1, 0), (1, 0), (2, 0)], [1, -1, -1, 1]
    solution = fit(points, labels, typed_kernel("φ(x) = (x1, x1^2)"), C=np.inf)
    assert solution.weights == approx([0, 2 / 3])  # the plane x₁² = 5/2, with margins at 1 and 4
    assert solution.bias == approx(-5 / 3)


def test_the_manual_is_right_about_what_is_taken_and_what_is_refused():
    manual = (Path(__file__).parents[2] / "docs" / "kernels.md").read_text("utf-8")
    sections = dict(re.findall(r"^## (.+)\n((?:(?!## ).*\n)*)", manual, re.MULTILINE))

    def cells(section, column):
        rows = re.findall(r"^\| (.*) \|$", sections[section].replace(r"\|", "∣"), re.MULTILINE)
        found = [t for row in rows for t in re.findall("`(.+?)`", row.split(" | ")[column])]
        assert found
        return found

    for text in cells("A kernel", 1) + cells("A feature map", 1) + cells("What is refused", 2):
        assert np.isfinite(typed_kernel(text)(abs(X), abs(X))).all()
    for text in cells("Points on a line", 1):
        typed_kernel(text).check_points(X * (1, 0))
    for text in cells("What is refused", 0) + cells("Points on a line", 1):
        with pytest.raises(FormulaError):
            typed_kernel(text).check_points(X)
