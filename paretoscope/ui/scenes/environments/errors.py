"""The estimators' typical errors: as bars, as curves against n, and as a table."""

import numpy as np

from paretoscope.core.environments import (
    ORACLE,
    PLAIN_METHODS,
    RIDGE,
    Study,
    TargetFit,
    competitors,
    describe,
    subset_methods,
    verdict,
)
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Table, Trace
from paretoscope.ui.markup import coloured, plain

_TICKS = (2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)
_DASHES = {"source": "solid", "target_only": "dash"}


def _colour(method: str) -> str:
    return theme.SHIFTED if method in PLAIN_METHODS else theme.INVARIANT


def _axis_title(study: Study) -> str:
    return f"typical error in {plain(study.problem.response, 30)} (less is better)"


def _typical_errors(study: Study, n: int, collection: str) -> dict[str, float]:
    return {method: error**0.5 for method, error in study.mean_errors(n, collection).items()}


def _highest_shown(study: Study) -> float:
    """The end of the error axis. It does not depend on n, so that it holds still in a drag."""
    ridge = study.score(RIDGE, study.default_n)
    assert ridge
    source_model, level = study.subset_errors[-1] ** 0.5, ridge.mean**0.5
    # The source model is kept in view unless that would squeeze the others together.
    return float(1.5 * level if source_model > 1.6 * level else 1.25 * max(level, source_model))


def bar_figure(fit: TargetFit) -> Figure:
    """A bar for each estimator: those that use subsets first, and the plain ones below."""
    study = fit.study
    errors, end = _typical_errors(study, fit.n, fit.collection), _highest_shown(study)
    if errors[fit.recommended] > end:
        # With very few rows every bar would be cut off at the same length.
        end = 1.5 * errors[fit.recommended]
    groups = {"uses invariance": subset_methods(), "uses none": list(PLAIN_METHODS)}
    places = {
        method: row + 0.5 * (method in PLAIN_METHODS)
        for row, method in enumerate(method for group in groups.values() for method in group)
    }
    traces = []
    for name, group in groups.items():
        rows = np.array([places[method] for method in group])
        lengths = np.array([min(errors.get(method, 0.0), end) for method in group])
        colour = _colour(group[0])
        traces.append(
            plot.rectangles(0, rows - 0.34, lengths, rows + 0.34, colour, name=name, opacity=0.4)
        )
    best, best_row = min(errors[fit.recommended], end), places[fit.recommended]
    bottom = max(places.values()) + 0.6
    traces += [
        plot.line([best, best], [-0.6, bottom], theme.COVER, width=1, dash="dot"),
        plot.points(
            [best],
            [best_row],
            theme.COVER,
            name=f"choice for {fit.n:,} rows",
            size=13,
            symbol=theme.COVER_SYMBOL,
        ),
    ]
    labels = [_value_label(fit, method, errors, end, row) for method, row in places.items()]
    traces.append(
        _gists({m: row for m, row in places.items() if errors.get(m, 0) > end / 2.5}, end)
    )
    names = plot.axis(
        "",
        (bottom, -0.6),
        tickvals=list(places.values()),
        ticktext=[describe.label(method) for method in places],
        automargin=True,
        showgrid=False,
    )
    return Figure(
        f"Each way to predict, given {fit.n:,} target rows",
        traces,
        plot.plane(plot.axis(_axis_title(study), (0, 1.2 * end), showgrid=False), names),
        labels=labels,
    )


def _gists(places: dict[str, float], end: float) -> Trace:
    """What each estimator is, written inside its bar if the figure has room."""
    words = {
        "mode": "text",
        "text": [plain(describe.gist(method)) for method in places],
        "textposition": "middle right",
        "textfont": {"color": theme.INK},
    }
    x = np.full(len(places), 0.01 * end)
    return plot.if_wider(plot.points(x, list(places.values()), theme.INK) | words, 850)


def _value_label(
    fit: TargetFit, method: str, errors: dict[str, float], end: float, row: float
) -> Label:
    if method not in errors:
        return Label(0, row, f"needs {fit.study.min_rows[method]} rows", theme.MUTED)
    text = number(errors[method]) + ", off the scale" * (errors[method] > end)
    colour = theme.COVER if method == fit.recommended else theme.INK
    return Label(min(errors[method], end), row, text, colour)


def curve_figure(fit: TargetFit, sizes: list[int]) -> Figure:
    """A curve over `sizes` for each plain estimator, and one for a choice among the others."""
    study = fit.study
    by_size = {size: _typical_errors(study, size, fit.collection) for size in sizes}
    high = _highest_shown(study)
    with_all = _typical_errors(study, study.all_n, fit.collection)
    low = min(min(with_all.values()) * 0.93, 0.9 * high)
    curves = {
        describe.label(method): (
            {size: at[method] for size, at in by_size.items() if method in at},
            theme.INK if method == RIDGE else theme.SHIFTED,
            _DASHES.get(method, "solid" if method == RIDGE else "dot"),
        )
        for method in PLAIN_METHODS
    }
    with_subsets = {
        size: verdict(study, size, fit.collection).subsets_error ** 0.5 for size in sizes
    }
    curves["using invariance"] = (with_subsets, theme.INVARIANT, "solid")
    traces = [plot.line([fit.n, fit.n], [low, high], theme.BEATEN, width=1)]
    for name, (points, colour, dash) in curves.items():
        hover = [f"{name}, {size:,} rows: {number(error)}" for size, error in points.items()]
        if points and min(points.values()) > high:
            name += " (above the picture)"
        width = 1.6 if colour == theme.SHIFTED else 3
        traces.append(
            plot.line(
                list(points),
                list(points.values()),
                colour,
                name=name,
                dash=dash,
                width=width,
                hover=hover,
            )
        )
    ticks = [tick for tick in _TICKS if tick <= study.all_n]
    n_span = (study.grid[0] * 0.9, study.all_n * 1.1)
    return Figure(
        "How the error falls with more target rows",
        traces,
        plot.plane(
            plot.axis("target rows", n_span, log=True, tickmode="array", tickvals=ticks),
            plot.axis("typical error", (low, high)),
        ),
    )


def error_table(fit: TargetFit) -> Table:
    study, rows = fit.study, []
    for method in [*competitors(), ORACLE]:
        score = study.score(method, fit.n, fit.collection)
        if score is None:
            error, spread = "–", f"needs {study.min_rows[method]} rows"
        else:
            low, high = map(describe.typical, score.band)
            error, spread = describe.typical(score.mean), f"{low} to {high}" * (low != high)
        name = describe.label(method)
        name = coloured(name, theme.COVER) if method == fit.recommended else name
        rows.append([name, error, spread, plain(describe.gist(method))])
    header = ("Estimator", "Typical error", "In 8 of 10 draws of rows", "What it is")
    return Table(f"Each way to predict, given {fit.n:,} target rows", header, rows)
