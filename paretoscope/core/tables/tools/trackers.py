"""The exports of Weights & Biases and MLflow, whose runs hold whatever a user's code logged."""

import ast
import re
from dataclasses import replace

import pandas as pd

from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import named
from paretoscope.core.tables.columns import words_of

from .file import ToolFile
from .report import SECONDS, SETTING, Measure, Report
from .rows import Rows, headers_of, logged_measure, rows_of
from .values import is_number, label, mapping, number

_WANDB_COLUMNS = {
    *("Name", "State", "Notes", "User", "Tags", "Created", "Runtime", "Sweep", "ID", "Updated"),
    *("End Time", "Group", "Job Type", "Hostname", "Description", "Commit", "GitHub", "GPU Count"),
    "GPU Type",
}
_MLFLOW_COLUMNS = {
    *("Start Time", "Duration", "Run ID", "Name", "Source Type", "Source Name", "User", "Status"),
    *("experiment_id", "run_id", "start_time", "end_time"),
}
_HELD_OUT = re.compile(r"\b(eval|evaluation|test|val|valid|validation|dev)\b")
_TRAINING = re.compile(r"(train(ing)? )+\w+( \w+)?|loss|acc(uracy)?")
_SECTION = re.compile(r"(eval|test|val|valid|validation|dev|train|metrics?)/")
_MAX_CELL = 100_000


def read_wandb(file: ToolFile) -> Report | None:
    """Read the CSV of the table of runs, or the summary, config and name that the API gives."""
    headers = headers_of(file, "Name") or headers_of(file, "summary", "config", "name")
    is_from_api = {"summary", "config", "name"} <= set(headers)
    own = _WANDB_COLUMNS.intersection(headers)
    has_sign = any(h in ("_wandb", "_step", "_runtime") or _SECTION.match(h) for h in headers)
    is_export = (
        len(own) > 3 and own & {"Sweep", "Created", "End Time"} and own & {"Runtime", "State"}
    )
    if not (is_from_api or ("Name" in own and (is_export or (has_sign and len(own) > 1)))):
        return None
    rows = rows_of(file, "Weights & Biases")
    rows.name_by(rows.text["name" if is_from_api else "Name"], rows.text.get("ID"))
    rows.keep("State", ["FINISHED"], "run")
    if is_from_api:
        metrics, settings = _unpacked(rows.text["summary"]), _unpacked(rows.text["config"])
        rows.numbers = metrics.join(settings[settings.columns.difference(metrics.columns)])
        measures = {
            h: logged_measure(h, is_metric=True) for h in metrics.columns if not h.startswith("_")
        }
        return _finish(rows, dict.fromkeys(settings.columns, SETTING) | measures, is_sure=True)
    measures = {
        header: logged_measure(header, is_metric=bool(_SECTION.match(header)))
        for header in rows.numbers.columns
        if header not in _WANDB_COLUMNS and not header.startswith(("_", "column 1"))
    }
    # Where the scores are logged in sections, what stands outside them is the run's configuration.
    is_sure = any(_SECTION.match(header) for header in measures)
    return _finish(rows, measures | {"Runtime": SECONDS}, is_sure=is_sure)


def read_mlflow(file: ToolFile) -> Report | None:
    """Read the table of `search_runs`, or the CSV that the page of runs offers."""
    headers = headers_of(file, "metrics.") or headers_of(file, "Run ID")
    is_search = any(header.startswith("metrics.") for header in headers) and any(
        header in ("run_id", "tags.mlflow.runName") for header in headers
    )
    if not is_search and not (
        "Run ID" in headers and {"Source Type", "Source Name"} & set(headers)
    ):
        return None
    rows = rows_of(file, "MLflow")
    ids = rows.text.get("run_id" if is_search else "Run ID")
    names = rows.text.get("tags.mlflow.runName" if is_search else "Name")
    rows.name_by(pd.Series("", rows.text.index) if names is None else names, ids)
    rows.keep("status" if is_search else "Status", ["FINISHED"], "run")
    measures = {}
    for header in rows.numbers.columns:
        if not is_search and header not in _MLFLOW_COLUMNS and header != "column 1":
            measures[header] = logged_measure(header, is_metric=False)
        elif header.startswith("metrics."):
            measures[header] = logged_measure(header.removeprefix("metrics."), is_metric=True)
        elif header.startswith("params."):
            measures[header] = SETTING
    return _finish(rows, measures, is_sure=is_search)


def _finish(rows: Rows, measures: dict[str, Measure], *, is_sure: bool) -> Report:
    """Choose among the scores. Unless `is_sure`, the file does not tell settings from results."""
    numbers = rows.numbers
    scores = [header for header, measure in measures.items() if not measure.left_out]
    words = {header: words_of(header.removeprefix("metrics.")) for header in scores}
    has_held_out = any(map(_HELD_OUT.search, words.values()))
    fullest = max((numbers[header].count() for header in scores), default=0)
    for header in scores:
        is_training = _TRAINING.fullmatch(words[header]) and not _HELD_OUT.search(words[header])
        if has_held_out and is_training:
            measures[header] = replace(measures[header], left_out="a score on the training data")
        elif 2 * numbers[header].count() < fullest:
            measures[header] = replace(measures[header], left_out="mostly empty")
        elif numbers[header].count() > 2 and numbers[header].nunique() == 1:
            measures[header] = Measure(role="constant", left_out="the same for every model")
    # A number with many digits that differs from run to run was measured, or drawn by a sweep.
    unclear = [
        header
        for header, measure in measures.items()
        if not is_sure and measure is SETTING and _may_be_measured(header, numbers[header])
    ]
    if all(measure.left_out for measure in measures.values()):
        measures |= dict.fromkeys(unclear, Measure())
    elif unclear:
        rows.report.notes.append(
            Note(
                kind="settings",
                text=f"Are these settings or scores: {named(unclear)}?",
                doubt=f"The file does not tell settings from scores. Taken as settings: {named(unclear)}.",
                options=(Option("Settings"), Option("Scores", add=tuple(unclear))),
                subject=tuple(unclear),
            )
        )
    return rows.finish(measures.get)


def _may_be_measured(header: str, values: pd.Series) -> bool:
    values = values.dropna()
    is_fine = ((values - values.round(2)).abs() > 1e-9).any() and values.nunique() > len(values) / 2
    return bool(is_fine) and logged_measure(header, is_metric=True) is not SETTING


def _unpacked(cells: pd.Series) -> pd.DataFrame:
    """The numbers in a column of dictionaries, as Python prints them."""

    def numbers_in(cell: str) -> dict[str, float]:
        try:
            value = ast.literal_eval(re.sub(r"(?<=: )-?(nan|inf)\b", "None", cell[:_MAX_CELL]))
        except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            return {}
        return {label(key): number(v) for key, v in mapping(value).items() if is_number(v)}

    return pd.DataFrame([numbers_in(cell) for cell in cells], cells.index, dtype=float)
