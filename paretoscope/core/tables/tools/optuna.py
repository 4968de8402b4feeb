"""The table of Optuna's `study.trials_dataframe()`."""

import re

import pandas as pd

from .file import ToolFile
from .report import SECONDS, SETTING, Measure, Report
from .rows import Rows, headers_of, logged_measure, objective_guess, rows_of
from .values import number

_OBJECTIVE = re.compile(r"values?(?:[_ ](.+))?")
_PARAMETER = re.compile(r"params?[_ ]", re.IGNORECASE)


def read_trials(file: ToolFile) -> Report | None:
    """Read the complete and feasible trials, named by their numbers."""
    headers = headers_of(file, "number", "value")
    has_sign = "datetime_start" in headers or any(h.startswith("params") for h in headers)
    if "number" not in headers or not has_sign or not any(map(_OBJECTIVE.fullmatch, headers)):
        return None
    rows = rows_of(file, "Optuna")
    if len(rows.text) > 1 and not rows.text["number"].iloc[0]:
        _join_header_rows(rows, headers)
    rows.name_by(rows.text["number"])
    rows.keep("state", ["COMPLETE"], "trial")
    for header in rows.text.columns:
        if re.match(r"(system_attrs[_ ]constraints|user_attrs[_ ]constraints?$)", header):
            is_infeasible = rows.text[header].map(_is_violated).astype(bool)
            rows.leave_out(is_infeasible, "trial", "for breaking a constraint")
    if "duration" in rows.text:
        durations = pd.to_timedelta(rows.text["duration"], errors="coerce")
        if "duration" not in rows.numbers:
            rows.numbers = rows.numbers.assign(duration=durations.dt.total_seconds())
    in_order = rows.numbers.sort_values("number") if "number" in rows.numbers else rows.numbers

    def measure_of(header: str) -> Measure | None:
        if _OBJECTIVE.fullmatch(header):
            return Measure(guess=objective_guess(in_order[header]))
        if header == "duration":
            return SECONDS
        if _PARAMETER.match(header):
            return SETTING
        if header.startswith("user_attrs"):
            role = logged_measure(header.removeprefix("user_attrs"), is_metric=True).role
            return Measure(role=role, left_out="not an objective")
        return None

    return rows.finish(measure_of, list(filter(_PARAMETER.match, rows.text.columns)))


def _join_header_rows(rows: Rows, headers: list[str]) -> None:
    """Join the two rows of headers that `multi_index=True` leaves in a file."""
    pairs = zip(headers, rows.text.iloc[0], strict=True)
    joined = pd.Index(["_".join(filter(None, pair)) for pair in pairs])
    rows.text = rows.text.iloc[1:].set_axis(joined, axis=1).loc[:, ~joined.duplicated()]
    rows.numbers = rows.text.map(number).dropna(axis=1, how="all")


def _is_violated(cell: str) -> bool:
    """Whether a constraint in a cell such as "(0.3, -1.0)" is above 0."""
    values = re.sub(r"np\.float\d+", "", cell)
    return any(number(value) > 0 or value == "inf" for value in re.split(r"[\s,()\[\]]+", values))
