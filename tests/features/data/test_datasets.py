import pytest

from playground import tables
from playground.features.data.datasets import csv_of, scene_of
from playground.scene.outcome import solve
from playground.scene.presets.catalogue import PRESETS


@pytest.mark.parametrize("name", ["iris", "rings"])
def test_the_csv_loads_back_in(name):
    scene = PRESETS[name].scene()
    table = tables.read_table(csv_of(solve(scene.problem), scene.view))
    assert table.names[-4:] == ("y", "lambda", "xi", "category")
    again = scene_of(tables.extract(table, tables.propose(table))).under(scene.problem.settings)
    assert again.problem == scene.problem
    assert again.view.axis_names == scene.view.axis_names
