"""The invariance page's settings, and the model and candidates that they describe."""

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
from paretoscope.ui.markup import plain
from paretoscope.ui.settings import Choice, Setting, Several, Slider, Values, steps

FEATURES = ("X1", "X2", "X3", "X4", "X5")
"""The features that are drawn and may be edited. The others are noise in every preset."""
HIDDEN = "H"
NODES = (*FEATURES, RESPONSE, HIDDEN)
SHIFTS = steps(0.0, 8.0, 0.1)
_DECADE = (10, 12, 15, 17, 20, 25, 30, 35, 40, 50, 60, 70, 85)
SIZES = (*(n * scale for scale in (1, 10, 100) for n in _DECADE if n * scale >= 25), 10_000)
KINDS = {"variance": "noise × (1 + s²)", "mean": "mean + s", "edge": "weights × (1 + s)"}
_OPENS_WITH = {"regimes": "all", "response": "all"}
_OPENS_ON = {"covariate": "234", "child": "123", "response": "12"}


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
    """Subsets as their digits, such as "12-124", with 0 for the empty one."""

    def accept(self, raw: Any) -> tuple[Subset, ...]:
        if not isinstance(raw, str):
            raw = "-".join(map(digits, raw))
        named = ([int(digit) - 1 for digit in each.lstrip("0")] for each in raw.split("-"))
        return tuple(sorted(set(as_subsets(named, len(FEATURES))), key=lambda s: (len(s), s)))

    def text(self, value: Any) -> str:
        return "-".join(map(digits, value))


def digits(subset: Subset) -> str:
    return "".join(str(index + 1) for index in subset) or "0"


def subset_link(subset: Subset) -> str:
    """The value of the `subset` setting that picks it."""
    return "-".join(str(index + 1) for index in sorted(subset)) or "none"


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
    Slider("s", "Shift s", SHIFTS, default=2.0, help="How far the target is from the source."),
    Slider("n", "Samples n", SIZES, default=100, help="How many samples come from the target."),
    Choice("collection", "Candidates", {**COLLECTIONS, "own": "my own"}, menu=True),
    Choice(
        "click",
        "Click in the graph to",
        {"subset": "pick a subset", "shift": "shift a mechanism", "edges": "edit edges"},
        default="subset",
        menu=True,
        when=_WITH_GRAPH,
    ),
    Choice("kind", "Kind of shift", KINDS, menu=True),
    Choice(
        "view",
        "View",
        {"margins": "Graph", "map": "Regime map", "table": "Table"},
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
        "Edges",
        {f"{a}_{b}": f"{a}→{b}" for a, b in permutations(NODES, 2)},
        when={"click": ("edges",), "view": ("table",)},
    ),
    Subsets("own", "Own candidates, such as 12-124"),
)


@dataclass(frozen=True)
class Study:
    """All that the page shows and no slider changes. `start` begins an arrow being drawn."""

    scm: SCM
    kind: ShiftKind
    collection: str
    subsets: tuple[Subset, ...]
    invariant: tuple[bool, ...]
    picked: Subset
    start: str
    refused: tuple[Arrow, ...]
    warning: str
    point: str

    def controls(self) -> dict[str, Any]:
        """What the controls show while the preset decides them."""
        return {
            "collection": self.collection,
            "kind": self.kind,
            "subset": [str(index + 1) for index in self.picked],
            "shifted": [shift.node for shift in self.scm.shifts],
            "edges": ["_".join(arrow) for arrow in arrows(self.scm)],
        }


def study_of(values: Values) -> Study:
    keys = ("model", "edges", "shifted", "kind", "collection", "own", "subset")
    return _study(*(values[key] for key in keys))


@lru_cache(maxsize=128)
def _study(
    model: str,
    edges: tuple[str, ...] | None,
    shifted: tuple[str, ...] | None,
    kind: ShiftKind | None,
    chosen: str | None,
    own: tuple[Subset, ...] | None,
    subset: tuple[str, ...] | None,
) -> Study:
    preset = PRESETS[model].scm
    drawn = [each.partition("_") for each in edges or ()]
    wanted = arrows(preset) if edges is None else [(a, b) for a, _, b in drawn if b]
    rewired = with_arrows(replace(preset, hidden=(HIDDEN,)), wanted)
    kind = kind or preset.shifts[0].kind
    nodes = tuple(shift.node for shift in preset.shifts) if shifted is None else shifted
    scm = with_shifts(rewired.scm, nodes, kind)
    if HIDDEN not in {*nodes, *(node for arrow in arrows(scm) for node in arrow)}:
        scm = replace(scm, hidden=())

    warnings = [f"{rewired.reason} The dotted red edge is left out."] if rewired.refused else []
    if idle := [node for node in nodes if node not in shifted_nodes(scm)]:
        warnings.append(
            f"No edge leads into {' or '.join(idle)}, so there is no weight to shift. "
            "Choose another kind of shift."
        )
    chosen = chosen or _OPENS_WITH.get(model, "mixed")
    try:
        subsets = (own or collection(scm, "mixed")) if chosen == "own" else collection(scm, chosen)
    except InputError as error:
        subsets = collection(scm, "all")
        warnings.append(f"{error} Meanwhile all subsets are shown.")
    picked = _OPENS_ON.get(model, "124") if subset is None else subset
    is_preset = (set(scm.edges), scm.shifts) == (set(preset.edges), preset.shifts)
    return Study(
        scm=scm,
        kind=kind,
        collection=chosen,
        subsets=subsets,
        invariant=tuple(is_invariant(scm, each) for each in subsets),
        picked=tuple(int(digit) - 1 for digit in picked),
        start=next((a for a, _, b in drawn if not b), ""),
        refused=rewired.refused,
        warning=plain(" ".join(warnings)),
        point=plain(PRESETS[model].point) if is_preset else "You have edited this model.",
    )
