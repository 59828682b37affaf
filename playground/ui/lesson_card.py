"""The Lessons menu, and the card with the current step's question and answer."""

import streamlit as st

from playground import lessons
from playground.session import Session, Turn
from playground.ui import state


def menu(session: Session) -> None:
    catalogue, faults = lessons.catalogue()
    with st.container(key="lesson-list", gap=None):
        for number, (name, lesson) in enumerate(catalogue.items(), 1):
            label = f"{number}\\. {lesson.title}"
            st.button(label, type="tertiary", on_click=state.callback(_start, session, name))
    for fault in faults:
        st.text(fault)


def show(session: Session) -> None:
    # The container is always there, so that the tabs keep their place and their 3-D view.
    card, tour = st.container(key="lesson", gap="xsmall"), session.tour
    if tour is None:
        return
    with card.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        position = f"{tour.page // 2 + 1}/{len(tour.lesson.steps)}"
        st.markdown(f"**{tour.lesson.title}** · {position}", width="stretch")
        st.button("Back", on_click=state.callback(session.apply, Turn(-1)), disabled=tour.page == 0)
        names = list(lessons.catalogue()[0])
        following = names[names.index(tour.name) + 1 :] if tour.name in names else []
        if tour.page < tour.last_page:
            label = "Next" if tour.revealed else "Reveal"
            st.button(label, key="turn", on_click=state.callback(session.apply, Turn(1)))
        elif following:
            st.button(
                "Next lesson", key="turn", on_click=state.callback(_start, session, following[0])
            )
        st.button("Leave", on_click=state.callback(session.leave_lesson))
    card.markdown(tour.step.question)
    if tour.revealed:
        card.container(key="answer").markdown(tour.step.answer)


def _start(session: Session, name: str) -> None:
    state.write("menu-Lessons", False)
    with session.reporting():
        session.start_lesson(name)
