"""What the page on covers says about the covers that it shows."""

from collections.abc import Sequence
from functools import cache

from paretoscope.core.pareto.cover import ComparedCover, Cover
from paretoscope.core.pareto.fronts import Shape, cover_constant, smooth
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured

from .curves import N_PAR, PEAK_KS
from .pictures import LOOKS

_LATE_K, _LATE_T = 8, 0.1


def _in_colour(entry: ComparedCover, words: str) -> str:
    return coloured(words, LOOKS[entry.kind].colour)


def _models(entry: ComparedCover) -> str:
    return count(len(entry.indices), "model")


def title(entry: ComparedCover) -> str:
    how = {
        "pareto": "on the trade-offs",
        "euclidean": "evenly spaced",
        "simplex": "best of mixtures",
    }
    return f"{_in_colour(entry, f'{LOOKS[entry.kind].name} cover')}: {how[entry.kind]}"


def pareto_size(cover: Cover, t: float) -> Readout:
    proof = f"not proved minimal; ≥ {cover.size_bound:,}"
    detail = "proved minimal" if cover.is_optimal else proof
    size = count(len(cover.indices), "model")
    return Readout(f"{N_PAR} at t = {number(t)}", size, detail, theme.COVER)


def equal_size_headline(entries: Sequence[ComparedCover], t: float) -> str:
    pareto, *naive = entries
    opening = (
        f"Allowed {_models(pareto)} each, the {_in_colour(pareto, 'Pareto cover')} gets within "
    )
    opening += f"t = {number(t)} of the whole front"
    missing = [
        f"the {_in_colour(entry, _name(entry))} only within {number(entry.radius)}"
        for entry in naive
        if len(entry.uncovered)
    ]
    if not missing:
        return f"{opening}. Here both naïve covers do too."
    return f"{opening}, {' and '.join(missing)}."


def _name(entry: ComparedCover) -> str:
    return "simplex" if entry.kind == "simplex" else "Euclidean"


def equal_radius_headline(entries: Sequence[ComparedCover], t: float) -> str:
    pareto, *naive = entries
    needs = " and ".join(f"the {_in_colour(e, _name(e))} {_need(e)}" for e in naive)
    return (
        f"To come within t = {number(t)} of the whole front, the "
        f"{_in_colour(pareto, 'Pareto cover')} needs {_models(pareto)}, {needs}."
    )


def _need(entry: ComparedCover) -> str:
    if not len(entry.uncovered):
        return f"needs {len(entry.indices):,}"
    return (
        "never gets there" if entry.is_never else f"still falls short with {len(entry.indices):,}"
    )


def radius_readout(entry: ComparedCover, size: int, n_points: int) -> Readout:
    look, missed = LOOKS[entry.kind], len(entry.uncovered)
    share = (
        f"{missed} of {n_points}"
        if n_points < 100
        else f"{number(100 * missed / n_points, 2)}% of points"
    )
    detail = f"{share} uncovered" if missed else "nothing uncovered"
    if len(entry.indices) < size:
        detail += f"; picks only {_models(entry)}"
    return Readout(f"{look.name} radius", number(entry.radius), detail, look.colour)


def size_readout(entry: ComparedCover) -> Readout:
    look, radius = LOOKS[entry.kind], number(entry.radius)
    if not len(entry.uncovered):
        value, detail = _models(entry), f"radius {radius}"
    elif entry.is_never:
        value, detail = "never", f"stuck at radius {radius}"
    else:
        value, detail = "not reached", f"radius still {radius}"
    return Readout(f"{look.name} cover needs", value, detail, look.colour)


def prediction(shape: Shape, t: float) -> Readout:
    formula = {1: "C", 2: "C / t", 3: "1.5 · C / t²"}.get(
        shape.n_risks, f"θ · C / t<sup>{shape.n_risks - 1}</sup> at the least θ, 1"
    )
    constant = number(cover_constant(shape))
    predicted = smooth.predicted_size(shape, t)
    size = number(predicted) if predicted >= 1 else "less than one"
    return Readout("The limit t → 0 predicts", size, f"{formula}; C = {constant}", theme.MU)


def shape_headline(shape: Shape, size: int, hardest: int, t: float) -> str:
    if shape.n_risks == 1:
        return "One benchmark has no trade-offs, so one model is enough whatever the shape."
    here = coloured(count(size, "model"), theme.COVER)
    peak = smooth.hardest_p(shape.n_risks)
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


@cache
def peak_limit() -> str:
    ks = ", ".join(map(str, PEAK_KS[1:]))
    peaks = ", ".join(f"{smooth.hardest_p(k):.2f}" for k in PEAK_KS[1:])
    return f"“Flat is hardest” is exact only for K = 2: for K = {ks} the peak is at p ≈ {peaks}."


@cache
def late_limit() -> str:
    shape = Shape("lp", 1, _LATE_K)
    cover = smooth.sampled(shape, _LATE_T).solver.cover(_LATE_T, effort="quick")
    return (
        f"The limit sets in late for large K, where edges dominate: on the flat front at "
        f"K = {_LATE_K}, t = {_LATE_T:g} it predicts {smooth.predicted_size(shape, _LATE_T):.0f} "
        f"models, yet even a coarse sample's cover has {len(cover.indices):,}."
    )
