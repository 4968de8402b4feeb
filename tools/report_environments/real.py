"""The verdict on two real files, with each environment as the target in turn."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from paretoscope.core.environments import describe
from paretoscope.core.environments.choices import choose
from paretoscope.core.environments.data import read_data
from paretoscope.core.environments.fitting import TargetFit
from paretoscope.core.environments.methods import RIDGE
from paretoscope.core.environments.problem import build_problem
from paretoscope.core.environments.study import Study
from paretoscope.core.environments.verdicts import invariance_verdict, verdict
from paretoscope.core.significance import Difference

from .tables import table

_N = 50
_CASES: dict[str, tuple[str, dict[str, Any]]] = {
    "light_tunnel.csv": ("`ir_2` from every other column", {"response": "ir_2"}),
    "sachs.csv": ("`erk` from every other column, all logged", {"response": "erk", "log": True}),
}
_HEADER = [
    "target",
    f"helps with {_N} rows",
    "ridge",
    "all subsets",
    "stable tenth",
    "helps with the stable tenth",
    "to use with all rows",
    "its error",
]


def section(folder: Path) -> str:
    """The report's part on the files in `folder`."""
    cases = [_case(folder / name, *case) for name, case in _CASES.items()]
    opening = f"""## Real data

`light_tunnel.csv` is from the Causal Chambers (Gamella, Peters and Bühlmann; CC BY 4.0), and `sachs.csv`
from Sachs et al. 2005 (CC0). Each environment is the target in turn. Numbers are typical errors. Those under
"ridge", "all subsets" and "stable tenth" are with {_N} target rows, and the last two
allow for choosing the estimator. Beating ridge is no yes where another plain estimator does as well."""
    return "\n\n".join([opening, *cases])


def _case(path: Path, title: str, options: dict[str, Any]) -> str:
    data, fits = read_data(path), []
    for target in data.environments(data.columns[0]):
        choices = choose(data, target=target, **options)
        fits.append(TargetFit(Study(build_problem(data, choices)), choices, _N))
    answers = Counter(fit.helped for fit in fits)
    tally = ", ".join(f"{answers[each]} {each}" for each in ("yes", "can't tell", "no"))
    rejected = sum(invariance_verdict(fit.study, _N).status == "all rejected" for fit in fits)
    signs = Counter(_stable_against_all(fit.study) for fit in fits)
    ratios = [
        (verdict(fit.study, _N, "stable").subsets_error / fit.verdict.subsets_error) ** 0.5
        for fit in fits
    ]
    return f"""### `{path.name}`: {title}

- With {_N} rows, of {len(fits)} targets: {tally}.
- The sources reject every subset for {rejected} of {len(fits)} targets.
- With the most stable tenth in place of all subsets, the typical error is {np.median(ratios):.2f} times as
  large at the median ({min(ratios):.2f} to {max(ratios):.2f}).
- Shrinkage toward the stable tenth is clearly better for {signs[-1]} and clearly worse for {signs[1]}.

{table(_HEADER, map(_row, fits))}"""


def _stable_against_all(study: Study) -> int:
    stable, every = (study.score("shrinkage", _N, each) for each in ("stable", "all"))
    assert stable
    assert every
    return int(Difference.paired(stable.by_row - every.by_row).sign)


def _row(fit: TargetFit) -> list[str]:
    stable = verdict(fit.study, _N, "stable")
    errors = (fit.study.mean_errors(_N)[RIDGE], fit.verdict.subsets_error, stable.subsets_error)
    return [
        fit.study.problem.target,
        fit.helped,
        *map(describe.typical, errors),
        stable.helped,
        describe.label(fit.method),
        describe.typical(fit.expected_error),
    ]
