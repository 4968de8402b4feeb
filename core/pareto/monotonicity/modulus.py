"""The moduli of monotonicity: what a gap on the benchmarks can mean on the target."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.dominance import Tolerance, as_risks, as_t, gap_table, pareto_mask

# Pairs × benchmarks that one call may look at: about a second. Larger tables are thinned.
MOST_WORK = 400_000_000
BLOCK_PAIRS = 1 << 17
_FEWEST_KEPT = 32
_BUCKETS = 512


@dataclass(frozen=True)
class Pair:
    """Two rows. `model` is at most `gap` behind `rival` on every benchmark (ahead, if that is
    negative), and its target risk is `loss` above the rival's."""

    model: int
    rival: int
    gap: float
    loss: float


@dataclass(frozen=True, eq=False)
class _Steps:
    """The pairs that set a record: `gaps` and `losses` both rise strictly."""

    gaps: Floats
    losses: Floats
    models: Indices
    rivals: Indices
    thinned: bool
    _tolerance: Tolerance = field(repr=False)

    def __post_init__(self) -> None:
        for array in (self.gaps, self.losses, self.models, self.rivals):
            array.setflags(write=False)

    def _step(self, t: float) -> int:
        """The step that holds at t, or −1 if none does."""
        raise NotImplementedError

    def _value(self, t: float) -> float:
        raise NotImplementedError

    def pair(self, t: float) -> Pair | None:
        """The pair that attains the modulus at t, or None where it is undefined."""
        if (at := self._step(as_t(t))) < 0:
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


class UpperModulus(_Steps):
    """ω̄, a right-continuous step function: it is `losses[i]` from `gaps[i]` to the next gap.

    Each step's model is on the front. Where ω̄ is 0, the pair is a front model and itself. If
    `thinned`, not every row was tried as a rival, and the true ω̄ may be higher. The target's best
    row always is, so the values still bound the excess of a t-Pareto set's best member.
    """

    def _step(self, t: float) -> int:
        return int(self.gaps.searchsorted(self._tolerance.reach(t), side="right")) - 1

    def _value(self, t: float) -> float:
        return float(self.losses[self._step(t)])


class LowerModulus(_Steps):
    """The lower modulus: it is `worths[i]` up to and including `leads[i]`, and NaN past the last.

    If `thinned`, only some rows were compared, and the true values may be lower.
    """

    @property
    def leads(self) -> Floats:
        return 0.0 - self.gaps[::-1]

    @property
    def worths(self) -> Floats:
        return 0.0 - self.losses[::-1]

    def _step(self, t: float) -> int:
        slack = self._tolerance.reach(t) - t
        return int(self.gaps.searchsorted(slack - t, side="right")) - 1

    def _value(self, t: float) -> float:
        return 0.0 - float(self.losses[at]) if (at := self._step(t)) >= 0 else np.nan


def as_target(target_risks: ArrayLike, n_rows: int) -> Floats:
    """Return one finite target risk for each row, or raise `InputError`."""
    wanted = f"The target risks must be a flat list of {n_rows} numbers, one for each model"
    try:
        given = np.asanyarray(target_risks)
    except ValueError:
        raise InputError(f"{wanted}.") from None
    if given.shape != (n_rows,):
        raise InputError(f"{wanted}, but their shape is {given.shape}.")
    try:
        return as_risks(given[:, None])[:, 0]
    except InputError as error:
        raise InputError(f"The target risks cannot be used. {error}") from None


def upper_modulus(risks: ArrayLike, target_risks: ArrayLike) -> UpperModulus:
    """Find ω̄(t): the most that a front model can lose on the target to a model at most t better.

    Takes O(front × rows × benchmarks) time, in blocks. Beyond about a second's work the rivals are
    thinned, and the result says so.

    >>> modulus = upper_modulus([[0.3, 0.9], [0.4, 0.1]], [0.25, 0.75])
    >>> modulus(0.05), modulus(0.1), modulus.pair(0.1).model
    (0.0, 0.5, 1)
    """
    risks = as_risks(risks)
    target = as_target(target_risks, len(risks))
    front = np.flatnonzero(pareto_mask(risks))
    rivals = np.flatnonzero(target < target[front].max())
    room = max(MOST_WORK // (len(front) * (risks.shape[1] + 4)), _FEWEST_KEPT)
    if thinned := len(rivals) > room:
        ranked = rivals[np.argsort(target[rivals], kind="stable")]
        rivals = np.union1d(ranked[: room // 2], _spread(ranked, room // 2))
    best = front[[target[front].argmin()]]
    steps: _Columns = (np.zeros(1), np.zeros(1), best, best)
    for models, gaps, losses in _blocks(risks, target, front, rivals):
        steps = _merged(steps, models, rivals, gaps, losses, losses > 0)
    return UpperModulus(*steps, thinned, Tolerance(risks[front]))


def lower_modulus(risks: ArrayLike, target_risks: ArrayLike) -> LowerModulus:
    """Find what a lead of t on every benchmark is at least worth on the target.

    It is negative where such a lead can go with a loss, and NaN where no model has such a lead.

    >>> lower_modulus([[0, 0], [1, 2], [3, 3]], [0, 5, 4])([1, 2, 4])
    array([-1.,  4., nan])
    """
    risks = as_risks(risks)
    target = as_target(target_risks, len(risks))
    rows = comparable_rows(risks, target)
    steps: _Columns = (np.empty(0), np.empty(0), rows[:0], rows[:0])
    for models, gaps, losses in _blocks(risks, target, rows, rows):
        steps = _merged(steps, models, rows, gaps, losses, (gaps <= 0) & (models[:, None] != rows))
    return LowerModulus(*steps, len(rows) < len(risks), Tolerance(risks))


def front_floor(risks: ArrayLike, target_risks: ArrayLike) -> float:
    """Find what searching only the front costs: its best target risk less the best of all.

    >>> front_floor([[0, 0], [0, 1]], [1, 0])
    1.0
    """
    risks = as_risks(risks)
    target = as_target(target_risks, len(risks))
    return float(target[pareto_mask(risks)].min() - target.min())


def comparable_rows(risks: Floats, target: Floats, *, most: int | None = None) -> Indices:
    """All rows if every pair of them can be compared, else a sample even in the target's ranks."""
    most = most or max(int((MOST_WORK / (risks.shape[1] + 4)) ** 0.5), _FEWEST_KEPT)
    if len(risks) <= most:
        return np.arange(len(risks))
    return np.sort(_spread(np.lexsort((risks.sum(axis=1), target)), most))


_Columns = tuple[Floats, Floats, Indices, Indices]


def _spread(rows: Indices, count: int) -> Indices:
    return rows[np.linspace(0, len(rows) - 1, count).round().astype(int)]


def _blocks(
    risks: Floats, target: Floats, models: Indices, rivals: Indices
) -> Iterator[tuple[Indices, Floats, Floats]]:
    """A few models at a time, with their gaps to and losses against every rival."""
    columns, rival_target = np.asfortranarray(risks[rivals]), target[rivals]
    step = max(1, BLOCK_PAIRS // max(1, len(rivals)))
    for start in range(0, len(models), step):
        block = models[start : start + step]
        yield block, gap_table(risks[block], columns), target[block, None] - rival_target


def _merged(
    steps: _Columns,
    models: Indices,
    rivals: Indices,
    gaps: Floats,
    losses: Floats,
    allowed: NDArray[np.bool_],
) -> _Columns:
    """The records among the steps so far and the allowed pairs of one block."""
    cells = np.flatnonzero(allowed)
    if not len(cells):
        return steps
    cells = cells[_contenders(gaps.take(cells), losses.take(cells))]
    row, column = np.divmod(cells, len(rivals))
    gap, loss = np.r_[steps[0], gaps.take(cells)], np.r_[steps[1], losses.take(cells)]
    order = np.lexsort((-loss, gap))
    ranked = loss[order]
    kept = order[np.r_[True, ranked[1:] > np.maximum.accumulate(ranked)[:-1]]]
    model, rival = np.r_[steps[2], models[row]], np.r_[steps[3], rivals[column]]
    return gap[kept], loss[kept], model[kept], rival[kept]


def _contenders(gaps: Floats, losses: Floats) -> NDArray[np.bool_]:
    """Rule out, without sorting, each pair that a pair in a bucket of smaller gaps outdoes."""
    buckets = ((gaps - gaps.min()) / (np.ptp(gaps) or 1.0) * _BUCKETS).astype(np.intp)
    records = np.full(_BUCKETS + 2, -np.inf)
    np.maximum.at(records, buckets + 1, losses)
    return losses > np.maximum.accumulate(records)[buckets]
