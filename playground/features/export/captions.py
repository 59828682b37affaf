"""The lines that name an exported picture's kernel, margin and C."""

from collections.abc import Iterable, Iterator, Sequence

from playground.scene import descriptions
from playground.scene.edits import Configure
from playground.scene.record import changed
from playground.scene.settings import Settings
from playground.text.language import _
from playground.text.numbers import number
from playground.ui.blocks import Block, Group, Picture


def caption(*shown: Settings) -> list[str]:
    """Describe the settings that a picture shows. A value that varies is given as a range."""
    standardised = [_("standardised")] if shown[0].standardize else []
    return [_kernel(shown), _margin(shown), *standardised]


def compared_settings(blocks: Sequence[Block], own: Settings) -> Iterator[Settings]:
    """The settings that a view sets side by side, which are those that a click on it can adopt."""
    for block in blocks:
        if isinstance(block, Group):
            yield from compared_settings(block.blocks, own)
        elif isinstance(block, Picture):
            commands = (target.command for target in block.targets)
            yield from (changed(own, it.changes) for it in commands if isinstance(it, Configure))


def _kernel(shown: Sequence[Settings]) -> str:
    first = shown[0]
    if any(settings.kernel != first.kernel for settings in shown):
        return _("Several kernels")
    if all(settings.arguments == first.arguments for settings in shown):
        details = descriptions.kernel_equation(first)
    else:
        details = ", ".join(
            f"{parameter.prefix} {_range(getattr(it, parameter.field) for it in shown)}"
            for parameter in first.spec.parameters
        )
    return _("{name} kernel: {equation}", name=_(first.spec.title), equation=details)


def _margin(shown: Sequence[Settings]) -> str:
    """The page's name for the margin and its class weights, with the range in place of one C."""
    first = shown[0]
    one, every = (
        _(first.rule.description, C=C) for C in (_range([first.C]), _range(it.C for it in shown))
    )
    return descriptions.margin_name(first).replace(one, every)


def _range(values: Iterable[float]) -> str:
    """Such as "0.1 … 30", or "1" if the values are equal."""
    ordered = sorted(values)
    return " … ".join(dict.fromkeys(number(end, 6) for end in (ordered[0], ordered[-1])))
