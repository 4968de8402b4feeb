"""The frames of the lesson's steps, and the calculations of its exercises."""

from paretoscope.core.pareto.learning import (
    bulge,
    dictionary,
    target_excess,
    tie_weight,
    worst_excess,
)
from paretoscope.core.phrases import number
from paretoscope.ui import theme
from paretoscope.ui.frame import Frame
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.hedging import figures, words
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Finding, compared

P = 2.0
STARTING_N = 100
CURVATURE_N = 1000


def three_models(values: Values, quick: bool) -> Frame:
    found = bulge(P, values["w"])
    name = figures.MEMBER_NAMES[dictionary(P).tolist().index(list(found.member))]
    article = "the " if name == figures.MEMBER_NAMES[1] else ""
    return Frame(
        {"front": figures.members_figure(P, found)},
        headline=f"For this target, the best of the three is {article}{coloured(name, theme.TARGET)}, with "
        f"a target risk of {found.member_risk:.2f}.",
    )


def selecting(values: Values, quick: bool) -> Frame:
    n = values["n"]
    worst = number(target_excess(P, n).selecting.max(), 2)
    return Frame(
        {"targets": figures.targets_figure(P, n, with_hedging=False)},
        headline=f"With {n:,} samples, {words.SELECTING} has an excess risk of {worst} on its worst target.",
    )


def chord_and_bulge(values: Values, quick: bool) -> Frame:
    p = values["p"]
    tie = bulge(p, tie_weight(p))
    return Frame({"front": figures.bulge_figure(p, tie)}, headline=words.bulge_headline(tie))


def hedging(values: Values, quick: bool) -> Frame:
    n = values["n"]
    return Frame(
        {
            "targets": figures.targets_figure(P, n, with_hedging=True),
            "rates": figures.rates_figure(P, n, stop_at_n=True),
        },
        headline=words.rates_headline(P, n),
    )


def curvature(values: Values, quick: bool) -> Frame:
    p = values["p"]
    return Frame(
        {
            "front": figures.bulge_figure(p, bulge(p, tie_weight(p))),
            "rates": figures.rates_figure(p, CURVATURE_N),
        },
        headline=words.rates_headline(p, CURVATURE_N),
    )


def fall_of_hedging(values: Values) -> Finding:
    found = worst_excess(P, (STARTING_N, values["n"]))
    fall, slow_fall = (excess[0] / excess[1] for excess in (found.hedging, found.selecting))
    nearest = min((1, 10, 100), key=lambda factor: max(fall / factor, factor / fall))
    return Finding(
        str(nearest),
        f"Hedging's excess falls {fall:.0f}-fold, and selecting's {slow_fall:.0f}-fold.",
    )


def hedging_against_selecting(values: Values) -> Finding:
    found = worst_excess(values["p"], (CURVATURE_N,))
    hedged, selected = found.hedging[0], found.selecting[0]
    return Finding(
        compared(hedged, selected),
        f"Hedging has an excess risk of {number(hedged, 2)}, and selecting of {number(selected, 2)}.",
    )
