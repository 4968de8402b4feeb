"""What the page says about the fast rate."""

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.learning import FastRates
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.rates.learners import LEARNER_STYLES

from .figures import SPAN

ONE_BENCHMARK_WARNING = "With one benchmark the front is one model. Raise K to see a rate."
_FIT_FROM_N = 100


def headline(rates: FastRates, t: float) -> str:
    weights = LEARNER_STYLES["weights"].markup
    pareto = LEARNER_STYLES["pareto"]
    at_t = coloured(f"{pareto.name} at t = {number(t)}", pareto.colour)
    if rates.floor >= SPAN[0]:
        ending = f"levels off at {_small_number(rates.floor)}"
    else:
        ending = (
            f"is lucky to hold this target's best model, but levels off for w = {rates.unlucky_w:g}"
        )
    slope = _slope(rates, rates.weights)
    return f"On the quadratic front {weights} fall with slope {slope}; {at_t} {ending}."


def readouts(rates: FastRates, n: int, excess_at_n: float) -> list[Readout]:
    fitted = f"fitted from n = {_FIT_FROM_N}"
    return [
        Readout("Slope of exponential weights", _slope(rates, rates.weights), fitted, theme.MU),
        Readout(
            "Slope of Pareto ERM, best t", _slope(rates, rates.erm_at_best_t), fitted, theme.COVER
        ),
        Readout(
            "Floor at your t",
            _small_number(rates.floor),
            count(rates.cover_size, "model"),
            theme.COVER,
        ),
        Readout(
            f"n × excess at n = {n:,}",
            number(n * excess_at_n, 2),
            f"(1 − ‖w‖²)/2 = {number(rates.limit, 2)}",
            theme.MU,
        ),
    ]


def note(rates: FastRates, w: float, n_risks: int) -> str:
    text = "The best t minimises the rate t + log(N/δ)/n, without looking at the target."
    if n_risks > 2:
        min_t = number(rates.min_t, 2)
        text += (
            f" Our sample of this front resolves no t below {min_t}, so that curve levels off too;"
            " its covers are not proved minimal."
        )
    if w in (0, 1):
        text += " The limit (1 − ‖w‖²)/2 does not apply here, because a weight is 0."
    return text


def _slope(rates: FastRates, excess: Floats) -> str:
    slope = rates.slope(excess, from_n=_FIT_FROM_N)
    if slope is None:
        return "none"
    # The format "z" writes a slope that rounds to zero without a minus sign.
    return f"{slope:z.2f}".replace("-", "−")


def _small_number(value: float) -> str:
    """A number to two digits, with a power of ten if it is below 0.001."""
    if value >= 1e-3 or value < 1e-20:
        return number(round(value, 20), 2)
    digits, power = f"{value:.1e}".split("e")
    return f"{digits} × 10<sup>−{-int(power)}</sup>"
