"""Which mixture of the benchmarks is a user's task? See docs/maths/mixtures.md."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import nnls
from scipy.special import stdtr

from paretoscope.core.arguments import wrong
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.caching import cached_property
from paretoscope.core.defaults import Missing
from paretoscope.core.errors import InputError
from paretoscope.core.phrases import count, in_unit, listed, named, number, quoted, suggestion
from paretoscope.core.tables import (
    TASK_COLUMN,
    BenchmarkTable,
    Edit,
    ItemResults,
    TableSource,
    as_table,
    name_key,
)

from .comparison import (
    Comparison,
    check_size,
    compare_source,
    fill_holes,
    numeric_columns,
    usual_worst,
)
from .plan import match_names

MIN_KNOWN = 5
# The pull toward equal weights. From 2 to 16, the lists that follow differ little.
_PULL = 8.0
_MAX_FOLDS = 20
_RESAMPLES = 40
_MAX_FITTED = 2000
_LEVEL = 0.05
# The fit is an improvement only if its error is below this share of that of equal weights.
_CLEARLY_LESS = 0.9
# A dash between spaces is a separator. Any other dash is a minus sign, or part of a name.
_SEPARATOR = re.compile(r"\s*(?:->|[→:=;,|\t])[\s:=;,|]*|\s+[-–—]\s+|\s+")
_LIST_MARK = re.compile(r"^(?:[-*•]|\d+[.)])\s+")


@dataclass(frozen=True, eq=False)
class TaskScores:
    """A task's scores, by the names of the models that have one."""

    name: str
    scores: pd.Series
    higher_is_better: bool
    unit: str = ""

    @classmethod
    def of_column(cls, table: BenchmarkTable, name: str, higher_is_better: bool) -> "TaskScores":
        scores = table.scores[name]
        return cls(name, scores[np.isfinite(scores)], higher_is_better, table.columns[name].unit)

    @classmethod
    def of_results(cls, results: ItemResults, known: Sequence[str]) -> "TaskScores":
        """Each model's mean result, under its name among the `known` ones."""
        names = match_names(results.names, known).names
        means = pd.DataFrame(results.scores, names).mean(axis=1).dropna()
        return cls("your results", means.groupby(level=0).mean(), results.higher_is_better)

    def on(self, comparison: Comparison) -> tuple[Indices, Floats]:
        """The rows of `comparison` that have a score, and those scores signed so that lower is better."""
        scores = self.scores.reindex(comparison.names).to_numpy(float)
        rows = np.flatnonzero(np.isfinite(scores))
        return rows, -scores[rows] if self.higher_is_better else scores[rows]

    def amount(self, gap: float) -> str:
        """A difference between two of the scores, in words."""
        return in_unit(gap, self.unit, up=False)


def benchmarks_beside(benchmarks: Iterable[str], task: TaskScores) -> list[str]:
    """The `benchmarks` that are not the task itself. Raises InputError if there is none."""
    others = [name for name in benchmarks if name != task.name]
    if not others:
        raise InputError(
            f"With {quoted(task.name)} as the task, no benchmark is left to compare it with. "
            "Choose another task, or more benchmarks."
        )
    return others


@dataclass(frozen=True, eq=False, repr=False)
class Mixture:
    """The mixture of benchmarks that best matches a task, and how well it predicts other models.

    Attributes
    ----------
    weights
        Each benchmark's share, for the `weights` of `recommend` and `plan`. They sum to 1.
    predictions
        Every model's predicted score on the task. One whose score is known was left out of the fit
        that predicts it.
    known
        The scores that the fit rests on.
    error, equal_error, mean_error
        The root mean square error on models left out: of the fit, of equal weights, and of the other
        models' mean score.
    correlation
        The correlation between the known scores and their predictions.
    predicts
        Whether the fit predicts models left out better than their mean does, by more than luck.
    task, comparison
        The task's scores, and the table as it was compared.

    Examples
    --------
    >>> rows = [f"M{a}{b},{10 * a},{10 * b},{9 * a + b}" for a in range(6) for b in range(6)]
    >>> fit = fit_mixture("\\n".join(["model,a,b,mine", *rows]).encode(), "mine")
    >>> fit.predicts, fit.weights["a"] > 0.8, fit.weights["mine"]
    (True, True, 0.0)
    """

    weights: dict[str, float]
    predictions: pd.Series
    known: pd.Series
    error: float
    equal_error: float
    mean_error: float
    correlation: float
    predicts: bool
    task: TaskScores
    comparison: Comparison
    _problem: "_Problem" = field(repr=False)

    def __repr__(self) -> str:
        return f"Mixture({self.task.name!r}, predicts={self.predicts}, error={number(self.error)})"

    @cached_property
    def weight_ranges(self) -> dict[str, tuple[float, float]]:
        """For each fitted weight, the range of the middle 80% of refits on resampled models."""
        problem, n = self._problem, len(self._problem.losses)
        draws = np.random.default_rng(0).integers(n, size=(_RESAMPLES, n))
        refits = [problem.shares(problem.fit(rows)) for rows in draws]
        lows, highs = np.quantile(refits, (0.1, 0.9), axis=0).tolist()
        return dict(zip(problem.names, zip(lows, highs, strict=True), strict=True))

    @property
    def headline(self) -> str:
        """What the fit found, in a sentence or two."""
        task, models = self.task, count(len(self.known), "model")
        if not self.predicts:
            better = "lower" if task.higher_is_better else "higher"
            hint = ""
            if self._problem.is_opposed:
                hint = f" It runs against the benchmarks: is {better} better on it?"
            return (
                f"On these {models}, no mixture of the benchmarks predicts {task.name} clearly "
                f"better than its mean does.{hint}"
            )
        names = sorted(self._problem.names, key=lambda name: -self.weights[name])
        largest = [name for name in names[:2] if name == names[0] or self.weights[name] >= 0.01]
        shares = listed([f"{name} ({self.weights[name]:.0%})" for name in largest])
        error, equal, mean = map(task.amount, (self.error, self.equal_error, self.mean_error))
        if len(names) == 1:
            return (
                f"With one benchmark there is nothing to mix. {names[0]} predicts {task.name} with a "
                f"typical miss of {error}, against {mean} for guessing the mean."
            )
        return (
            f"The mixture that best matches {task.name} weighs {shares} most. On a model that it has "
            f"not seen, it typically misses by {error}, against {equal} for equal weights and {mean} "
            "for guessing the mean."
        )

    @property
    def warnings(self) -> list[str]:
        """Why the weights may not serve."""
        if not self.predicts:
            return ["The fit does not predict models left out. Keep equal weights, or add scores."]
        if self.error > _CLEARLY_LESS * self.equal_error:
            return ["Equal weights predict models left out about as well, or better."]
        return []

    def to_dict(self) -> dict[str, Any]:
        """The fit as plain values, ready for JSON."""
        keys = ("weights", "weight_ranges", "predicts", "error", "equal_error", "mean_error")
        return {
            "target": self.task.name,
            "known": len(self.known),
            **{key: getattr(self, key) for key in (*keys, "correlation", "headline", "warnings")},
            "doubts": self.comparison.doubts,
        }


def fit_mixture(
    table: TableSource,
    target: str | Mapping[str, float] | pd.Series | ItemResults,
    *,
    higher_is_better: bool | None = None,
    missing: Missing = "estimate",
    benchmarks: Iterable[str] | None = None,
    higher: Iterable[str] = (),
    lower: Iterable[str] = (),
    scale: str = "auto",
    limit: Iterable[str] = (),
    exclude: Iterable[str] = (),
    log: Iterable[str] = (),
    tolerance: Mapping[str, object] | Iterable[str] = (),
) -> Mixture:
    """Find the mixture of benchmarks that best matches a task whose scores are known for some models.

    Parameters
    ----------
    table
        A DataFrame, a table from `read_table`, or a file's path or bytes.
    target
        The task's column, which may be empty for most models. Or its scores by model, or results
        from `read_items`. At least five models need a score.
    higher_is_better
        The task's direction. By default it is that of the column or the results, or else higher.
    missing, benchmarks, higher, lower, scale, limit, exclude, log, tolerance
        As in `recommend`. The weights suit a `recommend` or a `plan` with the same options.

    Returns
    -------
    Mixture
        The weights, and how well they predict models that the fit has not seen.

    Examples
    --------
    >>> rows = [f"M{a}{b},{10 * a},{10 * b}" for a in range(3) for b in range(3)]
    >>> scores = {"M00": 0, "M02": 2, "M11": 10, "M20": 18, "M22": 20}
    >>> weights = fit_mixture("\\n".join(["model,a,b", *rows]).encode(), scores).weights
    >>> weights["a"] > weights["b"]
    True
    """
    if not isinstance(higher_is_better, bool | np.bool_ | None):
        raise wrong("higher_is_better", "True, False or None", higher_is_better)
    read = as_table(table)
    comparison = compare_source(
        read,
        missing=missing,
        benchmarks=benchmarks,
        higher=higher,
        lower=lower,
        scale=scale,
        limit=limit,
        exclude=exclude,
        log=log,
        tolerance=tolerance,
    )
    if isinstance(target, str):
        (name,) = numeric_columns(read, [target])
        direction = comparison.given_directions.get(name, read.higher_is_better[name])
        task = TaskScores.of_column(read, name, direction)
    elif isinstance(target, ItemResults):
        task = TaskScores.of_results(target, comparison.names)
    elif isinstance(target, Mapping | pd.Series):
        task = TaskScores("your task", _scores_by_name(target, read), True)
    else:
        raise wrong("target", "a column's name, scores by model, or results", target)
    if higher_is_better is not None:
        task = replace(task, higher_is_better=bool(higher_is_better))
    return fit_from(comparison, task)


def task_edits(text: str, table: BenchmarkTable) -> list[Edit]:
    r"""The cells of the column `TASK_COLUMN`, from lines that each hold a name and then a score.

    A line with a name alone is passed over, and so is a header.

    >>> task_edits("a: 71,5\nB 2\t0.5\nC", as_table(b"model,x\nA,1\nB 2,2\nC,3"))
    [Edit(model='A', column='My task', text='71,5'), Edit(model='B 2', column='My task', text='0.5')]
    """
    models = table.scores.index.tolist()
    by_key = {name_key(name): name for name in models} | {name: name for name in models}
    lines = [line.strip("| \t") for line in text.splitlines() if re.search(r"\w", line)]
    scores: dict[str, str] = {}
    for at, line in enumerate(lines):
        found = _name_and_score(line, by_key) or _name_and_score(_LIST_MARK.sub("", line), by_key)
        *words, last = _SEPARATOR.split(line)
        if found is None and at == 0 and not re.match(r"\W*\d", last):
            continue
        if found is None:
            hint = suggestion(" ".join(words), models) or " Write its name as the table does."
            raise InputError(f"The line {quoted(line)} names no model of the table.{hint}")
        name, score = found
        if score and scores.setdefault(name, score) != score:
            raise InputError(f"{quoted(name)} has two different scores. Keep one.")
    fraction = next((one for one in scores.values() if re.fullmatch(r"0?[.,]\d+", one)), None)
    if fraction and any("%" in one for one in scores.values()):
        raise InputError(
            f"Some scores are percentages, and {quoted(fraction)} looks like a share of 1. "
            "Write them all in the same way."
        )
    return [Edit(name, TASK_COLUMN, score) for name, score in scores.items()]


def _name_and_score(line: str, by_key: Mapping[str, str]) -> tuple[str, str] | None:
    """Names hold spaces and numbers too, so the longest beginning of `line` that is a name counts."""
    splits = [(line[: cut.start()], line[cut.end() :]) for cut in _SEPARATOR.finditer(line)]
    found = []
    for beginning, rest in [*splits, (line, "")]:
        text = beginning if beginning in by_key else beginning.strip('"*`')
        if "\t" not in text and (name := by_key.get(text) or by_key.get(name_key(text))):
            found.append((name, rest.strip('",;')))
    if len(found) > 1 and found[-1] == (by_key.get(name_key(line)), "") and found[-2][1].isdigit():
        raise InputError(
            f"The line {quoted(line)} may be a model's name, or the score of {quoted(found[-2][0])}. "
            "Put a colon after the name."
        )
    return found[-1] if found else None


def _scores_by_name(given: Mapping[str, float] | pd.Series, table: BenchmarkTable) -> pd.Series:
    matching = match_names([str(name) for name, _ in given.items()], table.scores.index.tolist())
    if matching.unmatched:
        hint = suggestion(next(iter(matching.unmatched)), table.scores.index)
        raise InputError(f"The table has no model {named(matching.unmatched)}.{hint}")
    try:
        scores = pd.Series([score for _, score in given.items()], list(matching.names), float)
    except (TypeError, ValueError):
        raise InputError("Each of the target's scores must be a number, or None.") from None
    return scores[np.isfinite(scores)].groupby(level=0).mean()


@dataclass(frozen=True, eq=False)
class _Problem:
    """The known models' `risks`, each column over its range, and their `losses` on the task."""

    names: list[str]
    risks: Floats
    losses: Floats
    ranges: Floats
    total: float
    """The share of all weight that these benchmarks have. A compared cost keeps its own."""

    def fit(self, rows: Indices, *, is_equal: bool = False) -> Floats:
        """The slopes, none negative, that give the losses of these `rows` from their risks."""
        x, y = self.risks[rows], self.losses[rows]
        x, y, n_risks = x - x.mean(axis=0), y - y.mean(), len(self.names)
        even = self.ranges / self.ranges.sum() if is_equal else np.full(n_risks, 1 / n_risks)
        means = x @ even
        prior = even * max(means @ y, 0) / (means @ means or 1.0)
        if is_equal or not x.any():
            return np.asarray(prior)
        pull = np.sqrt(_PULL * np.mean(x**2))
        system = np.vstack([x, pull * np.eye(n_risks)])
        return np.asarray(nnls(system, np.r_[y, pull * prior], maxiter=50 * n_risks)[0])

    def predict(self, rows: Indices, risks: Floats, *, is_equal: bool = False) -> Floats:
        slopes = self.fit(rows, is_equal=is_equal)
        return np.asarray(
            self.losses[rows].mean() + (risks - self.risks[rows].mean(axis=0)) @ slopes
        )

    def left_out(self) -> tuple[Floats, Floats, Floats]:
        """Each loss as the other folds predict it: by the fit, by equal weights, and by their mean."""
        rows = np.arange(len(self.losses))
        fitted, equal, mean = np.empty((3, len(rows)))
        for fold in range(min(len(rows), _MAX_FOLDS)):
            out, kept = rows[fold::_MAX_FOLDS], rows[rows % _MAX_FOLDS != fold]
            fitted[out] = self.predict(kept, self.risks[out])
            equal[out] = self.predict(kept, self.risks[out], is_equal=True)
            mean[out] = self.losses[kept].mean()
        return fitted, equal, mean

    def shares(self, slopes: Floats) -> Floats:
        """The slopes as weights on the comparison's own scale."""
        weights = slopes / self.ranges if slopes.any() else np.ones(len(slopes))
        return np.asarray(self.total * weights / weights.sum())

    @property
    def is_opposed(self) -> bool:
        return _is_sure(_correlation(self.risks.mean(axis=1), -self.losses), len(self.losses))


def fit_from(comparison: Comparison, task: TaskScores) -> Mixture:
    """`fit_mixture` on a table that is compared already."""
    names = sorted(benchmarks_beside(comparison.tasks, task))
    rows, losses = task.on(comparison)
    if len(rows) < MIN_KNOWN:
        raise InputError(
            f"A fit needs the task's score for at least {MIN_KNOWN} of the table's models, and "
            f"{quoted(task.name)} has {len(rows)}. Add more: about 16 give a useful fit."
        )
    if not np.ptp(losses):
        raise InputError(
            f"All models score alike on {quoted(task.name)}, so it has nothing to fit."
        )
    check_size((task.name,), losses[:, None])
    step, sign = len(rows) // _MAX_FITTED + 1, -1 if task.higher_is_better else 1
    rows, losses = rows[::step], losses[::step]
    # A diverged score counts as the worst of the others, or it would decide the fit alone.
    risks = _risks_without(comparison.on(names), has_seen_task=task.name in comparison.benchmarks)
    risks = np.minimum(risks, usual_worst(risks))
    capped = np.minimum(losses, usual_worst(losses[:, None]))
    ranges = np.where(np.ptp(risks, axis=0) > 0, np.ptp(risks, axis=0), 1.0)
    others = [name for name in comparison.benchmarks if name != task.name]
    problem = _Problem(names, risks[rows] / ranges, capped, ranges, len(names) / len(others))

    every = np.arange(len(rows))
    fitted, equal, mean = problem.left_out()
    error, equal_error, mean_error = np.sqrt(np.square([fitted, equal, mean] - capped).mean(axis=1))
    predictions = problem.predict(every, risks / ranges)
    predictions[rows] = fitted
    weights = dict.fromkeys(comparison.benchmarks, 0.0) | dict.fromkeys(others, 1 / len(others))
    correlation, models = _correlation(fitted, capped), pd.Index(comparison.names)
    return Mixture(
        weights=weights
        | dict(zip(names, problem.shares(problem.fit(every)).tolist(), strict=True)),
        predictions=pd.Series(sign * predictions, models),
        known=pd.Series(sign * losses, models[rows]),
        error=float(error),
        equal_error=float(equal_error),
        mean_error=float(mean_error),
        correlation=correlation,
        predicts=bool(error < mean_error) and _is_sure(correlation, len(rows)),
        task=task,
        comparison=comparison,
        _problem=problem,
    )


def _risks_without(benchmarks: Comparison, *, has_seen_task: bool) -> Floats:
    """The risks, with any estimates made again if they drew on the task, which would flatter the fit."""
    is_hole = benchmarks.is_estimated
    if not (has_seen_task and is_hole.any()):
        return benchmarks.risks
    known = np.where(is_hole, np.nan, benchmarks.risks)
    is_blank = is_hole.all(axis=1)
    known[is_blank] = benchmarks.risks.mean(axis=0)
    known[:, np.isnan(known).all(axis=0)] = 0
    return fill_holes(known).losses


def _correlation(one: Floats, other: Floats) -> float:
    return float(np.corrcoef(one, other)[0, 1]) if np.ptp(one) and np.ptp(other) else 0.0


def _is_sure(correlation: float, n: int) -> bool:
    """Whether a correlation among `n` points is above 0 by more than luck."""
    statistic = correlation * np.sqrt((n - 2) / max(1 - correlation**2, 1e-12))
    return bool(stdtr(n - 2, -statistic) < _LEVEL)
