"""The tables of tools that write a row for each trial or run."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass

import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import count, named, quoted
from paretoscope.core.tables.cells import type_columns
from paretoscope.core.tables.columns import read_hint, words_of
from paretoscope.core.tables.layout import unique_headers

from .file import ToolFile
from .metrics import direction_of
from .report import SETTING, Measure, Report

# A name that ends in one of these is a setting, even after a metric, as in "loss_weight".
_SETTING = re.compile(
    r"(.* )?(weights?|coef\w*|lambda|alpha|beta\d?|gamma|eps(ilon)?|threshold|decay|scale|factor"
    r"|smoothing|margin|patience|interval|every|freq(uency)?|steps?|epochs?|iter\w*|seed|lr|index"
    r"|learning rate|dropout( rate)?|batch size|limit|norm|type|fn|port|(local|process) rank|id)"
)
_MAX_TITLE_ROWS = 10
_REASONS = {"cost": "a cost or speed", "spread": "a measure of spread", "size": "a size"}


@dataclass(eq=False)
class Rows:
    """Every column as `text`, and those that are mainly numbers as `numbers`, with their `report`."""

    text: pd.DataFrame
    numbers: pd.DataFrame
    report: Report

    def name_by(self, names: pd.Series, spare: pd.Series | None = None) -> None:
        """Index the rows by `names`. Blank and repeated ones get their `spare` name, or their row's."""
        rows = [f"row {at}" for at in range(1, len(names) + 1)]
        uses = Counter(names)
        others = rows if spare is None or not spare.is_unique else spare.tolist()
        index = pd.Index(
            [
                name if name and uses[name] == 1 else f"{name} ({other})" if name else other
                for name, other in zip(names.tolist(), others, strict=True)
            ]
        )
        if not index.is_unique:
            index = pd.Index([f"{name} ({row})" for name, row in zip(index, rows, strict=True)])
        self.text, self.numbers = self.text.set_axis(index), self.numbers.set_axis(index)

    def keep(self, column: str, states: Collection[str], noun: str) -> None:
        """Keep the rows whose `column` is empty or one of `states`, and say which others there were."""
        if column not in self.text:
            return
        written = self.text[column].str.replace(r"^\w+\.", "", regex=True)
        for state in written.unique():
            if state and state.upper() not in states:
                is_out = (written == state).reindex(self.text.index)
                self.leave_out(is_out, noun, f"whose state is {quoted(state)}")

    def leave_out(self, is_out: pd.Series, noun: str, why: str) -> None:
        """Drop the rows that `is_out` marks, with a note that says `why`."""
        if not is_out.any():
            return
        names = self.text.index[is_out].tolist()
        note = f"Left out {count(len(names), noun)} {why}: {named(names)}."
        if is_out.all():
            raise InputError(f"No {noun} is left to compare. {note} Give {noun}s that finished.")
        self.report.notes.add("unfinished", note, names)
        self.text, self.numbers = self.text[~is_out], self.numbers[~is_out]

    def finish(
        self, measure_of: Callable[[str], Measure | None], details: Collection[str] = ()
    ) -> Report:
        """Enter each numeric column for which there is a measure, and the text among `details`."""
        for header in self.numbers.columns:
            if measure := measure_of(header):
                self.report.add_column(header, measure, self.numbers[header])
        self.report.details = self.text[[h for h in details if h not in self.numbers]]
        return self.report


def headers_of(file: ToolFile, *signs: str) -> list[str]:
    """The headers of the file's table; none if it is text whose start lacks one of the `signs`."""
    if file.frame is not None:
        if file.frame.empty:
            return []
    elif not file.is_archive and not all(sign in file.head for sign in signs):
        return []
    return _header_rows(file)[-1]


def _header_rows(file: ToolFile) -> list[list[str]]:
    """The rows down to the header: the first that is mostly filled, since a title may stand above."""
    rows = file.grid.head(_MAX_TITLE_ROWS + 1) or [[]]
    is_full = [2 * sum(map(bool, row)) > len(row) for row in rows]
    return rows[: is_full.index(True) + 1 if any(is_full) else 1]


def rows_of(file: ToolFile, tool: str) -> Rows:
    """The rows below the headers of the file's table."""
    grid = file.grid
    top = _header_rows(file)
    columns = [column[len(top) :] for column in grid.columns]
    headers = unique_headers(top[-1], range(len(columns)), columns[0], Notes())
    cells = dict(zip(headers, columns, strict=True))
    if len(grid.lines) <= len(top):
        raise InputError(f"This output of {tool} has no rows; give one with finished runs.")
    typed = type_columns(cells, decimal_hint=grid.decimal_hint or ".")
    text = pd.DataFrame({h: column.to_pandas().str.strip() for h, column in cells.items()})
    numbers = pd.DataFrame({h: column.values for h, column in typed.numbers.items()}, text.index)
    return Rows(
        text,
        numbers,
        Report(tool, grid.form, notes=Notes(note for note in typed.notes if note.doubt)),
    )


def logged_measure(name: str, *, is_metric: bool) -> Measure:
    """Judge a number that a user's own code logged. `is_metric` says that it is surely no setting."""
    hint, words = read_hint(name), words_of(name)
    if _SETTING.fullmatch(words) and not words.endswith("acc norm") and hint.role != "cost":
        return SETTING
    if hint.role not in ("benchmark", "average"):
        reason = _REASONS.get(hint.role, "not a score")
        return Measure(role=hint.role, left_out=reason, unit=_cost_unit(words))
    return Measure() if is_metric or direction_of(name) is not None else SETTING


def _cost_unit(words: str) -> str:
    return "seconds" if words.endswith("runtime") else ""


def objective_guess(values: pd.Series) -> bool:
    """Whether higher is more likely to be better in an objective, whose `values` are in trial order.

    A search drifts towards better values. Failing that, a large fraction is usually a score, and
    anything else a loss.
    """
    values = values.dropna()
    if len(values) >= 30 and values.nunique() > 1:
        trend = values.rank().corr(pd.Series(range(len(values)), values.index, float))
        if abs(trend) * len(values) ** 0.5 > 2.5:
            return bool(trend > 0)
    return bool(values.between(0, 1).all() and values.max() > 0.5)
