"""What is laid over the canvas besides the solution. A new layer is one function in `LAYERS`."""

from collections.abc import Callable

from playground.scene.model import View
from playground.scene.outcome import Outcome
from playground.views import attempt, pin, unseen
from playground.views.desk import Desk
from playground.views.layer import Layer

LAYERS: list[Callable[[Outcome, View, Desk], Layer]] = [unseen.layer, pin.layer, attempt.layer]
