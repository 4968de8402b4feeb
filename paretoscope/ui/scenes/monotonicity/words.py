"""The words that are the same for a smooth front and for a table."""

from collections.abc import Callable

from paretoscope.core.pareto.monotonicity import Study
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import invitation

CLICK_HINT = invitation("Click a model on the front to mark it.")

OMEGA = "ω̄"


def study_readouts(study: Study, t: float, amount: Callable[[float], str]) -> list[Readout]:
    """`amount` writes a difference in target risk. Thinned results are marked as lower bounds."""
    violations = study.violations
    modulus_sign = "≥ " if study.upper.thinned else ""
    count_sign = "≥ " if violations.thinned else ""
    return [
        Readout(
            f"Modulus {OMEGA}(t)",
            modulus_sign + amount(study.upper(t)),
            f"the largest loss at t = {t:g}",
            theme.TARGET,
        ),
        Readout(
            f"Irreducible error {OMEGA}(0)",
            modulus_sign + amount(study.upper(0.0)),
            "the largest loss at t = 0",
            theme.ALERT,
        ),
        Readout("Floor", amount(study.floor), "lost by keeping only the front"),
        Readout(
            "Violations",
            f"{count_sign}{violations.count:,}",
            f"of {violations.comparable:,} comparable pairs",
        ),
    ]
