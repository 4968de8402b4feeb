"""The visitor's own tour: reordering, rewording and removing its stops, and its file."""

import base64
import json
import re
import uuid
from dataclasses import replace
from typing import Any

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.tables import File
from paretoscope.ui.assets import BUILT_IN_TOURS
from paretoscope.ui.markup import literal
from paretoscope.ui.shell import page, touring
from paretoscope.ui.shell.uploads import drop_zone
from paretoscope.ui.tour import MAX_BYTES, MAX_LETTERS, Stop, Tour, built_in, read_tour, tour_text

_PROBLEM = "tour problem"


def built_in_tours() -> None:
    """A row for each built-in tour, and the way back into a tour that was left."""
    for route in BUILT_IN_TOURS:
        tour = built_in(route)
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button(f"Start the {route} tour", width=200):
                touring.start(route)
            st.button(
                "Copy it to edit", key=f"copy-{route}", on_click=touring.set_mine, args=(tour,)
            )
            st.markdown(f"{len(tour.stops)} stops: {tour.title}")
    position = touring.position()
    if position and 0 < position.index < len(touring.Position(position.route).tour.stops):
        name = "your tour" if position.route == touring.MINE else f"the {position.route} tour"
        if st.button(f"Continue {name} at stop {position.index + 1}", type="primary"):
            touring.start(position.route, position.index)


def section() -> None:
    """The tour's title and file, and then its stops."""
    tour = touring.mine()
    st.header("Your tour", anchor=False)
    left, right = st.columns(2, gap="large")
    with left:
        _overview(tour)
    with right:
        drop_zone(
            "tour-upload",
            "Load a tour's file",
            _load,
            labelled=True,
            several=False,
            megabytes=MAX_BYTES // 10**6,
        )
    if problem := st.session_state.pop(_PROBLEM, ""):
        page.refuse(problem)
    for index, stop in enumerate(tour.stops):
        _stop(tour, index, stop)


def _overview(tour: Tour) -> None:
    if not tour.stops:
        st.markdown(
            "It has no stops yet. Set up any picture, open **Share** above it, and choose **Add to my tour**."
        )
    else:
        st.session_state["tour-title"] = tour.title
        st.text_input(
            "Title",
            key="tour-title",
            max_chars=MAX_LETTERS,
            on_change=lambda: touring.set_mine(
                replace(touring.mine(), title=st.session_state["tour-title"])
            ),
        )
    with st.container(horizontal=True):
        if tour.stops:
            if st.button("Start your tour", type="primary"):
                touring.start(touring.MINE)
            is_saving = st.button("Save as a file")
        if touring.can_undo():
            st.button("Undo", on_click=touring.undo)
    if tour.stops:
        st.caption(
            "The tour is lost when you close or reload this tab, so save it. `paretoscope --tour FILE` "
            "presents the file, and `paretoscope export DIR --tour FILE` makes a web site of it."
        )
        if is_saving:
            _download(tour)


def _download(tour: Tour) -> None:
    """A download button would lack the words last typed, which arrive only with the click."""
    name = re.sub(r"\W+", "-", tour.title).strip("-").lower()[:60] or "tour"
    content = base64.b64encode(tour_text(tour).encode()).decode()
    # A script runs only when it is new, which the id sees to.
    link = {
        "href": f"data:application/toml;base64,{content}",
        "download": f"{name}.toml",
        "id": uuid.uuid4().hex,
    }
    st.html(
        f"<script>Object.assign(document.createElement('a'), {json.dumps(link)}).click()</script>",
        unsafe_allow_javascript=True,
    )


def _stop(tour: Tour, index: int, stop: Stop) -> None:
    def field(name: str) -> dict[str, Any]:
        key = f"stop-{index}-{name}"
        st.session_state[key] = getattr(stop, name)
        return {
            "key": key,
            "max_chars": MAX_LETTERS,
            "on_change": _reword,
            "args": (index, name, key),
        }

    with st.container(border=True, key=f"stop-{index + 1}"):
        left, right = st.columns([2, 3])
        left.text_input(
            f"Title of stop {index + 1}",
            placeholder=replace(stop, title="").heading,
            **field("title"),
        )
        words = "The lesson's own words" if stop.step else "No words"
        right.text_area(
            f"What stop {index + 1} says", placeholder=words, height="content", **field("say")
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Show", key=f"show-{index}"):
                touring.start(touring.MINE, index)
            for label, to in (("Move up", index - 1), ("Move down", index + 1)):
                is_outside = not 0 <= to < len(tour.stops)
                st.button(
                    label,
                    key=f"{label}-{index}",
                    on_click=_move,
                    args=(index, to),
                    disabled=is_outside,
                )
            st.button("Remove", key=f"remove-{index}", on_click=_move, args=(index, None))
            st.caption(literal(stop.link[:120]))


def _reword(index: int, name: str, key: str) -> None:
    stops = list(touring.mine().stops)
    stops[index] = replace(stops[index], **{name: st.session_state[key]})
    touring.set_mine(replace(touring.mine(), stops=tuple(stops)))


def _move(index: int, to: int | None) -> None:
    """Move a stop, or remove it if it has no place to go `to`."""
    stops = list(touring.mine().stops)
    if index >= len(stops):
        return  # A second click came before the page had dropped the stop.
    stop = stops.pop(index)
    if to is not None:
        stops.insert(to, stop)
    touring.set_mine(replace(touring.mine(), stops=tuple(stops)))


def _load(file: File) -> None:
    try:
        touring.set_mine(read_tour(file.content))
    except InputError as error:
        st.session_state[_PROBLEM] = f"{file.name}: {error} Your tour is unchanged."
