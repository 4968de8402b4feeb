"""The estimators' errors as bars, as curves against n and as a table, and a classifier's calibration."""

import numpy as np

from paretoscope.core.environments import describe
from paretoscope.core.environments.fitting import TargetFit
from paretoscope.core.environments.methods import (
    ORACLE,
    PLAIN_METHODS,
    RIDGE,
    competitors,
    subset_methods,
)
from paretoscope.core.environments.study import Study
from paretoscope.core.environments.verdicts import Calibration, verdict
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Table, Trace
from paretoscope.ui.markup import coloured, plain

_TICKS = (2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)
_DASHES = {"source": "solid", "target_only": "dash"}


def _colour(method: str) -> str:
    return theme.SHIFTED if method in PLAIN_METHODS else theme.INVARIANT


def _axis_title(study: Study) -> str:
    response = f" in {plain(study.problem.response, 30)}" * (study.problem.positive is None)
    return f"{describe.error_name(study)}{response} (less is better)"


def _errors(study: Study, n: int, collection: str) -> dict[str, float]:
    means = study.mean_errors(n, collection)
    return {method: describe.shown(study, error) for method, error in means.items()}


def _highest_shown(fit: TargetFit) -> float:
    """The end of the error axis. It does not depend on n, so that it holds still in a drag."""
    errors = _errors(fit.study, fit.study.half_n, fit.collection)
    source_model, level = errors["source"], errors[RIDGE]
    # The source model is kept in view unless that would squeeze the others together.
    return (1.6 * level if source_model > 1.6 * level else 1.4 * max(level, source_model)) or 1.0


def bar_figure(fit: TargetFit) -> Figure:
    """A bar for each estimator: those that use subsets first, and the plain ones below."""
    study = fit.study
    errors, end = _errors(study, fit.n, fit.collection), _highest_shown(fit)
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


def _needs(study: Study, method: str) -> str:
    """Why an estimator has no error. Its fits are scored with some of the rows held out."""
    needed = study.min_rows[method]
    return f"needs {needed:,} rows" + " beside those held out" * (
        study.folds.max_n < needed <= study.all_n
    )


def _value_label(
    fit: TargetFit, method: str, errors: dict[str, float], end: float, row: float
) -> Label:
    if method not in errors:
        return Label(0, row, _needs(fit.study, method), theme.MUTED)
    text = number(errors[method]) + ", off the scale" * (errors[method] > end)
    colour = theme.COVER if method == fit.recommended else theme.INK
    return Label(min(errors[method], end), row, text, colour)


def curve_figure(fit: TargetFit, sizes: list[int]) -> Figure:
    """A curve over `sizes` for each plain estimator, and one for a choice among the others."""
    study = fit.study
    by_size = {size: _errors(study, size, fit.collection) for size in sizes}
    high = _highest_shown(fit)
    with_all = _errors(study, study.all_n, fit.collection)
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
        size: describe.shown(study, verdict(study, size, fit.collection).subsets_error)
        for size in sizes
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
    where = f"{'all' if fit.n == study.all_n else 'only'} {fit.n:,} rows"
    n_span = (study.grid[0] * 0.9, study.all_n * 1.1)
    return Figure(
        "How the error falls with more target rows",
        traces,
        plot.plane(
            plot.axis("target rows", n_span, log=True, tickmode="array", tickvals=ticks),
            plot.axis(describe.error_name(study), (low, high)),
        ),
        labels=[Label(fit.n, 0.1 * low + 0.9 * high, where, theme.MUTED, "left")],
    )


def error_table(fit: TargetFit) -> Table:
    study, rows = fit.study, []
    for method in [*competitors(), ORACLE]:
        score = study.scores(fit.n, fit.collection).get(method)
        if score is None:
            error, spread = "–", _needs(study, method)
        else:
            low, high = (describe.error(study, end) for end in score.band)
            error, spread = describe.error(study, score.mean), f"{low} to {high}" * (low != high)
        name = describe.label(method)
        name = coloured(name, theme.COVER) if method == fit.recommended else name
        rows.append([name, error, spread, plain(describe.gist(method))])
    name = describe.error_name(study).capitalize()
    header = ("Estimator", name, "In 8 of 10 draws of rows", "What it is")
    return Table(f"Each way to predict, given {fit.n:,} target rows", header, rows)


def calibration_figure(fit: TargetFit, found: Calibration) -> Figure:
    """How often the positive class came, against the probability that the predictor gave it."""
    positive = plain(str(fit.positive), 20)
    hover = [
        f"{rows:,.0f} rows: predicted {predicted:.0%}, observed {observed:.0%}"
        for rows, predicted, observed in zip(
            found.rows, found.predicted, found.observed, strict=True
        )
    ]
    intervals, faint = np.column_stack([found.low, found.high]), theme.tint(theme.COVER, 0.4)
    traces = [
        plot.line([0, 1], [0, 1], theme.MUTED, name="calibrated", width=1, dash="dot"),
        plot.segments(found.predicted[:, None], intervals, faint, width=4, name="95% interval"),
        plot.diamonds(found.predicted, found.observed, size=10, hover=hover, name="held-out rows"),
    ]
    end = min(1.1 * float(max(found.high.max(), found.predicted.max())), 1.0)
    x, y = (
        plot.axis(title, (-0.04 * end, 1.04 * end), tickformat=".0%")
        for title in (f"predicted probability of {positive}", "observed share")
    )
    caption = plain(describe.calibration(found, fit.final))
    return Figure(
        "Do the predictor's probabilities come true?", traces, plot.plane(x, y), caption=caption
    )
