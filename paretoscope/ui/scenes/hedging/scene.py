"""The chord and the bulge, beside the rates of selecting and of hedging."""

from paretoscope.core.pareto.learning import bulge, tie_weight, worst_excess
from paretoscope.core.phrases import number
from paretoscope.ui.frame import Frame, Readout
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import figures, words
from .settings import SAMPLES, SHAPE

_FALL_BETWEEN = (100, 10_000)


def hedging_scene(workspace: Workspace) -> Scene:
    return Scene("hedging", [SHAPE, SAMPLES], _draw)


def _draw(values: Values, quick: bool) -> Frame:
    p, n = values["p"], values["n"]
    tie, ends = bulge(p, tie_weight(p)), worst_excess(p, _FALL_BETWEEN)
    between = "from n = {:,} to n = {:,}".format(*_FALL_BETWEEN)
    falls = [
        Readout(f"{name}: the excess falls", f"{number(first / last, 2)}-fold", between, colour)
        for name, (first, last), colour in (
            ("Selecting", ends.selecting, words.SELECTING_COLOUR),
            ("Hedging", ends.hedging, words.HEDGING_COLOUR),
        )
    ]
    gain = Readout(
        "The bulge lowers the risk by",
        number(tie.gain, 2),
        f"at w = {tie.w:.2f}, where the models tie",
        words.HEDGING_COLOUR,
    )
    return Frame(
        {"front": figures.bulge_figure(p, tie), "rates": figures.rates_figure(p, n)},
        headline=words.rates_headline(p, n),
        readouts=[gain, *falls],
        notes=[words.NOTE],
        columns=(1, 1.4),
    )
