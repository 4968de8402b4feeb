"""What the page says about covers of a smooth front, and about their limit."""

from collections.abc import Mapping

from paretoscope.core.pareto.asymptotics import hardest_p, predicted_size, size_rate
from paretoscope.core.pareto.fronts import Front, Shape, cover_constant
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured


def prediction(shape: Shape, t: float) -> Readout:
    general = f"θ · C / t<sup>{shape.n_risks - 1}</sup> at the least θ, 1"
    formula = {1: "C", 2: "C / t", 3: "1.5 · C / t²"}.get(shape.n_risks, general)
    constant = number(cover_constant(shape))
    predicted = predicted_size(shape, t)
    size = number(predicted) if predicted >= 1 else "less than one"
    return Readout("The limit t → 0 predicts", size, f"{formula}; C = {constant}", theme.MU)


def shape_headline(shape: Shape, size: int, hardest: int, t: float) -> str:
    """`size` is the size of this front's cover, and `hardest` that of the hardest front's."""
    if shape.n_risks == 1:
        return "One benchmark has no trade-offs, so one model is enough whatever the shape."
    here = coloured(count(size, "model"), theme.COVER)
    peak = hardest_p(shape.n_risks)
    where = "the flat front" if shape.n_risks == 2 else f"the front with p = {peak:.2f}"
    if hardest < size or shape.n_risks > 3:
        return (
            f"At t = {number(t)} this front needs {here}, and {where} needs {hardest:,}. That one "
            "is the hardest only in the limit t → 0, which is still far off here."
        )
    return (
        f"The more proper trade-offs, the harder: at t = {number(t)} this front needs {here}, and "
        f"{where}, the hardest as t → 0, needs {hardest:,}."
    )


def k_headline(n_risks: int, size: int, t: float) -> str:
    needed = coloured(count(size, "model"), theme.COVER)
    return (
        f"More benchmarks bring more trade-offs to cover. At t = {number(t)}, K = {n_risks} "
        f"needs {needed}, where a rate that ignores the shape gives {number(size_rate(n_risks, t))}."
    )


def rate_readout(n_risks: int, t: float) -> Readout:
    rate = number(size_rate(n_risks, t))
    return Readout("The rate (1/t)<sup>K−1</sup>", rate, "not a bound", theme.MUTED)


def sample_notes(front: Front, t: float, *, asked_t: float) -> list[str]:
    n_points, n_risks = front.risks.shape
    notes = []
    if t > asked_t:
        notes.append(
            coloured(f"t is raised to {number(t)}, which the sample can resolve.", theme.INK)
        )
    if n_risks > 2:
        notes.append(f"Sizes and bounds are for {n_points:,} points sampled from the front.")
    if n_risks > 3:
        notes.append(f"Two of the {n_risks} risks are drawn; all count.")
    return notes


def peak_note(peaks: Mapping[int, float]) -> str:
    """`peaks` has the hardest p for some numbers of risks above two."""
    ks = ", ".join(map(str, peaks))
    ps = ", ".join(f"{p:.2f}" for p in peaks.values())
    return f"“Flat is hardest” is exact only for K = 2: for K = {ks} the peak is at p ≈ {ps}."


def late_limit_note(n_risks: int, t: float, *, predicted: float, found: int) -> str:
    return (
        f"The limit sets in late for large K, where edges dominate: on the flat front at "
        f"K = {n_risks}, t = {t:g} it predicts {predicted:.0f} "
        f"models, yet even a coarse sample's cover has {found:,}."
    )
