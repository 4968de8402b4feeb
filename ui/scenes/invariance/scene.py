"""Which feature subsets survive a shift, and by what margin?"""

import math

from paretoscope.core.invariance.candidates import (
    MarginStructure,
    Regime,
    margin_structure,
    subset_name,
)
from paretoscope.core.phrases import number
from paretoscope.ui import theme
from paretoscope.ui.frame import Figure, Frame, Readout, Table
from paretoscope.ui.markup import coloured
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

from . import figures, lists
from .graph import graph
from .model import SETTINGS, Study, study_of

_FIRST, _SECOND = "Δ<sub>(1)</sub>", "Δ<sub>(2)</sub>"
_TAU = coloured("τ", theme.TWO_STAGE)


def invariance_scene(workspace: Workspace) -> Scene:
    return Scene("invariance", SETTINGS, _draw)


def _draw(values: Values, quick: bool) -> Frame:
    study, shift, n, view = study_of(values), values["s"], values["n"], values["view"]
    structure = margin_structure(study.scm, study.subsets, shift)
    regime = structure.regime(n)
    panels: dict[str, Figure | Table] = {}
    if view != "map":
        panels["graph"] = graph(study, values["click"])
    if study.collection == "own" and view != "map":
        panels["board"] = lists.board(study)
    elif view != "table":
        panels["risks"] = figures.risks(study, structure, shift)
    if view == "table":
        panels["table"] = lists.table(study, structure, regime)
    else:
        panels["ladder"] = figures.ladder(study, structure, regime)
    if view == "map":
        panels["map"] = figures.regimes(study, shift, n)
    widths = {"graph": 1.05, "board": 0.9, "risks": 1.15, "ladder": 0.85, "map": 1.2, "table": 1.7}
    return Frame(
        panels,
        headline=_headline(study, structure, regime),
        readouts=_readouts(study, structure, regime),
        warning=study.warning,
        columns=[widths[name] for name in panels],
        follow={key: value for key, value in study.controls().items() if values[key] is None},
    )


def _named(study: Study, at: int) -> str:
    return coloured(subset_name(study.subsets[at]), figures.colour_of(study.invariant[at]))


def _headline(study: Study, structure: MarginStructure, regime: Regime) -> str:
    best, *others = (_named(study, at) for at in structure.ladder[:3])
    if regime.number == 0:
        return (
            f"<b>{regime.words.capitalize()}.</b> Even the best, {best}, is too far from the best "
            "linear predictor, so the learner trains on the target alone, at the rate d/n."
        )
    if not others:
        reason = f"{best} is the only predictor on offer."
    elif regime.number == 1:
        reason = f"{best} leads {others[0]} by more than {_TAU}."
    elif regime.number == 2:
        rest = f", but the next is over {_TAU} further back" if others[1:] else ""
        reason = f"{others[0]} is within {_TAU} of {best}{rest}."
    else:
        reason = f"{best}, {others[0]} and {others[1]} follow each other within {_TAU}."
    if not regime.proviso_holds:
        fails = coloured("The proviso fails:", theme.ALERT)
        reason += f" {fails} the best's own excess is not below {_TAU}, so this is no guarantee."
    else:
        reason += f" {study.point}"
    return f"<b>Regime {regime.number}: {regime.words}.</b> {reason}"


def _readouts(study: Study, structure: MarginStructure, regime: Regime) -> list[Readout]:
    best, is_stable = structure.best, study.invariant[structure.best]
    accepted = int((regime.accepted & structure.distinct).sum())
    return [
        Readout(
            f"Best candidate, {'invariant' if is_stable else 'not invariant'}",
            subset_name(study.subsets[best]),
            f"excess risk {number(round(structure.best_excess, 12))}",
            figures.colour_of(is_stable),
        ),
        _margin(study, structure, 1, f"Smallest margin {_FIRST}"),
        _margin(study, structure, 2, f"Next margin {_SECOND}"),
        Readout(
            "Threshold τ = σ² log|H<sub>acc</sub>| / n",
            number(regime.threshold),
            f"{accepted} of {len(structure.ladder)} accepted"
            + (", counted as 2" if accepted < 2 else ""),
            theme.TWO_STAGE,
        ),
    ]


def _margin(study: Study, structure: MarginStructure, rank: int, label: str) -> Readout:
    margin = structure.margin(rank)
    if math.isinf(margin):
        return Readout(label, "–", "no further predictor", theme.MUTED)
    at = structure.ladder[rank]
    name, colour = subset_name(study.subsets[at]), figures.colour_of(study.invariant[at])
    return Readout(label, number(round(margin, 12)), name, colour)
