"""What the page says about a cover of a smooth front, beside μ."""

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.asymptotics import LimitComparison
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured

_THETAS = {2: "θ = 1", 3: "with θ = 3/2"}

ONE_BENCHMARK_WARNING = (
    "With one benchmark the front is a single model, the best one. It is the cover "
    "at every t, and μ puts all its mass on it. Raise K to see μ spread out."
)


def scaled_name(n_risks: int) -> str:
    """The markup of t^(K−1)·N."""
    return "t·N" if n_risks == 2 else f"t<sup>{n_risks - 1}</sup>·N"


def _opening(found: LimitComparison, asked_t: float) -> str:
    kind = "smallest cover" if found.cover.is_optimal else "best cover found"
    few = ", too few to show a density" if len(found.places) < 8 else ""
    models = coloured(count(len(found.places), "model"), theme.COVER)
    raised = " (the least here)" if found.t > asked_t else ""
    return f"At t = {number(found.t, 2)}{raised} the {kind} has {models}{few}"


def place_headline(shape: Shape, found: LimitComparison, asked_t: float) -> str:
    mu = coloured("μ", theme.MU)
    where = "is densest where the benchmarks trade evenly"
    if shape.family == "lp" and shape.p == 1:
        where = "is uniform, since a flat front trades evenly everywhere"
    return f"{_opening(found, asked_t)}, at distance {number(found.distance, 2)} from {mu}, which {where}."


def size_headline(shape: Shape, found: LimitComparison, asked_t: float) -> str:
    size = found.predicted_size
    amount = "less than one" if size < 1 else f"{size:,.0f}"
    predicted = f"{_opening(found, asked_t)}; {coloured(f'the limit predicts {amount}', theme.MU)}"
    if not found.is_limit_known:
        return f"{predicted}, times an unknown θ ≥ 1. With {shape.n_risks} risks it sets in late."
    return f"{predicted}."


def readouts(shape: Shape, found: LimitComparison) -> list[Readout]:
    cover, n_risks = found.cover, shape.n_risks
    proof = f"not proved minimal; ≥ {cover.size_bound:,}"
    if cover.is_optimal:
        proof = "the fewest possible" if n_risks == 2 else "the fewest for the sample"
    limit = f"limit {number(found.limit)}, {_THETAS.get(n_risks)}"
    if not found.is_limit_known:
        limit = f"limit θ × {number(found.limit)}; θ ≥ 1 is unknown"
    return [
        Readout("Models in the cover, N", f"{len(found.places):,}", proof, theme.COVER),
        Readout(
            "Distance from μ",
            number(found.distance, 2),
            "Kolmogorov" if n_risks == 2 else "Kolmogorov, one coordinate",
            theme.MU,
        ),
        Readout(scaled_name(n_risks), number(found.scaled_size), limit),
    ]


def normal_readout(normal: Floats, density: float) -> Readout:
    """`density` is μ at this normal, as a share of its peak."""
    entries = ", ".join(f"{entry:.2f}" for entry in normal)
    return Readout("Normal ν", f"({entries})", f"{density:.0%} of peak μ")


def notes(shape: Shape, found: LimitComparison, asked_t: float) -> list[str]:
    if shape.n_risks == 2 and found.t == asked_t:
        return []
    note = f"The cover is of {len(found.front.risks):,} sampled points of the front"
    if found.t > asked_t:
        note += f", too few for a smaller t, so t stops at {number(found.t, 2)}"
    if shape.n_risks == 3 and shape.p < 1:
        note += ". The triangle squeezes a concave front's corners, so models look closer there"
    if shape.n_risks > 3:
        note += ". The front's edges, where μ has little mass, still set the cover's size"
    return [f"{note}."]
