"""The line under the canvas: a solution's numbers, or why there is none and what to do."""

from collections import Counter

import numpy as np

from playground.maths.solution import Category, Solution
from playground.scene import descriptions, new_points
from playground.scene.edits import Configure, SetView
from playground.scene.outcome import Outcome, State
from playground.scene.preferences import Prefer
from playground.scene.presets.catalogue import PRESETS
from playground.scene.presets.loading import LoadPreset
from playground.scene.view import View
from playground.text import markup
from playground.text.language import _, ngettext
from playground.text.numbers import number
from playground.ui.blocks import Block, Button, Group, Progress, Text, plain, prose
from playground.ui.layer import Layer

WARNINGS = (State.REFUSED, State.NOT_SEPARABLE, State.LIMIT)
STANDARDIZE = Configure({"standardize": True})


def blocks(outcome: Outcome, view: View, layers: list[Layer], is_rough: bool) -> list[Block]:
    """`is_rough` says that the picture has detail too fine to draw."""
    solution, more = outcome.solution, [layer.status for layer in layers if layer.status]
    if outcome.state is State.SOLVING:
        return [Progress(outcome.reason)]
    if solution is None:
        style = "warning" if outcome.state in WARNINGS else ""
        sentence = plain(_sentence(outcome, view), style)
        return [Group("sentence", [sentence, *map(prose, more), *_remedies(outcome)])]
    facts: list[Block] = [_line([*_facts(outcome, solution), *more])]
    if solution.certified:
        opens_table = SetView({"tab": "Multipliers", "panel": "KKT"})
        facts.append(Button(_("KKT conditions hold"), opens_table, icon="tick", style="tick"))
    caveat = descriptions.caveat(solution)
    if is_rough:
        caveat += " " + _("The picture has detail too fine to draw here. Zoom in to see it.")
    advice = [layer.advice for layer in layers if layer.advice]
    if not (caveat := " ".join([*(sentence for sentence, _button in advice), caveat]).strip()):
        return [Group("facts", facts)]
    doubt = plain(caveat, "muted" if solution.certified else "warning")
    remedies = [*(button for _sentence, button in advice), *_remedies(outcome)]
    return [Group("facts", facts), Group("sentence caveat", [doubt, *remedies])]


def _line(facts: list[str]) -> Text:
    """Facts in Markdown, on a line that breaks between them rather than inside one."""
    start = '<span style="display:inline-block">'
    joined = f"\u00a0·</span> {start}".join(map(markup.inline, facts))
    return Text(f"<p>{start}{joined}</span></p>")


def _facts(outcome: Outcome, solution: Solution) -> list[str]:
    counts = Counter(solution.categories)
    support = len(solution.labels) - counts[Category.NOT_SUPPORT]
    return [
        _("Width **{width}**", width=number(solution.margin_width))
        if outcome.has_boundary
        else _("No street"),
        ngettext("**{count}** support vector", "**{count}** support vectors", support),
        _("errors {share}", share=new_points.error_shares(solution.labels, solution.errors)),
    ]


def _sentence(outcome: Outcome, view: View) -> str:
    if outcome.state is State.EMPTY:
        return _(
            "There are no points yet. Click the canvas to place some, or choose a preset under "
            "Data."
        )
    if outcome.state is State.ONE_CLASS:
        missing = descriptions.class_name(view, -outcome.problem.labels[0])
        return _("There is only one class so far. Place a point of class {name}.", name=missing)
    if outside := _outside(outcome):
        return ngettext(
            "{count} point lies outside this kernel's domain. Move it, or choose another kernel.",
            "{count} points lie outside this kernel's domain. Move them, or choose another kernel.",
            outside,
        )
    return outcome.reason


def _outside(outcome: Outcome) -> int:
    if outcome.state is not State.REFUSED or not outcome.kernel or outcome.settings.standardize:
        return 0
    return int(np.count_nonzero(outcome.kernel.outside(outcome.points)))


def _remedies(outcome: Outcome) -> list[Button]:
    """The way forward that the sentence names."""
    settings, solution, remedies = outcome.settings, outcome.solution, list[Button]()
    if outcome.state is State.HIDDEN:
        return [Button(_("Show the solution"), SetView({"hidden": False}))]
    if outcome.state is State.ONE_CLASS:
        tool = "negative" if outcome.labels[0] > 0 else "positive"
        return [Button(_("Take the other class"), Prefer({"tool": tool}))]
    if _outside(outcome) and (preset := settings.spec.preset):
        return [
            Button(_("Try the preset {name}", name=_(PRESETS[preset].title)), LoadPreset(preset))
        ]
    is_missed = solution and solution.certified and descriptions.missed_class(solution)
    if is_missed and settings.weighting != "balanced":
        return [Button(_("Balance the classes"), Configure({"weighting": "balanced"}))]
    ran_out = outcome.state is State.LIMIT or (solution is not None and not solution.certified)
    if ran_out and not settings.standardize and outcome.kernel and outcome.kernel.lower_bound < 0:
        remedies.append(Button(_("Standardise"), STANDARDIZE))
    if not settings.rule.has_slack and (ran_out or outcome.state is State.NOT_SEPARABLE):
        remedies.append(Button(_("Use a soft margin"), Configure({"margin": "soft"})))
    elif ran_out:
        smaller = float(f"{settings.C / 100:.3g}")
        remedies.append(Button(_("Set C = {C}", C=number(smaller)), Configure({"C": smaller})))
    return remedies
