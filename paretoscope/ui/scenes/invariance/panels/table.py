"""The candidates as a table."""

from functools import lru_cache

from paretoscope.core.invariance.candidates import MarginStructure, Regime, subset_name
from paretoscope.core.invariance.models import open_path, path_text
from paretoscope.core.phrases import number
from paretoscope.ui import theme
from paretoscope.ui.frame import Table
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.invariance.scenario import Scenario
from paretoscope.ui.scenes.invariance.words import risk_gap


def candidate_table(scenario: Scenario, structure: MarginStructure, regime: Regime) -> Table:
    """The scenario's candidates, best first, with their margins and the guard's verdicts."""
    paths = _open_paths(scenario)
    rows = [
        (
            subset_name(scenario.subsets[index]),
            paths[index],
            number(structure.risks[index], 4),
            risk_gap(structure.margins[index]),
            "accepts" if regime.accepted[index] else "drops",
        )
        for index in structure.ladder
    ]
    repeats = len(scenario.subsets) - len(rows)
    caption = ""
    if repeats:
        caption = f"Subsets that give the same model as one above are left out: {repeats} here."
    header = ("subset", "open path", "target risk", "margin Δ", "the guard")
    return Table("The candidates, best first", header, rows, caption=caption)


@lru_cache(maxsize=64)
def _open_paths(scenario: Scenario) -> list[str]:
    """For each candidate, the path by which a shift reaches Y."""
    paths = (open_path(scenario.scm, subset) for subset in scenario.subsets)
    no_path = coloured("none: invariant", theme.INVARIANT)
    return [path_text(scenario.scm, path) if path else no_path for path in paths]
