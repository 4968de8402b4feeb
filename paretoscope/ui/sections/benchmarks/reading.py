"""Stage 1: the table, every guess that was made about it, and the means to overrule each."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.advice.methods import portfolio_order
from paretoscope.core.examples import EXAMPLES
from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import count, named
from paretoscope.core.tables import ENCODINGS, LAYOUTS, File
from paretoscope.ui.choices import Choices
from paretoscope.ui.intake import name_of
from paretoscope.ui.markup import literal
from paretoscope.ui.memory import SHARED
from paretoscope.ui.scenes.benchmarks import LIST_KEY
from paretoscope.ui.sections import panel
from paretoscope.ui.shell import session, uploads
from paretoscope.ui.shell.table_link import adopt
from paretoscope.ui.workspace import Workspace

from . import constraints, editor

_SCALES = {
    "auto": "own units if shared, else by range",
    "raw": "the scores' own units",
    "range": "each benchmark's range",
    "rank": "each benchmark's ranking",
}
_FORMS = {
    "delimited": "text",
    "xlsx": "workbook",
    "json": "JSON",
    "jsonl": "JSON Lines",
    "markdown": "Markdown",
    "latex": "LaTeX",
    "html": "HTML",
    "aligned": "aligned text",
}
_LAYOUT_WORDS = {
    "wide": "one row a model",
    "transposed": "one column a model",
    "long": "one row a score",
}
# The options in the order in which reading applies them. Changing one of the first kind changes
# the columns that there are to choose from, so every later option is then guessed afresh.
_FILE_OPTIONS = ("encoding", "sheet", "header_row", "layout")
_OPTIONS = (*_FILE_OPTIONS, "model_column", "benchmark_column", "value_column")
_PREVIEW_COLUMNS = 40
_MAX_FILE_BUTTONS = 12
_MAX_NAMES = 3
# Working out the other answer is left out on a table with more cells, where it would delay this one.
_MAX_CELLS = 300_000
# So it is where the options would read more than this again. Even a small file takes its time.
_MAX_REREAD_BYTES, _MIN_REREAD_BYTES = 3_000_000, 500_000


def section(title: str, sentence: str) -> None:
    """The top of the page, from its `title` and `sentence` down to the first open question."""
    intake, workspace = session.table_intake(), session.workspace()
    panel.heading(title, sentence, intake, partial(_take, Workspace.replaced_by), several=True)
    panel.messages(intake, workspace.table.note_records, workspace.notice)
    tabs: dict[str, Callable[[Workspace], None]] = {
        "Columns": _columns,
        "Limits and models": constraints.limits,
        "Tolerances": constraints.tolerances,
        "Add your own runs": _own_runs,
        "Correct or add a model": editor.section,
        "Every guess, with its reason": _reasons,
        "Examples": _examples,
    }
    if not workspace.is_example and workspace.table.reading.preview:
        form = {"How I read your file": _file_form}
        is_plain = workspace.table.reading.is_plain and not workspace.read_options
        tabs = tabs | form if is_plain else form | tabs
    shows = {name: partial(show, workspace) for name, show in tabs.items()}
    panel.reading(intake, _summary(workspace), shows)
    questions, outcomes = workspace.questions(), []
    if questions:
        first = questions[0]
        outcomes = workspace.memo(("question", first.key), partial(_outcomes, workspace, first))
    panel.question(questions, _answer, outcomes)


def _take(read: Callable[..., Workspace], *files: File) -> None:
    """Adopt what `read`, a method of the workspace, makes of the `files`."""
    intake = session.table_intake()
    if uploads.take_file(intake, name_of(files), lambda: read(intake.data, *files)):
        _forget_table_settings()


def _switch_to(make: Callable[[], Workspace]) -> None:
    """Go to another table, or to another reading of this one."""
    adopt(make)
    _forget_table_settings()


def _forget_table_settings() -> None:
    """Reset the tolerances and the axes, which mean nothing in another table."""
    session.memory().forget(LIST_KEY, ("t", "x", "y", "z", "cost"))
    session.memory().forget(SHARED, ("table_t",))


def _summary(workspace: Workspace) -> list[str]:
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
    if assumed and not (workspace.is_example or workspace.choices.settled):
        direction += " (assumed)"
    parts = [name, count(len(table.scores), "model"), count(len(chosen), "benchmark"), direction]
    reading = table.reading
    if len(reading.files) > 1:
        parts.insert(1, f"{len(reading.files):,} files joined")
    elif reading.tool:
        parts.insert(1, f"results of {reading.tool}")
    elif not reading.is_plain:
        where = f" ({literal(reading.sheet)})" if len(reading.sheets) > 1 else ""
        what = f", scores from {literal(reading.value_column)}" if reading.value_column else ""
        form = _FORMS.get(reading.form, "text")
        parts.insert(1, f"{form}{where}, {_LAYOUT_WORDS[reading.layout]}{what}")
    if (reading.encoding or "utf")[:3] != "utf":
        parts.append(f"read as {reading.encoding}")
    if workspace.edits:
        parts.append(f"{count(len(workspace.edits), 'cell')} typed by you")
    parts += [
        f"{name}: {len(entries)}"
        for name, entries in asdict(workspace.choices.constraints).items()
        if entries
    ]
    return parts


def _answer(question: Note, option: Option) -> None:
    session.table_intake().answer(question, option)
    if option != question.options[0]:
        _forget_table_settings()


def _outcomes(workspace: Workspace, question: Note) -> list[str]:
    """For each option, the best model or, where all agree on that, the list up to where they differ."""
    rereads = sum(bool(option.read_options) for option in question.options)
    size = max(sum(len(file.content) for file in workspace.files), _MIN_REREAD_BYTES)
    if workspace.table.scores.size > _MAX_CELLS or rereads * size > _MAX_REREAD_BYTES:
        return []
    lists = [_first_models(workspace, question, option) for option in question.options]
    lengths = range(1, _MAX_NAMES + 1)
    n = next((n for n in lengths if len({tuple(names[:n]) for names in lists}) > 1), None)
    if n is None:
        return []
    opening = " → best: " if n == 1 else " → try: "
    return [opening + literal(named(names[:n])) if names else "" for names in lists]


def _first_models(workspace: Workspace, question: Note, option: Option) -> list[str]:
    try:
        comparison = workspace.answered(question, option).advice()
        return [comparison.names[row] for row in portfolio_order(comparison, _MAX_NAMES)]
    except InputError:
        return []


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
    choices, guessed = workspace.choices, Choices.guessed(workspace.table)
    columns, chosen = list(workspace.table.scores.columns), frozenset(choices.benchmarks)
    lower = [column for column in columns if column in choices.lower]
    left, right = st.columns(2)
    left.multiselect(
        "Benchmarks: the columns to compare on",
        columns,
        wrap=True,
        **panel.bound(
            "benchmarks", list(choices.benchmarks), lambda new: _choose(benchmarks=tuple(new))
        ),
    )
    right.multiselect(
        "Lower is better on these; higher on the rest",
        columns,
        wrap=True,
        placeholder="None",
        **panel.bound("lower", lower, lambda new: _choose(lower=frozenset(new))),
    )
    with left.container(horizontal=True):
        st.button("All columns", on_click=_choose, kwargs={"benchmarks": tuple(columns)})
        st.button("Guessed columns", on_click=_choose, kwargs={"benchmarks": guessed.benchmarks})
    with right.container(horizontal=True):
        st.button("All higher", on_click=_choose, kwargs={"lower": choices.lower - chosen})
        st.button("All lower", on_click=_choose, kwargs={"lower": choices.lower | chosen})
        st.button("Guessed directions", on_click=_choose, kwargs={"lower": guessed.lower})
    left.selectbox(
        "Measure gaps between models in",
        list(_SCALES),
        format_func=_SCALES.__getitem__,
        **panel.bound("scale", choices.scale, lambda new: _choose(scale=new)),
    )


def _own_runs(workspace: Workspace) -> None:
    """A drop zone for more files, the files so far, and the columns that they share."""
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown(
            "Add the scores of your own models, as a table or as your evaluation tool wrote them. "
            "Columns of the same name are joined. If two names are only alike, you will be asked."
        )
        uploads.drop_zone(
            "add-upload", "Add files to this table", partial(_take, Workspace.joined_with)
        )
    if len(workspace.table.reading.files) < 2:
        return
    with right:
        st.text("\n".join(workspace.table.join_notes))
        with st.container(horizontal=True):
            for at, file in enumerate(workspace.files[1:_MAX_FILE_BUTTONS], start=1):
                st.button(
                    f"Remove {literal(file.path.name)}",
                    key=f"remove-file-{at}",
                    on_click=adopt,
                    args=(partial(workspace.without, file),),
                    type="tertiary",
                )


def _reasons(workspace: Workspace) -> None:
    st.text("\n".join(workspace.table.notes))
    st.dataframe(_guesses(workspace), hide_index=True)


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


def _examples(workspace: Workspace) -> None:
    for key, example in EXAMPLES.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                f"Show the {example.title}",
                on_click=_switch_to,
                args=(partial(Workspace.example, key),),
                width=260,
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


def _file_form(workspace: Workspace) -> None:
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
            afresh = partial(workspace.reread, **dict.fromkeys([*_OPTIONS, "match"]))
            st.button("Guess again", on_click=_switch_to, args=(afresh,))
    preview = pd.DataFrame(
        [cells[:_PREVIEW_COLUMNS] for _, cells in reading.preview], index=pd.Index(rows, name="row")
    )
    preview.columns = pd.Index([f"column {at + 1}" for at in range(preview.shape[1])])
    st.dataframe(preview, height=175, row_height=27, placeholder="")


def _option(workspace: Workspace, name: str, label: str, options: Sequence[Any]) -> None:
    """Draw the menu for the option `name`, set to the value that reading took."""
    current = getattr(workspace.table.reading, name)
    choices = list(options)
    if current is not None and current not in choices:
        choices.append(current)

    def shown(choice: Any) -> str:
        if name == "layout":
            return _LAYOUT_WORDS[choice]
        return str(choice) or "(no header)"

    def read_again(choice: Any) -> None:
        later = _OPTIONS[_OPTIONS.index(name) + 1 :] if name in _FILE_OPTIONS else ()
        _switch_to(lambda: workspace.reread(**dict.fromkeys(later), **{name: choice}))

    st.selectbox(
        label, choices, format_func=shown, **panel.bound(f"read-{name}", current, read_again)
    )
