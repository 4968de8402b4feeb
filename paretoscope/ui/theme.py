"""One colour and one marker shape for each meaning, on every page.

Figures are written in the light theme's colours, and the browser swaps each for its twin in `DARK`,
so one frame serves both themes. Hues follow Okabe and Ito's colour-blind-safe palette.
"""

INK = "#1f2630"
MUTED = "#5d6877"
GRID = "#e6e9ee"
PAPER = "#fefefe"
BEATEN = "#a9b1bc"
FRONT = "#0072b2"
COVER = "#d55e00"
"""The Pareto cover, a shortlist, and Pareto ERM."""
EUCLIDEAN = "#009e73"
SIMPLEX = "#c2629b"
MU = "#6a4cc0"
"""The limiting distribution, and the exponential weights that start from it."""
TARGET = "#8a5a00"
"""The target risk and what belongs to it: its contours, its minimiser, the modulus."""
ALERT = "#c4122f"
"""What goes wrong: a violation, or a part left uncovered."""
BETTER = "#00807a"
"""The models that dominate a given one."""
INVARIANT = "#c98200"
"""A mechanism or a subset that does not change with the shift: the talk's orange."""
SHIFTED = "#7d8591"
TWO_STAGE = "#2447c9"
CAUTIOUS = "#a02c9a"
SHRINKAGE = "#3b8a1e"
RATIOS = ("#0a2f6b", "#0f69b3", "#4fa3dc", "#93bfdd")
"""Shades of the front's blue, from a low gain-to-loss ratio to a high one."""

DARK = {
    INK: "#eef1f5",
    MUTED: "#a3adbb",
    GRID: "#2a303b",
    PAPER: "#0e1117",
    BEATEN: "#626c7a",
    FRONT: "#56b4e9",
    COVER: "#ff8b45",
    EUCLIDEAN: "#2fd0a0",
    SIMPLEX: "#eb9bc8",
    MU: "#b19cf5",
    TARGET: "#e3c16f",
    ALERT: "#ff6b7d",
    BETTER: "#4fd8cf",
    INVARIANT: "#f5b031",
    SHIFTED: "#8d96a3",
    TWO_STAGE: "#8aa4ff",
    CAUTIOUS: "#f08ae6",
    SHRINKAGE: "#8fd464",
    **dict(zip(RATIOS, ("#d6ecff", "#6cbcf0", "#3487c6", "#2a5f8f"), strict=True)),
}

COVER_SYMBOL = "diamond"
EUCLIDEAN_SYMBOL = "square"
SIMPLEX_SYMBOL = "triangle-up"
TARGET_SYMBOL = "star"
ALERT_SYMBOL = "x"


def tint(colour: str, opacity: float) -> str:
    """A see-through version of a theme colour."""
    red, green, blue = (int(colour[at : at + 2], 16) for at in (1, 3, 5))
    return f"rgba({red},{green},{blue},{opacity:g})"
