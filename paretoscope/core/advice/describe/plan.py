"""A test plan in plain sentences."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from paretoscope.core.notes import sentences
from paretoscope.core.phrases import count, gap_text, in_unit, listed, named, number, quoted

from .amounts import share
from .recommendation import Answer

if TYPE_CHECKING:
    from paretoscope.core.advice.plan import Candidate, Plan

_NOTABLE_CHANCE = 0.02
_SETTLED = 0.7
_NEGLIGIBLE = 0.0005

SAME_ORDER = (
    "Shuffle your items once, and run every model on them in that order. Models that meet the "
    "same items are easier to tell apart."
)


def headline(plan: Plan) -> str:
    """The next round and the choice so far, or the decision."""
    return " ".join([*([] if plan.stop else next_round(plan)), *decision(plan)])


def next_round(plan: Plan) -> Answer:
    """What to run now."""
    evaluations, budget = sum(plan.next.values()), plan.budget or 0
    return Answer(
        f"Round {plan.round} of {plan.rounds}: run {count(len(plan.next), 'model')}, "
        f"for {count(evaluations, 'evaluation')} in all.",
        f"That leaves {budget - plan.used - evaluations:,} of your {budget:,}.",
    )


def decision(plan: Plan) -> Answer:
    """The model to use, and how sure that is."""
    candidates = count(len(plan.candidates), "candidate")
    chance = f"Its chance of being the best of the {candidates} is {share(plan.chance_best)}."
    if plan.stop == "alone":
        return Answer(
            f"Use {plan.choice}.", "It is the only candidate, so there is nothing to test."
        )
    likeliest = max(plan.candidates, key=lambda one: one.chance_best)
    rival = ""
    if likeliest.chance_best > plan.chance_best + _NOTABLE_CHANCE:
        higher = share(likeliest.chance_best)
        rival = f" {likeliest.name} has a higher chance ({higher}), but is behind on average."
    if plan.expected_loss is None:
        return Answer(
            f"Without a test, use {plan.choice}.",
            f"Going by the table alone, {chance[0].lower()}{chance[1:]}{rival}",
        )
    # The rival comes last, so that every "it" is the choice.
    said = [chance, _expected_loss(plan, plan.expected_loss) + rival]
    if not plan.candidates[0].items:
        said.insert(0, "It has not been tested, but the table puts it ahead of those that have.")
    if plan.stop is None:
        return Answer(f"If you stopped now, use {plan.choice}.", " ".join(said))
    why = {
        "sure": "More tests are unlikely to change that.",
        "close": "More tests would gain next to nothing.",
        "budget": "The budget is spent.",
        "no budget": "With a budget, the plan would say what to run next.",
        "items": "The models still worth testing have run all your items.",
    }[plan.stop]
    is_open = plan.stop not in ("sure", "close") and plan.chance_best < _SETTLED
    advice = (
        f"{plan.choice} is the best bet, but no clear winner." if is_open else f"Use {plan.choice}."
    )
    return Answer(advice if plan.budget is None else f"Stop. {advice}", " ".join([*said, why]))


def _expected_loss(plan: Plan, loss: float) -> str:
    if loss < (0.0005 if plan.is_rate else _NEGLIGIBLE * abs(plan.candidates[0].estimate or 0.0)):
        return "It is expected to be very close to the best."
    unit = "" if plan.is_rate else ", in the units of your scores"
    return f"You can expect it to be about {amount(plan, loss)} behind the best{unit}."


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
    if plan.oddities.oppose_table:
        taken, other = ("higher", "lower") if plan.higher_is_better else ("lower", "higher")
        said.append(
            f"The models that lead the table do worst on your items. We took {taken} results as better: "
            f"if {other} is better, say so, because the choice is then wrong."
        )
    if plan.oddities.are_all_equal:
        said.append(
            "Every result is the same, so the tests tell nothing. Check the file, or use other items."
        )
    if strays := plan.oddities.strays:
        odd = listed(list(map(number, strays)), limit=3)
        said.append(
            f"Nearly all results are 0 or 1, but there is also {odd}. Check for a typing slip."
        )
    if plan.gaps_favour:
        said.append(
            f"{quoted(plan.choice)} lacks results on some items that others ran, and those gaps "
            f"decide the choice. If they were only not run, use {quoted(plan.choice)}; if it failed "
            f"there, use {quoted(plan.gaps_favour)}. "
            "Write a score wherever a model failed, and check that no earlier round is missing."
        )
    if plan.matching.unmatched:
        hints = [
            quoted(name) + (f" (nearest: {quoted(near)})" if near else "")
            for name, near in plan.matching.unmatched.items()
        ]
        said.append(
            f"Not in the table, so not matched: {listed(hints, limit=12)}. "
            "Such a model competes on its results alone."
        )
    if ruled_out := [name for name in plan.not_competing if name in plan.comparison.excluded]:
        said.append(
            f"Tested, but ruled out by your limits, and so no candidate: {named(ruled_out)}."
        )
    if behind := [name for name in plan.not_competing if name not in ruled_out]:
        said.append(f"Tested, but too far behind to be a candidate: {named(behind)}.")
    if plan.budget and plan.used > plan.budget:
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
    said.append(direction(plan))
    if results.clusters is not None:
        said.append(
            f"The {count(len(results.items), 'item')} fall into "
            f"{count(results.clusters.nunique(), 'cluster')}. Items of one cluster are taken to "
            f"correlate at {plan.clustering:.2f}, so they count for less."
        )
    if respelled := plan.matching.respelled:
        pairs = [f"{quoted(written)} as {quoted(name)}" for written, name in respelled.items()]
        said.append(f"Matched up to letter case and spaces: {listed(pairs)}.")
    return [*said, *sentences(note for note in results.note_records if not note.doubt)]


def learner_columns(plan: Plan, candidates: Sequence[Candidate]) -> dict[str, list[str]]:
    """The columns that show what the talk's learners make of these candidates, by header."""
    if len(plan.exponential_weights) < 2:
        return {}
    return {
        "Pareto ERM": ["picks it" if one.name == plan.pareto_erm else "" for one in candidates],
        "Exponential weight": [share(plan.exponential_weights.get(one.name)) for one in candidates],
    }


def learners(plan: Plan) -> str:
    """What the `learner_columns` are, if there are any."""
    found = plan.learners
    if found is None or len(found.weights) < 2:
        return ""
    models = (
        f"{len(found.weights):,} most tested models" + found.is_on_front * " of the Pareto front"
    )
    return (
        "Pareto ERM and exponential weights are the talk's methods, and do not decide here. They "
        f"see only the {models}, on the {count(found.n_items, 'item')} that all of those ran. "
        f"The first takes the best mean ({found.erm}), and the second spreads its bet."
    )


def direction(plan: Plan) -> str:
    """Which results count as better, and why."""
    results = plan.results
    is_guess = results is not None and plan.higher_is_better == results.higher_is_better
    reason = results.reason if results and is_guess else "as asked"
    return f"{'Higher' if plan.higher_is_better else 'Lower'} results count as better ({reason})."


def assumption(plan: Plan) -> str:
    """What every chance rests on."""
    unit = "clusters" if plan.results and plan.results.clusters is not None else "items"
    return (
        "The chances are estimates. They start from the table, as if your task were one more "
        f"benchmark, and take your {unit} for a random sample of your task."
    )
