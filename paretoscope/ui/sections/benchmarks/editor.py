"""Correct cells in place, or add a row to see where a model of one's own would stand."""

from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.advice import describe
from paretoscope.core.phrases import count, listed
from paretoscope.core.tables import Edit
from paretoscope.ui.scenes.benchmarks import list_scene, result_of
from paretoscope.ui.shell import session
from paretoscope.ui.shell.table_link import adopt
from paretoscope.ui.workspace import Workspace

_MAX_ROWS = 300
_MAX_COLUMNS = 40
_NAME = "name"


def section(workspace: Workspace) -> None:
    """Cells are text, so that they take whatever a file's cells may hold."""
    table = workspace.table
    columns = list(dict.fromkeys([*workspace.choices.benchmarks, *table.scores]))[:_MAX_COLUMNS]
    shown = table.scores[columns]
    if len(shown) > _MAX_ROWS and (wanted := st.text_input("Show models whose name holds")):
        shown = shown[shown.index.str.contains(wanted, case=False, regex=False)]
    edited = {edit.model for edit in workspace.edits}
    doubtful = {model for model, _ in table.unreadable}
    first = shown.index.isin(edited | doubtful)
    shown = pd.concat([shown[first], shown[~first]]).head(_MAX_ROWS)
    key = f"editor-{hash((workspace.edits, tuple(shown.index), tuple(columns)))}"
    # Positions stand in for the headers, which may be anything, "name" included.
    cells = {
        str(at): [
            table.unreadable.get((str(model), column), "" if pd.isna(value) else f"{value:.12g}")
            for model, value in shown[column].items()
        ]
        for at, column in enumerate(columns)
    }
    left, right = st.columns([3, 1])
    with left:
        st.data_editor(
            pd.DataFrame({_NAME: shown.index, **cells}),
            key=key,
            height=250,
            row_height=27,
            hide_index=True,
            disabled=[_NAME],
            column_config={_NAME: "model"} | {str(at): column for at, column in enumerate(columns)},
            on_change=lambda: _correct(list(shown.index), columns, st.session_state[key]),
        )
    with right, st.form("new-row", border=False):
        st.text_input("Add a model", key="new-name", placeholder="Its name")
        st.text_input(
            "Its scores, separated by spaces",
            key="new-scores",
            placeholder=" ".join(workspace.choices.benchmarks[:_MAX_COLUMNS]),
            help="One for each compared benchmark, in the order of the columns on the left.",
        )
        st.form_submit_button("Where would it stand?", on_click=lambda: adopt(_with_row))
    _standings(workspace)


def _correct(models: list[str], columns: list[str], changes: dict[str, Any]) -> None:
    edits = [
        Edit(models[int(row)], columns[int(at)], text or "")
        for row, cells in changes["edited_rows"].items()
        for at, text in cells.items()
    ]
    workspace = session.workspace()
    adopt(lambda: workspace.edited([*workspace.edits, *edits]))


def _with_row() -> Workspace:
    workspace, name = session.workspace(), st.session_state["new-name"].strip()
    texts, columns = st.session_state["new-scores"].split(), workspace.choices.benchmarks
    if name in workspace.as_read.scores.index:
        raise InputError(f"The table has “{name}” already. Correct its cells, or use another name.")
    if len(texts) != len(columns):
        raise InputError(
            f"Give {count(len(columns), 'score')} with spaces between them, not {len(texts):,}: "
            f"one each for {listed(columns, limit=_MAX_COLUMNS)}."
        )
    row = (
        Edit(name, column, text.rstrip(",;")) for column, text in zip(columns, texts, strict=True)
    )
    return workspace.edited([*workspace.edits, *row])


def _standings(workspace: Workspace) -> None:
    if not workspace.edits:
        return
    try:
        values = session.memory().values(list_scene(workspace))
        result = result_of(workspace, values)
        for model in list(dict.fromkeys(edit.model for edit in workspace.edits))[-3:]:
            st.text(describe.models.explain(result, model))
    except InputError:
        pass  # The page itself says why there is no list.
    st.button("Undo all changes", on_click=lambda: adopt(lambda: workspace.edited([])))
