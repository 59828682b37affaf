"""The three margins. They share one dual, and differ in what slack costs."""

from dataclasses import dataclass

from playground.maths.kkt import Loss
from playground.text.language import N_


@dataclass(frozen=True)
class Margin:
    title: str
    description: str  # with {C}
    loss: Loss
    has_slack: bool  # and so a C

    @property
    def is_boxed(self) -> bool:
        """λ ≤ C."""
        return self.has_slack and self.loss == "hinge"

    @property
    def has_ridge(self) -> bool:
        """The dual has K + I/C for K, and λ = Cξ."""
        return self.loss == "squared"


MARGINS = {
    "soft": Margin(N_("Soft"), N_("soft margin, C = {C}"), "hinge", has_slack=True),
    "squared": Margin(N_("Squared"), N_("squared margin, C = {C}"), "squared", has_slack=True),
    "hard": Margin(N_("Hard"), N_("hard margin"), "hinge", has_slack=False),
}
