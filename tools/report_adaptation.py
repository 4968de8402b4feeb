"""Print the measured tables of docs/maths/adaptation.md: python -m tools.report_adaptation TABLE."""

import argparse
from collections.abc import Iterable, Sequence

from paretoscope.core.arrays import Floats
from paretoscope.core.invariance.candidates import COLLECTIONS
from paretoscope.core.invariance.estimators import Moments, fit_moments
from paretoscope.core.invariance.experiment import (
    Experiment,
    detection_point,
    draw_halves,
    highest_peak,
)
from paretoscope.ui.scenes.adaptation.curves import SHIFTS, experiment
from paretoscope.ui.scenes.adaptation.scene import N_STOPS

_LOSSES = (("all", 1000, 1.0), ("invariant", 400, 0.0), ("none_good", 100, 3.0))
"""Collections, sample sizes and shifts at which the two-stage estimator loses to target-only."""
_SIZES = (24, 30, 50, 100, 200, 400, 700, 1000)
_METHODS = ("two_stage", "cautious", "shrinkage", "aggregation")


def causes() -> str:
    """What each change to the two-stage estimator does to its ratio, where it loses."""
    columns = [_variant_ratios(*case) for case in _LOSSES]
    header = ["estimator", *(f"`{kind}`, n = {n:,}, s = {s:g}" for kind, n, s in _LOSSES)]
    rows = ([name, *(f"{column[name]:.2f}" for column in columns)] for name in columns[0])
    return _markdown(header, rows)


def _variant_ratios(kind: str, n: int, shift: float) -> dict[str, float]:
    chosen = experiment(kind)
    first, second = draw_halves(chosen.scm, n, [shift], repetitions=10_000)
    both = first + second

    def fitted(method: str, guard: Moments, rest: Moments, alpha: float = 0.05) -> Floats:
        return fit_moments([method], guard, rest, chosen.candidates, alpha=alpha)[method].coef

    two_stage = fitted("two_stage", first, second)
    coefs = {
        "`two_stage`": two_stage,
        "`oracle`": chosen.candidates[[chosen.excess(chosen.candidates, shift).argmin()]],
        "two-stage with α = 1/n": fitted("two_stage", first, second, 1 / n),
        "two-stage with α = 0.5": fitted("two_stage", first, second, 0.5),
        "two-stage with both stages on all rows": fitted("two_stage", both, both),
        "two-stage, cross-fitted": (two_stage + fitted("two_stage", second, first)) / 2,
        "`cautious`": fitted("cautious", first, second),
    }
    target_only = chosen.excess(both.least_squares.coef, shift).mean()
    return {name: chosen.excess(coef, shift).mean() / target_only for name, coef in coefs.items()}


def worst() -> str:
    """Each estimator's highest ratio over the sample sizes and shifts, in each collection."""
    rows = []
    for kind in COLLECTIONS:
        shown = experiment(kind)
        longer = Experiment(shown.scm, shown.subsets, repetitions=2000)
        by_n = {n: longer.against_shift(n, SHIFTS, _METHODS) for n in _SIZES}
        rows.append([f"`{kind}`", *(f"{highest_peak(by_n, m)[1].ratio:.2f}" for m in _METHODS)])
    return _markdown(["collection", *(f"`{method}`" for method in _METHODS)], rows)


def detection() -> str:
    """The shift from which the detection rate stays at its level, with all subsets."""
    sizes = N_STOPS[2::2]
    points = (detection_point(experiment("all").against_shift(n, SHIFTS)) for n in sizes)
    cells = ("–" if point is None else f"{point:.1f}" for point in points)
    return _markdown(["n", *(f"{n:,}" for n in sizes)], [["detected from s", *cells]])


def _markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


if __name__ == "__main__":
    tables = {table.__name__: table for table in (causes, worst, detection)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    print(tables[parser.parse_args().table]())
