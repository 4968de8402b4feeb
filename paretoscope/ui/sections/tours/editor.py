"""The visitor's own tour: reordering, rewording and removing its stops, and its file."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.tables import File
from paretoscope.ui.markup import literal
from paretoscope.ui.sections import panel
from paretoscope.ui.shell import keeping, page, touring
from paretoscope.ui.shell.uploads import drop_zone
from paretoscope.ui.tour import MAX_LETTERS, Stop, Tour, read_tour, tour_text


def built_in_tours() -> None:
    """A row for each built-in tour, and the way back into a tour that was left."""
    for route in touring.routes():
        tour = touring.Position(route).tour
        with st.container(horizontal=True, vertical_alignment="center", key=f"tours-{route}"):
            if st.button(f"Start {_name(route)}", width=200):
                touring.start(route)
            st.button(
                "Copy it to edit", key=f"copy-{route}", on_click=touring.replace_mine, args=(tour,)
            )
            st.markdown(f"{len(tour.stops)} stops: {literal(tour.title)}")
    position = touring.position()
    if position and 0 < position.index < len(touring.Position(position.route).tour.stops):
        label = f"Continue {_name(position.route)} at stop {position.index + 1}"
        if st.button(label, type="primary"):
            touring.start(position.route, position.index)


def _name(route: str) -> str:
    names = {touring.MINE: "your tour", touring.SERVED: "the file's tour"}
    return names.get(route, f"the {route} tour")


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
        )
    page.show_problem("tour", tour)
    for index, stop in enumerate(tour.stops):
        _stop(tour, index, stop)


def _overview(tour: Tour) -> None:
    if not tour.stops:
        st.markdown(
            "It has no stops yet. Set up any picture, open **Share** above it, and choose **Add to my tour**."
        )
    else:
        bound = panel.bound(
            "tour-title",
            tour.title,
            lambda new: touring.set_mine(replace(touring.mine(), title=new)),
        )
        st.text_input("Title", max_chars=MAX_LETTERS, **bound)
    with st.container(horizontal=True):
        if tour.stops:
            if st.button("Start your tour", type="primary"):
                touring.start(touring.MINE)
            st.button("Save as a file", on_click=_download)
        if touring.can_undo():
            st.button("Undo", on_click=touring.undo)
    if tour.stops:
        st.caption(
            "The file holds the tour with its tables. `paretoscope --tour FILE` presents it, and "
            "`paretoscope export DIR --tour FILE` makes a web site of it."
        )


def _download() -> None:
    tour = touring.mine()
    name = re.sub(r"\W+", "-", tour.title).strip("-").lower()[:60] or "tour"
    try:
        keeping.download(f"{name}.toml", tour_text(tour))
    except InputError as error:
        page.keep_problem("tour", f"The tour was not saved. {error}", tour)


def _stop(tour: Tour, index: int, stop: Stop) -> None:
    def field(name: str) -> dict[str, Any]:
        bound = panel.bound(
            f"stop-{index}-{name}", getattr(stop, name), partial(_reword, index, name)
        )
        return {"max_chars": MAX_LETTERS, **bound}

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
            page.single_button("Remove", (index, len(tour.stops)), partial(_move, index, None))
            st.caption(literal(stop.link[:120]))


def _reword(index: int, name: str, text: Any) -> None:
    stops = list(touring.mine().stops)
    stops[index] = replace(stops[index], **{name: text})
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
        touring.replace_mine(read_tour(file.content))
    except InputError as error:
        page.keep_problem("tour", f"{file.name}: {error} Your tour is unchanged.", touring.mine())
