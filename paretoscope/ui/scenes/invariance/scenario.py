"""The causal model and the candidates that the settings describe."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from paretoscope.core import InputError
from paretoscope.core.invariance.candidates import collection
from paretoscope.core.invariance.models import (
    PRESETS,
    SCM,
    Arrow,
    ShiftKind,
    Subset,
    arrows,
    is_invariant,
    shifted_nodes,
    with_arrows,
    with_shifts,
)
from paretoscope.ui.settings import Values

from .settings import HIDDEN, arrow_key, feature_keys

# Some presets make their point best with another collection, or with another subset picked.
_DEFAULT_COLLECTION = "mixed"
_PRESET_COLLECTIONS = {"regimes": "all", "label": "all", "response": "all"}
_DEFAULT_PICKED = (0, 1, 3)
_PRESET_PICKED = {"covariate": (1, 2, 3), "child": (0, 1, 2), "response": (0, 1)}


@dataclass(frozen=True)
class Scenario:
    """Everything on the page that no slider changes. Figures are cached under it."""

    preset: str
    is_edited: bool
    scm: SCM
    shift_kind: ShiftKind
    collection: str
    subsets: tuple[Subset, ...]
    invariant: tuple[bool, ...]
    """A flag for each of `subsets`."""
    picked: Subset
    """The subset that is ringed in the graph."""
    arrow_start: str
    """The node at which the user has begun to draw an arrow, or ""."""
    refused_arrows: tuple[Arrow, ...]
    """The arrows that are left out because they would close a cycle."""
    cycle_error: str
    """The message of the first refused arrow's error, or ""."""
    ineffective_shifts: tuple[str, ...]
    """The nodes whose weights should shift, but which have no edge into them."""
    collection_error: str
    """The message of the error if the collection is empty, or "". All subsets then stand in."""

    def control_values(self) -> dict[str, Any]:
        """What each control shows while it is unset, so that the preset decides.

        The values are hashable, as those of settings are: a saved page compares them in a set.
        """
        return {
            "collection": self.collection,
            "kind": self.shift_kind,
            "subset": tuple(feature_keys(self.picked)),
            "shifted": tuple(shift.node for shift in self.scm.shifts),
            "edges": tuple(arrow_key(arrow) for arrow in arrows(self.scm)),
        }


def scenario_of(values: Values) -> Scenario:
    return _scenario(
        model=values["model"],
        edges=values["edges"],
        shifted=values["shifted"],
        shift_kind=values["kind"],
        collection_kind=values["collection"],
        own=values["own"],
        subset=values["subset"],
    )


@lru_cache(maxsize=128)
def _scenario(
    *,
    model: str,
    edges: tuple[str, ...] | None,
    shifted: tuple[str, ...] | None,
    shift_kind: ShiftKind | None,
    collection_kind: str | None,
    own: tuple[Subset, ...] | None,
    subset: tuple[str, ...] | None,
) -> Scenario:
    """Each argument is a setting's value. None means that the preset decides."""
    preset = PRESETS[model].scm
    wanted, arrow_start = (list(arrows(preset)), "") if edges is None else _read_edges(edges)
    shift_kind = shift_kind or preset.shifts[0].kind
    if shifted is None:
        shifted = tuple(shift.node for shift in preset.shifts)
    # Any model may be given the hidden node, but keeps it only if an edge or a shift uses it.
    edited = with_arrows(replace(preset, hidden=(HIDDEN,)), wanted)
    scm = with_shifts(edited.scm, shifted, shift_kind)
    if HIDDEN not in shifted and not any(HIDDEN in arrow for arrow in arrows(scm)):
        scm = replace(scm, hidden=())

    collection_kind = collection_kind or _PRESET_COLLECTIONS.get(model, _DEFAULT_COLLECTION)
    collection_error = ""
    try:
        subsets = _subsets(scm, collection_kind, own)
    except InputError as error:
        subsets = collection(scm, "all")
        collection_error = str(error)

    if subset is None:
        picked = _PRESET_PICKED.get(model, _DEFAULT_PICKED)
    else:
        picked = tuple(int(key) - 1 for key in subset)
    return Scenario(
        preset=model,
        is_edited=set(scm.edges) != set(preset.edges) or scm.shifts != preset.shifts,
        scm=scm,
        shift_kind=shift_kind,
        collection=collection_kind,
        subsets=subsets,
        invariant=tuple(is_invariant(scm, each) for each in subsets),
        picked=picked,
        arrow_start=arrow_start,
        refused_arrows=tuple(edited.refused),
        cycle_error=next(map(str, edited.refused.values()), ""),
        ineffective_shifts=tuple(node for node in shifted if node not in shifted_nodes(scm)),
        collection_error=collection_error,
    )


def _read_edges(edges: tuple[str, ...]) -> tuple[list[Arrow], str]:
    """The whole arrows in the setting `edges`, and the start of an unfinished one or ""."""
    whole, starts = [], []
    for key in edges:
        parent, _, child = key.partition("_")
        if child:
            whole.append((parent, child))
        else:
            starts.append(parent)
    return whole, starts[0] if starts else ""


def _subsets(scm: SCM, kind: str, own: tuple[Subset, ...] | None) -> tuple[Subset, ...]:
    if kind != "own":
        return collection(scm, kind)
    return own or collection(scm, _DEFAULT_COLLECTION)
