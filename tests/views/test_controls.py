"""Few controls show at first, and nothing acts unseen."""

import pytest

from playground.scene.model import Settings
from playground.views.controls import controls
from tests.support.tab import blocks_in, text_of


def fields(settings, only=None, menu=""):
    blocks = blocks_in(controls(settings, settings, only, menu))
    return {block.binding.field for block in blocks if hasattr(block, "binding")}


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        (Settings(), "C"),
        (Settings("polynomial"), "C degree"),
        (Settings("polynomial", coef0=1), "C degree coef0"),
        (Settings("rbf", coef0=1, standardize=True), "C rbf_gamma standardize"),
        (Settings(margin="hard"), "margin"),
    ],
)
def test_whatever_differs_from_its_default_comes_out_of_hiding(settings, shown):
    assert fields(settings) == {"kernel", *shown.split()}


def test_more_has_the_rest():
    assert fields(Settings("polynomial"), menu="more") >= {
        "gamma",
        "coef0",
        "margin",
        "standardize",
    }


def test_a_lesson_that_hides_the_controls_still_names_the_settings():
    settings = Settings("rbf", rbf_gamma=2, margin="squared", C=5, standardize=True)
    assert fields(settings, only=()) == set()
    words = text_of(controls(settings, settings, (), ""))
    assert "exp(−2 ‖x − z‖²); squared margin, C = 5; standardised" in words
