"""What the page says about the bound."""

from paretoscope.core.pareto.learning import DELTA, Guarantee
from paretoscope.core.pareto.monotonicity import Target
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured


def headline(found: Guarantee, n: int) -> str:
    bound = found.pareto(n)
    lowest = coloured(number(bound.lowest, 2), theme.COVER)
    if found.n_risks == 1:
        return (
            f"One benchmark leaves one model and nothing to estimate: the bound is ω̄(0) = {lowest}."
        )
    if bound.lowest >= 1:
        return f"With {count(n, 'sample')} the bound is {lowest} at best, which promises nothing."
    if bound.sizes[bound.best] == 1:
        return (
            f"With only {count(n, 'sample')} the bound is lowest, {lowest}, for a single model: they "
            "are too few to pay for a choice. Raise n, and the best t falls."
        )
    return (
        f"With {count(n, 'sample')} the bound is lowest, {lowest}, at t = "
        f"{number(found.ts[bound.best], 2)}: a larger t costs "
        f"{coloured('approximation', theme.TARGET)}, a smaller one more models to tell apart."
    )


def note(found: Guarantee, n: int, target: Target) -> str:
    notes = [
        f"The bound holds with probability {1 - DELTA:.0%}, on about 200 front points. "
        "Its form is the talk's, its constants ours."
    ]
    alone = found.single_model_bound
    if found.n_risks > 1 and alone is not None and alone < found.pareto(n).lowest:
        notes.append(f"A cover of one model needs no samples, and promises {number(alone, 2)}.")
    if target.c > 0:
        notes.append("√(K/n) is for mixtures, and this target is not one.")
    if not found.is_minimal:
        notes.append("Some covers are not proved minimal; the bound holds for those used.")
    return " ".join(notes)


def readouts(found: Guarantee, n: int, at: int) -> list[Readout]:
    """`at` is the place of the chosen t in `found.ts`."""
    bound, naive = found.pareto(n), found.euclidean(n)
    approximation = coloured(number(bound.approximation[at]), theme.TARGET)
    return [
        Readout(
            f"Bound at t = {number(found.ts[at])}",
            number(bound.total[at]),
            f"{approximation} + {number(bound.estimation[at])}, with {_models(bound.sizes[at])}",
            theme.COVER,
        ),
        Readout(
            "Best t",
            number(found.ts[bound.best], 2),
            f"bound {number(bound.lowest)}, with {_models(bound.sizes[bound.best])}",
            theme.COVER,
        ),
        Readout(
            "Euclidean cover, at its best t",
            number(naive.lowest),
            f"with {_models(naive.sizes[naive.best])}",
            theme.EUCLIDEAN,
        ),
        Readout(
            "K = 1: first benchmark alone",
            number(found.one_benchmark),
            "ω̄(0), whatever n is",
            theme.TARGET,
        ),
    ]


def _models(size: float) -> str:
    return count(int(size), "model")
