"""The settings of /invariance, and the causal model and the candidates that their values describe."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import permutations
from typing import Any

from paretoscope.core import InputError
from paretoscope.core.invariance.candidates import COLLECTIONS, collection
from paretoscope.core.invariance.models import (
    PRESETS,
    RESPONSE,
    SCM,
    Arrow,
    ShiftKind,
    Subset,
    arrows,
    as_subsets,
    is_invariant,
    shifted_nodes,
    with_arrows,
    with_shifts,
)
from paretoscope.ui.settings import Choice, Setting, Several, Slider, Values, steps

FEATURES = ("X1", "X2", "X3", "X4", "X5")
"""The features that are drawn and may be edited. The others are noise in every preset."""
HIDDEN = "H"
NODES = (*FEATURES, RESPONSE, HIDDEN)
SHIFTS = steps(0.0, 8.0, 0.1)
_DECADE = (10, 12, 15, 17, 20, 25, 30, 35, 40, 50, 60, 70, 85)
SIZES = (*(n * scale for scale in (1, 10, 100) for n in _DECADE if n * scale >= 25), 10_000)
"""The stops of the slider for n, about evenly spaced on a logarithmic scale."""
SHIFT_KINDS = {"variance": "more noise", "mean": "a higher mean", "edge": "stronger causes"}


def several_text(keys: Iterable[str]) -> str:
    """The value of a setting in which several options are chosen."""
    return "-".join(keys) or "none"


def arrow_key(arrow: Iterable[str]) -> str:
    """An option of the setting `edges`, such as "X1_Y"."""
    return "_".join(arrow)


def _feature_keys(features: Iterable[int]) -> list[str]:
    """The options of the setting `subset` that stand for these features, which count from 0."""
    return [str(index + 1) for index in sorted(features)]


def subset_text(features: Iterable[int]) -> str:
    """The value of the setting `subset`, such as "1-2-4"."""
    return several_text(_feature_keys(features))


def own_subsets_text(subsets: Iterable[Subset]) -> str:
    """The value of the setting `own`, such as "12-124", with 0 for the empty subset."""
    return "-".join("".join(_feature_keys(subset)) or "0" for subset in subsets)


class Edges(Several):
    """Arrows such as "X1_Y", oldest first. A lone node is the start of an arrow being drawn."""

    def accept(self, raw: Any) -> tuple[str, ...]:
        given = raw.split("-") if isinstance(raw, str) else raw
        chosen = tuple(dict.fromkeys(each for each in given if each not in ("", "none")))
        if not set(chosen) <= {*self.options, *NODES}:
            raise ValueError(raw)
        return chosen

    def control(self) -> dict[str, Any]:
        return {**super().control(), "kind": "several"}


class Subsets(Setting):
    """Subsets of the features, written as `own_subsets_text` writes them."""

    def accept(self, raw: Any) -> tuple[Subset, ...]:
        text = raw if isinstance(raw, str) else own_subsets_text(raw)
        given = [[int(digit) - 1 for digit in part.lstrip("0")] for part in text.split("-")]
        distinct = set(as_subsets(given, len(FEATURES)))
        return tuple(sorted(distinct, key=lambda subset: (len(subset), subset)))

    def text(self, value: Any) -> str:
        return own_subsets_text(value)


_COLLECTIONS = {key: each.label for key, each in COLLECTIONS.items()} | {"own": "my own"}
_WITH_GRAPH = {"view": ("margins", "table")}
SETTINGS = (
    Choice(
        "model",
        "Model",
        {key: preset.label for key, preset in PRESETS.items()},
        default="default",
        menu=True,
        clears=("collection", "own", "subset", "shifted", "kind", "edges"),
    ),
    Slider(
        "s", "Shift s", SHIFTS, default=2.0, help="How much the target differs from the source."
    ),
    Slider("n", "Samples n", SIZES, default=100, help="How many samples come from the target."),
    Choice("collection", "Candidates", _COLLECTIONS, menu=True),
    Choice(
        "click",
        "Click in the graph to",
        {"subset": "pick a subset", "shift": "shift a variable", "edges": "edit arrows"},
        for_editing=True,
        default="subset",
        menu=True,
        when=_WITH_GRAPH,
    ),
    Choice(
        "kind",
        "The shift brings",
        SHIFT_KINDS,
        menu=True,
        help="The variance of a shifted variable's noise is multiplied by 1 + s², or its mean "
        "rises by s, or the weights of its causes are multiplied by 1 + s.",
    ),
    Choice(
        "view",
        "View",
        {"margins": "Graph", "map": "Regime map", "table": "Table", "gallery": "Gallery"},
        default="margins",
        aside=True,
    ),
    Several(
        "subset",
        "Subset",
        {name[1:]: name for name in FEATURES},
        when={"click": ("subset",), "view": ("table",)},
    ),
    Several(
        "shifted",
        "Shifted",
        {node: node for node in NODES},
        when={"click": ("shift",), "view": ("table",)},
    ),
    Edges(
        "edges",
        "Arrows",
        {arrow_key(arrow): "→".join(arrow) for arrow in permutations(NODES, 2)},
        when={"click": ("edges",), "view": ("table",)},
    ),
    Subsets("own", "Own candidates, such as 12-124"),
)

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
            "subset": tuple(_feature_keys(self.picked)),
            "shifted": tuple(shift.node for shift in self.scm.shifts),
            "edges": tuple(arrow_key(arrow) for arrow in arrows(self.scm)),
        }


def scenario_of(values: Values) -> Scenario:
    keys = ("model", "edges", "shifted", "kind", "collection", "own", "subset")
    return _scenario(*(values[key] for key in keys))


@lru_cache(maxsize=128)
def _scenario(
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
