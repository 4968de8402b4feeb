"""Turn a table of results that no known tool wrote into models × items, in any layout."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import lines_named, named, quoted
from paretoscope.core.tables.frame import TypedFrame
from paretoscope.core.tables.labels import guess_name_column, name_candidates
from paretoscope.core.tables.matching import name_key
from paretoscope.core.tables.tools.report import direction_of
from paretoscope.core.tables.tools.runs import FAILED
from paretoscope.core.tables.vocabulary import Naming, naming_strength, read_hint
from paretoscope.core.tables.wide import unify_spellings, with_rows

from .meaning import is_pass_or_fail
from .results import (
    BOOKKEEPING,
    ERROR,
    FAULT,
    HOW_TO_GIVE_RESULTS,
    ITEM,
    RESULT,
    SCORE,
    STATUS,
    SUMMARY,
    NoResults,
    Part,
    Request,
    cluster_labels,
    says,
    which_say,
)
from .sheet import choose_scoring, find_scoring, find_summaries, one_filter

# Decide which columns of item results hold the models, the items and the results.

_SAMPLE_HEADERS = 25
_MAX_LONG_VALUES = 3
_NO_FAILURE = (
    r"\W*|n/?a|nan|none|null|pending|queued|running|waiting|scheduled|planned|new|open|to.?do|tbd"
    r"|not.(yet.)?(run|started)|in.progress|skipped|cancell?ed|done|finished|completed?|succeeded"
)


def model_column(frame: TypedFrame, known: set[str], groups: list[str]) -> str | None:
    """The column of `frame` that names the models, or None if the headers do.

    `known` has the keys of names that are models, and `groups` the headers of clusters.
    """
    candidates = [header for header in name_candidates(frame) if header not in groups]
    hits = {
        header: len(known.intersection(map(name_key, frame.text[header].unique().tolist())))
        for header in dict.fromkeys([*candidates, frame.text.columns[0]])
    }
    most = max(hits.values())
    if known and len(known.intersection(map(name_key, frame.numbers.columns.tolist()))) > most:
        return None
    if most:
        return max(hits, key=lambda header: (hits[header], naming_strength(header)))
    column = guess_name_column(frame, candidates)
    if column is None and not groups and not any(says(ITEM, h) for h in frame.text.columns):
        raise InputError(
            "No column or header of the results names a model of the table. Add a column “model”."
        )
    return None if column is None or says(ITEM, column) else column


def item_columns(frame: TypedFrame, column: str, groups: list[str]) -> list[str]:
    """The columns that name the item in a long `frame`; none if it is wide.

    `column` names the models, and `groups` are the headers of clusters.
    """
    others = [header for header in frame.text.columns if header != column]
    keys = [header for header in others if says(ITEM, header) and header not in groups]
    taken = {column, *keys, *groups}
    values = [header for header in frame.numbers.columns.tolist() if header not in taken]
    if not values:
        return []
    values = [header for header in values if header != "column 1"] or values
    if frame.text[column].is_unique:
        is_one_result = len(values) == 1 or (bool(keys) and any(says(SCORE, h) for h in values[:9]))
        return keys if is_one_result else []
    # A number that is new on every line counts the lines: it cannot pair the models' results.
    keys = [header for header in keys if not frame.text[header].is_unique] or keys
    if keys or len(values) > _MAX_LONG_VALUES:
        return keys
    # No header announces items, so take the column that forms most pairs with the models.
    n_models = frame.text[column].nunique()
    texts = [header for header in others if header not in frame.numbers or header in groups]
    if len(values) == 2 and says(SCORE, values[1]) and not set(texts) - set(groups):
        texts += [header for header in values[:1] if header in frame.text]
    pairs = {header: len(frame.text[[column, header]].drop_duplicates()) for header in texts}
    return [max(pairs, key=pairs.__getitem__)] if max(pairs.values(), default=0) > n_models else []


def score_columns(frame: TypedFrame, taken: list[str]) -> list[str]:
    """The columns of a long `frame` that may hold its results, the likeliest first."""
    filled = frame.numbers.notna().any()

    def preference(header: str) -> tuple[bool, ...]:
        hint = read_hint(header)
        is_result = not (
            says(BOOKKEEPING, header) or says(ITEM, header) or _is_status(frame, header)
        )
        is_called_score, is_score = says(SCORE, header), hint.role == "benchmark"
        is_named = is_called_score or (is_score and hint.higher is not None)
        has_values = bool(filled[header])
        return is_result, is_named and has_values, is_called_score, is_score, is_named, has_values

    headers = [header for header in frame.numbers.columns if header not in taken]
    best, *others = sorted(headers, key=preference, reverse=True)
    return [best, *(header for header in others if filled[header] and preference(header)[0])]


def _is_status(frame: TypedFrame, header: str) -> bool:
    """Whether a column says how an attempt ended. One called "error" may hold a number instead."""
    if says(ERROR, header) and header in frame.numbers:
        return is_pass_or_fail(frame.numbers[header].to_numpy())
    return says(ERROR, header) or says(STATUS, header)


def _with_failures(frame: TypedFrame, value: str) -> Floats:
    """The results in the column `value`, with `FAILED` in each gap that another column explains so."""
    values = frame.numbers[value].to_numpy(np.float64, copy=True)
    for header in frame.text.columns:
        if header != value and _is_status(frame, header):
            # Words such as "ok" and "false" have become digits.
            fine = rf"{_NO_FAILURE}|{0 if says(ERROR, header) else 1}(\.0)?"
            is_fine = frame.text[header].str.fullmatch(fine, case=False).to_numpy(bool)
            values[np.isnan(values) & ~is_fine] = FAILED
    return values


def direction(headers: list[str]) -> tuple[bool | None, str]:
    """The way that most `headers` point, if any: among many items, one may well be called "loss"."""
    sample = headers[:: len(headers) // _SAMPLE_HEADERS + 1]
    ways = [False if says(FAULT, header) else direction_of(header) for header in sample]
    for way in (False, True):
        if 2 * ways.count(way) > len(ways):
            return way, f"guessed from the header {quoted(sample[ways.index(way)])}"
    return None, ""


# Turn each layout of item results into models × items, in the file's order.

_MAX_PAIRS = 10_000_000
_NO_ITEMS = f"Nothing here is a result on a single item. {HOW_TO_GIVE_RESULTS}"


def _reshaped(frame: TypedFrame, request: Request, notes: Notes) -> Part:
    """Detect the layout of `frame` and reshape it, with its empty cells. Guesses go to `notes`."""
    known = set(request.models)
    headers = [header for header in frame.text.columns if name_key(header) not in known]
    chosen = cluster_labels(headers, request.cluster_name)
    groups = list(dict.fromkeys([*chosen, *cluster_labels(headers, None)]))
    column = model_column(frame, known, groups)
    if column is None:
        return _by_columns(frame, known, groups, chosen, notes)
    # Words under "score" leave a long table without results, whatever numbers its labels have.
    if any(says(SCORE, header) for header in _words(frame)):
        filled = [h for h in frame.numbers.columns if frame.numbers[h].count() or says(RESULT, h)]
        if all(says(ITEM, h) or says(BOOKKEEPING, h) or h in (column, *groups) for h in filled):
            raise InputError(_NO_ITEMS)
    keys = item_columns(frame, column, groups)
    if not keys:
        return _by_rows(frame, column, request, notes)
    values = score_columns(frame, [column, *keys, *groups])
    # A cost beside the results is no rival to them, nor is anything beside a column "score".
    rivals = [header for header in values[1:] if read_hint(header).role == "benchmark"]
    is_open = bool(rivals) and name_key(values[0]) != "score"
    value = choose_scoring(values, request.scoring, "column", notes, ask=is_open)
    said = f"Read in long form: items from {named(keys)}, results from {quoted(value)}."
    notes.add("layout", said)
    part = _by_lines(frame, column, keys, value, chosen, notes)
    return replace(part, scorings=list(dict.fromkeys([value, *values])) if values[1:] else [])


def check_pairs(n_models: int, n_items: int) -> None:
    """Refuse too many pairs of a model and an item."""
    if n_models * n_items > _MAX_PAIRS:
        raise InputError(
            f"The results have {n_models:,} models and {n_items:,} items, over {_MAX_PAIRS:,} "
            "pairs. Keep fewer, and check that an item has the same name for every model."
        )


def _names(labels: pd.Series, notes: Notes) -> pd.Index:
    if blank := labels.index[labels == ""].tolist():
        notes.doubt("skipped-rows", f"Skipped for naming no model: {lines_named(blank)}.")
    return pd.Index(labels.astype(str).array)


def _words(frame: TypedFrame) -> list[str]:
    return [header for header in frame.text.columns if header not in frame.numbers]


def _note_unreadable(frame: TypedFrame, headers: Collection[str], notes: Notes) -> None:
    if cells := {at: cell for at, cell in frame.unreadable.items() if at[1] in headers}:
        found = (
            f"{named(dict.fromkeys(cells.values()))} ({lines_named(sorted(dict(cells.keys())))})"
        )
        said = f"Cells that are not results count as gaps: {found}."
        notes.doubt("unreadable", f"{said} Write a score there if the model failed.")


def _by_columns(
    frame: TypedFrame, known: set[str], groups: list[str], chosen: list[str], notes: Notes
) -> Part:
    """Read a sheet with one column a model. Clusters are in `groups`, and taken from `chosen`."""

    def is_model(header: str) -> bool:
        is_label = says(ITEM, header) or says(BOOKKEEPING, header) or header in groups
        return name_key(header) in known or not is_label

    models = pd.Index([header for header in frame.numbers.columns if is_model(header)])
    notes.add("layout", "The headers name the models, so each row was read as an item.")
    _note_unreadable(frame, models, notes)
    items = pd.Index([f"line {line}" for line in frame.numbers.index])
    if rest := [header for header in frame.text.columns if header not in {*models, *groups}]:
        key = max(rest, key=lambda header: says(ITEM, header))
        written = frame.text[key]
        within_groups = (frame.text[group] + " / " + written for group in groups)
        labels = next((names for names in (written, *within_groups) if names.is_unique), None)
        if labels is not None:
            items = pd.Index(labels.astype(str).array)
        elif says(ITEM, key):
            said = f"Rows that repeat {quoted(key)} were kept as separate items."
            notes.add("names", said, [key])
    cells = pd.DataFrame(frame.numbers[models].to_numpy(np.float64).T, models, items)
    groupings = [frame.text[header].astype(str).set_axis(items) for header in chosen]
    return Part(cells, "columns", notes, groupings=groupings)


def _by_rows(frame: TypedFrame, column: str, request: Request, notes: Notes) -> Part:
    """Read a sheet with one row a model, whose names are in `column`."""
    names = _names(frame.text[column], notes)
    unknown = [name for name in names.unique().tolist() if name_key(name) not in request.models]
    chosen = cluster_labels(unknown, request.cluster_name)
    is_model = ~names.isin([*chosen, *cluster_labels(unknown, None)])
    body, words = with_rows(frame, is_model), [h for h in _words(frame) if h != column]
    # An item that nobody has run yet holds nothing but its cluster.
    awaited = [header for header in words if (body.text[header] == "").all()]
    headers = frame.numbers.columns.drop(column, errors="ignore").append(pd.Index(awaited))
    is_extra = which_say(BOOKKEEPING, headers.tolist())
    if skipped := [*headers[is_extra], *(header for header in words if header not in awaited)]:
        notes.add("roles", f"Not read as items: {named(skipped)}.", skipped)
    items = headers[~is_extra]
    numbers = frame.numbers.reindex(columns=items)
    _note_unreadable(body, items, notes)

    def grouping(name: str) -> pd.Series:
        at = int(np.argmax(names == name))
        labels = numbers.iloc[at].map(lambda value: "" if np.isnan(value) else f"{value:.15g}")
        labels.update(frame.text.iloc[at].astype(str))
        return labels.rename(name)

    cells = pd.DataFrame(numbers.to_numpy(np.float64)[is_model], names[is_model], items)
    return Part(cells, "rows", notes, groupings=[grouping(name) for name in chosen])


def _by_lines(
    frame: TypedFrame,
    column: str,
    keys: list[str],
    value: str,
    chosen: list[str],
    notes: Notes,
) -> Part:
    """Read a long sheet. `column` names the models, `keys` the items and `chosen` their clusters."""
    labels = frame.text[keys[0]].astype(str)
    for key in keys[1:]:
        labels = labels + " / " + frame.text[key].astype(str)
    if blank := labels.index[labels == ""].tolist():
        notes.doubt("skipped-rows", f"Skipped for naming no item: {lines_named(blank)}.")
    is_named = (labels != "").to_numpy()
    groups = [frame.text[header].astype(str) for header in chosen if header not in keys]
    if groups and _recur_across(labels, groups[0]):
        labels = groups[0] + " / " + labels
        notes.doubt(
            "names",
            f"The same item's name stands under several values of {quoted(str(groups[0].name))}, "
            "so each pair was read as an item of its own. If not, give each item one value there.",
        )
    labels, values = labels[is_named], _with_failures(frame, value)[is_named]
    models = _names(unify_spellings(frame, frame.text[column], notes), notes)
    cells, is_repeat = mean_cells(models[is_named], labels, values)
    if is_repeat.any():
        lines = lines_named(labels.index[is_repeat])
        notes.doubt("runs", f"Repeated results of a model on an item were averaged: {lines}.")

    _note_unreadable(frame, [value], notes)
    clusters = frame.text[chosen].astype(str)[is_named]
    by_item = clusters.mask(clusters == "").groupby(labels.rename(None), sort=False).first()
    part = Part(cells, "long", notes, groupings=[by_item[h].fillna("") for h in chosen])
    return replace(part, header=value, is_pass_or_fail=is_pass_or_fail(values))


def mean_cells(
    models: pd.Series | pd.Index, items: pd.Series, values: Floats
) -> tuple[pd.DataFrame, Mask]:
    """Each model's mean result on each item, and which of the `values` were one of several.

    A failed attempt counts only where no other one has a result.
    """
    (rows, names), (places, labels) = pd.factorize(models), pd.factorize(items)
    check_pairs(len(names), len(labels))
    size, flat = len(names) * len(labels), rows * len(labels) + places
    given = ~np.isnan(values) & (values != FAILED)
    counts = np.bincount(flat[given], minlength=size)
    means = np.bincount(flat[given], values[given], size) / np.where(counts, counts, np.nan)
    means[flat[(values == FAILED) & (counts[flat] == 0)]] = FAILED
    cells = pd.DataFrame(means.reshape(len(names), len(labels)), index=names, columns=labels)
    return cells, given & (counts[flat] > 1)


def _recur_across(items: pd.Series, clusters: pd.Series) -> bool:
    """Whether an item's name stands in several clusters, as when each passage has a question 1."""
    pairs = pd.DataFrame({"item": items, "cluster": clusters})[(clusters != "") & (items != "")]
    return not pairs.drop_duplicates()["item"].is_unique


# Read one table of results that no known tool wrote.

_MAX_ONE_MODEL_COLUMNS = 30


def part_from_sheet(frame: TypedFrame, request: Request, model: str = "", title: str = "") -> Part:
    """Read `frame`, from a file called `title`. `model` is the name for results that name no model."""
    known, notes, corner = set(request.models), Notes(frame.notes), frame.text.columns[0]
    if model and _lacks_a_model(frame, known):
        frame = replace(frame, text=frame.text.assign(model=model))
        said = f"A file that names no model was taken as that of {quoted(model)}."
        notes.add("names", said, [model])
    frame, filters = one_filter(frame, request.scoring, notes)
    part = _reshaped(frame, request, notes)
    check_pairs(*part.cells.shape)
    written = _models_only(part.cells, known, notes)
    written = written.loc[:, ~find_summaries(written, notes)]
    cells = _with_results(written, notes)
    # Headers that name models say nothing about the direction.
    higher, reason = direction(cells.columns.tolist() if part.layout == "rows" else [part.header])
    metric = find_scoring(request.scoring, filters) or next(iter(filters), "")
    if (stated := direction_of(metric)) is not None:
        higher, reason = stated, f"the metric is {quoted(metric)}"
    # The corner of the table, or the file's name, may say what it holds.
    hints = [name for name in (corner, title) if direction_of(name) is False]
    if higher is None and hints:
        reason = f"guessed from the name {quoted(hints[0])}"
    return replace(
        part,
        cells=cells,
        higher=higher,
        reason=reason,
        listed_items=written.columns.tolist(),
        scorings=[*filters, *part.scorings],
        guess=not hints,
        is_pass_or_fail=part.is_pass_or_fail or is_pass_or_fail(written.to_numpy()),
    )


def _lacks_a_model(frame: TypedFrame, known: set[str]) -> bool:
    """Whether the sheet has a column of items and one of results, but nothing for a model."""
    headers, text = frame.text.columns, frame.text.iloc[:200]
    if len(headers) > _MAX_ONE_MODEL_COLUMNS or not any(says(ITEM, h) for h in headers):
        return False
    keys = map(name_key, [*headers, *(cell for header in text for cell in text[header].unique())])
    if any(naming_strength(h) >= Naming.LIKELY for h in headers) or known.intersection(keys):
        return False
    return any(says(RESULT, h) or direction_of(h) is not None for h in frame.numbers.columns)


def _models_only(cells: pd.DataFrame, known: set[str], notes: Notes) -> pd.DataFrame:
    """Drop the rows that have no name, or that of a summary or a cost."""
    names = [name for name in cells.index.unique().tolist() if name_key(name) not in known]
    totals = [names[at] for at in np.flatnonzero(which_say(SUMMARY, names))]
    if totals:
        said = f"Skipped as a summary or a cost, not a model: {named(totals)}."
        notes.add("summary-rows", said, totals)
    return cells[~cells.index.isin(["", *totals])]


def _with_results(cells: pd.DataFrame, notes: Notes) -> pd.DataFrame:
    """One row a model, without the models and the items that have no result yet."""
    given = ~np.isnan(cells.to_numpy())
    if not given.any():
        is_template = not cells.empty and all(note.kind != "unreadable" for note in notes)
        raise NoResults if is_template else InputError(_NO_ITEMS)
    rows = given.any(axis=1)
    if waiting := cells.index[~cells.index.isin(cells.index[rows])].unique().tolist():
        notes.add("no-results", f"There are no results yet for {named(waiting)}.", waiting)
    cells = cells.loc[rows, given.any(axis=0)]
    if repeated := cells.index[cells.index.duplicated()].unique().tolist():
        said = f"Repeated rows of a model were averaged, item by item: {named(repeated)}."
        notes.doubt("runs", said, repeated)
        means = cells.mask(cells == FAILED).groupby(level=0).mean()
        cells = means.fillna(cells.groupby(level=0).max())
    return cells
