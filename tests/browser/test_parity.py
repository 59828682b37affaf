"""What the browser anticipates is what Python then does, and a patch rebuilds the frame."""

import json
import random

import msgspec

from playground.frontend.assets import FOLDER
from playground.frontend.bundler import bundle
from playground.scene.edits import Add, Clear, Configure, Erase, Flip, Move, Select, SetView, Target
from playground.scene.presets.loading import LoadPreset, preset_scene
from playground.session.actions import Redo, Undo
from playground.session.frames.json_patch import patch, to_text
from tests.support.tab import Tab

CALL = """async (text) => {
  const [source, call, values] = JSON.parse(text);
  const module = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  return JSON.stringify(eval(call)(module, values));
}"""


def in_javascript(new_board, module, call, values):
    """`call` is a JavaScript function of the module and the values."""
    source = bundle(FOLDER / "core" / module)
    return json.loads(new_board().page.evaluate(CALL, to_text((source, call, values))))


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
    return Clear() if rng.random() < 0.02 else rng.choice([*edits, Undo(), Redo()])


def test_anticipated_edits_give_pythons_points_selection_and_settings(new_board):
    rng, tab, cases = random.Random(0), Tab(preset_scene("by-hand")), []
    for _ in range(300):
        before, edit = tab.frame.saved, random_edit(rng, tab.scene)
        cases.append((before, edit, tab.send(edit).scene))
    call = "({predict}, cases) => cases.map(([saved, edit]) => predict(saved, [edit], {}).scene)"
    predicted = in_javascript(new_board, "optimistic.js", call, cases)
    for (_before, edit, scene), guess in zip(cases, predicted, strict=True):
        problem = json.loads(to_text(scene.problem))
        if edit == Clear():  # only Python knows which settings came with the points
            problem["settings"] = guess["problem"]["settings"]
        assert guess["problem"] == problem, edit
        assert guess["view"]["selection"] == scene.view.selection, edit


def test_patches_rebuild_each_frame_and_are_smaller(new_board):
    tab, moved = Tab(), Move(Target(0, preset_scene("rings").problem.points[0]), (1, 1))
    commands = [
        moved,
        *(SetView({"tab": name}) for name in ("Multipliers", "Kernel")),
        LoadPreset("iris"),
    ]
    replies = [tab.reply, *(tab.send(command).settle().reply for command in [*commands, Clear()])]
    patches = list(map(patch, [None, *replies], replies))
    call = "({patched}, patches, last = null) => patches.map((p) => (last = patched(last, p)))"
    rebuilt = in_javascript(new_board, "json_patch.js", call, patches)
    assert rebuilt == msgspec.json.decode(to_text(replies))
    assert len(to_text(patches[2])) < len(to_text(replies[2]))
