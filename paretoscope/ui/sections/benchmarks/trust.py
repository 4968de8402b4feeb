"""The drawer "Can I trust this list?": the back-test, and the groups of columns that it hides together."""

from dataclasses import replace

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.advice.backtest import guess_families
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.core.phrases import listed
from paretoscope.ui.live import view
from paretoscope.ui.scenes.benchmarks import backtest_of, trust_scene
from paretoscope.ui.shell.table_link import adopt
from paretoscope.ui.workspace import Workspace

_PICKED = "trust-group"
_MAX_SHOWN = 12


def section(workspace: Workspace, result: Shortlist) -> None:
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
            st.button(label, on_click=_set, args=(workspace, new), disabled=not enabled, help=tip)
    if groups:
        lines = [f"Hidden together: {listed(group, limit=4)}" for group in groups[:_MAX_SHOWN]]
        more = len(groups) - len(lines)
        st.text("\n".join(lines) + (f"\nAnd {more:,} more." if more else ""))


def _set(workspace: Workspace, groups: tuple[tuple[str, ...], ...]) -> None:
    adopt(lambda: workspace.chosen(replace(workspace.choices, groups=groups)))
    st.session_state[_PICKED] = []
