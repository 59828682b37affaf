"""Which controls, tools and tabs a step shows: those that it lists, and those that it needs.

A step needs what its text asks for, what its answer changes, and the tool for its open panel.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from playground.features.lessons.format.model import Step
from playground.scene.attempt_values import task_of
from playground.scene.model import Scene
from playground.scene.outcome import posed
from playground.scene.preferences import Tool
from playground.scene.settings import Settings
from playground.scene.specs.kernels import PARAMETERS
from playground.text.language import Locale, _, languages, writing_for
from playground.ui.tab import Tab
from playground.views.tabs import TABS

# A sentence asks for a control if it has one of these verbs, in English or Italian, and its name.
VERBS = re.compile(
    r"(?i)\b(try|set(?! of)|use|pick|choose|select|switch|turn|make|play|sweep|vary|adjust|tune"
    r"|take|(rais|increas|decreas|reduc|chang|slid|mov|doubl|halv)(e|ing)|lower(ing)?|drag"
    r"|experiment"
    r"|(prov|impost|us|alz|abbass|aument|cambi|vari|regol|spost|port|pass|trascin|attiv|raddoppi"
    r"|dimezz|selezion|modific)(a|ate|are|ando)|(riduc|muov|mett|prend)(i|ete|endo)"
    r"|scegli(ete|endo)?|diminui(sci|te))\b"
)
CONTROL_NAMES = {
    "C": r"\bC\b",
    "degree": r"(?i)\b(degrees?|grad[oi])\b",
    "gamma": r"(?i)γ|\bgamma\b",
    "coef0": r"\bc\b(?!['’])|\bcoef0\b",
    "parameters": r"(?i)\b(parameters?|parametr[oi]|formula)\b",
    "kernel": r"(?i)\b(kernels?|RBF|polynomial|polinomiale)\b",
    "margin": r"(?i)\b((hard|soft) margin|squared (slack|loss)|margine (rigido|morbido))\b",
    "weights": r"(?i)\b(class weights?|weight of|ratio|pesi delle classi|peso di|rapporto)\b",
}
# These words are requests by themselves.
REQUESTS = {
    "standardize": r"(?i)\bstandardi(se|ze|zza|zzate)\b",
    "weights": r"(?i)\b(balance|bilancia(te)?) (the classes|le classi)\b",
}
_ADD = r"(?i)\b(add|place|put|aggiung\w+|metti|mettete)\b[^.?!]{0,20}\b(points?|punt[oi])\b"
TOOL_REQUESTS: dict[Tool, str] = {
    "probe": r"(?i)\b(probe|sonda)\b",
    "guess": r"(?i)\b(mark|marker|segna(te)?|pennarello)\b",
    "positive": _ADD,
    "negative": _ADD,
    "erase": r"(?i)\b(erase|eraser|delete|remove|(cancell|elimin)a(te)?|rimuovi|gomma)\b",
    "flip": r"(?i)\b(flip|inverti(te)?)\b",
}
SENTENCE_END = re.compile(r"[.?!]\s")

# The control for each field of the `Settings`. A change of kernel is left out, since the choices on
# its control would give the answer away.
CONTROL_OF = {
    "C": "C",
    "margin": "margin",
    "standardize": "standardize",
    "weighting": "weights",
    "class_weights": "weights",
    **{field: field for field, parameter in PARAMETERS.items() if parameter.scale != "text"},
}


class Needs(NamedTuple):
    controls: tuple[str, ...]  # each is a `ControlName`, or the field of one kernel parameter
    tools: tuple[Tool, ...] | None  # the first is in hand, and None is the whole toolbar
    tabs: set[str]
    has_other_panel: bool  # the text names another panel of the open tab


def needs(step: Step, is_revealed: bool) -> Needs:
    """Both of a step's pages have the same controls, so that nothing moves with the answer."""
    scene, text = step.scene(is_revealed), f"{step.question}\n{step.answer}"
    named = {*_named_views(step.answer if is_revealed else step.question)}
    tab, panel = scene.view.tab, scene.view.panel
    return Needs(
        controls=_controls(step, text),
        tools=None if step.tools is None else _tools(step.tools, text, scene),
        tabs={tab, *(name for name, _panel in named)},
        has_other_panel=any(name == tab and other not in ("", panel) for name, other in named),
    )


def _controls(step: Step, text: str) -> tuple[str, ...]:
    before, after = (step.scene(revealed).problem.settings for revealed in (False, True))
    asked = {*_asked_controls(text)}
    changed = (
        control
        for field, control in CONTROL_OF.items()
        if before.kernel == after.kernel and getattr(before, field) != getattr(after, field)
    )
    needed = (control for name in sorted(asked) for control in _to_change(name, before))
    return tuple(dict.fromkeys((*step.controls, *changed, *needed)))


def _asked_controls(text: str) -> Iterator[str]:
    yield from (name for name, words in REQUESTS.items() if re.search(words, text))
    for sentence in filter(VERBS.search, SENTENCE_END.split(text)):
        yield from (name for name, words in CONTROL_NAMES.items() if re.search(words, sentence))


def _to_change(name: str, settings: Settings) -> tuple[str, ...]:
    """The controls that it takes: C needs a soft margin, and a parameter its kernel."""
    if name in ("C", "weights") and not settings.rule.has_slack:
        return name, "margin"
    if name in PARAMETERS:
        fields = tuple(p.field for p in settings.spec.parameters if p.name == name)
        return fields or ("kernel", "parameters")
    return ("kernel", "parameters") if name == "kernel" else (name,)


def _tools(listed: tuple[Tool, ...], text: str, scene: Scene) -> tuple[Tool, ...]:
    view, tools = scene.view, [*listed]
    if (view.tab, view.panel) == ("Solution", "Probe"):
        tools.append("probe")
    elif view.is_practice and task_of(posed(scene.problem), view) == "marks":
        tools.append("guess")
    tools += [tool for tool, words in TOOL_REQUESTS.items() if re.search(words, text)]
    return tuple(dict.fromkeys(tools))


def _named_views(text: str) -> Iterator[tuple[str, str]]:
    """Each tab and panel that the text names, in any language. A whole tab has the panel ""."""
    text = " ".join(text.split())
    for language in languages():
        with writing_for(Locale(language)):
            named = [
                (name, panel)
                for name, tab in TABS.items()
                for panel, title in _titles(tab).items()
                if title and _is_named(_(title), text)
            ]
        yield from named


def _titles(tab: Tab) -> dict[str, str]:
    return {name: panel.title for name, panel in tab.panels.items()} | {"": tab.title}


def _is_named(title: str, text: str) -> bool:
    """A name is in bold, or is one word that has its capital in the middle of a sentence."""
    is_word = title.isalpha() and not title.isupper()
    return f"**{title}**" in text or bool(is_word and re.search(rf"[^.?!] \W?{title}\b", text))
