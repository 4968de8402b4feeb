"""The cells of item results as numbers, under one scoring, and what among them is no item."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes, Option
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables.cells import is_missing_mark, looks_like_number
from paretoscope.core.tables.files import MAX_COLUMNS
from paretoscope.core.tables.frame import (
    Body,
    NoNumbersError,
    TypedFrame,
    convert_body,
    split_header,
    unique_headers,
)
from paretoscope.core.tables.grid import (
    Grid,
    cells_as_text,
    column_headers,
    has_row_numbers,
    index_columns,
)
from paretoscope.core.tables.layout import with_named_rows
from paretoscope.core.tables.matching import name_key
from paretoscope.core.tables.tools.harnesses import main_first
from paretoscope.core.tables.tools.logs import GRADES
from paretoscope.core.tables.tools.runs import FAILED
from paretoscope.core.tables.vocabulary import naming_strength
from paretoscope.core.tables.wide import unify_spellings, with_rows

from .results import (
    CLUSTER,
    ERROR,
    FILTER,
    ITEM,
    STATUS,
    SUMMARY,
    SUMMARY_WORD,
    NoResults,
    cluster_labels,
    says,
    which_say,
)

_TRUE = ("true", "yes", "y", "pass", "passed", "correct", "solved", "success", "ok", "✓", "✔", "✅")
_FALSE = ("false", "no", "n", "fail", "failed", "incorrect", "wrong", "unsolved", "✗", "✘", "❌")
# A first row of nothing but these is data. "y" and "n" are likely enough as headers.
_NEVER_HEADERS = {*_TRUE, *_FALSE} - {"y", "n"}
_VERDICTS = pa.array(_TRUE + _FALSE)
_DIGITS = pa.array(["1"] * len(_TRUE) + ["0"] * len(_FALSE))
_GRADES = pa.array(list(GRADES))
_GRADE_DIGITS = pa.array([f"{value:g}" for value in GRADES.values()])
_FAILURE = (
    r"^#?\[?([\w.]*(error|exception)|\w+[ -](error|failed)|\w+_failed|err|time[ _-]?out|timed[ _-]out"
    r"|tle|crash(ed)?|oom|out[ _-]of[ _-]memory|killed|refus(ed|al)|invalid|errored|dnf)\]?(\W.*)?$"
)
_LABEL = re.compile(f"{ITEM.pattern}|{CLUSTER.pattern}")
_TEXT = re.compile(f"{_LABEL.pattern}|{STATUS.pattern}|{ERROR.pattern}")
_LEADING_COLUMNS = 6
_NUMERIC_OBJECTS = ("floating", "integer", "mixed-integer-float", "boolean", "empty")


def sheet_from_grid(grid: Grid) -> TypedFrame:
    """Convert the cells of a file's `grid`. Its empty columns are numbers, since they await results."""
    try:
        body = split_header(_verdicts_as_digits(grid))
    except NoNumbersError:
        raise NoResults from None
    return _converted(replace(body, notes=[*grid.notes, *body.notes]), grid.decimal_hint)


def sheet_from_dataframe(table: pd.DataFrame, cluster_name: str | None) -> TypedFrame:
    """Convert `table` as its file would be. `cluster_name` may head a column of labels.

    It may be far wider than a file, so the `text` has only the columns that may hold labels or words.
    """
    if table.empty:
        raise NoResults
    table = with_named_rows(table, "item")
    is_plain, values = _plain_numbers(table)
    if (~is_plain).sum() > MAX_COLUMNS:
        raise InputError(
            f"More than {MAX_COLUMNS:,} columns of the DataFrame hold text or infinities. Turn "
            "them into numbers, and give any clusters through `clusters`."
        )
    levels = [] if has_row_numbers(table) and not is_plain.all() else index_columns(table)
    titles = [*(header for header, _ in levels), *column_headers(table)]
    notes, first = Notes(), levels[0][1] if levels else cells_as_text(table.iloc[:20, 0])
    headers = unique_headers(titles, range(len(titles)), first, notes)
    own = pd.Index(headers[len(levels) :])
    as_text = ~is_plain | which_say(_TEXT, own.tolist())
    as_text |= own.isin(cluster_labels(own.tolist(), cluster_name) if cluster_name else [])
    as_text[:_LEADING_COLUMNS] |= [
        len(own) <= 3 or bool(naming_strength(header)) for header in own[:_LEADING_COLUMNS]
    ]
    as_text[0] |= not levels
    cells = [labels for _, labels in levels]
    cells += [cells_as_text(table.iloc[:, j]) for j in np.flatnonzero(as_text).tolist()]
    columns = {
        header: pc.utf8_trim_whitespace(_digits(column, header) if header else column)
        for header, column in zip([*headers[: len(levels)], *own[as_text]], cells, strict=True)
    }
    frame = _converted(Body(columns, np.arange(2, len(table) + 2), notes), ".")
    rest = pd.DataFrame(values[:, ~as_text], frame.text.index, own[~as_text], copy=False)
    return replace(frame, numbers=pd.concat([frame.numbers, rest], axis=1).filter(headers))


def _plain_numbers(table: pd.DataFrame) -> tuple[Mask, Floats]:
    """Which columns hold only finite numbers, booleans and gaps, and the values in those."""
    codes, dtypes = pd.factorize(table.dtypes.to_numpy())
    is_plain = np.array([dtype.kind in "biuf" for dtype in dtypes])[codes]
    names = np.array([str(dtype).lower() for dtype in dtypes])[codes]
    objects, is_single = np.flatnonzero(names == "object"), names == "float32"
    values = np.full(table.shape, np.nan)
    values[:, is_plain] = table.iloc[:, is_plain].to_numpy(np.float64, na_value=np.nan)
    for j, column in zip(objects, table.iloc[:, objects].to_numpy().T, strict=True):
        is_given = pd.notna(column)
        if pd.api.types.infer_dtype(column[is_given]) in _NUMERIC_OBJECTS:
            is_plain[j], values[is_given, j] = True, column[is_given]
    # A float32 0.1 means 0.1, as it does in a file, and not 0.10000000149.
    digits = pa.array(values[:, is_single].astype(np.float32).ravel()).cast(pa.string())
    values[:, is_single] = digits.cast(pa.float64()).to_numpy().reshape(len(values), -1)
    return is_plain & ~np.isinf(values).any(axis=0), values


def _converted(body: Body, decimal_hint: str) -> TypedFrame:
    def is_empty(cells: pd.Series) -> bool:
        return is_missing_mark(cells.iloc[0]) and all(map(is_missing_mark, cells.unique()))

    frame = convert_body(body, decimal_hint=decimal_hint)
    headers = [h for h in frame.text.columns if h in frame.numbers or is_empty(frame.text[h])]
    return replace(frame, numbers=frame.numbers.reindex(columns=headers))


def _verdicts_as_digits(grid: Grid) -> Grid:
    """Turn pass and fail into 1 and 0, outside the header and the names."""
    rows = grid.head(20)
    first = next((i for i, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    is_data = bool(rows) and {cell.lower() for cell in rows[first][1:]} <= _NEVER_HEADERS
    has_header = not is_data or naming_strength(rows[first][0]) or says(ITEM, rows[first][0])
    start = first + 1 if has_header else first
    columns = [
        pa.concat_arrays([column[:start], _digits(column[start:], rows[first][j])])
        if j > 0 or has_header
        else column
        for j, column in enumerate(grid.columns)
    ]
    return replace(grid, columns=columns)


def _digits(cells: pa.Array, header: str) -> pa.Array:
    """`cells` with numbers for their verdicts and failures, if they are a column of such."""
    written = pc.utf8_trim_whitespace(cells)
    has_words = pc.any(pc.match_substring_regex(written, r"[^\d.,+eE-]")).as_py()
    if not has_words or naming_strength(header) or says(_LABEL, header):
        return cells
    words = pc.utf8_lower(written)
    is_failure = pc.match_substring_regex(words, _FAILURE)
    digits = pc.if_else(is_failure, repr(FAILED), _DIGITS.take(pc.index_in(words, _VERDICTS)))
    rest = written.filter(digits.is_null()).unique()[:1000].to_pylist()
    others = {cell for cell in rest if not (is_missing_mark(cell) or looks_like_number(cell))}
    # Inspect's letters are grades only among themselves: beside an A or a B, a C is an answer.
    if others and others <= GRADES.keys():
        return pc.coalesce(_GRADE_DIGITS.take(pc.index_in(written, _GRADES)), digits, cells)
    verdicts = len(digits) - digits.null_count
    return pc.coalesce(digits, cells) if verdicts >= max(len(others), 1) else cells


# Keep apart the ways in which the same answers were scored: they are no repeats to be averaged.


def find_scoring(wanted: str | None, scorings: Sequence[str]) -> str | None:
    """The first of `scorings` that is called `wanted`, in whole or in a part.

    >>> find_scoring("loose", ["exact_match, strict", "exact_match, loose"])
    'exact_match, loose'
    """
    key = None if wanted is None else name_key(str(wanted))
    whole = (name for name in scorings if name_key(name) == key)
    in_part = (name for name in scorings if key in name_key(name).split(","))
    return next(whole, None) or next(in_part, None)


def choose_scoring(
    scorings: Sequence[str], wanted: str | None, noun: str, notes: Notes, *, ask: bool = True
) -> str:
    """The `wanted` one of `scorings`, or else the first, with a note. `noun` says what they are."""
    if found := find_scoring(wanted, scorings):
        notes.add("scoring", f"The results are those of the {noun} {quoted(found)}.")
        return found
    if len(scorings) > 1:
        said = (
            f"The results are those of the {noun} {quoted(scorings[0])}, not of "
            f"{named(scorings[1:])}. To use another, give its name as the scoring."
        )
        options = tuple(Option(name, read_options={"scoring": name}) for name in scorings)
        question = Note("scoring", f"Which {noun} counts?", doubt=said, options=options)
        notes.append(question if ask else Note("scoring", said))
    return scorings[0]


def one_filter(frame: TypedFrame, wanted: str | None, notes: Notes) -> tuple[TypedFrame, list[str]]:
    """Keep the lines of one filter in a long `frame`, and give the names of all its filters."""
    keys = [h for h in frame.text.columns if says(ITEM, h) or naming_strength(h)]
    columns = [h for h in frame.text.columns if says(FILTER, h) and h not in frame.numbers]
    scorings: list[str] = []
    for column in columns if any(says(ITEM, header) for header in keys) else []:
        labels = frame.text[column]
        names = main_first(name for name in labels.unique().tolist() if name)
        chosen = find_scoring(wanted, names)
        order = sorted([*names, ""], key=lambda name: name != chosen)
        ranks = pd.Series(pd.Index(order).get_indexer(pd.Index(labels)), labels.index)
        pairs = frame.text[keys].copy()
        for key in (key for key in keys if not says(ITEM, key)):
            pairs[key] = unify_spellings(frame, pairs[key], Notes())
        # Tasks may differ in their filters, so each result keeps the first one that it has.
        is_kept = ranks == ranks.groupby([pairs[key] for key in keys]).transform("min")
        if not is_kept.all():
            taken = labels[pairs.duplicated(keep=False) & is_kept].iloc[0]
            rivals = [order[rank] for rank in sorted(set(ranks[~is_kept])) if order[rank]]
            choose_scoring([taken, *rivals], wanted, column, notes)
        frame = with_rows(replace(frame, text=frame.text.drop(columns=column)), is_kept.to_numpy())
        scorings += names
    return frame, scorings


# Set aside what stands among the items but is none: totals, accuracies, costs and the like.
#
# A name alone would drop a question on the cost of living, and the numbers alone a very hard item,
# so the less a name says, the more its numbers have to.

# A summary under a name that we do not know is looked for this near to the first or last item.
_EDGE_ITEMS = 8
# Fewer items than this do not show what scale the results are on.
_MIN_ITEMS = 4
_MAX_RATING = 10
# How many times the items' range a value must lie beyond it, to be off their scale.
_FAR = 3
_SURE = "Skipped as a summary or a cost, not an item: {}."
_BY_NAME = "Skipped as a summary or a cost by its name alone: {}. If it is an item, rename it."
_BY_SCALE = "Skipped for being off the items' scale: {}. If it is one, start its name with “item”."
_KEPT = "Read as an item, though named like a summary or a cost: {}. If it is no item, remove it."


def find_summaries(cells: pd.DataFrame, notes: Notes) -> Mask:
    """Mark the columns of `cells`, models × items in the file's order, that are not items.

    They are named in `notes`, as doubts if the names or the numbers alone had to decide.
    """
    names = cells.columns.tolist()
    is_named = which_say(SUMMARY, names)
    is_hinted = is_named | which_say(SUMMARY_WORD, names, whole=False)
    suspects = is_hinted | _odd_names_at_the_edges(names)
    if not suspects.any():
        return suspects
    values = cells.mask(cells == FAILED).to_numpy()
    is_filled = ~np.isnan(values).all(axis=0)
    fits, is_off = np.zeros((2, len(names)), bool)
    if (is_filled & ~suspects).sum() >= _MIN_ITEMS:
        fits[suspects], is_off[suspects] = _on_the_scale(values[:, suspects], values[:, ~suspects])
        # A mean lies on the scale of fractional results.
        means = pd.DataFrame(values[:, ~suspects]).mean(axis=1).to_numpy()[:, None]
        is_off |= is_named & ~fits & (np.abs(values - means) < 0.006).all(axis=0)
    sure = (is_hinted & is_off) | (is_named & ~is_filled)
    by_name, by_scale, kept = is_named & ~sure & ~fits, is_off & ~sure, is_named & ~sure & fits
    for marked, words in ((sure, _SURE), (by_name, _BY_NAME), (by_scale, _BY_SCALE), (kept, _KEPT)):
        if found := cells.columns[marked].tolist():
            add = notes.add if marked is sure else notes.doubt
            add("summary-columns", words.format(named(found)), found)
    return np.asarray(sure | by_name | by_scale)


def _on_the_scale(columns: Floats, items: Floats) -> tuple[Mask, Mask]:
    """Which `columns` hold only such marks as the `items` do, and which are off their scale."""
    low, high = np.nanmin(items), np.nanmax(items)
    if max(high, -low) <= _MAX_RATING and not np.nan_to_num(items % 1).any():
        top = 1 if high <= 1 else _MAX_RATING
        is_odd = (columns % 1 > 0) | (columns < min(low, 0)) | (columns > top)
        is_off = np.asarray(is_odd.any(axis=0))
        return ~is_off, is_off
    margin = _FAR * (max(high - low, abs(high), abs(low)) or 1)
    beyond = (columns > high + margin) | (columns < low - margin)
    is_off = 2 * beyond.sum(axis=0) > (~np.isnan(columns)).sum(axis=0)
    return np.zeros_like(is_off), is_off


def _odd_names_at_the_edges(names: list[str]) -> Mask:
    """Mark the first and last names that are not one of a series, as q40 is beside q39."""
    is_odd = np.zeros(len(names), bool)
    edge = min(_EDGE_ITEMS, len(names) // _MIN_ITEMS)
    places = np.r_[: 2 * edge, len(names) - 2 * edge : len(names)]
    stems = [re.sub(r"\d+", "0", names[at]) for at in places]
    for at, stem in zip(places, stems, strict=True):
        is_item = stems.count(stem) > 1 or stem == "0" or stem.lower().startswith("item")
        is_odd[at] = not is_item and not edge <= at < len(names) - edge
    return is_odd
