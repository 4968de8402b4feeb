"""The scores of some models, as the last columns of a data frame about them."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
import pandas as pd

from paretoscope.core.advice.comparison import Comparison


def with_scores(
    comparison: Comparison, marks: pd.DataFrame, *, costs: Sequence[str] = ()
) -> pd.DataFrame:
    """`marks`, which has a column "model", followed by those models' `costs` and chosen scores.

    If the comparison has error bars or estimates, further columns give the former and name the latter.
    """
    table, models = comparison.table, marks["model"]
    columns = list(dict.fromkeys([*costs, *comparison.benchmarks]))
    scores = table.scores.loc[models, columns].reset_index(drop=True)
    rows = pd.Index(comparison.names).get_indexer(pd.Index(models))
    is_compared = rows >= 0
    marks = marks.reset_index(drop=True)
    if comparison.chance_on_front is not None:
        marks["chance on the front"] = np.where(
            is_compared, comparison.chance_on_front[rows], np.nan
        )
    is_estimated = comparison.is_estimated[rows] & is_compared[:, None]
    if is_estimated.any():
        marks["estimated scores"] = [
            ", ".join(compress(comparison.benchmarks, row)) for row in is_estimated.tolist()
        ]
        chosen = list(comparison.benchmarks)
        scores[chosen] = np.where(is_estimated, comparison.scores[rows], scores[chosen])
    errors = table.errors.reindex(index=models, columns=[c for c in columns if c in table.errors])
    scores = pd.concat([scores, errors.add_suffix(" ±").reset_index(drop=True)], axis=1)
    headers = _free_headers(list(scores.columns), list(marks.columns))
    return pd.concat([marks, scores.set_axis(headers, axis=1)], axis=1)


def _free_headers(benchmarks: Sequence[str], ours: Sequence[str]) -> list[str]:
    """The user's headers, with " (score)" added to any that is also one of ours."""
    taken = {*ours, *benchmarks}
    headers = []
    for header in benchmarks:
        if header in ours:
            while header in taken:
                header += " (score)"
            taken.add(header)
        headers.append(header)
    return headers
