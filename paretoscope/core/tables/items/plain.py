"""Read one table of results that no known tool wrote."""

from dataclasses import replace

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import lines_named, named, quoted
from paretoscope.core.tables.columns import Naming, naming_strength
from paretoscope.core.tables.tools import direction_of

from .detection import direction
from .part import Part, Request
from .reshape import Reshaped, check_pairs, reshape
from .results import HOW_TO_GIVE_RESULTS, NoResults, name_key
from .scorings import one_filter
from .sheet import Sheet
from .summaries import find_summaries
from .vocabulary import ITEM, RESULT, SUMMARY, says, which_say

_MAX_ONE_MODEL_COLUMNS = 30


def part_from_sheet(sheet: Sheet, request: Request, model: str = "") -> Part:
    """Read `sheet`. `model` is the name to use if it holds one model's results without naming it."""
    known = set(request.models)
    notes = Notes(sheet.frame.notes)
    if model and _lacks_a_model(sheet, known):
        text = sheet.frame.text.assign(model=model)
        sheet = Sheet(replace(sheet.frame, text=text), [*sheet.headers, "model"])
        notes.add(
            "names", f"A file that names no model was taken as that of {quoted(model)}.", [model]
        )
    sheet, scorings = one_filter(sheet, request.scoring, notes)
    shaped = reshape(sheet, known, request.cluster_name, notes)
    check_pairs(*shaped.cells.shape)
    cells = _models_only(shaped.cells, known, notes)
    is_summary = find_summaries(cells, notes)
    listed_items = cells.columns[~is_summary].tolist()
    cells = _with_results(cells.loc[:, ~is_summary], shaped, notes)
    if unreadable := shaped.unreadable:
        lines = lines_named(sorted({line for line, _ in unreadable}))
        notes.doubt(
            "unreadable",
            f"Cells that are not results count as gaps: {named(dict.fromkeys(unreadable.values()))} "
            f"({lines}). Write a score there if the model failed.",
        )
    # Headers that name models say nothing about the direction.
    headers = {"rows": cells.columns.tolist(), "columns": [], "long": [shaped.value_column]}
    higher, reason = direction(headers[shaped.layout])
    return Part(
        cells, higher, reason, shaped.layout, notes, listed_items, shaped.groupings, scorings
    )


def _lacks_a_model(sheet: Sheet, known: set[str]) -> bool:
    """Whether the sheet has a column of items and one of results, but nothing for a model."""
    headers, text = sheet.headers, sheet.frame.text
    if len(headers) > _MAX_ONE_MODEL_COLUMNS or not any(says(ITEM, h) for h in headers):
        return False
    labels = [*headers, *(cell for header in text for cell in text[header].iloc[:200].unique())]
    if any(naming_strength(h) >= Naming.LIKELY for h in headers) or known & set(
        map(name_key, labels)
    ):
        return False
    return any(says(RESULT, h) or direction_of(h) is not None for h in sheet.frame.numbers.columns)


def _models_only(cells: pd.DataFrame, known: set[str], notes: Notes) -> pd.DataFrame:
    """Drop the rows that have no name, or that of a summary or a cost."""
    names = [name for name in cells.index.unique().tolist() if name_key(name) not in known]
    totals = [names[at] for at in np.flatnonzero(which_say(SUMMARY, names))]
    if totals:
        notes.add(
            "summary-rows", f"Skipped as a summary or a cost, not a model: {named(totals)}.", totals
        )
    return cells[~cells.index.isin(["", *totals])]


def _with_results(cells: pd.DataFrame, shaped: Reshaped, notes: Notes) -> pd.DataFrame:
    """One row a model, without the models and the items that have no result yet."""
    given = ~np.isnan(cells.to_numpy())
    if not given.any():
        if (
            shaped.has_words_only
            or shaped.unreadable
            or (cells.empty and shaped.cells.notna().any(axis=None))
        ):
            raise InputError(f"Nothing here is a result on a single item. {HOW_TO_GIVE_RESULTS}")
        raise NoResults
    rows = given.any(axis=1)
    if waiting := cells.index[~cells.index.isin(cells.index[rows])].unique().tolist():
        notes.add("no-results", f"There are no results yet for {named(waiting)}.", waiting)
    cells = cells.loc[rows, given.any(axis=0)]
    if repeated := cells.index[cells.index.duplicated()].unique().tolist():
        notes.doubt(
            "runs",
            f"Repeated rows of a model were averaged, item by item: {named(repeated)}.",
            repeated,
        )
        cells = cells.groupby(level=0).mean()
    return cells
