"""The page's optional parts. Each stays shut, and costs nothing, until it is opened."""

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.ui.shell import page, session
from paretoscope.ui.workspace import Workspace

from . import budget, pick, statuses, trust

# Each drawer's label and content, by the URL's `step`.
_DRAWERS = {
    "trust": (
        "Can I trust this list? See what it would have lost on each benchmark",
        trust.section,
    ),
    "why": ("Why is my model not in the list?", statuses.section),
    "budget": ("Can you test only once? See how many models to run", budget.section),
    "pick": ("Compare the listed models by your results alone", pick.section),
}


def link() -> dict[str, list[str]]:
    """The URL parameter that names the open drawers."""
    return {"step": [step for step in _DRAWERS if step in _open()]}


def show(step: str, workspace: Workspace, result: Shortlist) -> None:
    """The drawer of this name."""
    label, section = _DRAWERS[step]
    drawer = page.drawer(label, f"step-{step}", expanded=step in _open())
    if drawer.open:
        with drawer:
            try:
                section(workspace, result)
            except InputError as error:
                page.refuse(error)


def _open() -> set[str]:
    opened: set[str] = session.get_or_create("steps", set)
    opened.update(_DRAWERS.keys() & session.take_link("steps").get("step", []))
    for step in _DRAWERS:
        if (is_open := st.session_state.get(f"step-{step}")) is not None:
            (opened.add if is_open else opened.discard)(step)
    return opened
