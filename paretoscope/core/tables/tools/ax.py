"""The tables of Ax: a row an arm, as `summarize` and `exp_to_df` give it, or a row an arm and metric."""

import pandas as pd

from paretoscope.core.notes import Note, Option
from paretoscope.core.phrases import named

from .file import ToolFile
from .metrics import direction_of
from .report import SETTING, Measure, Report
from .rows import Rows, headers_of, logged_measure, objective_guess, rows_of

_BOOKKEEPING = ("trial_index", "arm_name", "is_feasible", "column 1", "Unnamed: 0")
_MAX_OPTIONS = 3


def read_trials(file: ToolFile) -> Report | None:
    """Read the completed and feasible arms, named by their trials' numbers where those are unique."""
    headers = headers_of(file, "trial_index", "arm_name")
    if not {"trial_index", "arm_name"} <= set(headers):
        return None
    rows = rows_of(file, "Ax")
    if {"metric_name", "mean"} <= set(headers):
        return _from_long(rows)
    trials = rows.text["trial_index"]
    rows.name_by(trials if trials.is_unique else rows.text["arm_name"], "trial " + trials)
    candidates = [header for header in rows.numbers.columns if header not in _BOOKKEEPING]
    metrics, is_sure = _metrics(rows, candidates)
    rows.keep("trial_status", ["COMPLETED"], "trial")
    if "is_feasible" in rows.text:
        is_infeasible = rows.text["is_feasible"].str.lower().isin(["false", "0"])
        rows.leave_out(is_infeasible, "trial", "for breaking a constraint")
    measures = dict.fromkeys(candidates, SETTING)
    measures |= {name: Measure(guess=objective_guess(rows.numbers[name])) for name in metrics}
    if not is_sure and (rest := [name for name in candidates if name not in metrics]):
        rows.report.notes.append(_question(metrics, rest))
    return rows.finish(measures.get)


def _metrics(rows: Rows, candidates: list[str]) -> tuple[list[str], bool]:
    """The metrics, which Ax writes before the parameters, and whether their end is certain."""
    headers = rows.text.columns.tolist()
    if "is_feasible" in headers:
        before = [name for name in candidates if name in headers[: headers.index("is_feasible")]]
        if before:
            return before, True
    if "trial_status" in rows.text:
        # A trial that gave no result has its parameters and nothing else.
        unfinished = rows.numbers[rows.text["trial_status"] != "COMPLETED"]
        empty = [name for name in candidates if unfinished[name].isna().all()]
        if 0 < len(empty) < len(candidates):
            return empty, True

    def is_like_a_metric(name: str) -> bool:
        measure = logged_measure(name, is_metric=False)
        return measure.role in ("benchmark", "cost") and direction_of(name) is not None

    return [name for at, name in enumerate(candidates) if not at or is_like_a_metric(name)], False


def _question(metrics: list[str], rest: list[str]) -> Note:
    more = [rest[: n + 1] for n in range(min(len(rest) - 1, _MAX_OPTIONS))] or [rest]
    return Note(
        kind="objectives",
        text="Which columns are results, and not parameters?",
        doubt=f"Ax does not mark its metrics. They were taken to be {named(metrics)}, and the "
        f"parameters to be {named(rest)}.",
        options=(
            Option(f"Only {named(metrics)}"),
            *(Option(f"Also {named(names)}", add=tuple(names)) for names in more),
        ),
        subject=(*metrics, *rest),
    )


def _from_long(rows: Rows) -> Report:
    text, report = rows.text, rows.report
    is_one_arm = text.groupby("trial_index")["arm_name"].nunique().max() == 1
    names = text["trial_index" if is_one_arm else "arm_name"]
    numbers = rows.numbers.reindex(columns=["mean", "sem", "step"])
    # A metric that was tracked during a trial ends at its last step.
    numbers = numbers.assign(name=names, metric=text["metric_name"])
    numbers = numbers.sort_values("step", kind="stable")
    for metric, group in numbers.groupby("metric", sort=False):
        last: pd.DataFrame = group.drop_duplicates("name", keep="last").set_index("name")
        last = last.rename_axis(None)
        report.add_column(str(metric), Measure(guess=objective_guess(last["mean"])), last["mean"])
        report.errors[str(metric)] = last["sem"]
    return report
