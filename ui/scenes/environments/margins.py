"""The leading subsets' margins and p-values, as a figure and as a table."""

import numpy as np

from paretoscope.core.arrays import Indices
from paretoscope.core.environments import Study, describe
from paretoscope.core.invariance.candidates import InvarianceTests
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Table, Trace
from paretoscope.ui.markup import coloured, plain

_MAX_SHOWN = 8
_MAX_NAME_LENGTH = 36
_TITLE = "The leading subsets' margins, with 95% intervals"


def empty_margin_figure() -> Figure:
    """A placeholder, shown while the first results are computed."""
    blank_axis = plot.axis("", (0, 1), **plot.NO_TICKS)
    return Figure(_TITLE, [plot.line([], [], theme.MUTED)], plot.plane(blank_axis, blank_axis))


def margin_figure(study: Study, n: int) -> Figure:
    """A line for each subset. One whose interval crosses 0 cannot be told from the leader."""
    shown = study.margins(n).order[:_MAX_SHOWN]
    passes = study.passes_tests(n)[shown]
    both_tests = {"sources": study.source_tests, "target": study.target_tests(n)}
    tests = {name: each for name, each in both_tests.items() if each}
    axis_end = _axis_end(study)
    axis_start = -0.4 * axis_end

    failed = "rejected" if tests else "untested"
    traces = [plot.line([0, 0], [0.2, -len(shown)], theme.BEATEN, width=1)]
    for in_group, colour, symbol, name in (
        (passes, theme.INVARIANT, "circle", "not rejected"),
        (~passes, theme.SHIFTED, "square", failed),
    ):
        traces += _intervals(study, n, np.flatnonzero(in_group), colour, symbol, name)

    labels = []
    for rank, index in enumerate(shown.tolist()):
        text = plain(_name(study, index), _MAX_NAME_LENGTH)
        if tests:
            p_values = [
                f"{name} {describe.p_value(each.p_values[index])}" for name, each in tests.items()
            ]
            text += plain(f" · p: {', '.join(p_values)}")
        colour = theme.INVARIANT if passes[rank] else theme.MUTED
        labels.append(Label(axis_start, 0.45 - rank, text, colour))
    return Figure(
        _TITLE,
        traces,
        plot.plane(
            plot.axis("error above the leader, on the n rows", (axis_start, 1.04 * axis_end)),
            plot.axis("", (0.6 - len(shown), 0.95), showgrid=False, **plot.NO_TICKS),
        ),
        labels=labels,
    )


def _intervals(
    study: Study, n: int, ranks: Indices, colour: str, symbol: str, name: str
) -> list[Trace]:
    """The intervals and the marks of the subsets at these ranks. Rank 0 is drawn at the top."""
    margins, axis_end = study.margins(n), _axis_end(study)
    indices = margins.order[ranks]
    x, half_widths = margins.values[indices], margins.half_widths[indices]
    y = -ranks.astype(float)
    hover = [
        f"{plain(_name(study, index), 120)}<br>margin {number(value)} ± {number(half_width)}"
        for index, value, half_width in zip(indices.tolist(), x, half_widths, strict=True)
    ]
    # A margin beyond the axis is drawn as an arrowhead at its end.
    is_beyond = x > axis_end
    symbols = np.where(is_beyond, "triangle-right", symbol).tolist() if is_beyond.any() else symbol
    ends = plot.strokes(np.column_stack([x - half_widths, x + half_widths])).ravel()
    heights = plot.strokes(np.column_stack([y, y])).ravel()
    return [
        plot.line(ends, heights, colour, width=2),
        plot.points(x.clip(0, axis_end), y, colour, name=name, size=9, symbol=symbols, hover=hover),
    ]


def _axis_end(study: Study) -> float:
    """Far enough for the leading subsets' margins and for a small sample's intervals."""
    leading = np.sort(study.subset_errors)[:_MAX_SHOWN]
    return float(max(1.3 * (leading[-1] - leading[0]), 0.25 * leading[0])) or 1.0


def margin_table(study: Study, n: int) -> Table:
    margins = study.margins(n)
    rows = []
    for rank, index in enumerate(margins.order[:_MAX_SHOWN].tolist()):
        margin = f"{number(margins.values[index])} ± {number(margins.half_widths[index])}"
        rows.append(
            [
                plain(_name(study, index), _MAX_NAME_LENGTH),
                "the leader" if rank == 0 else margin,
                _p_value_cell(study.source_tests, index),
                _p_value_cell(study.target_tests(n), index),
            ]
        )
    return Table(
        f"The {len(rows)} leading subsets of {len(margins.order):,}",
        ("Subset", "Margin (95%)", "p, sources", "p, target"),
        rows,
    )


def _p_value_cell(tests: InvarianceTests | None, index: int) -> str:
    if tests is None:
        return "–"
    text = plain(describe.p_value(tests.p_values[index]))
    return coloured(text, theme.INVARIANT) if tests.is_accepted[index] else text


def _name(study: Study, index: int) -> str:
    return describe.subset_name(study, study.candidates.subsets[index])
