"""Read a user's file as a benchmark table."""

import pandas as pd

from ..errors import InputError
from .frame import TypedFrame, find_column, read_frame
from .names import guess_name_column, name_candidates, summary_lines, unique_names
from .notes import choice_notes, direction_notes, unreadable_notes
from .roles import assign_roles, marks_unknown_by_minus_one
from .source import Source
from .table import BenchmarkTable
from .vocabulary import names_tasks
from .wording import lines_named, named, quoted

_DETAIL_ROLES = ("size", "count", "date", "other")


def read_table(
    path_or_bytes: Source,
    *,
    layout: str | None = None,
    header_row: int | None = None,
    sheet: str | int | None = None,
    model_column: str | None = None,
    benchmark_column: str | None = None,
    value_column: str | None = None,
) -> BenchmarkTable:
    r"""Read delimited text with one row a model, and put every guess into `.notes`.

    `header_row` counts the file's lines from 0, and `model_column` is the header of the names.
    The only `layout` is "wide"; `sheet`, `benchmark_column` and `value_column` belong to forms
    that are refused.

    >>> table = read_table(b"Rank;Model;Accuracy;WER\n1;A;80,5;7\n2;B;70;5")
    >>> table.benchmarks, table.higher_is_better["WER"], table.scores["Accuracy"].tolist()
    (['Accuracy', 'WER'], False, [80.5, 70.0])
    """
    if layout not in (None, "wide"):
        raise InputError(
            f"The layout {quoted(str(layout))} is not read; "
            "arrange the table with one row a model (“wide”)."
        )
    if sheet is not None:
        raise InputError("Workbooks and their sheets are not read; save the sheet as CSV or TSV.")
    if benchmark_column is not None or value_column is not None:
        raise InputError(
            "A benchmark column or value column belongs to a long table, which is not read; "
            "arrange the table with one row a model."
        )
    frame = read_frame(path_or_bytes, header_row=header_row)
    return table_from_frame(frame, model_column=model_column)


def table_from_frame(frame: TypedFrame, *, model_column: str | None = None) -> BenchmarkTable:
    """Interpret a frame that has one row a model."""
    candidates = name_candidates(frame)
    if model_column is None:
        name_column = guess_name_column(frame, candidates)
    else:
        name_column = find_column(frame, model_column)
    scores = frame.numbers[[header for header in frame.numbers if header != name_column]]
    notes: list[str] = []
    doubts: list[str] = []
    if name_column is not None:
        scores = _without_summaries(scores, frame.text[name_column], notes, doubts)
        scores = _without_remarks(scores, frame.text[name_column], notes)
        if names_tasks(name_column):
            doubts.append(
                f"The rows of {quoted(name_column)} were read as models; "
                "if the models are the columns, transpose the file."
            )
    if not any(scores[header].notna().any() for header in scores):
        raise InputError("The file holds no scores; it needs a column of numbers beside the names.")
    scores = _without_minus_one(scores, notes)

    roles = assign_roles(scores, frame.symbols)
    other_text = [h for h in frame.text.columns if h != name_column and h not in scores]
    details = other_text + [h for h, c in roles.columns.items() if c.role in _DETAIL_ROLES]
    text = frame.text if len(scores) == len(frame.text) else frame.text.loc[scores.index]
    names = unique_names(text, name_column, details)
    name_at = dict(zip(scores.index, names.index.tolist(), strict=True)) if frame.unreadable else {}
    unreadable = {
        (name_at[line], header): cell
        for (line, header), cell in frame.unreadable.items()
        if line in name_at and header != name_column
    }
    doubts += unreadable_notes(unreadable)
    notes = [
        *doubts,
        *notes,
        *names.notes,
        *frame.notes,
        *direction_notes(roles),
        *choice_notes(roles, other_text),
    ]
    if model_column is None and name_column is not None:
        source = quoted(name_column) if name_column else "the first column"
        notes.append(f"The models' names come from {source}.")
    return BenchmarkTable(
        scores=scores.set_axis(names.index),
        higher_is_better=roles.higher_is_better,
        benchmarks=roles.benchmarks,
        notes=notes,
        columns=roles.columns,
        model_column=name_column or "",
        text_columns=[h for h in frame.text.columns if h in candidates or h == name_column],
        unreadable=unreadable,
        details=text[other_text].set_axis(names.index),
        doubts=doubts,
    )


def _without_summaries(
    scores: pd.DataFrame, labels: pd.Series, notes: list[str], doubts: list[str]
) -> pd.DataFrame:
    verdicts = summary_lines(labels, scores) if len(scores.columns) else {}
    if doubtful := [line for line, confirmed in verdicts.items() if not confirmed]:
        doubts.append(
            f"Read as a model, though named like a summary row: {named(labels.loc[doubtful])}."
        )
    if summaries := [line for line, confirmed in verdicts.items() if confirmed]:
        notes.append(f"Skipped as a summary of the other rows: {named(labels.loc[summaries])}.")
        return scores.drop(index=summaries)
    return scores


def _without_remarks(scores: pd.DataFrame, labels: pd.Series, notes: list[str]) -> pd.DataFrame:
    """Drop rows with neither a name nor a number, such as a row of units."""
    nameless = scores.loc[scores.index.intersection(labels.index[labels == ""])]
    if lines := nameless.index[nameless.isna().all(axis=1)].tolist():
        notes.append(f"Skipped for having neither a name nor a number: {lines_named(lines)}.")
        return scores.drop(index=lines)
    return scores


def _without_minus_one(scores: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    marked = [name for name in scores.columns if marks_unknown_by_minus_one(name, scores[name])]
    if not marked:
        return scores
    notes.append(f"−1 was read as “unknown” in {named(marked)}, where nothing else is negative.")
    return scores.replace({name: {-1.0: float("nan")} for name in marked})
