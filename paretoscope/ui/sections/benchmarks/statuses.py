"""The drawer "Why is my model not in the list?": any one model's reason, and the whole table."""

from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core.advice import describe
from paretoscope.core.advice.export import marked_table
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.ui.workspace import Workspace

_MAX_LISTED = 2000
_MAX_PAIRS = 50_000_000


def section(workspace: Workspace, result: Shortlist) -> None:
    names = workspace.table.scores.index
    if len(names) <= _MAX_LISTED:
        name = st.selectbox(
            "Model", sorted(names), index=None, placeholder="Choose or type a model"
        )
    else:
        name = st.text_input("Model", placeholder="Type a model's name").strip()
    if name:
        st.text(
            describe.models.explain(result, name)
            if name in names
            else f'The table has no model "{name}".'
        )
    if len(result.indices) * len(names) > _MAX_PAIRS:
        st.caption("With so long a list, marking every model is slow: the download below does it.")
        return
    table: pd.DataFrame = workspace.memo(
        ("marked", result.indices.tobytes()), lambda: marked_table(result).head(_MAX_LISTED)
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
