"""What is laid over the canvas besides the solution. A new layer is one function in `LAYERS`."""

from collections.abc import Callable

from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.ui.context import ViewContext
from playground.ui.layer import Layer
from playground.views.canvas import hulls, pin, polynomial_advice, unseen_error
from playground.views.practice import attempt_layer

LAYERS: list[Callable[[Outcome, View, ViewContext], Layer]] = [
    unseen_error.layer,
    polynomial_advice.layer,
    hulls.layer,
    pin.layer,
    attempt_layer.layer,
]
