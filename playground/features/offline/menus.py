"""What stands around an exported page's pictures: only the controls that work there."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from playground.features.export.posters import caption
from playground.features.export.strip_controls import still
from playground.features.export.sweep import HIGHEST, LOWEST, NOTCHES
from playground.features.lessons import menu as lessons
from playground.scene.model import Scene, Settings, View
from playground.scene.outcome import Outcome
from playground.scene.record import Command
from playground.session.frame import Frame, Pane
from playground.session.frame_builder import FrameBuilder
from playground.session.restore import saved
from playground.session.state import Session
from playground.text.language import _, ngettext
from playground.text.numbers import number
from playground.ui.blocks import Block, Choice, Group, Slider, plain, setting
from playground.views import tabs as views


def frame(session: Session) -> Frame:
    """All but its board, pane, tabs and controls."""
    blank, tour = Session({}), session.tour
    blank.scene = Scene()

    def turns(command: Command) -> bool:
        if not (tour and isinstance(command, lessons.TurnPage)):
            return False
        return 0 <= tour.page + command.by <= tour.last_page

    empty = FrameBuilder(blank, wake=lambda: None).frame()
    return replace(
        empty,
        saved=saved(session),
        is_busy=False,
        is_stale=False,
        words=replace(empty.words, canvas=_("The points and the boundary")),
        header=[],
        controls=[],
        toolbar=[plain(_("A saved copy: moving points needs the app."), "aside")],
        card=still(lessons.card(session), turns),
    )


def is_cut(notches: Sequence[int]) -> bool:
    return len(notches) <= HIGHEST - LOWEST


def controls(settings: Settings, notches: Sequence[int], is_cut: bool) -> list[Block]:
    blocks: list[Block] = [plain("; ".join(caption(settings)), "muted")]
    if len(notches) > 1:
        low, second, high = (notches[k] / NOTCHES for k in (0, 1, -1))
        ends = (_("wide"), _("strict"))
        slider = Slider("C", setting("C"), settings.C, low, high, second - low, log=True, ends=ends)
        value = plain(number(settings.C, 6), "strong value")
        blocks.insert(0, Group("row", [Group("row parameter", [slider, value])]))
    if is_cut:
        few = ngettext(
            "This copy has only {count} value of C: others were too large, slow or imprecise.",
            "This copy has only {count} values of C: others were too large, slow or imprecise.",
            len(notches),
        )
        blocks.append(plain(few, "aside"))
    return blocks


def no_attempt() -> Block:
    return plain(_("A saved copy cannot take your attempt, so make it on paper."), "strong")


def missing_pane(own: Settings) -> Pane:
    sorry = _(
        "This copy had no room for this view at this C. It has it at C = {C}.", C=number(own.C, 6)
    )
    return Pane("", "", [], [plain(sorry, "muted")])


def ways_among(
    places: Sequence[tuple[str, str]], place: tuple[str, str], outcome: Outcome, view: View
) -> tuple[list[Block], list[Block]]:
    """The tabs, and the switch between the open one's panels."""
    view = replace(view, tab=place[0], panel=place[1])
    panels = [panel for tab, panel in places if tab == view.tab]
    switches = views.panel_switch(outcome, view) if len(panels) > 1 else []
    return [_only({tab for tab, panel in places}, views.tab_strip(view))], [
        _only(panels, switch) for switch in switches if isinstance(switch, Choice)
    ]


def _only(values: Collection[str], choice: Choice) -> Choice:
    return replace(choice, options=[option for option in choice.options if option.value in values])
