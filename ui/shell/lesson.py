"""What stands below a teaching page's picture: its prose and its exercises."""

from inspect import cleandoc

import streamlit as st

from paretoscope.ui.registry import Page
from paretoscope.ui.scene import Scene
from paretoscope.ui.study.exercise import Exercise

from . import navigation, page, session


def show(*, idea: str, definition: str, takeaway: str) -> None:
    """Show three sections of Markdown, and the exercises in the page's registry entry.

    The exercises come before the takeaway, which would give their answers away.
    """
    opening = f"## The idea\n{cleandoc(idea)}\n\n## The definition\n{cleandoc(definition)}"
    closing = f"## The takeaway\n{cleandoc(takeaway)}"
    entry = navigation.current()
    with st.container(key="lesson"):
        if entry.exercises:
            st.markdown(opening)
            _exercises(entry)
            st.markdown(closing)
        else:
            st.markdown(f"{opening}\n\n{closing}")


def _exercises(entry: Page) -> None:
    """One drawer, which holds and computes nothing until it is opened."""
    with st.container(key="study"):
        drawer = page.drawer("**Predict, then try:** exercises on this page", f"study-{entry.name}")
        if not drawer.open:
            return
        scene = entry.build_scene(session.workspace())
        with drawer:
            for number, exercise in enumerate(entry.exercises, start=1):
                _ask(scene, exercise, number)


def _ask(scene: Scene, exercise: Exercise, number: int) -> None:
    key = f"exercise-{scene.key}-{number}"
    with st.container(key=key), st.form(f"{key}-form"):
        st.markdown(f"**{number}. {exercise.title}.** {exercise.question}")
        st.radio(
            f"Your prediction for exercise {number}",
            list(exercise.predictions),
            index=None,
            format_func=exercise.predictions.__getitem__,
            key=f"{key}-guess",
            horizontal=True,
            label_visibility="collapsed",
        )
        st.form_submit_button(
            "Set the sliders and see", on_click=_answer, args=(scene, exercise, key)
        )
        if answer := _answers().get(key):
            st.markdown(answer)


def _answer(scene: Scene, exercise: Exercise, key: str) -> None:
    finding = exercise.finding(scene)
    verdict = exercise.verdict(finding, st.session_state.get(f"{key}-guess"))
    _answers()[key] = f"**{verdict}** {finding.figures}\n\n{exercise.why}"
    session.memory().demonstrate(scene, exercise.setting, remark=f"{verdict} {finding.figures}")


def _answers() -> dict[str, str]:
    """The Markdown under each exercise that this visitor has tried."""
    return session.get_or_create("study answers", dict)
