"""What a tool's reader found in a file."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import quoted


@dataclass(frozen=True)
class Measure:
    """What a column holds.

    `higher` is the direction if the tool states it, and `guess` the one to take if neither the tool
    nor the name of the `metric` does. `left_out` says why the column is no benchmark by default.
    A `unit` of None is told from the metric and the values.
    """

    metric: str = ""
    higher: bool | None = None
    role: str = "benchmark"
    left_out: str = ""
    unit: str | None = None
    guess: bool = True


@dataclass(frozen=True)
class Score:
    """One model's value on one metric of a task."""

    metric: str
    value: float
    error: float = math.nan
    higher: bool | None = None
    unit: str | None = None


SETTING = Measure(role="other", left_out="a setting", unit="")
SECONDS = Measure(higher=False, role="cost", left_out="a cost or speed", unit="seconds")
PART = "part of a group that is counted"
AVERAGE = "an average or total"


@dataclass(eq=False)
class Report:
    """The `scores` and `errors` of a file, by column and then by model, as a reader collects them."""

    tool: str
    form: str = "json"
    measures: dict[str, Measure] = field(default_factory=dict)
    scores: dict[str, dict[str, float] | pd.Series] = field(default_factory=dict)
    errors: dict[str, dict[str, float] | pd.Series] = field(default_factory=dict)
    run_times: dict[str, float] = field(default_factory=dict)
    details: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: Notes = field(default_factory=Notes)

    def add(
        self, model: str, column: str, measure: Measure, value: float, error: float = math.nan
    ) -> None:
        """Enter one `value`, with its standard `error`."""
        if self.measures.setdefault(column, measure).metric != measure.metric:
            column = f"{column} ({measure.metric})"
            self.measures.setdefault(column, measure)
        values = self.scores.setdefault(column, {})
        if values.get(model, value) != value and not math.isnan(value):
            self.notes.doubt(
                "reruns",
                f"The file has several results of {quoted(model)} on one task; the last was used.",
                [model],
            )
        values[model] = value
        self.errors.setdefault(column, {})[model] = error

    def add_column(self, column: str, measure: Measure, values: pd.Series) -> None:
        """Enter the `values` of all models."""
        self.measures[column], self.scores[column] = measure, values

    def add_task(
        self, model: str, task: str, scores: Sequence[Score], *, left_out: str = ""
    ) -> None:
        """Enter the `scores` of a task: the first under its name, and the rest as further columns."""
        role = "average" if left_out == AVERAGE else "benchmark"
        for at, score in enumerate(one for one in scores if not math.isnan(one.value)):
            column = f"{task} ({score.metric})" if at else task
            reason = "not the task's main metric" if at else left_out
            measure = Measure(score.metric, score.higher, role, reason, score.unit)
            self.add(model, column, measure, score.value, score.error)

    def add_limit(self, model: str) -> None:
        """Warn that the run of `model` was told to stop after some items."""
        self.notes.doubt(
            "unfinished",
            f"The run of {quoted(model)} had a limit, so its scores may rest on only a few items.",
            [model],
        )


@dataclass(frozen=True)
class ItemScore:
    """A model's result on one item, by one `metric`, after the `filter_name` that took its answer."""

    model: str
    item: str
    value: float
    metric: str
    filter_name: str = ""


@dataclass(frozen=True)
class ItemLog:
    """A tool's `results` on the items of one `task`. Those of the main metric and filter come first."""

    tool: str
    task: str
    results: list[ItemScore]
    form: str = "json"
    notes: Sequence[Note] = ()
