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
            f"The {coloured('model you chose', theme.FRONT)} loses {number(around.pair.loss, 2)} on "
            f"the target to the best one at most {t:g} better. No front model loses over {loss}."
        )
    opening = (
        f"A front model at most {t:g} behind on every benchmark loses up to {loss} on the target"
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
        f"{count(int(study.front.sum()), 'point')} of the front, and copies moved back from it."
    )
    if t < resolution:
        text += (
            f" They lie up to {number(resolution, 2)} apart, which is more than t, so the whole "
            f"front's {OMEGA}(t) may be well above theirs."
        )
    return text
