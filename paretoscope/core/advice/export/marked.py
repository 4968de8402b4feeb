"""Every model of a table, marked with its standing against a shortlist."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from paretoscope.core.advice.shortlist import Shortlist, with_scores
from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.pareto.dominance import beaten_by, nearest_members


def marked_table(result: Shortlist) -> pd.DataFrame:
    """One row for every model of the table: the shortlist first, then by Pareto rank and mean.

    "gap" is how far the closest member, "stood for by", is behind the model at worst, in the units
    of t; it is 0 where that member is nowhere behind. The chosen scores come last.
    """
    comparison = result.comparison
    risks, members = comparison.risks, result.indices
    names = np.array(comparison.names, dtype=object)
    rows = np.arange(len(names))
    ranks = comparison.pareto_ranks
    listed = np.isin(rows, members)

    closest = rows.copy()
    if not listed.all():
        closest = np.where(listed, rows, nearest_members(risks, members).member)
    differences = risks[closest] - risks
    worst = differences.argmax(axis=1)
    gap = np.maximum(differences[rows, worst], 0.0)
    own_gap = np.maximum(comparison.losses[closest, worst] - comparison.losses[rows, worst], 0.0)
    winner = beaten_by(risks, prefer=members, front=comparison.solver.front)
    is_sure = np.ones(len(rows), dtype=bool)
    if comparison.noise.any():
        for row in np.unique(winner[winner >= 0]):
            beaten = np.flatnonzero(winner == row)
            is_sure[beaten] = comparison.is_surely_as_good(row, beaten).all(axis=1)

    order = np.lexsort((risks.mean(axis=1), ranks))
    order = np.concatenate([members, order[~listed[order]]])
    marks = pd.DataFrame(
        {
            "model": names,
            "status": np.select(
                [listed, ranks == 1, is_sure],
                ["shortlisted", "stood for", "beaten"],
                "beaten within noise",
            ),
            "Pareto rank": pd.array(ranks, dtype="Int64"),
            "stood for by": _texts(names[closest], ~listed),
            "gap": np.where(listed, np.nan, _without_rounding_error(gap)),
            "largest gap on": _texts(np.array(comparison.benchmarks, dtype=object)[worst], gap > 0),
            "gap in its units": np.where(listed, np.nan, _without_rounding_error(own_gap)),
            "beaten by": _texts(names[winner], winner >= 0),
        }
    ).iloc[order]
    if comparison.left_out:
        absent = pd.DataFrame({"model": result.left_out, "status": "left out"})
        marks = pd.concat([marks, absent])
    if comparison.excluded:
        absent = pd.DataFrame({"model": list(comparison.excluded), "status": "ruled out"})
        marks = pd.concat([marks, absent])
    return with_scores(comparison, marks)


def _texts(values: NDArray[Any], keep: Mask) -> "pd.Series[Any]":
    return pd.Series(values, dtype="string").where(keep)


def _without_rounding_error(values: Floats) -> Floats:
    """Keep twelve digits, so that 0.4 − 0.3 is shown as 0.1."""
    return np.array([float(f"{value:.12g}") for value in values.tolist()])
