"""What the page says about one run of exponential weights."""

from paretoscope.core.pareto.learning import Posterior
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured

ONE_BENCHMARK_WARNING = "With one benchmark all the weight is on one model. Raise K."


def headline(found: Posterior, n: int) -> str:
    direction = "down" if found.excess <= found.prior_excess else "up"
    return (
        f"{count(n, 'sample')} turn the prior μ into {coloured('these weights', theme.MU)}, "
        f"and the excess risk goes {direction} from {number(found.prior_excess, 2)} to "
        f"{coloured(number(found.excess, 2), theme.MU)}."
    )


def readouts(found: Posterior, *, is_quadratic: bool) -> list[Readout]:
    measured = "of the averaged predictor" if is_quadratic else "averaged over the weights"
    formula = "K·n, whatever t is" if is_quadratic else "√(8n·log(N/δ)), N the cover's size"
    return [
        Readout("Excess risk of the prior", number(found.prior_excess, 2), "with no samples"),
        Readout("Excess risk now", number(found.excess, 2), measured, theme.MU),
        Readout("Temperature λ", number(found.temperature), formula),
    ]


def note(*, is_quadratic: bool) -> str:
    text = (
        "One simulated run, which grows with n. The learner is the talk's; the temperature is ours."
    )
    if not is_quadratic:
        text += " Each model errs independently, so the weights are ragged."
    return text
