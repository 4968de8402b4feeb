"""What the page says about covers of a table."""

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.markup import coloured, plain

NO_SHAPE_HEADLINE = (
    "The shape of a real front cannot be changed, so this shows the cover's size at each t. "
    "To compare shapes, set “Front” to the ℓp curve."
)


def k_headline(comparison: Comparison, size: int, t: float) -> str:
    front = coloured(count(len(comparison.solver.distinct), "model"), theme.FRONT)
    needed = coloured(f"{size:,}", theme.COVER)
    return (
        f"On {count(len(comparison.benchmarks), 'benchmark')} the front holds {front}. "
        f"At t = {number(t)}, the Pareto cover needs {needed}."
    )


def table_notes(name: str, comparison: Comparison) -> list[str]:
    notes = [f"{plain(name, 60)}: {plain(comparison.unit_sentence)}"]
    if len(comparison.benchmarks) > 2:
        notes.append(
            f"The covers use all {len(comparison.benchmarks):,} benchmarks, but only two are drawn."
        )
    if comparison.left_out:
        notes.append(f"Left out for missing scores: {count(len(comparison.left_out), 'model')}.")
    return notes
