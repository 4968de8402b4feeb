"""A test plan in plain sentences."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from paretoscope.core.notes import sentences
from paretoscope.core.phrases import count, gap_text, in_unit, listed, named, number, quoted

from .amounts import share
from .recommendation import Answer, absent_leader

if TYPE_CHECKING:
    from paretoscope.core.advice.plan import Candidate, Plan

_NOTABLE_CHANCE = 0.02
_SETTLED = 0.7
_OPEN = 0.05
_MANY_FAILURES = 0.1
# An alternative is worth naming first if it costs at most this share of the choice.
_MUCH_CHEAPER = 0.5
_MAX_ERROR = 200
_NEGLIGIBLE = 0.0005

ESTIMATES = (
    "A mean over a few items is largely luck, so the estimates and chances also use the table, and which "
    "items each model met."
)
SAME_ORDER = (
    "Shuffle your items once, and run every model on them in that order. Models that meet the "
    "same items are easier to tell apart."
)


def headline(plan: Plan) -> str:
    """The next round and the choice so far, or the decision."""
    return " ".join([*([] if plan.stop else next_round(plan)), *decision(plan)])


def next_round(plan: Plan) -> Answer:
    """What to run now."""
    evaluations, budget = count(sum(plan.next.values()), "evaluation"), plan.budget or 0
    price = sum(one.next * (1 if one.price is None else one.price) for one in plan.candidates)
    left = f"leaves {_sum(max(budget - plan.spent - price, 0))} of your {_sum(budget)}"
    return Answer(
        f"Round {plan.round} of {plan.rounds}: run {count(len(plan.next), 'model')}, for "
        f"{evaluations} in all.",
        f"That {left}." if plan.options.cost is None else f"That costs {_sum(price)}, and {left}.",
    )


def progress(plan: Plan) -> str:
    """Where a run stands, on one line."""
    stage = "Done" if plan.stop else f"Round {plan.round} of {plan.rounds}"
    leader = f" Leading: {plan.choice} (chance {share(plan.chance_best)})." if plan.results else ""
    return f"{stage}: {_sum(plan.spent)} of {_sum(plan.budget or 0)} spent.{leader}"


def spending(plan: Plan) -> str:
    """What the tests took, if there were any."""
    if not plan.used:
        return ""
    tested = len({*plan.matching.names, *plan.failures.evaluations})
    said = f"The tests took {count(plan.used, 'evaluation')} of {count(tested, 'model')}"
    if plan.options.cost is not None:
        unit = f" in {quoted(plan.options.cost)}" if isinstance(plan.options.cost, str) else ""
        said += f", and cost {_sum(plan.spent)}{unit}"
    return said + (f", out of a budget of {_sum(plan.budget)}." if plan.budget else ".")


def _sum(value: float) -> str:
    return number(value, 4)


def decision(plan: Plan) -> Answer:
    """The model to use, and how sure that is."""
    if plan.stop == "alone":
        left = " left" if plan.not_competing or plan.failures.dropped else ""
        return Answer(
            f"Use {plan.choice}.", f"It is the only candidate{left}, so there is nothing to test."
        )
    candidates = count(len(plan.candidates), "candidate")
    chance = f"Its chance of being the best of the {candidates} is {share(plan.chance_best)}"
    if plan.options.margin:
        margin = amount(plan, plan.options.margin)
        chance = (
            f"Its chance of being within {margin} of the best of the {candidates} is "
            f"{share(plan.chance_within)}, "
            "and of being the "
            f"{'cheapest such model' if plan.seeks_bargain else 'very best'}, {share(plan.chance_best)}"
        )
    likeliest, rival = max(plan.candidates, key=lambda one: one.chance_best), ""
    if likeliest.chance_best > plan.chance_best + _NOTABLE_CHANCE:
        why_not = "is the riskier bet" if likeliest.items or not plan.results else "is untested"
        rival = f" {likeliest.name} has a higher chance ({share(likeliest.chance_best)}), but {why_not}."
    if plan.expected_loss is None and plan.comparison is None:
        return Answer(
            "There is nothing to go by yet.",
            "Without a table, only tests can tell the models apart.",
        )
    if plan.expected_loss is None:
        return Answer(
            f"Without a test, use {plan.choice}.",
            f"Going by the table alone, {chance[0].lower()}{chance[1:]}."
            f"{_estimated(plan)}{rival}{_unlike_the_list(plan)}",
        )
    # The rival comes last, so that every "it" is the choice.
    said = [f"{chance}.", _expected_loss(plan, plan.expected_loss) + rival + _unlike_the_list(plan)]
    if not plan.candidates[0].items:
        said.insert(0, "It has not been tested, but the table puts it ahead of those that have.")
    if plan.stop is None:
        return Answer(f"If you stopped now, use {plan.choice}.", " ".join(said))
    said.append(_why_it_stops(plan))
    advice = f"Use {plan.choice}."
    if plan.gaps_favour:
        advice = f"{plan.choice} leads, unless its missing results are failures. Then use {plan.gaps_favour}."
    elif plan.stop not in ("sure", "close") and plan.chance_within < _SETTLED:
        advice = f"{plan.choice} is the best bet, but no clear winner."
    return Answer(advice, " ".join(said))


def _estimated(plan: Plan) -> str:
    """How many of the choice's scores the table lacks, if any."""
    table = plan.comparison
    if table is None or plan.choice not in table.names:
        return ""
    marks = table.is_estimated[table.names.index(plan.choice)]
    return f" The table lacks {marks.sum()} of its {len(marks)} scores." if marks.any() else ""


def _unlike_the_list(plan: Plan) -> str:
    """What the list weighs and the plan does not, since their first models may differ."""
    if plan.comparison is None or plan.seeks_bargain:
        return ""
    if costs := plan.comparison.compared_costs:
        return f" This choice does not weigh {listed(costs, limit=3)}."
    if plan.results or plan.first_by_mean not in [one.name for one in plan.candidates[1:]]:
        return ""
    return (
        f" {plan.first_by_mean} is best on average in the table. The plan first scales each benchmark "
        "to the same spread, so that one very good or very bad score counts less."
    )


def against_current(plan: Plan) -> str:
    """How the choice compares with the model that the user has now, if she named one."""
    name = plan.options.current
    if name is None or not plan.results:
        return ""
    if name == plan.choice:
        return f"{name} is the model that you use now."
    current = next((one for one in plan.candidates if one.name == name and one.items), None)
    if current is None:
        why = (
            "is too far behind to be a candidate"
            if name in plan.not_competing
            else "has no results"
        )
        return f"{name}, which you use now, {why}."
    return f"{name}, which you use now, {_against_choice(plan, current)}"


def cheaper_alternative(plan: Plan) -> str:
    """The best of the candidates that cost less than the choice, and what it gives up."""
    column, costs = _costs(plan)
    if plan.expected_loss is None:
        return ""
    if plan.choice not in costs:
        return f"No {column or 'price, latency or size'} is known for {plan.choice}."
    is_speed = plan.options.cost is None and plan.comparison and column in plan.comparison.speeds
    dearness = {name: 1 / v if v else math.inf for name, v in costs.items()} if is_speed else costs
    own = dearness[plan.choice]
    cheaper = [one for one in plan.candidates if dearness.get(one.name, math.inf) < own]
    if not cheaper:
        word = "faster" if is_speed else "cheaper"
        return f"No candidate is {word} than {plan.choice}, whose {column} is {number(costs[plan.choice])}."
    best = max(
        cheaper,
        key=lambda one: (one.items > 0, dearness[one.name] <= _MUCH_CHEAPER * own, one.lead or 0),
    )
    untested = "" if best.items else " It was not tested, so this rests on the table."
    return (
        f"{best.name} ({column} {number(costs[best.name])} against {number(costs[plan.choice])}) "
        f"{_against_choice(plan, best)}{untested}"
    )


def _costs(plan: Plan) -> tuple[str, dict[str, float]]:
    """The candidates' prices or else the table's price or first cost, with what it is called."""
    if plan.options.cost is not None:
        return "price", {one.name: one.price or 0.0 for one in plan.candidates}
    if plan.comparison is None or not plan.comparison.cost_columns:
        return "", {}
    table = plan.comparison.table
    column = max(plan.comparison.cost_columns, key=lambda name: table.columns[name].is_price)
    known = table.scores[column].dropna()
    return column, {one.name: known[one.name] for one in plan.candidates if one.name in known}


def _against_choice(plan: Plan, other: Candidate) -> str:
    lead, low, high = other.lead or 0.0, other.lead_low or 0.0, other.lead_high or 0.0

    def side(value: float) -> str:
        return f"{amount(plan, value)} {'ahead' if value > 0 else 'behind'}"

    clear = "" if low > 0 or high < 0 or not other.items else " So the difference may be luck."
    return (
        f"is estimated to be {side(lead)}{' of' * (lead > 0)} {plan.choice}, and is very likely between "
        f"{side(low)} and {side(high)}.{clear}"
    )


def by_interest(plan: Plan) -> list[Candidate]:
    """The choice, the model in use, the other tested models, and then the untested, each by their chance."""
    first = (plan.choice, plan.options.current)
    return sorted(plan.candidates, key=lambda one: (one.name not in first, not one.items))


def table(plan: Plan, candidates: Sequence[Candidate]) -> dict[str, list[str]]:
    """The columns beside these candidates' names, by header."""
    columns = {
        "Items run": [f"{one.items:,}" for one in candidates],
        "Mean result": [
            "untested" if one.score is None else mean_result(plan, one.score) for one in candidates
        ],
        "Estimate": [
            "" if one.estimate is None else mean_result(plan, one.estimate) for one in candidates
        ],
        "Chance to be the answer" if plan.seeks_bargain else "Chance to be best": [
            share(one.chance_best) for one in candidates
        ],
    }
    if plan.expected_loss is None:
        del columns["Items run"], columns["Mean result"], columns["Estimate"]
    if plan.options.margin:
        columns["Chance to be good enough"] = [share(one.chance_within) for one in candidates]
    if plan.options.cost is not None:
        columns["Price"] = [number(one.price or 0) for one in candidates]
    return columns


def errors(by_model: Mapping[str, str]) -> str:
    """Some models that failed, each with its last error."""
    return listed(
        [f"{quoted(name)} ({error[:_MAX_ERROR]})" for name, error in by_model.items()], limit=12
    )


def _why_it_stops(plan: Plan) -> str:
    if plan.stop == "budget" and any(one.price == 0 for one in plan.candidates):
        return (
            "The budget is spent, as the plan counts it: it gives even a free model a small price."
        )
    if (
        plan.stop == "items"
        and sum(one.chance_best for one in plan.candidates if not one.items) > _OPEN
    ):
        return (
            "The tested models have run all your items. To settle the rest, allow more models to "
            "be set up."
        )
    return {
        "sure": "More tests are unlikely to change that.",
        "close": "More tests would gain little.",
        "budget": "The budget is spent.",
        "no budget": "With a budget, the plan would say what to run next.",
        "items": "The models still worth testing have run all your items.",
        "outage": "The run ended early, because the calls kept failing.",
    }[str(plan.stop)]


def _expected_loss(plan: Plan, loss: float) -> str:
    if loss < (0.0005 if plan.is_rate else _NEGLIGIBLE * abs(plan.candidates[0].estimate or 0.0)):
        return "It is expected to be very close to the best."
    unit = "" if plan.is_rate else ", in the units of your scores"
    return f"You can expect it to be about {amount(plan, loss)} behind the best{unit}."


def amount(plan: Plan, difference: float) -> str:
    """A difference between two mean results."""
    if plan.is_rate and abs(difference) < 1:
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
    if plan.failures.dropped:
        said.append(
            f"Dropped after failing again and again: {errors(plan.failures.dropped)}. The choice is "
            "only the best of the others, and a dropped model may be better."
        )
    if plan.failures.outage:
        said.append(
            "The run stopped with budget left, because all calls were failing: "
            f"{errors(plan.failures.outage)}. "
            "Once that is put right, run it again with its log."
        )
    if (n_failed := sum(plan.failures.evaluations.values())) > _MANY_FAILURES * plan.used:
        said.append(f"{n_failed:,} of the {plan.used:,} evaluations failed, and so told nothing.")
    if plan.stop == "budget":
        own = plan.options.own_models
        if not plan.used:
            said.append("The budget pays for no evaluation of the models worth testing.")
        elif untested := [one.name for one in plan.candidates if one.name in own and not one.items]:
            said.append(
                f"The budget did not reach {named(untested)}, which you asked to have tested."
            )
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
    if plan.gaps_favour and (lost := plan.failures.lost_items.get(plan.choice)):
        said.append(
            f"The calls for {quoted(plan.choice)} failed on {count(lost, 'item')}, and those failures "
            f"decide the choice. If they are the model's own fault, use {quoted(plan.gaps_favour)}."
        )
    elif plan.gaps_favour:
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
    excluded = plan.comparison.excluded if plan.comparison else {}
    if ruled_out := [name for name in plan.not_competing if name in excluded]:
        said.append(f"Tested, but ruled out, and so no candidate: {named(ruled_out)}.")
    if behind := [name for name in plan.not_competing if name not in ruled_out]:
        said.append(f"Tested, but too far behind to be a candidate: {named(behind)}.")
    if plan.comparison:
        said += absent_leader(plan.comparison, besides=[one.name for one in plan.candidates])
    if unpriced := plan.entrants.unpriced:
        said.append(f"Without a price, and so not among the candidates: {named(unpriced)}.")
    if plan.budget and plan.spent > plan.budget * (1 + 1e-9):
        said.append(
            f"The results took {_sum(plan.spent)}, more than the budget of {_sum(plan.budget)}."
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
    if failed := plan.failures.evaluations:
        counts = [f"{quoted(name)} {n:,}" for name, n in failed.items()]
        said.append(f"Failed evaluations count against the budget: {listed(counts, limit=12)}.")
    # The template itself puts an apostrophe before a name that a spreadsheet would run.
    if respelled := {old: new for old, new in plan.matching.respelled.items() if old != f"'{new}"}:
        pairs = [f"{quoted(written)} as {quoted(name)}" for written, name in respelled.items()]
        said.append(f"Matched although they are written differently: {listed(pairs)}.")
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
    reason = plan.results.reason if plan.results else "as asked"
    return f"{'Higher' if plan.higher_is_better else 'Lower'} results count as better ({reason})."


def assumption(plan: Plan) -> str:
    """What every chance rests on."""
    unit = "clusters" if plan.results and plan.results.clusters is not None else "items"
    start = "start from the table, as if your task were one more benchmark, and " * bool(
        plan.comparison
    )
    return (
        f"The chances are estimates. They {start}take your {unit} for a random sample of your task."
    )
