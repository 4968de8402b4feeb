"""Two drawers under the list: can I trust it, and why is my model not in it?

Each stays shut, and costs nothing, until it is opened.
"""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core import InputError, Recommendation
from paretoscope.core.advice.folds import guess_families
from paretoscope.core.phrases import listed
from paretoscope.ui.live import view
from paretoscope.ui.scenes.benchmarks import backtest_of, trust_scene
from paretoscope.ui.shell import page, session
from paretoscope.ui.shell.table_link import adopt
from paretoscope.ui.workspace import Workspace

_PICKED = "trust-group"
_MAX_SHOWN = 12
_MAX_LISTED = 2000
_MAX_PAIRS = 50_000_000


def _trust(workspace: Workspace, result: Recommendation) -> None:
    try:
        with st.spinner("Hiding each benchmark in turn…"):
            backtest_of(workspace, result)
    except InputError as error:
        st.text(str(error))
    else:
        view.show(trust_scene(workspace, result), height=430)
    if len(result.comparison.benchmarks) > 2 or workspace.choices.groups:
        _groups(workspace, result.comparison.benchmarks)


def _groups(workspace: Workspace, benchmarks: tuple[str, ...]) -> None:
    groups, families = workspace.choices.groups, guess_families(benchmarks)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        picked = st.multiselect(
            "Related columns, to hide together", benchmarks, key=_PICKED, placeholder="Two or more"
        )
        others = (tuple(name for name in group if name not in picked) for group in groups)
        added = (*(group for group in others if len(group) > 1), tuple(picked))
        buttons = {
            "Group them": (added, 1 < len(picked) < len(benchmarks), "Some must stay visible."),
            "Guess from the names": (
                families,
                bool(families) and families != groups,
                "Groups the columns whose names begin alike." if families else "No names match.",
            ),
            "Ungroup all": ((), bool(groups), None),
        }
        for label, (new, enabled, tip) in buttons.items():
            st.button(
                label, on_click=_set_groups, args=(workspace, new), disabled=not enabled, help=tip
            )
    if groups:
        lines = [f"Hidden together: {listed(group, limit=4)}" for group in groups[:_MAX_SHOWN]]
        more = len(groups) - len(lines)
        st.text("\n".join(lines) + (f"\nAnd {more:,} more." if more else ""))


def _set_groups(workspace: Workspace, groups: tuple[tuple[str, ...], ...]) -> None:
    adopt(lambda: workspace.chosen(replace(workspace.choices, groups=groups)))
    st.session_state[_PICKED] = []


def _why(workspace: Workspace, result: Recommendation) -> None:
    names = workspace.table.scores.index
    if len(names) <= _MAX_LISTED:
        name = st.selectbox(
            "Model", sorted(names), index=None, placeholder="Choose or type a model"
        )
    else:
        name = st.text_input("Model", placeholder="Type a model's name").strip()
    if name:
        st.text(result.why(name) if name in names else f'The table has no model "{name}".')
    if len(result.indices) * len(names) > _MAX_PAIRS:
        st.caption("With so long a list, marking every model is slow: the download below does it.")
        return
    table: pd.DataFrame = workspace.memo(
        ("marked", result.indices.tobytes()), lambda: result.marked_table().head(_MAX_LISTED)
    )
    layout: dict[str, Any] = {
        name: {"width": 220} for name in ("model", "stood for by", "beaten by")
    }
    if result.comparison.scale == "raw":
        layout["gap in its units"] = None
    st.dataframe(table, hide_index=True, placeholder="", column_config=layout)
    cut = ""
    if len(names) > len(table):
        cut = f" The first {_MAX_LISTED:,} are shown; the download has all."
    st.caption(
        "A model is *beaten* if another is at least as good everywhere and better somewhere. The "
        "unbeaten ones are the Pareto front (rank 1); each is *shortlisted* or *stood for* by a "
        f"model in the list, which is at most *gap* behind it.{cut}"
    )


# Each drawer's label and content, by the URL's `step`.
_DRAWERS = {
    "trust": (
        "Can I trust this list? See what it would have lost on each benchmark",
        _trust,
    ),
    "why": ("Why is my model not in the list?", _why),
}


def link() -> dict[str, list[str]]:
    """The URL parameter that names the open drawers."""
    return {"step": [step for step in _DRAWERS if step in _open()]}


def show(workspace: Workspace, result: Recommendation) -> None:
    for step, (label, section) in _DRAWERS.items():
        drawer = page.drawer(label, f"step-{step}", expanded=step in _open())
        if drawer.open:
            with drawer:
                section(workspace, result)


def _open() -> set[str]:
    opened: set[str] = session.get_or_create("steps", set)
    opened.update(_DRAWERS.keys() & session.take_link("steps").get("step", []))
    for step in _DRAWERS:
        if (is_open := st.session_state.get(f"step-{step}")) is not None:
            (opened.add if is_open else opened.discard)(step)
    return opened
