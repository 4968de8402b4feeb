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

DARK = {
    INK: "#eef1f5",
    MUTED: "#a3adbb",
    GRID: "#2a303b",
    PAPER: "#0e1117",
    BEATEN: "#626c7a",
    FRONT: "#56b4e9",
    COVER: "#ff8b45",
}

COVER_SYMBOL = "diamond"


def tint(colour: str, opacity: float) -> str:
    """A see-through version of a theme colour."""
    red, green, blue = (int(colour[at : at + 2], 16) for at in (1, 3, 5))
    return f"rgba({red},{green},{blue},{opacity:g})"
