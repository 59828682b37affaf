"""The kernel, the margin and C: everything but the points that a solve depends on."""

import math
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from msgspec import Meta, defstruct
from msgspec.structs import replace

from playground.errors import InputError
from playground.maths.class_weights import ClassWeight
from playground.maths.kernels import Kernel
from playground.maths.kkt import Loss
from playground.scene.field_errors import one_of
from playground.scene.record import Positive, Record
from playground.scene.specs.kernels import KERNELS, PARAMETERS, KernelSpec, Sklearn
from playground.scene.specs.margins import MARGINS, Margin
from playground.text.language import N_, _

C_POWERS = (-3, 6)  # of ten: the ends of C's slider

Weight = Annotated[Positive, Meta(title=N_("A class's weight"))]

if TYPE_CHECKING:

    class KernelSettings(Record, frozen=True):
        kernel: str = "linear"

else:
    # The kernel's name, and then a field for each parameter that `KERNELS` declares.
    _fields = [(field, p.annotation, p.default) for field, p in PARAMETERS.items()]
    KernelSettings = defstruct(
        "KernelSettings", [("kernel", str, "linear"), *_fields], bases=(Record,), frozen=True
    )


class Settings(KernelSettings, frozen=True):
    """It holds every kernel's parameters, so that switching away and back loses nothing."""

    margin: str = "soft"
    C: Positive = 1.0
    standardize: bool = False
    weighting: Literal["equal", "balanced", "ratio"] = "equal"  # of the two classes' C
    class_weights: tuple[Weight, Weight] = (1.0, 1.0)  # of −1 and +1, under "ratio"

    def __post_init__(self) -> None:
        if self.kernel not in KERNELS:
            raise InputError(one_of(_("kernel"), list(KERNELS), self.kernel))
        if self.margin not in MARGINS:
            raise InputError(one_of(_("margin"), list(MARGINS), self.margin))

    @property
    def spec(self) -> KernelSpec:
        return KERNELS[self.kernel]

    @property
    def arguments(self) -> dict[str, Any]:
        """The values of this kernel's parameters, by their keywords."""
        return {p.name: getattr(self, p.field) for p in self.spec.parameters}

    def kernel_function(self) -> Kernel:
        return self.spec.build(**self.arguments)

    def kernel_formula(self) -> str:
        """The right-hand side of κ(x, z), with the current numbers."""
        return self.spec.formula(**self.arguments)

    def as_built_in(self) -> Self:
        """These settings, with the built-in kernel that a typed formula equals, if any."""
        with suppress(InputError):
            kernel = self.kernel_function()
            for name, spec in KERNELS.items():
                if spec.build is type(kernel):
                    values = {p.field: getattr(kernel, p.name) for p in spec.parameters}
                    return replace(self, kernel=name, **values)
        return self

    def sklearn_form(self) -> Sklearn | None:
        """How `SVC` trains this model, if it can."""
        same = self.as_built_in()
        if same.spec.sklearn is None or self.rule.has_ridge:
            return None
        return same.spec.sklearn(**same.arguments)

    @property
    def rule(self) -> Margin:
        return MARGINS[self.margin]

    @property
    def penalty(self) -> float:
        """C as `fit` takes it: infinite under the hard margin."""
        return self.C if self.rule.has_slack else math.inf

    @property
    def loss(self) -> Loss:
        return self.rule.loss

    @property
    def class_weight(self) -> ClassWeight:
        """The weights as `fit` takes them. The hard margin has none."""
        if self.weighting == "equal" or not self.rule.has_slack:
            return None
        negative, positive = self.class_weights
        return "balanced" if self.weighting == "balanced" else {-1: negative, 1: positive}
