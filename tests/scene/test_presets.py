import hashlib

import pytest
from scipy.stats import ks_2samp
from sklearn.svm import SVC

from playground.scene.outcome import solve
from playground.scene.presets.catalogue import PRESETS, Generated

GENERATED = {name: preset for name, preset in PRESETS.items() if isinstance(preset, Generated)}
RELEASED = "separable overlapping outlier xor rings off-centre-rings moons spirals gravity"


def test_released_presets_keep_their_points():
    scenes = [PRESETS[name].scene(41, 0.3, 7) for name in RELEASED.split()]
    scenes += [PRESETS[name].scene() for name in RELEASED.split()]
    text = repr([(scene.problem.points, scene.problem.labels) for scene in scenes])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "c9c61565c4aa4708"


@pytest.mark.parametrize("preset", GENERATED.values(), ids=GENERATED)
def test_fresh_points_are_other_draws_from_the_same_source(preset):
    fresh, labels = preset.fresh(noise=0.4, seed=3)
    points, same_labels = preset.scene(2_000, 0.4, 3).problem.arrays()
    assert labels.tolist() == same_labels.tolist()
    assert (fresh == points).all(axis=1).mean() < 0.01
    for label in (-1, 1):
        assert ks_2samp(fresh[labels == label], points[labels == label]).pvalue.min() > 1e-3


def test_the_outlier_is_not_among_the_fresh_points():
    points, labels = PRESETS["outlier"].fresh()
    assert (labels * (points @ (0.8, 0.6)) > 0).all()


def test_on_the_noisy_preset_a_large_c_fits_better_and_predicts_worse():
    preset, losses = PRESETS["noisy"], []
    for seed in range(8):
        known, fresh = preset.scene(seed=seed).problem.arrays(), preset.fresh(seed=seed)
        mild, strict = (SVC(C=C, gamma=preset.settings.rbf_gamma).fit(*known) for C in (1, 1000))
        assert strict.score(*known) > mild.score(*known)
        losses.append(mild.score(*fresh) - strict.score(*fresh))
    assert min(losses) > 0 and losses[0] > 0.05 and sum(losses) / 8 > 0.05


def test_the_parabola_has_the_answer_worked_by_hand():
    solution = solve(PRESETS["parabola"].scene().problem).solution
    assert solution.weights == pytest.approx([0, 2 / 3])
    assert solution.bias == pytest.approx(-5 / 3)
    assert solution.multipliers == pytest.approx([0, 1 / 18, 0, 2 / 9, 1 / 6, 0])
