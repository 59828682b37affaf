"""The page as a user handles it, and what Plotly has drawn on it."""

import msgspec
import numpy as np
from playwright.sync_api import expect

from playground.scene.files import to_json
from playground.scene.model import Scene

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# Python has answered every edit and finished its work, and Plotly has drawn the result.
SETTLED = """() => document.querySelector('.svm-page[data-settled=true]:not(:has(.svm-painted))')"""
ANSWERED = """() => document.querySelector('.svm-page[data-settled=true]')"""
CONFIRMED = "document.querySelector('.svm-root').store.confirmed"
TWO_FRAMES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Board:
    def __init__(self, page):
        self.page = page
        self.canvas = page.get_by_test_id("canvas")
        self.status = page.get_by_test_id("status")
        self.notice = page.locator(".svm-notice")
        self.view = page.get_by_test_id("view")
        self.card = page.get_by_test_id("lesson")
        self.dialog = page.get_by_role("dialog")

    def open(self, url):
        self.page.goto(url)
        return self.settle()

    def settle(self, condition=ANSWERED):
        self.page.wait_for_function(condition, timeout=60_000)
        self.page.evaluate(TWO_FRAMES)
        self.page.wait_for_function(condition, timeout=60_000)
        return self

    def drawn(self):
        """Also waits for Plotly."""
        return self.settle(SETTLED)

    def saved(self):
        """The scene that Python last confirmed, as JSON."""
        return self.page.evaluate(f"{CONFIRMED}.scene")

    def scene(self):
        return msgspec.convert(self.settle().saved(), Scene)

    def pixel(self, point):
        box, window = self.canvas.bounding_box(), self.saved()["view"]["window"]
        x = (point[0] - window["x"]) / window["half_width"]
        y = (point[1] - window["y"]) / window["half_height"]
        return box["x"] + box["width"] * (1 + x) / 2, box["y"] + box["height"] * (1 - y) / 2

    def click(self, point):
        self.page.mouse.click(*self.pixel(point))

    def hold(self, start, end, steps=8):
        """Drag, and keep the button down."""
        self.page.mouse.move(*self.pixel(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end), steps=steps)

    def drag(self, start, end):
        self.hold(start, end)
        self.page.mouse.up()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def menu(self, name):
        self.press(name)
        expect(self.page.get_by_role("group", name=name, exact=True)).to_be_visible()
        return self

    def type(self, name, text):
        box = self.page.get_by_label(f"{name}, typed", exact=True)
        box.fill(text)
        box.press("Enter")

    def tab(self, name, panel=None):
        self.page.get_by_role("tab", name=name).click()
        if panel:
            parts = self.settle().page.locator(".svm-parts")
            if parts.get_by_role("combobox").count():
                parts.get_by_role("combobox").select_option(label=panel)
            else:
                parts.get_by_role("button", name=panel, exact=True).click()
        return self.settle()

    def wait_for(self, condition):
        """Wait until a JavaScript condition on the confirmed `scene` holds."""
        self.page.wait_for_function(f"(({{scene}}) => {condition})({CONFIRMED})")

    def upload(self, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.menu("Data").page.locator("input[type=file]").first.set_input_files(file)

    def load(self, scene):
        """Quicker than a link, and for any size."""
        scene_id = self.page.evaluate(f"{CONFIRMED}.scene_id")
        self.upload("scene.json", to_json(scene))
        self.page.wait_for_function(f"{CONFIRMED}.scene_id > {scene_id}")
        return self.settle()

    def traces(self, test_id="canvas"):
        plot = self.drawn().page.get_by_test_id(test_id).locator(".js-plotly-plot")
        return plot.evaluate("plot => plot.data")

    def frames(self, part=None):
        return int((part or self.canvas).get_attribute("data-frames"))


def coordinates(trace):
    """A trace's points, without its gaps."""
    columns = np.array([trace[axis] for axis in "xyz" if axis in trace], dtype=float)
    return columns.T[~np.isnan(columns).any(axis=0)]


def named(traces, name):
    return next(trace for trace in traces if (trace.get("name") or "").startswith(name))


def drawn_categories(traces, count):
    """Each point's category, as told by the ring that Plotly has drawn around it."""
    categories = ["not_support"] * count
    for trace in traces:
        if trace.get("meta", {}).get("role") == "ring":
            for index in trace["meta"]["indices"]:
                categories[index] = trace["meta"]["category"]
    return tuple(categories)


class HeldSocket:
    """Stands between the page and one of its WebSockets, and can hold back what the page sends."""

    def __init__(self, page, pattern):
        self._page, self._held = page, None
        page.route_web_socket(pattern, self._connect)

    def _connect(self, route):
        self.route, self._server = route, route.connect_to_server()
        route.on_message(self._forward)

    def _forward(self, message):
        self._server.send(message) if self._held is None else self._held.append(message)

    def hold(self):
        self._held = []

    def wait_until_open(self):
        while self.route is None:
            self._page.evaluate(TWO_FRAMES)
        return self

    def release(self):
        held, self._held = self._held, None
        for message in held:
            self._forward(message)

    def drop(self):
        """Close the connection, and lose what was held."""
        self._held = None
        self._server.close()
        self.route.close()
        self.route = None
