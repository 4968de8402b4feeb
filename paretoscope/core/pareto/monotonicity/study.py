"""The moduli, violations and floor of one target on one set of models, each found once."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import cached_property
from paretoscope.core.pareto.dominance import Tolerance, as_t, gap_table, pareto_mask

from .modulus import LowerModulus, UpperModulus, lower_modulus, upper_modulus
from .pairs import Pair
from .violations import Violations, find_violations

_N_LISTED_VIOLATIONS = 40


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
