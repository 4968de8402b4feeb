"""Turn each layout of item results into models × items, in the file's order."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import lines_named, named, quoted
from paretoscope.core.tables.layout import TypedFrame

from .detection import item_columns, model_column, score_column
from .results import name_key
from .sheet import Sheet
from .vocabulary import BOOKKEEPING, CLUSTER, ITEM, SCORE, cluster_labels, says, which_say

_MAX_PAIRS = 10_000_000


@dataclass(frozen=True, eq=False)
class Reshaped:
    """The `cells`, models × items, of a sheet in this `layout`, with those that are still empty.

    `groupings` are the columns or rows that may hold clusters, each by item and under its own name.
    `value_column` held the results of a long sheet. `unreadable` is as in `TypedFrame`, for the
    results alone, and `has_words_only` says that text stands where the results should.
    """

    cells: pd.DataFrame
    layout: str
    groupings: list[pd.Series]
    unreadable: dict[tuple[int, str], str]
    has_words_only: bool
    value_column: str = ""


def reshape(sheet: Sheet, known: set[str], cluster_name: str | None, notes: Notes) -> Reshaped:
    """Detect the layout of `sheet` and reshape it, adding the guesses to `notes`.

    `known` has the keys of names that are models. `cluster_name` is the column or row of clusters,
    if the user named one.
    """
    frame = sheet.frame
    headers = [header for header in frame.text.columns if name_key(header) not in known]
    chosen = cluster_labels(headers, cluster_name)
    groups = list(dict.fromkeys([*chosen, *cluster_labels(headers, None)]))
    column = model_column(frame, known, groups)
    if column is None:
        return _by_columns(frame, known, groups, chosen, notes)
    if keys := item_columns(frame, column, groups):
        value = score_column(frame, [column, *keys, *groups], notes)
        notes.add(
            "layout", f"Read in long form: items from {named(keys)}, results from {quoted(value)}."
        )
        return _by_lines(frame, column, keys, value, chosen, notes)
    return _by_rows(sheet, column, known, cluster_name, notes)


def check_pairs(n_models: int, n_items: int) -> None:
    """Refuse too many pairs of a model and an item."""
    if n_models * n_items > _MAX_PAIRS:
        raise InputError(
            f"The results have {n_models:,} models and {n_items:,} items, over {_MAX_PAIRS:,} "
            "pairs. Keep fewer, and check that an item has the same name for every model."
        )


def _names(frame: TypedFrame, column: str, notes: Notes) -> pd.Index:
    labels = frame.text[column]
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
    names = _names(frame, column, notes)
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
    rows, names = pd.factorize(_names(frame, column, notes)[is_named])
    labels = labels[is_named]
    places, items = pd.factorize(labels)
    check_pairs(len(names), len(items))
    size = len(names) * len(items)
    values = frame.numbers[value].to_numpy()[is_named]
    given = ~np.isnan(values)
    flat = (rows * len(items) + places)[given]
    counts = np.bincount(flat, minlength=size)
    if (repeats := counts[flat] > 1).any():
        lines = lines_named(labels.index[given][repeats])
        notes.doubt("runs", f"Repeated results of a model on an item were averaged: {lines}.")
    means = np.bincount(flat, values[given], size) / np.where(counts, counts, np.nan)

    def grouping(header: str) -> pd.Series:
        cells = frame.text[header].astype(str)[is_named]
        return cells.mask(cells == "").groupby(places).first().fillna("").set_axis(items)

    return Reshaped(
        cells=pd.DataFrame(means.reshape(len(names), len(items)), index=names, columns=items),
        layout="long",
        groupings=[grouping(header) for header in chosen],
        unreadable={at: cell for at, cell in frame.unreadable.items() if at[1] == value},
        has_words_only=any(says(SCORE, header) for header in _words(frame, [column, *keys])),
        value_column=value,
    )


def _recur_across(items: pd.Series, clusters: pd.Series) -> bool:
    """Whether an item's name stands in several clusters, as when each passage has a question 1."""
    pairs = pd.DataFrame({"item": items, "cluster": clusters})[(clusters != "") & (items != "")]
    return not pairs.drop_duplicates()["item"].is_unique
