"""The playground as an anywidget.

The front end, Plotly and the font travel as messages, once a page, and only when asked for.
Messages are no part of a widget's state, so a saved notebook holds only a short loader.
"""

# mypy: disable-error-code="import-untyped"

import hashlib
from functools import cache
from typing import Any, ClassVar
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

from playground.frontend import assets
from playground.hosts.embedded.arguments import Data, in_plane
from playground.hosts.embedded.channel import decode_request
from playground.hosts.embedded.embedded_session import Arguments, EmbeddedSession
from playground.hosts.embedded.result import Result
from playground.maths.arrays import Points, checked_points, column_names
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.solver.inputs import checked_labels
from playground.text.language import _, language_of

try:
    import anywidget
    import traitlets
    from IPython.core.getipython import get_ipython
    from ipywidgets import Layout
except ImportError as error:
    raise ImportError(
        'playground.widget needs anywidget. Install it with: pip install "svm-playground[notebook]"'
    ) from error


@cache
def _loader() -> str:
    """It names the front end's version, since a page may outlive a kernel and an upgrade."""
    version = hashlib.sha256(assets.script("notebook") + assets.style().encode()).hexdigest()[:12]
    return assets.script("notebook_loader").decode().replace("__VERSION__", version)


class PlaygroundWidget(anywidget.AnyWidget):
    """A playground in a notebook. `playground.widget` makes one, and describes its attributes."""

    points = traitlets.Any()
    labels = traitlets.Any()
    solution = traitlets.Any(read_only=True)

    layout: Layout
    _open: ClassVar["WeakSet[PlaygroundWidget]"] = WeakSet()

    def __init__(self, arguments: Arguments) -> None:
        self._embedded = EmbeddedSession(arguments)
        self._displays: set[str] = set()
        self._published: Result | None = None
        self._columns = arguments.data.columns  # of the points that were set last
        self._cell_run, self._is_replaced = _running_cell(), False
        self._esm = _loader()
        super().__init__()
        self._publish(self._embedded.wait_for_result())
        self.on_msg(self._receive)
        self._replace_earlier_widgets()

    def _receive(self, _widget: object, content: dict[str, Any], _buffers: object) -> None:
        """Answer one message from the browser. frontend/hosts/notebook.js sends them."""
        with self._embedded.lock:
            match content:
                case {"kind": "front end"}:
                    script = assets.script("notebook").decode()
                    self.send({"kind": "front end", "script": script, "style": assets.style()})
                case {"kind": "file", "name": str(name)} if name in assets.FILES:
                    media_type, data = assets.FILES[name].media_type, assets.gzipped(name)
                    self.send({"kind": "file", "name": name, "type": media_type}, [data])
                case {"kind": "request", "text": str(text), "language": str(language)}:
                    request = decode_request(text)
                    self._displays.add(request.display)
                    self._embedded.session.prefer(language=language_of(language) or "en")
                    self._embedded.answer(request)
                    self._send_response()
                    self._publish(self._embedded.result())
                case {"kind": "removed", "display": str(display)}:
                    self._displays.discard(display)
                    self._free_if_unseen()

    def _send_response(self) -> None:
        self.send({"kind": "response", "text": self._embedded.response})

    def _publish(self, result: Result | None) -> None:
        """Set the three attributes, and only then tell the observers of those that changed."""
        if result is None or result is self._published:
            return
        self._published = result
        with self.hold_trait_notifications():
            for name, value in (("points", result.points), ("labels", result.labels)):
                if not np.array_equal(value, getattr(self, name)):
                    setattr(self, name, value)
            self.set_trait("solution", result.solution)

    @traitlets.validate("points")
    def _checked_points(self, proposal: dict[str, Any]) -> Points:
        points = proposal["value"]
        array = np.empty((0, 2)) if _is_empty(points) else in_plane(checked_points(points))
        Problem.of(array, np.ones(len(array)), Settings())  # raises if there are too many
        self._columns = column_names(points) or self._columns
        array.flags.writeable = False
        return array

    @traitlets.validate("labels")
    def _checked_labels(self, proposal: dict[str, Any]) -> NDArray[Any]:
        signs, classes = self._signs_and_classes(proposal["value"])
        array = classes[(signs > 0).astype(int)]
        array.flags.writeable = False
        return array

    def _signs_and_classes(self, labels: Any) -> tuple[NDArray[Any], NDArray[Any]]:
        """As `fit` reads them. But labels that are in use keep their signs, even one alone."""
        classes = self._embedded.arguments.data.classes_in(self._embedded.session.scene.view)
        items = np.asarray(labels, object)
        if items.ndim == 1 and all(
            np.isscalar(item) and item in classes.tolist() for item in items
        ):
            return np.where(items == classes[1], 1, -1), classes
        return checked_labels(labels, len(np.atleast_1d(items)))

    @traitlets.observe("points", "labels")
    def _redraw(self, _change: object) -> None:
        """Take points or labels that Python has set to the canvas, and solve."""
        embedded = self._embedded
        with embedded.lock:
            if self._is_as_published():
                return
            if len(self.points) != len(self.labels):  # the other is set next
                sentence = _(
                    "Python has set {points} points but {labels} labels. The canvas will follow "
                    "once there is one label a point.",
                    points=len(self.points),
                    labels=len(self.labels),
                )
                embedded.session.tell(sentence, is_error=True)
                embedded.answer()
                self._send_response()
                self.set_trait("solution", None)
                return
            signs, classes = self._signs_and_classes(self.labels)
            problem = Problem.of(self.points, signs, Settings())
            data = Data(problem, tuple(classes.tolist()), self._columns)
            embedded.session.notice = None
            embedded.update(embedded.arguments._replace(data=data), is_new_data=True)
            result, self._published = embedded.wait_for_result(), None
            self._send_response()
            self._publish(result)

    def _is_as_published(self) -> bool:
        return (
            self._published is not None
            and self.solution is self._published.solution
            and np.array_equal(self.points, self._published.points)
            and np.array_equal(self.labels, self._published.labels)
        )

    def _replace_earlier_widgets(self) -> None:
        """Jupyter keeps every widget for good, so a cell that runs again must close its last."""
        if self._cell_run:
            for other in list(self._open):
                cell, run = other._cell_run or (None, None)
                if cell == self._cell_run[0] and run != self._cell_run[1]:
                    other._is_replaced = True
                    other._free_if_unseen()
            self._open.add(self)

    def _free_if_unseen(self) -> None:
        if not self._displays:
            self._embedded.rest()
            if self._is_replaced:
                self.close()

    def close(self) -> None:
        """Remove the playground from the page. Its attributes stay, and it can be shown again."""
        if self.comm is not None:
            self._open.discard(self)
            self._displays.clear()
            self._embedded.rest()
            super().close()
            self.layout.close()
            del self._repr_mimebundle_  # which ipywidgets has just set to None

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if self.comm is None:
            self.layout, self._model_id = Layout(), None
            self.open()
        return super()._repr_mimebundle_(**options)


def _is_empty(points: object) -> bool:
    return isinstance(points, list | tuple | np.ndarray) and np.shape(points[:1])[0] == 0


def _running_cell() -> tuple[str, str] | None:
    """The ids of the cell that is running and of this run of it, where Jupyter tells them."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    return cell and (cell, request["header"]["msg_id"])
