"""Asks which columns and classes of a table to use, and loads them."""

import streamlit as st

from playground import tables
from playground.errors import InputError
from playground.limits import MAX_POINTS
from playground.numerics.units import needs_standardizing
from playground.scene import words
from playground.session import Session
from playground.share.datasets import scene_of
from playground.ui import state
from playground.ui.frame import STANDARDIZE

PREVIEW_ROWS = 5
PREVIEW_COLUMNS = 40
SAMPLE_SIZES = (500, 1_000, 2_000, 5_000, MAX_POINTS)


def show(session: Session, table: tables.Table) -> bool:
    """Returns whether the data has been loaded. The file's own words go only into plain text."""
    head, names = table.head(PREVIEW_ROWS), table.names[:PREVIEW_COLUMNS]
    st.dataframe({name: [row[k] for row in head] for k, name in enumerate(names)}, hide_index=True)
    st.caption(f"The first {len(head)} of {words.count(table.row_count, 'row')}.")
    try:
        choice = _choose(table)
        dataset = state.remembered(
            "dataset", (table, choice), lambda: tables.extract(table, choice)
        )
    except InputError as error:
        st.text(str(error))
        return False
    if len(dataset.labels) > MAX_POINTS:
        question = f"A scene holds {MAX_POINTS:,} points. Load a stratified sample of"
        dataset = dataset.sample(st.selectbox(question, SAMPLE_SIZES, index=1))
    st.text(" ".join(dataset.notes))
    if st.button(f"Load {words.count(len(dataset.labels), 'point')}"):
        load(session, dataset)
        return True
    return False


def load(session: Session, dataset: tables.Dataset) -> None:
    before = session.scene
    scene = scene_of(dataset, before.problem.settings).viewed(tab=before.view.tab)
    session.load(scene)
    negative, positive = (words.class_name(scene.view, label) for label in (-1, 1))
    sentences = [
        f"Loaded {words.count(len(dataset.labels), 'point')}, classes {negative} and {positive}.",
        *dataset.notes,
    ]
    remedy = None
    if scene.problem.settings.standardize:
        sentences.append("Standardise is still switched on.")
    elif needs_standardizing(dataset.points):
        sentences.append("The columns' scales are uneven or far from 1, so standardising may help.")
        remedy = STANDARDIZE
    session.tell(" ".join(sentences), remedy=remedy)


def _choose(table: tables.Table) -> tables.Choice:
    def column(label: str, options: list[int], proposed: int) -> int:
        return st.selectbox(label, options, options.index(proposed), table.names.__getitem__)

    first, second, third = st.columns(3)
    with third:
        label = column("Class", table.label_columns, tables.propose(table).label)
    proposal = tables.propose(table, label)
    coordinates = [k for k in table.numeric_columns if k != label]
    with first:
        x1 = column("x₁", coordinates, proposal.x1)
    with second:
        x2 = column("x₂", coordinates, proposal.x2)
    counts = table.classes(label)
    names = list(counts)
    negative, positive = (
        place.selectbox(
            title, names, names.index(proposed), lambda name: f"{name} ({counts[name]:,})"
        )
        for place, title, proposed in zip(
            st.columns(2), ("Class −1", "Class +1"), proposal.classes, strict=True
        )
    )
    return tables.Choice(x1, x2, label, (negative, positive))
