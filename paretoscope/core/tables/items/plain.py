"""Turn a table of results that no known tool wrote into models × items, in any layout."""

from dataclasses import dataclass, replace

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
from paretoscope.core.tables.wide import unify_spellings

from .meaning import is_pass_or_fail
from .results import (
    BOOKKEEPING,
    CLUSTER,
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
from .sheet import Sheet, choose_scoring, find_scoring, find_summaries, one_filter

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
    if says(ERROR, header):
        return header not in frame.numbers or bool(
            frame.numbers[header].dropna().isin([0, 1, FAILED]).all()
        )
    return says(STATUS, header)


def _with_failures(frame: TypedFrame, value: str) -> Floats:
    """The results in the column `value`, with `FAILED` in each gap that another column explains so."""
    values = frame.numbers[value].to_numpy(np.float64, copy=True)
    for header in frame.text.columns.union(frame.numbers.columns).drop(value):
        if not _is_status(frame, header):
            continue
        if header in frame.numbers:
            is_failure = frame.numbers[header].isin([FAILED, int(says(ERROR, header))])
            lines = [line for line, column in frame.unreadable if column == header]
            words = frame.text[header].loc[lines] if lines else pd.Series(dtype=str)
        else:
            is_failure, words = pd.Series(False, frame.text.index), frame.text[header]
        is_failure[words.index] = ~words.str.fullmatch(_NO_FAILURE, case=False)
        values[np.isnan(values) & is_failure.to_numpy()] = FAILED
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


@dataclass(frozen=True, eq=False)
class Reshaped:
    """The `cells`, models × items, of a sheet in this `layout`, with those that are still empty.

    `groupings` are the columns or rows that may hold clusters, each by item and under its own name.
    `value_columns` may hold the results of a long sheet, and the first did.
    `unreadable` is as in `TypedFrame`, for the
    results alone, and `has_words_only` says that text stands where the results should.
    """

    cells: pd.DataFrame
    layout: str
    groupings: list[pd.Series]
    unreadable: dict[tuple[int, str], str]
    has_words_only: bool
    value_columns: tuple[str, ...] = ()


def reshape(sheet: Sheet, request: Request, notes: Notes) -> Reshaped:
    """Detect the layout of `sheet` and reshape it, adding the guesses to `notes`."""
    known, cluster_name = set(request.models), request.cluster_name
    frame = sheet.frame
    headers = [header for header in frame.text.columns if name_key(header) not in known]
    chosen = cluster_labels(headers, cluster_name)
    groups = list(dict.fromkeys([*chosen, *cluster_labels(headers, None)]))
    column = model_column(frame, known, groups)
    if column is None:
        return _by_columns(frame, known, groups, chosen, notes)
    if keys := item_columns(frame, column, groups):
        values = score_columns(frame, [column, *keys, *groups])
        # A cost beside the results is no rival to them, nor is anything beside a column "score".
        rivals = [header for header in values[1:] if read_hint(header).role == "benchmark"]
        is_open = bool(rivals) and name_key(values[0]) != "score"
        value = choose_scoring(values, request.scoring, "column", notes, ask=is_open)
        notes.add(
            "layout", f"Read in long form: items from {named(keys)}, results from {quoted(value)}."
        )
        shaped = _by_lines(frame, column, keys, value, chosen, notes)
        return replace(shaped, value_columns=tuple(dict.fromkeys([value, *values])))
    return _by_rows(sheet, column, known, cluster_name, notes)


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


def _words(frame: TypedFrame, used: list[str]) -> list[str]:
    return [h for h in frame.text.columns if h not in frame.numbers and h not in used]


def _by_columns(
    frame: TypedFrame, known: set[str], groups: list[str], chosen: list[str], notes: Notes
) -> Reshaped:
    """Read a sheet with one column a model. Clusters are in `groups`, and taken from `chosen`."""

    def is_model(header: str) -> bool:
        is_label = says(ITEM, header) or says(BOOKKEEPING, header) or header in groups
        return name_key(header) in known or not is_label

    models = [header for header in frame.numbers.columns if is_model(header)]
    notes.add("layout", "The headers name the models, so each row was read as an item.")
    labels = None
    rest = [header for header in frame.text.columns if header not in {*models, *groups}]
    rest.sort(key=lambda header: not says(ITEM, header))
    if rest:
        written = frame.text[rest[0]]
        within_groups = (frame.text[group] + " / " + written for group in groups)
        labels = next((names for names in (written, *within_groups) if names.is_unique), None)
        if labels is None and says(ITEM, rest[0]):
            notes.add(
                "names",
                f"Rows that repeat {quoted(rest[0])} were kept as separate items.",
                rest[:1],
            )
    if labels is None:
        items = pd.Index([f"line {line}" for line in frame.numbers.index])
    else:
        items = pd.Index(labels.astype(str).array)
    return Reshaped(
        cells=pd.DataFrame(frame.numbers[models].to_numpy(np.float64).T, pd.Index(models), items),
        layout="columns",
        groupings=[frame.text[header].astype(str).set_axis(items) for header in chosen],
        unreadable={at: cell for at, cell in frame.unreadable.items() if is_model(at[1])},
        has_words_only=not models and bool(_words(frame, [*rest[:1], *groups])),
    )


def _by_rows(
    sheet: Sheet,
    column: str,
    known: set[str],
    cluster_name: str | None,
    notes: Notes,
) -> Reshaped:
    """Read a sheet with one row a model, whose names are in `column`."""
    frame = sheet.frame
    names = _names(frame.text[column], notes)
    unknown = [name for name in names.unique().tolist() if name_key(name) not in known]
    chosen = cluster_labels(unknown, cluster_name)
    is_group = names.isin([*chosen, *cluster_labels(unknown, None)])
    words = _words(frame, [column])
    # An item that nobody has run yet holds nothing but its cluster.
    awaited = [h for h in words if is_group.any() and (frame.text[h][~is_group] == "").all()]
    words = [header for header in words if header not in awaited]
    headers = pd.Index(sheet.headers)
    is_extra = which_say(BOOKKEEPING, sheet.headers) & (headers != column)
    if any(says(SCORE, header) for header in words):  # It is a long sheet without numbers.
        is_extra |= which_say(ITEM, sheet.headers) | which_say(CLUSTER, sheet.headers)
    if skipped := headers[is_extra | headers.isin(words)].tolist():
        notes.add("roles", f"Not read as items: {named(skipped)}.", skipped)
    items = headers[~is_extra & ~headers.isin([column, *words])]
    numbers = frame.numbers.reindex(columns=items)

    def grouping(name: str) -> pd.Series:
        at = int(np.argmax(names == name))
        labels = numbers.iloc[at].map(lambda value: "" if np.isnan(value) else f"{value:.15g}")
        labels.update(frame.text.iloc[at].astype(str))
        return labels.rename(name)

    group_lines = set(frame.text.index[is_group])
    return Reshaped(
        cells=pd.DataFrame(numbers.to_numpy(np.float64)[~is_group], names[~is_group], items),
        layout="rows",
        groupings=[grouping(name) for name in chosen],
        unreadable={
            (line, header): cell
            for (line, header), cell in frame.unreadable.items()
            if header in items and line not in group_lines
        },
        has_words_only=bool(words) and items.empty,
    )


def _by_lines(
    frame: TypedFrame,
    column: str,
    keys: list[str],
    value: str,
    chosen: list[str],
    notes: Notes,
) -> Reshaped:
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

    def grouping(header: str) -> pd.Series:
        names = frame.text[header].astype(str)[is_named]
        return (
            names.mask(names == "").groupby(labels, sort=False).first().fillna("").rename_axis(None)
        )

    return Reshaped(
        cells=cells,
        layout="long",
        groupings=[grouping(header) for header in chosen],
        unreadable={at: cell for at, cell in frame.unreadable.items() if at[1] == value},
        has_words_only=any(says(SCORE, header) for header in _words(frame, [column, *keys])),
    )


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


def part_from_sheet(sheet: Sheet, request: Request, model: str = "", title: str = "") -> Part:
    """Read `sheet`, from a file called `title`. `model` is the name for results that name no model."""
    known = set(request.models)
    notes = Notes(sheet.frame.notes)
    if model and _lacks_a_model(sheet, known):
        text = sheet.frame.text.assign(model=model)
        sheet = Sheet(replace(sheet.frame, text=text), [*sheet.headers, "model"])
        notes.add(
            "names", f"A file that names no model was taken as that of {quoted(model)}.", [model]
        )
    sheet, scorings = one_filter(sheet, request.scoring, notes)
    shaped = reshape(sheet, request, notes)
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
    headers = {"rows": cells.columns.tolist(), "columns": [], "long": [*shaped.value_columns[:1]]}
    higher, reason = direction(headers[shaped.layout])
    metric = find_scoring(request.scoring, scorings) or next(iter(scorings), "")
    if (stated := direction_of(metric)) is not None:
        higher, reason = stated, f"the metric is {quoted(metric)}"
    # The corner of the table, or the file's name, may say what it holds.
    hints = [name for name in (sheet.headers[0], title) if direction_of(name) is False]
    if higher is None and hints:
        reason = f"guessed from the name {quoted(hints[0])}"
    written = (
        sheet.frame.numbers[headers["long"]]
        if shaped.value_columns
        else shaped.cells[cells.columns.unique()]
    )
    scorings = [*scorings, *shaped.value_columns] if shaped.value_columns[1:] else scorings
    return Part(
        cells,
        higher,
        reason,
        shaped.layout,
        notes,
        listed_items,
        shaped.groupings,
        scorings,
        guess=not hints,
        is_just_score=[name_key(header) for header in headers[shaped.layout]] == ["score"],
        is_pass_or_fail=is_pass_or_fail(written.to_numpy(np.float64)),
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
        means = cells.mask(cells == FAILED).groupby(level=0).mean()
        cells = means.fillna(cells.groupby(level=0).max())
    return cells
