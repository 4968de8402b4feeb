"""The verdict on groups, time and two classes with a known truth, beside scikit-learn."""

from collections.abc import Sequence

import numpy as np

from .peers import peer
from .simulation import Design, Run, Shift, World, rejects_causes, run, world
from .tables import share, table

_SHIFTS = (Shift(), Shift(intercept=1.0), Shift(slopes=0.5), Shift(effect_noise=6.0))
DESIGNS = {
    "5 patients × 10 rows, ρ = 0.9": Design(50, 10, 0.9, "groups", "patient"),
    "12 patients × 10, ρ = 0.9": Design(120, 10, 0.9, "groups", "patient"),
    "about 40 uneven groups, numbered in `k`, ρ = 0.7": Design(200, 5, 0.7, "groups", "k", True),
    "20 groups × 30 in `k`, ρ = 0.15": Design(600, 30, 0.15, "groups", "k"),
    "the same 25 groups × 4 at every site, in `k`, ρ = 0.8": Design(100, 4, 0.8, "crossing", "k"),
    "30 groups × 5 in a row, no column, ρ = 0.8": Design(150, 5, 0.8, "groups"),
    "200 dates, ρ = 0.9": Design(200, 1, 0.9, "time", "date"),
    "200 dates, ρ = 0.97": Design(200, 1, 0.97, "time", "date"),
    "two classes, 200 independent rows": Design(200, threshold=0),
    "two classes, 200 rows, 7% positive": Design(200, threshold=3),
    "two classes, 25 patients × 8, ρ = 0.8": Design(200, 8, 0.8, "groups", "patient", threshold=0),
}
_HEADER = [
    "target",
    "units found",
    "stated ÷ true",
    "as if independent",
    "off by",
    "interval holds",
    "yes",
    "wrong yes",
    "causes rejected",
    "÷ alone",
    "÷ pooled",
]


def section(runs: int) -> str:
    """The report's part on dependent rows and classes, from this many `runs` of each design."""
    rows = [[name, *_row(design, runs)] for name, design in DESIGNS.items()]
    return f"""## Groups, time and two classes

The model is the same, with all the target's rows. Each line is {runs} data sets, a quarter each with no
shift, another intercept, other slopes, and effects 6 × noisier. ρ is the correlation of every cause and
noise within a group, or between neighbours in time. Two classes say whether the number is above a
threshold, and the effects are then those of the class. Only the response is named.

Errors are mean squared errors on new groups or later times. "Stated ÷ true" is a median, and the next
column is the same with `rows="independent"`. "Off by" is the median of that ratio or its inverse, whichever
is above 1. "Causes rejected" is the level of the test against the target, in {2 * runs} data sets with no
shift. The last two columns divide our mean true error by that of scikit-learn's `Ridge` or
`LogisticRegression`, tuned by `GroupKFold` on the true groups, on the target alone or on all rows pooled.

{table(_HEADER, rows)}"""


def _row(design: Design, runs: int) -> list[str]:
    shifts = [_SHIFTS[at % len(_SHIFTS)] for at in range(runs)]
    worlds = [world(shift, design, 10**6 + at) for at, shift in enumerate(shifts)]
    ours = [run(each) for each in worlds]
    naive = [run(each, rows="independent") for each in worlds if design.kind != "rows"]
    true_error = np.mean([each.true_error for each in ours])
    return [
        share((each.kind == "rows") == (design.kind == "rows") for each in ours),
        f"{np.median(_ratios(ours)):.2f}",
        f"{np.median(_ratios(naive)):.2f}" if naive else "–",
        f"{np.exp(np.median(np.abs(np.log(_ratios(ours))))):.2f}",
        share(each.is_covered for each in ours),
        share(each.helped == "yes" for each in ours),
        share(each.helped == "yes" and each.true_gain <= 0 for each in ours),
        share(rejects_causes(world(Shift(), design, seed)) for seed in range(2 * runs)),
        *(f"{true_error / each:.2f}" for each in np.mean([*map(_peers, worlds)], axis=0)),
    ]


def _ratios(runs: Sequence[Run]) -> list[float]:
    return [each.stated_error / each.true_error for each in runs]


def _peers(data: World) -> tuple[float, float]:
    rows, in_target = data.table[data.fresh.columns], (data.table["site"] == "target").to_numpy()
    return peer(rows[in_target], data.unit[in_target], data.fresh), peer(
        rows, data.unit, data.fresh
    )
