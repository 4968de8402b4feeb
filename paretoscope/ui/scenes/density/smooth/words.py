"""What the page says about a cover of a smooth front, beside μ."""

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.asymptotics import LimitComparison
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured

_THETAS = {2: "θ = 1", 3: "θ = 3/2"}
_MIN_MODELS = 8

ONE_BENCHMARK_WARNING = (
    "With one benchmark the front is a single model, the best one. It is the cover "
    "at every t, and μ lies entirely on it. Raise K to see μ spread out."
)


def scaled_name(n_risks: int) -> str:
    """The markup of t^(K−1)·N."""
    return "t·N" if n_risks == 2 else f"t<sup>{n_risks - 1}</sup>·N"


def _opening(found: LimitComparison) -> str:
    kind = "shortest cover" if found.cover.is_optimal else "shortest cover that we found"
    models = coloured(count(len(found.places), "model"), theme.COVER)
    return f"At t = {number(found.t, 2)}, the {kind} has {models}."


def place_headline(shape: Shape, found: LimitComparison) -> str:
    mu = coloured("μ", theme.MU)
    if len(found.places) < _MIN_MODELS:
        return f"{_opening(found)} That is too few to show the shape of {mu}."
    if shape.family == "lp" and shape.p == 1:
        return f"{_opening(found)} On a flat front, {mu} is spread evenly."
    return f"{_opening(found)} {mu} is highest where the benchmarks trade most evenly."


def size_headline(shape: Shape, found: LimitComparison) -> str:
    size = found.predicted_size
    amount = coloured("less than one" if size < 1 else f"{size:,.0f}", theme.MU)
    predicted = f"{_opening(found)} The formula for small t predicts {amount}"
    if not found.is_limit_known:
        return f"{predicted}, times an unknown overlap θ of at least 1."
    return f"{predicted}."


def readouts(shape: Shape, found: LimitComparison) -> list[Readout]:
    cover, n_risks = found.cover, shape.n_risks
    proof = f"not proved minimal; at least {cover.size_bound:,} needed"
    if cover.is_optimal:
        proof = "the fewest possible" if n_risks == 2 else "the fewest for the sample"
    limit = f"tends to {number(found.limit)}, with {_THETAS.get(n_risks)}"
    if not found.is_limit_known:
        limit = f"tends to at least {number(found.limit)}"
    return [
        Readout("Models in the cover, N", f"{len(found.places):,}", proof, theme.COVER),
        Readout(
            "Kolmogorov distance from μ",
            number(found.distance, 2),
            "0 is a perfect match" if n_risks == 2 else "along one lean",
            theme.MU,
        ),
        Readout(scaled_name(n_risks), number(found.scaled_size), limit),
    ]


def normal_readout(normal: Floats, density: float) -> Readout:
    """`density` is μ at this normal, as a share of its peak."""
    entries = ", ".join(f"{entry:.2f}" for entry in normal)
    return Readout("Normal ν", f"({entries})", f"{density:.0%} of μ's peak")


def notes(shape: Shape, found: LimitComparison) -> list[str]:
    if shape.n_risks == 2:
        return []
    notes = [
        f"The cover is for a sample of {len(found.front.risks):,} models from the front. The slider "
        "for t ends where that sample becomes too coarse."
    ]
    if shape.n_risks == 3 and shape.p < 1:
        notes.append("The triangle squeezes a hollow front's corners, so models look closer there.")
    if shape.n_risks > 3:
        notes.append(
            f"With {shape.n_risks} benchmarks, a cover follows μ only at a far smaller t. Until "
            "then, the front's edges decide its size."
        )
    return notes
