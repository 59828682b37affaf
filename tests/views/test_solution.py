"""The Solution tab: folded panels, and sections that are revealed one at a time."""

import pytest

from playground.scene.edits import Configure
from playground.scene.outcome import solve
from playground.scene.presets.loading import preset_scene
from playground.ui.blocks import Button, Copy, Group
from playground.views import tabs
from tests.support.tab import blocks_in, text_of

SCENE = preset_scene("by-hand")


def shown(scene=SCENE, tab="Solution", **view):
    return tabs.show(solve(scene.problem), scene.viewed(tab=tab, **view).view)


def sections(blocks):
    return [b for b in blocks_in(blocks) if isinstance(b, Group) and "section" in b.style]


@pytest.mark.parametrize("margin", ["hard", "soft", "squared"])
@pytest.mark.parametrize("panel", ["Problem", "Working", "cvxopt"])
def test_sections_are_revealed_in_order_until_there_is_no_next(panel, margin):
    scene = Configure({"margin": margin})(SCENE).viewed(derivation=True)
    everything = [text_of(section) for section in sections(shown(scene, panel=panel))]
    count = tabs.TABS["Solution"].panels[panel].sections(solve(scene.problem), scene.view)
    assert count == len(everything) > 2
    for k in range(1, count + 1):
        blocks = shown(scene, panel=panel, sections_shown=k)
        assert len(sections(blocks)) == k
        assert text_of(sections(blocks)[-1]).startswith(everything[k - 1])
        following = [b.command.changes for b in blocks_in(blocks) if isinstance(b, Button)]
        assert following == [{"sections_shown": k + 1}] * (k < count)


def test_a_folded_panel_opens_on_what_it_showed():
    assert text_of(shown(panel="Bias")).strip().startswith("Each support vector's e")
    assert "Each support vector's e" in text_of(shown(panel="Numbers"))
    assert text_of(shown(tab="Kernel", panel="Expansion")).strip().startswith("(x·z)² expanded")
    square = Configure({"kernel": "polynomial"})(SCENE)
    assert "(x·z)² expanded" in text_of(shown(square, "Kernel", panel="Features"))


def test_the_call_has_code_to_copy_unless_the_scene_is_large():
    (code,) = (block for block in blocks_in(shown(panel="cvxopt")) if isinstance(block, Copy))
    assert "solvers.qp" in code.text
    assert "up to 300 points" in text_of(shown(preset_scene("separable", 301), panel="cvxopt"))


@pytest.mark.parametrize("panel", ["Numbers", "Working", "cvxopt"])
def test_a_typed_polynomial_kernel_gets_the_same_numbers_as_the_button(panel):
    typed = Configure({"kernel": "formula", "formula": "(xᵀz + 1)²"})(SCENE)
    chosen = Configure({"kernel": "polynomial", "coef0": 1})(SCENE)
    assert text_of(shown(typed, panel=panel)) == text_of(shown(chosen, panel=panel))
