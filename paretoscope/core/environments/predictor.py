"""A fitted predictor, and its predictions for new rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.notes import sentences
from paretoscope.core.phrases import named
from paretoscope.core.tables import (
    NoTableError,
    Source,
    TypedFrame,
    find_column,
    load_files,
    read_frame,
    read_grid,
)

from .data import DataSource, Term, category_key, category_keys
from .problem import Problem


class Flaw(Enum):
    """What is the matter with a cell of a new row."""

    # A row with one of these gets no prediction.
    GAP = auto()
    NO_LOGARITHM = auto()
    # A row with one of these gets a doubtful one.
    NEW_CATEGORY = auto()
    SOURCE_CATEGORY = auto()
    FAR_OUTSIDE = auto()
    OTHER_UNIT = auto()


@dataclass(frozen=True, eq=False)
class Predictions:
    rows: pd.DataFrame
    """The new rows as they were given."""
    values: Floats
    """Probabilities, or numbers in the response's units even if it was logged. NaN where there is none."""
    flaws: dict[tuple[Flaw, str], Mask]
    """The rows that have each flaw in each column."""
    reading_notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Predictor:
    """A linear predictor for a problem. `coef` is in the units of its `Rows`."""

    problem: Problem
    coef: Floats

    @property
    def columns(self) -> list[str]:
        """The columns that new rows need: those with a slope."""
        terms = zip(self.problem.terms, self.coef[1:], strict=True)
        return list(
            dict.fromkeys(term.column for term, slope in terms if abs(slope) > self._negligible)
        )

    @property
    def _negligible(self) -> float:
        """A slope up to this size is rounding error."""
        return 1e-12 * float(np.abs(self.coef[1:]).max())

    @property
    def unused(self) -> list[str]:
        """The columns among the features that it does without."""
        columns = dict.fromkeys(term.column for term in self.problem.terms)
        return [name for name in columns if name not in self.columns]

    def predict(self, source: DataSource, *, encoding: str | None = None) -> Predictions:
        """Predict for each row of `source`, whose columns are matched by name.

        Raises InputError if it cannot be read in this `encoding`, or lacks a needed column.
        """
        frame, rows = read_new_rows(source, self.columns, encoding)
        headers = self._headers(frame)
        problem = self.problem
        flaws: dict[tuple[Flaw, str], Mask] = {}
        values = np.full(len(frame.text), self.coef[0])
        for index, term in enumerate(problem.terms):
            if term.column in headers:
                cells = self._standardised(index, frame, headers[term.column], flaws)
                values += self.coef[index + 1] * cells
        values = problem.loss.predictions(values) + problem.response_centre
        if problem.response_term.is_logged:
            with np.errstate(over="ignore"):
                values = np.exp(values)
        return Predictions(
            rows=rows,
            values=np.where(np.isfinite(values), values, np.nan),
            flaws={key: marked for key, marked in flaws.items() if marked.any()},
            reading_notes=tuple(sentences(frame.notes)),
        )

    def _headers(self, frame: TypedFrame) -> dict[str, str]:
        """The header in `frame` of each needed column."""
        headers, missing = {}, []
        for name in self.columns:
            try:
                headers[name] = find_column(frame, name)
            except InputError:
                missing.append(name)
        if missing:
            raise InputError(
                f"The new rows lack {named(missing, limit=12)}, which the predictor needs. "
                "Add what is missing, or leave it out of the features and fit again."
            )
        return headers

    def _standardised(
        self, index: int, frame: TypedFrame, header: str, flaws: dict[tuple[Flaw, str], Mask]
    ) -> Floats:
        """The values of the term at `index`, as in `Rows`. What is amiss is added to `flaws`."""
        problem, term = self.problem, self.problem.terms[index]
        centre, scale = problem.centre[index], problem.scale[index]
        if term.category is not None:
            keys = category_keys(frame.text[header])
            is_gap = flaws[Flaw.GAP, term.column] = (keys == "").to_numpy()
            is_new = ~is_gap & ~keys.isin(problem.categories[term.column]).to_numpy()
            is_own = (keys == category_key(term.category)).to_numpy()
            flaws[Flaw.NEW_CATEGORY, term.column] = is_new
            if not centre:
                key = Flaw.SOURCE_CATEGORY, term.column
                flaws[key] = flaws.get(key, False) | is_own
            return np.where(is_gap, np.nan, np.where(is_new, 0.0, (is_own - centre) / scale))

        values = (_numbers(term, frame, header, flaws) - centre) / scale
        seen = np.concatenate([problem.source.X[:, index + 1], problem.target_rows.X[:, index + 1]])
        reach = np.ptp(seen)
        is_far = (values < seen.min() - reach) | (values > seen.max() + reach)
        flaws[Flaw.FAR_OUTSIDE, term.column] = is_far
        if frame.symbols.get(header) != problem.signs.get(term.column):
            flaws[Flaw.OTHER_UNIT, term.column] = ~np.isnan(values)
        return values


def _numbers(
    term: Term, frame: TypedFrame, header: str, flaws: dict[tuple[Flaw, str], Mask]
) -> Floats:
    if header in frame.numbers:
        values = frame.numbers[header].to_numpy(float)
    else:
        # The reader takes a column for text if most of it is, but its few numbers still count.
        values = pd.to_numeric(frame.text[header].astype(object), errors="coerce").to_numpy(float)
    is_gap = flaws[Flaw.GAP, term.column] = ~np.isfinite(values)
    values = np.where(is_gap, np.nan, values)
    if not term.is_logged:
        return values
    flaws[Flaw.NO_LOGARITHM, term.column] = values <= 0
    return np.log(np.where(values > 0, values, np.nan))


# Reading the rows to predict for. Unlike other tables, they may have one column, or no numbers.

_POSITION = "paretoscope position"
_NUMBER_WITH_COMMA = re.compile(r"\s*[+\-−]?[\d.\s]*,[\d.,\s]*([eE][+-]?\d+)?\s*")


def read_new_rows(
    source: DataSource, needed: Sequence[str], encoding: str | None = None
) -> tuple[TypedFrame, pd.DataFrame]:
    """The cells to compute with, and the rows to hand back. `needed` are the columns to look for.

    >>> frame, rows = read_new_rows(b"dose\\n1,5\\n-2", ["dose"])
    >>> frame.numbers["dose"].tolist(), rows["dose"].tolist()
    ([1.5, -2.0], ['1.5', '-2'])
    """
    try:
        if isinstance(source, pd.DataFrame):
            return _read_every_row(source), source
        frame = _read_file(source, needed, encoding)
        return frame, _without_commas(frame)
    except NoTableError as error:
        hint = f"The first line should name the columns {named(needed)}".strip()
        raise InputError(f"In the new rows: {error} {hint}.") from None
    except InputError as error:
        raise InputError(f"In the new rows: {error}") from None


def _read_every_row(table: pd.DataFrame) -> TypedFrame:
    # The reader skips rows that are empty or that begin like a remark. With a number in front
    # none does, so that there is one prediction for each row.
    is_indexed = any(name is not None and name not in table for name in table.index.names)
    numbered = table.reset_index(drop=not is_indexed, allow_duplicates=True)
    numbered.insert(0, _POSITION, range(len(table)))
    frame = read_frame(numbered)
    return replace(frame, text=frame.text.drop(columns=_POSITION))


def _read_file(source: Source, needed: Sequence[str], encoding: str | None) -> TypedFrame:
    text = _text(source, encoding)
    # This comes first, because the reader would split a lone column at its decimal commas.
    if (table := _lone_column(text, needed)) is not None:
        return _read_every_row(table)
    try:
        return read_frame(source, encoding=encoding)
    except NoTableError:
        grid = read_grid(source, encoding=encoding)
        header, *rows = grid.head(len(grid.lines))
        if not rows or not set(map(_key, needed)) <= set(map(_key, header)):
            raise
    return _read_every_row(pd.DataFrame([row for row in rows if any(row)], columns=header))


def _text(source: Source, encoding: str | None) -> str:
    """The text of a file, or "" if it is of another kind. The reader then says what is wrong."""
    try:
        file, *others = load_files([source])
        return "" if others or file.is_found else file.text(encoding).content.strip()
    except InputError:
        return ""


def _lone_column(text: str, needed: Sequence[str]) -> pd.DataFrame | None:
    """The lines of `text` as one column, if the first is the name of a `needed` one."""
    header, _, body = text.partition("\n")
    if not body or _key(_unquoted(header)) not in map(_key, needed):
        return None
    return pd.DataFrame({_unquoted(header): [_unquoted(line) for line in body.split("\n")]})


def _key(name: str) -> tuple[str, ...]:
    return tuple(name.casefold().split())


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _without_commas(frame: TypedFrame) -> pd.DataFrame:
    """The cells as written, but numbers such as -0,5 in the notation of the predictions."""
    rows = frame.text.reset_index(drop=True)
    for header, values in frame.numbers.items():
        if header in rows and rows[header].str.contains(",", regex=False).any():
            rows[header] = [
                f"{value:.15g}" if pd.notna(value) and _NUMBER_WITH_COMMA.fullmatch(cell) else cell
                for cell, value in zip(rows[header], values, strict=True)
            ]
    return rows
