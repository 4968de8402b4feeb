"""What the page says about a table's cover, beside its whole front."""

from paretoscope.core.advice.recommend import Recommendation
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured

ONE_MODEL_WARNING = (
    "One model of this table is at least as good as every other on every chosen "
    "benchmark. It alone is the cover at every t, so there is no spread to show."
)


def headline(n_cover: int, n_front: int, t: float) -> str:
    cover = coloured(count(n_cover, "model"), theme.COVER)
    front = coloured(f"the {n_front:,} on the front", theme.FRONT)
    return (
        f"At t = {number(t)} the cover keeps {cover} of {front}. A table has no limiting "
        "density: as t falls, the cover simply becomes the whole front."
    )


def readouts(cover: Recommendation, n_front: int, distance: float) -> list[Readout]:
    proof = "the fewest possible" if cover.is_optimal else "not proved minimal"
    return [
        Readout("Cover", count(len(cover.indices), "model"), proof, theme.COVER),
        Readout("Whole front", count(n_front, "model"), "the cover at t = 0", theme.FRONT),
        Readout(
            "Kolmogorov distance between them", number(distance, 2), "the largest on any benchmark"
        ),
    ]
