"""The name, colour and marker of each kind of cover."""

from dataclasses import dataclass

from paretoscope.core.pareto.cover import CoverKind
from paretoscope.ui import theme


@dataclass(frozen=True)
class CoverStyle:
    name: str
    """The name as it reads inside a sentence."""
    colour: str
    symbol: str

    @property
    def title(self) -> str:
        """The name at the start of a label."""
        return self.name.capitalize()


COVER_STYLES: dict[CoverKind, CoverStyle] = {
    "pareto": CoverStyle("Pareto", theme.COVER, theme.COVER_SYMBOL),
    "euclidean": CoverStyle("Euclidean", theme.EUCLIDEAN, theme.EUCLIDEAN_SYMBOL),
    "simplex": CoverStyle("simplex", theme.SIMPLEX, theme.SIMPLEX_SYMBOL),
}
