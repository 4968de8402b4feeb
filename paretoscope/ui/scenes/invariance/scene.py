"""The page /invariance: which feature subsets survive a shift, and by what margin."""

import math
from functools import lru_cache

from paretoscope.core.invariance.candidates import subset_name
from paretoscope.core.invariance.margins import (
    MarginStructure,
    Regime,
    chance_of_confusion,
    margin_structure,
)
from paretoscope.core.invariance.models import PRESETS, open_path, path_text
from paretoscope.core.phrases import number
from paretoscope.ui import theme
from paretoscope.ui.frame import Figure, Frame, Readout, Table
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from .graph import clickable_gallery, graph_figure
from .margins import board_figure, colour_of, ladder_figure, regime_figure, risk_figure
from .scenario import SETTINGS, Scenario, scenario_of

_TAU = coloured("τ", theme.TWO_STAGE)

_WIDTHS = {
    "graph": 1.05,
    "board": 0.9,
    "risks": 1.15,
    "ladder": 0.85,
    "map": 1.2,
    "table": 1.7,
    "gallery": 1.6,
}


def invariance_scene(workspace: Workspace) -> Scene:
    """The page's scene. It shows causal models only, so it makes no use of the `workspace`."""
    return Scene("invariance", SETTINGS, _draw)


def _draw(values: Values, quick: bool) -> Frame:
    scenario = scenario_of(values)
    shift, n, view = values["s"], values["n"], values["view"]
    structure = margin_structure(scenario.scm, scenario.subsets, shift)
    regime = structure.regime(n)

    panels: dict[str, Figure | Table] = {}
    if view == "map":
        panels["risks"] = risk_figure(scenario, structure, shift)
        panels["ladder"] = ladder_figure(scenario, structure, regime)
        panels["map"] = regime_figure(scenario, shift, n)
    elif view == "gallery":
        panels["gallery"] = clickable_gallery("" if scenario.is_edited else scenario.preset)
        panels["risks"] = risk_figure(scenario, structure, shift)
        panels["ladder"] = ladder_figure(scenario, structure, regime)
    else:
        panels["graph"] = graph_figure(scenario, values["click"])
        if scenario.collection == "own":
            panels["board"] = board_figure(scenario)
        elif view == "margins":
            panels["risks"] = risk_figure(scenario, structure, shift)
        if view == "table":
            panels["table"] = _candidate_table(scenario, structure, regime)
        else:
            panels["ladder"] = ladder_figure(scenario, structure, regime)

    controls = scenario.control_values()
    return Frame(
        panels,
        headline=_headline(scenario, structure, regime, shift, n),
        readouts=_readouts(scenario, structure, regime),
        notes=[_about_model(scenario)],
        warning=_warning(scenario),
        columns=[_WIDTHS[name] for name in panels],
        follow={key: value for key, value in controls.items() if values[key] is None},
    )


def _risk_gap(value: float) -> str:
    """A difference between two risks. One that is only rounding error is written as 0."""
    return number(round(value, 12))


def _headline(
    scenario: Scenario, structure: MarginStructure, regime: Regime, shift: float, n: int
) -> str:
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
    if regime.number == 1 and rivals:
        # τ leaves out a constant factor, so a lead of τ is far from always seen.
        leader, runner_up = (scenario.subsets[index] for index in structure.ladder[:2])
        chance = chance_of_confusion(scenario.scm, leader, runner_up, shift, n)
        share = f"about {chance:.0%}" if chance >= 0.01 else "under 1%"
        return (
            f"<b>Regime 1: one candidate leads by more than {_TAU}.</b> On {n:,} samples, "
            f"{rivals[0]} looks better than {best} in {share} of tries.{_proviso(regime, best)}"
        )
    reason = _reason(regime, best, rivals)
    return f"<b>Regime {regime.number}: {regime.words}.</b> {reason}{_proviso(regime, best)}"


def _reason(regime: Regime, best: str, rivals: list[str]) -> str:
    if not rivals:
        return f"{best} is the only model on offer."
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


def _about_model(scenario: Scenario) -> str:
    """What shifts in the model."""
    if scenario.is_edited:
        return "You have edited this model."
    return f"What shifts in this model: {plain(PRESETS[scenario.preset].summary)}"


def _warning(scenario: Scenario) -> str:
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


def _readouts(scenario: Scenario, structure: MarginStructure, regime: Regime) -> list[Readout]:
    is_invariant = scenario.invariant[structure.best]
    accepted = f"{regime.n_accepted} of {len(structure.ladder)} pass the guard"
    return [
        Readout(
            f"Best candidate, {'invariant' if is_invariant else 'not invariant'}",
            subset_name(scenario.subsets[structure.best]),
            f"excess risk {_risk_gap(structure.best_excess)}",
            colour_of(is_invariant),
        ),
        _margin_readout(scenario, structure, 1, "Runner-up's margin Δ<sub>(1)</sub>"),
        _margin_readout(scenario, structure, 2, "Third's margin Δ<sub>(2)</sub>"),
        Readout("Threshold τ", number(regime.threshold), accepted, theme.TWO_STAGE),
    ]


def _margin_readout(
    scenario: Scenario, structure: MarginStructure, rank: int, label: str
) -> Readout:
    margin = structure.margin(rank)
    if math.isinf(margin):
        return Readout(label, "–", "no further candidate", theme.MUTED)
    index = structure.ladder[rank]
    name = subset_name(scenario.subsets[index])
    return Readout(label, _risk_gap(margin), name, colour_of(scenario.invariant[index]))


def _candidate_table(scenario: Scenario, structure: MarginStructure, regime: Regime) -> Table:
    """The scenario's candidates, best first, with their margins and the guard's verdicts."""
    paths = _open_paths(scenario)
    rows = [
        (
            subset_name(scenario.subsets[index]),
            paths[index],
            number(structure.risks[index], 4),
            _risk_gap(structure.margins[index]),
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
