"""What the page on covers says about the covers that it shows."""

from collections.abc import Sequence

from paretoscope.core.pareto.cover import ComparedCover, Cover
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.cover_styles import COVER_STYLES

ONE_BENCHMARK_HEADLINE = (
    "With one benchmark there are no trade-offs. At any t, the best model alone is a cover."
)
_PLACEMENTS = {
    "pareto": "shortest",
    "euclidean": "evenly spaced",
    "simplex": "from mixtures",
}


def _in_colour(entry: ComparedCover, words: str) -> str:
    return coloured(words, COVER_STYLES[entry.kind].colour)


def _models(entry: ComparedCover) -> str:
    return count(len(entry.indices), "model")


def _name(entry: ComparedCover) -> str:
    return _in_colour(entry, COVER_STYLES[entry.kind].name)


def cover_name(entry: ComparedCover) -> str:
    return _in_colour(entry, f"{COVER_STYLES[entry.kind].title} cover")


def picture_title(entry: ComparedCover) -> str:
    return f"{cover_name(entry)}: {_PLACEMENTS[entry.kind]}"


def pareto_size(cover: Cover, t: float) -> Readout:
    proof = f"not proved minimal; at least {cover.size_bound:,} needed"
    detail = "proved minimal" if cover.is_optimal else proof
    size = count(len(cover.indices), "model")
    return Readout(f"Pareto cover at t = {number(t)}", size, detail, theme.COVER)


def equal_size_headline(entries: Sequence[ComparedCover], t: float) -> str:
    pareto, *naive = entries
    opening = (
        f"With {_models(pareto)}, the {_in_colour(pareto, 'Pareto cover')} comes within "
        f"t = {number(t)} of the whole front."
    )
    missing = [
        f"{_name(entry)} cover only comes within {number(entry.radius)}"
        for entry in naive
        if len(entry.uncovered)
    ]
    if not missing:
        return f"{opening} Here the other two lists do so too."
    return f"{opening} The {', and the '.join(missing)}."


def equal_radius_headline(entries: Sequence[ComparedCover], t: float) -> str:
    pareto, *naive = entries
    needs = " and the ".join(f"{_name(entry)} cover {_need(entry)}" for entry in naive)
    return (
        f"To come within t = {number(t)} of the whole front, the "
        f"{_in_colour(pareto, 'Pareto cover')} needs {_models(pareto)}. The {needs}."
    )


def _need(entry: ComparedCover) -> str:
    if not len(entry.uncovered):
        return f"needs {len(entry.indices):,}"
    if entry.is_never:
        return "never gets there"
    return f"still falls short with {len(entry.indices):,}"


def radius_readout(entry: ComparedCover, size: int, n_points: int) -> Readout:
    style, missed = COVER_STYLES[entry.kind], len(entry.uncovered)
    if n_points < 100:
        share = f"{missed} of {n_points}"
    else:
        share = f"{number(100 * missed / n_points, 2)}% of the front"
    detail = f"{share} uncovered" if missed else "nothing uncovered"
    if len(entry.indices) < size:
        detail += f"; it finds only {_models(entry)}"
    return Readout(f"{style.title} radius", number(entry.radius), detail, style.colour)


def size_readout(entry: ComparedCover) -> Readout:
    style, radius = COVER_STYLES[entry.kind], number(entry.radius)
    if not len(entry.uncovered):
        value, detail = _models(entry), f"radius {radius}"
    elif entry.is_never:
        value, detail = "never", f"stuck at radius {radius}"
    else:
        value, detail = "not reached", f"radius still {radius}"
    return Readout(f"{style.title} cover needs", value, detail, style.colour)
