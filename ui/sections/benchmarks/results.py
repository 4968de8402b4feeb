"""Below the picture: what the gap means, the downloads, and every model's status."""

from functools import partial
from pathlib import PurePath
from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core.advice import describe
from paretoscope.core.advice.export import marked_table, shortlist_command, shortlist_table
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.core.phrases import listed
from paretoscope.core.spreadsheet import to_csv
from paretoscope.ui.export import report_file
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.benchmarks import shortlist_scene
from paretoscope.ui.settings import Values
from paretoscope.ui.shell import session
from paretoscope.ui.workspace import Workspace

_MAX_LISTED = 2000
_MAX_PAIRS = 50_000_000
_MAX_BENCHMARKS = 12


def reading_notes(result: Shortlist) -> None:
    """Who is left out and why, and the promise in each benchmark's own units."""
    comparison = result.comparison
    with st.container(key="comparison-notes"):
        if comparison.left_out:
            st.info(literal(describe.comparison.left_out(comparison)))
        if told := result.own_promises:
            st.text(
                f"In each benchmark's own units the gap is at most {listed(told, limit=_MAX_BENCHMARKS)}."
            )


def downloads(workspace: Workspace, result: Shortlist) -> None:
    """The report, the two tables as CSV, and the command that gives the same list."""
    st.header("Take it with you", anchor=False)
    stem = PurePath(workspace.name).stem
    files = {
        "Shortlist (CSV)": (f"{stem}-shortlist.csv", lambda: to_csv(shortlist_table(result))),
        "Marked table (CSV)": (f"{stem}-marked.csv", lambda: to_csv(marked_table(result))),
    }
    if workspace.is_example:
        files["The example (CSV)"] = (workspace.name, workspace.file)
    with st.container(horizontal=True, vertical_alignment="center"):
        values = session.memory().values(shortlist_scene(workspace))
        report = partial(_report, workspace, values)
        st.download_button(
            "Report (HTML)", report, f"{stem}-report.html", "text/html", on_click="ignore"
        )
        for label, (name, make) in files.items():
            st.download_button(label, make, name, "text/csv", on_click="ignore")
        st.caption("For a figure, press SVG or PNG at its top right.")
    command = shortlist_command(result, workspace.name, workspace.read_options, workspace.edits)
    st.code(command, language="bash", wrap_lines=True)


def _report(workspace: Workspace, values: Values) -> bytes:
    # A download is made on another thread, so it works on a copy with a memory of its own.
    return report_file(workspace.chosen(workspace.choices), values)


def statuses(workspace: Workspace, result: Shortlist) -> None:
    """The whole table, marked, and the reason for any one model."""
    st.header("Why is my model not in the list?", anchor=False)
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
        st.caption("With so long a list, marking every model is slow: the download above does it.")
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
