"""Notation and markup."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.text.language import Locale, _, writing_for
from playground.text.markup import escaped, to_html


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
