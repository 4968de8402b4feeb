"""What the benchmarks of any table say about a target: violations, and the two moduli.

See docs/maths/monotonicity.md.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paretoscope.core.arrays import Floats, Indices, Mask, with_read_only_arrays
from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError

from .dominance import Tolerance, as_risks, as_size, as_t, gap_table, pareto_mask

MAX_COMPARISONS = 400_000_000
"""The most pairs × benchmarks that one call looks at, which takes about a second."""
_BLOCK_PAIRS = 1 << 17
"""Pairs are compared in blocks of about this many, to bound the memory used."""
# Apart from its benchmarks, a pair costs about as much as this many comparisons.
_PAIR_OVERHEAD = 4
_MIN_ROWS = 32

_N_BUCKETS = 512

_N_LISTED_VIOLATIONS = 40

QUANTILE = 0.99
_MAX_QUANTILE_ROWS = 500


@dataclass(frozen=True)
class Pair:
    """Two rows, compared on the benchmarks and on the target.

    `model` is at most `gap` behind `rival` on every benchmark, or ahead if that is negative. Its
    target risk is `loss` above the rival's.
    """

    model: int
    rival: int
    gap: float
    loss: float


def _as_target(target_risks: ArrayLike, n_rows: int) -> Floats:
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


def comparable_rows(risks: Floats, target: Floats, *, max_rows: int | None = None) -> Indices:
    """All rows of `risks` if every pair can be compared, else a sample even in the ranks of `target`.

    `max_rows` limits the number of rows. By default it is what `MAX_COMPARISONS` allows.
    """
    max_pairs = MAX_COMPARISONS / (risks.shape[1] + _PAIR_OVERHEAD)
    max_rows = max_rows or max(int(max_pairs**0.5), _MIN_ROWS)
    if len(risks) <= max_rows:
        return np.arange(len(risks))
    ranked = np.lexsort((risks.sum(axis=1), target))
    return np.sort(_evenly_spaced(ranked, max_rows))


def _thin_rivals(rivals: Indices, target: Floats, *, n_models: int, n_risks: int) -> Indices:
    """As many of `rivals` as can be compared with `n_models` models on `n_risks` benchmarks.

    If that is not all of them, half are the best on `target`, and half an even sample.
    """
    max_rivals = max(MAX_COMPARISONS // (n_models * (n_risks + _PAIR_OVERHEAD)), _MIN_ROWS)
    if len(rivals) <= max_rivals:
        return rivals
    ranked = rivals[np.argsort(target[rivals], kind="stable")]
    return np.union1d(ranked[: max_rivals // 2], _evenly_spaced(ranked, max_rivals // 2))


def _evenly_spaced(rows: Indices, count: int) -> Indices:
    return rows[np.linspace(0, len(rows) - 1, count).round().astype(int)]


# Violations: no worse on any benchmark, yet worse on the target.


@dataclass(frozen=True)
class Violations:
    """`count` of the `comparable` ordered pairs among `n_models` rows break monotonicity.

    A pair is comparable if its first model is no worse on any benchmark. `worst` holds those with
    the largest losses, largest first. If `thinned`, the rows were a sample of the table's: `count`
    is then a lower bound, and `share` an estimate.
    """

    count: int
    comparable: int
    worst: tuple[Pair, ...]
    n_models: int
    thinned: bool

    @property
    def share(self) -> float:
        return self.count / self.comparable if self.comparable else 0.0


def find_violations(
    risks: ArrayLike, target_risks: ArrayLike, *, keep: int = 20, no_worse: Mask | None = None
) -> Violations:
    """Count the violations of monotonicity, and list the `keep` worst.

    `target_risks` has one entry for each row of `risks`. Takes O(rows² × benchmarks) time, in
    blocks. Pass `no_worse`, whether each row is nowhere worse than each other one, to save that time.

    >>> find_violations([[0, 0], [1, 1], [2, 3]], [0, 5, 4]).worst
    (Pair(model=1, rival=2, gap=-1.0, loss=1.0),)
    """
    risks, keep = as_risks(risks), as_size(keep)
    target = _as_target(target_risks, len(risks))
    rows = comparable_rows(risks, target)
    columns, values = np.ascontiguousarray(risks[rows].T), target[rows]
    count = 0
    comparable = -len(rows)  # The loop counts each row as comparable with itself.
    # The worst pairs so far: their models in the first row, and their rivals in the second.
    worst = np.empty((2, 0), dtype=np.intp)
    step = max(1, _BLOCK_PAIRS // len(rows))
    for start in range(0, len(rows), step):
        block = slice(start, start + step)
        if no_worse is None:
            is_comparable = columns[0, block, None] <= columns[0]
            for column in columns[1:]:
                is_comparable &= column[block, None] <= column
        else:
            is_comparable = no_worse[rows[block]][:, rows]
        comparable += int(np.count_nonzero(is_comparable))
        cells = np.flatnonzero(is_comparable & (values[block, None] > values))
        count += len(cells)
        worst = np.hstack([worst, np.divmod(cells + start * len(rows), len(rows))])
        losses = values[worst[0]] - values[worst[1]]
        if len(losses) > keep:
            large = losses >= np.partition(losses, -keep)[-keep]
            worst, losses = worst[:, large], losses[large]
        worst = worst[:, np.argsort(-losses, kind="stable")[:keep]]
    pairs = tuple(
        Pair(a, b, float((risks[a] - risks[b]).max()), float(target[a] - target[b]))
        for a, b in rows[worst].T.tolist()
    )
    return Violations(count, comparable, pairs, len(rows), len(rows) < len(risks))


# The steps of a modulus are the pairs that lose more than any pair with a smaller gap.


@dataclass(frozen=True, eq=False)
class Steps:
    """Pairs (`models[i]`, `rivals[i]`) whose `gaps` and `losses` both rise strictly."""

    gaps: Floats
    losses: Floats
    models: Indices
    rivals: Indices


@dataclass(frozen=True, eq=False)
class Block:
    """The gap and the loss of each of `models` (the rows) against each of `rivals` (the columns)."""

    models: Indices
    rivals: Indices
    gaps: Floats
    losses: Floats


def _blocks(risks: Floats, target: Floats, models: Indices, rivals: Indices) -> Iterator[Block]:
    """Compare `models` with all of `rivals`, a few models at a time."""
    columns, rival_target = np.asfortranarray(risks[rivals]), target[rivals]
    step = max(1, _BLOCK_PAIRS // max(1, len(rivals)))
    for start in range(0, len(models), step):
        some = models[start : start + step]
        yield Block(
            some, rivals, gap_table(risks[some], columns), target[some, None] - rival_target
        )


def _merge(steps: Steps, block: Block, allowed: Mask) -> Steps:
    """Find the steps among those so far and the `allowed` pairs of one block."""
    cells = np.flatnonzero(allowed)
    if not len(cells):
        return steps
    cells = cells[_may_be_steps(block.gaps.take(cells), block.losses.take(cells))]
    row, column = np.divmod(cells, len(block.rivals))
    gaps = np.r_[steps.gaps, block.gaps.take(cells)]
    losses = np.r_[steps.losses, block.losses.take(cells)]
    models = np.r_[steps.models, block.models[row]]
    rivals = np.r_[steps.rivals, block.rivals[column]]

    order = np.lexsort((-losses, gaps))
    ranked = losses[order]
    is_new_maximum = np.r_[True, ranked[1:] > np.maximum.accumulate(ranked)[:-1]]
    kept = order[is_new_maximum]
    return Steps(gaps[kept], losses[kept], models[kept], rivals[kept])


def _may_be_steps(gaps: Floats, losses: Floats) -> Mask:
    """Rule out, without sorting, each pair that loses no more than one in a bucket of smaller gaps."""
    buckets = ((gaps - gaps.min()) / (np.ptp(gaps) or 1.0) * _N_BUCKETS).astype(np.intp)
    largest = np.full(_N_BUCKETS + 2, -np.inf)
    np.maximum.at(largest, buckets + 1, losses)
    return losses > np.maximum.accumulate(largest)[buckets]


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
    target = _as_target(target_risks, len(risks))
    front = np.flatnonzero(pareto_mask(risks))
    # No front model loses anything to the other rows.
    all_rivals = np.flatnonzero(target < target[front].max())
    rivals = _thin_rivals(all_rivals, target, n_models=len(front), n_risks=risks.shape[1])
    # ω̄ starts at 0, which a front model attains against itself.
    best = front[[target[front].argmin()]]
    steps = Steps(np.zeros(1), np.zeros(1), best, best)
    for block in _blocks(risks, target, front, rivals):
        steps = _merge(steps, block, block.losses > 0)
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
    target = _as_target(target_risks, len(risks))
    rows = comparable_rows(risks, target)
    steps = Steps(np.empty(0), np.empty(0), rows[:0], rows[:0])
    for block in _blocks(risks, target, rows, rows):
        is_other_row = block.models[:, None] != rows
        steps = _merge(steps, block, (block.gaps <= 0) & is_other_row)
    thinned = len(rows) < len(risks)
    return LowerModulus(
        steps.gaps, steps.losses, steps.models, steps.rivals, thinned, Tolerance(risks)
    )


def quantile_moduli(risks: Floats, target: Floats, ts: Floats) -> tuple[Floats, Floats]:
    """Both moduli at each of `ts`, with the 99% quantile for the maximum and the 1% for the minimum.

    The pairs are the same, so that no single odd one decides. A large table is sampled. The lower
    modulus is NaN where no model has such a lead.

    >>> quantile_moduli(np.array([[0.0, 0.0], [1.0, 2.0]]), np.array([0.0, 5.0]), np.array([1.0, 2.0]))[1]
    array([ 5., nan])
    """
    rows = comparable_rows(risks, target, max_rows=_MAX_QUANTILE_ROWS)
    risks, target = risks[rows], target[rows]
    gaps, losses = gap_table(risks, risks), target[:, None] - target
    front, tolerance = pareto_mask(risks), Tolerance(risks)
    is_lead = (gaps <= 0) & ~np.eye(len(rows), dtype=bool)

    def quantiles(pairs: Mask, ends: list[float]) -> Floats:
        pair_gaps, pair_losses = gaps[pairs], losses[pairs]
        chosen = (pair_losses[pair_gaps <= end] for end in ends)
        return np.array([np.quantile(some, QUANTILE) if len(some) else np.nan for some in chosen])

    upper = quantiles(front, [tolerance.reach(t) for t in ts])
    return upper, 0.0 - quantiles(is_lead, [tolerance.reach(t) - 2 * t for t in ts])


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """Every model as seen from one on the front: that one's gap to it, and loss against it.

    `within` marks the models that are at most t better, and `pair` holds the best of them.
    """

    gaps: Floats
    losses: Floats
    within: Mask
    pair: Pair


@dataclass(frozen=True, eq=False)
class Study:
    """Checked risks, and a target risk for each of their rows."""

    risks: Floats
    target_risks: Floats

    @cached_property
    def front(self) -> Mask:
        return pareto_mask(self.risks)

    @cached_property
    def upper(self) -> UpperModulus:
        return upper_modulus(self.risks, self.target_risks)

    @cached_property
    def lower(self) -> LowerModulus:
        return lower_modulus(self.risks, self.target_risks)

    @cached_property
    def violations(self) -> Violations:
        return find_violations(self.risks, self.target_risks, keep=_N_LISTED_VIOLATIONS)

    @cached_property
    def minimiser(self) -> int:
        """The target's best row; one on the front, if there is a tie."""
        best: Indices = np.flatnonzero(self.target_risks == self.target_risks.min())
        return int(best[self.front[best].argmax()])

    @cached_property
    def floor(self) -> float:
        """What searching only the front costs: its best target risk less the best of all."""
        return float(self.target_risks[self.front].min() - self.target_risks.min())

    @cached_property
    def _tolerance(self) -> Tolerance:
        return Tolerance(self.risks[self.front])

    def attaining(self, t: float) -> Pair:
        """The pair that attains ω̄(t)."""
        pair = self.upper.pair(t)
        assert pair is not None, "ω̄ is defined at every t"
        return pair

    def around(self, row: int | None, t: float) -> Neighbourhood:
        """See every model from `row`, at the tolerance `t`.

        If that is not a row of the front, the row that attains ω̄(t) is used in its place.
        """
        attaining = self.attaining(t)
        if row is None or not 0 <= row < len(self.risks) or not self.front[row]:
            row = attaining.model
        gaps = gap_table(self.risks[[row]], self.risks)[0]
        losses = self.target_risks[row] - self.target_risks
        within = gaps <= self._tolerance.reach(as_t(t))
        rival = int(np.where(within, losses, -np.inf).argmax())
        if row == attaining.model and losses[rival] == attaining.loss:
            return Neighbourhood(gaps, losses, within, attaining)
        rival = rival if losses[rival] > 0 else row
        pair = Pair(row, rival, float(gaps[rival]), float(losses[rival]))
        return Neighbourhood(gaps, losses, within, pair)
