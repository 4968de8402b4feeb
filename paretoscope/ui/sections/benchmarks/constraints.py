"""Limits, models to keep in or rule out, log scales and tolerances. A bad entry changes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st

from paretoscope.core.advice.comparison import SIGNS
from paretoscope.ui.scenes.benchmarks import LIST_KEY
from paretoscope.ui.sections import panel
from paretoscope.ui.shell import session
from paretoscope.ui.shell.table_link import adopt
from paretoscope.ui.workspace import Workspace

_MAX_LISTED = 2000


def _set(name: str, entries: Sequence[str]) -> None:
    workspace = session.workspace()
    constraints = replace(workspace.choices.constraints, **{name: tuple(dict.fromkeys(entries))})
    adopt(lambda: workspace.chosen(replace(workspace.choices, constraints=constraints)))
    if name in ("log", "tolerance"):
        session.memory().forget(LIST_KEY, ("t",))


def _list(workspace: Workspace, name: str, label: str, options: Sequence[str] = ()) -> None:
    """One kind of constraint. Entries can be removed, chosen from `options`, or typed."""
    entries = list(getattr(workspace.choices.constraints, name))
    st.multiselect(
        label,
        list(dict.fromkeys([*options[:_MAX_LISTED], *entries])),
        placeholder="None",
        wrap=True,
        select_all=False,
        accept_new_options=not 0 < len(options) <= _MAX_LISTED,
        **panel.bound(f"constraint-{name}", entries, lambda new: _set(name, new)),
    )


def limits(workspace: Workspace) -> None:
    state, table = st.session_state, workspace.table
    left, right = st.columns(2)

    def add() -> None:
        rule = f"{state['limit-column']}{state['limit-sign']}{state['limit-value'].strip()}"
        _set("limit", [*workspace.choices.constraints.limit, rule])

    with left:
        with (
            st.form("limit", border=False),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            columns: list[str] = [*table.scores.columns, *table.details.columns]
            st.selectbox("Only models whose", columns, key="limit-column")
            st.selectbox("is", list(SIGNS), key="limit-sign", width=80)
            _value_and_button("limit-value", "this value", "13", "Add limit", add)
        _list(workspace, "limit", "Limits in force")
    with right:
        names = sorted(table.scores.index) if len(table.scores) <= _MAX_LISTED else []
        _list(workspace, "keep", "Always keep in the list", names)
        _list(workspace, "exclude", "Rule out", names)


def tolerances(workspace: Workspace) -> None:
    state, benchmarks = st.session_state, workspace.choices.benchmarks
    left, right = st.columns(2)

    def add() -> None:
        start = f"{state['tolerance-column']}="
        others = [
            old for old in workspace.choices.constraints.tolerance if not old.startswith(start)
        ]
        _set("tolerance", [*others, start + state["tolerance-value"].strip()])

    with left:
        with (
            st.form("tolerance", border=False),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            st.selectbox("On the benchmark", benchmarks, key="tolerance-column")
            _value_and_button("tolerance-value", "I can give up", "1, or 10%", "Set", add)
        _list(workspace, "tolerance", "Tolerances in force")
    with right:
        _list(workspace, "log", "Compare on a log scale, as suits a cost", benchmarks)
        st.caption(
            "A plain number is in the column's own units; 10% is a share of the skipped model's "
            "score. Once a tolerance is set, t = 1 means one tolerance on every benchmark."
        )


def _value_and_button(
    key: str, label: str, example: str, action: str, act: Callable[[], None]
) -> None:
    st.text_input(label, key=key, placeholder=example, width=110)
    st.form_submit_button(action, on_click=act)
