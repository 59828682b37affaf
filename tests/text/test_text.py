"""Notation and markup."""

import re
from decimal import Decimal
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.text import latex
from playground.text.language import Locale, _, writing_for
from playground.text.markup import escaped, plain_html, to_html
from playground.text.numbers import interval, number


class Parsed(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(to_html(markdown))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.text += data


def test_symbols_follow_the_notation_and_values_do_not():
    with writing_for(Locale(notation="alpha")):
        said = _(r"{name}: {λ}, {t}{y}, $\frac{t}{λ}$", name="λ {y}")
    assert said == r"λ {y}: α, yf, $\frac{y}{\alpha}$"


@given(st.text(st.characters(codec="ascii", min_codepoint=33), min_size=1))
def test_a_users_text_stays_text(text):
    parsed = Parsed(escaped(text))
    assert (parsed.tags, parsed.text.strip()) == ({"p"}, text)


@pytest.mark.parametrize(
    "source",
    [
        "<img src=x onerror=y>",
        "![a](http://localhost/b) [c](http://localhost/d) <http://localhost>",
        r"$\text{<img src=x>} \href{http://localhost}{a} \style{background:url(x)}{b}$",
        r"$\unicode{3C}img src=x\unicode{3E} \text{&lt;img src=x&gt;}$",
    ],
)
def test_markup_loads_nothing_and_links_nowhere(source):
    parsed = Parsed(source)
    assert not parsed.tags & {"img", "a"} and not parsed.attributes & {"src", "href", "style"}


def test_cached_formulas_get_their_own_numbers_back():
    for a, b in (("1.25", "3.5"), ("0.125", "98765.5")):
        assert Parsed(rf"{b} $\frac{{{a}}}{{{b}}} + x_{{{a}}}$").text.split() == [b, f"{a}{b}+x{a}"]


def test_a_decimal_that_latex_takes_apart_keeps_its_own_digits():
    assert re.findall(r"\d", re.sub("<[^>]*>", "", to_html(r"$\frac 1.5 2$"))) == list("152")


@given(st.floats(-1e12, 1e12), st.integers(1, 8))
def test_rounding_invents_no_digit(value, digits):
    written = Decimal(number(value, digits).replace("−", "-"))
    last_place = Decimal(1).scaleb(written.as_tuple().exponent)
    assert abs(written - Decimal(value)) <= last_place / 2


def test_a_whole_number_keeps_its_digits():
    assert [number(2744.0), number(-99_999.6), number(2_744_000.0)] == ["2744", "−100000", "2.74e6"]
    assert latex.number(16_807.0) == "16807"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"\mathbf{w} \mathbf x \mathbf{ab1} {\bf y}", "𝐰𝐱𝐚𝐛𝟏𝐲"),
        (r"\mathbb{R} \mathbb{RE} \mathbb 1", "ℝℝ𝔼𝟙"),
        (r"\boldsymbol{\alpha} \boldsymbol{w_1} \bm{\lambda} \boldsymbol\Sigma", "𝜶𝒘𝟏𝝀𝜮"),
        (r"\mathscr{L} \mathcal{HD} \mathfrak{Rg} \mathsf{AT} \textbf{if}", "ℒℋ𝒟ℜ𝔤𝖠𝖳𝐢𝐟"),
        (r"\begin{aligned} a &= b \\ c &= d \end{aligned}", "a=bc=d"),
        (r"\begin{eqnarray*} a &=& b \nonumber \\ c &=& d \end{eqnarray*}", "a=bc=d"),
        (r"\begin{gathered} a \\ b \end{gathered}", "ab"),
        (r"a &= b \\ c &= d", "a=bc=d"),
    ],
)
def test_latex_is_set_without_what_chromium_ignores(source, shown):
    parsed = Parsed(f"${source}$")
    assert parsed.text.strip() == shown and "mathvariant" not in parsed.attributes
    assert ("mtable" in parsed.tags) == ("\\\\" in source)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (r"\norm{w}", r"\norm"),
        (r"\cancel{x}", r"\cancel"),
        (r"\begin{tikzcd} a \end{tikzcd}", "tikzcd"),
        (r"\def\a{b}", r"\def"),
        ("a & b", "&"),
    ],
)
def test_latex_that_cannot_be_set_is_refused_by_name(source, name):
    assert Parsed(f"${source}$").text.strip() == f"{source} ({name} cannot be shown here.)"
    with writing_for(Locale("it")):
        assert f"({name} non" in Parsed(f"${source}$").text


def test_a_short_formula_has_no_place_to_break_and_a_long_one_has():
    assert to_html(r"$\gamma = 0.01$ $0 \le \lambda_i \le C$").count("<math>") == 2
    assert to_html("$" + r",\ ".join(["a = 1.5"] * 9) + "$").count("<math>") == 9
    assert to_html("$" + " + ".join("a" * 30) + "$").count("<math>") == 30
    for written in (to_html, plain_html):
        unbroken = re.findall('nowrap">(.*?)<', written("Try γ = 0.01, so that 0 < ξ < 1 holds"))
        assert unbroken == ["γ = 0.01,", "0 &lt; ξ &lt; 1"]
        assert "nowrap" not in written(" + ".join("a" * 30))


def test_a_formula_does_not_break_where_emphasis_begins_or_ends():
    assert re.findall('nowrap">(.*?)<', to_html("So γ = **2**, and *C* = 1.")) == ["γ = ", " = 1."]


def test_rounding_noise_at_an_end_of_the_interval_of_b_is_written_as_0():
    assert interval(-5.55e-17, 0.5) == "[0, 0.5]"
    assert interval(0.99991, 0.99994) == "[0.99991, 0.99994]"
