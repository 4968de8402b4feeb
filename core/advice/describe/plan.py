"""A test plan in plain sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paretoscope.core.phrases import count, gap_text, in_unit, named, number, quoted

from .pick import name_notes, share, unmatched_names
from .shortlist import Answer

if TYPE_CHECKING:
    from paretoscope.core.advice.plan import Candidate, Plan

SAME_ORDER = (
    "Shuffle your items once, and run every model on them in that order. Models that meet the "
    "same items are easier to tell apart."
)


def headline(plan: Plan) -> str:
    """The next round and the choice so far, or the decision."""
    return " ".join([*([] if plan.stop else next_round(plan)), *decision(plan)])


def next_round(plan: Plan) -> Answer:
    """What to run now."""
    evaluations = sum(plan.next.values())
    return Answer(
        f"Round {plan.round} of {plan.rounds}: run {count(len(plan.next), 'model')}, "
        f"for {count(evaluations, 'evaluation')} in all.",
        f"That leaves {plan.budget - plan.used - evaluations:,} of your {plan.budget:,}.",
    )


def decision(plan: Plan) -> Answer:
    """The model to use, and how sure that is."""
    candidates = count(len(plan.candidates), "candidate")
    chance = f"Its chance of being the best of the {candidates} is {share(plan.chance_best)}."
    if plan.stop == "alone":
        return Answer(
            f"Use {plan.choice}.", "It is the only candidate, so there is nothing to test."
        )
    if plan.expected_loss is None:
        return Answer(
            f"Without a test, use {plan.choice}.",
            f"Going by the table alone, {chance[0].lower()}{chance[1:]}",
        )
    loss = "It is expected to be very close to the best."
    if plan.expected_loss >= (0.0005 if plan.is_rate else 1e-9):
        loss = f"You can expect it to be about {amount(plan, plan.expected_loss)} behind the best."
    if plan.stop is None:
        return Answer(f"If you stopped now, use {plan.choice}.", f"{chance} {loss}")
    why = {
        "sure": "More tests are unlikely to change that.",
        "close": "More tests would gain next to nothing.",
        "budget": "The budget is spent.",
        "items": "The models still worth testing have run all your items.",
    }[plan.stop]
    return Answer(f"Stop, and use {plan.choice}.", f"{chance} {loss} {why}")


def amount(plan: Plan, difference: float) -> str:
    """A difference between two mean results."""
    if plan.is_rate:
        return in_unit(abs(difference), "fraction", up=False)
    return gap_text(abs(difference), up=False)


def mean_result(plan: Plan, mean: float) -> str:
    """One model's mean result."""
    return f"{number(100 * mean)}%" if plan.is_rate else number(mean)


def lead(plan: Plan, candidate: Candidate) -> str:
    """A rival's estimated lead over the choice, with its interval."""
    if candidate.name == plan.choice or candidate.lead is None:
        return ""
    factor, unit = (100, " points") if plan.is_rate else (1, "")
    figures = (candidate.lead, candidate.lead_low, candidate.lead_high)
    value, low, high = (number(factor * (figure or 0.0), 2) for figure in figures)
    return f"{value}{unit} ({low} to {high})"


def warnings(plan: Plan) -> list[str]:
    """What the user should put right, or know before acting on the plan."""
    said = list(plan.results.doubts) if plan.results else []
    if plan.gaps_favour:
        said.append(
            f"{quoted(plan.choice)} lacks results on some items in the middle of the file, and "
            f"those gaps decide the choice. If it failed there, use {quoted(plan.gaps_favour)}. "
            "Write a score wherever a model failed."
        )
    if plan.matching.unmatched:
        said.append(f"{unmatched_names(plan.matching)} Such a model competes on its results alone.")
    if plan.not_competing:
        said.append(
            f"Tested, but ruled out or far behind, and so no candidate: {named(plan.not_competing)}."
        )
    if plan.used > plan.budget:
        said.append(
            f"The results hold {plan.used:,} evaluations, more than the budget of {plan.budget:,}."
        )
    return said


def notes(plan: Plan) -> list[str]:
    """What the chances assume, and how the results were read."""
    said = [assumption(plan)]
    results = plan.results
    if results is None:
        return said
    reason = results.reason if plan.higher_is_better == results.higher_is_better else "as asked"
    said.append(
        f"{'Higher' if plan.higher_is_better else 'Lower'} results count as better ({reason})."
    )
    if results.clusters is not None:
        said.append(
            f"The {count(len(results.items), 'item')} fall into "
            f"{count(results.clusters.nunique(), 'cluster')}. Items of one cluster are taken to "
            f"correlate at {plan.clustering:.2f}, so they count for less."
        )
    return [*said, *name_notes(plan.matching), *results.notes]


def assumption(plan: Plan) -> str:
    """What every chance rests on."""
    unit = "clusters" if plan.results and plan.results.clusters is not None else "items"
    return (
        "The chances are estimates. They start from the table, as if your task were one more "
        f"benchmark, and take your {unit} for a random sample of your task."
    )
