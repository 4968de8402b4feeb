"""Simulated environments with a known truth: independent rows, groups or time, numbers or classes."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from paretoscope.core import TargetFit, fit_target
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.environments.choices import choose
from paretoscope.core.environments.data import read_data
from paretoscope.core.environments.losses import Rows
from paretoscope.core.environments.methods import PLAIN_METHODS, competitors, fit_draws
from paretoscope.core.environments.problem import build_problem
from paretoscope.core.environments.study import Study

CAUSES = 6
SOURCE_ROWS = 900
FRESH_DRAWS = 40
FRESH_ROWS = 20_000
_SOURCES = 3


@dataclass(frozen=True)
class Shift:
    """How the target differs from the source."""

    intercept: float = 0.0
    slopes: float = 0.0
    """The standard deviation of the change in each cause's slope."""
    effect_noise: float = 1.0
    has_heavy_tails: bool = False
    """Whether the response's noise is Student's t, in the source too."""


@dataclass(frozen=True)
class Design:
    """How the rows of every environment are gathered, and how the file says so."""

    rows: int
    """In the target."""
    size: int = 1
    """The rows of a group, on average."""
    likeness: float = 0.0
    """The correlation of each cause and each noise within a group, or between neighbours in time."""
    kind: Literal["rows", "groups", "crossing", "time"] = "rows"
    column: str | None = None
    """The header of the groups or the time. "patient" has text, "date" dates and any other numbers."""
    is_uneven: bool = False
    threshold: float | None = None
    """If given, the response is whether the number would be above this."""


@dataclass(frozen=True, eq=False)
class World:
    """One data set, and fresh rows of its target from other groups or later times."""

    design: Design
    table: pd.DataFrame
    unit: Indices
    """The true group of each row of the `table`, or its eighth of the time."""
    fresh: pd.DataFrame
    fresh_unit: Indices


def world(shift: Shift, design: Design, seed: int) -> World:
    rng = np.random.default_rng([seed, design.rows])
    slopes = 0.7 + shift.slopes * rng.normal(size=CAUSES)
    unshifted = Shift(has_heavy_tails=shift.has_heavy_tails)
    is_crossing = design.kind == "crossing"
    shared = rng.normal(size=(design.rows, CAUSES + 3)) if is_crossing else None
    parts, units = [], []
    for site in range(_SOURCES + 1):
        is_target = site == _SOURCES
        rows = design.rows if is_target or is_crossing else SOURCE_ROWS // _SOURCES
        own_slopes, own_shift = (slopes, shift) if is_target else (np.full(CAUSES, 0.7), unshifted)
        part, unit = _sample(rows, own_slopes, own_shift, design, rng, shared)
        if design.kind == "time":
            unit = np.arange(rows)
        elif not is_crossing:
            unit = unit + 1000 * site
        parts.append(part.assign(site="target" if is_target else f"source {site}"))
        units.append(unit)
    table, unit = pd.concat(parts, ignore_index=True), np.concatenate(units)
    if design.column:
        dates = pd.Timestamp("2021-03-01") + pd.to_timedelta(unit, "D")
        forms: dict[str, Any] = {
            "patient": [f"P{n}" for n in unit],
            "date": dates.strftime("%d/%m/%Y"),
        }
        table[design.column] = forms.get(design.column, unit + 1)
        order = rng.permutation(len(table))
        table, unit = table.iloc[order], unit[order]
    if design.kind == "time":
        unit = 8 * unit // design.rows
    return World(design, table, unit, *_sample(FRESH_ROWS, slopes, shift, design, rng, None))


def _sample(
    rows: int, slopes: Floats, shift: Shift, design: Design, rng: np.random.Generator, shared: Any
) -> tuple[pd.DataFrame, Indices]:
    """Rows and their units. `shared` has the groups' own values, if other environments have them too."""
    sizes = rng.geometric(1 / design.size, rows) if design.is_uneven else design.size
    unit, rho = np.repeat(np.arange(rows), sizes)[:rows], design.likeness
    normal = rng.normal(size=(rows, CAUSES + 3))
    if design.kind == "time":
        normal[1:] *= (1 - rho**2) ** 0.5
        normal, unit = lfilter([1], [1, -rho], normal, axis=0), 8 * np.arange(rows) // design.rows
    else:
        of_group = rng.normal(size=normal.shape) if shared is None else shared
        normal = rho**0.5 * of_group[unit] + (1 - rho) ** 0.5 * normal
    causes, noise = normal[:, :CAUSES], normal[:, CAUSES]
    if shift.has_heavy_tails:
        noise = noise * np.sqrt(3 / rng.chisquare(5, rows))
    y = shift.intercept + causes @ slopes + noise
    if design.threshold is not None:
        y = 1.0 * (y > design.threshold)
    effects = y[:, None] * (1 if design.threshold is None else 1.5)
    effects = effects + shift.effect_noise * normal[:, -2:]
    return pd.DataFrame(np.column_stack([causes, effects])).add_prefix("x").assign(y=y), unit


@dataclass(frozen=True)
class Run:
    helped: str
    true_gain: float
    """The share of the best plain estimator's error that the best one with subsets saves."""
    stated_error: float
    lowest_error: float
    """The least of the estimators' measured errors, with no allowance for the choice."""
    true_error: float
    is_covered: bool
    kind: str
    """The kind of units that was found."""


def run(data: World, **options: Any) -> Run:
    """The verdict of `fit_target` with these `options`, and the truth as fresh rows give it."""
    fit = fit_target(data.table, response="y", keep_wild=True, **options)
    study, loss = fit.study, fit.study.problem.loss
    fresh = _as_rows(fit, data)
    starts = (
        np.linspace(0, FRESH_ROWS - fit.n, FRESH_DRAWS).astype(int) // study.all_n * study.all_n
    )
    draws = [np.arange(start, start + fit.n) for start in starts]
    fits = [study.source_fits[[*range(len(study.source_fits)), -1]]]
    coefs = fit_draws(replace(study.problem, target_rows=fresh), draws, fits, best=0)
    eligible = [method for method in competitors() if method in study.scores(fit.n)]
    errors = {m: loss.errors(fresh, coefs[m]).mean() for m in eligible if m in coefs}
    plain = min(errors.pop(method, np.inf) for method in PLAIN_METHODS)
    measured = study.mean_errors(study.all_n)
    true_error = float(loss.errors(fresh, fit.predictor.coef).mean())
    return Run(
        helped=fit.helped,
        true_gain=1 - min(errors.values()) / plain,
        stated_error=fit.expected_error,
        lowest_error=min(measured[method] for method in competitors() if method in measured),
        true_error=true_error,
        is_covered=fit.final.interval[0] <= true_error <= fit.final.interval[1],
        kind=study.problem.units.kind,
    )


def rejects_causes(data: World) -> bool:
    """Whether the test of invariance against the target rejects the set of the causes."""
    table = read_data(data.table)
    causes = [f"x{at}" for at in range(CAUSES)]
    choices = choose(table, response="y", features=causes, keep_wild=True)
    study = Study(build_problem(table, choices), screen=1)
    tests = study.target_tests(study.all_n)
    return tests is not None and not tests.is_accepted[-1]


def _as_rows(fit: TargetFit, data: World) -> Rows:
    problem = fit.study.problem
    # A label that was wrongly kept as a feature gets its mean.
    X = (
        data.fresh.reindex(columns=list(problem.features)).to_numpy() - problem.centre
    ) / problem.scale
    y = data.fresh["y"].to_numpy() - problem.response_centre
    unit = np.arange(len(y)) if problem.units.kind == "rows" else data.fresh_unit
    return Rows(np.column_stack([np.ones(len(X)), np.nan_to_num(X)]), y, unit)
