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


def headline(rates: FastRates, t: float, n: int, excess_at_n: float) -> str:
    weights = LEARNER_STYLES["weights"].markup
    pareto = LEARNER_STYLES["pareto"]
    at_t = coloured(f"{pareto.name} at t = {number(t)}", pareto.colour)
    if rates.floor >= SPAN[0]:
        ending = f"levels off at {_small_number(rates.floor)}"
    else:
        ending = (
            f"holds this target's best model by luck, but levels off for w = {rates.unlucky_w:g}"
        )
    now = _small_number(excess_at_n)
    return f"With {count(n, 'sample')}, {weights} have an excess risk of {now}. {at_t} {ending}."


def readouts(rates: FastRates, n: int, excess_at_n: float) -> list[Readout]:
    fitted = f"from n = {_FIT_FROM_N} on; −1 is the fast rate"
    return [
        Readout("Slope of exponential weights", _slope(rates, rates.weights), fitted, theme.MU),
        Readout(
            "Slope of Pareto ERM, best t", _slope(rates, rates.erm_at_best_t), fitted, theme.COVER
        ),
        Readout(
            "Pareto ERM at this t levels off at",
            _small_number(rates.floor),
            f"its cover has {count(rates.cover_size, 'model')}",
            theme.COVER,
        ),
        Readout(
            f"n × excess at n = {n:,}",
            number(n * excess_at_n, 2),
            f"its limit (1 − ‖w‖²)/2 is {number(rates.limit, 2)}",
            theme.MU,
        ),
    ]


def note(rates: FastRates, w: float, n_risks: int) -> str:
    text = (
        "This view uses the quadratic front, whose loss is strongly convex. "
        "The best t is the one that minimises t + log(N/δ)/n."
    )
    if n_risks > 2:
        min_t = number(rates.min_t, 2)
        text += f" The sampled front is too coarse for a t below {min_t}, so the diamonds level off too."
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
