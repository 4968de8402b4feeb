"""Choosing the few models worth trying, by name."""

from collections.abc import Iterable, Mapping

from paretoscope.core.advice.comparison import Comparison, Constraints, Missing, compare
from paretoscope.core.arguments import as_choice
from paretoscope.core.defaults import DEFAULT_SIZE
from paretoscope.core.pareto.dominance import Effort, as_effort, as_size, as_t
from paretoscope.core.tables import TableSource, as_table

from .methods import METHODS
from .record import Shortlist
from .selection import Request, Selector
from .ties import by_mean_then_name


def shortlist(
    table: TableSource,
    size: int = DEFAULT_SIZE,
    *,
    t: float | None = None,
    method: str = "cover",
    benchmarks: Iterable[str] | None = None,
    higher: Iterable[str] = (),
    lower: Iterable[str] = (),
    scale: str = "auto",
    effort: Effort = "normal",
    limit: Iterable[str] = (),
    keep: Iterable[str] = (),
    exclude: Iterable[str] = (),
    log: Iterable[str] = (),
    tolerance: Mapping[str, object] | Iterable[str] = (),
    missing: Missing = "drop",
) -> Shortlist:
    """Choose the models of a table that are worth trying: at most `size`, or enough to reach `t`.

    Parameters
    ----------
    table
        A DataFrame, a table from `read_table`, or a file's path or bytes.
    size
        The most models to list. It is ignored if `t` is given.
    t
        List as few models as keep the radius within this, in the units that `scale` sets.
    method
        "cover" for the smallest radius, "portfolio" for the greedy portfolio, or "mean" for the
        best mean scores.
    benchmarks
        The columns to compare on. By default, those that the reader took for benchmarks.
    higher, lower
        Columns in which higher, or lower, is better, whatever was guessed.
    scale
        The unit of t: "raw" (the scores' own), "range" (a column's range), "rank" (its ranking),
        or "auto", which is raw if the columns share a unit and range otherwise.
    effort
        How hard to search for a cover on three or more benchmarks: "quick", "normal" or "thorough".
    limit
        Rules that a model must meet to be compared, such as "size<=13" or "licence=MIT".
    keep, exclude
        Models that the list must hold, and models to rule out.
    log
        Columns to compare by ratio, as suits a cost.
    tolerance
        What t = 1 means on each benchmark, as in {"accuracy": 1, "cost": "10%"}.
    missing
        "drop" to leave out the models that lack a score, or "estimate" to fill those scores in.

    Returns
    -------
    Shortlist
        The models, their radius, and whether the list is proved to be the best possible.

    Examples
    --------
    >>> file = b"model,a,b\\nA,100,0\\nB,96,50\\nC,92,54\\nD,50,96\\nE,0,100\\n"
    >>> shortlist(file, 2)
    Shortlist(['B', 'D'], radius=4, is_optimal=True)
    """
    constraints = Constraints.of(
        limit=limit, keep=keep, exclude=exclude, log=log, tolerance=tolerance
    )
    comparison = compare(
        as_table(table),
        benchmarks=benchmarks,
        higher=higher,
        lower=lower,
        scale=scale,
        constraints=constraints,
        missing=missing,
    )
    return choose(comparison, size=size, t=t, method=method, effort=effort)


def choose(
    comparison: Comparison,
    *,
    size: int = DEFAULT_SIZE,
    t: float | None = None,
    method: str = "cover",
    effort: Effort = "normal",
    selector: Selector | None = None,
) -> Shortlist:
    """Shortlist from a comparison, which keeps its front from one call to the next.

    The options are those of `shortlist`. A `selector` takes the place of the method's own.
    """
    method = as_choice(method, METHODS, "method")
    effort = as_effort(effort)
    n_models = len(comparison.names)
    if t is None:
        size = as_size(size)
        request = Request(max(min(size, n_models), len(comparison.kept)), None, effort)
    else:
        t = as_t(t)
        request = Request(n_models, t, effort)
    selection = (selector or METHODS[method].select)(comparison, request)
    return Shortlist(
        comparison,
        method,
        size,
        t,
        effort,
        indices=by_mean_then_name(comparison, selection.rows),
        radius=selection.radius,
        is_optimal=selection.is_optimal,
        size_bound=selection.size_bound,
        radius_bound=selection.radius_bound,
        filled_rows=selection.filled_rows,
        thinned=selection.thinned,
        selector=selector,
    )
