"""The guided tours: each stop is a page, a prepared setting and one point. No Streamlit here."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Stop:
    """One picture of a lecture. Its words are plain text."""

    page: str
    """The name of a page in `ui.registry`."""
    title: str
    point: str
    """What to take from the picture, in one line. Numbers are left to the picture's headline."""
    slider: str
    """The key of the slider to play or to export."""
    link: Mapping[str, str] = field(default_factory=dict)
    """The prepared setting, as URL parameters. The other settings are at their defaults."""


_QUESTION = Stop(
    "question",
    "The question",
    "Many models, a new task, few samples: how far can the set of candidates H shrink?",
    "n",
)
_MODULUS = Stop(
    "monotonicity",
    "The modulus",
    "The modulus prices a tolerance: the most you lose on the target by giving up t on the benchmarks.",
    "t",
    {"target": "mixture", "from": "65"},
)
_COVER = Stop(
    "covers",
    "The Pareto cover",
    "A few models come within t of the whole front. As many placed naively leave gaps.",
    "t",
)
_SAMPLES = Stop(
    "rates",
    "Fewer samples",
    "With few samples, choosing within the cover is ahead. With many, the others catch up.",
    "n",
)
_SHIFT = Stop(
    "adaptation",
    "Large shifts help",
    "A moderate shift is the hard case. A large one exposes the bad subsets and leaves the good one.",
    "s",
    {"n": "200"},
)
_ANSWERS = Stop(
    "answers",
    "The two answers",
    "Structure shrinks H before the choice is made: to a cover, or to the accepted subsets.",
    "t",
)

ROUTES: Mapping[str, tuple[Stop, ...]] = {
    "full": (
        _QUESTION,
        Stop(
            "tradeoffs",
            "Fronts and trade-offs",
            "The models that nothing dominates form the front. Even there, some trade-offs are poor deals.",
            "p",
        ),
        Stop(
            "monotonicity",
            "Monotonicity",
            "Assume that better on every benchmark means better on the target. More benchmarks ask less.",
            "table_t",
            {"front": "table", "view": "subsets"},
        ),
        _MODULUS,
        Stop(
            "monotonicity",
            "Nearly monotone",
            "When the best model lies behind the front, the modulus starts above zero.",
            "c",
        ),
        Stop(
            "rates",
            "Search only the front",
            "With few samples, leaving out the beaten models already helps. The cover comes next.",
            "n",
            {"view": "finite"},
        ),
        _COVER,
        Stop(
            "covers",
            "Geometry sets the size",
            "The sharper the front's knee, the fewer its proper trade-offs and the smaller the cover.",
            "p",
            {"view": "shape"},
        ),
        Stop(
            "density",
            "Where the cover gathers",
            "As t shrinks, the cover follows one distribution, which favours the balanced trade-offs.",
            "t",
        ),
        Stop(
            "rates",
            "The guarantee",
            "A coarse cover may miss the best model, and a fine one needs more samples. The bound adds both.",
            "t",
            {"view": "bound", "n": "200"},
        ),
        _SAMPLES,
        Stop(
            "invariance",
            "Invariant subsets",
            "A subset of features is invariant if its link to Y survives the shift. The others fall behind.",
            "s",
        ),
        Stop(
            "adaptation",
            "Two stages",
            "First drop the candidates that the target sample speaks against, then choose among the rest.",
            "step",
            {"view": "run", "step": "1"},
        ),
        _SHIFT,
        Stop(
            "adaptation",
            "Never worse?",
            "With no good candidate, two-stage keeps the rate of training on the target, not its constant.",
            "n",
            {"view": "never"},
        ),
        _ANSWERS,
    ),
    "short": (_QUESTION, _MODULUS, _COVER, _SAMPLES, _SHIFT, _ANSWERS),
}
"""The full route follows the talk's order. The short one keeps six of its stops."""


@dataclass(frozen=True)
class TourPosition:
    """Where a visitor is on a tour: a key of `ROUTES`, and a stop's index from 0."""

    route: str
    index: int

    @property
    def stop(self) -> Stop:
        return ROUTES[self.route][self.index]
