"""What the page says about covers of a smooth front, and about their limit."""

from collections.abc import Mapping

from paretoscope.core.pareto.asymptotics import hardest_p, predicted_size, size_rate
from paretoscope.core.pareto.fronts import Front, Shape, cover_constant
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.member_rows import ROWS_NOTE


def prediction(shape: Shape, t: float) -> Readout:
    general = f"θ · C / t<sup>{shape.n_risks - 1}</sup>, taking θ = 1"
    formula = {1: "C", 2: "C / t", 3: "1.5 · C / t²"}.get(shape.n_risks, general)
    constant = number(cover_constant(shape))
    predicted = predicted_size(shape, t)
    size = number(predicted) if predicted >= 1 else "less than one"
    return Readout("The formula for small t gives", size, f"{formula}; C = {constant}", theme.MU)


def shape_headline(shape: Shape, size: int, hardest: int, t: float) -> str:
    """`size` is the size of this front's cover, and `hardest` that of the hardest front's."""
    if shape.n_risks == 1:
        return "One benchmark has no trade-offs, so one model is enough whatever the shape."
    here = coloured(count(size, "model"), theme.COVER)
    peak = hardest_p(shape.n_risks)
    where = "the flat front" if shape.n_risks == 2 else f"the front with p = {peak:.2f}"
    if hardest < size or shape.n_risks > 3:
        return (
            f"At t = {number(t)} this front needs {here}, and {where} needs {hardest:,}. That front "
            "becomes the hardest one only at a much smaller t."
        )
    return (
        f"At t = {number(t)} this front needs {here}. For small t the hardest shape is {where}, "
        f"which needs {hardest:,} here."
    )


def k_headline(n_risks: int, size: int, t: float) -> str:
    needed = coloured(count(size, "model"), theme.COVER)
    return (
        f"With {count(n_risks, 'benchmark')} and t = {number(t)}, the Pareto cover has {needed}. "
        "Each further benchmark brings more trade-offs to cover."
    )


def rate_readout(n_risks: int, t: float) -> Readout:
    rate = number(size_rate(n_risks, t))
    return Readout(
        "The rate (1/t)<sup>K−1</sup>", rate, "ignores the shape; not a bound", theme.MUTED
    )


def red_note(n_risks: int) -> str:
    if n_risks > 3:
        row = coloured("red row", theme.ALERT)
        return f"If a list is no cover, a {row} below it shows the model that it serves worst."
    return f"{coloured('Red', theme.ALERT)} parts of the front have no stand-in at this t."


def sample_notes(front: Front) -> list[str]:
    n_points, n_risks = front.risks.shape
    notes = [ROWS_NOTE] if n_risks > 3 else []
    if n_risks > 2:
        notes.append(
            f"The covers are for a sample of {n_points:,} models from the front. The slider for t "
            "ends where that sample becomes too coarse."
        )
    return notes


def peak_note(peaks: Mapping[int, float]) -> str:
    """`peaks` has the hardest p for some numbers of risks above two."""
    ks = ", ".join(map(str, peaks))
    ps = ", ".join(f"{p:.2f}" for p in peaks.values())
    return (
        f"The flat front is the hardest only for K = 2. For K = {ks}, the hardest p is about {ps}."
    )


def late_limit_note(n_risks: int, t: float, *, predicted: float, found: int) -> str:
    return (
        f"With many benchmarks, the formula needs a far smaller t. For the flat front at "
        f"K = {n_risks} and t = {t:g} it predicts {predicted:.0f} models, but the cover that we "
        f"found has {found:,}."
    )
