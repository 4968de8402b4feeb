"""The frame for a target on a smooth front."""

from paretoscope.core.pareto.monotonicity import (
    hypothesis_class,
    moduli_by_risk_count,
    target_study,
)
from paretoscope.core.phrases import number
from paretoscope.ui.frame import Frame
from paretoscope.ui.scenes.common.fronts import MAX_RISKS
from paretoscope.ui.scenes.monotonicity.figures import modulus_figure
from paretoscope.ui.scenes.monotonicity.settings import T_END, target_of
from paretoscope.ui.scenes.monotonicity.words import study_readouts
from paretoscope.ui.settings import Values

from . import figures, words

_MODULUS_SPAN = (-0.25, 0.56)


def draw(values: Values) -> Frame:
    target = target_of(values)
    study, t, n_risks = target_study(target), values["t"], target.shape.n_risks
    around = study.around(values["from"], t)
    resolution = hypothesis_class(target.shape).front.resolution
    panels = {
        "space": figures.space_figure(target, around, t, values),
        "modulus": modulus_figure(study, around, t, T_END, _MODULUS_SPAN, resolution=resolution),
    }
    if n_risks > 3:
        risk_counts = range(1, MAX_RISKS + 1)
        moduli = moduli_by_risk_count(target, risk_counts)
        panels["K"] = figures.against_k(risk_counts, moduli, t, n_risks, top=_MODULUS_SPAN[1])
    return Frame(
        panels,
        headline=words.headline(study, around, t),
        readouts=study_readouts(study, t, number),
        notes=[words.note(study, t, resolution)],
        columns=(1, 1.15, 0.8)[: len(panels)],
    )
