"""The one custom component. Its JavaScript is in `static/`; `part` says what a mount shows."""

from collections.abc import Sequence
from typing import Any

import msgspec
import plotly
import streamlit as st

from playground.drawing.marks import Figure
from playground.scene import files, words
from playground.session import Session
from playground.share.datasets import results_of
from playground.ui.controls import Control, control_rows
from playground.ui.frame import frame
from playground.ui.wire import to_text

# Relative to the page's own address, so that it works under any base path or proxy prefix.
LOADER = """
const base = location.origin + location.pathname.replace(/\\/?$/, "/");
export default async (component) =>
  (await import(base + "playground/static/main.js")).mount(component);
"""


def mount(part: str, key: str, content: object = None, **options: Any) -> None:
    render = st.components.v2.component("svm_playground", js=LOADER, isolate_styles=False)
    render(key=key, data={"part": part, "json": to_text(content)}, **options)


def canvas(session: Session) -> None:
    """Carries the whole state of the page. The controls and the status line read it from here."""
    scene, tour = session.scene, session.tour
    page = {
        "session": session.id,
        "acknowledged": session.acknowledged,
        "scene": msgspec.Raw(files.to_json(scene)),
        "bookmark": tour.bookmark() if tour else None,
        "frame": frame(session.outcome, scene.view),
        "results": results_of(session.outcome),
        "controls": control_rows(scene.problem.settings, tour.step.controls if tour else None),
        "classNames": [words.class_name(scene.view, label) for label in (-1, 1)],
        "canUndo": bool(session.history.past),
        "canRedo": bool(session.history.future),
        "notice": session.notice,
        "plotlyVersion": plotly.__version__,
    }
    mount("canvas", "canvas", page, on_batch_change=lambda: None)


def fields(key: str, *controls: Control) -> None:
    """A row of controls whose changes are numbered edits, and so keep their order with the rest."""
    mount("fields", key, controls)


def plot(name: str, figure: Figure, summary: str, controls: Sequence[Control] = ()) -> None:
    """A figure that fills the rest of the view. `summary` is what a screen reader says of it."""
    content = {"name": name, "figure": figure, "summary": summary, "controls": controls}
    mount("plot", f"plot-{name}", content, height="stretch")
