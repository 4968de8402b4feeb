"""A teaching page: its guided lesson or its full view, and the notes below."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import parse_qs

import streamlit as st

from paretoscope.ui.guide import lesson_guide
from paretoscope.ui.live import view
from paretoscope.ui.registry import Page, next_page
from paretoscope.ui.shell import navigation, page, session
from paretoscope.ui.study import FULL_VIEW, Lesson
from paretoscope.ui.tour import TOUR_PARAMETERS


def show() -> None:
    """Show the current page's lesson, as its entry in the registry has it."""
    entry = navigation.current()
    lesson = entry.lesson
    assert lesson is not None
    page.title(lesson.heading, lesson.question)
    index = _current_step(entry, lesson)
    obey = partial(_obey, entry, lesson)
    if index is None:
        scene = entry.build_scene(session.workspace())
        view.show(scene, link={"lesson": [FULL_VIEW]}, place=entry.name, obey=obey)
    else:
        key, guide = lesson.steps[index].key, lesson_guide(entry.name, index)
        view.show(
            lesson.scenes[key], link={"lesson": [key]}, place=entry.name, obey=obey, guide=guide
        )
    with st.container(key="lesson"):
        if entry.on_table and st.button("Try this on your table"):
            session.plan_arrival("explore", {key: [text] for key, text in entry.on_table.items()})
            navigation.go_to("explore")
        drawer = page.drawer("The definitions and formulas in full", f"notes-{entry.name}")
        if drawer.open:
            with drawer:
                st.markdown(lesson.notes.read_text("utf-8"))


def _current_step(entry: Page, lesson: Lesson) -> int | None:
    """A link that sets something but names no step is about the full view."""
    memory, link = session.memory(), session.take_link("lesson")
    if "lesson" in link:
        key = link["lesson"][-1]
        memory.steps[entry.name] = None if key == FULL_VIEW else lesson.index_of(key) or 0
    elif link.keys() - TOUR_PARAMETERS:
        memory.steps[entry.name] = None
    return memory.steps.setdefault(entry.name, 0)


def _obey(entry: Page, lesson: Lesson, request: Mapping[str, Any]) -> None:
    """Go to the step that the browser asks for. Past the last one lies the next page."""
    if "address" in request:
        link = parse_qs(request["address"].removeprefix("?"))
        session.plan_arrival(entry.name, link, resets_settings=True)
        st.rerun()
    if "lesson" not in request:
        return
    memory, index = session.memory(), request["lesson"]
    if index is not None and index >= len(lesson.steps) and (following := next_page(entry.name)):
        memory.steps[following.name] = 0
        navigation.go_to(following.name)
    memory.steps[entry.name] = (
        None if index is None else min(max(int(index), 0), len(lesson.steps) - 1)
    )
    st.rerun()
