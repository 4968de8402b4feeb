"""The current stop of a tour. All stops share one page, so that stepping never reloads the view."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from paretoscope.core import InputError
from paretoscope.ui.dataset import Dataset
from paretoscope.ui.frame import Frame
from paretoscope.ui.guide import Guide
from paretoscope.ui.inputs import Link
from paretoscope.ui.intake import Intake
from paretoscope.ui.live import view
from paretoscope.ui.markup import plain
from paretoscope.ui.memory import TOUR
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import ZOOM, to_link
from paretoscope.ui.shell import navigation, session, touring
from paretoscope.ui.study import FULL_VIEW
from paretoscope.ui.tour import Stage, stage
from paretoscope.ui.workspace import Workspace


def section() -> None:
    """Show the stop, or go to the list of tours if the visitor is on none."""
    position = touring.position()
    if position and position.index >= len(position.tour.stops) > 0:
        touring.move_to(position)  # Another tab has shortened the tour.
        section()
    elif position and position.tour.stops:
        _show(position)
    else:
        navigation.go_to("lecture")


def _show(position: touring.Position) -> None:
    staged = _staged(position)
    session.run().title = staged.stop.heading
    memory, arrival = session.memory(), session.take_arrival(staged.scene.key)
    if st.session_state.get("tour shown") is not position or arrival.link:
        st.session_state["tour shown"] = position
        linked = {key: texts[-1] for key, texts in arrival.link.items()}
        memory.open_link(staged.scene, staged.link | linked, reset=True)
        memory.remarks.pop(staged.scene.key, None)

    def obey(request: Mapping[str, Any]) -> None:
        if "go" in request:
            touring.move_to(touring.Position(position.route, int(request["go"])))
            st.rerun()
        if request.get("leave"):
            _open_its_page(staged)

    link = {"tour": [position.route], "stop": [str(position.index + 1)]}
    view.show(staged.scene, link=link, guide=staged.guide, obey=obey)


def _staged(position: touring.Position) -> Stage:
    workspace, tour = session.table_intake().own, position.tour
    try:
        return stage(tour, position.index, workspace, touring.tables())
    except InputError as error:
        # The tour must go on, so the problem takes the picture's place.
        frame, titles = Frame(warning=plain(error)), [stop.title for stop in tour.stops]
        stop = replace(tour.stops[position.index], title=f"Stop {position.index + 1}")
        titles[position.index] = stop.title
        guide = Guide(titles, position.index, [plain(stop.say)], tour=tour.title)
        return Stage(Scene(TOUR, (), lambda values, quick: frame), {}, guide, stop)


def _open_its_page(staged: Stage) -> None:
    """Leave the tour for the page of its picture, as that now stands."""
    scene, stop, data = staged.scene, staged.stop, staged.data
    link, is_same_data = ({}, True) if data is None else _link_to(data)
    name = stop.page.name
    settings = to_link(scene.linked, session.memory().values(scene)) if is_same_data else {}
    if stop.step and data:  # A lesson shows only its example, and /explore her table.
        settings.pop(ZOOM.key, None)
        name, settings = "explore", {**settings, **(stop.page.on_table or {})}
    elif stop.page.lesson:
        settings["lesson"] = stop.step.key if stop.step else FULL_VIEW
    link |= {key: [text] for key, text in settings.items()}
    session.plan_arrival(name, link, resets_settings=True)
    navigation.go_to(name)


def _link_to(data: Workspace | Dataset) -> tuple[Link, bool]:
    """The link to go on with, and whether it shows the stop's data.

    An upload becomes hers only if she has none, so that leaving a tour never costs her any work.
    """
    work = session.work()
    intake: Intake[Any] = work.tables if isinstance(data, Workspace) else work.environments
    role, inputs = intake.file_parameters[0], data.inputs()
    if data.example_key:
        if inputs.cells and data.example_key not in intake.kept:
            intake.kept[data.example_key] = data
        return data.link(), True
    own = intake.kept.setdefault(None, data)
    return own.link(), own.inputs().files[role] == inputs.files[role]
