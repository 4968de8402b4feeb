"""The first page of a report: the decision so far, its evidence, its cost and its limits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paretoscope.core.phrases import count, listed, number

from . import plan as plan_words
from . import recommendation
from .recommendation import Answer

if TYPE_CHECKING:
    from paretoscope.core.advice.plan import Plan
    from paretoscope.core.advice.recommend import Recommendation


def decision(result: Recommendation, plan: Plan | None) -> Answer:
    """The model to use if there are results, and otherwise the models to try."""
    if plan and plan.results:
        return plan_words.decision(plan)
    promise = recommendation.answer(result).promise
    return Answer(f"Try {listed(result.models, limit=6)}.", promise)


def next_step(plan: Plan | None) -> str:
    """What remains to be done."""
    if plan is None or (plan.stop and not plan.results):
        return "No model has been tested on the task itself yet."
    if plan.stop:
        return ""
    told = f"Next comes {plan_words.next_round(plan).advice.replace('Round', 'round', 1)}"
    if plan.results:
        return told
    return f"No model has been tested on the task itself yet. {' '.join(plan_words.decision(plan))} {told}"


def evidence(result: Recommendation, plan: Plan | None) -> str:
    """What the decision rests on."""
    comparison = result.comparison
    table = (
        f"a table of {count(len(comparison.names), 'model')} on "
        f"{count(len(comparison.benchmarks), 'benchmark')}"
    )
    if plan and plan.results:
        used = sum(candidate.items for candidate in plan.candidates)
        tested = sum(candidate.items > 0 for candidate in plan.candidates)
        return (
            f"The decision rests on {count(used, 'evaluation')} of {count(tested, 'model')} on "
            f"{count(len(plan.results.items), 'item')} of the task, and on {table}. "
            "A lead is how far a model is estimated to be ahead of the chosen one. It also uses the table "
            "and which items each model met, so it is not the difference of the two means."
        )
    return f"The list rests on {table}. {recommendation.support(result)}".strip()


def cost(result: Recommendation, plan: Plan | None) -> list[str]:
    """What the chosen model costs to run, and what the tests cost."""
    name = plan.choice if plan else result.models[0]
    comparison = result.comparison
    costs = comparison.table.scores[comparison.cost_columns].reindex([name]).iloc[0].dropna()
    said = [f"The table gives no cost, latency or size for {name}."]
    if known := [f"{column} is {number(value)}" for column, value in costs.items()]:
        said = [f"For {name}, {listed(known)}."]
    if plan and plan.budget:
        said.append(
            f"Testing has used {plan.used:,} of a budget of {count(plan.budget, 'evaluation')}."
        )
    return said


def limits(result: Recommendation, plan: Plan | None) -> list[str]:
    """The doubts, limits and assumptions, the gravest first."""
    comparison = result.comparison
    said = [f"Check this: {doubt}" for doubt in comparison.doubts]
    if plan and plan.results:
        said += [
            *plan_words.warnings(plan),
            plan_words.direction(plan),
            plan_words.assumption(plan),
        ]
        if (n := len(plan.candidates)) < len(comparison.names):
            said.append(
                f"“Best” means of the {n:,} candidates, not of all {len(comparison.names):,} models."
            )
        said += recommendation.table_limits(result, [plan.choice])
    else:
        said += recommendation.limits(result)
    return [sentence for sentence in (*said, recommendation.weights(result)) if sentence]
