"""The Lift tab's own controls, in a browser."""

from playground.scene.edits import Configure
from playground.scene.presets.loading import preset_scene


def test_bend_keeps_the_open_part_and_edge_on_makes_the_plane_a_line(visit):
    rings = Configure({"kernel": "linear"})(preset_scene("rings"))
    board = visit(rings.viewed(bend=0, panel="Explicit map"))
    bend = board.page.get_by_role("slider", name="Bend")
    view = board.page.get_by_test_id("view")

    bend.press("End")
    view.get_by_text("lifts the points onto a cone").wait_for()

    board.load(preset_scene("moons"))
    bend.press("Home")
    view.get_by_text("the canvas lies in this kernel's feature space").wait_for()
    bend.press("End")
    view.get_by_text("A shadow of a larger space").wait_for()
    board.press("Edge-on")
    traces = board.drawn().traces("lift")
    planes = [trace["y"] for trace in traces if trace.get("meta", {}).get("role") == "plane"]
    assert len(planes) == 3
    assert all(max(heights) - min(heights) < 1e-9 for heights in planes)
