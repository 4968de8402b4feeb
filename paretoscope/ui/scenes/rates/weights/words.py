"""What the page says about one run of exponential weights."""

from paretoscope.core.pareto.learning import Posterior
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured

ONE_BENCHMARK_WARNING = "With one benchmark all the weight is on one model. Raise K."


def headline(found: Posterior, n: int) -> str:
    return (
        f"After {count(n, 'sample')}, {coloured('the weights', theme.MU)} have an excess risk of "
        f"{number(found.excess, 2)}. They started at {number(found.prior_excess, 2)}."
    )


def readouts(found: Posterior, *, is_quadratic: bool) -> list[Readout]:
    measured = "of the averaged model" if is_quadratic else "averaged over the weights"
    formula = "K·n on this front" if is_quadratic else "√(8n·log(N/δ)), for a cover of N models"
    return [
        Readout("Excess risk at the start", number(found.prior_excess, 2), "with no samples"),
        Readout("Excess risk now", number(found.excess, 2), measured, theme.MU),
        Readout("Temperature λ", number(found.temperature), formula),
    ]


def note(*, is_quadratic: bool) -> str:
    text = "This is one simulated run. Raising n adds samples to it."
    if not is_quadratic:
        text += " Each model makes its own random errors, so the weights are ragged."
    return text
