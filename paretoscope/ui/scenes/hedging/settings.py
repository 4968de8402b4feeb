"""The controls of the page on hedging."""

from paretoscope.ui.settings import Slider, steps

# All are even. On the flat front an odd n has no tie, and would make the curves zigzag.
NS = (*(m * 10**power for power in range(3) for m in (10, 14, 20, 30, 40, 50, 70)), 10_000)

SHAPE = Slider(
    "p",
    "Shape p",
    (*steps(1.0, 1.2, 0.02), *steps(1.25, 2.0, 0.05), *steps(2.1, 3.0, 0.1)),
    default=2.0,
    help="At 1 the front is flat. A larger p makes it bulge more.",
)
SAMPLES = Slider("n", "Samples n", NS, default=1000)
