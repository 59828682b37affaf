"""What is laid over the canvas besides the solution. A new layer is one function in `LAYERS`."""

from collections.abc import Callable

from playground.scene.model import View
from playground.scene.outcome import Outcome
from playground.ui.context import ViewContext
from playground.ui.layer import Layer
from playground.views.canvas import pin, unseen_error
from playground.views.practice import attempt_layer

LAYERS: list[Callable[[Outcome, View, ViewContext], Layer]] = [
    unseen_error.layer,
    pin.layer,
    attempt_layer.layer,
]
