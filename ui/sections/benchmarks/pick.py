"""Picking the winner from results on the user's own items. Whatever fails, the last file stays."""

from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any
from uuid import uuid4

import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.advice import describe, export
from paretoscope.core.advice.pick import RESAMPLES, Pick, pick
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.core.spreadsheet import to_csv
from paretoscope.core.tables import ItemResults, read_items
from paretoscope.ui.live import view
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.benchmarks import verdict_scene
from paretoscope.ui.shell import page, session
from paretoscope.ui.shell.drop_zone import drop_zone
from paretoscope.ui.workspace import Workspace

_MAX_LISTED = 2000
_SHARES = ("chance to be best", "exponential weight")
_WAYS = {"Higher is better": True, "Lower is better": False}


@dataclass(frozen=True)
class _File:
    name: str
    content: bytes
    is_example: bool = False
    key: str = field(default_factory=lambda: uuid4().hex)


@dataclass
class _State:
    """Kept apart from the widgets, which forget when the drawer closes."""

    file: _File | None = None
    higher: bool | None = None
    prior: str = "uniform"
    problem: str = ""


def section(workspace: Workspace, result: Shortlist) -> None:
    """The drop zone and, once there are results, the verdict with its figure and table."""
    state = session.get_or_create("pick-state", _State)
    if state.file and state.file.is_example and not workspace.is_example:
        state.file = None
    _intake(state, workspace, result)
    if state.problem:
        page.refuse(state.problem)
        state.problem = ""
    if state.file is None:
        return
    try:
        picked = _picked(state, state.file, workspace, result)
    except InputError as error:
        page.refuse(f"{state.file.name}: {error}")
        return
    _settings(state, state.file, picked)
    if warnings := describe.pick.warnings(picked):
        st.warning("\n\n".join(map(literal, warnings)))
    view.show(verdict_scene(picked), height=380)
    if outsider := describe.pick.outsider(picked):
        st.text(outsider)
    _table(state.file, picked)


def _read(file: _File, workspace: Workspace) -> ItemResults:
    return workspace.memo(
        ("items", file.key), lambda: read_items(file.content, models=workspace.table.scores.index)
    )


def _picked(state: _State, file: _File, workspace: Workspace, result: Shortlist) -> Pick:
    results = _read(file, workspace)
    return workspace.memo(
        ("pick", file.key, tuple(result.names), state.higher, state.prior),
        lambda: pick(result, results, higher_is_better=state.higher, prior=state.prior),
    )


def _intake(state: _State, workspace: Workspace, result: Shortlist) -> None:
    def adopt(file: _File) -> None:
        try:
            pick(result, _read(file, workspace))
        except InputError as error:
            kept = " The previous results are still shown." if state.file else ""
            state.problem = f"{file.name}: {error}{kept}"
            return
        # A longer version of the same file keeps its direction; another file is guessed afresh.
        if state.file is None or state.file.name != file.name:
            state.higher = None
        state.file = file

    def try_example() -> None:
        name = f"digits-{export.EXAMPLE_TARGET}.csv"
        adopt(_File(name, export.example_results(), is_example=True))

    left, right = st.columns([3, 2])
    left.markdown(
        "Run the shortlist on a few dozen items of your own task and upload the results: a row a "
        "model and a column an item, or the columns *model, item, score*. Gaps are allowed."
    )
    with left.container(horizontal=True):
        st.download_button(
            "Template (CSV)",
            lambda: export.template(result),
            "results.csv",
            "text/csv",
            on_click="ignore",
        )
        if workspace.is_example and (state.file is None or not state.file.is_example):
            st.button(
                f"Try it with {export.EXAMPLE_SIZE} real items",
                on_click=try_example,
                help=f"Images under the condition “{export.EXAMPLE_TARGET}”, which is not in "
                "the table and which no model was trained on.",
            )
    with right:
        drop_zone("pick-upload", "Upload results", lambda *file: adopt(_File(*file)))


def _settings(state: _State, file: _File, picked: Pick) -> None:
    def set_way() -> None:
        state.higher = _WAYS[st.session_state["pick-way"]]

    def set_prior() -> None:
        state.prior = "leaderboard" if st.session_state["pick-prior"] else "uniform"

    def remove() -> None:
        state.file = None

    st.session_state["pick-way"] = list(_WAYS)[not picked.higher_is_better]
    st.session_state["pick-prior"] = state.prior == "leaderboard"
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.radio(
            "Direction of the results",
            list(_WAYS),
            key="pick-way",
            on_change=set_way,
            horizontal=True,
            label_visibility="collapsed",
        )
        st.checkbox(
            "Leaderboard as prior",
            key="pick-prior",
            on_change=set_prior,
            help="Start the exponential weights at 1 / place by mean benchmark score, not level. "
            "The pick and the chances do not change.",
        )
        st.button(f"Remove {literal(file.name)}", on_click=remove, type="tertiary")


def _table(file: _File, picked: Pick) -> None:
    table = export.pick_table(picked)
    bar = st.column_config.ProgressColumn(format="%.0f%%", min_value=0, max_value=100, color="gray")
    digits = st.column_config.NumberColumn(format="%.3f" if picked.is_rate else "%.4g")
    layout: dict[str, Any] = dict.fromkeys(_SHARES, bar)
    layout |= dict.fromkeys(("mean score", "behind the pick", "± (95%)"), digits)
    st.dataframe(
        table.assign(**{name: 100 * table[name] for name in _SHARES}).head(_MAX_LISTED),
        hide_index=True,
        placeholder="",
        column_config=layout,
        height=38 + 35 * min(len(table), 7),
    )
    cut = ""
    if len(table) > _MAX_LISTED:
        cut = f" The first {_MAX_LISTED:,} are shown; the download has all."
    st.caption(
        "The pick is Pareto ERM: the best mean on your items within the shortlist. The *chance* is "
        f"the share of {RESAMPLES:,} resamples of the items that a model wins; with few items it "
        "is too sure. The *weights* say how to split your traffic if you would rather hedge." + cut
    )
    st.text(" ".join(describe.pick.notes(picked)))
    name = f"{PurePath(file.name).stem}-pick.csv"
    st.download_button("The pick (CSV)", lambda: to_csv(table), name, "text/csv", on_click="ignore")
