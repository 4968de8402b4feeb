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
            f"<b>{regime.words.capitalize()}.</b> Even the best, {best}, fits the target so badly "
            "that the learner trains on the target's samples alone."
        )
    reason = _reason(regime, best, rivals)
    return f"<b>Regime {regime.number}: {regime.words}.</b> {reason}{_proviso(regime, best)}"


def _reason(regime: Regime, best: str, rivals: list[str]) -> str:
    if not rivals:
        return f"{best} is the only model on offer."
    if regime.number == 1:
        return f"{best} leads {rivals[0]} by more than {_TAU}, so n samples can tell them apart."
    if regime.number == 2:
        return f"The samples may confuse {best} with {rivals[0]}, but that costs at most {_TAU}."
    return (
        f"The steps from {best} to {rivals[0]} to {rivals[1]} are too small for n samples to see, "
        "so averaging is safer than picking."
    )


def _proviso(regime: Regime, best: str) -> str:
    if regime.proviso_holds:
        return ""
    alert = coloured("There is no guarantee here,", theme.ALERT)
    return f" {alert} because {best} is itself {_TAU} or more behind the best linear model."


def about_model(scenario: Scenario) -> str:
    """What shifts in the model."""
    if scenario.is_edited:
        return "You have edited this model."
    return f"What shifts in this model: {plain(PRESETS[scenario.preset].summary)}"


def warning(scenario: Scenario) -> str:
    """The edits that could not be followed, or "" if all were."""
    sentences = []
    if scenario.refused_arrows:
        sentences.append(f"{scenario.cycle_error} The dotted red arrow is left out.")
    if scenario.ineffective_shifts:
        nodes = " or ".join(scenario.ineffective_shifts)
        sentences.append(
            f"No arrow leads into {nodes}, so there is no weight to shift. "
            "Choose another kind of shift."
        )
    if scenario.collection_error:
        sentences.append(f"{scenario.collection_error} Meanwhile all subsets are shown.")
    return plain(" ".join(sentences))


def readouts(scenario: Scenario, structure: MarginStructure, regime: Regime) -> list[Readout]:
    is_invariant = scenario.invariant[structure.best]
    accepted = f"{regime.n_accepted} of {len(structure.ladder)} pass the guard"
    return [
        Readout(
            f"Best candidate, {'invariant' if is_invariant else 'not invariant'}",
            subset_name(scenario.subsets[structure.best]),
            f"excess risk {risk_gap(structure.best_excess)}",
            colour_of(is_invariant),
        ),
        _margin_readout(scenario, structure, 1, "Runner-up's margin Δ<sub>(1)</sub>"),
        _margin_readout(scenario, structure, 2, "Third's margin Δ<sub>(2)</sub>"),
        Readout(
            "Smallest visible margin τ",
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
        return Readout(label, "–", "no further candidate", theme.MUTED)
    index = structure.ladder[rank]
    name = subset_name(scenario.subsets[index])
    return Readout(label, risk_gap(margin), name, colour_of(scenario.invariant[index]))
