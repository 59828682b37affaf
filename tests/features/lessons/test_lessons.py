"""No lesson can drift into saying something false, or into giving its answer away.

A teacher's own lesson is held only to its claims. Those that ship are held to everything.
"""

import re
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace

from playground import InputError
from playground.features.lessons import catalogue as lessons
from playground.features.lessons.format.model import sentences
from playground.text.language import PLACEHOLDER, Locale, languages, writing_for
from playground.ui.blocks import LegendItem, Slider
from tests.support.course import numbers_in, numerals, page_of, shipped, unfounded_numbers
from tests.support.facts import Facts

RELEASED = """widest-street support-vectors primal-to-dual kkt weights-and-bias slack what-c-does
    hinge-or-squared lifting gravity kernel-trick is-it-a-kernel perceptron rbf"""
# The page prints none of these: the answer works them out, or they are read off a picture.
WORKED_OUT = {"dual_parabola", "slope", "level", "support_heights", "mean_estimate", "support"}
WORKED_OUT |= {"class_penalties"}
# The canvas, its legend or its status line shows these as soon as there is a solution.
ON_THE_CANVAS = {"state", "width", "support", "support_vectors", "misclassified", "λ", "ξ", "ty"}
# The lesson that teaches each, and how to tell that a step's text or its settings use it.
TAUGHT_IN = {
    "support-vectors": (r"\{λ\}|support vector", lambda settings: False),
    "primal-to-dual": (r"\bdual\b", lambda settings: False),
    "kkt": (r"KKT|active", lambda settings: False),
    "slack": (r"\bC\b|ξ|soft", lambda settings: settings.margin != "hard"),
    "hinge-or-squared": (r"\{K\}|hinge", lambda settings: settings.margin == "squared"),
    "lifting": (r"φ|feature", lambda settings: settings.kernel != "linear"),
    "kernel-trick": (r"\{κ\}|kernel", lambda settings: False),
    "rbf": (r"RBF|γ|exp\(", lambda settings: settings.kernel == "rbf"),
}


def steps_of(course):
    return {
        f"{name}-{number}": (lesson, step)
        for name, lesson in course.items()
        for number, step in enumerate(lesson.steps, 1)
    }


STEPS, ALL_STEPS = steps_of(shipped()), steps_of(lessons.catalogue()[0])
each_step = pytest.mark.parametrize("name", STEPS)


@cache
def page(name, revealed):
    return page_of(STEPS[name][1], revealed)


def holds(claim, fact):
    """A whole number or a fraction is exact. A decimal is right to its last digit."""
    if isinstance(claim, list):
        return len(claim) == len(fact) and all(map(holds, claim, fact))
    if isinstance(claim, bool) or isinstance(fact, str):
        return claim == fact
    if isinstance(claim, float):
        return abs(fact - claim) <= 0.5 * 10.0 ** -len(repr(claim).partition(".")[2]) + 1e-12
    return abs(float(Fraction(claim)) - fact) < 1e-9


def results_in(answer):
    return numerals(re.sub(r"[Pp]oint \d+", "", answer))


def worked_out(step):
    return numbers_in([step.after[key] for key in WORKED_OUT & step.after.keys()])


def news(step):
    """The answer's numerals that neither the question nor a claim about its screen has."""
    given = numbers_in([step.question, *step.before.values()]) | {0, 1, 2}
    return {numeral for numeral in results_in(step.answer) if Fraction(numeral) not in given}


def test_the_course_keeps_the_released_names_and_each_lecture_together():
    course = shipped().values()
    assert set(RELEASED.split()) <= set(shipped()) <= set(lessons.catalogue()[0])
    assert len({lesson.order for lesson in course}) == len(course)
    lectures = [lesson.lecture for lesson in course]
    assert lectures == sorted(lectures, key=["The SVM dual", "Kernel methods", "In practice"].index)


@pytest.mark.parametrize("name", ALL_STEPS)
def test_the_claims_of_a_step_are_true(name):
    step = ALL_STEPS[name][1]
    before = Facts(step.scene())
    after = Facts(step.scene(revealed=True), earlier=before)
    for facts, claims in ((before, step.before), (after, step.after)):
        assert name not in STEPS or facts.solution is None or facts.solution.certified
        assert not {key: facts[key] for key in claims if not holds(claims[key], facts[key])}


@each_step
def test_a_step_makes_claims_names_its_tools_and_is_short(name):
    lesson, step = STEPS[name]
    assert step.after and step.tools is not None
    assert len(lesson.worded(step.question)) <= 160 and len(lesson.worded(step.answer)) <= 145
    assert not re.search(r"^([-+*>#]|\d+[.)]) ", f"{step.question}\n{step.answer}", re.MULTILINE)


@pytest.mark.parametrize("language", languages())
def test_every_number_in_an_answer_is_claimed_or_given(language):
    with writing_for(Locale(language)):
        unfounded = {name: unfounded_numbers(*STEPS[name]) for name in STEPS}
    assert not {name: numbers for name, numbers in unfounded.items() if numbers}


@each_step
def test_the_numbers_of_an_answer_are_on_the_screen(name):
    step = STEPS[name][1]
    given = numbers_in(step.question) | worked_out(step) | {0, 1, 2}
    for numeral in results_in(step.answer):
        was_seen = numeral not in news(step) and page(name, False).shows(numeral)
        assert Fraction(numeral) in given or was_seen or page(name, True).shows(numeral), numeral


@each_step
def test_a_question_does_not_show_its_answer(name):
    step = STEPS[name][1]
    question, answer = step.scene(), step.scene(revealed=True)
    if question.problem == answer.problem and not question.view.hidden:
        assert not ON_THE_CANVAS & {key.split()[0] for key in step.after}
    results = {numeral for numeral in news(step) if Fraction(numeral) not in worked_out(step)}
    assert not {numeral for numeral in results if page(name, False).shows(numeral)}
    assert question != answer


@each_step
def test_what_the_text_says_to_touch_is_on_its_page(name):
    """A control is named in bold."""
    lesson, step = STEPS[name]
    for revealed, text in enumerate(map(lesson.worded, (step.question, step.answer))):
        shown = page(name, bool(revealed))
        sliders = {block.label for block in shown.blocks if isinstance(block, Slider)}
        assert set(re.findall(r"\*\*(.+?)\*\*", text)) <= shown.controls
        assert set(re.findall(r"Slide (?:the )?(weight of \S+|[^\s,]+)", text)) <= sliders
        assert "handles" not in text or shown.has_handles
    assert ("Mark " in step.question) == ("Mark" in page(name, False).controls)
    assert "C" not in step.controls or step.scene().problem.settings.rule.has_slack


@each_step
def test_a_page_has_no_other_view_no_second_way_to_reveal_and_no_tolerance(name):
    for shown in (page(name, False), page(name, True)):
        assert not {"Views", "Show the solution", "Check it", "Hide it"} & shown.controls
        assert not any(control.startswith("Part of") for control in shown.controls)
        assert not re.search(r"\de[−-](0?[6-9]|\d\d)", shown.text)
        keys = [block.name for block in shown.blocks if isinstance(block, LegendItem)]
        assert any("+1" in key for key in keys) or "+1" in shown.controls


@pytest.mark.parametrize("name", shipped())
def test_every_symbol_follows_the_notation(name):
    lesson = shipped()[name]
    for text in sentences(lesson):
        assert not re.search(
            "[λκα]|(?<![A-Za-z'’])(ty|t|y|K)(?![A-Za-z])", PLACEHOLDER.sub("", text)
        )
        with writing_for(Locale(notation="alpha")):
            assert not re.search("[λκ{}]", lesson.worded(text))


@pytest.mark.parametrize("teacher", TAUGHT_IN)
def test_nothing_is_used_before_its_lesson(teacher):
    words, is_set = TAUGHT_IN[teacher]

    def uses(step):
        scenes = (step.scene(), step.scene(revealed=True))
        is_said = re.search(words, f"{step.question} {step.answer}")
        return is_said or any(is_set(scene.problem.settings) for scene in scenes)

    users = [name for name, lesson in shipped().items() if any(map(uses, lesson.steps))]
    assert users[0] == teacher


def test_a_false_claim_is_noticed():
    assert holds(2.12, 2.1213) and holds("2/3", 2 / 3) and holds([1, 0], np.array([1.0, 0.0]))
    assert not (holds(2.13, 2.1213) or holds("2/3", 0.667) or holds(1, 1.001) or holds(True, False))


def test_a_stray_number_and_a_shown_answer_are_noticed():
    lesson, step = STEPS["widest-street-1"]
    assert unfounded_numbers(lesson, replace(step, answer="It is 2.42.")) == {Fraction("2.42")}
    assert page_of(replace(step, view={"tab": "Lift"}), revealed=False).shows("2.24")
    assert not page_of(step, revealed=False).shows("2.24")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('preset = "nope"', "no preset"),
        ("settings = { C = -1 }", "C must"),
        ("colour = 1", "colour"),
    ],
)
def test_a_faulty_lesson_file_is_named_with_its_fault(tmp_path, line, cause):
    path = tmp_path / "mine.toml"
    path.write_text(f'title = "Mine"\n[[steps]]\nquestion = "?"\nanswer = "!"\n{line}\n')
    with pytest.raises(InputError, match=f"mine.toml.*{cause}"):
        lessons.read_lesson(path)
