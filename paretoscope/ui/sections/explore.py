"""What the buttons of /explore do: change the table's choices, or ask for her task's scores."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.advice.methods import portfolio_order
from paretoscope.core.advice.mixture import task_edits
from paretoscope.core.tables import TASK_COLUMN
from paretoscope.ui.scenes.explore import EXPLORE_KEY, explore_scene, used
from paretoscope.ui.shell import page, session
from paretoscope.ui.shell.table_link import adopt

_IS_TYPING = "is typing a task"
_SUGGESTED = 16


def obey(request: Mapping[str, Any]) -> None:
    """Carry out the `use` of a pressed button."""
    if "use" not in request:
        return
    workspace, memory = session.workspace(), session.memory()
    if request["use"] == "type":
        st.session_state[_IS_TYPING] = True
    else:
        adopt(lambda: used(workspace, memory.values(explore_scene(workspace)), request["use"]))
        if session.workspace().choices.benchmarks != workspace.choices.benchmarks:
            memory.forget(EXPLORE_KEY, ("K",))
    st.rerun()


def task_dialog() -> None:
    """Open the sheet for her task's scores, if she has asked for it."""
    if st.session_state.pop(_IS_TYPING, False):
        _sheet()


@st.dialog("Your task's scores")
def _sheet() -> None:
    workspace = session.workspace()
    scores = workspace.table.scores
    known = scores[TASK_COLUMN].dropna() if TASK_COLUMN in scores else pd.Series(dtype=float)
    lines = [f"{name}: {score:.12g}" for name, score in known.items()]
    table = workspace.advice()
    strong = [table.names[row] for row in portfolio_order(table, _SUGGESTED)]
    lines += [f"{name}: " for name in strong if name not in known.index]
    with st.form("task", border=False):
        text = st.text_area(
            "Give each model that you have tested a line, with its name and its score. You can paste "
            "two columns of a spreadsheet. A fit needs 5 models, and about 16 give a useful one.",
            "\n".join(lines),
            height=340,
        )
        is_sent = st.form_submit_button("Use these scores", type="primary")
    if not is_sent:
        return
    try:
        others = [edit for edit in workspace.edits if edit.column != TASK_COLUMN]
        session.table_intake().data = workspace.edited(
            [*others, *task_edits(text, workspace.table)]
        )
    except InputError as error:
        return page.refuse(error)
    session.memory().forget(EXPLORE_KEY, ("column", "from", "better"))
    st.rerun()
