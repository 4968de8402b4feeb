"""Take a table that has one row a model, or one row a run of a model."""

from dataclasses import replace

from paretoscope.core.notes import Note
from paretoscope.core.phrases import lines_named, quoted
from paretoscope.core.tables.columns import read_hint

from .context import with_table_metric, with_units_rows
from .frame import TypedFrame
from .pairs import with_pairs_split
from .reshape import WideFrame, count_distinct, filled_down, with_brackets
from .rows import named_like_summaries
from .runs import with_runs_averaged
from .vocabulary import names_repeats, splits_models


def from_wide(frame: TypedFrame, name_column: str | None) -> WideFrame:
    """Give `frame`, whose models are named in `name_column`, one row a model and one score a cell."""
    wide = WideFrame(with_pairs_split(frame, name_column, frame.captions), name_column)
    wide = with_runs_averaged(_with_names_continued(with_units_rows(wide)))
    is_corner = name_column == frame.text.columns[0]
    return with_table_metric(wide, frame, (name_column or "") if is_corner else "")


def _with_names_continued(wide: WideFrame) -> WideFrame:
    """Repeat a name that is written only on the first row of its sizes, variants or runs."""
    frame, column = wide.frame, wide.name_column
    if column is None or not (frame.text[column] == "").any():
        return wide
    has_scores = frame.numbers.notna().any(axis=1)
    text = frame.text[has_scores]
    names = filled_down(text[column])
    continued = ((text[column] == "") & (names != "")).to_numpy(bool)
    if not continued.any():
        return wide
    details = [
        header
        for header in text.columns
        if header != column
        and _may_tell_rows_apart(frame, header)
        and (text[header][continued] != "").all()
    ]
    runs = [header for header in details if names_repeats(header)]
    telling = runs or [h for h in details if count_distinct(names, text[h]) == len(names)]
    if not telling:
        return wide
    detail = max(telling, key=splits_models)
    if detail in frame.numbers and detail not in frame.symbols and not runs:
        names = with_brackets(names, text[detail], header=detail)
    elif not runs:
        names = names.where(named_like_summaries(names), (names + " " + text[detail]).str.strip())
    said = (
        f"An empty name was taken to repeat the one above, with another {quoted(detail)}: "
        f"{lines_named(text.index[continued])}."
    )
    labels = frame.text[column].mask(has_scores, names)
    note = Note("names", said, doubt="" if runs or splits_models(detail) else said)
    frame = replace(frame, text=frame.text.assign(**{column: labels}), notes=[*frame.notes, note])
    return replace(wide, frame=frame)


def _may_tell_rows_apart(frame: TypedFrame, header: str) -> bool:
    if header not in frame.numbers or names_repeats(header):
        return True
    role = read_hint(header, symbol=frame.symbols.get(header, "")).role
    return role == "size" or (role == "other" and splits_models(header))
