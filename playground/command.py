"""`svm-playground fit FILE`: the page's solve, for a terminal or another program."""

import argparse
import json
import math
import sys
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from playground import tables
from playground.errors import InputError
from playground.limits import MAX_FILE_BYTES, MAX_POINTS
from playground.maths.solution import Solution
from playground.scene import files, words
from playground.scene.edits import changed
from playground.scene.model import Problem, Scene, Settings
from playground.scene.outcome import Outcome, State, solve
from playground.share.datasets import scene_of
from playground.text import numbers
from playground.working.report import explain

EXIT_CODES = {State.NOT_SEPARABLE: 3, State.LIMIT: 4}
BAD_INPUT = 2


def run_fit(arguments: list[str]) -> int:
    flags = _parser().parse_args(arguments)
    try:
        scene, skipped_rows = _load(flags)
        problem = scene.problem
        problem = Problem(problem.points, problem.labels, _overridden(problem.settings, flags))
    except InputError as error:
        _say(str(error))
        return BAD_INPUT
    with threadpool_limits(1):
        outcome = solve(problem)
    if outcome.solution is None:
        _say(outcome.reason)
        return EXIT_CODES.get(outcome.state, BAD_INPUT)
    if caveat := words.caveat(outcome.solution):
        _say(caveat)
    if flags.json:
        print(json.dumps(_result(outcome, outcome.solution, scene, skipped_rows), allow_nan=False))
    else:
        print(explain(outcome) if flags.explain else _summary(outcome, outcome.solution, scene))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svm-playground fit",
        description="Train an SVM on a table or a scene file. Flags override a scene's settings.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="CSV, TSV, .xlsx, LIBSVM, ARFF or a scene")
    add("--kernel", choices=("linear", "polynomial", "rbf"), help="default: linear")
    add("--degree", type=int, help="default: 2")
    add("--gamma", type=float, help="default: 1")
    add("--coef0", type=float, help="default: 0")
    add("-C", type=float, help="default: 1; inf is the hard margin")
    add("--loss", choices=("hinge", "squared"), help="default: hinge")
    add("--standardize", action="store_true", default=None, help="to mean 0 and deviation 1")
    for name in ("--x1", "--x2", "--label"):
        add(name, metavar="COLUMN", help="a header name, or a position from 1")
    add("--classes", nargs=2, metavar=("NEGATIVE", "POSITIVE"), help="the two labels to use")
    add("--sample", action="store_true", help=f"use {MAX_POINTS:,} rows of a larger table")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print one JSON object")
    output("--explain", action="store_true", help="print the worked solution as Markdown")
    return parser


def _load(flags: argparse.Namespace) -> tuple[Scene, int]:
    """The scene, and how many rows had a missing value."""
    try:
        with flags.file.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)  # enough to see that it is too large
    except OSError as error:
        raise InputError(f"Cannot read {flags.file}: {error.strerror}. Check the path.") from error
    columns = (flags.x1, flags.x2, flags.label)
    if files.looks_like_json(data):
        if any(columns) or flags.classes:
            raise InputError("A scene has no columns: drop --x1, --x2, --label and --classes.")
        return files.from_json(data), 0
    table = tables.read_table(data)
    classes = tuple(flags.classes) if flags.classes else None
    dataset = tables.extract(table, tables.choose(table, *columns, classes))
    if len(dataset.labels) > MAX_POINTS:
        if not flags.sample:
            raise InputError(
                f"The table has {len(dataset.labels):,} usable rows, and the limit is "
                f"{MAX_POINTS:,}. Add --sample to train on a stratified sample."
            )
        dataset = dataset.sample(MAX_POINTS)
    for note in dataset.notes:
        _say(note)
    return scene_of(dataset, Settings()), dataset.skipped_rows


def _overridden(settings: Settings, flags: argparse.Namespace) -> Settings:
    changes = {name: getattr(flags, name) for name in ("kernel", "degree", "coef0", "standardize")}
    is_rbf = (flags.kernel or settings.kernel) == "rbf"
    changes["rbf_gamma" if is_rbf else "gamma"] = flags.gamma
    if math.inf == flags.C or (settings.margin == "hard" and flags.C is None and not flags.loss):
        changes["margin"] = "hard"
    else:
        squared = (flags.loss or settings.loss) == "squared"
        changes |= {"C": flags.C, "margin": "squared" if squared else "soft"}
    return changed(settings, {name: value for name, value in changes.items() if value is not None})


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


def _summary(outcome: Outcome, solution: Solution, scene: Scene) -> str:
    settings, labels = outcome.settings, outcome.problem.labels
    classes = [f"{labels.count(t):,} of class {words.class_name(scene.view, t)}" for t in (-1, 1)]
    weights = "" if solution.weights is None else f"w ≈ {numbers.point(solution.weights, 6)}, "
    return "\n".join(
        (
            f"points: {' and '.join(classes)}{', standardised' * settings.standardize}",
            f"κ(x, z) = {words.kernel_formula(settings)}; {words.margin_name(settings)}",
            f"{weights}b ≈ {numbers.number(solution.bias, 6)}",
            words.status(solution),
        )
    )


def _say(message: str) -> None:
    print(message, file=sys.stderr)
