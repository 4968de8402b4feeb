"""The page's headline, read-outs and warning."""

import math

from paretoscope.core.invariance.candidates import MarginStructure, Regime, subset_name
from paretoscope.core.invariance.models import PRESETS
from paretoscope.core.phrases import number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.markup import coloured, plain

from .scenario import Scenario
from .styles import colour_of

_TAU = coloured("τ", theme.TWO_STAGE)


def risk_gap(value: float) -> str:
    """A difference between two risks. One that is only rounding error is written as 0."""
    return number(round(value, 12))


def headline(scenario: Scenario, structure: MarginStructure, regime: Regime) -> str:
    """The regime, and the margins that put the candidates in it."""
    best, *rivals = (
        coloured(subset_name(scenario.subsets[index]), colour_of(scenario.invariant[index]))
        for index in structure.ladder[:3]
    )
    if regime.number == 0:
        return (
            f"<b>{regime.words.capitalize()}.</b> Even the best, {best}, is too far from the best "
            "linear predictor, so the learner trains on the target alone, at the rate d/n."
        )
    reason = _reason(regime, best, rivals)
    return f"<b>Regime {regime.number}: {regime.words}.</b> {reason} {_remark(scenario, regime)}"


def _reason(regime: Regime, best: str, rivals: list[str]) -> str:
    if not rivals:
        return f"{best} is the only predictor on offer."
    if regime.number == 1:
        return f"{best} leads {rivals[0]} by more than {_TAU}."
    if regime.number == 2:
        rest = f", but the next is over {_TAU} further back" if len(rivals) > 1 else ""
        return f"{rivals[0]} is within {_TAU} of {best}{rest}."
    return f"{best}, {rivals[0]} and {rivals[1]} follow each other within {_TAU}."


def _remark(scenario: Scenario, regime: Regime) -> str:
    if not regime.proviso_holds:
        fails = coloured("The proviso fails:", theme.ALERT)
        return f"{fails} the best's own excess is not below {_TAU}, so this is no guarantee."
    if scenario.is_edited:
        return "You have edited this model."
    return plain(PRESETS[scenario.preset].summary)


def warning(scenario: Scenario) -> str:
    """The edits that could not be followed, or "" if all were."""
    sentences = []
    if scenario.refused_arrows:
        sentences.append(f"{scenario.cycle_error} The dotted red edge is left out.")
    if scenario.ineffective_shifts:
        nodes = " or ".join(scenario.ineffective_shifts)
        sentences.append(
            f"No edge leads into {nodes}, so there is no weight to shift. "
            "Choose another kind of shift."
        )
    if scenario.collection_error:
        sentences.append(f"{scenario.collection_error} Meanwhile all subsets are shown.")
    return plain(" ".join(sentences))


def readouts(scenario: Scenario, structure: MarginStructure, regime: Regime) -> list[Readout]:
    is_invariant = scenario.invariant[structure.best]
    accepted = f"{regime.n_accepted} of {len(structure.ladder)} accepted"
    if regime.n_accepted < 2:
        accepted += ", counted as 2"
    return [
        Readout(
            f"Best candidate, {'invariant' if is_invariant else 'not invariant'}",
            subset_name(scenario.subsets[structure.best]),
            f"excess risk {risk_gap(structure.best_excess)}",
            colour_of(is_invariant),
        ),
        _margin_readout(scenario, structure, 1, "Smallest margin Δ<sub>(1)</sub>"),
        _margin_readout(scenario, structure, 2, "Next margin Δ<sub>(2)</sub>"),
        Readout(
            "Threshold τ = σ² log|H<sub>acc</sub>| / n",
            number(regime.threshold),
            accepted,
            theme.TWO_STAGE,
        ),
    ]


def _margin_readout(
    scenario: Scenario, structure: MarginStructure, rank: int, label: str
) -> Readout:
    margin = structure.margin(rank)
    if math.isinf(margin):
        return Readout(label, "–", "no further predictor", theme.MUTED)
    index = structure.ladder[rank]
    name = subset_name(scenario.subsets[index])
    return Readout(label, risk_gap(margin), name, colour_of(scenario.invariant[index]))
