"""The learners' names, colours and markers, for every view and exercise of the page."""

from dataclasses import dataclass

from paretoscope.core.pareto.cover import CoverKind
from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.cover_styles import COVER_STYLES


@dataclass(frozen=True)
class LearnerStyle:
    name: str
    colour: str
    dash: str = "solid"
    symbol: str = "circle"
    needs_article: bool = False

    @property
    def markup(self) -> str:
        """The name in its colour."""
        return coloured(self.name, self.colour)

    @property
    def noun_phrase(self) -> str:
        """The name as plain text, with "the" where a sentence needs it."""
        return f"the {self.name}" if self.needs_article else self.name


def _on_naive_cover(kind: CoverKind) -> LearnerStyle:
    cover = COVER_STYLES[kind]
    return LearnerStyle(
        f"{cover.name} cover", cover.colour, symbol=cover.symbol, needs_article=True
    )


LEARNER_STYLES = {
    "pareto": LearnerStyle("Pareto ERM", theme.COVER, symbol=theme.COVER_SYMBOL),
    "euclidean": _on_naive_cover("euclidean"),
    "simplex": _on_naive_cover("simplex"),
    "weights": LearnerStyle("exponential weights", theme.MU),
    "front": LearnerStyle("ERM on the front", theme.FRONT),
    "all": LearnerStyle("ERM on all models", theme.MUTED, symbol="circle-open"),
    "adaptive": LearnerStyle("adaptive ERM", theme.BETTER),
    "minimax": LearnerStyle("best worst case", theme.INK, dash="dot"),
    "leader": LearnerStyle("best mean", theme.INK, dash="dash"),
}

VERBS = {1: "beats", 0: "is level with", -1: "loses to"}
"""By the sign of one learner's gain over another."""
