"""The moduli of monotonicity: what a gap on the benchmarks can mean on the target."""

from dataclasses import dataclass, field
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.dominance import Tolerance, as_risks, as_t, pareto_mask
from paretoscope.core.pareto.readonly import with_read_only_arrays

from .pairs import Pair, as_target, comparable_rows, thin_rivals
from .steps import Steps, blocks, merge


@dataclass(frozen=True, eq=False)
class _Modulus(Steps):
    """A step function of t. A subclass says which step holds at t, and what its value is."""

    thinned: bool
    _tolerance: Tolerance = field(repr=False)

    def __post_init__(self) -> None:
        with_read_only_arrays(self)

    def _step(self, t: float) -> int:
        """The step that holds at t, or −1 if none does."""
        raise NotImplementedError

    def _value(self, t: float) -> float:
        raise NotImplementedError

    def pair(self, t: float) -> Pair | None:
        """The pair that attains the modulus at t, or None where it is undefined."""
        at = self._step(as_t(t))
        if at < 0:
            return None
        model, rival = int(self.models[at]), int(self.rivals[at])
        return Pair(model, rival, float(self.gaps[at]), float(self.losses[at]))

    @overload
    def __call__(self, t: float) -> float: ...
    @overload
    def __call__(self, t: NDArray[Any] | list[float]) -> Floats: ...
    def __call__(self, t: Any) -> float | Floats:
        """The modulus at one t, or at each of an array of them."""
        given = np.asarray(t, dtype=object)
        values = np.array([self._value(as_t(one)) for one in given.flat], dtype=float)
        return values.reshape(given.shape) if given.ndim else float(values[0])


class UpperModulus(_Modulus):
    """ω̄, a right-continuous step function. Call it with one t or an array of them.

    `pair(t)` gives the two models behind the value at t. Where ω̄ is 0, they are a front model and
    itself.

    Attributes
    ----------
    gaps, losses
        ω̄ is `losses[i]` from `gaps[i]` up to the next gap. Both rise strictly.
    models, rivals
        The rows of the pair behind each step. The model is on the front.
    thinned
        Whether some rows were not tried as rivals, so that the true ω̄ may be higher. The target's
        best row always is, so the values still bound the excess of a t-Pareto set's best member.

    Examples
    --------
    >>> upper_modulus([[0, 2], [1, 0]], [0, 3])([0.5, 1])
    array([0., 3.])
    """

    def _step(self, t: float) -> int:
        return int(self.gaps.searchsorted(self._tolerance.reach(t), side="right")) - 1

    def _value(self, t: float) -> float:
        return float(self.losses[self._step(t)])


class LowerModulus(_Modulus):
    """The lower modulus, a step function. Call it with one t or an array of them.

    `pair(t)` gives the two models behind the value at t, or None where no model has such a lead.

    Attributes
    ----------
    leads, worths
        The modulus is `worths[i]` up to and including `leads[i]`, and NaN past the last lead.
    gaps, losses
        The same steps with their signs changed, in the opposite order.
    models, rivals
        The rows of the pair behind each of `gaps`. The model is the one that leads.
    thinned
        Whether only some rows were compared, so that the true values may be lower.

    Examples
    --------
    >>> modulus = lower_modulus([[0, 0], [1, 2]], [0, 5])
    >>> modulus.leads, modulus.worths
    (array([1.]), array([5.]))
    """

    @property
    def leads(self) -> Floats:
        # Here and below, 0.0 − x is used because −x would turn a zero into −0.0.
        return 0.0 - self.gaps[::-1]

    @property
    def worths(self) -> Floats:
        return 0.0 - self.losses[::-1]

    def _step(self, t: float) -> int:
        slack = self._tolerance.reach(t) - t
        return int(self.gaps.searchsorted(slack - t, side="right")) - 1

    def _value(self, t: float) -> float:
        at = self._step(t)
        return 0.0 - float(self.losses[at]) if at >= 0 else np.nan


def upper_modulus(risks: ArrayLike, target_risks: ArrayLike) -> UpperModulus:
    """Find ω̄(t): the most that a front model can lose on the target to a model at most t better.

    Takes O(front × rows × benchmarks) time, in blocks. Beyond about a second's work the rivals are
    thinned, and the result says so.

    Parameters
    ----------
    risks
        Finite numbers, one row a model and one column a benchmark. Lower is better.
    target_risks
        Each model's risk on the target, in the order of the rows.

    Returns
    -------
    UpperModulus
        A function of t, which also names the pair of models behind each value.

    Examples
    --------
    >>> modulus = upper_modulus([[0.3, 0.9], [0.4, 0.1]], [0.25, 0.75])
    >>> modulus(0.05), modulus(0.1), modulus.pair(0.1).model
    (0.0, 0.5, 1)
    """
    risks = as_risks(risks)
    target = as_target(target_risks, len(risks))
    front = np.flatnonzero(pareto_mask(risks))
    # No front model loses anything to the other rows.
    all_rivals = np.flatnonzero(target < target[front].max())
    rivals = thin_rivals(all_rivals, target, n_models=len(front), n_risks=risks.shape[1])
    # ω̄ starts at 0, which a front model attains against itself.
    best = front[[target[front].argmin()]]
    steps = Steps(np.zeros(1), np.zeros(1), best, best)
    for block in blocks(risks, target, front, rivals):
        steps = merge(steps, block, block.losses > 0)
    thinned = len(rivals) < len(all_rivals)
    return UpperModulus(
        steps.gaps, steps.losses, steps.models, steps.rivals, thinned, Tolerance(risks[front])
    )


def lower_modulus(risks: ArrayLike, target_risks: ArrayLike) -> LowerModulus:
    """Find what a lead of t on every benchmark is at least worth on the target.

    Takes O(rows² × benchmarks) time, in blocks. Beyond about a second's work the rows are thinned,
    and the result says so.

    Parameters
    ----------
    risks
        Finite numbers, one row a model and one column a benchmark. Lower is better.
    target_risks
        Each model's risk on the target, in the order of the rows.

    Returns
    -------
    LowerModulus
        A function of t. It is negative where such a lead can go with a loss, and NaN where no model
        has such a lead.

    Examples
    --------
    >>> lower_modulus([[0, 0], [1, 2], [3, 3]], [0, 5, 4])([1, 2, 4])
    array([-1.,  4., nan])
    """
    risks = as_risks(risks)
    target = as_target(target_risks, len(risks))
    rows = comparable_rows(risks, target)
    steps = Steps(np.empty(0), np.empty(0), rows[:0], rows[:0])
    for block in blocks(risks, target, rows, rows):
        is_other_row = block.models[:, None] != rows
        steps = merge(steps, block, (block.gaps <= 0) & is_other_row)
    thinned = len(rows) < len(risks)
    return LowerModulus(
        steps.gaps, steps.losses, steps.models, steps.rivals, thinned, Tolerance(risks)
    )
