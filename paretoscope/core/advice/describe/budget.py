"""The advice on how many models to test with a fixed number of evaluations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paretoscope.core.phrases import count, in_unit, listed

if TYPE_CHECKING:
    from paretoscope.core.advice.backtest import BudgetAdvice


def points(loss: float) -> str:
    """An expected loss."""
    return in_unit(round(loss, 3), "percent", up=False)


def headline(advice: BudgetAdvice) -> str:
    """The suggested way to spend the budget, and what it gains."""
    best, untested = advice.suggested, points(advice.options[0].loss)
    given = f"With {count(advice.budget, 'evaluation')}"
    if best.size == 1:
        return (
            f"{given}, just take the leader, {advice.study.leader}: it loses an estimated "
            f"{untested}, and testing a list gains little or nothing."
        )
    tested = f"all {best.size:,}" if best.size == advice.study.n_models else f"{best.size:,}"
    return (
        f"{given}, test {tested} models on {count(best.items, 'item')} each: an estimated loss "
        f"of {points(best.loss)}, against {untested} for the untested leader."
    )


def notes(advice: BudgetAdvice) -> list[str]:
    """What the estimate rests on."""
    study = advice.study
    said = [
        f"An estimate, not a bound: it takes your task to be like the "
        f"{count(study.n_tasks, 'hidden column')}, and the models to err independently. Real "
        "models tend to fail on the same items, which makes testing work somewhat better."
    ]
    if study.has_few_folds:
        said.append(
            f"It rests on only {count(study.n_folds, 'fold')}, so take it as a rough guide."
        )
    if study.not_rates:
        said.append(f"Not rates, and so not used as tasks: {listed(study.not_rates, limit=3)}.")
    return said
