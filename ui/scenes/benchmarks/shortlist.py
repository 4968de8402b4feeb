"""The few models of a table worth trying, steered by their number or by the tolerance t."""

from functools import partial

import numpy as np

from paretoscope.core.advice import describe
from paretoscope.core.advice.backtest import quick_summary
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.shortlist import DEFAULT_SIZE, METHODS, Shortlist, choose, profile
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Table
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.fronts import t_stops
from paretoscope.ui.scenes.common.table_figures import TablePictures, member_glyph
from paretoscope.ui.settings import Choice, Setting, Slider, Values
from paretoscope.ui.workspace import Workspace

Groups = tuple[tuple[str, ...], ...]

KEY = "shortlist"
_MAX_ROWS = 40
_MAX_STOPS = 30


def shortlist_scene(workspace: Workspace) -> Scene:
    groups = workspace.groups
    return workspace.memo((KEY, groups), lambda: _scene(workspace.comparison(), groups))


def _scene(comparison: Comparison, groups: Groups) -> Scene:
    draw = partial(_draw, TablePictures(comparison), t_stops(comparison)[-1], groups)
    return Scene(KEY, _settings(comparison), draw, answer_first=True)


def result_of(comparison: Comparison, values: Values, quick: bool = False) -> Shortlist:
    """The shortlist that the scene shows for these values."""
    return choose(
        comparison,
        size=values["size"],
        t=values["t"],
        method=values["method"],
        effort="quick" if quick else "normal",
    )


def _settings(comparison: Comparison) -> list[Setting]:
    sizes = range(1, max(min(len(comparison.names), _MAX_STOPS), DEFAULT_SIZE) + 1)
    methods = {name: method.label for name, method in METHODS.items()}
    settings: list[Setting] = [
        Slider("size", "Models to try", sizes, default=DEFAULT_SIZE, clears=("t",), free=True),
        Slider(
            "t", "or tolerance t", t_stops(comparison), help=comparison.unit_sentence, free=True
        ),
        Choice("method", "Choose by", methods, default="cover", menu=True),
    ]
    names = comparison.benchmarks
    if len(names) > 2:
        views = {"parallel": "All axes", "scatter": "Two", "3d": "3D"}
        settings.append(Choice("view", "Picture", views, default="parallel"))
        for axis, default in zip("xyz", names, strict=False):
            when = {"view": ["3d"] if axis == "z" else ["scatter", "3d"]}
            options = {name: name for name in names}
            settings.append(
                Choice(axis, f"{axis} axis", options, default=default, menu=True, when=when)
            )
    return settings


def _draw(
    pictures: TablePictures, t_end: float, groups: Groups, values: Values, quick: bool
) -> Frame:
    comparison = pictures.comparison
    result = result_of(comparison, values, quick)
    advice, promise = map(plain, describe.shortlist.answer(result))
    answer = f"{coloured(advice, theme.COVER)} {promise}" if promise else advice
    limit = describe.shortlist.own_task_caveat(result)
    summary = describe.backtest.summary(comparison, quick_summary(result, groups=groups))
    notes = [plain(note) for note in describe.shortlist.caveats(result, with_own_task=False)]
    notes += map(plain, describe.comparison.choice_notes(comparison))
    if result.promises_nothing:
        notes[0] = coloured(notes[0], theme.INK)
    return Frame(
        {
            "list": _members(result),
            "front": _front(pictures, result, values),
            "curve": _curve(result, t_end),
        },
        headline=f"{answer} <i>{limit} {plain(summary)}</i>",
        notes=notes,
        grid=("list front", "curve front"),
        columns=(1.1, 1),
        rows=(1.2, 1),
        follow={"t": result.radius} if result.t is None else {"size": len(result.indices)},
    )


def _members(result: Shortlist) -> Table:
    comparison = result.comparison
    rows = [
        (
            coloured(f"{member_glyph(place)}&nbsp;", theme.COVER)
            + f"<b>{plain(comparison.names[row], 70)}</b>",
            plain(describe.models.strength(comparison, profile(comparison, row))),
            plain(describe.models.deficit(comparison, profile(comparison, row))),
        )
        for place, row in enumerate(result.indices[:_MAX_ROWS])
    ]
    more = len(result.indices) - len(rows)
    return Table(
        f"The shortlist: {count(len(result.indices), 'model')}, best mean first",
        ("Model", "Strength", "Largest deficit"),
        rows,
        caption=f"And {more:,} more: the download has them all." if more else "",
    )


def _front(pictures: TablePictures, result: Shortlist, values: Values) -> Figure:
    names = pictures.comparison.benchmarks
    if len(names) == 1:
        return pictures.ranking(result)
    if len(names) == 2:
        return pictures.scatter(result, 0, 1)
    x, y, z = (names.index(values[axis]) for axis in "xyz")
    if values["view"] == "3d":
        return pictures.space(result, (x, y, z))
    return (
        pictures.scatter(result, x, y) if values["view"] == "scatter" else pictures.parallel(result)
    )


def _curve(result: Shortlist, t_end: float) -> Figure:
    comparison = result.comparison
    curve = comparison.solver.curve()
    radii, sizes = np.append(curve.radii[::-1], t_end), np.append(curve.sizes[::-1], 1)
    t, size = min(result.radius if result.t is None else result.t, t_end), len(result.indices)
    hover = [
        f"{count(int(n), 'model')}: t = {number(r)}" for n, r in zip(sizes, radii, strict=True)
    ]
    top = max(int(sizes[0]), min(len(comparison.names), 2 * DEFAULT_SIZE))
    is_proved = bool(curve.is_optimal.all())
    ticks = [
        n
        for n in (1, 2, 5, 10, 20, 50, 200, 1000, 10**4, 10**5)
        if top <= 300 or n not in (2, 10, 50)
    ]
    return Figure(
        "Fewest models for each t"
        if is_proved
        else "Fewest models found for each t (not all proved)",
        [
            plot.line(radii, sizes, theme.FRONT, shape="hv", hover=[*hover[:-1], "1 model"]),
            plot.points([t], [size], theme.COVER, size=13, hover="your list"),
        ],
        plot.plane(
            plot.axis(plain(comparison.unit_sentence), (-0.02 * t_end, t_end * 1.02)),
            plot.axis("models", (0.75, top * 2.2), log=True, tickmode="array", tickvals=ticks),
        ),
        labels=[Label(t, size, "your list", theme.COVER, "above")],
    )
