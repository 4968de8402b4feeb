"""Find the column that names the models, and give each model a unique name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import lines_named, named, quoted
from paretoscope.core.tables.cells import looks_like_number, looks_like_size
from paretoscope.core.tables.columns import Naming, naming_strength
from paretoscope.core.tables.formats import has_row_numbers

from .body import number_repeats
from .frame import TypedFrame
from .reshape import blank_cells
from .vocabulary import TaskHeader, task_strength

_SAMPLE_ROWS = 2_000
_MAX_NAME_LENGTH = 160


@dataclass(frozen=True)
class Names:
    """A unique name for every row. `was_mended` says that some were blank or repeated."""

    index: pd.Index
    notes: list[Note]
    was_mended: bool = False


def name_candidates(frame: TypedFrame) -> list[str]:
    """The columns that could name the models, in the file's order."""
    first = frame.text.columns[0]
    candidates = []
    for header in frame.text.columns:
        if header not in frame.numbers:
            possible = not blank_cells(frame.text[header]).all()
        elif naming_strength(header):
            possible = True
        else:
            possible = header == first and _are_codes(
                frame.text[header].iloc[:_SAMPLE_ROWS].tolist()
            )
        if possible:
            candidates.append(header)
    return candidates


def with_named_rows(table: pd.DataFrame, header: str) -> pd.DataFrame:
    """Call the unnamed index of `table` by `header` if its columns are called models, as after `.T`."""
    is_transposed = naming_strength(str(table.columns.name)) == Naming.CLEAR
    is_transposed &= not has_row_numbers(table)
    return (
        table.rename_axis(header) if is_transposed and list(table.index.names) == [None] else table
    )


def _are_codes(cells: list[str]) -> bool:
    """Whether cells that are partly numbers are labels: leading zeros, sizes, or many words."""
    words = {cell for cell in cells if cell and not looks_like_number(cell)}
    return (
        3 * len(words) >= len(cells)
        or all(map(looks_like_size, cells))
        or any(re.match(r"0\d", cell) for cell in cells)
    )


def guess_name_column(frame: TypedFrame, candidates: Sequence[str]) -> str | None:
    """Choose among the `candidates` in `frame`: by header, then by how much the cells are like names."""

    def preference(header: str) -> tuple[float, ...]:
        cells = frame.text[header].iloc[:_SAMPLE_ROWS].tolist()
        strength = naming_strength(header) if header else Naming.LIKELY
        distinct = len(set(cells) - {""}) / len(cells)
        is_text = header not in frame.numbers
        plausible = _are_labels(cells) and 2 * cells.count("") <= len(cells)
        is_announced = strength == Naming.CLEAR or (strength == Naming.LIKELY and is_text)
        announced = strength if is_announced else Naming.NONE
        return plausible, announced, is_text, distinct > 0.5, strength, round(distinct, 1)

    return candidates[0] if len(candidates) == 1 else max(candidates, key=preference, default=None)


def _are_labels(cells: list[str]) -> bool:
    """Whether cells are neither links, dates nor prose."""
    odd = sum(
        len(cell) > _MAX_NAME_LENGTH or bool(re.match(r"https?://|\d{4}-\d\d-\d\d$", cell))
        for cell in cells
    )
    return 2 * odd <= len(cells)


def unique_names(text: pd.DataFrame, column: str | None, details: Sequence[str]) -> Names:
    """Name the rows of `text` from `column`. Repeats are told apart by one of `details`, or numbered."""
    if column is None:
        note = "No column names the models, so they are called by their row number."
        return Names(pd.Index([f"row {i + 1}" for i in range(len(text))]), [Note("names", note)])
    labels = text[column]
    if len(labels.unique()) == len(labels) and not labels.str.contains("^$|\n").any():
        return Names(pd.Index(labels.astype(str).array), [])

    notes = Notes()
    names = pd.Series([name.replace("\n", " ") for name in labels.tolist()], index=text.index)
    if blank := names.index[names == ""].tolist():
        names.loc[blank] = [f"line {line}" for line in blank]
        notes.add("names", f"Models without a name are called by their line: {lines_named(blank)}.")
    names = _with_bases(names)
    repeated = names.duplicated(keep=False)
    if repeated.any():
        repeats = named(names[repeated].unique(), limit=2)
        detail = _distinguishing(names[repeated], text[repeated], details)
        if detail is None:
            notes.add(
                "names", f"Repeated names were kept as separate models and numbered: {repeats}."
            )
        else:
            names.loc[repeated] = [
                _with_detail(name, detail, value)
                for name, value in zip(names[repeated], text[detail][repeated], strict=True)
            ]
            notes.add(
                "names", f"Repeated names were told apart by {quoted(detail)}: {repeats}.", [detail]
            )
        if tasks := [header for header in details if task_strength(header) == TaskHeader.CLEAR]:
            notes.add(
                "layout",
                f"This looks like one row for each model and {quoted(tasks[0])}, but every row was "
                "read as a model; if so, choose the layout “long”.",
            )
    was_mended = bool(blank) or bool(repeated.any())
    return Names(pd.Index(number_repeats(names.tolist())), notes, was_mended)


def _with_bases(names: pd.Series) -> pd.Series:
    """Where a row such as "+ LM" stands under several models, put that model's name before it."""
    is_addition = names.str.match(r"\+|w/o? ")
    if not names[is_addition].duplicated().any():
        return names
    bases = names.mask(is_addition).ffill().fillna("")
    return names.mask(is_addition, (bases + " " + names).str.strip())


def _distinguishing(names: pd.Series, text: pd.DataFrame, details: Sequence[str]) -> str | None:
    """The column with fewest values among those that tell all the repeats apart."""
    separating = [
        header
        for header in details
        if not pd.DataFrame({"name": names, "detail": text[header]}).duplicated().any()
        and not text[header].iloc[0].startswith("http")
    ]
    return min(separating, key=lambda header: text[header].nunique(), default=None)


def _with_detail(name: str, header: str, value: str) -> str:
    if not value:
        return name
    return f"{name} ({header}={value})" if looks_like_number(value) else f"{name} ({value})"
