"""The estimators' held-out errors, as curves against n and as a table."""

from paretoscope.core.environments import GUARDED_METHODS, Study, describe
from paretoscope.core.invariance.estimators import ESTIMATORS
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Table, Trace

from .styles import highlighted_name, style_of

_TICKS = (2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)


def error_figure(study: Study, sizes: list[int], n: int | None, collection: str) -> Figure:
    """A curve over `sizes` for each estimator. `n` is marked unless it is None."""
    low, high = _error_span(study)
    bands, lines, dots, labels = [], [], [], []
    for method in ESTIMATORS:
        style = style_of(method)
        attempts = {size: study.score(method, size, collection) for size in sizes}
        scores = {size: score for size, score in attempts.items() if score}
        x, y = list(scores), [score.mean for score in scores.values()]
        hover = [
            f"{describe.label(method)}, n = {size:,}: {number(error)}"
            for size, error in zip(x, y, strict=True)
        ]
        lines.append(plot.line(x, y, style.colour, dash=style.dash, width=style.width, hover=hover))
        if scores:
            labels.append(_curve_label(method, x, y, low, high))
        if method in GUARDED_METHODS:
            lower = [score.band[0] for score in scores.values()]
            upper = [score.band[1] for score in scores.values()]
            bands.append(plot.area(x + x[::-1], lower + upper[::-1], style.colour, opacity=0.12))
            dots.append(_dot(study, method, n, collection))

    guide_x, guide_y = ([n, n], [low, high]) if n else ([], [])
    guide = plot.line(guide_x, guide_y, theme.BEATEN, width=1)
    ticks = [tick for tick in _TICKS if tick <= study.max_n]
    n_span = (study.grid[0] * 0.9, study.max_n * 1.1)
    return Figure(
        f"Error on {len(study.problem.held_out):,} held-out target rows",
        [*bands, guide, *reversed(lines), *dots],
        plot.plane(
            plot.axis("target rows n", n_span, log=True, tickmode="array", tickvals=ticks),
            plot.axis("mean squared error", (low, high)),
        ),
        labels=labels,
    )


def _dot(study: Study, method: str, n: int | None, collection: str) -> Trace:
    """The estimator's point at n. With none the trace is empty, so that a drag adds no trace."""
    style = style_of(method)
    score = study.score(method, n, collection) if n else None
    x, y = ([float(n)], [score.mean]) if n and score else ([], [])
    return plot.points(x, y, style.colour, size=11, symbol=style.symbol)


def _curve_label(method: str, x: list[int], y: list[float], low: float, high: float) -> Label:
    """The name beside a visible point, or at the top edge if the whole curve is out of view."""
    style, name = style_of(method), describe.label(method)
    visible = [(size, error) for size, error in zip(x, y, strict=True) if low < error < high * 0.95]
    if not visible:
        return Label(x[-1], high * 0.97, f"{name} ↑", style.colour, "left")
    if method == "oracle":
        name += " (sees the held-out rows)"
    size, error = visible[min(style.label_point, len(visible) - 1)]
    return Label(size, error, name, style.colour, style.label_side)


def _error_span(study: Study) -> tuple[float, float]:
    """The range of the error axis. It does not depend on n, so that it holds still in a drag."""
    best_subset = float(study.subset_errors.min())
    source_model = float(study.subset_errors[-1])
    target_only = study.score("target_only", study.max_n)
    lowest = min(best_subset, target_only.mean) if target_only else best_subset
    # The source model is kept in view unless that would squeeze the other curves together.
    room_for_source = min(1.15 * source_model, 4 * best_subset)
    high = max(2.2 * lowest, 1.3 * best_subset, room_for_source) or 1.0
    return max(lowest - 0.12 * (high - lowest), 0.0), high


def error_table(study: Study, n: int, collection: str) -> Table:
    rows = []
    for method in ESTIMATORS:
        score = study.score(method, n, collection)
        if score is None:
            error, remark = "–", f"needs {study.min_rows[method]} rows"
        elif method == "oracle":
            error, remark = number(score.mean), "sees the held-out rows"
        else:
            low, high = map(number, score.band)
            error = number(score.mean)
            remark = f"{low} to {high}" if low != high else ""
        rows.append([highlighted_name(method), error, remark])
    header = ("Estimator", "Held-out error", "8 draws in 10")
    return Table(f"With {n:,} target rows", header, rows, caption=describe.ORACLE)
