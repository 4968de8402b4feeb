"""The report's last part: what was asked for, and how the table was read."""

from collections.abc import Sequence

from paretoscope.core import Shortlist
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.export import Origin
from paretoscope.core.phrases import count, listed

_MAX_NAMED = 200

Row = Sequence[str]


def choices(result: Shortlist, origin: Origin) -> list[str]:
    """The options that the list was chosen with."""
    comparison, constraints = result.comparison, result.comparison.constraints
    if result.t is None:
        asked = f"at most {count(result.size or len(result.indices), 'model')}"
    else:
        asked = f"as few models as keep the gap within t = {result.t:g}"
    named: dict[str, Sequence[str]] = {
        "Compared on": comparison.benchmarks,
        "Limits": constraints.limit,
        "Kept in the list": constraints.keep,
        "Ruled out": constraints.exclude,
        "Compared by ratio": constraints.log,
        "Tolerances": constraints.tolerance,
        "Typed in": [f"{e.model}, {e.column}: {e.text or 'missing'}" for e in origin.edits],
        "Hidden together in the back-test": [" + ".join(group) for group in origin.groups],
    }
    return [
        f"Asked for {asked}, chosen as the {result.method_label}.",
        comparison.unit_sentence,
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
        "benchmarks named by": reading.benchmark_column,
        "scores from": reading.value_column,
    }
    models = count(len(table.scores), "model")
    columns = count(table.scores.shape[1], "numeric column")
    details = "; ".join(f"{label}: {fact}" for label, fact in facts.items() if fact)
    return f"{models} and {columns} ({details})."


def columns(comparison: Comparison) -> list[Row]:
    """For each column: whether it is compared and why, which way is better and why, and its gaps."""
    table = comparison.table
    directions = table.higher_is_better | comparison.changed_directions
    missing = table.scores.isna().sum()
    rows: list[Row] = []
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


def left_out(comparison: Comparison) -> list[Row]:
    """Each model that is not compared, with the reason."""
    incomplete = [
        (name, f"no score in {listed(columns, limit=20)}")
        for name, columns in comparison.left_out.items()
    ]
    return [*incomplete, *comparison.ruled_out.items()]
