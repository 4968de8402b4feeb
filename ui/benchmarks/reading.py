"""Every guess that was made about the table, each with the means to overrule it."""

from dataclasses import asdict, replace
from typing import Any

import pandas as pd
import streamlit as st

from core import InputError
from ui import page, session
from ui.benchmarks import upload, wishes
from ui.markup import count, literal
from ui.scenes import shortlist
from ui.workspace import Choices, Workspace

_SCALES = {
    "auto": "own units if shared, else by range",
    "raw": "the scores' own units",
    "range": "each benchmark's range",
    "rank": "each benchmark's ranking",
}


def section(workspace: Workspace) -> None:
    """One line that says what was read. It opens into the controls."""
    with st.container(key="reading"):
        drawer = page.drawer(_summary(workspace), "reading-open")
    if not drawer.open:
        return
    with drawer:
        tabs = st.tabs(
            ["Columns", "Limits and models", "Tolerances", "Every guess, with its reason"],
            key="reading-tab",
            on_change="rerun",
        )
        with tabs[0]:
            _columns(workspace)
            _names_and_scale(workspace)
        with tabs[1]:
            wishes.limits(workspace)
        with tabs[2]:
            wishes.tolerances(workspace)
        with tabs[3]:
            st.text("\n".join(workspace.table.notes))
            st.dataframe(_guesses(workspace), hide_index=True)


def _summary(workspace: Workspace) -> str:
    table, chosen = workspace.table, workspace.choices.benchmarks
    name = (
        "Built-in example: digit classifiers" if workspace.is_example else literal(workspace.name)
    )
    lower = sum(column in workspace.choices.lower for column in chosen)
    guessed = Choices.guessed(table).lower
    assumed = any(
        table.columns[column].direction_assumed
        and (column in guessed) == (column in workspace.choices.lower)
        for column in chosen
    )
    direction = {0: "higher is better", len(chosen): "lower is better"}.get(
        lower, f"lower is better on {lower}"
    )
    parts = [
        name,
        count(len(table.scores), "model"),
        f"{len(chosen)} of {count(table.scores.shape[1], 'column')} compared",
        direction + (" (assumed)" if assumed and not workspace.is_example else ""),
    ]
    parts += [
        f"{name}: {len(set_)}" for name, set_ in asdict(workspace.choices.wishes).items() if set_
    ]
    return " · ".join(parts) + " · **Check or change** columns, limits, tolerances"


def _choose(**changes: Any) -> None:
    workspace = session.workspace()
    scale = _scale(workspace)
    workspace.choices = replace(workspace.choices, **changes)
    if scale is not None and _scale(workspace) not in (None, scale):
        # t would silently mean something else on the new scale.
        session.memory().forget(shortlist.KEY, ("t",))


def _scale(workspace: Workspace) -> str | None:
    try:
        return workspace.comparison().scale
    except InputError:
        return None


def _columns(workspace: Workspace) -> None:
    state, choices = st.session_state, workspace.choices
    columns, guessed = list(workspace.table.scores.columns), Choices.guessed(workspace.table)
    state["benchmarks"] = list(choices.benchmarks)
    state["lower"] = [column for column in columns if column in choices.lower]
    chosen = frozenset(choices.benchmarks)
    left, right = st.columns(2)
    left.multiselect(
        "Benchmarks: the columns to compare on",
        columns,
        key="benchmarks",
        wrap=True,
        on_change=lambda: _choose(benchmarks=tuple(state["benchmarks"])),
    )
    right.multiselect(
        "Lower is better on these; higher on the rest",
        columns,
        key="lower",
        wrap=True,
        placeholder="None",
        on_change=lambda: _choose(lower=frozenset(state["lower"])),
    )
    with left.container(horizontal=True):
        st.button("All columns", on_click=_choose, kwargs={"benchmarks": tuple(columns)})
        st.button("Guessed columns", on_click=_choose, kwargs={"benchmarks": guessed.benchmarks})
    with right.container(horizontal=True):
        st.button("All higher", on_click=_choose, kwargs={"lower": choices.lower - chosen})
        st.button("All lower", on_click=_choose, kwargs={"lower": choices.lower | chosen})
        st.button("Guessed directions", on_click=_choose, kwargs={"lower": guessed.lower})


def _names_and_scale(workspace: Workspace) -> None:
    state, table = st.session_state, workspace.table
    left, right, last = st.columns([3, 3, 2], vertical_alignment="bottom")
    state["scale"] = workspace.choices.scale
    left.selectbox(
        "Measure t in",
        list(_SCALES),
        format_func=_SCALES.__getitem__,
        key="scale",
        on_change=lambda: _choose(scale=state["scale"]),
    )
    if workspace.is_example:
        return
    state["names"] = table.model_column
    columns: list[str] = [table.model_column, *table.text_columns, *table.scores.columns]
    right.selectbox(
        "The models' names are in",
        list(dict.fromkeys(columns)),
        format_func=lambda column: column or "(the column without a header)",
        key="names",
        on_change=lambda: upload.adopt(lambda: workspace.reread(model_column=state["names"])),
    )
    last.button("Back to the example", on_click=upload.use_example)


def _guesses(workspace: Workspace) -> pd.DataFrame:
    table, choices = workspace.table, workspace.choices
    gaps = table.scores.isna().sum()
    return pd.DataFrame(
        {
            "column": name,
            "compared": "yes" if name in choices.benchmarks else "no",
            "better": "lower" if name in choices.lower else "higher",
            "missing": int(gaps[name]),
            "guess": f"{'used' if name in table.benchmarks else 'not used'}: {column.reason}",
            "guessed direction": f"{'higher' if table.higher_is_better[name] else 'lower'}: "
            f"{column.direction_reason}",
        }
        for name, column in table.columns.items()
    )
