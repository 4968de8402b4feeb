"""The words of a report that are not already those of a list or a plan."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from paretoscope.core.phrases import count, listed

from . import plan as plan_words
from . import recommendation

if TYPE_CHECKING:
    from paretoscope.core.advice.comparison import Comparison
    from paretoscope.core.advice.plan import Plan
    from paretoscope.core.notes import Edit

_MAX_NAMED = 200


def next_step(plan: Plan | None) -> str:
    """What remains to be done."""
    said = [] if plan and plan.results else ["No model has been tested on the task itself yet."]
    if plan and not plan.stop:
        said.append(f"Next comes {plan_words.next_round(plan).advice.replace('Round', 'round', 1)}")
    return " ".join(said)


UNTESTED = "Your task may be unlike the table's benchmarks. Only a test on your own items can tell."


def risks(plan: Plan) -> list[str]:
    """What could make a decision wrong, the gravest first."""
    said = [*(f"Check this: {doubt}" for doubt in plan.doubts), *plan.warnings]
    said += [plan_words.assumption(plan), plan_words.direction(plan)]
    if comparison := plan.comparison:
        untested = sum(not one.items for one in plan.candidates)
        if untested or len(plan.candidates) < len(comparison.names):
            said.append(
                f"The table has {count(len(comparison.names), 'model')}. “Best” means of the "
                f"{len(plan.candidates):,} candidates, of which {untested:,} were judged by the table alone."
            )
        said += [
            *recommendation.table_limits(comparison, [plan.choice]),
            recommendation.weights(comparison),
        ]
    return [sentence for sentence in said if sentence]


def choices(comparison: Comparison, edits: Sequence[Edit]) -> list[str]:
    """What the models were compared on, and under which limits."""
    constraints = comparison.constraints
    named: dict[str, Sequence[str]] = {
        "Compared on": comparison.benchmarks,
        "Limits": constraints.limit,
        "Kept in the list": constraints.keep,
        "Ruled out": constraints.exclude,
        "Compared by ratio": constraints.log,
        "Tolerances": constraints.tolerance,
        "Typed in": [f"{e.model}, {e.column}: {e.text or 'missing'}" for e in edits],
    }
    return [
        *(f"{label}: {listed(some, limit=_MAX_NAMED)}." for label, some in named.items() if some),
    ]


def reading(comparison: Comparison) -> str:
    """The table's size, and the options that it was read with."""
    table, reading = comparison.table, comparison.table.reading
    facts = {
        "form": reading.form,
        "sheet": reading.sheet,
        "layout": reading.layout,
        "models named by": table.model_column,
        "benchmarks named by": ", ".join(reading.marks.get("benchmark_column", ())),
        "scores from": ", ".join(reading.marks.get("value_column", ())),
    }
    models = count(len(table.scores), "model")
    columns = count(table.scores.shape[1], "numeric column")
    details = "; ".join(f"{label}: {fact}" for label, fact in facts.items() if fact)
    return f"{models} and {columns} ({details})."


def columns(comparison: Comparison) -> list[Sequence[str]]:
    """For each column: whether it is compared and why, which way is better and why, and its gaps."""
    table = comparison.table
    directions = table.higher_is_better | comparison.changed_directions
    missing = table.scores.isna().sum()
    rows: list[Sequence[str]] = []
    for name, column in table.columns.items():
        is_used = name in comparison.benchmarks
        use_was_guessed = is_used == (name in table.benchmarks)
        use_reason = column.reason if use_was_guessed else "your choice"
        is_higher = directions[name]
        direction_was_guessed = is_higher == table.higher_is_better[name]
        direction_reason = column.direction_reason if direction_was_guessed else "your choice"
        direction = "higher" if is_higher else "lower"
        if is_used:
            compared, better = f"yes: {use_reason}", f"{direction}: {direction_reason}"
        else:
            compared, better = f"no: {use_reason}", ""
        rows.append((name, compared, better, f"{missing[name]:,}"))
    return rows


def left_out(comparison: Comparison) -> list[Sequence[str]]:
    """Each model that is not compared, with the reason."""
    incomplete = [
        (name, f"no score in {listed(columns, limit=20)}")
        for name, columns in comparison.left_out.items()
    ]
    return [*incomplete, *comparison.ruled_out.items()]
