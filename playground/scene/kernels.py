"""The kernels that a scene can name. Each is a class in `maths/kernels.py` and an entry here."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from playground.formula import typed_kernel
from playground.maths.kernels import RBF, Kernel, Linear, Log, Polynomial
from playground.text.language import N_
from playground.text.numbers import SUPERSCRIPTS, number

if TYPE_CHECKING:
    from playground.scene.model import Settings


class Sklearn(NamedTuple):
    """How `SVC` trains the same model."""

    arguments: str
    inputs: str = "X"  # what it is given in place of the points X


@dataclass(frozen=True)
class KernelSpec:
    title: str
    build: Callable[[Settings], Kernel]
    formula: Callable[[Settings], str]  # the right-hand side of κ(x, z), as plain text
    sklearn: Callable[[Settings], Sklearn] | None = None
    parameters: tuple[str, ...] = ()  # fields of `Settings`; the first stands beside the kernel
    is_everyday: bool = False  # on the first screen, and not only under More
    preset: str = ""  # offered when points lie outside the kernel's domain


def _factor(value: float) -> str:
    return "" if value == 1 else f"{number(value, 6)} "


def _polynomial(settings: Settings) -> str:
    constant = f" + {number(settings.coef0, 6)}" if settings.coef0 else ""
    power = str(settings.degree).translate(SUPERSCRIPTS)
    return f"({_factor(settings.gamma)}x·z{constant}){power}"


KERNELS = {
    "linear": KernelSpec(
        N_("Linear"),
        build=lambda _: Linear(),
        formula=lambda _: "x·z",
        sklearn=lambda _: Sklearn('kernel="linear"'),
        is_everyday=True,
    ),
    "polynomial": KernelSpec(
        N_("Polynomial"),
        build=lambda s: Polynomial(s.degree, s.gamma, s.coef0),
        formula=_polynomial,
        sklearn=lambda s: Sklearn(
            f'kernel="poly", degree={s.degree}, gamma={s.gamma!r}, coef0={s.coef0!r}'
        ),
        parameters=("degree", "gamma", "coef0"),
        is_everyday=True,
    ),
    "rbf": KernelSpec(
        N_("RBF"),
        build=lambda s: RBF(s.rbf_gamma),
        formula=lambda s: f"exp(−{_factor(s.rbf_gamma)}‖x − z‖²)",
        sklearn=lambda s: Sklearn(f'kernel="rbf", gamma={s.rbf_gamma!r}'),
        parameters=("rbf_gamma",),
        is_everyday=True,
    ),
    "log": KernelSpec(
        N_("Log"),
        build=lambda _: Log(),
        formula=lambda _: "ln x₁ ln z₁ + ln x₂ ln z₂",
        sklearn=lambda _: Sklearn('kernel="linear"', inputs="np.log(X)"),
        preset="gravity",
    ),
    "formula": KernelSpec(
        N_("Custom"),
        build=lambda s: typed_kernel(s.formula),
        formula=lambda s: s.formula,
        parameters=("formula",),
    ),
}
