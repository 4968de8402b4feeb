"""The tables of tools that write a row for each trial or run: tuners, AutoML and trackers."""

import ast
import re
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np
import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes, Option
from paretoscope.core.phrases import count, named, quoted
from paretoscope.core.tables.cells import type_columns
from paretoscope.core.tables.files import Limit
from paretoscope.core.tables.frame import unique_headers
from paretoscope.core.tables.grid import Grid, grid_from_rows, number_repeats
from paretoscope.core.tables.vocabulary import read_hint, words_of
from paretoscope.core.tables.wide import named_like_summaries, summarising_rows, with_brackets

from .file import ToolFile, is_number, label, mapping, number, parse_json, records, sequence
from .report import PART, SECONDS, SETTING, Measure, Report, direction_of

# A name that ends in one of these is a setting, even after a metric, as in "loss_weight".
_SETTING = re.compile(
    r"(.* )?(weights?|coef\w*|lambda|alpha|beta\d?|gamma|eps(ilon)?|threshold|decay|scale|factor"
    r"|smoothing|margin|patience|interval|every|freq(uency)?|steps?|epochs?|iter\w*|seed|lr|index"
    r"|learning rate|dropout( rate)?|batch size|limit|norm|type|fn|port|(local|process) rank|id)"
)
# Text without one of these sets of words is no tool's table, and is turned down without its cells.
_SIGNS = (
    *(("number", "value"), ("trial_index",), ("mean_test_",), ("model", "_time"), ("metrics.",)),
    *(("Run ID",), ("Name",), ("summary", "config", "name"), ("_runtime", "_timestamp")),
)
_INDEX = ("column 1", "Unnamed: 0")  # What pandas' index is called in a saved table.
_REASONS = {"cost": "a cost or speed", "spread": "a measure of spread", "size": "a size"}


@dataclass(eq=False)
class Rows:
    """Every column as `text`, and those that are mainly numbers as `numbers`, with their `report`."""

    text: pd.DataFrame
    numbers: pd.DataFrame
    report: Report

    def name_by(self, names: pd.Series, spare: pd.Series | None = None) -> None:
        """Index the rows by `names`. Blank and repeated ones get their `spare` name, or their row's."""
        if not names.is_unique or (names == "").any():
            if spare is None or not spare.is_unique:
                spare = pd.Series([f"row {at}" for at in range(1, len(names) + 1)], names.index)
            told = with_brackets(names, spare.where(names.duplicated(keep=False), ""))
            names = pd.Series(number_repeats(told.where(names != "", spare).tolist()))
        index = pd.Index(names).rename(None)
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
                self.report.measures[header] = measure
                self.report.scores[header] = self.numbers[header]
        self.report.details = self.text[[h for h in details if h not in self.numbers]]
        return self.report


def read_trials(file: ToolFile) -> Report | None:
    """Offer the file's table to the reader of each tool, which knows it by its headers."""
    if file.text and not any(all(word in file.head for word in words) for words in _SIGNS):
        return None
    grid = _grid(file)
    headers = grid.down_to_header()[-1]
    readers = (_optuna, _ax, _scikit_learn, _autogluon, _mlflow, _wandb)
    return next(filter(None, (read(grid, headers) for read in readers)), None)


def _grid(file: ToolFile) -> Grid:
    """The file's cells. A DataFrame that was saved as JSON is put together again, in any orientation."""
    if not file.is_json:
        return file.grid
    data = file.json_with() or file.json_records()
    table, rows = mapping(data), records(data)
    if "data" in table:
        names, lists = list(map(label, sequence(table.get("columns")))), sequence(table["data"])
        rows = records(lists) or [dict(zip(names, sequence(row), strict=False)) for row in lists]
    elif all(map(is_number, table)):
        rows = rows or records([*table.values()])
    else:
        by_index: dict[object, dict[str, object]] = {}
        for name, cells in table.items():
            for index, cell in mapping(cells).items() or enumerate(sequence(cells)):
                by_index.setdefault(str(index), {})[name] = cell
        rows = list(by_index.values())
    headers = list(dict.fromkeys(name for row in rows for name in row))
    if len(headers) < 3:
        return file.grid
    Limit.CELLS.check(len(headers) * len(rows))
    cells = [["" if row.get(name) is None else str(row[name]) for name in headers] for row in rows]
    return replace(grid_from_rows([headers, *cells], range(1, len(rows) + 2)), form="json")


def rows_of(grid: Grid, tool: str, *, has_two_headers: bool = False) -> Rows:
    """The rows below the headers of `grid`. Two rows of headers are joined as pandas joins them."""
    above = len(grid.down_to_header()) - 1
    top = grid.head(above + 1 + has_two_headers)
    if len(grid.lines) <= len(top):
        raise InputError(f"This output of {tool} has no rows; give one with finished runs.")
    columns = [column[len(top) :] for column in grid.columns]
    titles = ["_".join(filter(None, cells)) for cells in zip(*top[above:], strict=True)]
    headers = unique_headers(titles, range(len(columns)), columns[0], Notes())
    cells = dict(zip(headers, columns, strict=True))
    typed = type_columns(cells, guesses := Notes(), decimal_hint=grid.decimal_hint or ".")
    text = pd.DataFrame({h: column.to_pandas().str.strip() for h, column in cells.items()})
    numbers = pd.DataFrame({h: column.values for h, column in typed.items()}, text.index)
    notes = Notes(note for note in guesses if note.doubt)
    # A spreadsheet may have added totals.
    is_named = named_like_summaries(text.iloc[:, 0])
    if is_named.any() and (varies := numbers[~is_named].nunique() > 1).any():
        is_total = summarising_rows(numbers.loc[:, varies], text.iloc[:, 0], is_named)
        totals = [at for at in is_total if is_total[at]]
        for name in text.iloc[totals, 0]:
            notes.add("summary-rows", f"Skipped as a summary of the other rows: {quoted(name)}.")
        text, numbers = text.drop(totals), numbers.drop(totals)
    return Rows(text, numbers, Report(tool, grid.form, notes=notes))


def logged_measure(name: str, *, is_metric: bool) -> Measure:
    """Judge a number that a user's own code logged. `is_metric` says that it is surely no setting."""
    if re.match(r"system[/.]", name):
        return Measure(role="other", left_out="a reading of the machine", unit="")
    hint, words = read_hint(name), words_of(name)
    if _SETTING.fullmatch(words) and not words.endswith("acc norm") and hint.role != "cost":
        return SETTING
    if hint.role not in ("benchmark", "average"):
        reason = _REASONS.get(hint.role, "not a score")
        return Measure(role=hint.role, left_out=reason, unit="seconds" * words.endswith("runtime"))
    return Measure() if is_metric or direction_of(name) is not None else SETTING


def objective_guess(values: pd.Series) -> bool:
    """Whether higher is more likely to be better in an objective, whose `values` are in trial order.

    A search drifts towards better values. Failing that, a large fraction is usually a score, and
    anything else a loss.
    """
    values = values.dropna()
    if len(values) >= 30 and values.nunique() > 1:
        trend = np.corrcoef(values.rank(), np.arange(len(values)))[0, 1]
        if abs(trend) * len(values) ** 0.5 > 2.5:
            return bool(trend > 0)
    return bool(values.between(0, 1).all() and values.max() > 0.5)


# The table of Optuna's `study.trials_dataframe()`.

_OBJECTIVE = re.compile(r"values?(?:[_ ](.+))?")
_CONSTRAINT = re.compile(r"(system_attrs[_ ])?constraints([_ :].+)?|user_attrs[_ ]constraints?")
_PARAMETER = re.compile(r"params?[_ ]", re.IGNORECASE)


def _optuna(grid: Grid, headers: list[str]) -> Report | None:
    """Read the complete and feasible trials, named by their numbers."""
    has_sign = "datetime_start" in headers or any(h.startswith("params") for h in headers)
    if "number" not in headers or not has_sign or not any(map(_OBJECTIVE.fullmatch, headers)):
        return None
    # `multi_index=True` leaves a second row of headers, with nothing under "number".
    below = grid.head(len(grid.down_to_header()) + 1)[-1]
    rows = rows_of(grid, "Optuna", has_two_headers=not below[headers.index("number")])
    rows.name_by(rows.text["number"])
    rows.keep("state", ["COMPLETE"], "trial")
    for header in rows.text.columns:
        if _CONSTRAINT.fullmatch(header):
            is_violated = rows.text[header].map(_is_violated).astype(bool)
            if header in rows.numbers:
                is_violated = rows.numbers[header] > 0
            rows.leave_out(is_violated, "trial", "for breaking a constraint")
    if "duration" in rows.text and "duration" not in rows.numbers:
        durations = pd.to_timedelta(rows.text["duration"], errors="coerce")
        rows.numbers = rows.numbers.assign(duration=durations.dt.total_seconds())
    elif "duration" in rows.numbers and grid.form == "json":  # pandas writes milliseconds.
        rows.numbers = rows.numbers.assign(duration=rows.numbers["duration"] / 1000)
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


def _is_violated(cell: str) -> bool:
    """Whether a constraint in a cell such as "(0.3, -1.0)" is above 0."""
    values = re.sub(r"np\.float\d+", "", cell)
    return any(number(value) > 0 or value == "inf" for value in re.split(r"[\s,()\[\]]+", values))


# The tables of Ax: a row an arm, as `summarize` and `exp_to_df` give it, or a row an arm and metric.

_AX_BOOKKEEPING = ("trial_index", "arm_name", "is_feasible", *_INDEX)
_MAX_OPTIONS = 3


def _ax(grid: Grid, headers: list[str]) -> Report | None:
    """Read the completed and feasible arms, named by their trials' numbers where those are unique."""
    if not {"trial_index", "arm_name"} <= set(headers):
        return None
    rows = rows_of(grid, "Ax")
    if {"metric_name", "mean"} <= set(headers):
        return _ax_long(rows)
    trials = rows.text["trial_index"]
    rows.name_by(trials if trials.is_unique else rows.text["arm_name"], "trial " + trials)
    candidates = [header for header in rows.numbers.columns if header not in _AX_BOOKKEEPING]
    metrics, is_sure = _ax_metrics(rows, candidates)
    rows.keep("trial_status", ["COMPLETED"], "trial")
    if "is_feasible" in rows.text:
        is_infeasible = rows.text["is_feasible"].str.lower().isin(["false", "0"])
        rows.leave_out(is_infeasible, "trial", "for breaking a constraint")
    measures = dict.fromkeys(candidates, SETTING)
    measures |= {name: Measure(guess=objective_guess(rows.numbers[name])) for name in metrics}
    if not is_sure and (rest := [name for name in candidates if name not in metrics]):
        rows.report.notes.append(_ax_question(metrics, rest))
    return rows.finish(measures.get)


def _ax_metrics(rows: Rows, candidates: list[str]) -> tuple[list[str], bool]:
    """The metrics, which Ax writes before the parameters, and whether their end is certain."""
    headers = rows.text.columns.tolist()
    # The parameters have begun by the first column of words or of a setting's name.
    for at, header in enumerate(headers):
        before = [name for name in candidates if name in headers[:at]]
        is_words = header not in rows.numbers and (rows.text[header] != "").any()
        if before and (is_words or logged_measure(header, is_metric=True) is SETTING):
            candidates = before
            if header == "is_feasible":
                return candidates, True
            break
    is_done = rows.text.get("trial_status", pd.Series("", rows.text.index)) == "COMPLETED"
    is_empty = rows.numbers[candidates].isna()
    # An unfinished trial lacks metrics. Only a conditional parameter is missing from finished ones.
    is_metric = (is_empty[~is_done].any() & ~is_empty[is_done].any()).to_dict()
    for name in candidates:
        is_named = logged_measure(name, is_metric=False).role in ("benchmark", "cost")
        is_metric[name] |= is_named or name == candidates[0]
    end = max((at for at, name in enumerate(candidates, 1) if is_metric[name]), default=0)
    has_bare_trial = is_empty[candidates[:end]].all(axis=1).any()
    return candidates[:end], end == len(candidates) or bool(has_bare_trial)


def _ax_question(metrics: list[str], rest: list[str]) -> Note:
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


def _ax_long(rows: Rows) -> Report:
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
        report.measures[str(metric)] = Measure(guess=objective_guess(last["mean"]))
        report.scores[str(metric)], report.errors[str(metric)] = last["mean"], last["sem"]
    return report


# The `cv_results_` of scikit-learn's searches.

_SCORE = re.compile(r"(?:mean|split\d+)_(test|train)_(.+)")


def _scikit_learn(grid: Grid, headers: list[str]) -> Report | None:
    """Read the candidates, named by their parameters. Each scorer's mean over the folds is counted."""
    has_sign = any(re.match(r"params$|param_|rank_test_|split0_test_", h) for h in headers)
    if not has_sign or not any(header.startswith("mean_test_") for header in headers):
        return None
    rows = rows_of(grid, "scikit-learn")
    settings = [header for header in rows.text.columns if header.startswith("param_")]
    if {"iter", "n_resources"} <= set(rows.numbers.columns):
        # Successive halving scores its earlier rounds on less data.
        is_last = rows.numbers["iter"] == rows.numbers["iter"].max()
        rows.text, rows.numbers = rows.text[is_last], rows.numbers[is_last]
        rows.report.notes.add("unfinished", "Only the last round of halving was read.")
    rows.name_by(_candidate_names(rows.text, settings))
    means = [header for header in rows.numbers.columns if header.startswith("mean_test_")]
    rows.leave_out(rows.numbers[means].isna().all(axis=1), "candidate", "without a score")
    for mean in means:
        folds = rows.numbers.filter(regex=rf"^split\d+{re.escape(mean.removeprefix('mean'))}$")
        if len(folds.columns) > 1:
            rows.report.errors[mean] = folds.sem(axis=1)
            rows.report.notes.add(
                "error-bars",
                "The standard errors are those of the mean over the folds. Folds share training "
                "data, so the true errors may be larger.",
            )

    def measure_of(header: str) -> Measure | None:
        if found := _SCORE.fullmatch(header):
            split, scorer = found.groups()
            reason = "a score on the training data" if split == "train" else PART
            # A scorer is always higher-is-better: scikit-learn negates the losses.
            return Measure(scorer, True, left_out="" if header in means else reason)
        if header in ("mean_fit_time", "mean_score_time"):
            return SECONDS
        return SETTING if header in settings else None

    return rows.finish(measure_of, settings)


def _candidate_names(text: pd.DataFrame, settings: list[str]) -> pd.Series:
    """Each candidate's parameters, after the model's name if the searches of several were stacked."""
    if "params" in text:
        names = text["params"].str.replace(r"\s+", " ", regex=True)
    else:
        pairs = [[f"{h.removeprefix('param_')}={cell}" for cell in text[h]] for h in settings]
        names = pd.Series([", ".join(row) for row in zip(*pairs, strict=True)] or "", text.index)
    for header in text.columns:
        if header.lower() in ("model", "model_name", "estimator", "classifier"):
            return (text[header] + " " + names).str.strip()
    return names


# The table of AutoGluon's `predictor.leaderboard()`.

_AUTOGLUON_SIGNS = {
    "stack_level",
    "fit_order",
    "fit_time_marginal",
    "pred_time_val",
    "pred_time_test",
}
_AUTOGLUON_BOOKKEEPING = ("stack_level", "fit_order", "can_infer", "model", *_INDEX)
# The test scores stand for a model where there are any.
_SCORES = ("score_test", "metric_error_test", "score_val", "metric_error_val")


def _autogluon(grid: Grid, headers: list[str]) -> Report | None:
    """Read the models. AutoGluon negates a loss, so that higher is better in every score."""
    if not all(set(headers) & set(signs) for signs in (["model"], _AUTOGLUON_SIGNS, _SCORES)):
        return None
    rows = rows_of(grid, "AutoGluon")
    rows.name_by(rows.text["model"])
    main = next((h for h in _SCORES if h in rows.numbers and rows.numbers[h].notna().any()), "")
    metrics = rows.text["eval_metric"].unique() if "eval_metric" in rows.text else []
    metric = str(metrics[0]) if len(metrics) == 1 else ""
    # Extra metrics follow the test score, or for time series, which are not stacked, all else.
    extra = headers[headers.index(main) :] if main.endswith("test") else []
    if "stack_level" in headers or "fit_order" not in headers:
        extra = list(takewhile(lambda header: header not in _SCORES[2:], extra))

    def measure_of(header: str) -> Measure | None:
        if header in _SCORES:
            reason = "" if header == main else "the test score is counted"
            return Measure(metric, header.startswith("score"), left_out=reason)
        if header.startswith(("pred_time", "fit_time")):
            return SECONDS
        if header.startswith("memory_size"):
            return Measure(higher=False, role="size", left_out="a size", unit="bytes")
        if header in _AUTOGLUON_BOOKKEEPING:
            return None
        # An error above 0 has had its sign turned back by hand.
        is_negated = not (rows.numbers[header] > 0).all()
        return Measure(header, is_negated or None) if header in extra else SETTING

    return rows.finish(measure_of)


# The exports of Weights & Biases and MLflow, whose runs hold whatever a user's code logged.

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
_FOLD = r"(?i)(.*[^a-z])?(fold|split|seed)[ _=#-]*\d+"
_TRAINING = re.compile(r"((avg|mean|best|final) )?(train(ing)? )+\w+( \w+)?|loss|acc(uracy)?")
_SECTION = re.compile(r"(eval|test|val|valid|validation|dev|train|metrics?)/")
# `define_metric` has a summary keep these of a metric's history.
_KEPT = re.compile(r"\.(min|max|mean|last|first|best)$")
_MAX_CELL = 100_000


def _wandb(grid: Grid, headers: list[str]) -> Report | None:
    """Read the CSV of the table of runs, or the summary, config and name that the API gives."""
    is_from_api = {"summary", "config", "name"} <= set(headers)
    own = _WANDB_COLUMNS.intersection(headers)
    has_sign = any(h in ("_wandb", "_step", "_runtime") or _SECTION.match(h) for h in headers)
    is_export = own & {"Sweep", "Created", "End Time"} and own & {"Runtime", "State"}
    is_table = "Name" in own and ((is_export and len(own) > 3) or (has_sign and len(own) > 1))
    # A script may have spread the summary and the config over columns.
    name = next((header for header in ("Name", "name", "run_name") if header in headers), "")
    if not (is_from_api or is_table or (name and {"_runtime", "_timestamp"} <= set(headers))):
        return None
    rows = rows_of(grid, "Weights & Biases")
    rows.name_by(rows.text[name], rows.text.get("ID", rows.text.get("id")))
    rows.keep("State" if "State" in headers else "state", ["FINISHED"], "run")
    if is_from_api:
        metrics, settings = _unpacked(rows.text["summary"]), _unpacked(rows.text["config"])
        is_lost = metrics.isna().all(axis=1) & (rows.text["summary"] != "{}")
        if lost := metrics.index[is_lost].tolist():
            said = f"No number could be read from the summary of {named(lost)}; check those cells."
            rows.report.notes.doubt("unreadable", said, lost)
        rows.numbers = metrics.join(settings[settings.columns.difference(metrics.columns)])
        measures = {h: logged_measure(h, is_metric=True) for h in metrics.columns if h[:1] != "_"}
        measures = dict.fromkeys(settings.columns, SETTING) | _best_kept(rows, measures)
        return _finish_runs(rows, measures, is_sure=True)
    measures = {
        header: logged_measure(
            header, is_metric=bool(_SECTION.match(header) or _KEPT.search(header))
        )
        for header in rows.numbers.columns
        if header not in _WANDB_COLUMNS and not header.startswith(("_", "column 1"))
    }
    # Where the scores are logged in sections, what stands outside them is the run's configuration.
    is_sure = any(_SECTION.match(header) for header in measures)
    return _finish_runs(rows, _best_kept(rows, measures) | {"Runtime": SECONDS}, is_sure=is_sure)


def _best_kept(rows: Rows, measures: dict[str, Measure]) -> dict[str, Measure]:
    """Count one summary of each metric, under the metric's name: its best value, if that was kept."""
    summaries: dict[str, dict[str, str]] = {}
    for header in measures:
        if kept := _KEPT.search(header):
            summaries.setdefault(header[: kept.start()], {})[kept[1]] = header
    for name, headers in summaries.items():
        measure, higher = logged_measure(name, is_metric=True), direction_of(name)
        if higher is None and len(ends := headers.keys() & {"min", "max"}) == 1:
            measure = replace(measure, higher=(higher := "max" in ends))
        order = ("best", "min" if higher is False else "max", "last", "mean", *headers)
        best = headers[next(key for key in order if key in headers)]
        measures |= dict.fromkeys(headers.values(), Measure(left_out="another summary is counted"))
        # Some runs of a project may have been logged without `define_metric`.
        values = rows.numbers.pop(best)
        rows.numbers[name] = values.fillna(rows.numbers[name]) if name in rows.numbers else values
        measures[name] = measure
        del measures[best]
    return measures


def _mlflow(grid: Grid, headers: list[str]) -> Report | None:
    """Read the table of `search_runs`, or the CSV that the page of runs offers."""
    has_metrics = any(header.startswith("metrics.") for header in headers)
    is_search = has_metrics and bool({"run_id", "tags.mlflow.runName"} & {*headers})
    if not (is_search or ("Run ID" in headers and {"Source Type", "Source Name"} & {*headers})):
        return None
    rows = rows_of(grid, "MLflow")
    ids = rows.text.get("run_id" if is_search else "Run ID")
    names = rows.text.get("tags.mlflow.runName" if is_search else "Name")
    rows.name_by(pd.Series("", rows.text.index) if names is None else names, ids)
    rows.keep("status" if is_search else "Status", ["FINISHED"], "run")
    if ids is not None and names is not None:
        _average_folds(rows, ids.name, names.name)
    measures = {}
    for header in rows.numbers.columns:
        if not is_search and header not in _MLFLOW_COLUMNS and header != "column 1":
            measures[header] = logged_measure(header, is_metric=False)
        elif header.startswith("metrics."):
            measures[header] = logged_measure(header.removeprefix("metrics."), is_metric=True)
        elif header.startswith("params."):
            measures[header] = SETTING
    return _finish_runs(rows, measures, is_sure=is_search)


def _average_folds(rows: Rows, ids: Hashable, names: Hashable) -> None:
    """Give a run the mean of its child runs that are called like folds or seeds, and leave those out."""
    parents = rows.text.get("tags.mlflow.parentRunId", rows.text.get("Parent Run ID"))
    if parents is None:
        return
    is_fold = rows.text[names].str.fullmatch(_FOLD) & parents.isin(rows.text[ids])
    means = rows.numbers[is_fold].groupby(parents[is_fold]).mean(skipna=False)
    rows.numbers = rows.numbers.fillna(means.reindex(rows.text[ids]).set_axis(rows.text.index))
    rows.leave_out(is_fold, "run", "as the folds of others, which have their mean")


def _finish_runs(rows: Rows, measures: dict[str, Measure], *, is_sure: bool) -> Report:
    """Choose among the scores. Unless `is_sure`, the file does not tell settings from results."""
    numbers = rows.numbers
    scores = [header for header, measure in measures.items() if not measure.left_out]
    words = {header: words_of(header.removeprefix("metrics.")) for header in scores}
    has_held_out = any(map(_HELD_OUT.search, words.values()))
    for header in scores:
        is_training = _TRAINING.fullmatch(words[header]) and not _HELD_OUT.search(words[header])
        if has_held_out and is_training:
            measures[header] = replace(measures[header], left_out="a score on the training data")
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
        names, text = tuple(unclear), f"Are these settings or scores: {named(unclear)}?"
        doubt = f"The file does not tell settings from scores. Taken as settings: {named(names)}."
        options = (Option("Settings"), Option("Scores", add=names))
        rows.report.notes.append(Note("settings", text, names, doubt, options))
    return rows.finish(measures.get)


def _may_be_measured(header: str, values: pd.Series) -> bool:
    values = values.dropna()
    is_fine = ((values - values.round(2)).abs() > 1e-9).any() and values.nunique() > len(values) / 2
    return bool(is_fine) and logged_measure(header, is_metric=True) is not SETTING


def _unpacked(cells: pd.Series) -> pd.DataFrame:
    """The numbers in a column of dictionaries, as Python prints them."""

    def parsed(cell: str) -> object:
        cell = " ".join(cell.split())  # Neither parser takes a no-break space.
        try:
            return ast.literal_eval(re.sub(r"(?<=: )-?(nan|inf)\b", "None", cell[:_MAX_CELL]))
        except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            return parse_json(cell)

    def numbers_in(value: object, prefix: str = "") -> dict[str, float]:
        found: dict[str, float] = {}
        # Tables, images and histograms state a type, and hold no score.
        for key, inner in ({} if "_type" in mapping(value) else mapping(value)).items():
            name = prefix + label(key)
            found |= {name: number(inner)} if is_number(inner) else numbers_in(inner, f"{name}.")
        return found

    return pd.DataFrame([numbers_in(parsed(cell)) for cell in cells], cells.index, dtype=float)
