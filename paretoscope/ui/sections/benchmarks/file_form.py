"""Show how the file was read: a preview, and a menu for each of `read_table`'s options."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core.tables import ENCODINGS, LAYOUTS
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
# The options in the order in which reading applies them. Changing one of the first kind changes
# the columns that there are to choose from, so every later option is then guessed afresh.
_FILE_OPTIONS = ("encoding", "sheet", "header_row", "layout")
_OPTIONS = (*_FILE_OPTIONS, "model_column", "benchmark_column", "value_column")
_PREVIEW_COLUMNS = 40


def section(workspace: Workspace) -> None:
    """Draw the menus that apply to this file and its layout, above the file's first rows."""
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
        if reading.encoding is not None:
            _option(workspace, "encoding", "Encoding", ENCODINGS)
        if workspace.read_options:
            st.button(
                "Guess again",
                on_click=_reread,
                args=(workspace, dict.fromkeys([*_OPTIONS, "match"])),
            )
    preview = pd.DataFrame(
        [cells[:_PREVIEW_COLUMNS] for _, cells in reading.preview], index=pd.Index(rows, name="row")
    )
    preview.columns = pd.Index([f"column {at + 1}" for at in range(preview.shape[1])])
    st.dataframe(preview, height=175, row_height=27, placeholder="")


def _option(workspace: Workspace, name: str, label: str, options: Sequence[Any]) -> None:
    """Draw the menu for the option `name`, set to the value that reading took."""
    key = f"read-{name}"
    current = getattr(workspace.table.reading, name)
    choices = list(options)
    if current is not None and current not in choices:
        choices.append(current)

    def shown(choice: Any) -> str:
        if name == "layout":
            return LAYOUT_WORDS[choice]
        return str(choice) or "(no header)"

    def read_again() -> None:
        later = _OPTIONS[_OPTIONS.index(name) + 1 :] if name in _FILE_OPTIONS else ()
        _reread(workspace, {**dict.fromkeys(later), name: st.session_state[key]})

    st.session_state[key] = current
    st.selectbox(label, choices, format_func=shown, key=key, on_change=read_again)


def _reread(workspace: Workspace, options: dict[str, Any]) -> None:
    adopt(lambda: workspace.reread(**options))
    upload.forget_table_settings()
