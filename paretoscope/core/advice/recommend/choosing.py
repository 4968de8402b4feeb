"""Recommending the models to try first."""

from collections.abc import Iterable, Mapping

import numpy as np

from paretoscope.core.advice.backtest import Groups
from paretoscope.core.advice.comparison import Comparison, Constraints, Missing, Weights, compare
from paretoscope.core.advice.shortlist import DEFAULT_SIZE, from_order
from paretoscope.core.arrays import Indices
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.dominance import as_size, nearest_rows
from paretoscope.core.tables import TableSource, as_table

from .bound import loss_bound
from .portfolio import portfolios
from .record import Recommendation

# Refuse a list whose length × the table's cells is more than this, which takes a few seconds.
_MAX_WORK = 1_000_000_000


def recommend(
    table: TableSource,
    size: int = DEFAULT_SIZE,
    *,
    weights: Weights | None = None,
    missing: Missing = "estimate",
    groups: Groups | None = None,
    benchmarks: Iterable[str] | None = None,
    higher: Iterable[str] = (),
    lower: Iterable[str] = (),
    scale: str = "auto",
    limit: Iterable[str] = (),
    keep: Iterable[str] = (),
    exclude: Iterable[str] = (),
    log: Iterable[str] = (),
    tolerance: Mapping[str, object] | Iterable[str] = (),
) -> Recommendation:
    """Recommend the models to try first on a new task, and say what skipping the rest may cost.

    The list is the greedy portfolio: the best model on average, then each time the model that adds
    most to those before it.

    Parameters
    ----------
    table
        A DataFrame, a table from `read_table`, or a file's path or bytes.
    size
        How many models to list.
    weights
        How much each benchmark resembles the task, as in {"GSM8K": 3}. The others have weight 1.
    missing
        "estimate" to fill in missing scores, or "drop" to leave out the models that lack one.
    groups
        Lists of related benchmarks. The bound hides each list together and counts it as one task.
    benchmarks, higher, lower, scale, limit, keep, exclude, log, tolerance
        As in `shortlist`.

    Returns
    -------
    Recommendation
        The models in the order to try them, and a bound on the loss with its confidence.

    Examples
    --------
    >>> recommend(b"model,a,b,c\\nA,90,60,70\\nB,60,85,65\\nC,70,70,72\\nD,50,50,50\\n", 2)
    Recommendation(['A', 'B'], loss_bound=20, confidence=0.75)
    """
    comparison = compare(
        as_table(table),
        benchmarks=benchmarks,
        higher=higher,
        lower=lower,
        scale=scale,
        constraints=Constraints.of(
            limit=limit, keep=keep, exclude=exclude, log=log, tolerance=tolerance
        ),
        weights=weights,
        missing=missing,
    )
    return recommend_from(comparison, size, groups=groups)


def recommend_from(
    comparison: Comparison, size: int, *, groups: Groups | None = None
) -> Recommendation:
    """Recommend from a comparison, which keeps its front between calls. See `recommend`."""
    size = as_size(size)
    rows = recommended_order(comparison, size)
    # A beaten model is never further from the list than the one that beats it. So the radius over
    # all models is that over the front, which takes far longer to find.
    radius = float(nearest_rows(comparison.risks[rows], comparison.risks).gap.max())
    return Recommendation(
        comparison,
        method="portfolio",
        size=size,
        t=None,
        effort="normal",
        indices=rows,
        radius=radius,
        is_optimal=radius == 0,
        selector=from_order(recommended_order),
        hidden=loss_bound(comparison, len(rows), groups),
    )


def recommended_order(comparison: Comparison, size: int) -> Indices:
    """The first `size` rows of the weighted greedy portfolio, or all if there are fewer."""
    size = max(min(size, len(comparison.names)), len(comparison.kept))
    if size * comparison.risks.size > _MAX_WORK:
        most = _MAX_WORK // comparison.risks.size
        raise InputError(f"On so large a table a list can hold {most:,} models. Ask for fewer.")
    weights = comparison.weight_array[comparison.name_order]
    if not weights.any():  # A back-test may hide every benchmark that has weight.
        weights = np.ones(len(weights))
    (rows,) = portfolios(comparison.risks_by_name, size, weights[None], kept=comparison.kept)
    return np.array(rows, dtype=np.intp)
