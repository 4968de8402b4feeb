"""The record of a pick."""

from dataclasses import asdict, dataclass
from typing import Any

from paretoscope.core.tables import ItemResults

from .evidence import RESAMPLES
from .names import Matching


@dataclass(frozen=True)
class Entry:
    """One tested model. Only those that compete have a `chance_best`, a `prior` and a `weight`.

    `score` is its mean on the items that count, of which it has `items`. `behind` is its gap to
    the choice on those items, negative if it is ahead, give or take `margin`; `clear` says that
    the gap is more than luck. `status` is "shortlisted", "not shortlisted", "ruled out"
    or "not in the table".
    """

    name: str
    status: str
    items: int
    score: float | None
    behind: float | None
    margin: float | None
    clear: bool
    chance_best: float | None
    prior: float | None
    weight: float | None


@dataclass(frozen=True, eq=False)
class Pick:
    """The model with the best mean on the user's items (Pareto ERM), and the evidence for it.

    Attributes
    ----------
    results, matching
        The item results, and which of the table's models their names were taken for.
    models
        Every tested model: those that compete first, best first. `choice` names the first.
    among_shortlist
        False if no shortlisted model had results, so that all tested models competed.
    untested, set_aside
        The shortlisted models without results, and the models with too few to compete.
    higher_is_better, is_rate
        The results' direction, and whether they all lie between 0 and 1.
    n_items, gaps
        How many items counted, and how missing results were treated: "none", "shared" or "worst".
    prior, temperature, seed
        The settings of the exponential weights and of the bootstrap.
    rival, items_needed
        The competitor that is hardest to tell from the choice, if there is still doubt, and a
        rough total of items that would settle it.
    """

    results: ItemResults
    matching: Matching
    models: tuple[Entry, ...]
    among_shortlist: bool
    untested: tuple[str, ...]
    set_aside: tuple[str, ...]
    higher_is_better: bool
    is_rate: bool
    n_items: int
    gaps: str
    prior: str
    temperature: float
    rival: str | None
    items_needed: int | None
    seed: int

    def __repr__(self) -> str:
        return f"Pick({self.choice!r}, needs_more_items={self.needs_more_items})"

    @property
    def choice(self) -> str:
        """The competitor with the best mean on the items."""
        return self.models[0].name

    @property
    def competitors(self) -> list[Entry]:
        """The models that were chosen among, best first."""
        return [entry for entry in self.models if entry.weight is not None]

    @property
    def tied(self) -> list[str]:
        """The competitors that scored the same as the choice."""
        return [entry.name for entry in self.competitors[1:] if entry.behind == 0]

    @property
    def did_better(self) -> list[Entry]:
        """The other tested models that beat the choice on the items both have, best first."""
        return [e for e in self.models if e.weight is None and (e.behind or 0) < 0]

    @property
    def needs_more_items(self) -> bool:
        """Whether some competitor cannot yet be told from the choice."""
        return self.rival is not None

    def to_dict(self) -> dict[str, Any]:
        """The result in plain Python values, as the command prints it with `--json`."""
        return {
            "choice": self.choice,
            "tied": self.tied,
            "weights": {entry.name: entry.weight for entry in self.competitors},
            "chance_best": {entry.name: entry.chance_best for entry in self.competitors},
            "needs_more_items": self.needs_more_items,
            "rival": self.rival,
            "items_needed": self.items_needed,
            "did_better": [entry.name for entry in self.did_better],
            "among_shortlist": self.among_shortlist,
            "untested": list(self.untested),
            "set_aside": list(self.set_aside),
            "unmatched": dict(self.matching.unmatched),
            "respelled": dict(self.matching.respelled),
            "models": [asdict(entry) for entry in self.models],
            "n_items": self.n_items,
            "gaps": self.gaps,
            "layout": self.results.layout,
            "higher_is_better": self.higher_is_better,
            "prior": self.prior,
            "temperature": self.temperature,
            "resamples": RESAMPLES,
            "seed": self.seed,
        }
