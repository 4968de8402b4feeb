"""Stage 2, around the list: which benchmarks resemble the task, and what becomes of missing scores."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from paretoscope.core import Recommendation
from paretoscope.core.advice import describe
from paretoscope.core.phrases import count
from paretoscope.ui.markup import literal
from paretoscope.ui.sections import panel
from paretoscope.ui.shell import page, session
from paretoscope.ui.shell.table_link import adopt
from paretoscope.ui.workspace import Workspace

_FIRST_WEIGHT = 3.0
_MAX_WEIGHT_FIELDS = 12


def heading(workspace: Workspace) -> None:
    """The stage's heading, with its two options beside it."""
    choices = workspace.choices
    with st.container(key="list-options", horizontal=True, vertical_alignment="center"):
        page.stage(2, "Models to try")
        if workspace.table.scores[list(choices.benchmarks)].isna().to_numpy().any():
            st.toggle(
                "Estimate missing scores",
                **panel.bound(
                    "estimate",
                    choices.missing == "estimate",
                    lambda is_on: _choose(missing="estimate" if is_on else "drop"),
                ),
                help="Switch this off to leave out every model that lacks a score.",
            )
        if len(choices.benchmarks) > 1:
            n = len(choices.weights)
            label = f"My task is like… ({count(n, 'weight')})" if n else "My task is like…"
            # A new label makes a new popover, so the key carries over whether it is open.
            st.session_state["weights-open"] = st.session_state.get("weights-open", False)
            with st.popover(label, key="weights-open", on_change="rerun"):
                if st.session_state["weights-open"]:
                    _weights(workspace)


def notes(workspace: Workspace, result: Recommendation) -> None:
    """Who is left out and why, the promise in each benchmark's units, and an example's credit."""
    comparison = result.comparison
    with st.container(key="comparison-notes"):
        if comparison.left_out:
            st.info(literal(describe.comparison.left_out(comparison)))
        if workspace.choices.weights and result.method == "cover":
            st.info("A cover answers for every benchmark, so your weights only break its ties.")
        if gaps := describe.radius.in_own_units(result):
            st.text(gaps)
        if credit := workspace.origin().credit:
            st.caption(credit)


def _choose(**changes: Any) -> None:
    workspace = session.workspace()
    adopt(lambda: workspace.chosen(replace(workspace.choices, **changes)))


def _weights(workspace: Workspace) -> None:
    weights = dict(workspace.choices.weights)

    def set_names(names: list[str]) -> None:
        _choose(weights=tuple((name, weights.get(name, _FIRST_WEIGHT)) for name in names))

    def set_weight(name: str, weight: float) -> None:
        _choose(weights=tuple((weights | {name: weight}).items()))

    st.multiselect(
        "Benchmarks that resemble my task",
        workspace.choices.benchmarks,
        **panel.bound("resembles", list(weights), set_names),
        placeholder="All alike",
        select_all=False,
        wrap=True,
        width=380,
    )
    for name, weight in list(weights.items())[:_MAX_WEIGHT_FIELDS]:
        st.number_input(
            f"Weight of {literal(name)}",
            min_value=0.0,
            step=1.0,
            format="%g",
            **panel.bound(f"weight-{name}", float(weight), partial(set_weight, name)),
        )
    st.caption(
        "Every other benchmark has weight 1. A weight of 3 counts a benchmark three times.",
        width=380,
    )
