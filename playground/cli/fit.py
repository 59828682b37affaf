"""`svm-playground fit FILE`: the page's solve, for a terminal or another program."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from playground.analysis import validation
from playground.cli.loading import add_table_flags, load, load_test, say
from playground.cli.settings import add_settings_flags, overridden, with_weights_joined
from playground.errors import InputError, SolverLimitError
from playground.maths.solution import Solution
from playground.scene import descriptions
from playground.scene.model import Scene
from playground.scene.outcome import Outcome, State, solve
from playground.scene.problem import Problem
from playground.tables import Dataset
from playground.text import numbers
from playground.text.language import N_, _, notated, whole
from playground.worked_solution.report import explain

BAD_INPUT, NOT_SEPARABLE, LIMIT = 2, 3, 4
EXIT_CODES = {State.NOT_SEPARABLE: NOT_SEPARABLE, State.LIMIT: LIMIT}


def run_fit(arguments: list[str]) -> int:
    flags = _parser().parse_intermixed_args(with_weights_joined(arguments))
    try:
        with threadpool_limits(1):
            return _fit(flags)
    except (InputError, SolverLimitError) as error:
        say(str(error))
        return BAD_INPUT if isinstance(error, InputError) else LIMIT


def _fit(flags: argparse.Namespace) -> int:
    loaded = load(flags.files, flags)
    test = load_test(flags, loaded.scene.view) if flags.test else None
    scene, problem = loaded.scene, loaded.scene.problem
    outcome = solve(Problem(problem.points, problem.labels, overridden(problem.settings, flags)))
    if (solution := outcome.solution) is None:
        say(outcome.reason)
        return EXIT_CODES.get(outcome.state, BAD_INPUT)
    if caveat := descriptions.caveat(solution):
        say(caveat)
    errors = _unseen_errors(outcome, solution, test, flags.leave_one_out)
    if flags.json:
        result = _result(outcome, solution, scene, loaded.skipped_rows)
        print(json.dumps(result | errors, allow_nan=False))
    else:
        text = explain(outcome) if flags.explain else _summary(outcome, solution, scene)
        print(
            text, *_error_lines(errors, len(problem.labels)), sep="\n\n" if flags.explain else "\n"
        )
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svm-playground fit",
        description="Train an SVM on a table or a scene file. Flags override a scene's settings.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "files",
        metavar="FILE",
        type=Path,
        nargs="+",
        help="a table, an exercise's text, code, arrays or a scene; or several files: the points "
        "and their labels, or one file for each class, the first being −1",
    )
    add_settings_flags(parser)
    add_table_flags(parser)
    add("--test", metavar="FILE", type=Path, help="count the errors on this table's points")
    add("--leave-one-out", action="store_true", help="count the errors on each point, held out")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print one JSON object")
    output("--explain", action="store_true", help="print the worked solution as Markdown")
    return parser


def _result(outcome: Outcome, solution: Solution, scene: Scene, skipped: int) -> dict[str, Any]:
    result = {
        "points": outcome.points.tolist(),
        "labels": outcome.problem.labels,
        "classes": [{"−1": "-1"}.get(name, name) for name in scene.view.class_names],
        "skipped_rows": skipped,
        "decision": solution.values.tolist(),
        "multipliers": solution.multipliers.tolist(),
        "slacks": solution.slacks.tolist(),
        "categories": solution.categories,
        "bias": solution.bias,
        "bias_interval": solution.bias_interval,
        "weights": None if solution.weights is None else solution.weights.tolist(),
        "margin_width": solution.margin_width if outcome.has_boundary else None,
        "dual_objective": solution.dual_objective,
        "primal_objective": solution.primal_objective,
        "certified": solution.certified,
    }
    if outcome.settings.standardize:
        result |= {"center": outcome.units.center.tolist(), "scale": outcome.units.scale.tolist()}
    return result


def _unseen_errors(
    outcome: Outcome, solution: Solution, test: Dataset | None, leave_one_out: bool
) -> dict[str, int]:
    errors: dict[str, int] = {}
    if test is not None:
        wrong = validation.wrong(
            solution, outcome.units.to_model(test.points), test.labels.astype(float)
        )
        errors |= {"test_errors": int(wrong.sum()), "test_count": len(wrong)}
    if leave_one_out and outcome.kernel:
        # With disable=None, the bar is drawn only on a terminal.
        with tqdm(desc=_("leave-one-out"), unit="", leave=False, disable=None) as bar:

            def show(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            failed = validation.leave_one_out(solution, outcome.kernel, outcome.settings.loss, show)
        errors["leave_one_out_errors"] = int(failed.sum())
    return errors


def _error_lines(errors: dict[str, int], points: int) -> Iterator[str]:
    if "test_errors" in errors:
        wrong, total = whole(errors["test_errors"]), whole(errors["test_count"])
        yield _("test errors: {wrong} of {total}", wrong=wrong, total=total)
    if "leave_one_out_errors" in errors:
        wrong, total = whole(errors["leave_one_out_errors"]), whole(points)
        yield _("leave-one-out errors: {wrong} of {total}", wrong=wrong, total=total)


def _summary(outcome: Outcome, solution: Solution, scene: Scene) -> str:
    settings, labels = outcome.settings, outcome.problem.labels
    points = (
        N_("points: {n} of class {negative} and {p} of class {positive}, standardised")
        if settings.standardize
        else N_("points: {n} of class {negative} and {p} of class {positive}")
    )
    sizes = {"n": whole(labels.count(-1)), "p": whole(labels.count(1))}
    negative, positive = (descriptions.class_name(scene.view, label) for label in (-1, 1))
    weights = "" if solution.weights is None else f"w ≈ {numbers.point(solution.weights, 6)}, "
    return "\n".join(
        (
            _(points, negative=negative, positive=positive, **sizes),
            notated("{κ}(x, z) = ")
            + f"{settings.kernel_formula()}; {descriptions.margin_name(settings)}",
            f"{weights}b ≈ {numbers.number(solution.bias, 6)}",
            descriptions.status(solution),
        )
    )
