"""The controls for the kernel and the margin. Whatever differs from its default is in sight."""

import math
from collections.abc import Collection
from typing import Literal, TypeAlias, get_args

import numpy as np
from msgspec.structs import asdict, replace

from playground.errors import InputError
from playground.formula import EXAMPLES, as_understood
from playground.scene import descriptions
from playground.scene.edits import SetPenalty
from playground.scene.settings import C_POWERS, Settings
from playground.scene.specs.kernels import KERNELS
from playground.scene.specs.margins import MARGINS
from playground.scene.specs.parameters import Parameter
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
    bind,
    offer,
    plain,
    prose,
    row,
    setting,
)

ControlName: TypeAlias = Literal["kernel", "parameters", "margin", "C", "weights", "standardize"]

DEFAULTS = Settings()
STEP = 0.05  # of a slider in powers of ten
WEIGHT_POWERS = (-2, 2)
SWEEP_MILLISECONDS = 90
ANY_C = bind(SetPenalty, "C")  # which also enters and leaves the hard margin


def unusual(settings: Settings) -> set[str]:
    """The fields that differ from their defaults."""
    return {name for name, value in asdict(settings).items() if value != getattr(DEFAULTS, name)}


def controls(
    settings: Settings,
    in_sight: Collection[str],
    only: Collection[str] | None = None,
    menu: str = "",
) -> list[Block]:
    """The rows of controls above the tabs.

    `in_sight` names the fields that come out from under More. `only` limits the controls to those
    that a lesson's step offers: each is a `ControlName`, or the field of one kernel parameter.
    `menu` is the name of the open menu.
    """
    shown = get_args(ControlName) if only is None else only

    def stands_out(name: ControlName, field: str) -> bool:
        return name in shown and (only is not None or field in in_sight)

    parameters = [p for p in settings.spec.parameters if "parameters" in shown or p.field in shown]
    first: list[Block] = [_kernels(settings, everyday=True)] if "kernel" in shown else []
    first += [_parameter(settings, parameter) for parameter in parameters[:1]]
    if only is None:
        first.append(Menu("more", _("More"), _more(settings) if menu == "more" else None))

    has_slack = settings.rule.has_slack
    can_harden = "margin" in shown
    has_C = "C" in shown and (has_slack or can_harden)
    extra = [_parameter(settings, p) for p in parameters[1:] if only or p.field in in_sight]
    # C's slider shows the hard margin already, and a new row would move it under the pointer.
    if stands_out("margin", "margin") and (only is not None or settings.rule.has_ridge):
        extra.append(_margins(settings))
    extra += _weights(settings) if stands_out("weights", "weighting") else []
    extra += [_standardize(settings)] if stands_out("standardize", "standardize") else []

    # A lesson may hide a control, but not what it is set to.
    is_unseen = not has_C or (settings.class_weight and "weights" not in shown)
    unseen = [descriptions.margin_name(settings)] if is_unseen else []
    unseen += [_("standardised")] if settings.standardize and "standardize" not in shown else []
    equation = plain("; ".join([descriptions.kernel_equation(settings), *unseen]), "equation")
    is_typed = any(parameter.scale == "text" for parameter in parameters)
    last: list[Block] = [] if is_typed and not unseen else [equation]
    sweep: list[Block] = [] if only is None else [_sweep_penalty(settings)]  # else it is under More
    return [
        Group("row kernel", first),
        Group("row extra", extra if has_C else extra + last),
        Group("row penalty", [_penalty(settings, can_harden, sweep), *last] if has_C else []),
    ]


def _more(settings: Settings) -> list[Block]:
    return [
        _kernels(settings, everyday=False),
        _margins(settings),
        *(_parameter(settings, parameter) for parameter in settings.spec.parameters[1:]),
        *(_weights(settings) if settings.rule.has_slack else []),
        _standardize(settings),
        offer(_("Sweep C slowly"), _sweep_penalty(settings)),
    ]


def _kernels(settings: Settings, everyday: bool) -> Choice:
    options = [
        Option(name, _(spec.title))
        for name, spec in KERNELS.items()
        if spec.is_everyday == everyday or (everyday and name == settings.kernel)
    ]
    label = _("Kernel") if everyday else _("Other kernels")
    return Choice(label, setting("kernel"), settings.kernel, options, shows_label=not everyday)


def _margins(settings: Settings) -> Choice:
    options = [Option(name, _(margin.title)) for name, margin in MARGINS.items()]
    return Choice(_("Margin"), setting("margin"), settings.margin, options, shows_label=True)


def _standardize(settings: Settings) -> Switch:
    return Switch(_("Standardise"), setting("standardize"), settings.standardize)


def _weights(settings: Settings) -> list[Block]:
    titles = {"equal": _("Equal"), "balanced": _("Balanced"), "ratio": _("Ratio")}
    options = [Option(name, title) for name, title in titles.items()]
    label, binding = _("Class weights"), setting("weighting")
    choice = Choice(label, binding, settings.weighting, options, shows_label=True)
    if settings.weighting != "ratio":
        return [choice]
    label, weight = _("weight of +1"), settings.class_weights[1]
    slider = Slider(label, setting("class_weights.1"), weight, *WEIGHT_POWERS, STEP, log=True)
    return [choice, Group("row parameter", [slider, _typed(slider)])]


def _penalty_slider(settings: Settings) -> Slider:
    ends = (_("wide"), _("strict"))
    return Slider("C", setting("C"), settings.C, *C_POWERS, STEP, log=True, ends=ends)


def _sweep_penalty(settings: Settings) -> Player:
    return replace(_sweep(_penalty_slider(settings)), binding=ANY_C)


def _penalty(settings: Settings, can_harden: bool, sweep: list[Block]) -> Group:
    """C's slider. With `can_harden` it has one more stop, which is the hard margin."""
    slider = _penalty_slider(settings)
    box = _typed(slider) if settings.rule.has_slack else replace(_typed(slider), value="∞")
    if can_harden:
        high = slider.high + STEP
        # A typed C beyond the slider must not look like the hard margin.
        value = min(settings.C, 10**slider.high) if settings.rule.has_slack else 10**high
        slider = replace(slider, binding=ANY_C, value=value, high=high, ends=(_("wide"), _("hard")))
    return Group("row parameter", [slider, box, *sweep])


def _parameter(settings: Settings, parameter: Parameter) -> Block:
    label, binding = _(parameter.label), setting(parameter.field)
    value, (low, high) = getattr(settings, parameter.field), parameter.span
    if parameter.scale == "text":
        return _formula(value)
    if parameter.scale == "whole":
        options = [Option(k, str(k)) for k in sorted({*range(int(low), int(high) + 1), value})]
        return Choice(label, binding, value, options, "select", shows_label=True)
    if parameter.scale == "linear":
        slider = Slider(label, binding, value, low, high, (high - low) / 100)
        return Group("row parameter", [slider, _typed(slider)])
    slider = Slider(label, binding, value, math.log10(low), math.log10(high), STEP, log=True)
    return Group("row parameter", [slider, _typed(slider), _sweep(slider)])


def _sweep(slider: Slider) -> Player:
    """A button that plays a log slider up to its end, from where it is or else from its start."""
    start = round(math.log10(slider.value) / STEP) + 1
    if not slider.low < start * STEP < slider.high - 0.5:
        start = round(slider.low / STEP)
    values = [float(f"{10 ** (k * STEP):.2g}") for k in range(start, round(slider.high / STEP) + 1)]
    names = (_("Sweep {name}", name=slider.label), _("Stop the sweep"))
    return Player(*names, slider.binding, values, SWEEP_MILLISECONDS)


def _typed(slider: Slider) -> Field:
    """A box in which a slider's value can be typed."""
    name, value = _("{name}, typed", name=slider.label), slider.value
    written = np.format_float_scientific(value, trim="-", exp_digits=1).replace("+", "")
    text = written if value >= 1e5 else number(value, 15)
    return Field(name, slider.binding, text, is_number=True, shows_label=False)


def _formula(text: str) -> Group:
    examples = [Option(formula, _(title)) for title, formula in EXAMPLES.items()]
    fault, shown = "", []
    try:
        shown = [prose(as_understood(text), "understood")]
    except InputError as error:
        fault = str(error)
    box = Field(
        _("Formula"), setting("formula"), text, shows_label=False, fault=fault, style="wide"
    )
    choice = Choice(_("Examples"), setting("formula"), text, examples, "select")
    return Group("formula", [row(box, choice), *shown])
