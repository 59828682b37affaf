"""The page as a user handles it, and what Plotly has drawn on it."""

import json

import numpy as np
from playwright.sync_api import expect

from playground.scene.files import from_json

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# Python has confirmed every edit and finished its run, and Plotly has drawn the result.
SETTLED = """() => {
  const canvas = document.querySelector('[data-testid=canvas] canvas');
  const memory = Object.keys(sessionStorage).find(key => key.startsWith('svm-playground'));
  return canvas?.hidden && JSON.parse(sessionStorage[memory]).commands.length === 0
    && document.querySelector('[data-test-script-state=notRunning]')
    && !document.querySelector('.svm-picture[aria-busy=true]')
    && !document.querySelector('.stBidiComponent:not(:has([class^=svm-]))');
}"""
TWO_FRAMES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Board:
    def __init__(self, page):
        self.page = page
        self.canvas = page.get_by_test_id("canvas")
        self.status = page.get_by_test_id("status")
        self.notice = page.locator(".svm-notice")
        self.view = page.locator("[class*=st-key-view-]")

    def open(self, url):
        self.page.goto(url)
        return self.settle()

    def settle(self):
        self.page.evaluate(TWO_FRAMES)
        self.page.wait_for_function(SETTLED, timeout=60_000)
        return self

    def saved(self):
        """The scene that Python last confirmed, as JSON."""
        memory = self.page.evaluate("sessionStorage[`svm-playground ${location.pathname}`]")
        return json.loads(memory)["scene"]

    def scene(self):
        return from_json(json.dumps(self.settle().saved()).encode())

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
        self.page.locator(f".st-key-menu-{name} button").first.click()

    def type(self, name, text):
        box = self.page.get_by_label(f"{name}, typed", exact=True)
        box.fill(text)
        box.press("Enter")

    def tab(self, name, panel=None):
        self.page.get_by_role("tab", name=name).click()
        expect(self.page.locator(f".st-key-view-{name}")).to_be_visible()
        if panel:
            self.view.get_by_role("radio", name=panel).click()
            self.wait_for(f"scene.view.panel === '{panel}'")
        return self.settle()

    def wait_for(self, condition):
        """Wait until a JavaScript condition on the confirmed `scene` holds."""
        memory = "JSON.parse(sessionStorage[`svm-playground ${location.pathname}`])"
        self.page.wait_for_function(f"(({{scene}}) => {condition})({memory})")

    def upload(self, name, data):
        self.menu("Data")
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.locator("input[type=file]").set_input_files(file)

    def traces(self, test_id="canvas"):
        plot = self.settle().page.get_by_test_id(test_id).locator(".js-plotly-plot")
        return plot.evaluate("plot => plot.data")

    def frames(self):
        return int(self.canvas.get_attribute("data-frames"))


def coordinates(trace):
    """A trace's points, without its gaps."""
    columns = np.array([trace[axis] for axis in "xyz" if axis in trace], dtype=float)
    return columns.T[~np.isnan(columns).any(axis=0)]


def named(traces, name):
    return next(trace for trace in traces if trace.get("name", "").startswith(name))


def drawn_categories(traces, count):
    """Each point's category, as told by the halo that Plotly has drawn around it."""
    categories = ["not_support"] * count
    for trace in traces:
        if trace.get("meta", {}).get("role") == "halo":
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

    def wait_until_holding(self, count):
        while len(self._held) < count:
            self._page.evaluate(TWO_FRAMES)

    def release_oldest(self):
        self._server.send(self._held.pop(0))

    def release(self):
        held, self._held = self._held, None
        for message in held:
            self._forward(message)

    def drop(self):
        """Close the connection, and lose what was held."""
        self._held = None
        self._server.close()
        self.route.close()
