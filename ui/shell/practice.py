"""A page's exercises, in one drawer that holds and computes nothing until it is opened."""

import streamlit as st

from paretoscope.ui.scene import Scene
from paretoscope.ui.study.exercise import Exercise, exercises_of

from . import page, session


def show(scene: Scene) -> None:
    with st.container(key="study"):
        drawer = page.drawer("**Predict, then try:** exercises on this page", f"study-{scene.key}")
        if not drawer.open:
            return
        with drawer:
            for place, exercise in enumerate(exercises_of(scene), start=1):
                _ask(scene, exercise, place)


def _answers() -> dict[str, str]:
    """The Markdown under each exercise that this visitor has tried."""
    return session.kept("study answers", dict)


def _ask(scene: Scene, exercise: Exercise, place: int) -> None:
    key = f"exercise-{scene.key}-{place}"
    with st.container(key=key), st.form(f"{key}-form"):
        st.markdown(f"**{place}. {exercise.title}.** {exercise.question}")
        st.radio(
            f"Your prediction for exercise {place}",
            list(exercise.predictions),
            index=None,
            format_func=exercise.predictions.__getitem__,
            key=f"{key}-guess",
            horizontal=True,
            label_visibility="collapsed",
        )
        st.form_submit_button("Set the sliders and see", on_click=_try, args=(scene, exercise, key))
        if answer := _answers().get(key):
            st.markdown(answer)


def _try(scene: Scene, exercise: Exercise, key: str) -> None:
    finding = exercise.finding(scene)
    verdict = exercise.verdict(finding, st.session_state.get(f"{key}-guess"))
    _answers()[key] = f"**{verdict}** {finding.figures}\n\n{exercise.why}"
    session.memory().present(scene, exercise.setting, say=f"{verdict} {finding.figures}")
