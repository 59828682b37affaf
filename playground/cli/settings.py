"""The flags that choose the kernel and the margin."""

import argparse
import math
import re
from typing import Any

from playground.scene.record import changed
from playground.scene.settings import Settings
from playground.scene.specs.kernels import KERNELS, PARAMETERS
from playground.tables.printed.points import NUMBER

NUMERIC = [parameter for parameter in PARAMETERS.values() if parameter.scale != "text"]
CLASS_WEIGHT = "--class-weight"


def add_settings_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    kernels = [name for name, spec in KERNELS.items() if {*spec.parameters} <= {*NUMERIC}]
    add("--kernel", choices=kernels, help="default: linear")
    for name, parameter in {parameter.name: parameter for parameter in NUMERIC}.items():
        kind = int if parameter.scale == "whole" else float
        add(f"--{name.replace('_', '-')}", type=kind, help=f"default: {parameter.default:g}")
    add("-C", type=float, help="default: 1; inf is the hard margin")
    add("--loss", choices=("hinge", "squared"), help="default: hinge")
    add(
        CLASS_WEIGHT,
        type=_weighting,
        metavar="balanced | NEGATIVE POSITIVE",
        help="a factor on C for each class; default: 1 1",
    )
    add("--standardize", action="store_true", default=None, help="to mean 0 and deviation 1")


def with_weights_joined(arguments: list[str]) -> list[str]:
    """Two class weights become one argument. A flag with one value or two would swallow a FILE."""
    joined: list[str] = []
    for argument in arguments:
        is_second = joined[-2:-1] == [CLASS_WEIGHT] and re.fullmatch(NUMBER, joined[-1])
        if is_second and re.fullmatch(NUMBER, argument):
            joined[-1] += f" {argument}"
        else:
            joined.append(argument)
    return joined


def _weighting(text: str) -> dict[str, Any]:
    """The fields of `Settings` for a value of --class-weight."""
    if text == "balanced":
        return {"weighting": "balanced"}
    if not re.fullmatch(f"{NUMBER} {NUMBER}", text):
        raise argparse.ArgumentTypeError("give balanced, or a number for each class, such as 1 10")
    return {"weighting": "ratio", "class_weights": [float(weight) for weight in text.split()]}


def overridden(settings: Settings, flags: argparse.Namespace) -> Settings:
    """The settings with the flags applied. A flag that two kernels share sets the chosen one's."""
    changes = {"kernel": flags.kernel, "standardize": flags.standardize}
    changes |= flags.class_weight or {}
    own = KERNELS[flags.kernel or settings.kernel].parameters
    by_flag = {p.name: p for p in (*reversed(NUMERIC), *own) if p in NUMERIC}
    changes |= {parameter.field: getattr(flags, name) for name, parameter in by_flag.items()}
    if math.inf == flags.C or (settings.margin == "hard" and flags.C is None and not flags.loss):
        changes["margin"] = "hard"
    else:
        squared = (flags.loss or settings.loss) == "squared"
        changes |= {"C": flags.C, "margin": "squared" if squared else "soft"}
    return changed(settings, {name: value for name, value in changes.items() if value is not None})
