"""What an offline page shows around its pictures: the lesson's card, the C slider and the tabs."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from playground.features.export.captions import caption
from playground.features.export.sweep import STEPS_PER_DECADE
from playground.features.lessons.card import next_button, page_card
from playground.features.lessons.commands import TurnPage
from playground.features.lessons.format.model import Lesson
from playground.scene.model import Scene
from playground.scene.outcome import Outcome, Solver
from playground.scene.settings import Settings
from playground.scene.view import View
from playground.session.frames.builder import FrameBuilder
from playground.session.frames.frame import Frame, Pane
from playground.session.state import Session
from playground.text.language import _, current_locale, ngettext
from playground.text.numbers import number
from playground.ui.blocks import Block, Button, Choice, Group, Slider, plain, setting
from playground.views import tabs as views


class PageToRecord(NamedTuple):
    """A scene, or one page of a lesson."""

    outcome: Outcome
    view: View
    card: Sequence[Block] = ()
    offers_C: bool = True


def pages_of(lesson: Lesson) -> Iterator[PageToRecord]:
    """Each step's question, and then its answer."""
    solver, count = Solver(), 2 * len(lesson.steps)
    for page in range(count):
        step = lesson.steps[page // 2]
        scene = step.scene(revealed=page % 2 == 1)
        back: list[Block] = [Button(_("Back"), TurnPage(-1), icon="back")] if page else []
        onward: list[Block] = [next_button(page)] if page + 1 < count else []
        card = page_card(lesson, page, back + onward)
        yield PageToRecord(solver(scene.problem), scene.view, card, "C" in step.controls)


def empty_frame(page: PageToRecord) -> Frame:
    """A page's frame, whose canvas, view, tabs and controls are yet to be filled in."""
    session = Session(scene=Scene())
    session.prefer(**current_locale()._asdict(), shows_hint=False, tool="select")
    empty = FrameBuilder(session, wake=lambda: None).frame()
    return replace(
        empty,
        saved=replace(empty.saved, scene=Scene(page.outcome.problem, page.view)),
        has_pages=bool(page.card),
        is_busy=False,
        is_stale=False,
        strings=replace(empty.strings, canvas=_("The points and the boundary")),
        controls=[],
        toolbar=[plain(_("A saved copy: moving points needs the app."), "aside")],
        card=list(page.card),
    )


def controls(settings: Settings, steps: Sequence[int], is_incomplete: bool) -> list[Block]:
    """The C slider over these steps of the sweep, and the settings in words."""
    blocks: list[Block] = [plain("; ".join(caption(settings)), "muted")]
    if len(steps) > 1:
        low, second, high = (steps[k] / STEPS_PER_DECADE for k in (0, 1, -1))
        ends = (_("wide"), _("strict"))
        slider = Slider("C", setting("C"), settings.C, low, high, second - low, log=True, ends=ends)
        value = plain(number(settings.C, 6), "strong value")
        blocks.insert(0, Group("row", [Group("row parameter", [slider, value])]))
    if is_incomplete:
        few = ngettext(
            "This copy has only {count} value of C: others were too large, slow or imprecise.",
            "This copy has only {count} values of C: others were too large, slow or imprecise.",
            len(steps),
        )
        blocks.append(plain(few, "aside"))
    return blocks


def attempt_on_paper() -> Block:
    return plain(_("A saved copy cannot take your attempt, so make it on paper."), "strong")


def missing_pane(own: Settings) -> Pane:
    """Stands in for a view that was not recorded at some value of C."""
    note = _(
        "This copy had no room for this view at this C. It has it at C = {C}.", C=number(own.C, 6)
    )
    return Pane("", "", [], [plain(note, "muted")])


def view_choices(
    places: Sequence[tuple[str, str]], place: tuple[str, str], outcome: Outcome, view: View
) -> tuple[list[Block], list[Block]]:
    """The tab strip and the panel switch at `place`, offering only the recorded `places`."""
    view = replace(view, tab=place[0], panel=place[1])
    panels = [panel for tab, panel in places if tab == view.tab]
    switches = views.panel_switch(outcome, view) if len(panels) > 1 else []
    tab_strip = _only({tab for tab, panel in places}, views.tab_strip(view))
    return [tab_strip], [_only(panels, switch) for switch in switches if isinstance(switch, Choice)]


def _only(values: Collection[str], choice: Choice) -> Choice:
    return replace(choice, options=[option for option in choice.options if option.value in values])
