"""The page's settings, and the text that stands for their values in a link or a click."""

from collections.abc import Iterable
from itertools import permutations
from typing import Any

from paretoscope.core.invariance.candidates import COLLECTIONS
from paretoscope.core.invariance.models import PRESETS, RESPONSE, Arrow, Subset, as_subsets
from paretoscope.ui.settings import Choice, Setting, Several, Slider, steps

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


def arrow_key(arrow: Arrow) -> str:
    """An option of the setting `edges`, such as "X1_Y"."""
    return "_".join(arrow)


def feature_keys(features: Iterable[int]) -> list[str]:
    """The options of the setting `subset` that stand for these features, which count from 0."""
    return [str(index + 1) for index in sorted(features)]


def subset_text(features: Iterable[int]) -> str:
    """The value of the setting `subset`, such as "1-2-4"."""
    return several_text(feature_keys(features))


def own_subsets_text(subsets: Iterable[Subset]) -> str:
    """The value of the setting `own`, such as "12-124", with 0 for the empty subset."""
    return "-".join("".join(feature_keys(subset)) or "0" for subset in subsets)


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
_ARROWS = [(parent, child) for parent, child in permutations(NODES, 2)]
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
        {arrow_key(arrow): "→".join(arrow) for arrow in _ARROWS},
        when={"click": ("edges",), "view": ("table",)},
    ),
    Subsets("own", "Own candidates, such as 12-124"),
)
