"""Read a file or a DataFrame of models' results on single items."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import lines_named, named
from paretoscope.core.tables.formats import read_grid

from .clusters import header_groupings, with_clusters
from .detection import direction
from .reshape import Reshaped, check_pairs, reshape
from .results import HOW_TO_GIVE_RESULTS, Clusters, ItemResults, ItemSource, NoResults, name_key
from .sheet import sheet_from_dataframe, sheet_from_grid
from .summaries import find_summaries
from .vocabulary import SUMMARY, which_say

_MAX_RESULT = 1e100


def read_items(
    source: ItemSource,
    *,
    models: Iterable[str] = (),
    encoding: str | None = None,
    clusters: Clusters | None = None,
) -> ItemResults:
    r"""Read models' results on single items.

    Parameters
    ----------
    source
        A DataFrame, or a file's path or content in any format that `read_table` takes. It has a row
        a model, a column a model, or a row a result. Results are numbers, or words such as pass and
        fail; an empty cell has not been run yet. Results that were already read are passed through.
    models
        Names that are known to be models. They show which way round the file is written.
    encoding
        The encoding of a text file, such as "cp1250". By default it is detected.
    clusters
        Which items belong together, as questions on one passage do: the name of a column or a row,
        a mapping from item to cluster, or a sequence in the order in which the file gives the items.
        By default, a column or row called cluster, passage, document or the like is used.

    Returns
    -------
    ItemResults
        The results, with every guess that was made in reading them.

    Raises
    ------
    NoResults
        If no result has been filled in yet. It is an `InputError`.
    InputError
        If the cells are not results, nothing names a model, or `clusters` does not fit the items.

    Examples
    --------
    >>> results = read_items(b"model,item,passed\nA,1,yes\nA,2,no\nB,1,no")
    >>> results.names, results.scores.tolist()
    (('A', 'B'), [[1.0, 0.0], [0.0, nan]])
    """
    if isinstance(source, ItemResults):
        if clusters is None:
            return source
        own = [] if source.clusters is None else [source.clusters]
        return with_clusters(source, clusters, own, [source.file_order or source.items])

    cluster_name = clusters if isinstance(clusters, str) else None
    if isinstance(source, pd.DataFrame):
        sheet = sheet_from_dataframe(source, cluster_name)
        groupings = header_groupings(source, cluster_name)
    else:
        sheet, groupings = sheet_from_grid(read_grid(source, encoding=encoding)), []
    known = {name_key(str(name)) for name in models}
    doubts = list(sheet.frame.doubts)
    notes = [note for note in sheet.frame.notes if note not in doubts]
    shaped = reshape(sheet, known, cluster_name, notes, doubts)
    check_pairs(*shaped.cells.shape)
    cells = _models_only(shaped.cells, known, notes)
    is_summary = find_summaries(cells, notes, doubts)
    listed_items = cells.columns[~is_summary].tolist()
    cells = _with_results(cells.loc[:, ~is_summary], shaped, notes, doubts)
    file_order = cells.columns.tolist()
    cells = cells.sort_index().sort_index(axis=1)
    doubts += _unreadable_doubts(shaped.unreadable)
    scores = cells.to_numpy(np.float64, copy=True)
    scores.flags.writeable = False
    # Headers that name models say nothing about the direction.
    headers = {"rows": file_order, "columns": [], "long": [shaped.value_column]}[shaped.layout]
    higher, reason = direction(headers)
    results = ItemResults(
        names=tuple(cells.index.tolist()),
        items=tuple(cells.columns.tolist()),
        scores=scores,
        higher_is_better=higher,
        reason=reason,
        layout=shaped.layout,
        notes=tuple(notes),
        doubts=tuple(doubts),
        file_order=tuple(file_order),
    )
    groupings += shaped.groupings
    return with_clusters(results, clusters, groupings, [listed_items, file_order])


def _models_only(cells: pd.DataFrame, known: set[str], notes: list[str]) -> pd.DataFrame:
    """Drop the rows that have no name, or that of a summary or a cost."""
    names = [name for name in cells.index.unique().tolist() if name_key(name) not in known]
    totals = [names[at] for at in np.flatnonzero(which_say(SUMMARY, names))]
    if totals:
        notes.append(f"Skipped as a summary or a cost, not a model: {named(totals)}.")
    cells = cells[~cells.index.isin(["", *totals])]
    if (np.abs(cells.to_numpy()) > _MAX_RESULT).any():
        raise InputError(
            f"A result is beyond {_MAX_RESULT:g}, too large to compare. Empty that cell."
        )
    return cells


def _with_results(
    cells: pd.DataFrame, shaped: Reshaped, notes: list[str], doubts: list[str]
) -> pd.DataFrame:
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
        notes.append(f"There are no results yet for {named(waiting)}.")
    cells = cells.loc[rows, given.any(axis=0)]
    if repeated := cells.index[cells.index.duplicated()].unique().tolist():
        doubts.append(f"Repeated rows of a model were averaged, item by item: {named(repeated)}.")
        cells = cells.groupby(level=0).mean()
    return cells


def _unreadable_doubts(cells: dict[tuple[int, str], str]) -> list[str]:
    if not cells:
        return []
    lines = lines_named(sorted({line for line, _ in cells}))
    return [
        f"Cells that are not results count as gaps: {named(dict.fromkeys(cells.values()))} "
        f"({lines}). Write a score there if the model failed."
    ]
