"""Read files or DataFrames of models' results on single items."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.arguments import as_list
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables.formats import File, load_files, read_grid
from paretoscope.core.tables.tools import read_tool_items, read_tool_table, with_run_models

from .clusters import header_groupings, with_clusters
from .logs import part_from_log
from .merge import merged
from .part import Part, Request
from .plain import part_from_sheet
from .results import Clusters, ItemResults, ItemSource, NoResults, name_key
from .scorings import check_scoring
from .sheet import sheet_from_dataframe, sheet_from_grid

_MAX_RESULT = 1e100


def read_items(
    source: ItemSource,
    *,
    models: Iterable[str] = (),
    encoding: str | None = None,
    clusters: Clusters | None = None,
    scoring: str | None = None,
) -> ItemResults:
    r"""Read models' results on single items.

    Parameters
    ----------
    source
        A DataFrame, or a file's path or content in any format that `read_table` takes. It has a row
        a model, a column a model, or a row a result. Results are numbers, or words such as pass and
        fail; an empty cell has not been run yet. It may also be the samples of lm-evaluation-harness,
        a log of Inspect or the output of promptfoo. A folder, a zip archive or a list is merged: a
        file a model, a task or a round. Results that were already read are passed through.
    models
        Names that are known to be models. They show which way round the file is written.
    encoding
        The encoding of a text file, such as "cp1250". By default it is detected.
    clusters
        Which items belong together, as questions on one passage do: the name of a column or a row,
        a mapping from item to cluster, or a sequence in the order in which the file gives the items.
        By default, a column or row called cluster, passage, document or the like is used.
    scoring
        Which filter, metric or scorer to use where each item has several, such as "flexible-extract".
        By default it is the main one. The result's `scorings` lists them.

    Returns
    -------
    ItemResults
        The results, with every guess that was made in reading them.

    Raises
    ------
    NoResults
        If no result has been filled in yet. It is an `InputError`.
    InputError
        If the cells are not results, nothing names a model, or `clusters` or `scoring` does not fit.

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

    known = {name_key(str(name)): str(name) for name in as_list(models, "models")}
    request = Request(known, encoding, clusters if isinstance(clusters, str) else None, scoring)
    part = _read_all(_inputs(source, encoding), request)
    check_scoring(scoring, part.scorings)
    file_order = part.cells.columns.tolist()
    cells = part.cells.sort_index().sort_index(axis=1)
    scores = cells.to_numpy(np.float64, copy=True)
    if (np.abs(scores) > _MAX_RESULT).any():
        raise InputError(
            f"A result is beyond {_MAX_RESULT:g}, too large to compare. Empty that cell."
        )
    scores.flags.writeable = False
    results = ItemResults(
        names=tuple(cells.index.tolist()),
        items=tuple(cells.columns.tolist()),
        scores=scores,
        higher_is_better=part.higher is not False,
        reason=part.reason,
        layout=part.layout,
        note_records=part.notes,
        file_order=tuple(file_order),
        scorings=tuple(part.scorings) if len(part.scorings) > 1 else (),
    )
    return with_clusters(results, clusters, part.groupings, [part.listed_items, file_order])


def _inputs(source: Any, encoding: str | None) -> list[File | pd.DataFrame]:
    sources = source if isinstance(source, list | tuple) else [source]
    if not sources or not any(isinstance(one, pd.DataFrame) for one in sources):
        return [*with_run_models(load_files(sources), encoding)]
    return [
        found
        for one in sources
        for found in ([one] if isinstance(one, pd.DataFrame) else _inputs(one, encoding))
    ]


def _read_all(inputs: list[File | pd.DataFrame], request: Request) -> Part:
    """Read and merge the `inputs`. A folder may hold other files too, which are skipped."""
    if len(inputs) == 1:
        return _read_one(inputs[0], request, is_alone=True)
    parts: list[tuple[Part, bool]] = []
    failures: dict[str, InputError] = {}
    for at, one in enumerate(inputs, 1):
        name = (one.name if isinstance(one, File) else "") or f"table {at}"
        is_found = isinstance(one, File) and one.is_found
        try:
            parts.append((replace(_read_one(one, request, is_alone=False), name=name), is_found))
        except InputError as error:
            failures[name] = error
            if not is_found and not isinstance(error, NoResults | _OnlyAverages):
                raise InputError(f"{_short(name)}: {error}") from None
    # Beside a tool's logs, the other files of its folder are its settings and summaries.
    has_logs = any(part.tool and is_found for part, is_found in parts)
    kept = [part for part, is_found in parts if part.tool or not (has_logs and is_found)]
    if not kept:
        name, first = max(failures.items(), key=lambda pair: not isinstance(pair[1], NoResults))
        raise first if isinstance(first, NoResults) else InputError(f"{_short(name)}: {first}")
    whole = merged(kept)
    used = {part.name for part in kept}
    unused = [part.name for part, _ in parts if part.name not in used]
    for name, failure in failures.items():
        is_expected = isinstance(failure, NoResults | _OnlyAverages)
        if is_expected or not name.endswith((".jsonl", ".eval", *(() if has_logs else (".csv",)))):
            unused.append(name)
        else:
            whole.notes.doubt(
                "skipped-files", f"{quoted(_short(name))} was skipped. {failure}", [_short(name)]
            )
    if unused:
        whole.notes.add(
            "skipped-files",
            f"Skipped, as no results on single items: {named(map(_short, unused))}.",
        )
    return whole


class _OnlyAverages(InputError):
    """The file is a known tool's, but has no results on single items."""


def _read_one(source: File | pd.DataFrame, request: Request, *, is_alone: bool) -> Part:
    if isinstance(source, pd.DataFrame):
        part = part_from_sheet(sheet_from_dataframe(source, request.cluster_name), request)
        groupings = header_groupings(source, request.cluster_name)
        return replace(part, groupings=[*groupings, *part.groupings])
    grid = cache(lambda: read_grid(source, encoding=request.encoding))
    if log := read_tool_items(source, encoding=request.encoding, grid=grid):
        return part_from_log(log, request)
    if source.content.lstrip()[:1] == b"{" and (
        table := read_tool_table(source, encoding=request.encoding, grid=grid)
    ):
        raise _OnlyAverages(
            f"This output of {table.reading.tool} has a score for each task, and none for single "
            "items. Give the tool's samples; lm-evaluation-harness writes them with --log_samples."
        )
    # A file of one model is called after it, or lies in a folder that is.
    names = [source.path.stem, source.path.parent.name]
    names = [name.replace("__", "/") for name in names]
    model = next((name for name in names if name_key(name) in request.models), "")
    return part_from_sheet(
        sheet_from_grid(grid()), request, model or ("" if is_alone else names[0])
    )


def _short(name: str) -> str:
    return name.rpartition("/")[2]
