"""The controls for the kernel and the margin. Whatever differs from its default is in sight."""

import math
from collections.abc import Collection
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from playground.errors import InputError
from playground.formula import EXAMPLES, typed_kernel
from playground.scene import descriptions
from playground.scene.kernels import KERNELS
from playground.scene.margins import MARGINS
from playground.scene.model import Settings
from playground.text.language import _
from playground.text.numbers import number
from playground.ui.blocks import (
    Block,
    Choice,
    Field,
    Group,
    Menu,
    Option,
    Player,
    Slider,
    Switch,
    plain,
    prose,
    row,
    setting,
)

Name: TypeAlias = Literal["kernel", "parameters", "margin", "C", "standardize"]

DEFAULTS = Settings()
STEP = 0.05  # of a slider in powers of ten
POWERS = {"C": (-3, 6), "gamma": (-2, 3), "rbf_gamma": (-2, 3)}
SWEEP_MILLISECONDS = 90


def controls(
    settings: Settings, at_rest: Settings, only: Collection[Name] | None, menu: str
) -> list[Block]:
    """`only` is what a lesson's step asks for. `at_rest` decides what shows, so that a slider
    cannot vanish under the hand.
    """
    shown = get_args(Name) if only is None else only
    fields = settings.entry.parameters if "parameters" in shown else ()
    first: list[Block] = [_kernels(settings, everyday=True)] if "kernel" in shown else []
    first += [_parameter(settings, field) for field in fields[:1]]
    if only is None:
        first.append(Menu("more", _("More"), _more(settings) if menu == "more" else None))

    def stands_out(name: str, field: str) -> bool:
        differs = getattr(at_rest, field) != getattr(DEFAULTS, field)
        return name in shown and (only is not None or differs)

    extra = [_parameter(settings, field) for field in fields[1:] if stands_out("parameters", field)]
    extra += [_margins(settings)] if stands_out("margin", "margin") else []
    extra += [_standardize(settings)] if stands_out("standardize", "standardize") else []
    has_C = "C" in shown and settings.rule.has_slack
    # A lesson may hide the margin's controls, but not which margin is in use.
    is_unseen = only is not None and not has_C
    unseen = [descriptions.margin_name(settings)] if is_unseen else []
    unseen += [_("standardised")] if settings.standardize and "standardize" not in shown else []
    equation = plain("; ".join([descriptions.kernel_equation(settings), *unseen]), "equation")
    last: list[Block] = [] if "formula" in fields and not unseen else [equation]
    return [
        Group("row kernel", first),
        Group("row extra", extra if has_C else extra + last),
        Group("row penalty", [_penalty(settings), *last] if has_C else []),
    ]


def _more(settings: Settings) -> list[Block]:
    rest = [_parameter(settings, field) for field in settings.entry.parameters[1:]]
    return [_kernels(settings, everyday=False), _margins(settings), *rest, _standardize(settings)]


def _kernels(settings: Settings, everyday: bool) -> Choice:
    options = [
        Option(name, _(entry.title))
        for name, entry in KERNELS.items()
        if entry.is_everyday == everyday or (everyday and name == settings.kernel)
    ]
    label = _("Kernel") if everyday else _("Other kernels")
    return Choice(label, setting("kernel"), settings.kernel, options, shows_label=not everyday)


def _margins(settings: Settings) -> Choice:
    options = [Option(name, _(margin.title)) for name, margin in MARGINS.items()]
    return Choice(_("Margin"), setting("margin"), settings.margin, options, shows_label=True)


def _standardize(settings: Settings) -> Switch:
    return Switch(_("Standardise"), setting("standardize"), settings.standardize)


def _penalty(settings: Settings) -> Group:
    return _log_slider("C", "C", settings.C, ends=(_("wide"), _("strict")))


def _parameter(settings: Settings, field: str) -> Block:
    value = getattr(settings, field)
    if field == "degree":
        options = [Option(d, str(d)) for d in sorted({*range(1, 7), value})]
        return Choice(_("degree"), setting(field), value, options, "select", shows_label=True)
    if field == "formula":
        return _formula(value)
    if field == "coef0":
        slider = Slider("c", setting(field), value, 0, 10, 0.1)
        return Group("row parameter", [slider, _typed("c", field, value)])
    return _log_slider("γ", field, value)


def _log_slider(label: str, field: str, value: float, **more: Any) -> Group:
    low, high = POWERS[field]
    start = round(math.log10(value) / STEP) + 1
    steps = range(
        start if low < start * STEP < high - 0.5 else round(low / STEP), round(high / STEP) + 1
    )
    sweep = [float(f"{10 ** (k * STEP):.2g}") for k in steps]
    names = (_("Sweep {name}", name=label), _("Stop the sweep"))
    return Group(
        "row parameter",
        [
            Slider(label, setting(field), value, low, high, STEP, log=True, **more),
            _typed(label, field, value),
            Player(*names, setting(field), sweep, SWEEP_MILLISECONDS),
        ],
    )


def _typed(label: str, field: str, value: float) -> Field:
    name = _("{name}, typed", name=label)
    written = np.format_float_scientific(value, trim="-", exp_digits=1).replace("+", "")
    text = written if value >= 1e5 else number(value, 15)
    return Field(name, setting(field), text, is_number=True, shows_label=False)


def _formula(text: str) -> Group:
    examples = [Option(formula, _(title)) for title, formula in EXAMPLES.items()]
    fault, shown = "", []
    try:
        shown = [prose(f"${typed_kernel(text).as_typed}$", "understood")]
    except InputError as error:
        fault = str(error)
    box = Field(
        _("Formula"), setting("formula"), text, shows_label=False, fault=fault, style="wide"
    )
    choice = Choice(_("Examples"), setting("formula"), text, examples, "select")
    return Group("formula", [row(box, choice), *shown])
