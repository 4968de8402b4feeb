"""The pictures of a target on the ideal front: a mixture, a tolerance, and the modulus."""

import numpy as np

from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.monotonicity import Study, Target, target_study
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.fronts import risk_plane
from paretoscope.ui.scenes.monotonicity.figures import plane_region
from paretoscope.ui.scenes.monotonicity.smooth import contours
from paretoscope.ui.scenes.monotonicity.words import OMEGA
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Finding

SHAPE = Shape("lp", p=2.0)
T_END = 0.3
FIXED_T = 0.2
_EVEN = Target(SHAPE, "mixture")
_TOP = 1.15
_ALONG = np.linspace(0, T_END, 31)
_COLUMNS = (1.6, 1)
# The step on the tolerance looks from the front model whose first risk is nearest to this.
_FIRST_RISK = 0.7


def mixture(values: Values, quick: bool) -> Frame:
    w = values["w"]
    target = Target(SHAPE, "mixture", w=w)
    return Frame(
        {"plane": _with_best(target)},
        headline=f"The target is {w:.0%} benchmark 1 and {1 - w:.0%} benchmark 2. Its "
        f"{coloured('best model', theme.TARGET)} lies on the {coloured('front', theme.FRONT)}.",
    )


def tolerance(values: Values, quick: bool) -> Frame:
    study, t = target_study(_EVEN), values["t"]
    row = int(np.abs(study.risks[study.front, 0] - _FIRST_RISK).argmin())
    loss = study.around(row, t).pair.loss
    headline = f"At t = {t:g}, no rival beats your model on the target."
    if loss:
        headline = (
            f"No rival is more than {t:g} better on a benchmark. On the target, the strongest "
            f"beats your model by {coloured(number(loss, 2), theme.TARGET)}."
        )
    return Frame({"plane": _with_rival(study, row, t, "your model")}, headline=headline)


def modulus(values: Values, quick: bool) -> Frame:
    study, t = target_study(_EVEN), values["t"]
    return Frame(
        {
            "plane": _with_rival(study, None, t, "the model that loses most"),
            "modulus": _curve(study, t, top=0.16),
        },
        columns=_COLUMNS,
        headline=f"With a tolerance of {t:g}, a model on the front loses at most "
        f"{_value(study, t)} to a rival on the target.",
    )


def any_mixture(values: Values, quick: bool) -> Frame:
    study = _mixture_study(values)
    return Frame(
        {"modulus": _curve(study, FIXED_T, top=1.3 * T_END, diagonal=True)},
        headline=f"With w = {values['w']:g}, a tolerance of {FIXED_T:g} costs at most "
        f"{_value(study, FIXED_T)} on the target.",
    )


def passes_t(values: Values) -> Finding:
    study = _mixture_study(values)
    return Finding(
        "yes" if (study.upper(_ALONG) > _ALONG + 1e-9).any() else "no",
        f"With w = {values['w']:g}, we get {_value(study, FIXED_T)}.",
    )


def nearly_monotone(values: Values, quick: bool) -> Frame:
    target = Target(SHAPE, "approximate", c=values["c"])
    study = target_study(target)
    where = "behind the front" if study.floor else "on the front"
    cost = "no model on the front loses anything"
    if study.upper(0.0):
        cost = f"a model on the front can lose {_value(study, 0.0)}"
    return Frame(
        {"plane": _with_best(target), "modulus": _curve(study, 0.0, top=0.42)},
        columns=_COLUMNS,
        headline=f"The target's best model lies <b>{where}</b>. With no tolerance at all, {cost}.",
    )


def _mixture_study(values: Values) -> Study:
    return target_study(Target(SHAPE, "mixture", w=values["w"]))


def _value(study: Study, t: float) -> str:
    return coloured(
        f"{OMEGA}({t:g})\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{number(study.upper(t), 2)}",
        theme.TARGET,
    )


def _front(study: Study) -> Trace:
    x, y = study.risks[study.front].T
    return plot.line(x, y, theme.FRONT, name="the front", width=4)


def _with_best(target: Target) -> Figure:
    study = target_study(target)
    x, y = study.risks[study.minimiser]
    behind = study.risks[~study.front]
    dominated = plot.points(
        behind[:, 0], behind[:, 1], theme.BEATEN, name="dominated models", size=5
    )
    star = plot.points([x], [y], theme.TARGET, size=22, symbol=theme.TARGET_SYMBOL)
    return Figure(
        "Each thin line joins equal target risks",
        [contours(target), dominated, _front(study), star],
        risk_plane(top=_TOP),
        labels=[Label(x, y, "<b>best on the target</b>", theme.TARGET)],
    )


def _with_rival(study: Study, row: int | None, t: float, name: str) -> Figure:
    """The front model in `row`, or else the one that loses most, with its strongest rival."""
    pair = study.around(row, t).pair
    model, rival = study.risks[[pair.model, pair.rival]]
    if row is None and model[0] > model[1]:
        # The even mixture makes the two ends tie. Always showing one keeps it still in a drag.
        model, rival = model[::-1], rival[::-1]
    x, y = model
    # Each label takes the side that the front leaves free, which differs between its two arms.
    is_steep = x < y
    labels = [Label(x, y if is_steep else y + 0.04, f"<b>{name}</b>", theme.FRONT)]
    if pair.loss:
        side = "right" if is_steep else "left"
        labels.append(Label(rival[0], rival[1], "<b>strongest rival</b>", side=side))
    layout = risk_plane(top=_TOP)
    # The shaded region's corner can lie as far as t below zero.
    for axis in layout.values():
        axis["range"] = [-T_END - 0.03, _TOP]
    return Figure(
        "A model and its rivals",
        [
            plane_region(model - t, 2.0) | {"name": "where the rivals lie"},
            _front(study),
            plot.line(
                [x - t, x, x],
                [y, y, y - t],
                theme.INK,
                name="the tolerance t",
                width=1.5,
                dash="dot",
            ),
            plot.points([x], [y], theme.FRONT, size=15),
            plot.points(rival[:1], rival[1:], theme.INK, size=17, symbol="circle-open"),
        ],
        layout,
        labels=labels,
    )


def _curve(study: Study, t: float, *, top: float, diagonal: bool = False) -> Figure:
    now = study.upper(t)
    traces = [
        plot.line(_ALONG, study.upper(_ALONG), theme.TARGET, width=3),
        plot.points([t], [now], theme.TARGET, size=14),
    ]
    # The curve rises, so there is room below it and to the right.
    labels = [Label(t, max(now - 0.025 * top, 0), f"<b>{OMEGA}({t:g})</b>", theme.TARGET)]
    if diagonal:
        traces.insert(0, plot.line([0, T_END], [0, T_END], theme.MUTED, width=1.5, dash="dash"))
        labels.append(Label(0.88 * T_END, 0.92 * T_END, "loss = t", theme.MUTED, "left"))
    return Figure(
        "The modulus",
        traces,
        plot.plane(
            plot.axis("tolerance t", (-0.04 * T_END, 1.04 * T_END)),
            plot.axis("largest loss on the target", (-0.04 * top, top)),
        ),
        labels=labels,
    )
