"""The two funnels of the closing page: of models, and of subsets of features."""

from dataclasses import replace

from paretoscope.core.arrays import Indices
from paretoscope.core.examples import ModelFunnel, SubsetFunnel, example_items
from paretoscope.core.invariance.candidates import subset_name
from paretoscope.core.invariance.experiment import Experiment
from paretoscope.ui import theme
from paretoscope.ui.frame import Figure
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.common.funnel import Stage, funnel

_MAX_NAMED_SUBSETS = 4


def two_lists(models: ModelFunnel, subsets: SubsetFunnel) -> str:
    """The headline over both funnels."""
    n_cover = coloured(str(len(models.cover)), theme.COVER)
    return (
        f"Benchmarks shrink {models.total} models to {n_cover} before any sample is seen. A test on "
        f"the samples shrinks {subsets.total} subsets of features to <b>{len(subsets.accepted)}</b>."
    )


def models_figure(models: ModelFunnel) -> Figure:
    n_front, n_cover = len(models.front), len(models.cover)
    winner = plain(example_items().names[models.winner], 32)
    stages = [
        Stage(models.total, f"all {models.total} models", theme.MUTED, size=7, rows=5),
        Stage(n_front, f"↓ {n_front} on the front", theme.FRONT, size=7, rows=2),
        Stage(
            n_cover, f"↓ {n_cover} in the cover", theme.COVER, theme.COVER_SYMBOL, size=12, rows=2
        ),
        Stage(1, "↓ 1 wins on your samples", theme.TARGET, theme.TARGET_SYMBOL, size=17),
    ]
    figure = funnel("Part I: models that read digits", stages, across=42)
    return replace(figure, caption=f"The winning model is named “{winner}”.")


def subsets_figure(causal: Experiment, subsets: SubsetFunnel) -> Figure:
    total, accepted, chosen = subsets.total, subsets.accepted, subsets.chosen
    if len(chosen):
        verb = "chosen" if len(chosen) == 1 else "blended"
        result = f"{len(chosen)} {verb}{_names(causal, chosen)}"
    else:
        result = "none chosen: train on the target"
    stages = [
        Stage(total, f"all {total} subsets", theme.MUTED, size=17),
        Stage(
            len(accepted),
            f"↓ {len(accepted)} accepted{_names(causal, accepted)}",
            theme.INK,
            size=17,
        ),
        Stage(len(chosen), f"↓ {result}", theme.TWO_STAGE, size=17),
    ]
    return funnel("Part II: subsets of features", stages, across=total)


def _names(causal: Experiment, places: Indices) -> str:
    """The subsets' names after a colon, or nothing if there are none or too many."""
    if not 0 < len(places) <= _MAX_NAMED_SUBSETS:
        return ""
    return ": " + ", ".join(subset_name(causal.subsets[place]) for place in places)
