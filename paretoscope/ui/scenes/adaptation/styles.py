"""How each estimator is drawn on this page."""

from dataclasses import dataclass

from paretoscope.core.invariance.estimators import estimator
from paretoscope.ui import theme
from paretoscope.ui.markup import coloured


@dataclass(frozen=True)
class Style:
    colour: str = theme.MUTED
    dash: str = "solid"
    width: float = 1.8
    label_position: float = 0.5
    """Where the name stands, as a share of the way along the visible part of the curve."""


_STYLES = {
    "cautious": Style(theme.CAUTIOUS, width=3.5, label_position=0.6),
    "two_stage": Style(theme.TWO_STAGE, width=3, label_position=0.9),
    "shrinkage": Style(theme.SHRINKAGE, label_position=0.3),
    "target_only": Style(theme.INK, "dash", label_position=0.8),
    "source": Style(theme.SHIFTED, label_position=0.55),
    "erm": Style(theme.MUTED, "dashdot", label_position=0.75),
    "aggregation": Style(theme.INK, "dot", width=2.5, label_position=0.9),
    "oracle": Style(theme.INVARIANT, "dot", width=2.5, label_position=0.75),
}


def style_of(method: str) -> Style:
    """An estimator that has no style of its own is a plain grey line."""
    return _STYLES.get(method, Style())


def name_of(method: str) -> str:
    """The estimator's name on this page, which speaks of blending and not of aggregation."""
    return "plain blend" if method == "aggregation" else estimator(method).label


def coloured_name(method: str) -> str:
    return coloured(name_of(method), style_of(method).colour)
