"""One number, typed as it is printed."""

import math

import pytest

from playground import InputError
from playground.formula import read_number, read_rbf_gamma


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, 0.5) for text in ("1/2", "½", r"\frac{1}{2}", ".5", "5e-1", " 2^-1 ", "(1/2)")],
        *[(text, 0.1) for text in ("10^-1", "10⁻¹", "10^{-1}", "γ = 10^-1", r"\gamma=0.1")],
        ("−3/4", -0.75),
        ("5×10⁻³", 0.005),
        ("10²³", 1e23),
        ("√2/4", math.sqrt(2) / 4),
        ("π/4", math.pi / 4),
    ],
)
def test_a_number_is_the_double_nearest_to_what_was_typed(text, value):
    assert read_number(text, "γ") == value


@pytest.mark.parametrize(
    "text",
    [
        "",
        "x",
        "σ",
        "1/0",
        "√-1",
        "1,5",
        "10−1",
        "1 1/2",
        "1½",
        "2 (3)",
        "9^9^9",
        "C = 1",
        "I",
        "1" * 999,
    ],
)
def test_anything_else_is_refused_in_one_short_sentence(text):
    with pytest.raises(InputError, match="is not a finite number") as caught:
        read_number(text, "γ")
    assert len(str(caught.value)) < 120


@pytest.mark.parametrize(
    "text", ["σ² = 2", "𝜎² = 2,0", "sigma^2=2", "σ = √2", "2σ² = 4", r"\sigma^{2} = 2"]
)
def test_the_rbfs_gamma_may_be_given_as_sigma(text):
    assert read_rbf_gamma(text) == (0.25, f"{text} gives γ = 1/(2σ²) = 0.25.")


def test_gamma_itself_needs_no_note():
    assert read_rbf_gamma("γ = 10^-1") == read_rbf_gamma("γ = 1/2σ², σ² = 5") == (0.1, "")
    assert read_rbf_gamma("γ = 0,1") == read_rbf_gamma("1/2σ², σ² = 5") == (0.1, "")


@pytest.mark.parametrize("text", ["σ = 0", "σ² = -2", "σ = −1"])
def test_a_sigma_that_is_no_width_is_refused(text):
    with pytest.raises(InputError, match="σ must be greater than 0"):
        read_rbf_gamma(text)
