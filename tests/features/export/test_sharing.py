"""The Share menu, as the browser drives it."""

import csv
import io
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from sklearn.utils.class_weight import compute_sample_weight

from playground.features.export.animation import gif
from playground.features.export.image_layouts import canvas_layout, sweep_layouts, view_layout
from playground.features.export.menu import SaveScript
from playground.features.export.save_picture import Animate, SavePicture
from playground.scene.edits import Configure, SetView
from playground.scene.files import from_json
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.preferences import Prefer
from playground.scene.presets.loading import preset_scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.session.actions import Close
from playground.session.restore import OpenAddress
from playground.ui.blocks import Control, Copy, ImageExport, Picture
from playground.views.tabs import TABS
from tests.support.tab import Tab, blocks_in, text_of

HAND = preset_scene("by-hand")


def sharing(scene):
    tab = Tab()
    tab.session.load(scene)
    return tab.send(Prefer({"menu": "share"}))


def links(tab):
    return [block.text for block in blocks_in(tab.frame.header) if isinstance(block, Copy)]


def followed(link):
    tab = Tab()
    tab.session.parameters = dict(parse_qsl(urlsplit(link).query))
    return tab.send(OpenAddress())


def png(color, size=(8, 8)):
    file = io.BytesIO()
    Image.new("RGB", size, color).save(file, "PNG")
    return file.getvalue()


def test_a_link_brings_back_the_scene_and_a_notation_that_is_not_the_default():
    tab = sharing(preset_scene("moons"))
    assert "notation=" not in links(tab)[0] and "lang=" not in links(tab)[0]
    other = followed(links(tab.send(Prefer({"notation": "alpha"})))[0])
    assert other.scene == tab.scene and other.scene.view.source.preset == "moons"
    assert other.session.preferences.notation == "alpha"


@pytest.mark.parametrize(
    "weights", [{"weighting": "balanced"}, {"weighting": "ratio", "class_weights": (1, 7.5)}]
)
def test_a_link_carries_the_class_weights(weights):
    scene = Scene(Problem(((0, 0), (1, 0), (2, 1)), (-1, -1, 1), Settings(C=0.01)))
    opened = followed(links(sharing(Configure(weights)(scene)))[0]).scene
    labels = scene.problem.labels
    class_weight = {-1: 1, 1: 7.5} if "class_weights" in weights else "balanced"
    expected = 0.01 * compute_sample_weight(class_weight, labels)
    assert len(set(expected)) == 2
    assert solve(opened.problem).solution.penalties == pytest.approx(expected)


def test_the_iframe_code_opens_the_scene_in_the_canvas_layout():
    tab = sharing(HAND).send(Prefer({"language": "it"}))
    frame = ElementTree.fromstring(links(tab)[1])
    other = followed(frame.get("src"))
    assert frame.tag == "iframe" and other.scene == HAND
    assert other.session.layout == "canvas"
    assert other.session.preferences.language == "it"


def test_a_link_goes_without_test_points_that_do_not_fit_and_the_file_keeps_them():
    large = preset_scene("moons", 3_000)
    tab = sharing(scene := HAND.viewed(tests=large.problem))
    assert followed(links(tab)[0]).scene == HAND
    assert "test points are too many" in text_of(tab.frame.header)
    assert from_json(tab.press("Scene file").frame.download.data) == scene
    few = HAND.viewed(tests=HAND.problem)
    assert followed(links(sharing(few))[0]).scene == few
    assert "too large for a link" in text_of(sharing(large.viewed(hidden=True)).frame.header)


def test_the_points_have_their_results_unless_the_solution_is_hidden():
    def columns(scene):
        data = sharing(scene).press("Points as CSV").settle().frame.download.data
        return next(csv.reader(io.StringIO(data.decode("utf-8-sig"))))

    assert columns(HAND) == [*columns(HAND.viewed(hidden=True)), "y", "lambda", "xi", "category"]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (Configure({"margin": "squared"}), "no squared loss"),
        (SetView({"hidden": True}), "is hidden"),
        (Configure({"kernel": "log"}), "no SVM"),
    ],
)
def test_there_is_a_script_or_a_reason(change, why):
    assert b"SVC(kernel" in sharing(HAND).send(SaveScript()).settle().frame.download.data
    tab = sharing(change(preset_scene("rings"))).send(SaveScript()).settle()
    assert tab.frame.download is None and why in tab.session.notice.text


@pytest.mark.parametrize("tab", TABS)
def test_each_view_makes_a_layout_that_names_its_kernel_and_C_and_has_no_controls(tab):
    scene = Configure({"margin": "soft", "C": 2.5})(HAND)
    for panel in TABS[tab].panels:
        layout = view_layout(scene.viewed(tab=tab, panel=panel))
        if tab not in ("Compare", "Path"):
            assert "Linear kernel: κ(x, z) = x·z; soft margin, C = 2.5" in text_of(layout)
        assert not any(words in text_of(layout) for words in ("Click ", "Move Bend", "Select a"))
        assert len(layout.blocks) > 1
        assert not [block for block in blocks_in(layout) if isinstance(block, Control)]


@pytest.mark.parametrize(
    ("place", "changes", "heading"),
    [
        ("Compare/C", {}, "RBF kernel: κ(x, z) = exp(−7 ‖x − z‖²); soft margin, C = 0.01 … 100"),
        ("Compare/Grid", {}, "RBF kernel: γ = 0.1 … 30; soft margin, C = 0.1 … 100"),
        (
            "Compare/Grid",
            {"margin": "hard"},
            "RBF kernel: γ = 0.1 … 30; soft margin, C = 0.1 … 100",
        ),
        ("Compare/Kernels", {}, "Several kernels; soft margin, C = 2.5"),
        ("Compare/Map", {"weighting": "balanced"}, "C = 0.01 … 10000, balanced"),
        ("Compare/Grid", {"kernel": "polynomial"}, "degree 2 … 6, γ = 1, constant c = 0;"),
        ("Path/", {}, "soft margin, C = 0.001 … "),
    ],
)
def test_a_comparison_is_headed_with_the_values_that_it_shows(place, changes, heading):
    settings = {"kernel": "rbf", "rbf_gamma": 7, "margin": "soft", "C": 2.5} | changes
    tab, panel = place.split("/")
    layout = view_layout(Configure(settings)(HAND).viewed(tab=tab, panel=panel))
    assert heading in text_of(layout.blocks[0])


def test_a_layout_of_a_hidden_scene_has_no_solution():
    def gives_away(layout):
        pictures = [block for block in blocks_in(layout) if isinstance(block, Picture)]
        traces = [trace for picture in pictures for trace in picture.figure["data"]]
        return any(trace.get("meta", {}).get("role") in ("ring", "solution") for trace in traces)

    for scene, expected in ((HAND, True), (HAND.viewed(hidden=True), False)):
        assert gives_away(canvas_layout(scene)) == expected
        assert ("Width" in text_of(canvas_layout(scene))) == expected
        assert gives_away(view_layout(scene.viewed(tab="Lift", panel="Surface"))) == expected
    soft = Configure({"margin": "soft"})(HAND).viewed(hidden=True)
    tab = sharing(soft).send(SavePicture("sweep")).settle()
    assert tab.session.dialog is None and tab.session.notice.is_error


def test_a_sweep_names_each_C_and_ends_soon_after_the_hard_margin_is_reached():
    layouts = sweep_layouts(Configure({"margin": "soft", "C": 0.3})(HAND))
    values = [float(text_of(layout).split("C = ")[1].split()[0]) for layout in layouts]
    assert values[0] == 0.001 and 0.3 in values and values == sorted(set(values))
    widths = [text_of(layout).split("Width ")[1].split()[0] for layout in layouts]
    assert widths[-1] == widths[-2] and len(set(widths[-5:])) > 1


def test_the_frames_that_the_browser_draws_become_a_gif_with_their_colours():
    colors = [(207, 225, 244), (251, 224, 187), (249, 223, 186), (200, 16, 46)]
    tab = sharing(Configure({"margin": "soft"})(HAND)).send(SavePicture("sweep")).settle()
    assert any(isinstance(block, ImageExport) for block in blocks_in(tab.frame.dialog))
    dialog = tab.session.dialog
    saved = Image.open(
        io.BytesIO(tab.send(Animate([*map(png, colors)])).settle().frame.download.data)
    )
    for k, color in enumerate(colors):
        saved.seek(k)
        assert (np.array(saved.convert("RGB")) == color).all()
    for bad in (b"GIF89a", png("red")[:-30], png("red", (2_000, 2_000))):
        tab.session.dialog, tab.session.download = dialog, None
        tab.send(Animate([png("red"), bad])).settle()
        assert tab.frame.download is None and "could not draw" in tab.session.notice.text
    tab.session.dialog = dialog
    assert tab.send(Close(), Animate([*map(png, colors)])).settle().frame.download is None


def test_a_rare_colour_keeps_its_hue_among_many_commoner_ones():
    pixels = np.random.default_rng(0).integers(
        (200, 120, 0), (230, 150, 3), (200, 200, 3), np.uint8
    )
    pixels[0, 0] = red = (200, 16, 46)
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    saved = Image.open(io.BytesIO(gif([file.getvalue(), png("white", (200, 200))])))
    assert saved.convert("RGB").getpixel((0, 0)) == red
