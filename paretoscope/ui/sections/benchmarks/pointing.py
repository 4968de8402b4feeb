"""A file's cells as written, on which the user marks the header, the names, the scores and success."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core.defaults import FAILED_RUNS
from paretoscope.core.phrases import listed, quoted
from paretoscope.core.tables import ENCODINGS, LAYOUTS, READ_OPTIONS, Preview, Reading
from paretoscope.ui import theme
from paretoscope.ui.markup import literal
from paretoscope.ui.sections import panel

LAYOUT_WORDS = {
    "wide": "one row a model",
    "transposed": "one column a model",
    "long": "one row a score",
}
_TREATMENTS = {"worst": "the worst score", "missing": "missing", "keep": "written"}
# The options that mark columns, each with its label, its colour there, and its colour in the grid.
_MARKS = {
    "model_column": ("Models' names", "blue", theme.FRONT),
    "benchmark_column": ("Benchmarks' names", "violet", theme.MU),
    "value_column": ("Scores", "green", theme.EUCLIDEAN),
    "success_column": ("Did the run succeed?", "orange", theme.COVER),
}
_MAX_COLUMNS = 40
_MAX_CELL_LENGTH = 200
_MAX_HEADER_ROWS = 5
_MAX_OUTCOMES = 8
_ROW_HEIGHT, _SHOWN_ROWS = 28, 8


@dataclass(frozen=True)
class Pointer:
    """A file's `preview` under the `options` that the user gave, and the `reading` that came of them, if any.

    `reread` is called with the options that change. None leaves one to be guessed.
    """

    preview: Preview
    options: Mapping[str, Any]
    reading: Reading | None
    reread: Callable[..., None]

    def marked(self, name: str) -> list[str]:
        """The headers that the option `name` marks."""
        own = self.reading.marks.get(name, ()) if self.reading else self.options.get(name, ())
        headers = [own] if isinstance(own, str) else own
        return [
            header for header in headers if self.reading or header in self.preview.headers.values()
        ]

    def restart(self, name: str, value: Any, **others: Any) -> None:
        """Set an option that changes which columns there are, and have all later ones guessed afresh."""
        later = READ_OPTIONS[READ_OPTIONS.index(name) + 1 : READ_OPTIONS.index("match")]
        self.reread(**dict.fromkeys(later) | {name: value} | others)

    def mark(self, name: str, headers: Sequence[str] | None) -> None:
        """Mark these columns, and unmark them elsewhere. The marks then say what the layout is."""
        headers = headers or ()
        changes: dict[str, Any] = {name: _as_option(headers)}
        for other in _MARKS.keys() & self.options.keys() - {name}:
            if set(headers) & set(self.marked(other)):
                changes[other] = _as_option([h for h in self.marked(other) if h not in headers])
        excluded_by = {"wide": ("benchmark_column", "value_column"), "transposed": _MARKS.keys()}
        if name in excluded_by.get(self.options.get("layout", ""), ()):
            changes["layout"] = None
        self.reread(**changes)


def _as_option(headers: Sequence[str]) -> str | tuple[str, ...] | None:
    return tuple(headers) if len(headers) > 1 else next(iter(headers), None)


def section(pointer: Pointer, key: str) -> None:
    """The grid, what a click on it offers, and a menu for every option. `key` sets its widgets apart."""
    rows = list(pointer.preview.rows)
    st.caption(
        "This is the top of your file. Click a cell to say what its row or its column holds."
    )
    picked = st.dataframe(
        _coloured(pointer),
        key=f"{key}-grid",
        on_select="rerun",
        selection_mode="single-cell",
        height=_ROW_HEIGHT * min(len(rows), _SHOWN_ROWS) + 50,
        row_height=_ROW_HEIGHT,
        placeholder="",
    )
    for at, letters in picked.selection.cells:
        columns = {_letters(j): j for j in range(len(pointer.preview.rows[rows[0]]))}
        if at < len(rows) and letters in columns:
            _offers(pointer, rows[at], columns[letters], key)
    _menus(pointer, key)


def _letters(position: int) -> str:
    """A column's name in a spreadsheet: A for 0, and AA for 26."""
    return (_letters(position // 26 - 1) if position >= 26 else "") + chr(65 + position % 26)


def _coloured(pointer: Pointer) -> Any:
    preview = pointer.preview
    cells = [
        [cell[:_MAX_CELL_LENGTH] for cell in row[:_MAX_COLUMNS]] for row in preview.rows.values()
    ]
    grid = pd.DataFrame(cells, pd.Index(preview.rows) + 1).rename(columns=_letters)
    styles = pd.DataFrame("", grid.index, grid.columns)
    in_header = (grid.index - 1).isin(preview.header)
    is_above = grid.index - 1 < min(preview.header, default=0)
    styles.loc[in_header] = f"background-color: {theme.BEATEN}59; font-weight: bold"
    styles.loc[is_above] = f"color: {theme.SHIFTED}"
    for name, (_, _, colour) in _MARKS.items():
        for at, header in preview.headers.items():
            if at < _MAX_COLUMNS and header in pointer.marked(name):
                styles.loc[~in_header & ~is_above, _letters(at)] = f"background-color: {colour}33"
    return grid.style.apply(lambda _: styles, axis=None)


def _offers(pointer: Pointer, row: int, at: int, key: str) -> None:
    """Buttons for what the cell in this `row` and column can be."""
    preview = pointer.preview
    start, header = min(preview.header, default=row), preview.headers.get(at)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.text(f"Line {row + 1} is", width="content")
        st.button(
            "the header",
            key=f"{key}-starts",
            on_click=partial(pointer.restart, "header_row", row, header_rows=1),
        )
        if 1 < (height := sum(start <= other <= row for other in preview.rows)) <= _MAX_HEADER_ROWS:
            extend = partial(pointer.restart, "header_row", start, header_rows=height)
            st.button("the header's last row", key=f"{key}-ends", on_click=extend)
    if header is None:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.text(f"Column {_letters(at)} holds", width="content")
        for name, (label, colour, _) in list(_MARKS.items())[:-1]:
            mark = partial(pointer.mark, name, [header])
            st.button(f":{colour}[the {label.lower()}]", key=f"{key}-is-{name}", on_click=mark)
        word, words = preview.rows[row][at], {cells[at] for cells in preview.rows.values()}
        if word and row > max(preview.header, default=-1) and len(words) <= _MAX_OUTCOMES:
            mark = partial(pointer.mark, "success_column", [f"{header}={word}"])
            label = literal(f"{quoted(word, limit=20)} where a run succeeded")
            st.button(label, key=f"{key}-succeeded", on_click=mark)


def _menus(pointer: Pointer, key: str) -> None:
    preview, reading = pointer.preview, pointer.reading
    # The sections of a table are a column too, though not in the file.
    used = [header for marked in (reading.marks.values() if reading else ()) for header in marked]
    file, headers = preview.reading, list(dict.fromkeys([*preview.headers.values(), *used]))

    def menu(name: str, label: str, current: Any, choices: Sequence[Any], shown: Any = str) -> None:
        choices = list(dict.fromkeys([*choices, *([] if current is None else [current])]))
        change = partial(pointer.restart, name)
        st.selectbox(
            label,
            choices,
            None,
            shown,
            placeholder="not found",
            **panel.bound(f"{key}-{name}", current, change),
        )

    with st.container(horizontal=True, vertical_alignment="bottom", key=f"marks-{key}"):
        for name, (label, colour, _) in _MARKS.items() if headers else ():
            label, marked = f":{colour}-background[{label}]", pointer.marked(name)
            shared: dict[str, Any] = {"placeholder": _unmarked(name, reading)}
            if name in ("model_column", "benchmark_column"):
                shared |= panel.bound(f"{key}-{name}", marked, partial(pointer.mark, name))
                st.multiselect(
                    label, headers, format_func=lambda header: header or "(no header)", **shared
                )
            else:
                choices = dict.fromkeys(
                    filter(None, [*((header,) for header in headers if header), tuple(marked)])
                )
                shared |= panel.bound(
                    f"{key}-{name}", tuple(marked) or None, partial(pointer.mark, name)
                )
                st.selectbox(label, list(choices), None, listed, **shared)
    with st.container(horizontal=True, vertical_alignment="bottom", key=f"options-{key}"):
        if len(file.sheets) > 1:
            menu("sheet", "Sheet or table", file.sheet, file.sheets)
        first = min(preview.header, default=None)
        menu("header_row", "Header row", first, list(preview.rows), lambda row: f"line {row + 1}")
        menu(
            "header_rows",
            "Rows in the header",
            len(preview.header) if headers else None,
            range(_MAX_HEADER_ROWS + 1),
        )
        layout = reading.layout if reading else pointer.options.get("layout")
        menu("layout", "Layout", layout, LAYOUTS, LAYOUT_WORDS.get)
        if reading and reading.failed_runs:
            words = _TREATMENTS if layout == "long" else {"worst": "no models", "keep": "written"}
            treatments = [choice for choice in FAILED_RUNS if choice in words]
            menu("failed_runs", "Failed runs count as", reading.failed_runs, treatments, words.get)
        if file.encoding is not None:
            menu("encoding", "Encoding", file.encoding, ENCODINGS)
        if pointer.options:
            st.button(
                "Guess again",
                key=f"{key}-afresh",
                on_click=partial(pointer.reread, **dict.fromkeys(READ_OPTIONS)),
            )


def _unmarked(name: str, reading: Reading | None) -> str:
    """What stands in for a mark that is not set."""
    layout = reading.layout if reading else ""
    if (name, layout) in (("model_column", "transposed"), ("benchmark_column", "wide")):
        return "in the header"
    return "all columns of numbers" if name == "value_column" and layout != "long" else "none"
