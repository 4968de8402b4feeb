"""What the page says about a target on a smooth front."""

from paretoscope.core.pareto.monotonicity import Neighbourhood, Study
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.monotonicity.words import OMEGA


def headline(study: Study, around: Neighbourhood, t: float) -> str:
    loss = coloured(number(study.upper(t), 2), theme.TARGET)
    if around.pair.model != study.attaining(t).model:
        return (
            f"The {coloured('marked model', theme.FRONT)} loses {number(around.pair.loss, 2)} on the "
            f"target to its strongest rival at t = {t:g}. No front model loses over {loss}."
        )
    opening = (
        f"A front model that trails another by at most {t:g} on every benchmark can lose {loss} to "
        "it on the target"
    )
    irreducible = study.upper(0.0)
    if irreducible > 0:
        return f"{opening}, and {coloured(number(irreducible, 2), theme.ALERT)} even at t = 0."
    if study.violations.count:
        return f"{opening}. At t = 0 it loses nothing, although the target is not monotone."
    return f"{opening}, and nothing at t = 0: the target is monotone on these models."


def note(study: Study, t: float, resolution: float) -> str:
    text = (
        f"The numbers are exact for these {len(study.risks)} models: "
        f"{count(int(study.front.sum()), 'point')} of the front, and some dominated ones behind it."
    )
    if t < resolution:
        text += (
            f" Neighbours lie up to {number(resolution, 2)} apart, which is more than t. With more "
            f"models between them, {OMEGA}(t) could be much higher."
        )
    return text
