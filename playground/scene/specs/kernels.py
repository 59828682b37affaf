"""The kernels that a scene can name. Each is a class in `maths/kernels.py` and an entry here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from playground.formula import EXAMPLES, typed_kernel
from playground.maths.kernels import RBF, Kernel, Linear, Log, Polynomial
from playground.scene.specs.parameters import Parameter
from playground.text.language import N_
from playground.text.numbers import SUPERSCRIPTS, number


class Sklearn(NamedTuple):
    """How `SVC` trains the same model."""

    arguments: str
    inputs: str = "X"  # what it is given in place of the points X


@dataclass(frozen=True)
class KernelSpec:
    """A kernel as the page offers it. Each function takes the parameters as keywords."""

    title: str
    build: Callable[..., Kernel]
    formula: Callable[..., str]  # the right-hand side of κ(x, z), as plain text
    parameters: tuple[Parameter, ...] = ()  # the first stands beside the kernel's button
    sklearn: Callable[..., Sklearn] | None = None
    is_everyday: bool = False  # on the first screen, and not only under More
    preset: str = ""  # offered when points lie outside the kernel's domain

    @property
    def compared(self) -> Parameter | None:
        """The parameter that Compare varies."""
        return next((parameter for parameter in self.parameters if parameter.compared), None)


def _factor(value: float) -> str:
    return "" if value == 1 else f"{number(value, 6)} "


def _polynomial(degree: int, gamma: float, coef0: float) -> str:
    constant = f" + {number(coef0, 6)}" if coef0 else ""
    return f"({_factor(gamma)}x·z{constant}){str(degree).translate(SUPERSCRIPTS)}"


KERNELS = {
    "linear": KernelSpec(
        N_("Linear"),
        build=Linear,
        formula=lambda: "x·z",
        sklearn=lambda: Sklearn('kernel="linear"'),
        is_everyday=True,
    ),
    "polynomial": KernelSpec(
        N_("Polynomial"),
        build=Polynomial,
        formula=_polynomial,
        parameters=(
            Parameter("degree", N_("degree"), 2, "whole", (1, 6), compared=(2, 3, 6)),
            Parameter("gamma", "γ", 1.0),
            Parameter("coef0", N_("constant c"), 0.0, "linear", (0, 10)),
        ),
        sklearn=lambda degree, gamma, coef0: Sklearn(
            f'kernel="poly", degree={degree}, gamma={gamma!r}, coef0={coef0!r}'
        ),
        is_everyday=True,
    ),
    "rbf": KernelSpec(
        N_("RBF"),
        build=RBF,
        formula=lambda gamma: f"exp(−{_factor(gamma)}‖x − z‖²)",
        parameters=(Parameter("gamma", "γ", 1.0, compared=(0.1, 1.0, 30.0), saved_as="rbf_gamma"),),
        sklearn=lambda gamma: Sklearn(f'kernel="rbf", gamma={gamma!r}'),
        is_everyday=True,
    ),
    "log": KernelSpec(
        N_("Log"),
        build=Log,
        formula=lambda: "ln x₁ ln z₁ + ln x₂ ln z₂",
        sklearn=lambda: Sklearn('kernel="linear"', inputs="np.log(X)"),
        preset="gravity",
    ),
    "formula": KernelSpec(
        N_("Custom"),
        build=lambda formula: typed_kernel(formula),
        formula=lambda formula: formula,
        parameters=(Parameter("formula", N_("Formula"), EXAMPLES["Laplacian"], "text"),),
    ),
}


def _by_field(specs: Iterable[KernelSpec]) -> dict[str, Parameter]:
    """Two kernels may share a field only by sharing its whole `Parameter`."""
    found: dict[str, Parameter] = {}
    for parameter in (parameter for spec in specs for parameter in spec.parameters):
        if found.setdefault(parameter.field, parameter) != parameter:
            raise ValueError(f"Two parameters are saved as {parameter.field}. Set `saved_as`.")
    return found


PARAMETERS = _by_field(KERNELS.values())
