"""Points that the SVM was not trained on."""

from playground.scene.model import View
from playground.scene.outcome import Outcome
from playground.views.desk import Desk
from playground.views.layer import Layer


def layer(outcome: Outcome, view: View, desk: Desk) -> Layer:
    return Layer()
