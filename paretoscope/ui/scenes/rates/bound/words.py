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
            f"With one benchmark the cover is one model, so luck costs nothing. "
            f"The bound is ω̄(0) = {lowest}."
        )
    if bound.lowest >= 1:
        return f"With {count(n, 'sample')} the bound is {lowest} at best, which promises nothing."
    if bound.sizes[bound.best] == 1:
        return (
            f"With {count(n, 'sample')}, the bound is lowest for a cover of one model, where it is "
            f"{lowest}. Raise n, and a larger cover starts to pay."
        )
    return (
        f"With {count(n, 'sample')}, the best tolerance is t = {number(found.ts[bound.best], 2)}. "
        f"It guarantees an excess risk of at most {lowest}."
    )


def note(found: Guarantee, n: int, target: Target) -> str:
    notes = [
        f"The bound holds in at least {1 - DELTA:.0%} of runs. About 200 points stand for the front."
    ]
    alone = found.single_model_bound
    if found.n_risks > 1 and alone is not None and alone < found.pareto(n).lowest:
        notes.append(f"A cover of one model needs no samples, and promises {number(alone, 2)}.")
    if target.c > 0:
        notes.append("√(K/n) is for mixtures, and this target is not one.")
    if not found.is_minimal:
        notes.append("Smaller covers may exist, but the bound holds for those used.")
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
            "Best bound of a Euclidean cover",
            number(naive.lowest),
            f"with {_models(naive.sizes[naive.best])}",
            theme.EUCLIDEAN,
        ),
        Readout(
            "Bound with one benchmark only",
            number(found.one_benchmark),
            "the same for every n",
            theme.TARGET,
        ),
    ]


def _models(size: float) -> str:
    return count(int(size), "model")
