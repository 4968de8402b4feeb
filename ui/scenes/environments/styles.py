"""How each estimator is drawn on this page."""

from dataclasses import dataclass

from paretoscope.core.environments import GUARDED_METHODS, describe
from paretoscope.ui import theme
from paretoscope.ui.markup import coloured


@dataclass(frozen=True)
class Style:
    colour: str = theme.MUTED
    dash: str = "solid"
    width: float = 1.6
    symbol: str = "circle"
    label_point: int = 0
    """Which of the curve's visible points carries its name."""
    label_side: str = "right"


_STYLES = {
    "two_stage": Style(theme.TWO_STAGE, width=3, label_side="above"),
    "shrinkage": Style(theme.SHRINKAGE, width=3, symbol="square"),
    "target_only": Style(theme.INK, "dash"),
    "source": Style(theme.SHIFTED, "longdash", label_point=-1, label_side="above"),
    "erm": Style(theme.MUTED, "dot"),
    "aggregation": Style(theme.MUTED, "dashdot", label_point=2),
    "oracle": Style(theme.INVARIANT, "dot", label_side="below"),
}


def style_of(method: str) -> Style:
    """An estimator that has no style of its own is a plain grey line."""
    return _STYLES.get(method, Style())


def highlighted_name(method: str) -> str:
    """The estimator's name, in its colour if it is one of those that the page is about."""
    name = describe.label(method)
    return coloured(name, style_of(method).colour) if method in GUARDED_METHODS else name
