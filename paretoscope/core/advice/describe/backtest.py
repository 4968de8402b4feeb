"""What a back-test shows, and what it cannot, in plain sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paretoscope.core.notes import Note
from paretoscope.core.phrases import count, gap_text, in_unit, listed

from . import amounts
from .comparison import all_notes

if TYPE_CHECKING:
    from paretoscope.core.advice.backtest import Backtest, Outcome


def notes(test: Backtest) -> list[Note]:
    """How the table was read, and which way each held-out column was taken to point."""
    comparison = test.result.comparison
    outside = [name for name in test.targets if name not in comparison.benchmarks]
    said = all_notes(comparison, held_out=outside)
    for higher, word in ((True, "Higher"), (False, "Lower")):
        if names := [name for name in outside if test.targets[name].higher_is_better == higher]:
            text = f"{word} is taken as better in the held-out {listed(names)}."
            said.append(Note("direction", text, tuple(names)))
    return said


def loss(test: Backtest, value: float) -> str:
    """A loss in the units of t. It is a bare number where the columns share no unit."""
    if not test.shares_unit:
        return gap_text(value, up=False)
    return amounts.loss(test.result.comparison, value)


def contender(test: Backtest, name: str) -> str:
    """A contender's label, with its article."""
    if name == test.result.method:
        return f"the {test.result.method_label}"
    return f"{'a' if name == 'random' else 'the'} {test.rivals[name]}"


def verdict(test: Backtest) -> str:
    """What the list lost, and how that compares with other lists of its size."""
    own, worst = contender(test, test.result.method), test.worst_target
    has_weights = len(set(test.result.comparison.weights.values())) > 1
    if len(test.targets) == 1:
        lost = own_amount(test.targets[worst], test.targets[worst].own_regret)
        opening = f"With {worst} hidden, {own} " + (
            f"lost {lost} on it." if test.worst_regret else "held its best model."
        )
    elif test.worst_regret == 0:
        opening = f"On all {len(test.targets):,} hidden columns {own} held the best model."
    else:
        opening = (
            f"On {len(test.targets):,} hidden columns {own} lost {loss(test, test.mean_regret)} "
            f"on average{' (without your weights)' * has_weights}, and "
            f"{loss(test, test.worst_regret)} at worst ({worst})."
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
        _missing_scores,
        _shortcuts,
    )
    return [sentence for check in checks if (sentence := check(test))]


def own_amount(outcome: Outcome, value: float) -> str:
    """A difference between two scores on a hidden column, in words."""
    return in_unit(value, outcome.unit, up=False)


def _ranking(test: Backtest) -> str:
    """Only a difference beyond the noise between folds is called better or worse."""
    means = test.mean_regrets
    groups: dict[str, list[str]] = {
        "worse than": [],
        "better than": [],
        "not clearly different from": [],
        "level with": [],
    }
    for name in test.rivals:
        if not test.standing(name):
            groups["level with"].append(contender(test, name))
            continue
        relation = "better than" if test.standing(name) > 0 else "worse than"
        relation = relation if test.is_clear(name) else "not clearly different from"
        groups[relation].append(f"{contender(test, name)} ({loss(test, means[name])})")
    parts = [f"{relation} {listed(rivals)}" for relation, rivals in groups.items() if rivals]
    return f"That is {'; '.join(parts)}."


def _units(test: Backtest) -> str:
    if test.shares_unit:
        return ""
    return (
        "These columns do not share a unit, so their losses cannot be set against each other or "
        "against t. Scale by range to compare them."
    )


def _noise(test: Backtest) -> str:
    folds = len(test.plan.folds)
    if test.has_few_folds:
        verb = "is" if folds == 1 else "are"
        return f"{count(folds, 'fold')} {verb} too few to tell the methods apart."
    unclear = [
        contender(test, name)
        for name in test.rivals
        if test.standing(name) and not test.is_clear(name)
    ]
    if not unclear:
        return ""
    return (
        f"{folds} folds are too few to tell {contender(test, test.result.method)} from {listed(unclear)}: "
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
    broken = {name: one for name, one in test.targets.items() if not one.looks_monotone}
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
    if not comparison.has_crowded_front:
        return ""
    return (
        f"{n_front:,} of the {n_models:,} models are on the front, so few violations say little. "
        "Steer by a budget of models, not by t, or choose fewer benchmarks."
    )


def _missing_scores(test: Backtest) -> str:
    n_models = len(test.result.comparison.names)
    short = [
        f"{one.n_models:,} for {name}"
        for name, one in test.targets.items()
        if one.n_models < n_models
    ]
    if not short:
        return ""
    return f"Only models with the hidden score took part: of {n_models:,}, {listed(short)}."


def _shortcuts(test: Backtest) -> str:
    plan, cuts = test.plan, []
    if len(plan.folds) < plan.n_possible:
        cuts.append(f"{len(plan.folds):,} of the {plan.n_possible:,} folds were run, evenly spread")
    if any(fold.thinned for fold in plan.folds):
        cuts.append(
            f"each list, its radius, ω̄ and the violations come from a pool of at most {plan.pool_size:,} "
            "models, while losses are measured against all"
        )
    elif any(outcome.thinned for outcome in test.targets.values()):
        cuts.append("ω̄ and the violations come from a sample of the pairs, and may be higher")
    if test.effort != test.result.effort:
        cuts.append("covers got the quick search")
    return f"The table is large, so {'; '.join(cuts)}." if cuts else ""
