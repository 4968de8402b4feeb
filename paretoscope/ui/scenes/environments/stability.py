"""Which subsets of the features behave the same everywhere, and what that is worth in the target."""

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.environments import Study, describe, invariance_verdict
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Table
from paretoscope.ui.markup import plain
from paretoscope.ui.scene import Scene

KEY = "stability"
_MAX_LISTED = 6
_MAX_LINEAR_RATIO = 8


def stability_scene(study: Study, n: int) -> Scene:
    """A scene without settings. The test against the target takes `n` of its rows."""
    return Scene(KEY, (), lambda values, quick: _frame(study, n))


def _frame(study: Study, n: int) -> Frame:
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
    figure = _figure(study, n, names, changes, errors, most_stable=order[0])
    return Frame({"subsets": figure, "ranking": table}, headline=headline, notes=notes)


def _figure(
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
