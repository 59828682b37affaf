"""What a step puts on the page, and how the clicker moves through it."""

import pytest
from msgspec.structs import replace

from playground.features.lessons.commands import LeaveLesson, OpenLesson, StartLesson, TurnPage
from playground.features.lessons.format.model import Step
from playground.features.lessons.progress import running
from playground.features.lessons.step_controls import needs
from playground.scene.edits import Add, Configure, SetView
from playground.scene.preferences import Prefer
from playground.scene.presets.loading import preset_scene
from playground.scene.specs.kernels import PARAMETERS
from playground.session.actions import Undo
from playground.session.restore import Restore
from playground.text.language import Locale, writing_for
from playground.ui.blocks import Copy, Slider
from tests.support.course import opened, page_of, shipped
from tests.support.tab import Tab, blocks_in, text_of

HAND = preset_scene("by-hand")
BARE = Step("?", "!", tools=(), preset="moons", view={"tab": "Multipliers"})
WORKING = replace(BARE, preset="by-hand", view={"tab": "Solution", "panel": "Working"})


def labels(part):
    return {getattr(block, "label", "") for block in blocks_in(part)}


@pytest.mark.parametrize(
    ("text", "settings", "controls"),
    [
        ("Try a larger C and a smaller γ.", {}, {"C", "γ"}),
        ("Prova ad aumentare C. Poi riduci gamma.", {}, {"C", "γ"}),
        ("Raise the degree.", {"kernel": "polynomial"}, {"degree"}),
        ("Alzate il grado.", {"kernel": "linear"}, {"Kernel"}),
        ("Set $c = 1$.", {"kernel": "polynomial"}, {"constant c"}),
        ("Lower C.", {"margin": "hard"}, {"C", "Margin"}),
        ("Switch to the hard margin.", {}, {"Margin"}),
        ("Standardise the data.", {}, {"Standardise"}),
        ("Balance the classes.", {}, {"Class weights"}),
        ("Take the probe.", {}, {"Probe"}),
        ("Prendi il pennarello.", {}, {"Mark"}),
        ("Add a point, flip it and erase it.", {}, {"+1", "−1", "Flip", "Erase"}),
        ("Now open the Path tab.", {}, {"Path"}),
        ("Look at the **Table**.", {}, {"Table"}),
        ("Here C = 10 and γ = 1. Compare the bars.", {}, set()),
    ],
)
def test_a_step_shows_what_its_text_asks_for_and_nothing_else(text, settings, controls):
    optional = {"C", "γ", "degree", "constant c", "Kernel", "Margin", "Standardise", "Path"}
    optional |= {"Class weights", "Probe", "Mark", "+1", "−1", "Flip", "Erase", "Table"}
    step = replace(BARE, question=text, settings=settings)
    assert page_of(step, revealed=False).controls & optional == controls


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_step_has_the_control_for_what_its_answer_changes_in_every_format(version):
    file = f"""version = {version}
        title = 'T'
        [[steps]]
        question = '?'
        answer = '!'
        preset = 'moons'
        reveal = [{{ kind = 'configure', changes = {{ rbf_gamma = 30 }} }}]"""
    tab = Tab().send(OpenLesson(file.encode()))
    assert [b.label for b in blocks_in(tab.frame.controls) if isinstance(b, Slider)] == ["γ"]


@pytest.mark.parametrize("name", shipped())
def test_a_translation_asks_for_no_control_that_its_step_lacks(name):
    lesson = shipped()[name]
    for step in lesson.steps:
        with writing_for(Locale("it")):
            texts = {key: lesson.translated(getattr(step, key)) for key in ("question", "answer")}
        own, translated = needs(step, True), needs(replace(step, **texts), True)
        offered = {*own.controls, *own.tools, *(PARAMETERS if "parameters" in own.controls else ())}
        assert {*translated.controls, *translated.tools} <= offered


def test_all_controls_brings_out_the_rest_until_the_next_step():
    tab = Tab(lesson="kkt").press("All controls").send(TurnPage(1))
    assert {"Views", "Kernel", "C", "Tools"} <= labels(tab.frame)
    assert not {"Views", "Kernel", "C", "Tools"} & labels(tab.send(TurnPage(1)).frame)


def test_a_panel_comes_with_its_tool():
    assert (
        opened(replace(BARE, view={"tab": "Solution", "panel": "Probe"})).frame.pointer.tool
        == "probe"
    )
    assert (
        opened(replace(BARE, view={"tab": "Solution", "panel": "Try"})).frame.pointer.tool
        == "guess"
    )


def test_a_tool_taken_in_a_step_works_there_and_does_not_outlast_it():
    tab = Tab(HAND).send(Prefer({"tool": "negative"}), StartLesson("kkt"))
    assert tab.frame.pointer.tool == "select"
    assert tab.send(Prefer({"tool": "probe"})).frame.pointer.tool == "probe"
    assert "Probe" in [option.label for option in tab.frame.toolbar[0].options]
    assert tab.send(TurnPage(1)).frame.pointer.tool == "select"
    assert tab.send(LeaveLesson()).frame.pointer.tool == "negative"


def test_whoever_is_led_to_another_view_has_a_way_back():
    tab = opened(WORKING).press("KKT conditions hold")
    assert [option.value for option in tab.frame.tabs[0].options] == ["Multipliers", "Solution"]
    (switch,) = tab.send(SetView({"tab": "Solution"})).frame.pane.switch
    assert "Working" in [option.value for option in switch.options]


def test_page_down_reveals_a_working_section_by_section_and_page_up_takes_each_back():
    tab, seen = opened(WORKING), []
    while (place := (running(tab.session).page, tab.scene.view.sections_shown)) not in seen:
        seen.append(place)
        headings = sum(b.html.count("<h3") for b in blocks_in(tab.frame.pane) if hasattr(b, "html"))
        assert headings == place[1]
        tab.send(TurnPage(1)).settle()
    count = seen[-1][1]
    assert count > 4 and seen == [*((0, k + 1) for k in range(count)), (1, count)]
    tab = opened(replace(WORKING, view=WORKING.view | {"hidden": True}))
    assert tab.send(*[TurnPage(1)] * 3, TurnPage(-1)).scene.view.sections_shown == 2
    assert not running(tab.send(TurnPage(-1), TurnPage(-1)).session).is_revealed


def test_page_up_after_one_page_down_too_many_gives_back_what_the_class_had_made():
    tab = Tab(lesson="gravity").send(*[TurnPage(1)] * 3, Add((1, 1), 1), Configure({"C": 5}))
    made, place = tab.scene, running(tab.session)
    assert running(tab.send(TurnPage(1)).session).name != "gravity"
    assert (tab.send(TurnPage(-1)).scene, running(tab.session)) == (made, place)


@pytest.mark.parametrize("change", [Add((2.5, 2.5), 1), SetView({"probe": (1, 1)})])
def test_undo_brings_ones_own_change_back_from_several_pages_on(change):
    tab = Tab(lesson="support-vectors").send(TurnPage(1), TurnPage(1))
    assert "Undo" not in labels(tab.frame.toolbar)
    made, place = tab.send(change).scene, running(tab.session)
    tab = Tab().send(Restore(tab.send(*[TurnPage(1)] * 8).frame.saved))
    assert running(tab.session).name != "support-vectors"
    for _ in range(8):  # a section of a working takes a turn, but is no undo step
        if running(tab.session) != place:
            tab.press("Undo")
    assert tab.scene == made
    assert tab.send(Undo()).scene == running(tab.session).scene


def test_share_links_to_the_running_lesson():
    tab = Tab(lesson="kkt").send(TurnPage(1), Prefer({"menu": "share"})).settle()
    links = [block.text for block in blocks_in(tab.frame.header) if isinstance(block, Copy)]
    assert "http://localhost:8501/?lesson=kkt" in links


def test_a_title_is_plain_text_on_the_card():
    file = b"version = 3\ntitle = '{y} *a* $b$ <i>'\nsteps = [{question = '?', answer = '!'}]"
    assert "{y} *a* $b$ <i>" in text_of(Tab().send(OpenLesson(file)).frame.card)
