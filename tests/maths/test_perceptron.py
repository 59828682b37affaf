"""The perceptron's corrections, against the textbook's loop."""

import numpy as np
import pytest
from pytest import approx

from playground import RBF, Linear
from playground.maths import perceptron
from playground.scene.presets import PRESETS

X, T = PRESETS["overlapping"].scene(30).problem.arrays()


@pytest.mark.parametrize("kernel", [Linear(), RBF(3)])
def test_the_perceptron_follows_the_textbook_loop(kernel):
    alphas, bias, mistakes, gram, clean, i = np.zeros(30), 0, [], kernel(X, X), 0, 0
    while clean < 30 and len(mistakes) < perceptron.MAX_CORRECTIONS:
        clean += 1
        if T[i] * ((alphas * T) @ gram[:, i] + bias) <= 0:
            alphas[i], bias, clean = alphas[i] + 1, bias + T[i], 0
            mistakes.append(i)
        i = (i + 1) % 30
    run = perceptron.train(X, T, kernel)
    assert (run.mistakes.tolist(), run.converged) == (mistakes, isinstance(kernel, RBF))
    assert run.function(len(mistakes))(X) == approx((alphas * T) @ gram + bias)
