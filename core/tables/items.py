"""Read the results of models on single items: a row a model, a column a model, or long form."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import lines_named, named, quoted

from .cells import is_missing_mark, looks_like_number
from .columns import naming_strength, read_hint, words_of
from .formats import Grid, Source, read_grid
from .layout import NoNumbersError, TypedFrame, frame_from_grid, guess_name_column, name_candidates

_MAX_PAIRS = 10_000_000
_MAX_RESULT = 1e100
_TRUE = ("true", "yes", "y", "pass", "passed", "correct", "solved", "success", "ok", "✓", "✔", "✅")
_FALSE = ("false", "no", "n", "fail", "failed", "incorrect", "wrong", "unsolved", "✗", "✘", "❌")
# A first row of nothing but these is data. "y" and "n" are likely enough as headers.
_NEVER_HEADERS = {*_TRUE, *_FALSE} - {"y", "n"}
_VERDICTS = pa.array(_TRUE + _FALSE)
_DIGITS = pa.array(["1"] * len(_TRUE) + ["0"] * len(_FALSE))
_ITEM = re.compile(
    r"(item|task|question|example|instance|prompt|problem|sample|case|test( case)?|doc|instruction"
    r"|query|input|image|benchmark|data ?set|subject)( ?(id|name|no|number|idx|index))?|q?id"
)
_SCORE = re.compile(r"(is )?(score|value|result|outcome|grade|passed|failed|wrong|incorrect)")
_FAULT = re.compile(r"(is )?(failed|fail|wrong|incorrect)")
_SUMMARY = re.compile(r"(grand )?(avg|average|mean|median|total|sum|overall|std|stdev)( score)?")
_BOOKKEEPING = re.compile(r"rank|seed|run|repeat|trial|epoch|index|idx|id|unnamed 0|column 1")
_NO_RESULTS = (
    "The results file holds no results. Give a row a model and a column an item, or the columns "
    "model, item and score, with numbers, true/false or pass/fail in the cells."
)


@dataclass(frozen=True, eq=False)
class ItemResults:
    r"""The results of models on single items, as `read_items` returns them.

    Attributes
    ----------
    names, items
        The models and the items, each sorted by name.
    scores
        The results as written, models × items, with NaN in the gaps. The array is read-only.
    higher_is_better, reason
        The guessed direction, and the ground for it in words.
    layout
        "rows" or "columns" (of models), or "long".
    notes, doubts
        The guesses, as sentences. Those in `doubts` may mean a wrong reading.

    Examples
    --------
    >>> results = read_items(b"model,q1,q2\nA,1,0")
    >>> results.names, results.items, results.layout
    (('A',), ('q1', 'q2'), 'rows')
    """

    names: tuple[str, ...]
    items: tuple[str, ...]
    scores: Floats
    higher_is_better: bool
    reason: str
    layout: str
    notes: tuple[str, ...]
    doubts: tuple[str, ...]


def name_key(name: str) -> str:
    """Return `name` without its letter case and spaces, for matching it across files."""
    return "".join(name.casefold().split())


def read_items(
    source: Source, *, models: Iterable[str] = (), encoding: str | None = None
) -> ItemResults:
    r"""Read a file of models' results on single items.

    Parameters
    ----------
    source
        A file's path or its content, in any format that `read_table` takes. It has a row a model, a
        column a model, or a row a result. Results are numbers, or words such as pass and fail.
    models
        Names that are known to be models. They show which way round the file is written.
    encoding
        The encoding of a text file, such as "cp1250". By default it is detected.

    Returns
    -------
    ItemResults
        The results, with every guess that was made in reading them.

    Raises
    ------
    InputError
        If the file holds no results, or nothing in it names a model.

    Examples
    --------
    >>> results = read_items(b"model,item,passed\nA,1,yes\nA,2,no\nB,1,no")
    >>> results.names, results.scores.tolist()
    (('A', 'B'), [[1.0, 0.0], [0.0, nan]])
    """
    frame = _frame(read_grid(source, encoding=encoding))
    known = {name_key(name) for name in models}
    column = _model_column(frame, known)
    doubts = list(frame.doubts)
    notes = [note for note in frame.notes if note not in doubts]
    if column is None:
        layout = "columns"
        headers = list(frame.numbers.columns)
        cells = _by_columns(frame, known, notes)
    elif keys := _item_columns(frame, column):
        layout = "long"
        headers = [_score_column(frame, [column, *keys], doubts)]
        cells = _by_lines(frame, column, keys, headers[0], notes, doubts)
    else:
        layout = "rows"
        headers = _items_of_rows(frame, column, notes)
        cells = frame.numbers[headers].set_axis(_names(frame, column, doubts))
    cells = _one_row_a_model(cells, known, notes, doubts)
    doubts += _unreadable_doubts(frame, set(headers))
    scores = cells.to_numpy(np.float64, copy=True)
    scores.flags.writeable = False
    # Headers that name models say nothing about the direction.
    higher, reason = _direction([] if column is None else headers)
    names, items = tuple(cells.index.tolist()), tuple(cells.columns.tolist())
    return ItemResults(names, items, scores, higher, reason, layout, tuple(notes), tuple(doubts))


def _frame(grid: Grid) -> TypedFrame:
    grid, converted = _verdicts_as_digits(grid)
    notes = ["True, yes and pass were read as 1; false, no and fail as 0."] if converted else []
    try:
        return frame_from_grid(grid, notes=notes)
    except NoNumbersError:
        raise InputError(_NO_RESULTS) from None


def _verdicts_as_digits(grid: Grid) -> tuple[Grid, bool]:
    """Turn pass and fail into 1 and 0, outside the header and the names, and say if there were any."""
    rows = grid.head(20)
    first = next((i for i, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    is_data = bool(rows) and {cell.lower() for cell in rows[first][1:]} <= _NEVER_HEADERS
    has_header = not is_data or naming_strength(rows[first][0])
    start = first + 1 if has_header else first
    columns, converted = list(grid.columns), False
    for j, column in enumerate(columns):
        body = pc.utf8_lower(pc.utf8_trim_whitespace(column[start:]))
        found = pc.index_in(body, _VERDICTS)
        verdicts = len(found) - found.null_count
        if not verdicts:
            continue
        rest = body.filter(found.is_null()).unique()[:1000].to_pylist()
        words = sum(not (is_missing_mark(cell) or looks_like_number(cell)) for cell in rest)
        header = rows[first][j]
        if words <= verdicts and (j > 0 or has_header) and not naming_strength(header):
            digits = pc.coalesce(_DIGITS.take(found), column[start:])
            columns[j], converted = pa.concat_arrays([column[:start], digits]), True
    return replace(grid, columns=columns), converted


def _model_column(frame: TypedFrame, known: set[str]) -> str | None:
    """The column that names the models, or None if the headers do."""
    candidates = name_candidates(frame)
    hits = {
        header: len(known.intersection(map(name_key, frame.text[header].unique().tolist())))
        for header in dict.fromkeys([*candidates, frame.text.columns[0]])
    }
    most = max(hits.values())
    if sum(name_key(header) in known for header in frame.numbers.columns) > most:
        return None
    if most:
        return max(hits, key=lambda header: (hits[header], naming_strength(header)))
    column = guess_name_column(frame, candidates)
    if column is None:
        raise InputError(
            "No column or header of the results names a model of the table. Add a column “model”."
        )
    return None if _ITEM.fullmatch(words_of(column)) else column


def _item_columns(frame: TypedFrame, column: str) -> list[str]:
    """The columns that name the item in a long file; none if the file is wide."""
    others = [header for header in frame.text.columns if header != column]
    keys = [header for header in others if _ITEM.fullmatch(words_of(header))]
    values = [header for header in others if header in frame.numbers and header not in keys]
    if not values:
        return []
    if frame.text[column].is_unique:
        return keys if len(values) == 1 else []
    # A number that is new on every line counts the lines: it cannot pair the models' results.
    keys = [header for header in keys if not frame.text[header].is_unique] or keys
    if keys or len(values) > 3:
        return keys
    # No header announces items, so take the column that forms most pairs with the models.
    n_models = frame.text[column].nunique()
    texts = [header for header in others if header not in frame.numbers]
    if not texts and len(values) == 2 and _SCORE.fullmatch(words_of(values[1])):
        texts = values[:1]
    pairs = {header: len(frame.text[[column, header]].drop_duplicates()) for header in texts}
    return [max(pairs, key=pairs.__getitem__)] if max(pairs.values(), default=0) > n_models else []


def _score_column(frame: TypedFrame, taken: list[str], doubts: list[str]) -> str:
    """Choose the column of results in a long file, among those that are not `taken`."""

    def preference(header: str) -> tuple[bool, ...]:
        words, hint = words_of(header), read_hint(header)
        is_result = not (_BOOKKEEPING.fullmatch(words) or _ITEM.fullmatch(words))
        is_called_score = bool(_SCORE.fullmatch(words))
        return is_result, is_called_score, hint.role == "benchmark", hint.higher is not None

    headers = [header for header in frame.numbers.columns if header not in taken]
    best = max(headers, key=preference)
    if others := [header for header in headers if header != best and preference(header)[0]]:
        doubts.append(
            f"The results were taken from {quoted(best)}, not from {named(others)}. "
            "To use another column, call it “score”."
        )
    return best


def _names(frame: TypedFrame, column: str, doubts: list[str]) -> pd.Index:
    labels = frame.text[column]
    if blank := labels.index[labels == ""].tolist():
        doubts.append(f"Skipped for naming no model: {lines_named(blank)}.")
    return pd.Index(labels.astype(str).array)


def _by_columns(frame: TypedFrame, known: set[str], notes: list[str]) -> pd.DataFrame:
    """Read a file with one column a model, as models × items."""

    def is_model(header: str) -> bool:
        words = words_of(header)
        is_label = _ITEM.fullmatch(words) or _BOOKKEEPING.fullmatch(words)
        return name_key(header) in known or not is_label

    models = [header for header in frame.numbers.columns if is_model(header)]
    notes.append("The headers name the models, so each row was read as an item.")
    labels = [f"line {line}" for line in frame.numbers.index]
    if rest := [header for header in frame.text.columns if header not in models]:
        written = frame.text[rest[0]]
        if written.is_unique:
            labels = written.tolist()
        elif _ITEM.fullmatch(words_of(rest[0])):
            notes.append(f"Rows that repeat {quoted(rest[0])} were kept as separate items.")
    cells = frame.numbers[models].set_axis(labels)
    if totals := [label for label in labels[-6:] if _SUMMARY.fullmatch(words_of(label))]:
        notes.append(f"Skipped as a summary, not an item: {named(totals)}.")
    return pd.DataFrame(cells.drop(index=totals).T)


def _items_of_rows(frame: TypedFrame, column: str, notes: list[str]) -> list[str]:
    """The headers that are items, in a file with one row a model."""

    def is_item(header: str) -> bool:
        words = words_of(header)
        is_extra = _SUMMARY.fullmatch(words) or _BOOKKEEPING.fullmatch(words)
        return header in frame.numbers and not is_extra

    others = [header for header in frame.text.columns if header != column]
    if skipped := [h for h in others if not is_item(h) and (frame.text[h] != "").any()]:
        notes.append(f"Not read as items: {named(skipped)}.")
    return list(filter(is_item, others))


def _by_lines(
    frame: TypedFrame, column: str, keys: list[str], value: str, notes: list[str], doubts: list[str]
) -> pd.DataFrame:
    """Read a long file as models × items. `column` names the models and `keys` the items."""
    notes.append(f"Read in long form: items from {named(keys)}, results from {quoted(value)}.")
    labels = frame.text[keys[0]].astype(str)
    for key in keys[1:]:
        labels = labels + " / " + frame.text[key].astype(str)
    rows, names = pd.factorize(_names(frame, column, doubts))
    places, items = pd.factorize(labels)
    size = _checked_size(len(names), len(items))
    values = frame.numbers[value].to_numpy()
    if blank := labels.index[labels == ""].tolist():
        doubts.append(f"Skipped for naming no item: {lines_named(blank)}.")
    given = ~np.isnan(values) & (labels != "").to_numpy()
    flat = (rows * len(items) + places)[given]
    counts = np.bincount(flat, minlength=size)
    if (repeats := counts[flat] > 1).any():
        lines = lines_named(labels.index[given][repeats])
        doubts.append(f"Repeated results of a model on an item were averaged: {lines}.")
    means = np.bincount(flat, values[given], size) / np.where(counts, counts, np.nan)
    return pd.DataFrame(means.reshape(len(names), -1), index=names, columns=items)


def _checked_size(n_models: int, n_items: int) -> int:
    if n_models * n_items > _MAX_PAIRS:
        raise InputError(
            f"The results have {n_models:,} models and {n_items:,} items, over {_MAX_PAIRS:,} "
            "pairs. Keep fewer, and check that an item has the same name for every model."
        )
    return n_models * n_items


def _one_row_a_model(
    cells: pd.DataFrame, known: set[str], notes: list[str], doubts: list[str]
) -> pd.DataFrame:
    """One row a model, without summaries and without models or items that have no result."""
    _checked_size(*cells.shape)
    names = cells.index.unique().tolist()
    totals = [n for n in names if _SUMMARY.fullmatch(n.lower()) and name_key(n) not in known]
    if totals:
        notes.append(f"Skipped as a summary, not a model: {named(totals)}.")
    values = cells.to_numpy(np.float64)
    if (np.abs(values) > _MAX_RESULT).any():
        raise InputError(
            f"A result is beyond {_MAX_RESULT:g}, too large to compare. Empty that cell."
        )
    given = ~np.isnan(values) & ~cells.index.isin(["", *totals])[:, None]
    if not given.any():
        raise InputError(_NO_RESULTS)
    rows, columns = given.any(axis=1), given.any(axis=0)
    cells = pd.DataFrame(values[rows][:, columns], cells.index[rows], cells.columns[columns])
    if repeated := cells.index[cells.index.duplicated()].unique().tolist():
        doubts.append(f"Repeated rows of a model were averaged, item by item: {named(repeated)}.")
        cells = cells.groupby(level=0).mean()
    return cells.sort_index().sort_index(axis=1)


def _unreadable_doubts(frame: TypedFrame, headers: set[str]) -> list[str]:
    cells = {at: cell for at, cell in frame.unreadable.items() if at[1] in headers}
    if not cells:
        return []
    lines = lines_named(sorted({line for line, _ in cells}))
    return [
        f"Cells that are not results count as gaps: {named(dict.fromkeys(cells.values()))} "
        f"({lines}). Write a score there if the model failed."
    ]


def _direction(headers: list[str]) -> tuple[bool, str]:
    """Lower is better if most headers say so: among many items, one may well be called "loss"."""
    lower = [h for h in headers if read_hint(h).higher is False or _FAULT.fullmatch(words_of(h))]
    if 2 * len(lower) > len(headers):
        return False, f"guessed from the header {quoted(lower[0])}"
    return True, "a guess: the headers do not say otherwise"
