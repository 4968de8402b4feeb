"""The front with its chords and bulges, and the excess risks of selecting and hedging."""

import numpy as np

from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.learning import (
    Bulge,
    dictionary,
    target_excess,
    tie_weight,
    worst_excess,
)
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.scenes.common.fronts import risk_plane

from .settings import NS
from .words import HEDGING_COLOUR, SELECTING_COLOUR

MEMBER_NAMES = ("specialist 1", "all-rounder", "specialist 2")
_RATE_SPAN = (1.5e-5, 0.1)
_TOP = 0.042


def members_figure(p: float, found: Bulge) -> Figure:
    """The three models on the front, with a ring on the best for the target."""
    x, y = found.member
    ring = plot.points(
        [x], [y], theme.TARGET, name="best for this target", size=24, symbol="circle-open"
    )
    return Figure(
        "Three models on the front",
        [_front(p), _members(p), ring],
        risk_plane(),
        labels=_member_labels(p),
    )


def bulge_figure(p: float, found: Bulge) -> Figure:
    """The chords between the models, the front beyond them, and its best point for the target."""
    members, front = dictionary(p), Shape("lp", p=p).front(201).risks
    front = front[front[:, 0].argsort()]
    best = np.reshape(found.point if found.gain else (), (-1, 2))
    outline, beside_chord = np.r_[front, members[::-1]], members[1:].mean(axis=0) + 0.03
    return Figure(
        "The front bulges past its chords" if p > 1 else "A flat front has no bulge",
        [
            plot.area(outline[:, 0], outline[:, 1], HEDGING_COLOUR, opacity=0.25),
            _front(p),
            plot.line(members[:, 0], members[:, 1], SELECTING_COLOUR, width=2, dash="dash"),
            _members(p),
            plot.points(
                best[:, 0], best[:, 1], HEDGING_COLOUR, size=16, symbol=theme.TARGET_SYMBOL
            ),
        ],
        risk_plane(),
        labels=[
            *(Label(x, y, "best point", HEDGING_COLOUR, "left") for x, y in best),
            Label(beside_chord[0], beside_chord[1], "chord", SELECTING_COLOUR),
            *_member_labels(p)[:2],
        ],
    )


def targets_figure(p: float, n: int, *, with_hedging: bool) -> Figure:
    """The expected excess with `n` samples, for every target."""
    found = target_excess(p, n)
    ws, selecting, hedging = found.ws[::4], found.selecting[::4], found.hedging[::4]
    traces = [plot.line(ws, selecting, SELECTING_COLOUR, width=3)]
    peak = int(selecting.argmax())
    labels = [Label(ws[peak], selecting[peak], "selecting", SELECTING_COLOUR, "above")]
    span = (-0.001, _TOP)
    if with_hedging:
        span, dip = (-0.065, _TOP), int(hedging.argmin())
        traces.insert(0, plot.line([0, 1], [0, 0], theme.BEATEN, width=1))
        traces.append(plot.line(ws, hedging, HEDGING_COLOUR, width=3))
        labels.append(Label(ws[dip], hedging[dip], "hedging", HEDGING_COLOUR))
    ties = (1 - tie_weight(p), tie_weight(p))
    guides = plot.strokes([[w, w] for w in ties]), plot.strokes([span, span])
    traces.insert(0, plot.line(*guides, theme.BEATEN, width=1.5, dash="dot"))
    labels += [Label(w, 0.96 * _TOP, "tie", theme.MUTED) for w in ties]
    return Figure(
        "Every target, from w = 0 to w = 1",
        traces,
        plot.plane(
            plot.axis("weight w of benchmark 1", (0, 1)), plot.axis("mean excess risk", span)
        ),
        labels=labels,
        caption="Below zero, hedging beats all three models."
        if with_hedging
        else "At a tie itself, either choice is right.",
    )


def rates_figure(p: float, n: int, *, stop_at_n: bool = False) -> Figure:
    """Both learners' worst excess against the number of samples, with a dot at `n`."""
    found, at = worst_excess(p, NS), NS.index(n)
    end = at + 1 if stop_at_n else len(NS)
    traces, labels = [], []
    # Where the curves coincide, the wide one still shows around the narrow one.
    for name, excess, colour, width, side in (
        ("selecting", found.selecting, SELECTING_COLOUR, 6, "above"),
        ("hedging", found.hedging, HEDGING_COLOUR, 3, "below"),
    ):
        traces += [
            plot.line(
                NS[:end],
                excess[:end],
                theme.tint(colour, 0.55) if width > 3 else colour,
                width=width,
            ),
            plot.points([n], excess[[at]], colour, size=11, cliponaxis=False),
        ]
        place = min(end - 1, len(NS) - 4)
        height = excess[place] * (1.3 if side == "above" else 0.6)
        labels.append(Label(NS[place], height, name, colour, side))
    return Figure(
        "Each learner on its worst target",
        traces,
        plot.plane(
            plot.axis("target samples n", (8, 1.25 * NS[-1]), log=True, tickformat=","),
            plot.axis("mean excess risk", _RATE_SPAN, log=True, exponentformat="none"),
        ),
        labels=labels,
        caption="Each grid line is a factor of ten. A steeper curve is a faster rate.",
    )


def _member_labels(p: float) -> list[Label]:
    sides = ("right", "right", "above")
    return [
        Label(x, y, name, side=side)
        for (x, y), name, side in zip(dictionary(p), MEMBER_NAMES, sides, strict=True)
    ]


def _front(p: float) -> Trace:
    x, y = Shape("lp", p=p).front(201).risks.T
    return plot.line(x, y, theme.FRONT, width=3)


def _members(p: float) -> Trace:
    x, y = dictionary(p).T
    return plot.points(x, y, theme.INK, size=12, hover=MEMBER_NAMES)
