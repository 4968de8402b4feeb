"""The records of item results, the words that their headers go by, and the items' clusters."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.notes import HasNotes, Note, Notes
from paretoscope.core.phrases import count, named, quoted
from paretoscope.core.tables.files import Sources
from paretoscope.core.tables.grid import cells_as_text
from paretoscope.core.tables.matching import name_key
from paretoscope.core.tables.vocabulary import words_of

HOW_TO_GIVE_RESULTS = (
    "Give a row a model and a column an item, or the columns model, item and score, with numbers, "
    "true/false or pass/fail in the cells."
)


class NoResults(InputError):
    """No model has been run on any item yet, as in a template that is still to be filled in."""

    def __init__(self, message: str = f"There are no results yet. {HOW_TO_GIVE_RESULTS}") -> None:
        super().__init__(message)


@dataclass(frozen=True)
class FileCounts:
    """What one file held. `place` is its index among all the files, with archives unpacked.

    Of its `results`, earlier files had `repeats` with the same score, and `conflicts` with another.
    """

    place: int
    models: tuple[str, ...]
    results: int
    repeats: int
    conflicts: int


@dataclass(frozen=True, eq=False)
class ItemResults(HasNotes):
    r"""The results of models on single items, as `read_items` returns them.

    Attributes
    ----------
    names, items
        The models and the items that have a result, each sorted by name.
    scores
        The results as written, models × items, with NaN in the gaps. The array is read-only.
    higher_is_better, reason
        The guessed direction, and the ground for it in words.
    is_direction_assumed
        Whether higher was taken as better on no more than a header such as "score", or on nothing.
    layout
        "rows" or "columns" (of models), or "long".
    note_records
        Every guess, as a `Note`. The sentences in `notes` and `doubts` follow from these.
    file_order
        The `items`, in the order in which the file first gives them.
    clusters
        The name of each item's cluster, indexed by `items`, or None if the items are not grouped.
    scorings
        The filters, metrics, scorers or columns among which `scoring` can choose, if there are several.
    files
        For each file that was used, its models and its numbers of results.
    failed
        Marks the `scores` that stand for an attempt that failed, or is None if there is none.
    header
        The header above the results, in a long table.

    Examples
    --------
    >>> from paretoscope.core.tables import read_items
    >>> results = read_items(b"model,q2,q1\nA,1,0")
    >>> results.names, results.items, results.file_order, results.layout
    (('A',), ('q1', 'q2'), ('q2', 'q1'), 'rows')
    """

    names: tuple[str, ...]
    items: tuple[str, ...]
    scores: Floats
    higher_is_better: bool
    reason: str
    layout: str
    note_records: Sequence[Note] = ()
    file_order: tuple[str, ...] = ()
    clusters: pd.Series | None = None
    scorings: tuple[str, ...] = ()
    is_direction_assumed: bool = False
    files: tuple[FileCounts, ...] = ()
    failed: Mask | None = None
    header: str = ""

    def in_file_order(self) -> pd.DataFrame:
        """The scores, models × items, with the items in the file's order."""
        frame = pd.DataFrame(self.scores, index=list(self.names), columns=list(self.items))
        return frame[list(self.file_order or self.items)]


ItemSource = ItemResults | pd.DataFrame | Sources | Sequence[pd.DataFrame]
"""Results on single items: already read, or as one or more DataFrames, files, folders or archives."""

Clusters = str | Mapping[Any, Any] | Sequence[Any] | pd.Series | pd.Index | np.ndarray
"""A column's or row's name, a mapping from item to cluster, or the clusters in the file's order."""


# What is asked of each file of item results, and what is read from it.


@dataclass(frozen=True)
class Request:
    """The options of `read_items`. `models` has the names that are known, by their keys."""

    models: Mapping[str, str]
    encoding: str | None
    cluster_name: str | None
    scoring: str | None


@dataclass(frozen=True, eq=False)
class Part:
    """The `cells`, models × items in the file's order, of the file with this `name`.

    `listed_items` also has the items without a result yet, and `groupings` are the columns or rows
    that may hold clusters. `higher` is None if nothing says which way is better, and `guess` the
    way to take then. `is_pass_or_fail` holds of the results before repeats were averaged.
    `header` stands above the results of a long table, and `tool` wrote the file. A cell of
    `FAILED` is a failed attempt. The rest is as in `ItemResults`.
    """

    cells: pd.DataFrame
    layout: str
    notes: Notes
    listed_items: list[str] = field(default_factory=list)
    groupings: list[pd.Series] = field(default_factory=list)
    higher: bool | None = None
    reason: str = ""
    scorings: list[str] = field(default_factory=list)
    guess: bool = True
    is_pass_or_fail: bool = False
    header: str = ""
    tool: str = ""
    name: str = ""
    place: int = 0
    files: tuple[FileCounts, ...] = ()

    def counts(self, repeats: int = 0, conflicts: int = 0) -> FileCounts:
        results = int(np.count_nonzero(~np.isnan(self.cells.to_numpy(np.float64))))
        return FileCounts(self.place, tuple(self.cells.index), results, repeats, conflicts)


# What the headers and the labels of item results say.

_AFFIX = "( ?(id|name|no|number|idx|index))?"
ITEM = re.compile(
    r"(item|task|question|example|instance|prompt|problem|sample|case|test( case)?|doc|instruction"
    rf"|query|input|image|benchmark|data ?set|subject){_AFFIX}|q?id|turn"
)
CLUSTER = re.compile(
    r"(cluster|group|passage|document|context|conversation|dialog(ue)?|article|paragraph|story"
    rf"|thread|session|speaker|patient|repo(sitory)?)s?{_AFFIX}"
)
SCORE = re.compile(r"(is )?(score|value|result|outcome|grade|passed|failed|wrong|incorrect)")
RESULT = re.compile(rf"{SCORE.pattern}|(is )?(correct|pass|solved|resolved|success)")
FILTER = re.compile(r"filter( name)?|scorer|metric( name)?")
STATUS = re.compile(r"(\w+ )?(status|state)|success|ok|finished|completed")
ERROR = re.compile(r"(error|exception|failure|traceback)s?( (message|msg|type|reason))?")
VERDICT = re.compile(rf"{RESULT.pattern}|{STATUS.pattern}|right|verdict|judge?ment|match|hit|win")
FAULT = re.compile(r"(is )?(failed|fail|wrong|incorrect)")
BOOKKEEPING = re.compile(r"rank|seed|run|repeat|trial|epoch|index|idx|id|unnamed 0|column 1")

_SUMMARY_WORDS = (
    "avg|average|mean|median|total|sum|overall|std|stdev|stderr|accuracy|acc|rate|percent|pct"
)
_COST_WORDS = (
    "costs?|price|usd|dollars?|tokens?|latency|time|runtime|duration|seconds|secs?|ms|params"
    "|parameters|memory|throughput|calls"
)
# These complete a summary's name, as in "number correct" and "cost per item".
_MEASURES = (
    "scores?|correct|solved|resolved|passed|errors?|loss|count|min|max|sd|se|sem|size|length"
)
_QUALIFIERS = (
    "grand|final|macro|micro|weighted|all|n|num|number|of|per|in|out|s|b|gb|mb|eur|api|model|items?"
    "|questions?|tasks?|input|output|prompt|completion|reasoning|used|wall|elapsed|response"
    r"|inference|pass|win|success|solve|dev|standard|p\d\d"
)
SUMMARY_WORD = re.compile(rf"\b({_SUMMARY_WORDS}|{_COST_WORDS})\b")
_KEY_WORD = f"({_SUMMARY_WORDS}|{_COST_WORDS}|{_MEASURES})"
SUMMARY = re.compile(rf"(({_QUALIFIERS}) )*{_KEY_WORD}( ({_KEY_WORD}|{_QUALIFIERS}))*|pass (at )?1")


def says(pattern: re.Pattern[str], label: str) -> bool:
    """Whether the words of `label` are those of `pattern` and no others."""
    return bool(pattern.fullmatch(words_of(label)))


def which_say(pattern: re.Pattern[str], labels: Sequence[str], *, whole: bool = True) -> Mask:
    """Mark the `labels` whose words are those of `pattern`, or unless `whole`, include them."""
    # Arrow rules out nearly all of many thousand labels, far faster than they are split into words.
    rough = pattern.pattern.replace(r"\b", "").replace(" ?", " ").replace(" ", r"[^\pL\pN]*")
    if whole:
        rough = rf"^[^\pL\pN]*({rough})[^\pL\pN]*$"
    found = pc.match_substring_regex(pa.array(labels, pa.string()), rough, ignore_case=True)
    marked: Mask = found.to_numpy(zero_copy_only=False).copy()
    test = pattern.fullmatch if whole else pattern.search
    for at in np.flatnonzero(marked).tolist():
        marked[at] = bool(test(words_of(labels[at])))
    return marked


def cluster_labels(labels: Sequence[str], wanted: str | None) -> list[str]:
    """Those of `labels` that are the `wanted` name, or without one, that announce clusters."""
    if wanted is not None:
        key = name_key(wanted)
        return [label for label in labels if name_key(label) == key]
    found = [labels[at] for at in np.flatnonzero(which_say(CLUSTER, labels)).tolist()]
    return sorted(found, key=lambda label: not words_of(label).startswith("cluster"))


# Group items that are not independent, such as several questions on one passage.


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
