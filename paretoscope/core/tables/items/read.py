"""Read files or DataFrames of models' results on single items, and merge them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.arguments import as_list
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables.files import File, load_files
from paretoscope.core.tables.matching import name_key
from paretoscope.core.tables.tools.file import ToolFile
from paretoscope.core.tables.tools.harnesses import read_lm_eval, with_run
from paretoscope.core.tables.tools.read import read_tool, read_tool_items
from paretoscope.core.tables.tools.report import direction_of
from paretoscope.core.tables.tools.runs import FAILED, ItemLog, Run

from .meaning import (
    FAILURES,
    RESCALE,
    directed,
    direction_question,
    failures_note,
    is_pass_or_fail,
    on_one_scale,
    with_failures,
)
from .merge import CONFLICTS, merged
from .plain import mean_cells, part_from_sheet
from .results import (
    VERDICT,
    Clusters,
    ItemResults,
    ItemSource,
    NoResults,
    Part,
    Request,
    says,
    with_clusters,
)
from .sheet import choose_scoring, find_scoring, sheet_from_dataframe, sheet_from_grid

_MAX_RESULT = 1e100


def read_items(
    source: ItemSource,
    *,
    models: Iterable[str] = (),
    encoding: str | None = None,
    clusters: Clusters | None = None,
    scoring: str | None = None,
    conflicts: str | None = None,
    failures: str | None = None,
    rescale: str | None = None,
    higher_is_better: bool | None = None,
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
        Which filter, metric, scorer or column to use where each item has several, such as "flexible-extract".
        By default it is the main one. The result's `scorings` lists them.
    conflicts
        What counts where files give one evaluation different scores: the "later" file, the "earlier"
        one or their "mean". "apart" says that they are different items of the same name. Without
        it, that is a question.
    failures
        How an attempt counts that ended in an error: as the "worst" result, or as one of the "gaps"
        that are still to be run. Without it, that is a question, and the worst result is taken.
    rescale
        Where some models are scored out of 100 or 10 and others out of 1: "yes" puts them on one
        scale, and "no" takes them as written. Without it, that is a question.
    higher_is_better
        Which way is better. Without it, that is a question unless the file says so, or its results
        are pass or fail.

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
    for name, value, values in (
        ("conflicts", conflicts, CONFLICTS),
        ("failures", failures, FAILURES),
        ("rescale", rescale, RESCALE),
    ):
        if value is not None and not (isinstance(value, str) and value in values):
            raise InputError(f"{name} must be one of {', '.join(values)}, not {value!r}.")
    if not isinstance(higher_is_better, int | np.bool_ | None):
        raise InputError(f"higher_is_better must be True or False, not {higher_is_better!r}.")
    higher = None if higher_is_better is None else bool(higher_is_better)
    if isinstance(source, ItemResults):
        if clusters is not None:
            own = [] if source.clusters is None else [source.clusters]
            source = with_clusters(source, clusters, own, [source.file_order or source.items])
        return directed(source, higher)

    known = {name_key(str(name)): str(name) for name in as_list(models, "models")}
    request = Request(known, encoding, clusters if isinstance(clusters, str) else None, scoring)
    part = _read_all(_inputs(source), request, conflicts)
    if scoring is not None and find_scoring(scoring, part.scorings) is None:
        remedy = (
            f"choose from {named(part.scorings, limit=12)}" if part.scorings else "leave it out"
        )
        raise InputError(f"The results have no scoring {quoted(str(scoring))}; {remedy}.")
    results = directed(_results(part, failures, rescale, higher), higher)
    return with_clusters(results, clusters, part.groupings, [part.listed_items, results.file_order])


def _results(
    part: Part, failures: str | None, rescale: str | None, higher: bool | None
) -> ItemResults:
    cells, notes = part.cells, part.notes
    if counts := {str(name): n for name, n in (cells == FAILED).sum(axis=1).items() if n}:
        notes.append(failures_note(counts, failures))
        if failures == "gaps":
            cells = cells.mask(cells == FAILED).dropna(how="all").dropna(axis=1, how="all")
    if cells.empty:
        raise NoResults
    file_order = cells.columns.tolist()
    cells = cells.sort_index().sort_index(axis=1)
    names, scores = cells.index.tolist(), cells.to_numpy(np.float64, copy=True)
    failed = scores == FAILED
    scores[failed] = np.nan
    if (np.abs(scores) > _MAX_RESULT).any():
        raise InputError(
            f"A result is beyond {_MAX_RESULT:g}, too large to compare. Empty that cell."
        )
    taken = part.guess if part.higher is None else part.higher
    scores = on_one_scale(scores, names, taken if higher is None else higher, rescale, notes)
    scores.flags.writeable = False
    reason = part.reason
    # Under a header of her own, such as "halluc", a 1 may well be the bad result.
    is_named = bool(part.header) and not says(VERDICT, part.header)
    is_binary = not is_named and (part.is_pass_or_fail or is_pass_or_fail(scores))
    if part.higher is None and taken and is_binary:
        reason = "a guess: the results are pass or fail"
    elif part.higher is None:
        why = "but the file does not say so" if taken else "with no more to go by than a name"
        notes.insert(0, direction_question(taken, why))
        reason = "a guess: the file does not say" if taken else reason
    # People write an error rate under "score" too.
    is_open = part.higher is None or name_key(part.header) == "score"
    results = ItemResults(
        names=tuple(names),
        items=tuple(cells.columns.tolist()),
        scores=scores,
        higher_is_better=taken,
        reason=reason,
        is_direction_assumed=taken and is_open and not is_binary,
        header=part.header,
        layout=part.layout,
        note_records=notes,
        file_order=tuple(file_order),
        scorings=tuple(part.scorings) if len(part.scorings) > 1 else (),
        files=part.files or (part.counts(),),
        failed=failed if failed.any() else None,
    )
    return with_failures(results)


def _inputs(source: Any) -> list[File | pd.DataFrame]:
    sources = source if isinstance(source, list | tuple) else [source]
    if not any(isinstance(one, pd.DataFrame) for one in sources):
        return [*load_files(sources)]
    inputs = ([one] if isinstance(one, pd.DataFrame) else _inputs(one) for one in sources)
    return list(chain.from_iterable(inputs))


def _read_all(inputs: list[File | pd.DataFrame], request: Request, conflicts: str | None) -> Part:
    """Read and merge the `inputs`. A folder may hold other files too, which are skipped."""
    if len(inputs) == 1:
        return _read_one(inputs[0], request, None)
    # The harness's results and samples have the time of their run in their names.
    jsons = (one for one in inputs if isinstance(one, File) and one.path.suffix == ".json")
    files = (ToolFile(one, request.encoding) for one in jsons)
    runs = {(file.path.parent, file.stamp): read_lm_eval(file) for file in files if file.stamp > 0}
    paths = [(isinstance(x, File) and x.name) or f"table {at}" for at, x in enumerate(inputs, 1)]
    names = [path.rpartition("/")[2] for path in paths]
    found = {at for at, one in enumerate(inputs) if isinstance(one, File) and one.is_found}
    parts: dict[int, Part] = {}
    errors: dict[int, InputError] = {}
    for at, one in enumerate(inputs):
        try:
            parts[at] = replace(_read_one(one, request, runs), name=paths[at], place=at)
        except InputError as error:
            errors[at] = error
            if at not in found and not isinstance(error, NoResults | _OnlyAverages):
                raise InputError(f"{names[at]}: {error}") from None
    if not parts:
        at, first = min(errors.items(), key=lambda pair: isinstance(pair[1], NoResults))
        raise first if isinstance(first, NoResults) else InputError(f"{names[at]}: {first}")
    # Beside a tool's logs, the other files of its folder are its settings and summaries.
    if has_logs := any(part.tool for at, part in parts.items() if at in found):
        parts = {at: part for at, part in parts.items() if part.tool or at not in found}
    whole, unused = merged(list(parts.values()), conflicts), []
    suffixes = (".jsonl", ".eval") if has_logs else (".jsonl", ".eval", ".csv")
    for at, name in enumerate(names):
        is_broken = not isinstance(errors.get(at), NoResults | _OnlyAverages | None)
        if is_broken and name.endswith(suffixes):
            whole.notes.doubt("skipped-files", f"{quoted(name)} was skipped. {errors[at]}", [name])
        elif at not in parts:
            unused.append(name)
    if unused:
        said = f"Skipped, as no results on single items: {named(unused)}."
        whole.notes.add("skipped-files", said)
    return whole


class _OnlyAverages(InputError):
    """The file is a known tool's, but has no results on single items."""


def _read_one(
    source: File | pd.DataFrame, request: Request, runs: Mapping[Any, Run | None] | None
) -> Part:
    """`runs` are those among the other files, by folder and time, or None if this file is alone."""
    if isinstance(source, pd.DataFrame):
        return part_from_sheet(sheet_from_dataframe(source, request.cluster_name), request)
    file = ToolFile(source, request.encoding)
    if log := read_tool_items(file):
        run = (runs or {}).get((file.path.parent, file.stamp))
        return part_from_log(with_run(log, run) if run else log, request)
    if file.is_json and (found := read_tool(file)):
        tool = found.tool if isinstance(found, Run) else found.reading.tool
        raise _OnlyAverages(
            f"This output of {tool} has a score for each task, and none for single "
            "items. Give the tool's samples; lm-evaluation-harness writes them with --log_samples."
        )
    # A file of one model is called after it, or lies in a folder that is.
    names = [source.path.stem, source.path.parent.name]
    names = [name.replace("__", "/") for name in names]
    model = next((name for name in names if name_key(name) in request.models), "")
    model = model or ("" if runs is None else names[0])
    return part_from_sheet(sheet_from_grid(file.grid), request, model, names[0])


# Turn a known tool's results on single items into models × items.


def part_from_log(log: ItemLog, request: Request) -> Part:
    """Take one scoring of `log`, and average a model's repeats of an item, such as its epochs."""
    if not log.results:
        raise InputError(
            f"This output of {log.tool} has no scores for single items. Run it again with its "
            "samples logged, on a task that scores each of them."
        )
    notes = Notes([Note("tool", f"Read as the output of {log.tool}."), *log.notes])
    has_filters = len({filter_name for _, filter_name in log.results}) > 1
    scorings = {", ".join(pair) if has_filters else pair[0]: pair for pair in log.results}
    # A further metric is no surprise, while the filters of a task can rank models differently.
    noun = "metric and filter" if has_filters else "metric"
    chosen = scorings[choose_scoring(list(scorings), request.scoring, noun, notes, ask=has_filters)]
    frame = pd.DataFrame(log.results[chosen], columns=["model", "item", "value"])
    cells, is_repeat = mean_cells(frame["model"], frame["item"], frame["value"].to_numpy())
    models, items = cells.index.tolist(), cells.columns.tolist()
    if is_repeat.any():
        notes.add("runs", "A model's repeats of an item, such as epochs, were averaged.")
    names = [_known_name(model, request.models) for model in models]
    if len(set(names)) == len(names):
        cells = cells.set_axis(names)
        notes += [
            Note("spellings", f"{quoted(model)} was taken to be {quoted(name)}.", (model, name))
            for model, name in zip(models, names, strict=True)
            if name_key(model) != name_key(name)
        ]
    higher, reason = log.higher.get(chosen[0]), f"by the output of {log.tool}"
    if higher is None:
        higher, reason = direction_of(chosen[0]), f"the metric is {quoted(chosen[0])}"
    part = Part(cells, "long", notes, items, [], higher, reason, list(scorings), tool=log.tool)
    return replace(part, is_pass_or_fail=is_pass_or_fail(frame["value"].to_numpy()))


def _known_name(model: str, known: Mapping[str, str]) -> str:
    """The known name that `model` is without its provider, as in "hf/acme/otter"; or else `model`."""
    starts = [0, *(found.end() for found in re.finditer("[/:]", model))]
    keys = (name_key(model[start:]) for start in starts)
    return next((known[key] for key in keys if key in known), model)
