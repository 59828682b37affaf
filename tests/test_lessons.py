"""No lesson can drift into saying something false."""

import re
from fractions import Fraction

import numpy as np
import pytest

from playground import InputError, lessons
from tests.support.facts import Facts

CATALOGUE, FAULTS = lessons.catalogue()
SHIPPED = [lesson for lesson in CATALOGUE.values() if lesson.order <= 140]
STEPS = [
    pytest.param(step, id=f"{name}-{number}")
    for name, lesson in CATALOGUE.items()
    for number, step in enumerate(lesson.steps, 1)
]


def holds(claim, fact):
    """A whole number or a fraction is exact. A decimal is right to its last digit."""
    if isinstance(claim, list):
        return len(claim) == len(fact) and all(map(holds, claim, fact))
    if isinstance(claim, bool) or isinstance(fact, str):
        return claim == fact
    if isinstance(claim, float):
        return round(float(fact), len(repr(claim).partition(".")[2])) == claim
    return abs(float(Fraction(claim)) - fact) < 1e-9


def numbers_in(text):
    return {Fraction(found) for found in re.findall(r"[0-9]+(?:[./][0-9]+)?", str(text))}


def test_every_lesson_file_can_be_read():
    assert FAULTS == []
    assert len(CATALOGUE) >= 14


@pytest.mark.parametrize("step", STEPS)
def test_the_claims_of_a_step_are_true(step):
    before = Facts(step.scene())
    after = Facts(step.scene(revealed=True), earlier=before)
    for facts, claims in ((before, step.before), (after, step.after)):
        assert facts.solution is None or facts.solution.certified
        false = {
            name: facts[name] for name, claim in claims.items() if not holds(claim, facts[name])
        }
        assert not false


@pytest.mark.parametrize("step", [step for step in STEPS if step.values[0].after])
def test_every_number_in_an_answer_is_claimed_or_given(step):
    known = numbers_in([*step.before.values(), *step.after.values(), step.question]) | {0, 1, 2}
    assert numbers_in(step.answer) <= known


def test_no_wrapped_line_of_a_shipped_lesson_turns_into_a_list():
    shipped = [step for lesson in SHIPPED for step in lesson.steps]
    lines = [line for step in shipped for line in f"{step.question}\n{step.answer}".splitlines()]
    assert lines and [line for line in lines if re.match(r"([-+*>#]|\d+[.)]) ", line)] == []


def test_every_lesson_that_ships_makes_claims():
    assert all(step.after for lesson in SHIPPED for step in lesson.steps)


def test_a_false_claim_is_noticed():
    assert holds(2.12, 2.1213) and holds("2/3", 2 / 3) and holds([1, 0], np.array([1.0, 0.0]))
    assert not (holds(2.13, 2.1213) or holds("2/3", 0.667) or holds(1, 1.001) or holds(True, False))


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
