"""What the browser anticipates is what Python then does, and a patch rebuilds the frame."""

import json
import random

import msgspec

from playground.frontend.assets import FOLDER
from playground.frontend.bundler import bundle
from playground.scene.edits import Add, Clear, Configure, Erase, Flip, Move, Select, SetView, Target
from playground.scene.presets.loading import LoadPreset, preset_scene
from playground.session.json_patch import patch, to_text
from tests.support.tab import Tab

FOLD = """async ([source, name, start, steps]) => {
  const step = (await import(`data:text/javascript,${encodeURIComponent(source)}`))[name];
  return steps.map(next => start = step(start, next));
}"""


def in_javascript(new_board, module, *arguments):
    page, arguments = new_board().page, (bundle(FOLDER / "core" / module), *arguments)
    return json.loads(
        page.evaluate(
            f"async text => JSON.stringify(await ({FOLD})(JSON.parse(text)))", to_text(arguments)
        )
    )


def random_edit(rng, scene):
    place, points = (rng.randint(-2, 2), rng.randint(-1, 1)), scene.problem.points
    # Often the wrong index or a point that has gone, as with an undo on its way.
    target = Target(rng.randrange(8), rng.choice([place, *points]))
    edits = [Add(place, rng.choice([-1, 1]))] * 2 + [
        Move(target, place),
        Flip(target),
        Erase(target),
    ]
    edits += [
        Select(target),
        Select(),
        Configure({"C": rng.random()}),
        SetView({"bend": rng.random()}),
    ]
    return Clear() if rng.random() < 0.02 else rng.choice(edits)


def test_anticipated_edits_give_pythons_points_selection_and_settings(new_board):
    rng, scenes, edits = random.Random(0), [preset_scene("by-hand")], []
    for _ in range(600):
        edits.append(random_edit(rng, scenes[-1]))
        scenes.append(edits[-1](scenes[-1]))
    states = in_javascript(new_board, "optimistic.js", "after", {"scene": scenes[0]}, edits)
    for edit, state, scene in zip(edits, states, scenes[1:], strict=True):
        assert state["scene"]["problem"] == json.loads(to_text(scene.problem)), edit
        assert state["scene"]["view"]["selection"] == scene.view.selection, edit


def test_patches_rebuild_each_frame_and_are_smaller(new_board):
    tab, moved = Tab(), Move(Target(0, preset_scene("rings").problem.points[0]), (1, 1))
    commands = [
        moved,
        *(SetView({"tab": name}) for name in ("Multipliers", "Kernel")),
        LoadPreset("iris"),
    ]
    replies = [tab.reply, *(tab.send(command).settle().reply for command in [*commands, Clear()])]
    patches = list(map(patch, [None, *replies], replies))
    rebuilt = in_javascript(new_board, "json_patch.js", "patched", None, patches)
    assert rebuilt == msgspec.json.decode(to_text(replies))
    assert len(to_text(patches[2])) < len(to_text(replies[2]))
