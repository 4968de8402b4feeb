"""The choice of a front, which the pages of Part I share and carry over to one another."""

from typing import Any

from paretoscope.core import InputError
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.methods import METHODS
from paretoscope.core.advice.recommend import recommend_from
from paretoscope.core.pareto.cover import MAX_PAIRWISE_FRONT
from paretoscope.core.pareto.fronts import Shape
from paretoscope.ui import plot
from paretoscope.ui.settings import Choice, Curve, Setting, Slider, Values, round_steps, steps
from paretoscope.ui.workspace import Workspace

_FAMILIES = {
    "lp": "ℓp curve",
    "quadratic": "quadratic",
    "drawn": "draw my own",
    "table": "real models",
}
SMOOTH = ("lp", "quadratic", "drawn")
ON_TABLE = {"front": ["table"]}
WITH_THREE_RISKS: Values = {"front": ["lp", "quadratic"], "K": [3]}
"""These two are for `Setting.when`."""
MAX_RISKS = 8
P_STOPS = (
    *steps(0.6, 1.48, 0.02),
    *steps(1.5, 2.95, 0.05),
    *steps(3.0, 5.9, 0.1),
    *steps(6.0, 10.0, 0.2),
)
LESSON_PS = (*steps(0.6, 2.0, 0.1), *steps(2.25, 4.0, 0.25), *steps(5.0, 10.0, 1.0))
"""The fewer stops of p that the lessons offer."""
_DEFAULT_DRAWING = ((0.08, 0.58), (0.4, 0.44), (0.56, 0.1))


def front_settings(*, p: float = 4.0) -> list[Setting]:
    """The settings `front`, `p`, `K` and `points`, with this page's default p."""
    return [
        Slider(
            "p",
            "Shape p",
            P_STOPS,
            default=p,
            shared=True,
            when={"front": ["lp"]},
            help="The front is hollow below 1, flat at 1, and nearly square at 10.",
        ),
        Slider(
            "K",
            "Benchmarks K",
            range(1, MAX_RISKS + 1),
            default=2,
            shared=True,
            when={"front": ["lp", "quadratic"]},
        ),
        Choice(
            "front",
            "Front",
            _FAMILIES,
            default="lp",
            menu=True,
            shared=True,
            help="“Real models” are those of the page “Choose a model”: an example, or your upload.",
        ),
        Curve("points", "Drawn front", default=_DEFAULT_DRAWING, shared=True),
    ]


def shape_of(values: Values) -> Shape:
    """The smooth front that these values name. What it does not depend on is left out of it."""
    if values["front"] == "drawn":
        return Shape("drawn", points=values["points"])
    if values["front"] == "quadratic":
        return Shape("quadratic", n_risks=values["K"])
    return Shape("lp", p=values["p"], n_risks=values["K"])


def handles(values: Values) -> str:
    """For `Figure(handles=…)`: a drawn front can be reshaped in any figure of the risk plane."""
    return "points" if values["front"] == "drawn" else ""


def risk_box(top: float, **axis_options: Any) -> dict[str, Any]:
    """Three risks, each from 0 to `top`, in a box that the user can turn."""
    axes = {
        f"{name}axis": plot.axis(f"risk {k}", (0, top), **axis_options)
        for k, name in enumerate("xyz", 1)
    }
    return plot.box(axes)


def risk_plane(*, top: float = 1.05) -> dict[str, Any]:
    """Two risks on equal scales, so that right angles and normals look right."""
    x, y = (
        plot.axis(f"risk on benchmark {k}", (-0.05, top), constrain="domain", dtick=0.25)
        for k in (1, 2)
    )
    return plot.plane(x, y | {"scaleanchor": "x", "constraintoward": "top"})


def table_with_small_front(workspace: Workspace) -> Comparison:
    """The current table, for a page that needs many covers of it. A large front is an `InputError`."""
    comparison = workspace.comparison()
    if len(comparison.solver.distinct) > MAX_PAIRWISE_FRONT:
        raise InputError(
            f"This table's front has {len(comparison.front):,} models, and this page compares covers "
            f"of at most {MAX_PAIRWISE_FRONT:,}. Choose fewer benchmarks, or use the page “Choose a model”."
        )
    return comparison


def t_stops(comparison: Comparison) -> tuple[float, ...]:
    """Tolerances for a table, as far as the t at which every method needs only one model."""
    alone = (
        recommend_from(comparison, size=1, method=method, effort="quick") for method in METHODS
    )
    return round_steps(max(result.radius for result in alone) or comparison.span)


def table_tolerance(workspace: Workspace) -> Slider:
    """The setting `table_t`: t in the table's own units, shown in place of `t` for real models."""
    try:
        comparison = workspace.comparison()
        stops, unit = workspace.memo("t", lambda: t_stops(comparison)), comparison.unit_sentence
    except InputError:
        stops, unit = round_steps(1.0), ""
    return Slider(
        "table_t",
        "Tolerance t",
        stops,
        default=stops[len(stops) // 5],
        when=ON_TABLE,
        help=unit,
        shared=True,
    )
