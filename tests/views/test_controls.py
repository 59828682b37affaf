"""Few controls show at first, and nothing acts unseen."""

import pytest

from playground.scene.settings import Settings
from playground.views.controls import controls, unusual
from tests.support.tab import blocks_in, text_of


def fields(settings, only=None, menu=""):
    blocks = blocks_in(controls(settings, unusual(settings), only, menu))
    return {block.binding.field for block in blocks if hasattr(block, "binding")}


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        (Settings(), "C"),
        (Settings("polynomial"), "C degree"),
        (Settings("polynomial", coef0=1), "C degree coef0"),
        (Settings("rbf", coef0=1, standardize=True), "C rbf_gamma standardize"),
        (Settings(margin="hard"), "C"),
        (Settings(margin="squared"), "C margin"),
        (Settings(weighting="ratio"), "C weighting class_weights.1"),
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
    words = text_of(controls(settings, unusual(settings), (), ""))
    assert "exp(−2 ‖x − z‖²); squared margin, C = 5; standardised" in words
