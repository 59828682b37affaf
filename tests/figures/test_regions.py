"""Every tint and every curve agrees with y(x), to within two pixels."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.spatial import cKDTree

from playground.analysis.contours import sampler
from playground.figures.regions import regions
from playground.scene.outcome import solve
from playground.scene.presets.catalogue import PRESETS
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.specs.kernels import KERNELS
from playground.scene.view import Window
from tests.support.picture import Audit, along, examine, is_inside
from tests.support.picture_scenes import FORMULAS, POLE, WITH_POLE, random_scene

PAIR = ((-1.0, -0.5), (1.0, 1.0)), (-1, 1)
XOR = ((1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0)), (1, 1, -1, -1)
NARROW = Settings("rbf", rbf_gamma=100)
# Written so that it is not recognised as an RBF, and is drawn as any formula would be.
TYPED_NARROW = Settings("formula", formula="exp(-100 * (x1 - z1)^2) * exp(-100 * abs(x2 - z2)^2)")
SLIDER_ENDS = [
    *((kernel, {"C": C, "margin": "soft"}) for kernel in KERNELS for C in (1e-3, 1e6)),
    *(("rbf", {"rbf_gamma": gamma}) for gamma in (0.01, 1000)),
    *(("polynomial", {"gamma": gamma}) for gamma in (0.01, 1000)),
    *(("polynomial", {"degree": d, "coef0": c}) for d in (1, 6) for c in (0, 10)),
    *(("formula", {"formula": formula}) for formula in FORMULAS),
]


def faults(outcome, window, **options):
    audit = Audit(outcome, window, np.random.default_rng(0), **options)
    assert not audit.drawn.is_rough
    return audit.faults()


def contains(outline, *points):
    return is_inside(outline, np.array(points, float)).tolist()


@pytest.mark.parametrize("seed", range(len(SLIDER_ENDS)))
def test_the_picture_is_true_on_seeded_scenes(seed):
    (kernel, chosen), rng = SLIDER_ENDS[seed], np.random.default_rng(seed)
    results = [
        examine(*random_scene(rng, kernel, most_points=24, **chosen), rng, samples=80)
        for _ in range(5)
    ]
    assert [found for _, found in results if found] == []
    assert ("checked", []) in results


@pytest.mark.parametrize("pixels", [150, 600, 1200])
@pytest.mark.parametrize("name", ["rings", "spirals", "gravity", "iris"])
def test_the_presets_are_true_at_any_size_and_have_short_outlines(name, pixels):
    scene = PRESETS[name].scene()
    outcome = solve(scene.problem)
    assert faults(outcome, scene.view.window, pixels=pixels, samples=80) == []
    assert len(regions(outcome, scene.view.window, pixels).boundary) < 400


@pytest.mark.parametrize("half", [1e-3, 3.2, 5e4])
def test_what_is_sent_is_within_a_twentieth_of_a_pixel_of_what_was_checked(half):
    outcome = solve(PRESETS["by-hand"].scene().problem)
    window = Window(0.25, 0.25, half, 2 * half)  # on the boundary
    exact = regions(outcome, window)
    sent = exact.rounded(window)
    assert len(exact.boundary)
    for part in (lambda drawn: drawn.boundary, lambda drawn: drawn.sides[1]):
        assert np.abs(part(sent) - part(exact)).max() <= 2 * half / 600 / 20


def test_the_oracle_notices_each_part_that_is_moved_or_left_out():
    problem = Problem(((-0.3, 0.0), (0.3, 0.1)), (-1, 1), Settings("rbf", rbf_gamma=2, C=10))
    outcome, window = solve(problem), Window()
    drawn, three_pixels = regions(outcome, window), np.array([0.03, 0])
    assert faults(outcome, window) == []
    for spoil in (lambda part: part + three_pixels, lambda part: part[:0]):
        for name in ("undecided", "boundary", "margins"):
            spoilt = replace(drawn, **{name: spoil(getattr(drawn, name))})
            assert faults(outcome, window, drawn=spoilt, samples=80)
        for name in ("sides", "beyond"):
            parts = getattr(drawn, name)
            spoilt = replace(drawn, **{name: parts | {1: spoil(parts[1])}})
            assert faults(outcome, window, drawn=spoilt, samples=80)


@pytest.mark.parametrize("settings", [NARROW, TYPED_NARROW])
def test_far_from_two_narrow_bumps_the_sign_is_undecided(settings):
    outcome = solve(Problem(*PAIR, settings))
    drawn = regions(outcome, Window())
    assert len(drawn.boundary) == 0
    assert contains(drawn.undecided, (0, 0.25), (-2, 2), *PAIR[0]) == [True, True, False, False]
    for point, label in zip(*PAIR, strict=True):
        radii = np.hypot(*(drawn.sides[label] - point).T)
        assert radii == approx(np.sqrt(np.log(1e6) / 100), abs=0.02)  # exp(−100r²) = 1e-6


@pytest.mark.parametrize(("gamma", "half"), [(50, 3), (1000, 3), (1, 30), (1, 3000)])
def test_eight_balanced_points_give_no_lattice(gamma, half):
    points = tuple((x, y) for x in (-1.5, -0.5, 0.5, 1.5) for y in (-1.0, 1.0))
    outcome = solve(Problem(points, (1, -1, -1, 1) * 2, Settings("rbf", rbf_gamma=gamma)))
    window = Window(0, 0, half, half)
    assert faults(outcome, window) == []
    assert contains(regions(outcome, window).undecided, (0.9 * half, 0.7 * half)) == [True]


@pytest.mark.parametrize("name", PRESETS)
def test_an_ordinary_boundary_has_no_undecided_area(name):
    scene = PRESETS[name].scene()
    assert len(regions(solve(scene.problem), scene.view.window).undecided) == 0


def test_where_b_is_one_the_margin_does_not_wander_through_the_far_field():
    points = ((0.0, 0.0), (2.0, 0.0), (-2.0, 0.0), (0.0, 2.0), (0.0, -2.0))
    outcome = solve(Problem(points, (-1, 1, 1, 1, 1), Settings("rbf", rbf_gamma=30, C=1e-7)))
    drawn = regions(outcome, Window())
    assert outcome.solution.bias == approx(1)
    assert len(drawn.margins) == 0
    assert contains(drawn.beyond[1], (2.5, 2.5), (-1, 1)) == [True, True]


@pytest.mark.parametrize("half", [30, 3, 0.01, 1e-5, 1e-8])
@pytest.mark.parametrize("name", ["by-hand", "rings", "moons", "gravity"])
def test_margins_pass_through_their_support_vectors_at_any_zoom(name, half):
    outcome = solve(PRESETS[name].scene().problem)
    for x, y in outcome.placed[np.array(outcome.solution.categories) == "on_margin"][:3]:
        margins = regions(outcome, Window(x + 0.37 * half, y - 0.21 * half, half, half)).margins
        assert cKDTree(along(margins, half / 600)).query((x, y))[0] <= 2 * half / 300


def test_a_strip_thinner_than_a_pixel_is_drawn_from_end_to_end():
    points = ((0.0, 0.0), (1.0, 0.6), (-1.0, -0.6))
    outcome = solve(Problem(points, (-1, 1, 1), Settings("polynomial", C=100)))
    drawn = along(regions(outcome, Window(0, 0, 3000, 3000)).boundary, 5)
    middle = np.linspace(-2900, 2900, 500)[:, None] * (-0.6, 1)
    assert cKDTree(drawn).query(middle)[0].max() <= 2 * 10


def test_no_curve_is_drawn_along_a_pole():
    points = ((-1.0, 0.0), (-0.5, 1.0), (1.0, 0.0), (0.7, 1.0))
    outcome = solve(Problem(points, (-1, -1, 1, 1), Settings("formula", formula=WITH_POLE, C=10)))
    drawn = regions(outcome, Window())
    assert contains(drawn.sides[1], (POLE - 0.03, 0), (POLE + 0.03, 0)) == [False, True]
    assert not (np.abs(np.vstack((drawn.boundary, drawn.margins))[:, 0] - POLE) < 0.1).any()


def test_with_w_zero_there_is_one_tint_or_none_and_no_curve():
    balanced = regions(solve(Problem(*XOR)), Window())
    lopsided = regions(solve(Problem((*XOR[0], (0.0, 0.0)), (*XOR[1], 1))), Window())
    assert contains(balanced.undecided, (2, 1)) == contains(lopsided.sides[1], (2, 1)) == [True]
    assert not any(map(len, (*balanced.sides.values(), lopsided.sides[-1], lopsided.undecided)))
    assert not any(len(drawn.boundary) + len(drawn.margins) for drawn in (balanced, lopsided))


def test_nothing_is_drawn_outside_the_log_kernels_domain():
    outcome = solve(PRESETS["gravity"].scene().problem)
    drawn = regions(outcome, Window())
    assert np.vstack(list(drawn.sides.values())).min(axis=0) == approx([0, 0], abs=1e-4)
    assert not any(map(len, regions(outcome, Window(x=-4)).sides.values()))


def test_without_a_solution_nothing_is_drawn():
    drawn = regions(solve(Problem(*XOR, Settings(margin="hard"))), Window())
    assert not any(map(len, (*drawn.sides.values(), drawn.undecided, drawn.boundary)))


def test_a_picture_that_cannot_be_resolved_says_so(monkeypatch):
    waves = solve(Problem(*PAIR, Settings("formula", formula="cos(2 * (x1 - z1))")))
    assert regions(waves, Window(0, 0, 1e4, 1e4)).is_rough
    assert not regions(waves, Window()).is_rough
    monkeypatch.setattr(sampler, "MAX_TERMS", 3_000)
    assert regions(solve(Problem(*PAIR, TYPED_NARROW)), Window()).is_rough


@pytest.mark.parametrize("half", [1e-100, 1e102])
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_furthest_zooms_give_finite_outlines(kernel, half):
    problem = Problem(((1.0, 2.0), (2.0, 0.5), (3.0, 3.0)), (1, -1, 1), Settings(kernel, degree=6))
    drawn = regions(solve(problem), Window(0, 0, half, half))
    outlines = np.vstack((*drawn.sides.values(), *drawn.beyond.values(), drawn.undecided))
    assert len(outlines) and np.isfinite(outlines).all()
