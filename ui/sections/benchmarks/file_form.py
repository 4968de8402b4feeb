"""How I read your file: a preview, and each of `read_table`'s options to change."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core.tables import LAYOUTS
from paretoscope.ui.shell.table_link import adopt
from paretoscope.ui.workspace import Workspace

from . import upload

FORMS = {
    "delimited": "text",
    "xlsx": "workbook",
    "json": "JSON",
    "jsonl": "JSON Lines",
    "markdown": "Markdown",
    "latex": "LaTeX",
    "html": "HTML",
    "aligned": "aligned text",
}
LAYOUT_WORDS = {
    "wide": "one row a model",
    "transposed": "one column a model",
    "long": "one row a score",
}
# Each option is chosen among what those before it leave, so changing one frees those after it.
_ORDER = ("sheet", "header_row", "layout", "model_column", "benchmark_column", "value_column")
_SHAPING = 3


def section(workspace: Workspace) -> None:
    reading = workspace.table.reading
    rows = [number for number, _ in reading.preview]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(reading.sheets) > 1:
            _option(
                workspace, "sheet", "Sheet" if reading.form == "xlsx" else "Table", reading.sheets
            )
        _option(workspace, "layout", "Layout", LAYOUTS)
        if reading.header_row is not None:
            _option(workspace, "header_row", "Header row", rows)
        if reading.layout != "transposed":
            _option(workspace, "model_column", "Models' names", reading.headers)
        if reading.layout != "wide":
            _option(workspace, "benchmark_column", "Benchmarks' names", reading.headers)
        if reading.layout == "long":
            _option(workspace, "value_column", "Scores", reading.value_columns)
        if workspace.read_options:
            st.button("Guess again", on_click=_reread, args=(workspace, dict.fromkeys(_ORDER)))
        st.button("Back to the example", on_click=upload.use_example)
    preview = pd.DataFrame(
        [cells[:40] for _, cells in reading.preview], index=pd.Index(rows, name="row")
    )
    preview.columns = pd.Index([f"column {at + 1}" for at in range(preview.shape[1])])
    st.dataframe(preview, height=175, row_height=27, placeholder="")


def _option(workspace: Workspace, name: str, label: str, options: Sequence[Any]) -> None:
    key, current = f"read-{name}", getattr(workspace.table.reading, name)
    place = _ORDER.index(name)
    freed = dict.fromkeys(_ORDER[place + 1 :] if place < _SHAPING else ())
    st.session_state[key] = current
    st.selectbox(
        label,
        list(dict.fromkeys([*options, current])) if current is not None else list(options),
        format_func=lambda each: (
            LAYOUT_WORDS[each] if name == "layout" else str(each) or "(no header)"
        ),
        key=key,
        on_change=lambda: _reread(workspace, {**freed, name: st.session_state[key]}),
    )


def _reread(workspace: Workspace, options: dict[str, Any]) -> None:
    adopt(lambda: workspace.reread(**options))
    upload.forget_table_settings()
