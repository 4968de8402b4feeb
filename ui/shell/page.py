"""The parts that every page is made of."""

import runpy
from collections.abc import Callable
from inspect import cleandoc
from pathlib import Path

import streamlit as st
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from paretoscope.ui.markup import literal

from . import session

APP = Path(__file__).resolve().parents[2] / "app.py"


def begin() -> None:
    """Call this first on a page.

    A fresh server runs a linked script in pages/ by itself, without app.py. Run app.py then, which
    runs the page properly.
    """
    if not session.is_in_shell():
        runpy.run_path(str(APP), run_name="__main__")
        st.stop()


def title(text: str, sentence: str) -> None:
    """The page's title and its one sentence."""
    st.session_state["title"] = text
    with st.container(key="heading", gap=None):
        st.title(text, anchor=False)
        st.markdown(sentence)


def lesson(
    *, idea: str, definition: str, takeaway: str, exercises: Callable[[], None] | None = None
) -> None:
    """A teaching page's prose, below its picture. Exercises precede the takeaway, which spoils them."""
    before = f"## The idea\n{cleandoc(idea)}\n\n## The definition\n{cleandoc(definition)}"
    after = f"## The takeaway\n{cleandoc(takeaway)}"
    with st.container(key="lesson"):
        if exercises is None:
            st.markdown(f"{before}\n\n{after}")
            return
        st.markdown(before)
        exercises()
        st.markdown(after)


def drawer(label: str, key: str, *, expanded: bool = False) -> ExpanderContainer:
    """An expander to be filled only if `.open`: every widget on a page slows its drags."""
    # A new label makes a new expander, which would otherwise start shut.
    return st.expander(label, st.session_state.get(key, expanded), key=key, on_change="rerun")


def refuse(message: object) -> None:
    """Say what was wrong with some input. The message may quote the user, so it is not Markdown."""
    st.error(literal(message))
