"""The scenes of /environments: whether invariance helps on a visitor's data, and which subsets do."""

from functools import partial

import numpy as np

from paretoscope.core.arrays import Floats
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
from paretoscope.core.environments.verdicts import invariance_verdict, verdict
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.dataset import Dataset
from paretoscope.ui.frame import Figure, Frame, Label, Table, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Choice, Slider, Values
from paretoscope.ui.workspace import Workspace

KEY = "environments"

_VIEW = Choice(
    "view", "Show", {"figures": "bars", "curves": "curves", "numbers": "numbers"}, default="figures"
)
_COLLECTION = Choice(
    "collection",
    "Subsets to try",
    {"all": "all", "stable": "the most stable tenth", "accepted": "those that pass the test"},
    default="all",
    help="Stability and the test of invariance are judged across the source environments.",
    menu=True,
)


def environments_scene(workspace: Workspace, dataset: Dataset | None = None) -> Scene:
    """The scene for `dataset`, or for the example. It makes no use of the `workspace`.

    Raises InputError if the dataset cannot be studied.
    """
    dataset = dataset or Dataset.example()
    study = dataset.study
    rows = Slider(
        "n",
        "Target rows to learn from",
        (*study.grid, study.all_n),
        default=study.default_n,
        help="Invariance helps most when the target has few rows. The last stop is all of them.",
        free=True,
    )
    return Scene(
        KEY,
        [rows, _COLLECTION, _VIEW],
        partial(_draw, dataset),
        answer_first=True,
        prepare=lambda values: study.prepare(_rows_used(study, values), values["collection"]),
    )


def fit_of(dataset: Dataset, values: Values) -> TargetFit:
    """The verdict and the predictor for `dataset`, at the scene's `values`."""
    study = dataset.study
    return TargetFit(study, dataset.choices, _rows_used(study, values), values["collection"])


def _rows_used(study: Study, values: Values) -> int:
    """The n in `values`. A typed number beyond the curves means all the rows."""
    return values["n"] if values["n"] <= study.max_n else study.all_n


def _draw(dataset: Dataset, values: Values, quick: bool) -> Frame:
    study, collection = dataset.study, values["collection"]

    def is_available(n: int) -> bool:
        # A quick frame scores nothing. It shows only what `Study.prepare` has computed so far.
        return not quick or study.is_ready(n, collection)

    n = _rows_used(study, values)
    if not (is_available(n) and is_available(study.all_n)):
        blank = plot.axis("", (0, 1), showgrid=False, **plot.NO_TICKS)
        waiting = Figure("", [plot.line([], [], theme.MUTED)], plot.plane(blank, blank))
        return Frame({"errors": waiting}, headline=f"Trying every estimator on {n:,} target rows…")

    fit = fit_of(dataset, values)
    panel: Figure | Table
    if values["view"] == "curves":
        panel = curve_figure(fit, list(filter(is_available, (*study.grid, study.all_n))))
    else:
        panel = bar_figure(fit) if values["view"] == "figures" else error_table(fit)
    return Frame({"errors": panel}, headline=_headline(fit), notes=[_note(fit, values["n"])])


def _headline(fit: TargetFit) -> str:
    answer, support = map(plain, describe.finding(fit.study, fit.verdict))
    advice, error = map(plain, describe.advice(fit.study, fit.verdict, fit.final))
    explanation = plain(describe.explanation(fit.verdict, fit.final, fit.predictor))
    return (
        f"<b>{answer}</b> <i>{support}</i> "
        f"{coloured(advice, theme.COVER)} {error} <i>{explanation}</i>"
    )


def _note(fit: TargetFit, asked: int) -> str:
    study = fit.study
    sentences = [
        describe.collection_fallback(study, fit.collection),
        describe.qualification(fit.verdict, fit.final),
        describe.scoring(study),
    ]
    if asked != fit.n:
        sentences.insert(0, f"Above {study.max_n:,}, all {study.all_n:,} target rows are used.")
    return plain(" ".join(filter(None, sentences)))


# The estimators' typical errors: as bars, as curves against n, and as a table.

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


# Which subsets of the features behave the same everywhere, and what that is worth in the target.

_MAX_LISTED = 6
_MAX_LINEAR_RATIO = 8


def stability_scene(study: Study, n: int) -> Scene:
    """A scene without settings. The test against the target takes `n` of its rows."""
    return Scene("stability", (), lambda values, quick: _stability_frame(study, n))


def _stability_frame(study: Study, n: int) -> Frame:
    headline = plain(describe.stability(study))
    notes = [plain(describe.invariance(invariance_verdict(study, n)))]
    if study.stability is None:
        return Frame(warning=headline, notes=notes)
    names = [plain(describe.subset_name(study, subset)) for subset in study.candidates.subsets]
    changes, order = study.stability.changes, study.stability.order.tolist()
    errors = np.sqrt(study.subset_errors)
    shown = dict.fromkeys([*order[:_MAX_LISTED], study.oracle(), len(names) - 1])
    table = Table(
        "The most stable subsets, the best one, and all features",
        ("Features", "Rank", "Change of fit", "Typical error"),
        [
            (names[at], f"{order.index(at) + 1:,}", number(changes[at], 2), number(errors[at]))
            for at in shown
        ],
        caption="These errors are in hindsight: the lowest of many is partly luck.",
    )
    figure = _stability_figure(study, n, names, changes, errors, most_stable=order[0])
    return Frame({"subsets": figure, "ranking": table}, headline=headline, notes=notes)


def _stability_figure(
    study: Study, n: int, names: list[str], changes: Floats, errors: Floats, *, most_stable: int
) -> Figure:
    passes = study.passes_tests(n)
    hover = np.array(
        [
            f"{name}<br>change {number(change, 2)}, typical error {number(error)}"
            for name, change, error in zip(names, changes, errors, strict=True)
        ]
    )
    size = 5 if len(names) > 100 else 8
    traces = [
        plot.points(
            changes[rows],
            errors[rows],
            colour,
            name=name,
            size=size,
            symbol=symbol,
            hover=hover[rows].tolist(),
        )
        for rows, colour, name, symbol in (
            (~passes, theme.BEATEN, "does not pass the test", "square"),
            (passes, theme.INVARIANT, "passes", "circle"),
        )
        if rows.any()
    ]
    roles: dict[int, list[str]] = {}
    for at, role in (
        (len(names) - 1, "all features"),
        (most_stable, "most stable"),
        (study.oracle(), "lowest error"),
    ):
        roles.setdefault(at, []).append(role)
    marked = list(roles)
    traces.append(
        plot.points(changes[marked], errors[marked], theme.INK, size=12, symbol="circle-open")
    )
    response = plain(study.problem.response, 24)
    return Figure(
        "One mark for each subset of the features",
        traces,
        plot.plane(
            _axis(f"change of fit, in {response} (left is stable)", changes),
            _axis("typical error in the target", errors),
        ),
        labels=[
            Label(changes[at], errors[at], ", ".join(each), side="left")
            for at, each in roles.items()
        ],
    )


def _axis(title: str, values: Floats) -> dict[str, object]:
    """A logarithmic axis if a linear one would squeeze the good subsets into a corner."""
    low, high = values.min(), values.max()
    if low > 0 and high > _MAX_LINEAR_RATIO * low:
        return plot.axis(title, (low / 1.4, high * 1.2), log=True, automargin=True)
    return plot.axis(title, plot.padded(values, 0.2), automargin=True)
