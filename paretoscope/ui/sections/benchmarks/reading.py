"""Stage 1: the table, every guess that was made about it, and the means to overrule each."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from paretoscope.core import InputError
from paretoscope.core.advice.methods import portfolio_order
from paretoscope.core.examples import EXAMPLES
from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import count, listed, named
from paretoscope.core.tables import COLUMNS_QUESTION, File, Preview, preview
from paretoscope.ui.choices import Choices
from paretoscope.ui.intake import name_of
from paretoscope.ui.markup import literal
from paretoscope.ui.scenes.benchmarks import LIST_KEY
from paretoscope.ui.scenes.explore import EXPLORE_KEY, TABLE_SETTINGS
from paretoscope.ui.sections import panel
from paretoscope.ui.shell import page, session, uploads
from paretoscope.ui.shell.table_link import adopt
from paretoscope.ui.workspace import Workspace

from . import constraints, editor, pointing

_SCALES = {
    "auto": "own units if shared, else by range",
    "raw": "the scores' own units",
    "range": "each benchmark's range",
    "rank": "each benchmark's ranking",
}
_FORMS = {
    "delimited": "text",
    **dict.fromkeys(["xlsx", "xls", "ods"], "workbook"),
    "parquet": "Parquet",
    "yaml": "YAML",
    "json": "JSON",
    "jsonl": "JSON Lines",
    "markdown": "Markdown",
    "latex": "LaTeX",
    "html": "HTML",
    "aligned": "aligned text",
}
_FORM_TAB = "How I read your file"
_MAX_FILE_BUTTONS = 12
_MAX_MARKS = 30
_MAX_NAMES = 3
# Working out the other answer is left out on a table with more cells, where it would delay this one.
_MAX_CELLS = 300_000
# So it is where the options would read more than this again. Even a small file takes its time.
_MAX_REREAD_BYTES, _MIN_REREAD_BYTES = 3_000_000, 500_000


def section(title: str, sentence: str) -> None:
    """The top of the page, from its `title` and `sentence` down to the first open question."""
    intake, workspace = session.table_intake(), session.workspace()
    reading = workspace.table.reading
    panel.heading(title, sentence, intake, partial(_take, Workspace.replaced_by), several=True)
    notes = workspace.table.note_records
    with suppress(InputError):
        notes = workspace.advice().reading_notes
    panel.messages(intake, notes, workspace.notice)
    tabs: dict[str, Callable[[Workspace], None]] = {
        "Columns": _columns,
        "Limits and models": constraints.limits,
        "Tolerances": constraints.tolerances,
        "Add your own runs": _own_runs,
        "Correct or add a model": editor.section,
        "Every guess, with its reason": _reasons,
        "Examples": _examples,
    }
    if refused := page.problem_at("refused", workspace):
        _refused_form(refused.message, *refused.details)
    # A tool's table can be marked too, but its JSON has no cells to show.
    if not workspace.is_example and (
        reading.marks or (reading.form == "delimited" and len(workspace.files) == 1)
    ):
        form = {_FORM_TAB: _file_form}
        is_plain = reading.is_plain and not workspace.read_options
        tabs = tabs | form if is_plain else form | tabs
    shows = {name: partial(show, workspace) for name, show in tabs.items()}
    panel.reading(intake, _summary(workspace), shows)
    with st.container(horizontal=True, key="column-marks"):
        if not workspace.is_example:
            _column_marks(workspace)
    questions, outcomes = workspace.questions(), []
    if questions:
        first = questions[0]
        outcomes = workspace.memo(("question", first.key), partial(_outcomes, workspace, first))
    panel.question(questions, _answer, outcomes)


def _take(read: Callable[..., Workspace], *files: File, **options: Any) -> None:
    """Adopt what `read` makes of the workspace and the `files`. Show their cells if that is unclear."""
    intake = session.table_intake()
    # While she looks at an example, a file may still be a new version of her own table.
    old = (read is Workspace.replaced_by and intake.own) or intake.data
    if uploads.take_file(intake, name_of(files), lambda: read(old, *files, **options)):
        _forget_table_settings()
        if options or any(one.kind in ("header", "layout") for one in intake.data.questions()):
            panel.open_reading(intake)
            st.session_state[f"{intake.noun}-tab"] = _FORM_TAB
    elif len(files) == 1 and read is not Workspace.joined_with:
        _keep_refused(files[0], options)


def _switch_to(make: Callable[[], Workspace]) -> None:
    """Go to another reading of this table."""
    session.table_intake().adopt_reading(make)
    _forget_table_settings()


def _show_example(key: str) -> None:
    session.table_intake().choose(key)
    _forget_table_settings()


def _forget_table_settings() -> None:
    """Reset the tolerances and the axes, which mean nothing in another table."""
    session.memory().forget(LIST_KEY, ("t", "x", "y", "z", "cost"))
    session.memory().forget(EXPLORE_KEY, TABLE_SETTINGS)


def _summary(workspace: Workspace) -> list[str]:
    table, chosen = workspace.table, workspace.choices.benchmarks
    key = workspace.example_key
    name = f"Example: {EXAMPLES[key].title}" if key else literal(workspace.name)
    lower = sum(column in workspace.choices.lower for column in chosen)
    direction = {len(chosen): "lower is better", 0: "higher is better"}.get(
        lower, f"lower is better on {lower}"
    )
    parts = [name, count(len(table.scores), "model"), count(len(chosen), "benchmark"), direction]
    reading = table.reading
    if len(reading.files) > 1:
        parts.insert(1, f"{len(reading.files):,} files joined")
    elif reading.tool:
        parts.insert(1, f"results of {reading.tool}")
    elif not reading.is_plain:
        where = f" ({literal(reading.sheet)})" if len(reading.sheets) > 1 else ""
        values = reading.marks.get("value_column")
        what = f", scores from {literal(listed(values))}" if values else ""
        form = _FORMS.get(reading.form, "text")
        parts.insert(1, f"{form}{where}, {pointing.LAYOUT_WORDS[reading.layout]}{what}")
    if (reading.encoding or "utf")[:3] != "utf":
        parts.append(f"read as {reading.encoding}")
    with suppress(InputError):
        if diverged := workspace.advice().diverged:
            parts.append(f"ruled out as diverged: {literal(named(diverged, limit=2))}")
    if workspace.edits:
        parts.append(f"{count(len(workspace.edits), 'cell')} typed by you")
    parts += [
        f"{name}: {len(entries)}"
        for name, entries in asdict(workspace.choices.constraints).items()
        if entries
    ]
    return parts


def _column_marks(workspace: Workspace) -> None:
    """Every column with the way in which it counts, since no header proves that. A click changes it."""
    choices, unsure = workspace.choices, _unsure(workspace.questions())
    columns: Collection[str] = workspace.table.columns
    # Of many columns, only those that were guessed are shown.
    columns = columns if len(columns) <= _MAX_MARKS else _unsure(workspace.table.questions)
    if not 0 < len(columns) <= _MAX_MARKS:
        return

    def cycle(column: str) -> None:
        current = session.workspace()
        if column in current.table.columns:
            changed = current.choices.cycled(current.table, column)
            _choose(benchmarks=changed.benchmarks, lower=changed.lower, settled=changed.settled)

    st.caption(
        "Click a column to change how it counts: ↑ higher is better, ↓ lower is better, ✕ left out."
        + " A question mark means that we had to guess." * bool(unsure)
    )
    for at, column in enumerate(columns):
        way = "**↓**" if column in choices.lower else "**↑**"
        mark = way if column in choices.benchmarks else ":gray[✕]"
        mark += " :orange[**?**]" * (column in unsure)
        st.button(f"{mark} {literal(column)}", key=f"mark-{at}", on_click=cycle, args=(column,))


def _unsure(questions: Iterable[Note]) -> tuple[str, ...]:
    return next((one.subject for one in questions if one.kind == COLUMNS_QUESTION), ())


def _answer(question: Note, option: Option) -> None:
    session.table_intake().answer(question, option)
    if option != question.options[0]:
        _forget_table_settings()


def _outcomes(workspace: Workspace, question: Note) -> list[str]:
    """For each option, the start of the list, up to where the options' lists differ."""
    rereads = sum(bool(option.read_options) for option in question.options)
    size = max(sum(len(file.content) for file in workspace.files), _MIN_REREAD_BYTES)
    if workspace.table.scores.size > _MAX_CELLS or rereads * size > _MAX_REREAD_BYTES:
        return []
    lists = [_first_models(workspace, question, option) for option in question.options]
    lengths = range(1, _MAX_NAMES + 1)
    n = next((n for n in lengths if len({tuple(names[:n]) for names in lists}) > 1), None)
    if n is None:
        return []
    return [f" → try {literal(named(names[:n]))} first" if names else "" for names in lists]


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
            files, _ = workspace.named_files()
            for at, file in enumerate(files[1:_MAX_FILE_BUTTONS], start=1):
                st.button(
                    f"Remove {literal(file.path.name)}",
                    key=f"remove-file-{at}",
                    on_click=adopt,
                    args=(partial(workspace.without, workspace.files[at]),),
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
                on_click=_show_example,
                args=(key,),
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
    def reread(**options: Any) -> None:
        _switch_to(lambda: workspace.reread(**options))

    options, reading = workspace.read_options, workspace.table.reading
    try:
        top = workspace.memo("preview", lambda: preview(workspace.files[0], **options))
    except InputError as error:
        page.refuse(error)
        return
    pointing.section(pointing.Pointer(top, options, reading, reread), "read")


def _keep_refused(file: File, options: dict[str, Any]) -> None:
    """Keep a file that could not be read with these `options`, if it has cells to point at."""
    with suppress(InputError):
        top = preview(file, **options)
        if options or any(sum(map(bool, row)) > 1 for row in top.rows.values()):
            intake = session.table_intake()
            page.keep_problem("refused", intake.take_problem(), intake.data, file, options, top)


def _refused_form(problem: str, file: File, options: dict[str, Any], top: Preview) -> None:
    def reread(**changes: Any) -> None:
        given = {name: value for name, value in (options | changes).items() if value is not None}
        _take(Workspace.replaced_by, file, **given)

    with st.container(border=True, key="refused"):
        page.refuse(problem)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("**Where is the table in this file?**", width="stretch")
            st.button("Never mind", on_click=session.drop_problem, type="tertiary")
        pointing.section(pointing.Pointer(top, options, None, reread), "refused")
