"""Every guess that was made about the table, each with the means to overrule it."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.examples import EXAMPLES
from paretoscope.core.phrases import count
from paretoscope.ui.choices import Choices
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.benchmarks import LIST_KEY
from paretoscope.ui.shell import page, session
from paretoscope.ui.workspace import Workspace

from . import constraints, editor, file_form, own_runs, upload

_SCALES = {
    "auto": "own units if shared, else by range",
    "raw": "the scores' own units",
    "range": "each benchmark's range",
    "rank": "each benchmark's ranking",
}


def section(workspace: Workspace) -> None:
    """One line that says what was read. It opens into the controls."""
    with st.container(key="reading"):
        drawer = page.drawer(_summary(workspace), "reading-open")
    if not drawer.open:
        return
    parts: dict[str, Callable[[Workspace], None]] = {
        "Columns": _columns,
        "Limits and models": constraints.limits,
        "Tolerances": constraints.tolerances,
        "Add your own runs": own_runs.section,
        "Correct or add a model": editor.section,
        "Every guess, with its reason": _reasons,
        "Examples": _examples,
    }
    if not workspace.is_example and workspace.table.reading.preview:
        form = {"How I read your file": file_form.section}
        parts = (
            parts | form
            if workspace.table.reading.is_plain and not workspace.read_options
            else form | parts
        )
    with drawer:
        # Changing how the file is read reorders the tabs, which would otherwise close that one.
        last = st.session_state.get("reading-tab")
        tabs = st.tabs(
            list(parts),
            default=last if last in parts else None,
            key="reading-tab",
            on_change="rerun",
        )
        for tab, show in zip(tabs, parts.values(), strict=True):
            if tab.open:
                with tab:
                    show(workspace)


def _reasons(workspace: Workspace) -> None:
    st.text("\n".join(workspace.table.notes))
    st.dataframe(_guesses(workspace), hide_index=True)


def _examples(workspace: Workspace) -> None:
    for key, example in EXAMPLES.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                f"Show the {example.title}", on_click=upload.use_example, args=(key,), width=260
            )
            st.download_button(
                "CSV",
                example.path.read_bytes,
                example.path.name,
                "text/csv",
                f"example-{key}",
                on_click="ignore",
            )
            st.caption(example.credit)


def _summary(workspace: Workspace) -> str:
    table, chosen = workspace.table, workspace.choices.benchmarks
    key = workspace.example_key
    name = f"Example: {EXAMPLES[key].title}" if key else literal(workspace.name)
    lower = sum(column in workspace.choices.lower for column in chosen)
    guessed = Choices.guessed(table).lower
    assumed = any(
        table.columns[column].direction_assumed
        and (column in guessed) == (column in workspace.choices.lower)
        for column in chosen
    )
    direction = {0: "higher is better", len(chosen): "lower is better"}.get(
        lower, f"lower is better on {lower}"
    )
    parts = [
        name,
        count(len(table.scores), "model"),
        count(len(chosen), "benchmark"),
        direction
        + (
            " (assumed)"
            if assumed and not (workspace.is_example or workspace.choices.settled)
            else ""
        ),
    ]
    reading = table.reading
    if len(reading.files) > 1:
        parts.insert(1, f"{len(reading.files):,} files joined")
    elif reading.tool:
        parts.insert(1, f"results of {reading.tool}")
    elif not reading.is_plain:
        where = f" ({literal(reading.sheet)})" if len(reading.sheets) > 1 else ""
        what = f", scores from {literal(reading.value_column)}" if reading.value_column else ""
        form = file_form.FORMS.get(reading.form, "text")
        parts.insert(1, f"{form}{where}, {file_form.LAYOUT_WORDS[reading.layout]}{what}")
    if (reading.encoding or "utf")[:3] != "utf":
        parts.append(f"read as {reading.encoding}")
    if workspace.edits:
        parts.append(f"{count(len(workspace.edits), 'cell')} typed by you")
    parts += [
        f"{name}: {len(entries)}"
        for name, entries in asdict(workspace.choices.constraints).items()
        if entries
    ]
    return f"**1 · Your table** &ensp; {' · '.join(parts)} &ensp; :blue[Check or change]"


def _choose(**changes: Any) -> None:
    workspace = session.workspace()
    scale = _scale(workspace)
    changed = workspace.with_choices(replace(workspace.choices, **changes))
    session.table_intake().data = changed
    if scale is not None and _scale(changed) not in (None, scale):
        # t would silently mean something else on the new scale.
        session.memory().forget(LIST_KEY, ("t",))


def _scale(workspace: Workspace) -> str | None:
    try:
        return workspace.advice().scale
    except InputError:
        return None


def _columns(workspace: Workspace) -> None:
    state, choices = st.session_state, workspace.choices
    columns, guessed = list(workspace.table.scores.columns), Choices.guessed(workspace.table)
    state["benchmarks"] = list(choices.benchmarks)
    state["lower"] = [column for column in columns if column in choices.lower]
    chosen = frozenset(choices.benchmarks)
    left, right = st.columns(2)
    left.multiselect(
        "Benchmarks: the columns to compare on",
        columns,
        key="benchmarks",
        wrap=True,
        on_change=lambda: _choose(benchmarks=tuple(state["benchmarks"])),
    )
    right.multiselect(
        "Lower is better on these; higher on the rest",
        columns,
        key="lower",
        wrap=True,
        placeholder="None",
        on_change=lambda: _choose(lower=frozenset(state["lower"])),
    )
    with left.container(horizontal=True):
        st.button("All columns", on_click=_choose, kwargs={"benchmarks": tuple(columns)})
        st.button("Guessed columns", on_click=_choose, kwargs={"benchmarks": guessed.benchmarks})
    with right.container(horizontal=True):
        st.button("All higher", on_click=_choose, kwargs={"lower": choices.lower - chosen})
        st.button("All lower", on_click=_choose, kwargs={"lower": choices.lower | chosen})
        st.button("Guessed directions", on_click=_choose, kwargs={"lower": guessed.lower})
    state["scale"] = choices.scale
    left.selectbox(
        "Measure gaps between models in",
        list(_SCALES),
        format_func=_SCALES.__getitem__,
        key="scale",
        on_change=lambda: _choose(scale=state["scale"]),
    )


def _guesses(workspace: Workspace) -> pd.DataFrame:
    table, choices = workspace.table, workspace.choices
    gaps = table.scores.isna().sum()
    return pd.DataFrame(
        {
            "column": name,
            "compared": "yes" if name in choices.benchmarks else "no",
            "better": "lower" if name in choices.lower else "higher",
            "missing": int(gaps[name]),
            "guess": f"{'used' if name in table.benchmarks else 'not used'}: {column.reason}",
            "guessed direction": f"{'higher' if table.higher_is_better[name] else 'lower'}: "
            f"{column.direction_reason}",
        }
        for name, column in table.columns.items()
    )
