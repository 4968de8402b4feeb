"""Testing in one round: the size of list that suits a budget of evaluations."""

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.ui.live import view
from paretoscope.ui.scenes.benchmarks import budget_scene
from paretoscope.ui.workspace import Workspace


def section(workspace: Workspace, result: Shortlist) -> None:
    try:
        with st.spinner("Trying lists of each size…"):
            scene = budget_scene(workspace, result)
    except InputError as error:
        st.text(str(error))
        return
    view.show(scene, height=430)
