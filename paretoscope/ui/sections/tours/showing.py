"""The current stop of a tour. All stops share one page, so that stepping never reloads the view."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from paretoscope.core import InputError
from paretoscope.ui.frame import Frame
from paretoscope.ui.guide import Guide
from paretoscope.ui.live import view
from paretoscope.ui.markup import plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import to_link
from paretoscope.ui.shell import navigation, session, touring
from paretoscope.ui.tour import Stage, stage


def section() -> None:
    """Show the stop, or go to the list of tours if the visitor is on none."""
    position = touring.position()
    if position and position.tour.stops:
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
    workspace, tour = session.workspace(), position.tour
    try:
        return stage(tour, position.index, None if workspace.is_example else workspace)
    except InputError as error:
        # The tour must go on, so the problem takes the picture's place.
        frame, titles = Frame(warning=plain(error)), [stop.title for stop in tour.stops]
        stop = replace(tour.stops[position.index], title=f"Stop {position.index + 1}")
        titles[position.index] = stop.title
        guide = Guide(titles, position.index, [plain(stop.say)], tour=tour.title)
        return Stage(Scene("tour", (), lambda values, quick: frame), {}, guide, stop)


def _open_its_page(staged: Stage) -> None:
    """Leave the tour for the page of its picture, as that now stands."""
    scene, stop = staged.scene, staged.stop
    keys = {setting.key for setting in scene.settings}
    link = {key: texts for key, texts in stop.parameters.items() if key not in keys}
    link |= {
        key: [text] for key, text in to_link(scene.settings, session.memory().values(scene)).items()
    }
    link.setdefault("lesson", [stop.step.key if stop.step else "all"])
    session.plan_arrival(stop.page.name, link)
    navigation.go_to(stop.page.name)
