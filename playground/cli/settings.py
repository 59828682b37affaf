"""The flags that choose the kernel and the margin."""

import argparse
import math

from playground.scene.model import Settings
from playground.scene.record import changed


def add_settings_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--kernel", choices=("linear", "polynomial", "rbf"), help="default: linear")
    add("--degree", type=int, help="default: 2")
    add("--gamma", type=float, help="default: 1")
    add("--coef0", type=float, help="default: 0")
    add("-C", type=float, help="default: 1; inf is the hard margin")
    add("--loss", choices=("hinge", "squared"), help="default: hinge")
    add("--standardize", action="store_true", default=None, help="to mean 0 and deviation 1")


def overridden(settings: Settings, flags: argparse.Namespace) -> Settings:
    changes = {name: getattr(flags, name) for name in ("kernel", "degree", "coef0", "standardize")}
    is_rbf = (flags.kernel or settings.kernel) == "rbf"
    changes["rbf_gamma" if is_rbf else "gamma"] = flags.gamma
    if math.inf == flags.C or (settings.margin == "hard" and flags.C is None and not flags.loss):
        changes["margin"] = "hard"
    else:
        squared = (flags.loss or settings.loss) == "squared"
        changes |= {"C": flags.C, "margin": "squared" if squared else "soft"}
    return changed(settings, {name: value for name, value in changes.items() if value is not None})
