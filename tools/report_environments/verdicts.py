"""How often the verdict is right on simulated data, and how well it states the error."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from paretoscope.core import TargetFit, fit_target
from paretoscope.core.environments.methods import PLAIN_METHODS, competitors, fit_samples
from paretoscope.core.environments.problem import CompressedRows, Rows
from paretoscope.core.environments.verdicts import WORTHWHILE

from .tables import share, table

_CAUSES = 6
_SOURCE_ROWS = 300
_FRESH_DRAWS = 40
_FRESH_ROWS = 20_000
Size = tuple[int, int | Literal["all"]]
SIZES: tuple[Size, ...] = ((30, 20), (60, "all"), (150, 30), (600, 30))
"""The target's rows, and n."""


@dataclass(frozen=True)
class Shift:
    """How the target differs from the source."""

    intercept: float = 0.0
    slopes: float = 0.0
    """The standard deviation of the change in each cause's slope."""
    effect_noise: float = 1.0
    has_heavy_tails: bool = False
    """Whether the response's noise is Student's t, in the source too."""


SHIFTS = {
    "none": Shift(),
    "intercept": Shift(intercept=1.0),
    "every slope": Shift(slopes=0.5),
    "effects 2 × noisier": Shift(effect_noise=2.0),
    "effects 6 × noisier": Shift(effect_noise=6.0),
    "the same, t noise": Shift(effect_noise=6.0, has_heavy_tails=True),
}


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


def simulate(shift: Shift, size: Size, seed: int) -> Run:
    """One data set, its verdict, and the truth as fresh rows give it."""
    rng = np.random.default_rng([seed, size[0]])
    slopes = 0.7 + shift.slopes * rng.normal(size=_CAUSES)
    unshifted = Shift(has_heavy_tails=shift.has_heavy_tails)
    source = _sample(_SOURCE_ROWS * 3, np.full(_CAUSES, 0.7), unshifted, rng)
    target = _sample(size[0], slopes, shift, rng)
    fit = fit_target(source, target_data=target, response="y", n=size[1], keep_wild=True)

    fresh = _as_rows(fit, _sample(_FRESH_ROWS, slopes, shift, rng))
    truth, coef = CompressedRows(fresh), fit.study.candidates.coef
    draws = fresh.take(rng.integers(_FRESH_ROWS, size=(_FRESH_DRAWS, fit.n)))
    errors = {
        method: truth.mean_squared_errors(fit_samples(method, draws, coef, coef[-1])).mean()
        for method in competitors()
        if fit.study.min_rows[method] <= fit.n
    }
    plain = min(errors.pop(method) for method in PLAIN_METHODS)
    measured = fit.study.mean_errors(fit.study.all_n)
    true_error = float(truth.mean_squared_errors(fit.predictor.coef))
    return Run(
        helped=fit.helped,
        true_gain=1 - min(errors.values()) / plain,
        stated_error=fit.expected_error,
        lowest_error=min(measured[method] for method in competitors() if method in measured),
        true_error=true_error,
        is_covered=fit.final.interval[0] <= true_error <= fit.final.interval[1],
    )


def _sample(rows: int, slopes: np.ndarray, shift: Shift, rng: np.random.Generator) -> pd.DataFrame:
    causes = rng.normal(size=(rows, _CAUSES))
    noise = rng.standard_t(5, rows) * 0.6**0.5 if shift.has_heavy_tails else rng.normal(size=rows)
    y = shift.intercept + causes @ slopes + noise
    effects = y[:, None] + shift.effect_noise * rng.normal(size=(rows, 2))
    return pd.DataFrame(np.column_stack([causes, effects])).add_prefix("x").assign(y=y)


def _as_rows(fit: TargetFit, sample: pd.DataFrame) -> Rows:
    problem = fit.study.problem
    X = (sample[list(problem.features)].to_numpy() - problem.centre) / problem.scale
    y = sample["y"].to_numpy() - problem.response_centre
    return Rows(np.column_stack([np.ones(len(X)), X]), y)


def section(runs: int) -> str:
    """The report's part on the verdict, from this many `runs` of each setting."""
    results = {
        (name, size): [simulate(shift, size, at * runs + run) for run in range(runs)]
        for at, (name, shift) in enumerate(SHIFTS.items())
        for size in SIZES
    }
    answers = table(
        [
            "shift",
            "target rows",
            "n",
            "true gain",
            "yes",
            "can't tell",
            "no",
            "wrong yes",
            "wrong no",
        ],
        ([name, *map(str, size), *_answers(found)] for (name, size), found in results.items()),
    )
    errors = table(
        [
            "target rows",
            "stated ÷ true",
            "by shift",
            "lowest measured ÷ true",
            "95% interval holds",
        ],
        (_errors(size, [results[name, size] for name in SHIFTS]) for size in SIZES),
    )
    return f"""## The verdict

The response is the sum of {_CAUSES} normal causes, each with slope 0.7, and noise of variance 1. Two more
features are its effects: the response plus noise. The source has {3 * _SOURCE_ROWS} rows.
Each line is {runs} data sets.

The true gain is the share of the best plain estimator's mean squared error that the best estimator with
subsets saves, on {_FRESH_DRAWS} fresh draws of n rows scored on {_FRESH_ROWS:,}.
A yes is wrong if that data set's true gain is at most 0, and a no if it is above {WORTHWHILE:.0%}.
Both are shares of all the line's data sets.

{answers}

## The stated error

The predictor's expected mean squared error against its true one, as a ratio of means over the same data sets.
"Lowest measured" is what would be stated with no allowance for choosing the winner.

{errors}"""


def _answers(runs: Sequence[Run]) -> list[str]:
    return [
        f"{round(100 * np.median([run.true_gain for run in runs]))}%".replace("-", "−"),
        *(share(run.helped == answer for run in runs) for answer in ("yes", "can't tell", "no")),
        share(run.helped == "yes" and run.true_gain <= 0 for run in runs),
        share(run.helped == "no" and run.true_gain > WORTHWHILE for run in runs),
    ]


def _errors(size: Size, by_shift: Sequence[Sequence[Run]]) -> list[str]:
    stated, lowest, true = (
        np.array([np.mean([getattr(run, key) for run in runs]) for runs in by_shift])
        for key in ("stated_error", "lowest_error", "true_error")
    )
    return [
        str(size[0]),
        f"{(stated / true).mean():.2f}",
        f"{(stated / true).min():.2f} to {(stated / true).max():.2f}",
        f"{(lowest / true).mean():.2f}",
        share(run.is_covered for runs in by_shift for run in runs),
    ]
