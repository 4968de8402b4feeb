"""The rows of all environments, read from one or two files, before any column has a role."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

import numpy as np
import pandas as pd

from paretoscope.core.caching import Cache
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note
from paretoscope.core.phrases import count, named
from paretoscope.core.tables import Source, TypedFrame, find_column, read_frame

DataSource = Source | pd.DataFrame


@dataclass(frozen=True, eq=False)
class Data:
    """The cells of one file, or of a source file followed by a target file."""

    frame: TypedFrame
    target_rows: int = 0
    """How many rows at the end of `frame` are the target file's. It is 0 if there is one file."""
    _cache: Cache = field(default_factory=lambda: Cache(1000), repr=False)

    @classmethod
    def of(cls, frame: TypedFrame) -> "Data":
        """The rows of one file."""
        return cls(without_totals(frame))

    @property
    def columns(self) -> list[str]:
        return list(self.frame.text.columns)

    @property
    def numeric(self) -> list[str]:
        """The columns that hold numbers."""
        return list(self.frame.numbers.columns)

    @property
    def source_file(self) -> slice:
        """The rows of the first file, or of the only one."""
        return slice(len(self.frame.text) - self.target_rows)

    def keys(self, column: str) -> pd.Series:
        """The `category_keys` of a `column`."""
        return self._cache.get(("keys", column), lambda: category_keys(self.frame.text[column]))

    def spellings(self, column: str) -> dict[str, list[str]]:
        """For each key in a `column`, the ways in which it is written, the commonest first."""

        def collect() -> dict[str, list[str]]:
            counts = self.frame.text[column].dropna().str.strip().value_counts()
            found: dict[str, list[str]] = {}
            for _, cell in sorted(zip((-counts).tolist(), counts.index.tolist(), strict=True)):
                found.setdefault(category_key(cell), []).append(cell)
            return {key: cells for key, cells in found.items() if key}

        return self._cache.get(("spellings", column), collect)

    def names(self, column: str) -> dict[str, str]:
        """What to call each key in a `column`."""
        return {key: " ".join(cells[0].split()) for key, cells in self.spellings(column).items()}

    def labels(self, column: str) -> pd.Series:
        """A `column` of the first file as names of environments, with "" for an empty cell."""
        keys = self.keys(column).iloc[self.source_file]
        return self._cache.get(("labels", column), lambda: keys.map(self.names(column)).fillna(""))

    def environments(self, column: str) -> list[str]:
        """The different names in `column`, in the file's order."""
        return [name for name in self.labels(column).unique().tolist() if name]


def read_data(
    source: DataSource, *, target: DataSource | None = None, encoding: str | None = None
) -> Data:
    """Read regression data from paths, bytes or DataFrames.

    `source` is a file with a column that names the environments. If `target` is given, that file
    holds the target's rows, and all of `source` is the source. `encoding` names the text
    encoding of both files, and by default is detected for each.
    """
    if target is None:
        return Data.of(read_frame(source, encoding=encoding))
    return join(_read(source, "source", encoding), _read(target, "target", encoding))


def _read(file: DataSource, role: str, encoding: str | None) -> TypedFrame:
    try:
        return read_frame(file, encoding=encoding)
    except InputError as error:
        raise InputError(f"In the {role} file: {error}") from None


def join(source: TypedFrame, target: TypedFrame) -> Data:
    """Put the rows of `target` below those of `source`, matching their columns by name.

    A column that only one of the two has cannot be a feature.
    """
    source, target = without_totals(source), without_totals(target)
    all_matches = _match_columns(source, target)
    matches = {name: match for name, match in all_matches.items() if name in source.numbers}
    if not matches or len(all_matches) < 2:
        raise InputError(
            "The two files must share a response and a feature, as columns with the same "
            f"headers. The source has {named(source.text.columns)}; the target has "
            f"{named(target.text.columns)}."
        )
    shared = list(matches)
    # A column of the target's alone may still say which of its rows belong together.
    own = [n for n in target.text.columns if n not in (*all_matches.values(), *source.text.columns)]
    all_matches |= {name: name for name in own}
    target_numbers = target.numbers[list(matches.values())].set_axis(shared, axis=1)
    numbers = pd.concat([source.numbers[shared], target_numbers], ignore_index=True)
    target_text = target.text[list(all_matches.values())].set_axis(list(all_matches), axis=1)

    # The target's lines get negative numbers, which keeps them apart from the source's.
    source_names = {in_target: in_source for in_source, in_target in matches.items()}
    unreadable = source.unreadable | {
        (-line, source_names[name]): cell
        for (line, name), cell in target.unreadable.items()
        if name in source_names
    }
    unmatched = [name for name in source.numbers.columns if name not in matches]
    unmatched += [name for name in target.numbers.columns if name not in source_names]
    other_units = [
        name for name in shared if source.symbols.get(name) != target.symbols.get(matches[name])
    ]
    notes = [*source.notes, *target.notes, *column_notes("in-one-file", unmatched)]
    notes += column_notes("units-differ", other_units, is_doubt=True)
    text = pd.concat([source.text, target_text], ignore_index=True)
    return Data(TypedFrame(text, numbers, unreadable, source.symbols, notes), len(target_numbers))


def _match_columns(source: TypedFrame, target: TypedFrame) -> dict[str, str]:
    """The target's name for each column that holds numbers in both files, or text in both."""
    matches = {}
    for name in source.text.columns:
        try:
            match = find_column(target, name)
        except InputError:
            continue
        # A loose match, such as "A" for "a", must not take a column that has an exact one.
        is_taken = match != name and match in source.text
        if (match in target.numbers) == (name in source.numbers) and not is_taken:
            matches[name] = match
    return matches


# Rows that sum up the others, as spreadsheets often end in.

_TOTAL = re.compile(r"\W*(.+\s|sub-?)?totals?\W*|\W*totals?\s+(for|of|all)\b.*", re.I)
_STATISTIC = re.compile(r"\W*(sum|mean|average|avg|median|overall|all)\W*", re.I)
_MAX_TOTAL_SHARE = 0.02


def without_totals(frame: TypedFrame) -> TypedFrame:
    """Leave out the rows with a label such as "Total". A frequent label is a category, and stays."""
    found: dict[int, str] = {}
    for name in frame.text.columns:
        if name in frame.numbers:
            cells = {line: text for (line, at), text in frame.unreadable.items() if at == name}
            labels = _summary_labels(Counter(cells.values()), len(frame.text))
            found |= {line: text for line, text in cells.items() if text in labels}
        else:
            column = frame.text[name]
            labels = _summary_labels(column.value_counts().to_dict(), len(column))
            if labels:
                marked = column[column.isin(labels)]
                found |= dict(zip(marked.index, marked.tolist(), strict=True))
    # Where most rows have such a label, it is a name and not a sum.
    if not found or 2 * len(found) > len(frame.text):
        return frame
    keep = ~frame.text.index.isin(list(found))
    labels = sorted(set(found.values()))
    said = f"Left out as a summary of other rows: {named(labels)} ({count(len(found), 'row')})."
    return replace(
        frame,
        text=frame.text[keep],
        numbers=frame.numbers[keep],
        unreadable={at: text for at, text in frame.unreadable.items() if at[0] not in found},
        notes=[*frame.notes, Note("summary-rows", said, tuple(labels))],
    )


def _summary_labels(counts: Mapping[Any, int], rows: int) -> list[str]:
    return [
        label
        for label, uses in counts.items()
        if (uses == 1 and _STATISTIC.fullmatch(label))
        or (uses <= max(1, _MAX_TOTAL_SHARE * rows) and _TOTAL.fullmatch(label[:100]))
    ]


# What a column holds: numbers, categories or identifiers. Row order plays no part.

MAX_CATEGORIES = 20
MIN_SHARED_GROUPS = 8
"""A column with fewer values, which all environments share, is a category and holds no groups."""
_MIN_ROWS_PER_CATEGORY = 3
_MIN_COUNTED_ROWS = 10
_NUMBERED = r"([\W_]?(id|no|nr|num|number|code|name|key|index|idx))?\.?"
ID_HEADER = re.compile(r"(?i:(.*[\W_])?(id|uuid|identifier)|id[\W_].*)|.*[a-z](ID|Id)")
GROUP_HEADER = re.compile(
    r"(patient|subject|participant|person|individual|customer|client|user|student|pupil|donor|"
    rf"animal|household|family|mrn|pid|u?subj){_NUMBERED}",
    re.I,
)
TIME_HEADER = re.compile(
    rf"(t|time|date|datetime|timestamp|day|week|month|quarter|year|period|(time.?)?step){_NUMBERED}",
    re.I,
)
_ROW_HEADER = re.compile(r"index|idx|row|unnamed: \d+", re.I)
_NAME_HEADER = re.compile(rf"(sample|record|case|serial|order|row){_NUMBERED}", re.I)


class Identifier(Enum):
    """Whether a column only tells the rows apart."""

    NO = auto()
    PERHAPS = auto()
    YES = auto()


def feature_columns(data: Data, environment: str | None) -> list[str]:
    """The columns of numbers or of categories in `data`, beside this `environment`."""
    return [
        name
        for name in data.columns
        if name != environment and (name in data.frame.numbers or has_categories(data, name))
    ]


def count_categories(data: Data, column: str) -> int:
    return len(data.spellings(column))


def has_categories(data: Data, column: str) -> bool:
    """Whether a column has a few values that repeat, and is in both files if there are two."""
    cells = data.frame.text[column]
    if data.target_rows and cells.iloc[-data.target_rows :].isna().all():
        return False
    limit = min(MAX_CATEGORIES, len(cells) // _MIN_ROWS_PER_CATEGORY)
    return 2 <= count_categories(data, column) <= limit


def identifier(data: Data, column: str) -> Identifier:
    """Judge a column by its header and by its values. It is certain only where both agree."""
    is_called_id = bool(ID_HEADER.fullmatch(column) or _ROW_HEADER.fullmatch(column))
    is_called_group = bool(GROUP_HEADER.fullmatch(column))
    if is_called_group and count_categories(data, column) >= MIN_SHARED_GROUPS:
        return Identifier.YES
    if column not in data.frame.numbers:
        return Identifier.PERHAPS if is_called_id else Identifier.NO
    values = data.frame.numbers[column].iloc[data.source_file].dropna().to_numpy()
    if len(values) < _MIN_COUNTED_ROWS or (values != values.round()).any():
        return Identifier.NO
    different = len(np.unique(values))
    # A column such as "case" with a few values is a category or a count.
    is_named = is_called_id or (different > MAX_CATEGORIES and bool(_NAME_HEADER.fullmatch(column)))
    is_unique = different == len(values)
    is_count = is_unique and np.ptp(values) == len(values) - 1
    is_label = is_named and (is_unique or (is_called_id and different > MAX_CATEGORIES))
    if is_label or (is_count and (values.min() in (0, 1) or TIME_HEADER.fullmatch(column))):
        return Identifier.YES
    return Identifier.PERHAPS if is_named or is_count else Identifier.NO


# The terms of a linear predictor: a column of numbers, its logarithm, or one of its categories.

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_WHOLE_NUMBER = re.compile(r"^(-?\d+)\.0+$")


@dataclass(frozen=True)
class Term:
    column: str
    category: str | None = None
    """If given, the term is 1 in the rows of this category and 0 elsewhere."""
    is_logged: bool = False

    @property
    def feature(self) -> str:
        """The name of the feature, which all the categories of a column share."""
        return f"log({self.column})" if self.is_logged else self.column

    @property
    def name(self) -> str:
        return self.feature if self.category is None else f"{self.column} = {self.category}"


def category_key(cell: str) -> str:
    """A form that is equal for two spellings of one category or environment.

    >>> [category_key(cell) for cell in ("New\\u00a0farm ", "new  Farm\\u200b", "2.0")]
    ['new farm', 'new farm', '2']
    """
    words = unicodedata.normalize("NFKC", _INVISIBLE.sub("", cell)).casefold().split()
    return _WHOLE_NUMBER.sub(r"\1", " ".join(words))


def category_keys(cells: pd.Series) -> pd.Series:
    """The `category_key` of each cell. A gap gives ""."""
    codes, different = pd.factorize(cells)
    keys = np.array([*map(category_key, different.tolist()), ""], dtype=object)
    return pd.Series(keys[codes], cells.index, dtype=object)


# The notes that say the same of any number of columns.

_COLUMN_NOTES = {
    "in-one-file": "Left out, as numbers in one of the two files only: {}.",
    "not-numbers": "Left out, as neither numbers nor a few categories: {}.",
    "identifier-columns": "Left out, as identifiers or row numbers: {}.",
    "names-environments": "Left out, though it could be chosen to name the environments: {}.",
    "other-categories": "Left out, as the target has other categories than the source: {}.",
    "mostly-gaps": "Left out, as mostly gaps in the source or the target: {}.",
    "constant-in-source": "Left out, as constant in the source: {}.",
    "collinear": "Left out, as collinear with earlier features in the source: {}.",
    "one-class": "The target has only one class of {}, so nothing there shows how well the other is found.",
    "units-differ": "The files write {} with different signs; check the units.",
    "skewed": "Strongly skewed, so logarithms may fit better: {}.",
    "constant-in-target": "Constant in the target, whose rows say nothing of the slope: {}.",
    "exact-in-target": (
        "In the target, {} is constant or an exact function of the features. Check that its values "
        "there were measured."
    ),
}


def column_notes(kind: str, columns: list[str], *, is_doubt: bool = False) -> list[Note]:
    """A list with one note of this `kind` on the `columns`, or an empty list if there are none."""
    text = _COLUMN_NOTES[kind].format(named(columns)) if columns else ""
    return [Note(kind, text, tuple(columns), doubt=text if is_doubt else "")] if columns else []
