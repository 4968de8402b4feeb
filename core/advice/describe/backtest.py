"""What a back-test shows, and what it cannot, in plain sentences."""

import numpy as np
from scipy.special import stdtrit

from paretoscope.core.advice.backtest import CONTENDERS, POOL, Backtest, Outcome
from paretoscope.core.phrases import count, in_unit, listed

NAMES = {
    "cover": "the cover",
    "portfolio": "the greedy portfolio",
    "mean": "the top by mean",
    "random": "a random list",
}
FEWEST_FOLDS = 5
_VIOLATED_SHARE = 0.1
_FEWEST_VIOLATIONS = 2
_OMEGA_SHARE = 0.25
_CROWDED_SHARE = 0.8
_CROWDED_FROM = 10


def verdict(test: Backtest) -> str:
    """What the list lost, and how that compares with other lists of its size."""
    own, worst = NAMES[test.result.method], test.worst_target
    if len(test.targets) == 1:
        lost = own_amount(test.targets[worst], test.targets[worst].own_regret)
        opening = f"With {worst} hidden, {own} " + (
            f"lost {lost} on it." if test.worst_regret else "held its best model."
        )
    elif test.worst_regret == 0:
        opening = f"On all {len(test.targets):,} hidden columns {own} held the best model."
    else:
        opening = (
            f"On {len(test.targets):,} hidden columns {own} lost {test.amount(test.mean_regret)} "
            f"on average, and {test.amount(test.worst_regret)} at worst ({worst})."
        )
    return f"{opening} {_ranking(test)}"


def warnings(test: Backtest) -> list[str]:
    """What limits the verdict, the gravest first."""
    checks = (
        _units,
        _noise,
        _grouped,
        _monotone,
        _beyond_radius,
        _near_copies,
        _crowded,
        _gaps,
        _cuts,
    )
    return [sentence for check in checks if (sentence := check(test))]


def own_amount(outcome: Outcome, loss: float) -> str:
    """A difference between two scores on a hidden column, in words."""
    return in_unit(loss, outcome.unit, up=False)


def looks_monotone(outcome: Outcome) -> bool:
    """False if a tenth of the comparable pairs are violations, or ω̄(0) is a quarter of the range."""
    many = max(_VIOLATED_SHARE * outcome.comparable, _FEWEST_VIOLATIONS)
    return outcome.violations < many and outcome.omega_0 <= _OMEGA_SHARE * outcome.span


def is_clear(test: Backtest, rival: str) -> bool:
    """Whether the difference from a rival passes a paired, two-sided t-test at 5% over the folds."""
    gaps = test.fold_regrets(rival) - test.fold_regrets(test.result.method)
    if len(gaps) < FEWEST_FOLDS:
        return False
    error = gaps.std(ddof=1) / np.sqrt(len(gaps))
    return bool(abs(gaps.mean()) > stdtrit(len(gaps) - 1, 0.975) * error + _dust(test))


def standing(test: Backtest, rival: str) -> int:
    """1 if the list lost less than the rival on average, −1 if more, and 0 if as much."""
    lead = float(test.fold_regrets(rival).mean()) - test.mean_regret
    return int(np.sign(lead)) if abs(lead) > _dust(test) else 0


def _dust(test: Backtest) -> float:
    return 1e-9 * max(outcome.span for outcome in test.targets.values())


def _rivals(test: Backtest) -> list[str]:
    return [name for name in CONTENDERS if name != test.result.method]


def _ranking(test: Backtest) -> str:
    means, parts = test.mean_regrets, []
    for sign, words in ((-1, "worse than"), (0, "level with"), (1, "better than")):
        rivals = [
            NAMES[name] + (f" ({test.amount(means[name])})" if sign else "")
            for name in _rivals(test)
            if standing(test, name) == sign
        ]
        if rivals:
            parts.append(f"{words} {listed(rivals)}")
    differs = [name for name in _rivals(test) if standing(test, name)]
    is_noise = differs and not any(is_clear(test, name) for name in differs)
    return f"That is {'; '.join(parts)}{', on too few folds to be sure' if is_noise else ''}."


def _units(test: Backtest) -> str:
    if test.shares_unit:
        return ""
    return (
        "These columns do not share a unit, so their losses cannot be set against each other or "
        "against t. Scale by range to compare them."
    )


def _noise(test: Backtest) -> str:
    folds = len(test.plan.folds)
    if folds < FEWEST_FOLDS:
        verb = "is" if folds == 1 else "are"
        return f"{count(folds, 'fold')} {verb} too few to tell the methods apart."
    unclear = [NAMES[r] for r in _rivals(test) if standing(test, r) and not is_clear(test, r)]
    if not unclear:
        return ""
    return (
        f"{folds} folds are too few to tell {NAMES[test.result.method]} from {listed(unclear)}: "
        "the difference is within the noise between folds."
    )


def _grouped(test: Backtest) -> str:
    folds, columns = len(test.plan.folds), len(test.targets)
    if folds >= columns:
        return ""
    return (
        f"The {columns} columns make {count(folds, 'fold')}: in the average, a group counts once."
    )


def _monotone(test: Backtest) -> str:
    broken = {name: one for name, one in test.targets.items() if not looks_monotone(one)}
    if not any(one.comparable for one in test.targets.values()):
        return "Monotonicity cannot be checked: no model beats another on all the other benchmarks."
    if not broken:
        return ""
    name = max(broken, key=lambda name: broken[name].omega_0 / broken[name].span)
    worst = broken[name]
    evidence = (
        f"a model that is no worse on every other benchmark can still lose "
        f"{own_amount(worst, worst.own_omega_0)} on {name}"
        if worst.omega_0
        else f"{worst.violations:,} of {worst.comparable:,} comparable pairs are reversed on {name}"
    )
    return f"The table does not look monotone for {listed(list(broken), limit=3)}: {evidence}."


def _beyond_radius(test: Backtest) -> str:
    beyond = [name for name, outcome in test.targets.items() if outcome.exceeds_radius]
    if not beyond or not test.shares_unit:
        return ""
    return (
        f"On {listed(beyond, limit=3)} the loss exceeded the list's radius, which is a promise "
        "only about the benchmarks that the list was chosen on."
    )


def _near_copies(test: Backtest) -> str:
    copies = [(name, one.near_copy) for name, one in test.targets.items() if one.near_copy]
    if not copies:
        return ""
    name, twin = copies[0]
    more = f" ({len(copies):,} hidden columns have such a twin)" if len(copies) > 2 else ""
    return (
        f"Near-copies flatter the result: {name} ranks the models almost as {twin} does{more}. "
        "Group related columns, to hide them together."
    )


def _crowded(test: Backtest) -> str:
    comparison = test.result.comparison
    n_models, n_front = len(comparison.names), len(comparison.front)
    if n_models < _CROWDED_FROM or n_front < _CROWDED_SHARE * n_models:
        return ""
    return (
        f"{n_front:,} of the {n_models:,} models are on the front, so few violations say little. "
        "Steer by a budget of models, not by t, or choose fewer benchmarks."
    )


def _gaps(test: Backtest) -> str:
    n_models = len(test.result.comparison.names)
    short = [
        f"{one.n_models:,} for {name}"
        for name, one in test.targets.items()
        if one.n_models < n_models
    ]
    if not short:
        return ""
    return f"Only models with the hidden score took part: of {n_models:,}, {listed(short)}."


def _cuts(test: Backtest) -> str:
    plan, cuts = test.plan, []
    if len(plan.folds) < plan.n_possible:
        cuts.append(f"{len(plan.folds):,} of the {plan.n_possible:,} folds were run, evenly spread")
    if any(fold.thinned for fold in plan.folds):
        cuts.append(
            f"each list, its radius, ω̄ and the violations come from a pool of at most {POOL:,} "
            "models, while losses are measured against all"
        )
    elif any(outcome.thinned for outcome in test.targets.values()):
        cuts.append("ω̄ and the violations come from a sample of the pairs, and may be higher")
    if plan.effort(test.result.effort) != test.result.effort:
        cuts.append("covers got the quick search")
    return f"The table is large, so {'; '.join(cuts)}." if cuts else ""
