"""The three steps after the shortlist. Each stays shut, and costs nothing, until it is opened."""

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.ui.shell import page, session
from paretoscope.ui.workspace import Workspace

from . import budget, pick, trust

# By the URL's `step`.
STEPS = {
    "trust": "**1. Can I trust it?** Hide each benchmark in turn, and see what the list would have lost",
    "budget": "**2. How many samples?** Split an evaluation budget between models and items",
    "pick": "**3. Pick the winner.** Upload the models' results on your own items",
}
_SECTIONS = {"trust": trust.section, "budget": budget.section, "pick": pick.section}


def _open() -> set[str]:
    opened: set[str] = session.get_or_create("steps", set)
    opened.update(STEPS.keys() & session.take_link("steps").get("step", []))
    for step in STEPS:
        if (is_open := st.session_state.get(f"step-{step}")) is not None:
            (opened.add if is_open else opened.discard)(step)
    return opened


def link() -> dict[str, list[str]]:
    return {"step": [step for step in STEPS if step in _open()]}


def show(workspace: Workspace, result: Shortlist) -> None:
    st.header("Next steps", anchor=False)
    opened = _open()
    for step, label in STEPS.items():
        drawer = page.drawer(label, f"step-{step}", expanded=step in opened)
        if drawer.open:
            with drawer:
                try:
                    _SECTIONS[step](workspace, result)
                except InputError as error:
                    page.refuse(error)
