"""Would such a shortlist have served for a task that it had not seen? See docs/reference/backtest.md."""

from collections.abc import Iterable, Mapping

import numpy as np

from paretoscope.core.advice.shortlist import METHODS, Shortlist, choose
from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError

from .folds import Fold, Groups, Target, needs_pool, plan_folds, split_columns
from .record import RANDOM, Backtest, Outcome, Summary

# A summary follows a slider, so it is left out above this many pairs of front models × benchmarks.
_MAX_SUMMARY_WORK = 12_000_000
_WORK_PER_FOLD = 200_000


def backtest(
    result: Shortlist,
    *,
    hold_out: Iterable[str] | None = None,
    groups: Groups | None = None,
    higher_is_better: Mapping[str, bool] | None = None,
) -> Backtest:
    """Hide each benchmark in turn, shortlist from the rest, and see what that lost on it.

    Parameters
    ----------
    result
        The shortlist to test. Each fold chooses its own list with the same options.
    hold_out
        The numeric columns that play the new task, each in turn. By default, every benchmark.
    groups
        Lists of related columns. When one of them plays the new task, all of them are hidden.
    higher_is_better
        Overrules the guessed direction of held-out columns that are not benchmarks.

    Returns
    -------
    Backtest
        The list's regret on each hidden column, beside that of the other methods.

    Examples
    --------
    >>> from paretoscope.core import shortlist
    >>> file = b"model,a,b,c\\nA,90,10,50\\nB,10,90,40\\nC,5,5,70\\n"
    >>> on_c = backtest(shortlist(file, 2), hold_out=["c"]).targets["c"]
    >>> on_c.picked, on_c.regret, on_c.omega_0, on_c.violations
    ('A', 20.0, 30.0, 2)
    """
    if not isinstance(result, Shortlist):
        raise InputError("A back-test needs a shortlist. Pass what shortlist(table) returns.")
    plan = plan_folds(
        result.comparison, hold_out=hold_out, groups=groups, higher_is_better=higher_is_better
    )
    targets: dict[str, Outcome] = {}
    for fold in plan.folds:
        own = plan.repeat(result, fold)
        size = len(own.indices)
        if result.t is None:
            # The rivals get the size that was asked for, even where this list came out shorter.
            size = max(size, min(result.size, fold.n_models))
        lists = dict.fromkeys(METHODS, own)
        for method in METHODS.keys() - {result.method}:
            lists[method] = choose(fold.rest, size=size, method=method, effort=own.effort)
        for target in fold.targets:
            targets[target.name] = _outcome(fold, target, own, lists, size)
    return Backtest(result, targets, plan)


def quick_summary(result: Shortlist, *, groups: Groups | None = None) -> Summary | None:
    """The back-test's mean and worst regret, or None if there is none or it would be slow."""
    comparison = result.comparison
    if len(result.indices) == len(comparison.names) or needs_pool(comparison):
        return None
    groups = [*(groups or ())]
    try:
        splits = split_columns(comparison, groups=groups)
    except InputError:
        return None
    work = len(comparison.front) ** 2 * len(comparison.benchmarks) + 20 * comparison.risks.size
    if len(splits) * (work + _WORK_PER_FOLD) > _MAX_SUMMARY_WORK:
        return None
    plan = plan_folds(comparison, groups=groups)
    regrets = []
    for fold in plan.folds:
        rows = plan.repeat(result, fold).indices
        regrets.append([target.regret(rows) for target in fold.targets])
    return Summary(
        mean_regret=float(np.mean([sum(fold) / len(fold) for fold in regrets])),
        worst_regret=max(map(max, regrets)),
        is_grouped=len(splits) != len(comparison.benchmarks),
    )


def random_regret(ordered: Floats, size: int) -> float:
    """The expected least of `size` values drawn without replacement from the rising `ordered`.

    >>> round(random_regret(np.array([0.0, 3.0, 9.0]), 2), 9)
    1.0
    """
    n_remaining = len(ordered) - np.arange(len(ordered) - 1)
    # The chance that none of the first i + 1 values is drawn, for each i.
    all_drawn_later = np.cumprod(np.maximum(n_remaining - size, 0) / n_remaining)
    return float(ordered[0] + all_drawn_later @ np.diff(ordered))


def _random_list(target: Target, size: int) -> float:
    """The expected regret of the kept models, filled up at random."""
    kept = np.sort(target.risks[target.rest.kept]) - target.best_risk
    if not len(kept):
        return random_regret(target.ordered, size)
    # No list loses more than the best kept model. Capped at that, the kept models tie with the
    # last of the order, so dropping the last ones drops them.
    others = np.minimum(target.ordered, kept[0])[: -len(kept)]
    return random_regret(others, size - len(kept)) if size > len(kept) else float(kept[0])


def _outcome(
    fold: Fold, target: Target, own: Shortlist, lists: Mapping[str, Shortlist], size: int
) -> Outcome:
    rest, modulus, violations = fold.rest, target.modulus, target.violations
    t = own.radius if own.t is None else own.t
    picked = own.indices[target.risks[own.indices].argmin()]
    regrets = {method: target.regret(chosen.indices) for method, chosen in lists.items()}

    def own_omega(at: float) -> float:
        pair = modulus.pair(at)
        return abs(float(target.scores[pair.model] - target.scores[pair.rival])) if pair else 0.0

    return Outcome(
        omega_0=modulus(0.0),
        omega_t=modulus(t),
        violations=violations.count,
        regret=regrets[own.method],
        own_regret=abs(float(target.scores[picked]) - target.best_score),
        own_omega_0=own_omega(0.0),
        own_omega_t=own_omega(t),
        unit=rest.table.columns[target.name].unit,
        higher_is_better=target.higher_is_better,
        t=t,
        radius=own.radius,
        comparable=violations.comparable,
        span=float(target.ordered[-1]),
        shortlist=own.names,
        picked=rest.names[picked],
        best=target.best_model,
        size=size,
        regrets=regrets | {RANDOM: _random_list(target, size)},
        hidden=list(fold.hidden),
        near_copy=target.near_copy,
        n_models=fold.n_models,
        n_front=len(rest.front),
        thinned=fold.thinned or modulus.thinned or violations.thinned,
    )
