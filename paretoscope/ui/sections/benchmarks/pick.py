"""The plain comparison of the listed models, on the items that all of them ran."""

from pathlib import PurePath
from typing import Any

import streamlit as st

from paretoscope.core.advice import describe
from paretoscope.core.advice.pick import RESAMPLES, Pick, pick
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.core.spreadsheet import to_csv
from paretoscope.ui.live import view
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.benchmarks import pick_scene
from paretoscope.ui.workspace import Workspace

from . import testing

_MAX_LISTED = 2000
_SHARES = ("chance to be best", "exponential weight")


def section(workspace: Workspace, result: Shortlist) -> None:
    """The verdict, with its figure and its table."""
    options, results = workspace.testing, workspace.item_results()
    if results is None or options.results is None:
        st.markdown("Run the listed models on the same items, and upload the results in stage 3.")
        return
    picked = workspace.memo(
        ("pick", options, tuple(result.names)),
        lambda: pick(
            result, results, higher_is_better=options.higher_is_better, prior=options.prior
        ),
    )
    if warnings := describe.pick.warnings(picked):
        st.warning("\n\n".join(map(literal, warnings)))
    view.show(pick_scene(picked), height=380)
    if not picked.clearly_better and (outsider := describe.pick.outsider(picked)):
        st.text(outsider)
    _table(options.results.name, picked)
    st.session_state["pick-prior"] = options.prior == "leaderboard"
    st.checkbox(
        "Leaderboard as prior",
        key="pick-prior",
        on_change=lambda: testing.change(
            prior="leaderboard" if st.session_state["pick-prior"] else "uniform"
        ),
        help="Start the exponential weights at 1 / place by mean benchmark score, not level. "
        "The pick and the chances do not change.",
    )


def _table(file_name: str, picked: Pick) -> None:
    table = picked.to_frame()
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
    name = f"{PurePath(file_name).stem}-pick.csv"
    st.download_button("The pick (CSV)", lambda: to_csv(table), name, "text/csv", on_click="ignore")
