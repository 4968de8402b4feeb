"""How much work each effort allows a search on the table of all gaps."""

from dataclasses import dataclass

from paretoscope.core.pareto.dominance import Effort
from paretoscope.core.pareto.set_cover import SearchLimits


@dataclass(frozen=True)
class EffortLimits:
    """A budget or a curve is found by bisection, in which each probe is one set cover."""

    cover: SearchLimits
    """For the cover at one t."""
    budget_probe: SearchLimits
    budget_steps: int
    """For all the probes of one budget together."""
    curve_probe: SearchLimits
    curve_steps: int
    """For all the probes of one curve together."""


EFFORT_LIMITS: dict[Effort, EffortLimits] = {
    "quick": EffortLimits(
        cover=SearchLimits(max_exact_sets=320, nodes=2000, steps=300),
        budget_probe=SearchLimits(max_exact_sets=320, nodes=1000, steps=60),
        budget_steps=700,
        curve_probe=SearchLimits(max_exact_sets=320, nodes=500, steps=30),
        curve_steps=8000,
    ),
    "normal": EffortLimits(
        cover=SearchLimits(
            max_exact_sets=1000,
            nodes=20_000,
            steps=15_000,
            rounds=200,
            max_highs_size=120_000,
            highs_nodes=100,
        ),
        budget_probe=SearchLimits(
            max_exact_sets=1000,
            nodes=10_000,
            steps=1500,
            rounds=100,
            max_highs_size=80_000,
            highs_nodes=50,
        ),
        budget_steps=25_000,
        curve_probe=SearchLimits(
            max_exact_sets=320,
            nodes=5000,
            steps=200,
            rounds=40,
            max_highs_size=25_000,
            highs_nodes=20,
        ),
        curve_steps=60_000,
    ),
    "thorough": EffortLimits(
        cover=SearchLimits(
            max_exact_sets=1000,
            nodes=200_000,
            steps=150_000,
            rounds=1000,
            max_highs_size=350_000,
            highs_nodes=300,
        ),
        budget_probe=SearchLimits(
            max_exact_sets=1000,
            nodes=100_000,
            steps=15_000,
            rounds=500,
            max_highs_size=200_000,
            highs_nodes=200,
        ),
        budget_steps=200_000,
        curve_probe=SearchLimits(
            max_exact_sets=500,
            nodes=20_000,
            steps=1000,
            rounds=100,
            max_highs_size=100_000,
            highs_nodes=100,
        ),
        curve_steps=200_000,
    ),
}
