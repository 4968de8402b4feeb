"""Group items that are not independent, such as several questions on one passage."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import count, named, quoted
from paretoscope.core.tables.formats import cells_as_text, column_headers

from .results import Clusters, ItemResults, name_key
from .vocabulary import cluster_labels


def header_groupings(table: pd.DataFrame, cluster_name: str | None) -> list[pd.Series]:
    """The levels of the columns of `table` that hold clusters, each by its columns' headers."""
    if table.columns.nlevels == 1:
        return []
    levels = [str(name) for name in table.columns.names]
    headers = pd.Index([" ".join(header.split()) for header in column_headers(table)])
    return [
        _as_text(table.columns.get_level_values(levels.index(name)))
        .set_axis(headers)[~headers.duplicated()]
        .rename(name)
        for name in cluster_labels(levels, cluster_name)
    ]


def with_clusters(
    results: ItemResults,
    clusters: Clusters | None,
    groupings: Sequence[pd.Series],
    listings: Sequence[Sequence[str]],
) -> ItemResults:
    """Give `results` the user's `clusters`, or else the first of `groupings` that groups its items.

    `groupings` are the file's own columns or rows of clusters. `listings` are the lists of items to
    which a sequence of clusters may belong: with those that have no result yet, and without.
    """
    if clusters is None:
        found = next(filter(_groups_items, groupings), None)
    elif isinstance(clusters, str):
        found = next((g for g in groupings if name_key(str(g.name)) == name_key(clusters)), None)
        if found is None:
            raise InputError(
                f"The results have no column or row of clusters called {quoted(clusters)}. Check "
                "the name, or give a mapping from each item to its cluster."
            )
    else:
        found = _given(clusters, results.items, listings)
    if found is None:
        return results
    labels = _lone_items_named(found.reindex(list(results.items)).fillna(""))
    source = "as given" if found.name is None else f"by {quoted(str(found.name))}"
    notes = Notes(note for note in results.note_records if note.kind != "clusters")
    notes.add(
        "clusters", f"The items were grouped into {count(labels.nunique(), 'cluster')}, {source}."
    )
    return replace(results, clusters=labels, note_records=notes)


def _groups_items(labels: pd.Series) -> bool:
    """Whether some items share a cluster. One value throughout is a setting, unless called a cluster."""
    is_setting = labels.nunique() == 1 and "cluster" not in name_key(str(labels.name))
    return not labels[labels != ""].is_unique and not is_setting


def _given(
    clusters: Clusters, items: Sequence[str], listings: Sequence[Sequence[str]]
) -> pd.Series:
    """The user's mapping or sequence, as text by item."""
    if isinstance(clusters, Mapping):
        return _by_name(pd.Series(list(clusters.values()), list(clusters), dtype=object), items)
    if isinstance(clusters, pd.Series) and (
        not pd.api.types.is_integer_dtype(clusters.index.dtype)
        or set(items) <= set(clusters.index.astype(str))
    ):
        return _by_name(clusters, items)
    is_array = isinstance(clusters, pd.Series | pd.Index | np.ndarray | pd.Categorical)
    is_list = isinstance(clusters, Sequence) and not isinstance(clusters, bytes)
    if not (is_list or (is_array and np.ndim(clusters) == 1)):
        raise InputError(
            "Give the clusters as a column's name, a mapping from item to cluster, or a list with "
            "one cluster for each item."
        )
    for listing in listings:
        if len(listing) == len(clusters):
            return _as_text(pd.Series(list(clusters), dtype=object)).set_axis(list(listing))
    raise InputError(
        f"The list of clusters has length {len(clusters):,}, but the results have "
        f"{count(len(listings[0]), 'item')}. Give one cluster for each item, in the file's order."
    )


def _by_name(clusters: pd.Series, items: Sequence[str]) -> pd.Series:
    names = _as_text(clusters.index.to_flat_index()).str.strip()
    pairs = pd.DataFrame({"item": names, "cluster": _as_text(clusters)}).drop_duplicates()
    labels = pairs.set_index("item")["cluster"].rename(None)
    if not labels.index.is_unique:
        repeated = labels.index[labels.index.duplicated()].unique()
        raise InputError(f"Several clusters are given for {named(repeated)}. Give each item one.")
    wanted = pd.Index(items)
    if missing := wanted[~wanted.isin(labels.index)].tolist():
        raise InputError(
            f"No cluster is given for {named(missing)}. Give every item one, or None if it "
            "stands alone."
        )
    return labels


def _as_text(labels: pd.Series | pd.Index) -> pd.Series:
    return pd.Series(cells_as_text(labels).to_pylist(), dtype=str)


def _lone_items_named(labels: pd.Series) -> pd.Series:
    """Give each item without a cluster one of its own, under a name that no other cluster has."""
    is_lone = labels == ""
    own = labels.index.to_series()
    while own[is_lone].isin(labels).any():
        own += " (alone)"
    return labels.mask(is_lone, own).rename_axis("item")
