"""The key: a CSV file with one row for each exercise, whichever parts were asked."""

import csv
import io
from collections.abc import Sequence

from playground.features.exercises.homework.variants import Variant
from playground.tables.export import safe_cell


def key_csv(variants: Sequence[Variant], seed: int) -> bytes:
    """Its headings are the same in every language and notation, so that a script can read it."""
    rows, file = [_row(variant, seed) for variant in variants], io.StringIO()
    writer = csv.DictWriter(file, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    text = file.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark for é


def _row(variant: Variant, seed: int) -> dict[str, object]:
    exact, (code, scene, new_point) = variant.exact, variant.exercise
    settings, weight = scene.problem.settings, "w" if variant.is_linear else "w_phi"
    return {
        "variant": variant.number,
        "name": safe_cell(variant.student.name),
        "id": safe_cell(variant.student.id),
        "code": code,
        **({"C": settings.C} if settings.rule.has_slack else {}),
        **{f"{weight}{k}": value for k, value in enumerate(variant.weights, 1)},
        "b": float(exact.bias),
        "width": variant.width,
        "support_vectors": " ".join(str(i + 1) for i in variant.support),
        **{f"multiplier{i}": float(value) for i, value in enumerate(exact.multipliers, 1)},
        "dual_objective": float(exact.objective),
        "new_x1": new_point[0],
        "new_x2": new_point[1],
        "new_class": 1 if variant.new_value > 0 else -1,
        "seed": seed,
    }
